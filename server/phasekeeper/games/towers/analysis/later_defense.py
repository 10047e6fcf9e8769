"""An attack flip against a defense that others flip before, from the same deck, as in an area.

Cards turned earlier are as likely to be any, so they change nothing until the deck runs out. A reshuffle then keeps
out the cards of the flip in progress, and all that matters of those is how many would have been beaten.
"""

from collections import Counter
from math import comb

from phasekeeper.games.towers.analysis.contest import Contest, Tally, attacks_by_case
from phasekeeper.games.towers.analysis.piles import HIGHEST, WHOLE_DECK, by_hearts


def _all_within(count: int, before: tuple[int, ...], size: int, here: int, in_deck: int) -> tuple[int, int]:
    """The ways for the flip to lie wholly in a set, which has `here` of the `size` cards left. And all the ways."""
    piles, left = Counter({here: 1}), size
    for turned in before:
        if turned > left:
            shuffled = Counter[int]()
            for inside, ways in piles.items():
                for held in range(min(inside, left) + 1):
                    shuffled[in_deck - held] += ways * comb(inside, held) * comb(size - inside, left - held)
            piles, size, turned = +shuffled, WHOLE_DECK.size - left, turned - left
            left = size
        left -= turned
    first = min(count, left)
    rest = comb(in_deck - first, count - first) if in_deck >= first else 0
    within = sum(ways * comb(inside, first) for inside, ways in piles.items()) * rest
    return within, piles.total() * comb(size, first) * comb(WHOLE_DECK.size - first, count - first)


def tally_after(contest: Contest, before: tuple[int, ...]) -> Tally:
    """Of one shot. `before` is how many cards each earlier defense takes from the defender's deck."""
    (count, worst), found = contest.defense, Counter[tuple[tuple[bool, ...], int]]()
    for (left, (limit,), (beaten,)), attacks in attacks_by_case(contest).items():
        if not attacks:
            continue
        # The best card is beaten when all are, and the worst holds when all do.
        low = WHOLE_DECK.cards[limit]
        here, in_deck = (left - beaten, WHOLE_DECK.cards[HIGHEST] - low) if worst else (beaten, low)
        within, every = _all_within(count, before, left, here, in_deck)
        for hearts, ways in by_hearts(attacks):
            found[(not worst,), hearts] += ways * within
            found[(worst,), hearts] += ways * (every - within)
    return Tally(dict(+found), found.total())
