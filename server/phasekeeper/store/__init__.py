"""Keeps encounters on disk, in SQLite."""
