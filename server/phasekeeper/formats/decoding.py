"""A file's bytes as text, whichever editor saved it."""

import re
from contextlib import suppress

from phasekeeper.formats.faults import Fault, InvalidInput

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_ADVICE = "Save it as plain text, in UTF-8."


def _decoded(content: bytes, name: str) -> str:
    # It takes 40 MB, which a process that reads none of the GM's files can do without.
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding:
            return content.decode(encoding)
    message = f"This isn't a text file, is cut short, or holds control characters. {_ADVICE}"
    raise InvalidInput([Fault((), message, name)])


def as_text(content: bytes | str, name: str) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252, and makes every line end in a line feed."""
    text = content if isinstance(content, str) else _decoded(content, name)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        message = f"There is a control character (U+{ord(control[0]):04X}) here. {_ADVICE}"
        raise InvalidInput([Fault((), message, name, text.count("\n", 0, control.start()) + 1)])
    return text
