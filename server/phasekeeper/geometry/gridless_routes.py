"""Moves without a grid. They are found over unseen squares, then measured along their straight legs."""

import math
from collections.abc import Sequence
from contextlib import suppress

from phasekeeper.geometry.diagonals import STEP
from phasekeeper.geometry.grids import nearest_whole
from phasekeeper.geometry.records import Cell, NoRoute, Route
from phasekeeper.geometry.routes import Router
from phasekeeper.geometry.search import Walker

#: Steps in eight directions are longer than a straight line by at most this share.
_DETOUR = 1.083
#: Bounds the work of looking ahead for the end of a leg.
_LONGEST_LEG = 100


class GridlessRouter(Router):
    def __init__(self, walker: Walker, limit: float, finish: int) -> None:
        super().__init__(walker, limit, finish)
        self.allowance = (limit + 0.5) * _DETOUR * STEP

    def route(self, goal: Cell) -> Route:
        with suppress(NoRoute):
            direct = self.follow([goal])
            if not self.provokes([step.to for step in direct]):
                return direct
        way = self.cheapest(goal)
        ways = [self._pulled(Router(self.walker, self.limit, 0).best(way, goal))]
        if self.finish:
            with suppress(NoRoute):
                cells = self.best(way, goal)
                ways.append(self._pulled(cells[: -self.finish]) + cells[-self.finish :])
        routes, refusals = [], []
        for cells in (*ways, [goal]):
            try:
                routes.append(self.follow(cells))
            except NoRoute as refusal:
                refusals.append(refusal)
        if not routes:
            raise refusals[0]
        return min(routes, key=lambda route: (route[-1].cost, self.provokes([step.to for step in route])))

    def _pulled(self, cells: list[Cell]) -> list[Cell]:
        """Pulls a way taut: each leg goes as far as a straight line can without provoking more."""
        walker, taut, done = self.walker, [self.walker.start], 0
        while done < len(cells):
            for end in range(min(len(cells), done + _LONGEST_LEG), done, -1):
                leg = self.grid.line(taut[-1], cells[end - 1])
                if walker.weigh(taut[-1], leg) is not None and not (
                    walker.provoked_leaving(*leg[:-1]) & ~walker.provoked_leaving(walker.start, *cells[:-1])
                ):
                    break
            taut += leg
            done = end
        return taut[1:]

    def _is_straight(self, cells: Sequence[Cell]) -> bool:
        (x0, y0), (x1, y1) = cells[0], cells[-1]
        steps = max(abs(x1 - x0), abs(y1 - y0))
        return steps == len(cells) - 1 and self.grid.line(cells[0], cells[-1]) == list(cells[1:])

    def costs(self, cells: Sequence[Cell], weights: Sequence[int]) -> list[float]:
        costs: list[float] = []
        length, start, last = 0.0, 0, len(cells) - 1
        while start < last:
            ends = (last, *range(min(last, start + _LONGEST_LEG), start, -1))
            end = next(end for end in ends if self._is_straight(cells[start : end + 1]))
            leg, steps = math.dist(cells[start], cells[end]), end - start
            costs += [nearest_whole(length + leg * step / steps) for step in range(1, steps + 1)]
            length, start = length + leg, end
        return costs

    def ends_straight(self, cells: Sequence[Cell], directions: Sequence[int]) -> bool:
        return any(self._is_straight(cells[start:]) for start in range(len(cells) - self.finish))

    def reach(self) -> dict[Cell, float]:
        found = {}
        # Each cell needs its own route, so fewer are listed than on a grid: 30 squares all round.
        rings = self.walker.flood(self.allowance, self.walker.spare_cells // 2)
        for cell in self.stops({cell: weight for weight, ring in rings for cell in ring}):
            with suppress(NoRoute):
                found[cell] = self.route(cell)[-1].cost
        return found
