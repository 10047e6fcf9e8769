"""Compares what a scenario expects with what happened."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from marshmallow import ValidationError

from phasekeeper.engine.events import ABSENT
from phasekeeper.engine.text import nearest
from phasekeeper.formats import ranges
from phasekeeper.formats.faults import KeyPath
from phasekeeper.formats.fields import Flag, Forgiving, Number
from phasekeeper.formats.names import as_card, as_id, as_word, folded

_FLAG = Flag()
_NUMBER = Number(-1e30, 1e30)


class Mismatch(NamedTuple):
    path: KeyPath
    expected: Any
    #: `ABSENT` where there is no such key.
    actual: Any
    hint: str = ""


def keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield str(key)
            yield from keys_in(inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from keys_in(inner)


def _reads_as(field: Forgiving, expected: Any, actual: Any) -> bool:
    try:
        return bool(field.deserialize(expected) == actual)
    except ValidationError:
        return False


def _same(expected: Any, actual: Any) -> bool:
    """For plain values. They are forgiven as a command's are, but true is never 1."""
    if isinstance(actual, bool):
        return _reads_as(_FLAG, expected, actual)
    if isinstance(actual, int | float):
        return _reads_as(_NUMBER, expected, actual)
    if isinstance(actual, str) and isinstance(expected, str | int) and not isinstance(expected, bool):
        typed = str(expected)
        return as_word(typed) == as_word(actual) or as_card(typed) == actual
    return expected is None and actual is None


def _is_figure(expected: Any) -> bool:
    return not isinstance(expected, str | dict | list) or not re.search("[a-z%<>{,]", str(expected).lower())


def _value_at(actual: Mapping[str, Any], typed: str) -> Any:
    for key in (typed, as_id(typed)):
        if key in actual:
            return actual[key]
    return next((value for key, value in actual.items() if folded(str(key)) == folded(typed)), ABSENT)


def mismatches(
    expected: Any, actual: Any, known: Mapping[str, str], path: KeyPath = ()
) -> Iterator[Mismatch]:
    """`known` has the names that may be expected to be missing, by their folded form."""
    number = ranges.number_in(actual)
    if number is not None and (within := ranges.range_of(expected)):
        if not within.holds(number):
            hint = f"That is {float(number):.1%}." if "%" in expected else ""
            yield Mismatch(path, expected, actual["share"] if isinstance(actual, dict) else actual, hint)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for key, wanted in expected.items():
            if (found := _value_at(actual, key)) is not ABSENT:
                yield from mismatches(wanted, found, known, (*path, key))
            elif folded(key) not in known:
                guess = nearest(key, map(str, actual)) or nearest(key, known.values())
                hint = f'Did you mean "{guess}"?' if guess else "Nothing in this fight has that name."
                yield Mismatch((*path, key), wanted, ABSENT, hint)
            elif wanted is not None:
                yield Mismatch((*path, key), wanted, ABSENT)
    elif isinstance(expected, list) and isinstance(actual, list | tuple) and len(expected) == len(actual):
        for place, (wanted, found) in enumerate(zip(expected, actual, strict=True)):
            yield from mismatches(wanted, found, known, (*path, place))
    elif isinstance(expected, list) and isinstance(actual, list | tuple):
        yield Mismatch(path, expected, actual, f"The list's length is {len(actual)}, not {len(expected)}.")
    elif not _same(expected, actual):
        meant_range = number is not None and (isinstance(actual, dict) or not _is_figure(expected))
        yield Mismatch(path, expected, actual, ranges.HINT if meant_range else "")
