"""An attack flip against one or two defense flips: every way that the cards can fall, counted with binomials.

Only the attack's kept values matter to the defense, so hands are counted by those. Each defense flip then
comes down to one question: are all its cards on one side of a threshold?
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from phasekeeper.analysis.piles import DIGIT, HIGHEST, NO_CARDS, WHOLE_DECK, Pile, by_hearts

#: A value has one to four cards left, so the chance that a given one is the Heart is in twelfths.
_TWELFTHS = 12


class Turning(NamedTuple):
    cards: int
    keeps_worst: bool


class Contest(NamedTuple):
    attack: Turning
    defense: Turning
    #: For each shot: it hits a defense card up to this much higher than its own.
    edges: tuple[int, ...]
    #: What is left of each deck. The defender has none when it draws on the attacker's.
    pile: Pile
    defense_pile: Pile | None
    #: Whether a flip that keeps its worst card has that card's Heart alone.
    kept_heart_only: bool


class Tally(NamedTuple):
    #: By which shots beat their defense flips, and the attack flip's Hearts.
    ways: dict[tuple[tuple[bool, ...], int], int]
    total: int


class _Hands(NamedTuple):
    """`size` cards from a range of values, beside a `lone` higher card if any. A sign of −1 takes them away."""

    kept: tuple[int, ...]
    sign: int
    lone: int | None
    above: int
    most: int
    size: int


def _by_kept(pool: Pile, count: int, keep: int, worst: bool) -> Iterator[_Hands]:
    """The hands whose best is some value are those with nothing higher, less those with nothing as high."""
    values = [value for value in range(1, HIGHEST + 1) if pool.at(value)]
    for place, value in enumerate(values):
        if worst:
            yield _Hands((value,), 1, None, value - 1, HIGHEST, count)
            yield _Hands((value,), -1, None, value, HIGHEST, count)
            continue
        yield _Hands((value,) * keep, 1, None, 0, value, count)
        yield _Hands((value,) * keep, -1, None, 0, value - 1, count)
        if keep == 2:
            yield _Hands((value, value), -1, value, 0, value - 1, count - 1)
            for second in values[:place]:
                yield _Hands((value, second), 1, value, 0, second, count - 1)
                yield _Hands((value, second), -1, value, 0, second - 1, count - 1)


def _apart(first: int, from_first: int, second: int, from_second: int) -> int:
    """Ways to take different cards from two sets of these sizes, one of which lies within the other."""
    if first > second:
        first, from_first, second, from_second = second, from_second, first, from_first
    return comb(first, from_first) * comb(second - from_first, from_second) if first >= from_first else 0


def _all_within(left: int, count: int, sets: tuple[tuple[int, int], ...]) -> int:
    """Ways for each flip in turn to lie wholly in its set, given as its cards among the `left` and in a deck."""
    here, in_deck = sets[0]
    if left < count:
        if here < left:
            return 0
        if len(sets) == 1:
            return comb(in_deck - left, count - left)
        return _apart(in_deck - left, count - left, sets[1][1] - sets[1][0], count)
    if len(sets) == 1:
        return comb(here, count)
    # The second flip takes what the first leaves, and any more from all the other cards, reshuffled.
    before = min(left - count, count)
    ways = _apart(here, count, sets[1][0], before)
    return ways and ways * comb(sets[1][1] - before, count - before)


def _defenses(
    defense: Turning, left: int, limits: tuple[int, ...], beaten: tuple[int, ...]
) -> list[tuple[tuple[bool, ...], int]]:
    """Ways by which shots hit. Each beats values up to its limit, and so `beaten` of the cards `left`."""
    count, worst = defense
    deck = WHOLE_DECK.size
    sets = tuple((here, WHOLE_DECK.cards[limit]) for here, limit in zip(beaten, limits, strict=True))
    # The best card is beaten when all are, and the worst holds when all do.
    inside, outside = not worst, worst
    if worst:
        sets = tuple((left - here, deck - in_deck) for here, in_deck in sets)
    anything = (left, deck)
    total, every = _all_within(left, count, (anything,) * len(sets)), _all_within(left, count, sets)
    if len(sets) == 1:
        return [((inside,), every), ((outside,), total - every)]
    first = _all_within(left, count, (sets[0], anything))
    second = _all_within(left, count, (anything, sets[1]))
    return [
        ((inside, inside), every),
        ((inside, outside), first - every),
        ((outside, inside), second - every),
        ((outside, outside), total - first - second + every),
    ]


def _kept_heart(source: Pile, value: int) -> int:
    """The kept card is as likely to be any one of its value."""
    heart = _TWELFTHS * source.hearts_at(value) // source.at(value)
    return (heart << DIGIT) + _TWELFTHS - heart


def _attacks(contest: Contest) -> Iterator[tuple[int, tuple[int, ...], tuple[int, ...], int]]:
    """The attack flip's ways by Hearts, each after what `_defenses` needs to know of it."""
    (count, worst), edges, pool, theirs = contest.attack, contest.edges, contest.pile, contest.defense_pile
    certain = NO_CARDS
    if pool.size < count:
        # These all come up, and stay out of the reshuffle that gives the rest.
        certain, pool, count = pool, WHOLE_DECK.without(pool), count - pool.size
    certain_values = certain.values() if certain.size else []
    one_heart = worst and contest.kept_heart_only
    counted = pool._replace(hearts=NO_CARDS.hearts) if one_heart else pool
    for kept, sign, lone, above, most, rest in _by_kept(pool, count, min(len(edges), count), worst):
        if certain_values:
            kept = tuple(sorted((*kept, *certain_values), reverse=not worst)[: len(edges)])
        if one_heart:
            # Of equal cards the first turned is kept.
            factor = sign * _kept_heart(certain if certain.at(kept[0]) else pool, kept[0])
        else:
            factor = sign << (DIGIT * certain.hearts[HIGHEST])
        if lone:
            factor *= pool.ways(lone - 1, lone, 1)
        limits = tuple([min(max(value + edge, 0), HIGHEST) for value, edge in zip(kept, edges, strict=True)])
        if theirs:
            beaten = tuple([theirs.cards[limit] for limit in limits])
            yield theirs.size, limits, beaten, factor * counted.ways(above, most, rest)
            continue
        cuts = tuple(sorted(limits))
        for under, ways in counted.hands(above, most, rest, cuts):
            beaten = tuple(
                pool.cards[limit] - under[cuts.index(limit)] - (lone is not None and lone <= limit)
                for limit in limits
            )
            yield pool.size - count, limits, beaten, factor * ways


def tally(contest: Contest) -> Tally:
    attacks: dict[tuple[int, tuple[int, ...], tuple[int, ...]], int] = {}
    for left, limits, beaten, ways in _attacks(contest):
        attacks[left, limits, beaten] = attacks.get((left, limits, beaten), 0) + ways
    by_hits: dict[tuple[bool, ...], int] = {}
    for situation, ways in attacks.items():
        for hits, against in _defenses(contest.defense, *situation) if ways else ():
            by_hits[hits] = by_hits.get(hits, 0) + ways * against
    found = {(hits, hearts): each for hits, ways in by_hits.items() for hearts, each in by_hearts(ways)}
    return Tally(found, sum(found.values()))
