"""A file's bytes as text, whichever editor saved it."""

import re

from charset_normalizer import CharsetMatch, from_bytes

from phasekeeper.formats.faults import Fault, InvalidInput

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def _likeliest(content: bytes) -> CharsetMatch | None:
    """In a short table the library can rank Windows-1252 above UTF-8, and so read − as âˆ’."""
    readings = from_bytes(content, threshold=1.0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    return min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)


def as_text(content: bytes | str, name: str) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252, and makes every line end in a line feed."""
    advice = "Save it as plain text, in UTF-8."
    found = content if isinstance(content, str) else _likeliest(content)
    if found is None:
        raise InvalidInput([Fault((), f"This isn't a text file, or is cut short. {advice}", name)])
    text = str(found).lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        message = f"There is a control character (U+{ord(control[0]):04X}) here. {advice}"
        raise InvalidInput([Fault((), message, name, text.count("\n", 0, control.start()) + 1)])
    return text
