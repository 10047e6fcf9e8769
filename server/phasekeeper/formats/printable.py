"""Anybody's text, made safe to show in a terminal."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    """With a ? for each character that would drive the terminal, or turn its writing round."""
    return _CONTROL.sub("?", str(text))
