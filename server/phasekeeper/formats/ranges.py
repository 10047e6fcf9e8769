"""An expected number that needn't be exact: `3 to 5`, `55 to 75%`, `at least 2`, `at most 10%`."""

import re
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

_NUMBER = r"([+\-−]?[0-9]{0,15}\.?[0-9]{1,15}) ?(%?)"
_BETWEEN = re.compile(rf"(?:from |between )?{_NUMBER} ?(?:to|and|\.\.|-|–) ?{_NUMBER}")
_BEYOND = re.compile(rf"at (least|most) {_NUMBER}")
_FRACTION = re.compile(r"-?[0-9]+/[1-9][0-9]*")
HINT = 'For a range, write it like "3 to 5", "55 to 75%", "at least 3" or "at most 5".'


class Range(NamedTuple):
    """Both ends are in it."""

    low: Fraction | float
    high: Fraction | float

    def holds(self, number: Fraction) -> bool:
        return self.low <= number <= self.high


def _value(number: str, percent: str) -> Fraction:
    return Fraction(number.replace("−", "-")) / (100 if percent else 1)


def range_of(expected: Any) -> Range | None:
    text = " ".join(expected.lower().split()) if isinstance(expected, str) else ""
    if found := _BETWEEN.fullmatch(text):
        percent = found[2] or found[4]
        return Range(*sorted((_value(found[1], percent), _value(found[3], percent))))
    if found := _BEYOND.fullmatch(text):
        bound = _value(found[2], found[3])
        return Range(bound, inf) if found[1] == "least" else Range(-inf, bound)
    return None


def number_in(actual: Any) -> Fraction | None:
    """Exact odds are fractions in text, and a simulated chance is its `share`."""
    if isinstance(actual, dict):
        actual = actual.get("share")
    is_number = isinstance(actual, int | float) and not isinstance(actual, bool)
    return (
        Fraction(str(actual))
        if is_number or (isinstance(actual, str) and _FRACTION.fullmatch(actual))
        else None
    )
