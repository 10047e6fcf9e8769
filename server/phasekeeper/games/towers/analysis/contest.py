"""An attack flip against one or two defense flips: every way that the cards can fall, counted with binomials.

Only the attack's kept values matter to the defense, so hands are counted by those. Each defense flip then
comes down to one question: are all its cards on one side of a threshold?
"""

from collections.abc import Iterator
from math import comb
from operator import add, sub
from typing import NamedTuple, TypeAlias

from phasekeeper.games.towers.analysis.piles import DIGIT, HIGHEST, NO_CARDS, WHOLE_DECK, Pile, by_hearts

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


#: What `_defenses` needs to know of an attack flip.
_Against: TypeAlias = tuple[int, tuple[int, ...], tuple[int, ...]]
#: Some hands: a sign, then a lone higher card if any, and so many cards valued over one bound and up to another.
_Hands: TypeAlias = tuple[int, int | None, int, int, int]


def _by_kept(
    pool: Pile, count: int, keep: int, worst: bool
) -> Iterator[tuple[tuple[int, ...], list[_Hands]]]:
    """The hands whose best is some value are those with nothing higher, less those with nothing as high."""
    values = [value for value in range(1, HIGHEST + 1) if pool.at(value)]
    for place, value in enumerate(values):
        if worst:
            yield (value,), [(1, None, value - 1, HIGHEST, count), (-1, None, value, HIGHEST, count)]
            continue
        best: list[_Hands] = [(1, None, 0, value, count), (-1, None, 0, value - 1, count)]
        if keep == 1:
            yield (value,), best
            continue
        yield (value, value), [*best, (-1, value, 0, value - 1, count - 1)]
        for second in values[:place]:
            yield (value, second), [(1, value, 0, second, count - 1), (-1, value, 0, second - 1, count - 1)]


def _apart(first: int, from_first: int, second: int, from_second: int) -> int:
    """Ways to take different cards from two sets of these sizes, one of which lies within the other."""
    if first > second:
        first, from_first, second, from_second = second, from_second, first, from_first
    return comb(first, from_first) * comb(second - from_first, from_second) if first >= from_first else 0


def _all_within(left: int, count: int, *sets: tuple[int, int]) -> int:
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
    in_deck, anything = WHOLE_DECK.cards, (left, WHOLE_DECK.cards[HIGHEST])
    # The best card is beaten when all are, and the worst holds when all do.
    inside, outside = not worst, worst
    sets = [
        (left - here, in_deck[HIGHEST] - in_deck[limit]) if worst else (here, in_deck[limit])
        for here, limit in zip(beaten, limits, strict=True)
    ]
    every = _all_within(left, count, *sets)
    if len(sets) == 1:
        return [((inside,), every), ((outside,), _all_within(left, count, anything) - every)]
    first, second = _all_within(left, count, sets[0], anything), _all_within(left, count, anything, sets[1])
    return [
        ((inside, inside), every),
        ((inside, outside), first - every),
        ((outside, inside), second - every),
        ((outside, outside), _all_within(left, count, anything, anything) - first - second + every),
    ]


def _kept_heart(source: Pile, value: int) -> int:
    """The kept card is as likely to be any one of its value."""
    heart = _TWELFTHS * source.hearts_at(value) // source.at(value)
    return (heart << DIGIT) + _TWELFTHS - heart


def _from_one_deck(
    pool: Pile, all_hands: list[_Hands], limits: tuple[int, ...]
) -> Iterator[tuple[tuple[int, ...], int]]:
    """The hands by how many cards they leave at or under each limit, for the defense to draw."""
    cuts = tuple(sorted(limits))
    for sign, lone, above, most, size in all_hands:
        factor = sign * (pool.ways(lone - 1, lone, 1) if lone else 1)
        before = [pool.cards[limit] - (lone is not None and lone <= limit) for limit in limits]
        for under, ways in pool.hands(above, most, size, cuts):
            taken = [under[cuts.index(limit)] for limit in limits]
            yield tuple(map(sub, before, taken)), factor * ways


def _attacks(contest: Contest) -> Iterator[tuple[_Against, int]]:
    """The attack flip's ways by Hearts, for each case that the defense must tell apart."""
    (count, worst), edges, pool, theirs = contest.attack, contest.edges, contest.pile, contest.defense_pile
    certain = NO_CARDS
    if pool.size < count:
        # These all come up, and stay out of the reshuffle that gives the rest.
        certain, pool, count = pool, WHOLE_DECK.without(pool), count - pool.size
    certain_values = certain.values() if certain.size else []
    one_heart = worst and contest.kept_heart_only
    counted = pool._replace(hearts=NO_CARDS.hearts) if one_heart else pool
    for kept, all_hands in _by_kept(pool, count, min(len(edges), count), worst):
        if certain_values:
            kept = tuple(sorted((*kept, *certain_values), reverse=not worst)[: len(edges)])
        if one_heart:
            # Of equal cards the first turned is kept.
            hearts = _kept_heart(certain if certain.at(kept[0]) else pool, kept[0])
        else:
            hearts = 1 << (DIGIT * certain.hearts[HIGHEST])
        limits = tuple([min(max(value, 0), HIGHEST) for value in map(add, kept, edges)])
        if theirs:
            ways = 0
            for sign, lone, above, most, size in all_hands:
                ways += sign * (pool.ways(lone - 1, lone, 1) if lone else 1) * counted.ways(above, most, size)
            yield (theirs.size, limits, tuple([theirs.cards[limit] for limit in limits])), hearts * ways
        else:
            for beaten, ways in _from_one_deck(counted, all_hands, limits):
                yield (pool.size - count, limits, beaten), hearts * ways


def attacks_by_case(contest: Contest) -> dict[_Against, int]:
    attacks: dict[_Against, int] = {}
    for against, ways in _attacks(contest):
        attacks[against] = attacks.get(against, 0) + ways
    return attacks


def tally(contest: Contest) -> Tally:
    by_hits: dict[tuple[bool, ...], int] = {}
    for against, ways in attacks_by_case(contest).items():
        for hits, defenses in _defenses(contest.defense, *against) if ways else ():
            by_hits[hits] = by_hits.get(hits, 0) + ways * defenses
    found = {(hits, hearts): each for hits, ways in by_hits.items() for hearts, each in by_hearts(ways)}
    return Tally(found, sum(found.values()))
