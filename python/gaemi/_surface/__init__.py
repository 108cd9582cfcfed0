"""Meshes and boxes."""
