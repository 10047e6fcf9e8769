"""Some cards of a deck, as counts by value, and the ways to turn a number of them."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import comb
from typing import NamedTuple

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.games.towers.rules.flips import VALUES

HIGHEST = max(VALUES.values())
#: Ways are counted for every number of Hearts at once, as the digits of one integer: digit h has those with
#: h Hearts. Multiplying two such counts adds their Hearts. Three flips of 26 cards don't fill a digit.
DIGIT = 160


class Pile(NamedTuple):
    """At each value from 0, how many cards have that value or less, and how many of those are Hearts."""

    cards: tuple[int, ...]
    hearts: tuple[int, ...]

    @property
    def size(self) -> int:
        return self.cards[HIGHEST]

    def values(self) -> list[int]:
        """One for each card, lowest first."""
        return [value for value in range(1, HIGHEST + 1) for _ in range(self.at(value))]

    def at(self, value: int) -> int:
        return self.cards[value] - self.cards[value - 1]

    def hearts_at(self, value: int) -> int:
        return self.hearts[value] - self.hearts[value - 1]

    def without(self, other: "Pile") -> "Pile":
        cards = tuple(mine - theirs for mine, theirs in zip(self.cards, other.cards, strict=True))
        return Pile(
            cards, tuple(mine - theirs for mine, theirs in zip(self.hearts, other.hearts, strict=True))
        )

    def ways(self, above: int, most: int, count: int) -> int:
        """To take `count` of the cards whose values are over `above` and at most `most`, by Hearts."""
        hearts = self.hearts[most] - self.hearts[above]
        others = self.cards[most] - self.cards[above] - hearts
        found = 0
        for taken in range(min(hearts, count) + 1):
            found += (comb(hearts, taken) * comb(others, count - taken)) << (DIGIT * taken)
        return found

    def hands(
        self, above: int, most: int, count: int, cuts: tuple[int, ...]
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """The same ways, told apart by how many of the cards are at or under each of the rising `cuts`."""
        if not cuts:
            yield (), self.ways(above, most, count)
            return
        cut = min(max(cuts[0], above), most)
        fewest = max(count - (self.cards[most] - self.cards[cut]), 0)
        for under in range(fewest, min(count, self.cards[cut] - self.cards[above]) + 1):
            ways = self.ways(above, cut, under)
            for more, rest in self.hands(cut, most, count - under, cuts[1:]):
                yield (under, *(under + each for each in more)), ways * rest


def pile_of(cards: Iterable[str]) -> Pile:
    each, hearts = [0] * (HIGHEST + 1), [0] * (HIGHEST + 1)
    for card in cards:
        each[VALUES[card]] += 1
        if card[-1] == "H":
            hearts[VALUES[card]] += 1
    return Pile(tuple(accumulate(each)), tuple(accumulate(hearts)))


def by_hearts(ways: int) -> Iterator[tuple[int, int]]:
    """Each number of Hearts that can come up, with its ways."""
    hearts = 0
    while ways:
        if digit := ways & ((1 << DIGIT) - 1):
            yield hearts, digit
        ways, hearts = ways >> DIGIT, hearts + 1


WHOLE_DECK = pile_of(FULL_DECK)
NO_CARDS = pile_of(())
