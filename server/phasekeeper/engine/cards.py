"""A deck of 52 playing cards, written `9C`, `10D`, `AH`."""

from collections.abc import Collection, Sequence
from typing import TypedDict

from phasekeeper.engine.chance import Chance

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
FULL_DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)


class Deck(TypedDict):
    """All 52 cards. The first `drawn` of them are the discards; the next is the top card."""

    order: list[str]
    drawn: int


def discards(deck: Deck) -> list[str]:
    return deck["order"][: deck["drawn"]]


def remaining(deck: Deck) -> list[str]:
    return deck["order"][deck["drawn"] :]


def _without(cards: Collection[str]) -> list[str]:
    return [card for card in FULL_DECK if card not in cards]


def stacked_deck(chance: Chance, top: Sequence[str] = ()) -> Deck:
    """A whole deck: `top` in order, and the rest shuffled beneath."""
    return {"order": [*top, *chance.shuffled(_without(top))], "drawn": 0}


def reshuffled(chance: Chance, kept_out: Sequence[str] = ()) -> Deck:
    """Every card but `kept_out` shuffled together; those stay as the discards."""
    return {"order": stacked_deck(chance, kept_out)["order"], "drawn": len(kept_out)}
