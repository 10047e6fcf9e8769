"""Searches over single steps. Each visits a bounded number of cells, whatever the map's size."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import Any, NamedTuple, TypeAlias

from phasekeeper.geometry.diagonals import STEP, DiagonalRule
from phasekeeper.geometry.footing import Footing
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.records import Body, Cell, Mover

#: Cells that a search may visit: a move of 100 squares in every direction.
_MOST_CELLS = 40_000
#: Cells spent only on explaining a refusal, or on provoking less.
_SPARE_CELLS = 6_000
#: Too small to cost anything, but it leaves a door shut where another way is as short.
_DOOR_WEIGHT = 3

#: The last cell and the trail before it, so that searches share their ways instead of copying them.
Trail: TypeAlias = tuple[Cell, Any] | None


class Way(NamedTuple):
    weight: int
    #: The start left out.
    cells: list[Cell]


def _unwound(trail: Trail) -> list[Cell]:
    cells = []
    while trail:
        cell, trail = trail
        cells.append(cell)
    return cells[::-1]


class Walker:
    """One mover among the walls and the other tokens."""

    def __init__(
        self,
        layout: Layout,
        footing: Footing,
        mover: Mover,
        rule: DiagonalRule,
        in_reach: Callable[[Body, Body], bool],
    ) -> None:
        self.grid = layout.grid
        self.footing = footing
        self.mover = mover
        self.rule = rule
        self.start = mover.body.at
        self._layout = layout
        self._in_reach = in_reach
        self._weights = [rule.diagonal if slanted else STEP for slanted in self.grid.slanted]
        self._illegal = 0 if rule.legal else sum(on << bit for bit, on in enumerate(self.grid.slanted))
        self._open: dict[tuple[int, int, tuple[Cell, ...]], list[tuple[int, int, int]]] = {}
        # A large token that the GM has put on top of an enemy may still walk off it.
        own = self.grid.cells(self.start, mover.body.span)
        self.blocked = self._overlapping(mover.enemies, own)
        self.taken = self._overlapping(mover.enemies + mover.allies, ())
        # Each cell is more work for a larger token, so it is allowed fewer.
        bulk = min(max(len(own) // 4, 1), 40)
        self.most_cells, self.spare_cells = _MOST_CELLS // bulk, _SPARE_CELLS // bulk

    def _overlapping(self, bodies: Sequence[Body], but: Sequence[Cell]) -> set[Cell]:
        grid, me = self.grid, self.mover.body
        return {
            at
            for body in bodies
            if self._layout.share_floor(me, body)
            for cell in grid.cells(body.at, body.span)
            if cell not in but
            for at in grid.covering(cell, me.span)
        }

    @cached_property
    def _threatened(self) -> dict[Cell, list[int]]:
        """Where each threat could be near enough, before asking about walls."""
        grid, found = self.grid, dict[Cell, list[int]]()
        for place, threat in enumerate(self.mover.threats):
            cells = grid.cells(threat.at, threat.span)
            around = {near for cell in cells for near in (cell, *grid.neighbours(cell))}
            for at in {at for cell in around for at in grid.covering(cell, self.mover.body.span)}:
                found.setdefault(at, []).append(place)
        return found

    def provoked_leaving(self, *cells: Cell) -> int:
        """The threats provoked by leaving these cells, a bit for each."""
        provoked = 0
        for cell in cells:
            for place in self._threatened.get(cell, ()):
                if self._in_reach(self.mover.threats[place], self.mover.body._replace(at=cell)):
                    provoked |= 1 << place
        return provoked

    def exits(self, cell: Cell) -> list[tuple[int, int, int]]:
        """Each step that the map allows, as its offset and its weight. Enemies are left to the caller."""
        barred, opening = self.footing.steps(cell)
        key = (barred, opening, self.grid.offsets(cell))
        found = self._open.get(key)
        if found is None:
            found = self._open[key] = [
                (dx, dy, self._weights[direction] + _DOOR_WEIGHT * (opening >> direction & 1))
                for direction, (dx, dy) in enumerate(key[2])
                if not (barred | self._illegal) >> direction & 1
            ]
        return found

    def step(self, cell: Cell, to: Cell) -> int | None:
        """The weight of one step, if it is legal."""
        if to not in self.blocked:
            for dx, dy, weight in self.exits(cell):
                if cell[0] + dx == to[0] and cell[1] + dy == to[1]:
                    return weight
        return None

    def weigh(self, cell: Cell, cells: Sequence[Cell]) -> int | None:
        total = 0
        for to in cells:
            if (weight := self.step(cell, to)) is None:
                return None
            total, cell = total + weight, to
        return total

    def flood(self, allowance: float, most: int) -> Mapping[Cell, int]:
        """The least weight to each cell within the allowance."""
        weights = {self.start: 0}
        settled: dict[Cell, int] = {}
        queue = [(0, self.start)]
        blocked, exits, unreached = self.blocked, self.exits, allowance + 1
        while queue and len(settled) < most:
            weight, cell = heappop(queue)
            if cell in settled:
                continue
            settled[cell] = weight
            if weight + STEP > allowance:
                continue
            x, y = cell
            for dx, dy, step in exits(cell):
                to, total = (x + dx, y + dy), weight + step
                if total < weights.get(to, unreached) and to not in blocked:
                    weights[to] = total
                    heappush(queue, (total, to))
        return settled

    def cheapest(self, goal: Cell, allowance: float, spare: int = 0) -> Way | bool:
        """A* search. Without a way, says whether there could be one. `spare` cells may pass the allowance."""
        (sx, sy), (gx, gy) = self.start, goal
        estimate, rule = self.grid.weight, self.rule
        weights, visited = {self.start: 0}, 0
        # Among equal ways, the one that keeps nearest to the straight line.
        queue: list[tuple[int, int, int, Cell, Trail]] = [
            (estimate(self.start, goal, rule), 0, 0, self.start, None)
        ]
        while queue:
            least, _, _, cell, trail = heappop(queue)
            weight = weights[cell]
            if visited > self.most_cells or (least > allowance and visited >= spare):
                return True
            if cell == goal:
                return Way(weight, _unwound(trail))
            if least > weight + estimate(cell, goal, rule):
                continue
            visited += 1
            x, y = cell
            for dx, dy, step in self.exits(cell):
                to, total = (x + dx, y + dy), weight + step
                if (to not in weights or total < weights[to]) and to not in self.blocked:
                    weights[to] = total
                    left = estimate(to, goal, rule)
                    astray = abs((to[0] - sx) * (gy - sy) - (to[1] - sy) * (gx - sx))
                    heappush(queue, (total + left, -visited, astray, to, (to, trail)))
        return False

    def safest(self, goal: Cell, allowance: float, provoked: int, to_beat: int) -> Way | None:
        """The way within the allowance that adds fewest threats to `provoked`, if under `to_beat` in all."""
        seen: dict[Cell, list[tuple[int, int]]] = {}
        queue: list[tuple[int, int, int, int, Cell, int, Trail]] = [(0, 0, 0, 0, self.start, provoked, None)]
        pushed = 0
        while queue and pushed < self.spare_cells:
            _, _, _, weight, cell, provoked, trail = heappop(queue)
            if cell == goal:
                return Way(weight, _unwound(trail))
            earlier = seen.setdefault(cell, [])
            if any(other <= weight and not theirs & ~provoked for other, theirs in earlier):
                continue
            earlier.append((weight, provoked))
            provoked |= self.provoked_leaving(cell)
            if (count := provoked.bit_count()) >= to_beat:
                continue
            for dx, dy, step in self.exits(cell):
                to, total = (cell[0] + dx, cell[1] + dy), weight + step
                least = total + self.grid.weight(to, goal, self.rule)
                if least <= allowance and to not in self.blocked:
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
                usable = self._layout.holds(before) or before == self.start
                if before not in found and usable and self.step(before, cell):
                    found.add(before)
                    pending.append(before)
        return True
