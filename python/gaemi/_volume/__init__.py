"""Volumes. To the compiled module, a 2D array is a volume whose first side is 1."""
