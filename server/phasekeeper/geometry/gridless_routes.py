"""Moves without a grid. They are found over unseen squares, then measured along their straight legs."""

import math
from collections.abc import Sequence
from contextlib import suppress

from phasekeeper.geometry.diagonals import STEP
from phasekeeper.geometry.grids import nearest_whole
from phasekeeper.geometry.legs import Legs, Reached, is_straight
from phasekeeper.geometry.records import Cell, NoRoute, Point, Route
from phasekeeper.geometry.routes import Router
from phasekeeper.geometry.search import Walker

#: Steps in eight directions are longer than a straight line by at most this share.
_DETOUR = 1.083
#: Bounds the work of looking ahead for the end of a leg.
_LONGEST_LEG = 100
#: A longer move takes the best way over the squares, pulled taut, and isn't searched for at every angle.
_FLOODED = 45


class GridlessRouter(Router):
    def __init__(self, walker: Walker, limit: float, finish: int) -> None:
        super().__init__(walker, limit, finish)
        self._legs = Legs(walker)
        #: The most that starting and ending off the squares can save.
        self._astray = math.hypot(*walker.mover.body.offset) + math.hypot(*walker.mover.lands)
        self.allowance = (limit + 0.5 + self._astray) * _DETOUR * STEP

    def route(self, goal: Cell) -> Route:
        with suppress(NoRoute):
            direct = self.follow([goal])
            cells = [step.to for step in direct]
            if not self.provokes(cells) and self._legs.toll(cells) == 1:
                return direct
        way = self.cheapest(goal)
        ways = [self._pulled(Router(self.walker, self.limit, 0).best(way, goal))]
        if self.finish:
            with suppress(NoRoute):
                cells = self.best(way, goal)
                ways.append(self._pulled(cells[: -self.finish]) + cells[-self.finish :])
        if self.limit <= _FLOODED:
            reached = self._legs.flood(self.limit + 0.5 + self._astray, None if self.finish else goal)
            if goal in reached and (ending := self._ending(reached, goal)):
                ways.append(self._legs.cells_to(reached, ending[1]) + ending[2])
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

    def costs(self, cells: Sequence[Cell], weights: Sequence[int]) -> list[float]:
        """By the shortest of the ways to read these cells as straight legs."""
        (x, y), (dx, dy) = cells[-1], self.walker.mover.lands
        points: list[Point] = [self._legs.origin, *cells[1:-1], (x + dx, y + dy)]
        best = [(0.0, 0)]
        for end in range(1, len(cells)):
            shortest = math.inf, 0
            for start in (0, *range(max(end - _LONGEST_LEG, 1), end)):
                leg, behind = math.dist(points[start], points[end]), best[start][0]
                if behind + leg < shortest[0] and is_straight(cells[start : end + 1]):
                    shortest = min(
                        shortest, (behind + leg * self._legs.toll(cells[start + 1 : end + 1]), start)
                    )
            best.append(shortest)
        costs: list[float] = []
        end = len(cells) - 1
        while end:
            length, start = best[end]
            stride = (length - best[start][0]) / (end - start)
            costs += [nearest_whole(length - stride * back) for back in range(end - start)]
            end = start
        return costs[::-1]

    def ends_straight(self, cells: Sequence[Cell], directions: Sequence[int]) -> bool:
        return any(is_straight(cells[start:]) for start in range(len(cells) - self.finish))

    def _ending(self, reached: dict[Cell, Reached], cell: Cell) -> tuple[float, Cell, list[Cell]] | None:
        """The shortest way that finishes as it must: its length, its last turn, and the run from there."""
        length, turn, steps = reached[cell]
        if (
            turn is None
            or steps < self.finish
            or max(abs(cell[0] - turn[0]), abs(cell[1] - turn[1])) >= self.finish
        ):
            return length, cell, []
        runs = []
        for direction in range(len(self.grid.slanted)):
            turn, *run = [*reversed(self.grid.ray(cell, direction, self.finish)), cell]
            if turn in reached and (more := self._legs.length_of(turn, run)):
                runs.append((reached[turn].length + more, turn, run))
        return min(runs, default=None)

    def reach(self) -> dict[Cell, float]:
        reached = self._legs.flood(self.limit + 0.5)
        endings = ((cell, self._ending(reached, cell)) for cell in reached)
        costs: dict[Cell, float] = {cell: nearest_whole(ending[0]) for cell, ending in endings if ending}
        return self.stops({cell: cost for cell, cost in costs.items() if cost <= self.limit})
