"""Searches over single steps. Each visits a bounded number of cells, whatever the map's size."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from functools import lru_cache
from heapq import heappop, heappush
from typing import Any, NamedTuple, TypeAlias

from phasekeeper.geometry.diagonals import STEP
from phasekeeper.geometry.footing import Footing
from phasekeeper.geometry.grids import Grid, Span
from phasekeeper.geometry.records import Body, Cell, Mover, Shape

#: Cells that a search may visit: a move of 100 squares in every direction.
_MOST_CELLS = 40_000
#: Cells spent only on explaining a refusal, or on provoking less.
_SPARE_CELLS = 6_000
#: A search that is past its allowance after this many cells floods, which finds a dead end sooner.
_SUSPECT = 30
_LARGEST_PEN = 1_000

#: The last cell and the trail before it, so that searches share their ways instead of copying them.
Trail: TypeAlias = tuple[Cell, Any] | None


class Way(NamedTuple):
    weight: int
    #: The start left out.
    cells: list[Cell]


def unwound(trail: Trail) -> list[Cell]:
    cells = []
    while trail:
        cell, trail = trail
        cells.append(cell)
    return cells[::-1]


@lru_cache(256)
def _around(grid: Grid, token: Body, span: Span, shape: Shape) -> Set[Cell]:
    """Where a mover of that span and shape could be on or beside a token."""
    cells = set(grid.under(token))
    # Without a grid, each can stand half a square off its own.
    for _ in range(2 if grid.family == "gridless" else 1):
        cells.update([near for cell in cells for near in grid.neighbours(cell)])
    return {place for cell in cells for place in grid.covering(cell, span, shape)}


class Walker:
    """One mover among the walls and the other tokens, for one question.

    It notes each cell that the answer depends on, so that `Precedents` can tell when the answer holds again.
    """

    def __init__(self, footing: Footing, mover: Mover, in_reach: Callable[[Body, Body, str], bool]) -> None:
        self.footing = footing
        self.grid = footing.grid
        self.rule = footing.rule
        self.mover = mover
        self.start = mover.body.at
        self._size = mover.body.span, mover.body.shape
        self.blocked = self._enemies = footing.floor.places(mover.enemies, *self._size)
        # A token that the GM has put on top of an enemy may still walk off it.
        if self.start in self.blocked:
            self.blocked = footing.floor.places(
                mover.enemies, *self._size, tuple(self.grid.under(mover.body))
            )
        self.most_cells, self.spare_cells = _MOST_CELLS // footing.bulk, _SPARE_CELLS // footing.bulk
        #: Where it mattered whether an enemy stands, or what the doors allow.
        self.seen = {self.start}
        #: Where it mattered who would be provoked.
        self.left: set[Cell] = set()
        self._in_reach = in_reach
        self._zones: list[tuple[Body, Set[Cell]]] = []

    def taken(self) -> Set[Cell]:
        """Where it can't stop."""
        return self._enemies | self.footing.floor.places(self.mover.allies, *self._size)

    def _threats(self) -> list[tuple[Body, Set[Cell]]]:
        """Each with where it could be near enough, before asking about walls."""
        if not self._zones:
            self._zones = [(each, _around(self.grid, each, *self._size)) for each in self.mover.threats]
        return self._zones

    def _reaches(self, threat: Body, cell: Cell) -> bool:
        return self._in_reach(threat, self.mover.body.moved_to(cell), self.mover.diagonals)

    def threatened(self, cells: Set[Cell]) -> list[list[Cell]]:
        """For each threat that reaches any of these cells, which."""
        found = []
        for threat, near in self._threats() if cells else ():
            if not near.isdisjoint(cells) and (
                reached := [at for at in cells if at in near and self._reaches(threat, at)]
            ):
                found.append(reached)
        return found

    def provoked_leaving(self, *cells: Cell) -> int:
        """The threats provoked by leaving these cells, a bit for each."""
        self.left.update(cells)
        provoked = 0
        for place, (threat, near) in enumerate(self._threats()):
            for cell in cells:
                if cell in near and self._reaches(threat, cell):
                    provoked |= 1 << place
                    break
        return provoked

    def is_free(self, cell: Cell) -> bool:
        self.seen.add(cell)
        return cell not in self.blocked

    def weigh(self, cell: Cell, cells: Sequence[Cell]) -> int | None:
        """The weight of these steps from `cell`, if they are legal."""
        self.seen.add(cell)
        self.seen.update(cells)
        return self.footing.weigh(cell, cells) if self.blocked.isdisjoint(cells) else None

    def flood(self, allowance: float, most: int) -> list[tuple[int, list[Cell]]]:
        """The cells within the allowance, by their least weight and then in order, up to `most` of them."""
        rings, fan, strides = [], self.footing.fan, self.footing.strides
        met: set[Cell] = set()
        # Cells of one weight are settled together, which leaves nearly all the work to set operations.
        pending = defaultdict(set, {0: {self.start}})
        while pending and most > 0 and ((weight := min(pending)) < allowance + 1 or not weight):
            if not (fresh := pending.pop(weight) - met):
                continue
            met |= fresh
            ring = sorted(fresh - self.blocked)[:most]
            rings.append((weight, ring))
            most -= len(ring)
            if weight + STEP <= allowance:
                for stride, cells in zip(strides, zip(*map(fan, ring), strict=True), strict=False):
                    if any(cells):
                        pending[weight + stride].update(*cells)
        self.seen |= met
        return rings

    def _look_for_pen(self) -> None:
        """Notes the place that the mover is in, if it is small and has no way out."""
        footing, most = self.footing, min(_LARGEST_PEN, self.spare_cells // 2)
        seen, self.seen = self.seen, set()
        size = sum([len(ring) for _, ring in self.flood(math.inf, most)])
        met, self.seen = self.seen, seen
        if size < most and len(met) < self.spare_cells:
            gates = {at for at in met & self.blocked if not all(cells <= met for cells in footing.fan(at))}
            footing.pens = ((met, gates), *footing.pens[:7])

    def _is_penned(self, goal: Cell) -> bool:
        for inside, gates in self.footing.pens:
            if self.start in inside and goal not in inside and gates <= self.blocked:
                self.seen |= inside
                return True
        return False

    def cheapest(self, goal: Cell, allowance: float, spare: int = 0) -> Way | bool:
        """A* search. Without a way, says whether there could be one. `spare` cells may pass the allowance."""
        if self._is_penned(goal):
            return False
        (sx, sy), (gx, gy) = self.start, goal
        estimate, rule, exits = self.grid.weight, self.rule, self.footing.exits
        weights, visited, unchecked = {self.start: 0}, 0, True
        # Among equal ways, the one that keeps nearest to the straight line.
        queue: list[tuple[int, int, int, Cell, int, Trail]] = [
            (estimate(self.start, goal, rule), 0, 0, self.start, 0, None)
        ]
        while queue:
            least, _, _, cell, weight, trail = heappop(queue)
            # Enemies are looked for only now, so that those beside the way don't count as seen.
            if trail and not self.is_free(cell):
                continue
            if visited > self.most_cells or (least > allowance and visited >= spare):
                return True
            if cell == goal:
                return Way(weight, unwound(trail))
            if weight > weights[cell]:
                continue
            visited += 1
            if unchecked and visited > _SUSPECT and least > allowance:
                self._look_for_pen()
                if self._is_penned(goal):
                    return False
                unchecked = False
            x, y = cell
            for (dx, dy), step in exits(cell).items():
                to, total = (x + dx, y + dy), weight + step
                if total < weights.get(to, total + 1):
                    weights[to] = total
                    astray = abs((to[0] - sx) * (gy - sy) - (to[1] - sy) * (gx - sx))
                    heappush(
                        queue, (total + estimate(to, goal, rule), -visited, astray, to, total, (to, trail))
                    )
        return False

    def safest(self, goal: Cell, allowance: float, provoked: int, to_beat: int) -> Way | None:
        """The way within the allowance that adds fewest threats to `provoked`, if under `to_beat` in all."""
        seen: dict[Cell, list[tuple[int, int]]] = {}
        queue: list[tuple[int, int, int, int, Cell, int, Trail]] = [(0, 0, 0, 0, self.start, provoked, None)]
        pushed = 0
        while queue and pushed < self.spare_cells:
            _, _, _, weight, cell, provoked, trail = heappop(queue)
            if cell == goal:
                return Way(weight, unwound(trail))
            earlier = seen.setdefault(cell, [])
            if any(other <= weight and not theirs & ~provoked for other, theirs in earlier):
                continue
            earlier.append((weight, provoked))
            provoked |= self.provoked_leaving(cell)
            if (count := provoked.bit_count()) >= to_beat:
                continue
            for (dx, dy), step in self.footing.exits(cell).items():
                to, total = (cell[0] + dx, cell[1] + dy), weight + step
                least = total + self.grid.weight(to, goal, self.rule)
                if least <= allowance and self.is_free(to):
                    pushed += 1
                    heappush(queue, (count, least, -pushed, total, to, provoked, (to, trail)))
        return None

    def is_cut_off(self, goal: Cell) -> bool:
        """Searches backwards, to tell a small sealed room on a large map from a long way round."""
        found, pending = {goal}, [goal]
        for cell in pending:
            if cell == self.start or len(found) > self.spare_cells:
                return False
            for before in self.grid.neighbours(cell):
                usable = self.footing.layout.holds(before) or before == self.start
                if before not in found and usable and self.weigh(before, (cell,)):
                    found.add(before)
                    pending.append(before)
        return True
