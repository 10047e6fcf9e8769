"""What one cover answer costs, beside the bare spatial query and on a map ten times the size."""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import shapely

from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body, Cell
from scripts.benchmarks.dungeon import dungeon
from scripts.benchmarks.timing import row

_PAIRS = 500
_ROUNDS = 9
#: The target is up to this many squares away on each axis.
_RANGE = 15


def _pairs(size: list[int]) -> list[tuple[Cell, Cell]]:
    """Different pairs, with the same offsets on any map."""
    places, offsets = random.Random(1), random.Random(2)
    pairs: dict[tuple[Cell, Cell], None] = {}
    while len(pairs) < _PAIRS:
        x, y = (places.randrange(_RANGE, side - _RANGE) for side in size)
        pairs[(x, y), (x + offsets.randint(-_RANGE, _RANGE), y + offsets.randint(-_RANGE, _RANGE))] = None
    return list(pairs)


def _answers(walls: int) -> Callable[[], None]:
    data = dungeon(walls)
    layout = BattleMap.from_data(data).layout
    pairs = [(Body(start), Body(end)) for start, end in _pairs(data["size"])]

    def run() -> None:
        # A new map over the same walls has remembered nothing.
        ground = BattleMap(layout)
        for attacker, target in pairs:
            ground.cover(attacker, target, "alternating")

    return run


def _bare_queries(walls: int) -> Callable[[], None]:
    """The lines are built beforehand, so the baseline is the query alone."""
    data = dungeon(walls)
    tree = shapely.STRtree([shapely.LineString([wall["from"], wall["to"]]) for wall in data["walls"]])

    def corners(cell: Cell) -> list[tuple[float, float]]:
        return [(cell[0] + dx, cell[1] + dy) for dx in (0.05, 0.95) for dy in (0.05, 0.95)]

    sets = [
        shapely.linestrings([[eye, corner] for eye in corners(start) for corner in corners(end)])
        for start, end in _pairs(data["size"])
    ]

    def run() -> None:
        for lines in sets:
            tree.query(lines, predicate="intersects")

    return run


def _seconds_each(*runs: Callable[[], None]) -> list[float]:
    """Median processor time, with the runs taking turns so that a busy machine slows all alike."""
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(_ROUNDS):
        for run, taken in zip(runs, times, strict=True):
            began = time.process_time()
            run()
            taken.append((time.process_time() - began) / _PAIRS)
    return [statistics.median(taken) for taken in times]


def measure() -> list[dict[str, Any]]:
    bare, small, large = _seconds_each(_bare_queries(2_000), _answers(2_000), _answers(20_000))
    rows = [
        ("One cover answer on 2,000 walls, uncached", "an STRtree query of its 16 lines", small, bare, 5),
        ("The same on 20,000 walls over ten times the area", "on 2,000 walls", large, small, 2),
    ]
    return [row(*each) for each in rows]
