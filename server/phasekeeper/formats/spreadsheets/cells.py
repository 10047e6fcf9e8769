"""Between a cell's text and a pack's value."""

import re
from typing import Any

from marshmallow.fields import Field

from phasekeeper.formats.document import parse_document
from phasekeeper.formats.fields import Either, Flag, Many, Named, Number
from phasekeeper.formats.names import is_id
from phasekeeper.formats.schema import Part
from phasekeeper.formats.yaml_text import as_flow

NONE = "none"
_NOTHING = {NONE, "-", "--", "–", "—", "n/a", "na"}
#: These mean nothing too, where a number can be left out.
_NO_NUMBER = {"melee", "unlimited", "infinite", "∞"}
_FLAGS = dict.fromkeys(("y", "x", "1", "✓", "✔"), True) | dict.fromkeys(("n", "0"), False)
#: What a spreadsheet program would run, if a cell began with it.
_FORMULA = r"'*\s*[=+\-@]"
#: Three digits after a comma may be thousands, and so aren't guessed at.
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]+|,[0-9]{1,2})?([eE][+-]?[0-9]{1,2})?")
_PAIR = re.compile(r"(.*?\S)[\s:]+([0-9]+)|([0-9]+)\s+(.+)")


def defused(text: str) -> str:
    """With the apostrophe that makes a spreadsheet program show it as it is."""
    return f"'{text}" if re.match(_FORMULA, text) else text


def undefused(text: str) -> str:
    return text[1:] if re.match(f"'{_FORMULA}", text) else text


def says_none(text: str, field: Field[Any] | None) -> bool:
    optional_number = isinstance(field, Number) and field.allow_none
    return text.lower() in _NOTHING or (optional_number and text.lower() in _NO_NUMBER)


def _items(text: str) -> list[str]:
    return [item for part in re.split(r"[,;\n]", text) if (item := part.strip())]


def _pairs(text: str) -> Any:
    """`Stealth 2, Climb 1`. Anything else is left for the field to refuse."""
    found = [_PAIR.fullmatch(item[:200]) for item in _items(text)]
    pairs = {(pair[1] or pair[4]): int(pair[2] or pair[3]) for pair in found if pair}
    return pairs if len(pairs) == len(found) else text


def _number(typed: str) -> str | int | float:
    """In any of a spreadsheet's formats. Accountants write -1 as (1) or 1-."""
    text = re.sub(r"^\((.+)\)$|^([^-]+)-$", r"-\1\2", re.sub("[–−]", "-", typed))
    if not _NUMBER.fullmatch(text):
        return typed
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def value_of(text: str, field: Field[Any] | None) -> Any:
    """As a pack's file would have it, still to be checked. Raises `InvalidInput` for broken brackets."""
    if isinstance(field, Flag):
        return _FLAGS.get(text.lower(), text)
    if isinstance(field, Number):
        return _number(text)
    if not isinstance(field, Many | Either | Named | Part):
        return text
    if text[0] in "[{":
        document = parse_document(text, "")
        document.require_sound()
        return document.data
    if isinstance(field, Named | Part):
        return _pairs(text)
    return text if isinstance(field, Either) and field.listed is None else _items(text)


def cell_of(value: Any) -> str | int | float:
    """What `value_of` reads back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return NONE
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, dict) and value and all(each == {"type": name} for name, each in value.items()):
        # Weapons, as a form saves them.
        value = list(value)
    if isinstance(value, list) and value and all(isinstance(item, str) and is_id(item) for item in value):
        return ", ".join(value)
    if isinstance(value, dict) and value and all(type(each) is int and each >= 0 for each in value.values()):
        return ", ".join(f"{name} {number}" for name, number in value.items())
    return as_flow(value)
