"""The typed state, options, pack and results."""
