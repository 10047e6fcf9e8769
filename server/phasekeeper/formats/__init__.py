"""Reads and checks everything that comes from outside: files and messages."""
