"""Showing things to a viewer: only those they can see, signed numbers, and odds as hints."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Offer, Option
from phasekeeper.engine.text import Text, say

V = TypeVar("V")
Hinted = TypeVar("Hinted", Offer, Option)


def if_seen(context: Context, combatant: str | None) -> str | None:
    return combatant if context.sees(combatant) else None


def those_seen(context: Context, combatants: Iterable[str]) -> list[str]:
    return list(filter(context.sees, combatants))


def entries_seen(context: Context, by_combatant: Mapping[str, V]) -> dict[str, V]:
    return {name: value for name, value in by_combatant.items() if context.sees(name)}


def figure(number: int, plus: bool = False) -> str:
    """With a true minus sign, and a plus if it is a modifier."""
    return f"+{number}" if plus and number > 0 else str(number).replace("-", "−")


def sees_odds(context: Context) -> bool:
    return context.is_gm or context.state.options.players_see_odds


def hinted(shown: Hinted, odds: Text) -> Hinted:
    copy = shown.copy()
    copy["hint"] = say("{hint} {odds}", hint=shown["hint"], odds=odds) if "hint" in shown else odds
    return copy
