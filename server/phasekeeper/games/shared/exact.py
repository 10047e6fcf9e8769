"""Chances stay exact until they are shown."""

from fractions import Fraction
from math import gcd


def fraction(ways: int, total: int) -> str:
    """Always `n/d` in lowest terms, `0/1` and `1/1` included."""
    common = gcd(ways, total)
    return f"{ways // common}/{total // common}"


def percent(chance: str | float, places: int = 0) -> str:
    """Only what is certain reads 0% or 100%."""
    share, least = Fraction(chance), Fraction(1, 100 * 10**places)
    if 0 < share <= least / 2:
        return f"<{float(least):.{places}%}"
    if 0 < 1 - share <= least / 2:
        return f">{float(1 - least):.{places}%}"
    return f"{float(share):.{places}%}"
