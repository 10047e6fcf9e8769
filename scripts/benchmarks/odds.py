"""The chance to hit jointly with the number of Hearts, 4 cards against 3, beside icepool."""

import statistics
import time
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import icepool

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.games.towers.analysis.contest import tally
from phasekeeper.games.towers.analysis.odds import stakes_of
from phasekeeper.games.towers.analysis.piles import pile_of
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.rules.flips import VALUES
from scripts.benchmarks.timing import row

_ROUNDS = 9
Joint = dict[tuple[bool, int], Fraction]


class _BestAndHearts(icepool.MultisetEvaluator):
    """icepool's quick way, some thirty times faster than expanding each hand."""

    def next_state(self, state: Any, order: Any, card: tuple[int, bool], count: int) -> tuple[int, int]:
        best, hearts = state or (0, 0)
        return max(best, card[0]) if count else best, hearts + count * card[1]


def with_icepool() -> Joint:
    attack = _BestAndHearts().evaluate(
        icepool.Deck([(VALUES[card], "H" in card) for card in FULL_DECK]).deal(4)
    )
    defense = icepool.Deck(list(VALUES.values())).deal(3).highest(1).sum()
    joint = icepool.map(lambda flip, best: (flip[0] >= best, flip[1]), attack, defense, star=False)
    return {tuple(outcome): Fraction(ways, joint.denominator()) for outcome, ways in joint.items()}


def _counted() -> Joint:
    """From the cards themselves. `tally` remembers nothing."""
    piles = pile_of(FULL_DECK), pile_of(FULL_DECK)
    found = tally(stakes_of(TowersOptions(), (4, 3), [(0, 0)], piles).contest)
    return {(hits[0], hearts): Fraction(ways, found.total) for (hits, hearts), ways in found.ways.items()}


def _seconds(work: Callable[[], Joint], times: int) -> float:
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def measure() -> list[dict[str, Any]]:
    assert _counted() == with_icepool()
    rounds = [(_seconds(_counted, 200), _seconds(with_icepool, 3)) for _ in range(_ROUNDS)]
    figure, base = map(statistics.median, zip(*rounds, strict=True))
    work = "Hit chance jointly with the number of Hearts, 4 cards against 3, uncached"
    return [row(work, "icepool", figure, base, 50) | {"ratio": base / figure, "at_least": True}]
