"""Levels with keys and doors."""
