"""A deck of 52 playing cards, written `9C`, `10D`, `AH`."""

from collections.abc import Collection, Sequence
from itertools import filterfalse

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.records import Record

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
FULL_DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)


class Deck(Record):
    """All 52 cards. The first `drawn` of them are the discards; the next is the top card."""

    order: Sequence[str]
    drawn: int

    @property
    def discards(self) -> Sequence[str]:
        return self.order[: self.drawn]

    @property
    def remaining(self) -> Sequence[str]:
        return self.order[self.drawn :]


def _without(cards: Collection[str]) -> Sequence[str]:
    return [*filterfalse(set(cards).__contains__, FULL_DECK)] if cards else FULL_DECK


def stacked_deck(chance: Chance, top: Sequence[str] = ()) -> Deck:
    """A whole deck: `top` in order, and the rest shuffled beneath."""
    return Deck([*top, *chance.shuffled(_without(top))], 0)


def reshuffled(chance: Chance, kept_out: Sequence[str] = ()) -> Deck:
    """Every card but `kept_out` shuffled together; those stay as the discards."""
    return Deck(stacked_deck(chance, kept_out).order, len(kept_out))
