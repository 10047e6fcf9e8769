"""The best mix of tactics for one pair: the one whose chance to hit, less that to be hit, is surest."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from phasekeeper.games.tactics.analysis.dice_odds import hitting_rolls, rolls_of
from phasekeeper.games.tactics.analysis.matrix_game import solved
from phasekeeper.games.tactics.model.pack import Cell, ChartedPack

#: What distance and cover cost my attack and theirs. None for an attack that won't be made.
Penalties = tuple[int | None, int | None]


class Mix(NamedTuple):
    #: By tactic, with those that are never played.
    shares: Mapping[str, Fraction]
    #: The chance to hit less the chance to be hit, against the best reply.
    advantage: Fraction


def best_mix(pack: ChartedPack, pools: tuple[int, int], success_on: int, penalties: Penalties) -> Mix:
    chart = tuple(tuple(row.values()) for row in pack.chart.values())
    shares, value = _solved(chart, pools, success_on, penalties)
    return Mix(dict(zip(pack.chart, shares, strict=True)), value / rolls_of(pools))


@lru_cache(maxsize=256)
def _solved(
    chart: tuple[tuple[Cell, ...], ...], pools: tuple[int, int], success_on: int, penalties: Penalties
) -> tuple[list[Fraction], Fraction]:
    mine, theirs = penalties

    def payoff(cell: Cell) -> int:
        hits = 0 if mine is None else hitting_rolls(pools, success_on, cell.offense - mine)
        suffers = 0 if theirs is None else hitting_rolls(pools[::-1], success_on, -cell.defense - theirs)
        return hits - suffers

    return solved([[payoff(cell) for cell in row] for row in chart])
