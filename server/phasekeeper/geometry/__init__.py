"""Grids, walls, cover and paths."""
