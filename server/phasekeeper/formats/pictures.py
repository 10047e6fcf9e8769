"""The kinds of picture that a map can have. None of them can hold a script, as SVG can."""

import re
from typing import TypedDict

PICTURE_BYTES = 50 * 2**20
_SIGNS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF.{4}WEBP",
    "image/gif": rb"GIF8[79]a",
    "image/avif": rb".{4}ftypavi[fs]",
}


class Box(TypedDict):
    """Where a picture lies, in squares."""

    left: float
    top: float
    width: float
    height: float


def picture_type(content: bytes) -> str | None:
    """By its first bytes, whatever it is called."""
    return next((kind for kind, sign in _SIGNS.items() if re.match(sign, content, re.DOTALL)), None)
