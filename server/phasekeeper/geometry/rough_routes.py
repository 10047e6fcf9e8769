"""Moves on a grid that has rough ground.

Under the alternating rules a diagonal's cost depends on how many came before, and rough ground multiplies that. So a
cheaper way to a square isn't always the better one, and the search keeps one for an even count and one for an odd.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from phasekeeper.geometry.diagonals import STEP, rounded
from phasekeeper.geometry.records import Cell, NoRoute, Route
from phasekeeper.geometry.routes import Router
from phasekeeper.geometry.search import Trail, unwound

#: Costs are rounded to hundredths.
_SLACK = 0.005


class _Way(NamedTuple):
    cost: float
    #: The threats that it has provoked, a bit for each.
    provoked: int
    #: As on smooth ground. It settles ties against zigzags and doors.
    weight: int
    cell: Cell
    #: Whether it has taken an odd number of diagonals, where that matters.
    odd: bool
    trail: Trail


class RoughRouter(Router):
    """Where the way over smooth ground meets none that is rough, that answer stands."""

    def _is_smooth(self, cells: Sequence[Cell] | set[Cell]) -> bool:
        return all(toll == 1 for toll in map(self.walker.footing.toll, cells))

    def _step(self, cost: float, odd: bool, cell: Cell, to: Cell) -> tuple[float, bool]:
        toll, (first, second) = self.walker.footing.toll(to), self.walker.rule.pair
        if self.grid.family == "hex" or cell[0] == to[0] or cell[1] == to[1]:
            return cost + toll, odd
        return cost + toll * (second if odd else first), first != second and not odd

    def costs(self, cells: Sequence[Cell], weights: Sequence[int]) -> list[float]:
        found, cost, odd = [], 0.0, False
        for cell, to in pairwise(cells):
            cost, odd = self._step(cost, odd, cell, to)
            found.append(rounded(cost))
        return found

    def _onward(self, way: _Way, minds_threats: bool) -> Iterator[_Way]:
        walker, (x, y) = self.walker, way.cell
        provoked = way.provoked | walker.provoked_leaving(way.cell) if minds_threats else 0
        for (dx, dy), weight in walker.footing.exits(way.cell).items():
            if walker.is_free(to := (x + dx, y + dy)):
                cost, odd = self._step(way.cost, way.odd, way.cell, to)
                yield _Way(cost, provoked, way.weight + weight, to, odd, (to, way.trail))

    def _ways(self, limit: float, goal: Cell | None, most: int) -> Iterator[_Way]:
        """The best to each square, cheapest first. With a `goal` it heads for that, and counts whom it provokes."""
        walker, start = self.walker, _Way(0, 0, 0, self.walker.start, False, None)
        queue, pushed = [(0.0, 0, 0, 0, start)], 0
        best = {(start.cell, False, 0): (0.0, 0)}
        while queue and most:
            way = heappop(queue)[-1]
            if best[way.cell, way.odd, way.provoked] < (round(way.cost, 6), way.weight):
                continue
            most -= 1
            yield way
            for new in self._onward(way, bool(goal and walker.mover.threats)):
                # Less half a step, since a count of diagonals is rounded.
                ahead = max(self.grid.weight(new.cell, goal, walker.rule) / STEP - 0.51, 0) if goal else 0
                key, worth = (new.cell, new.odd, new.provoked), (round(new.cost, 6), new.weight)
                if new.cost + ahead <= limit + _SLACK and (key not in best or worth < best[key]):
                    best[key], pushed = worth, pushed + 1
                    heappush(
                        queue, (round(new.cost + ahead, 6), new.provoked.bit_count(), new.weight, pushed, new)
                    )

    def _charges(self, goal: Cell | None) -> Iterator[tuple[float, Trail, Sequence[Cell]]]:
        """The ways that finish as they must: each one's cost, its approach, and its straight run."""
        walker = self.walker
        short = [_Way(0, 0, 0, walker.start, False, None)]
        for _ in range(self.finish - 1):
            longer = [
                new for way in short for new in self._onward(way, False) if new.cost <= self.limit + _SLACK
            ]
            short = [
                *{(way.cell, way.odd): way for way in sorted(longer, key=lambda way: -way.cost)}.values()
            ]
            yield from ((way.cost, way.trail, ()) for way in short)
        for way in self._ways(self.limit, goal, 2 * walker.spare_cells):
            runs, seen = walker.footing.runs(way.cell, self.finish)
            walker.seen |= seen
            for _, _, run in runs:
                if goal in (None, run[-1]) and walker.blocked.isdisjoint(run):
                    cost, odd = way.cost, way.odd
                    for cell, to in pairwise((way.cell, *run)):
                        cost, odd = self._step(cost, odd, cell, to)
                    yield cost, way.trail, run

    def route(self, goal: Cell) -> Route:
        smooth = self.cheapest(goal)
        if self.walker.rule.cost(smooth.weight) <= self.limit and self._is_smooth(
            cells := self.best(smooth, goal)
        ):
            return self.follow(cells)
        most = (
            self.walker.most_cells
            if self.walker.rule.cost(smooth.weight) <= self.limit
            else self.walker.spare_cells
        )
        way = next((way for way in self._ways(float("inf"), goal, most) if way.cell == goal), None)
        if way is None or rounded(way.cost) > self.limit:
            raise NoRoute("too-far", way and rounded(way.cost), goal)
        if not self.finish:
            return self.follow(unwound(way.trail))
        charges = [(rounded(cost), [*unwound(trail), *run]) for cost, trail, run in self._charges(goal)]
        if not (
            legal := [(cost, cells) for cost, cells in charges if cells[-1] == goal and cost <= self.limit]
        ):
            raise NoRoute("not-straight", rounded(way.cost), goal)
        return self.follow(min(legal, key=lambda each: (each[0], self.provokes(each[1]), len(each[1])))[1])

    def reach(self) -> dict[Cell, float]:
        smooth = super().reach()
        if self._is_smooth(self.walker.seen):
            return smooth
        ends = (
            [(cost, run[-1] if run else unwound(trail)[-1]) for cost, trail, run in self._charges(None)]
            if self.finish
            else [(way.cost, way.cell) for way in self._ways(self.limit, None, self.walker.most_cells)]
        )
        costs = {cell: rounded(cost) for cost, cell in sorted(ends, reverse=True)}
        return self.stops({cell: cost for cell, cost in costs.items() if cost <= self.limit})
