"""What a diagonal costs, under each of Foundry's rules.

A way's weight is the plain sum of its steps, and its cost in spaces never falls as its weight rises. So
1, 2, 1, 2 is 1.5 a diagonal rounded down at the end, and a search needn't count diagonals.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

#: The weight of one straight step. It is large so that a few units more can break a tie and cost nothing.
STEP = 10_000_000
_HALF = STEP // 2
_SLACK = STEP // 1000


def _halves(weight: int) -> int:
    return (weight + _SLACK) // _HALF


@lru_cache(1_000)
def _rounded_down(weight: int) -> int:
    return _halves(weight) // 2


@lru_cache(1_000)
def _rounded_up(weight: int) -> int:
    return (_halves(weight) + 1) // 2


def rounded(spaces: float) -> float:
    spaces = round(float(spaces), 2)
    return int(spaces) if spaces.is_integer() else spaces


@lru_cache(1_000)
def _as_it_is(weight: int) -> float:
    return rounded(weight / STEP)


class DiagonalRule(NamedTuple):
    diagonal: int
    cost: Callable[[int], float]
    #: The greatest weight that costs no more than a limit.
    allowance: Callable[[float], float] = lambda limit: (limit + 0.005) * STEP
    legal: bool = True

    @property
    def pair(self) -> tuple[float, float]:
        """What a first and a second diagonal cost."""
        if self.cost is _as_it_is:
            return (round(self.diagonal / STEP, 6),) * 2
        return self.cost(self.diagonal), self.cost(2 * self.diagonal) - self.cost(self.diagonal)

    def weight(self, across: float, down: float) -> int:
        if across < down:
            across, down = down, across
        return round((across - down) * STEP + down * self.diagonal)


RULES = {
    "alternating": DiagonalRule(3 * _HALF, _rounded_down, lambda limit: (math.floor(limit) + 0.75) * STEP),
    "alternating-2": DiagonalRule(3 * _HALF, _rounded_up, lambda limit: (math.floor(limit) + 0.25) * STEP),
    # The extra unit keeps a way from zigzagging for nothing.
    "equidistant": DiagonalRule(STEP + 1, _as_it_is),
    "exact": DiagonalRule(round(math.sqrt(2) * STEP), _as_it_is),
    "approximate": DiagonalRule(3 * _HALF, _as_it_is),
    "rectilinear": DiagonalRule(2 * STEP, _as_it_is),
    "illegal": DiagonalRule(2 * STEP, _as_it_is, legal=False),
}
