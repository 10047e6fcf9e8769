"""The straight legs that a gridless move is made of, and the shortest ways by such legs."""

import math
from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Cell, Point
from phasekeeper.geometry.search import Walker

#: A cell as one number, so that a whole line is moved and looked up without a loop of Python's own.
_ROW = 1 << 16
_SHORTER = 1e-9


@lru_cache(maxsize=8_192)
def _codes(across: int, down: int) -> tuple[int, ...]:
    """Of the cells that a leg passes, its ends left out."""
    return tuple([x + y * _ROW for x, y in GRIDS["gridless"].line((0, 0), (across, down))[:-1]])


def is_straight(cells: Sequence[Cell]) -> bool:
    (x0, y0), (x1, y1) = cells[0], cells[-1]
    if max(abs(x1 - x0), abs(y1 - y0)) != len(cells) - 1:
        return False
    passed = zip(cells[1:-1], _codes(x1 - x0, y1 - y0), strict=True)
    return all(x - x0 + (y - y0) * _ROW == code for (x, y), code in passed)


class Reached(NamedTuple):
    length: float
    #: Where its last leg begins, or None at the start.
    turn: Cell | None
    steps: int


class Legs:
    """Theta*: a flood in which each cell is reached straight from its neighbour's last turn, if nothing is between."""

    def __init__(self, walker: Walker) -> None:
        self._walker, self._is_rough = walker, bool(walker.footing.layout.rough)
        (x, y), (dx, dy) = walker.start, walker.mover.body.offset
        #: Where it really stands.
        self.origin: Point = x + dx, y + dy

    def toll(self, cells: Sequence[Cell]) -> float:
        """The mean, over the cells that a leg enters."""
        return sum(map(self._walker.footing.toll, cells)) / len(cells) if self._is_rough else 1

    def length_of(self, turn: Cell, cells: Sequence[Cell]) -> float | None:
        """None if it can't be walked."""
        if self._walker.weigh(turn, cells) is None:
            return None
        return math.dist(self.origin if turn == self._walker.start else turn, cells[-1]) * self.toll(cells)

    def flood(self, longest: float, goal: Cell | None = None) -> dict[Cell, Reached]:
        """It runs the same course with any `longest` and any `goal`, so a route is as short as its reach said."""
        walker, footing = self._walker, self._walker.footing
        start, blocked, exits, line = walker.start, walker.blocked, footing.exits, walker.grid.line
        best, done, queue = {start: Reached(0, None, 0)}, dict[Cell, Reached](), [(0.0, start)]
        #: Cells that can be left in every direction at the usual cost.
        open_ground: set[int] = set()
        barred: set[tuple[Cell, Cell]] = set()
        while queue and len(done) < walker.spare_cells and goal not in done:
            if (cell := heappop(queue)[1]) in done:
                continue
            here = done[cell] = best[cell]
            (x, y), ways, turn = cell, exits(cell), here.turn or cell
            if len(ways) == 8 and not (self._is_rough and footing.toll(cell) != 1):
                open_ground.add(x + y * _ROW)
            (tx, ty), (behind, _, steps) = turn, done[turn]
            point, base = self.origin if turn == start else turn, tx + ty * _ROW
            for dx, dy in ways:
                if (to := (x + dx, y + dy)) in done:
                    continue
                to_beat = known.length - _SHORTER if (known := best.get(to)) else longest
                if (length := behind + math.dist(point, to)) >= to_beat:
                    continue
                walker.seen.add(to)
                if to in blocked:
                    continue
                across, down = to[0] - tx, to[1] - ty
                found: Reached | None = Reached(length, turn, steps + max(abs(across), abs(down)))
                clear = base in open_ground and open_ground.issuperset(
                    map(base.__add__, _codes(across, down))
                )
                if not clear or (self._is_rough and footing.toll(to) != 1):
                    leg = None if (turn, to) in barred else self.length_of(turn, line(turn, to))
                    step = here.length + (self.length_of(cell, (to,)) or 0)
                    if leg is None or step < behind + leg:
                        barred.add((turn, to))
                        found = Reached(step, cell, here.steps + 1)
                    elif found:
                        found = found._replace(length=behind + leg)
                if found and found.length < to_beat:
                    best[to] = found
                    heappush(queue, (found.length, to))
        return done

    def cells_to(self, reached: dict[Cell, Reached], goal: Cell) -> list[Cell]:
        turns = [goal]
        while turn := reached[turns[-1]].turn:
            turns.append(turn)
        return [cell for leg in pairwise(reversed(turns)) for cell in self._walker.grid.line(*leg)]
