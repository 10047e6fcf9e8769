"""Typed state, options, pack and results."""
