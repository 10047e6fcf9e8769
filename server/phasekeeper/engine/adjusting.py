"""A number given as a change to the one that a combatant has: `stun: "+8"`."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, Self

from phasekeeper.engine.offers import Field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say


class Adjustment(str):
    """Its text is as it was typed, so a checked command can be sent on and checked again."""

    by: float
    #: The bounds of the number that it changes.
    low: float
    high: float

    @classmethod
    def of(cls, by: float, low: float, high: float) -> Self:
        made = cls(f"{by:+}")
        made.by, made.low, made.high = by, low, high
        return made


def _part_of(present: Any, key: str | int) -> Any:
    if isinstance(present, dict):
        # A count that was never kept, such as a trait's uses, stands at 0.
        return present.get(key, 0)
    return present[int(key)] if isinstance(present, list) and key in range(len(present)) else None


def adjusted(given: Any, present: Any, full: Mapping[str, float], *path: str | int) -> Any:
    """`given`, with each adjustment made to what `present` has in the same place.

    A loss stops at the bound, and a gain at what `full` has under the dotted path.
    """
    if isinstance(given, dict):
        return {key: adjusted(part, _part_of(present, key), full, *path, key) for key, part in given.items()}
    if isinstance(given, list):
        return [
            adjusted(part, _part_of(present, place), full, *path, place) for place, part in enumerate(given)
        ]
    if not isinstance(given, Adjustment):
        return given
    if not isinstance(present, int | float):
        reason = say(
            "There is no number here to change by {change}. Give one with no sign.", change=str(given)
        )
        raise Refusal("invalid", reason, path=list(path))
    outcome = min(present + given.by, max(full.get(".".join(map(str, path)), inf), present))
    if outcome > given.high:
        reason = say("That would be past the limit of {limit}.", limit=given.high)
        raise Refusal("invalid", reason, path=list(path))
    return max(outcome, given.low)


def adjustable(fields: Iterable[Field]) -> list[Field]:
    """For the form of a command that `adjusts`."""
    return [{**each, "adjustable": True} if each["kind"] == "number" else each for each in fields]
