"""A file's bytes as text, whichever editor saved it."""

import codecs
import re

from phasekeeper.formats.faults import Fault, InvalidInput

# UTF-32's marks come first, since one of them begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) * 8 > len(content[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252")


def _decoded(content: bytes) -> str:
    encoding = _encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise
        # Line by line, since a file that two editors have saved can hold both encodings.
        return "".join(map(_line, content.splitlines(keepends=True)))


def as_text(content: bytes | str, name: str) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252, and makes every line end in a line feed."""
    advice = "Save it as plain text, in UTF-8."
    try:
        text = content if isinstance(content, str) else _decoded(content)
    except UnicodeDecodeError:
        raise InvalidInput([Fault((), f"This isn't a text file, or is cut short. {advice}", name)]) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        message = f"There is a control character (U+{ord(control[0]):04X}) here. {advice}"
        raise InvalidInput([Fault((), message, name, text.count("\n", 0, control.start()) + 1)])
    return text
