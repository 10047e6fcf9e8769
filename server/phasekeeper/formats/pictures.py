"""The kinds of picture that a map can have. None of them can hold a script, as SVG can."""

import re

PICTURE_BYTES = 50 * 2**20
_SIGNS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF.{4}WEBP",
    "image/gif": rb"GIF8[79]a",
    "image/avif": rb".{4}ftypavi[fs]",
}


def picture_type(content: bytes) -> str | None:
    """By its first bytes, whatever it is called."""
    return next((kind for kind, sign in _SIGNS.items() if re.match(sign, content, re.DOTALL)), None)
