"""Whole moves on a grid: finding one, checking one, and listing where one can end."""

from collections.abc import Iterator, Sequence

from phasekeeper.geometry.diagonals import STEP
from phasekeeper.geometry.records import Cell, NoRoute, Route, Step
from phasekeeper.geometry.search import Walker, Way


class Router:
    """With `finish`, a way of that many steps or more must end with that many in one direction."""

    def __init__(self, walker: Walker, limit: float, finish: int) -> None:
        self.walker = walker
        self.grid = walker.grid
        self.limit = limit
        self.finish = finish
        self.allowance = walker.rule.allowance(limit)

    def route(self, goal: Cell) -> Route:
        if goal == self.walker.start:
            return ()
        way = self.cheapest(goal)
        if self.walker.rule.cost(way.weight) > self.limit:
            raise NoRoute("too-far", self.walker.rule.cost(way.weight), goal)
        return self.follow(self.best(way, goal))

    def cheapest(self, goal: Cell) -> Way:
        """Even if it is past the limit, so that a refusal can say by how much."""
        walker = self.walker
        self._check_stop(goal)
        way = walker.cheapest(goal, self.allowance, walker.spare_cells)
        if isinstance(way, Way):
            return way
        if way and not walker.is_cut_off(goal):
            raise NoRoute("too-far", at=goal)
        raise NoRoute("no-path", at=goal)

    def best(self, way: Way, goal: Cell) -> list[Cell]:
        """Of the ways that finish as they must, one that costs least and, among those, provokes least."""
        walker, cost = self.walker, self.walker.rule.cost
        if not self.finish:
            return self._calmed(way, Way(0, []))
        options = [(short, Way(0, [])) for short in self._short_ways() if short.cells[-1] == goal]
        for start, run in self._runs_to(goal):
            approach = walker.cheapest(start, self.allowance - run.weight)
            if isinstance(approach, Way):
                options.append((approach, run))
        if not options:
            raise NoRoute("not-straight", cost(way.weight), goal)
        least = min(cost(approach.weight + run.weight) for approach, run in options)
        ways = [
            self._calmed(approach, run) if run.cells else approach.cells
            for approach, run in sorted(options, key=lambda option: option[0].weight + option[1].weight)
            if cost(approach.weight + run.weight) == least
        ]
        return min(ways, key=self.provokes)

    def provokes(self, cells: Sequence[Cell]) -> int:
        return self.walker.provoked_leaving(self.walker.start, *cells[:-1]).bit_count()

    def _calmed(self, approach: Way, run: Way) -> list[Cell]:
        """`approach` and then `run`, with the approach changed if one of the same cost provokes less."""
        walker, rule = self.walker, self.walker.rule
        cells = approach.cells + run.cells
        if not (approach.cells and walker.mover.threats):
            return cells
        turn = approach.cells[-1]
        certain = walker.provoked_leaving(walker.start, *[turn, *run.cells][:-1])
        if (count := self.provokes(cells)) == certain.bit_count():
            return cells
        allowance = rule.allowance(rule.cost(approach.weight + run.weight)) - run.weight
        calmer = walker.safest(turn, allowance, certain, count)
        return calmer.cells + run.cells if calmer else cells

    def _short_ways(self) -> Iterator[Way]:
        """Those too short to need a straight finish."""
        ways = [Way(0, [])]
        for _ in range(self.finish - 1):
            longer = []
            for weight, cells in ways:
                here = cells[-1] if cells else self.walker.start
                for dx, dy, step in self.walker.exits(here):
                    to = (here[0] + dx, here[1] + dy)
                    if weight + step <= self.allowance and to not in self.walker.blocked:
                        longer.append(Way(weight + step, [*cells, to]))
            yield from longer
            ways = longer

    def _ray(self, cell: Cell, direction: int) -> list[Cell]:
        cells = []
        for _ in range(self.finish):
            dx, dy = self.grid.offsets(cell)[direction]
            cell = (cell[0] + dx, cell[1] + dy)
            cells.append(cell)
        return cells

    def _runs_to(self, goal: Cell) -> Iterator[tuple[Cell, Way]]:
        for direction in range(len(self.grid.slanted)):
            start, *cells = [*reversed(self._ray(goal, direction)), goal]
            if (weight := self.walker.weigh(start, cells)) is not None:
                yield start, Way(weight, cells)

    def _check_stop(self, cell: Cell) -> None:
        if obstacle := self.walker.footing.unfit(cell):
            raise NoRoute("no-path", at=cell, obstacle=obstacle)
        if cell in self.walker.taken:
            raise NoRoute("no-path", at=cell, obstacle="creature")

    def follow(self, path: Sequence[Cell]) -> Route:
        walker = self.walker
        cells, directions, doors, weights = [walker.start], [], [], [0]
        opened: set[str] = set()
        for to in self._joined(path):
            here = cells[-1]
            direction = self.grid.offsets(here).index((to[0] - here[0], to[1] - here[1]))
            barred, opening = walker.footing.steps(here)
            if barred >> direction & 1:
                raise NoRoute("no-path", at=to, obstacle=walker.footing.obstacle(here, direction))
            if (weight := walker.step(here, to)) is None:
                raise NoRoute("no-path", at=to, obstacle="creature" if to in walker.blocked else None)
            names = walker.footing.doors_opened(here, direction) if opening >> direction & 1 else []
            doors.append(tuple(name for name in dict.fromkeys(names) if name not in opened))
            opened.update(names)
            cells.append(to)
            directions.append(direction)
            weights.append(weights[-1] + weight)
            if len(cells) > walker.spare_cells:
                raise NoRoute("too-far", at=to)
        if not directions:
            return ()
        if cells[-1] != walker.start:
            self._check_stop(cells[-1])
        costs = self.costs(cells, weights[1:])
        if costs[-1] > self.limit:
            raise NoRoute("too-far", costs[-1], cells[-1])
        if 0 < self.finish <= len(directions) and not self.ends_straight(cells, directions):
            raise NoRoute("not-straight", costs[-1], cells[-1])
        return tuple(map(Step, cells[1:], costs, doors))

    def costs(self, cells: Sequence[Cell], weights: Sequence[int]) -> list[float]:
        """After each step. `cells` begins with the start."""
        return [self.walker.rule.cost(weight) for weight in weights]

    def ends_straight(self, cells: Sequence[Cell], directions: Sequence[int]) -> bool:
        return len(set(directions[-self.finish :])) == 1

    def _joined(self, path: Sequence[Cell]) -> Iterator[Cell]:
        here = self.walker.start
        for x, y in path:
            steps = self.grid.line(here, (x, y))
            for to in steps:
                slanted = self.grid.family == "square" and to[0] != here[0] and to[1] != here[1]
                if slanted and len(steps) > 1 and not self.walker.rule.legal:
                    elbow = (to[0], here[1])
                    yield elbow if self.walker.weigh(here, (elbow, to)) else (here[0], to[1])
                yield to
                here = to

    def reach(self) -> dict[Cell, float]:
        most = self.walker.spare_cells if self.finish else self.walker.most_cells
        weights = self.walker.flood(self.allowance, most)
        if self.finish:
            ends = [(way.weight, way.cells[-1]) for way in self._short_ways()]
            for cell, weight in weights.items():
                if weight + self.finish * STEP > self.allowance:
                    continue
                for direction in range(len(self.grid.slanted)):
                    run = self._ray(cell, direction)
                    if weight + self.grid.weight(cell, run[-1], self.walker.rule) > self.allowance:
                        continue
                    if (more := self.walker.weigh(cell, run)) is not None:
                        ends.append((weight + more, run[-1]))
            weights = {cell: weight for weight, cell in sorted(ends, reverse=True)}
        costs = {weight: self.walker.rule.cost(weight) for weight in set(weights.values())}
        return {cell: costs[weights[cell]] for cell in self.stops(list(weights))}

    def stops(self, cells: list[Cell]) -> list[Cell]:
        """Those where a move can end."""
        walker = self.walker
        cells = [cell for cell in cells if cell not in walker.taken and cell != walker.start]
        # No step leads onto a prop or off the map, so only one that began there can still be there.
        if walker.footing.unfit(walker.start):
            return [cell for cell in cells if not walker.footing.unfit(cell)]
        return cells
