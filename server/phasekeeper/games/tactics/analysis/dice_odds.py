"""The odds of two pools against each other."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import comb

from phasekeeper.games.shared.exact import fraction
from phasekeeper.games.tactics.model.options import TacticsOptions
from phasekeeper.games.tactics.rules.wounds import wound_for

_SIDES = 6


def _successes(pool: int, success_on: int) -> list[int]:
    """How many rolls give each number of successes."""
    good, bad = _SIDES + 1 - success_on, success_on - 1
    return [comb(pool, count) * good**count * bad ** (pool - count) for count in range(pool + 1)]


@lru_cache(maxsize=256)
def _leads(pools: tuple[int, int], success_on: int) -> Counter[int]:
    """How many rolls give the first pool each lead in successes."""
    found = Counter[int]()
    mine, theirs = (enumerate(_successes(pool, success_on)) for pool in pools)
    for (count, ways), (their_count, their_ways) in product(mine, theirs):
        found[count - their_count] += ways * their_ways
    return found


def rolls_of(pools: tuple[int, int]) -> int:
    return int(_SIDES ** sum(pools))


def hitting_rolls(pools: tuple[int, int], success_on: int, net: int) -> int:
    return sum(ways for lead, ways in _leads(pools, success_on).items() if lead + net >= 0)


@lru_cache(maxsize=4096)
def hit_chance(pools: tuple[int, int], success_on: int, net: int) -> str:
    """Of the first pool's attack. `net` is what tactics, distance and cover add to its margin."""
    return fraction(hitting_rolls(pools, success_on, net), rolls_of(pools))


def wound_chances(options: TacticsOptions, pools: tuple[int, int], net: int, damage: int) -> dict[str, str]:
    """Of each wound to an unhurt target. `damage` is the weapon's, less armor."""
    leads, found = _leads(pools, options.success_on), dict.fromkeys(("shaken", "serious", "out"), 0)
    for lead, ways in leads.items():
        if lead + net >= 0:
            found[wound_for(options, damage + lead + net)] += ways
    return {wound: fraction(ways, leads.total()) for wound, ways in found.items()}
