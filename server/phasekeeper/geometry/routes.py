"""Whole moves on a grid: finding one, checking one, and listing where one can end."""

import math
from collections.abc import Iterator, Sequence, Set

from phasekeeper.geometry.diagonals import STEP
from phasekeeper.geometry.footing import Footing
from phasekeeper.geometry.records import Cell, NoRoute, Route, Step
from phasekeeper.geometry.search import Walker, Way


def check_stop(footing: Footing, cell: Cell, taken: Set[Cell]) -> None:
    if obstacle := footing.unfit(cell):
        raise NoRoute("no-path", at=cell, obstacle=obstacle)
    if cell in taken:
        raise NoRoute("no-path", at=cell, obstacle="creature")


class Router:
    """With `finish`, a way of that many steps or more must end with that many in one direction."""

    def __init__(self, walker: Walker, limit: float, finish: int) -> None:
        self.walker = walker
        self.grid = walker.grid
        self.limit = limit
        self.finish = finish
        self.allowance = walker.rule.allowance(limit)

    def route(self, goal: Cell) -> Route:
        """The caller has checked that `goal` isn't the start, and that a move can end there."""
        way = self.cheapest(goal)
        if self.walker.rule.cost(way.weight) > self.limit:
            raise NoRoute("too-far", self.walker.rule.cost(way.weight), goal)
        return self.follow(self.best(way, goal))

    def cheapest(self, goal: Cell) -> Way:
        """Even if it is past the limit, so that a refusal can say by how much."""
        walker = self.walker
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
        options = [(short, Way(0, [])) for short in self._short_ways(goal)]
        least = min([cost(short.weight) for short, _ in options], default=math.inf)
        charges = {}
        for bound, direction, turn, cells in self._runs_to(goal):
            if bound > self.allowance or cost(bound) > least:
                break
            if (weight := walker.weigh(turn, cells)) is not None:
                approach = walker.cheapest(turn, self.allowance - weight)
                if isinstance(approach, Way):
                    charges[direction] = approach, Way(weight, cells)
                    least = min(least, cost(approach.weight + weight))
        options += [charges[direction] for direction in sorted(charges)]
        if not options:
            raise NoRoute("not-straight", cost(way.weight), goal)
        ways = [
            self._calmed(approach, run) if run.cells else approach.cells
            for approach, run in sorted(options, key=lambda option: option[0].weight + option[1].weight)
            if cost(approach.weight + run.weight) == least
        ]
        return min(ways, key=self.provokes) if len(ways) > 1 else ways[0]

    def provokes(self, cells: Sequence[Cell]) -> int:
        return self.walker.provoked_leaving(self.walker.start, *cells[:-1]).bit_count()

    def _calmed(self, approach: Way, run: Way) -> list[Cell]:
        """`approach` and then `run`, with the approach changed if one of the same cost provokes less."""
        walker, rule = self.walker, self.walker.rule
        cells = approach.cells + run.cells
        if not approach.cells:
            return cells
        turn = approach.cells[-1]
        certain = walker.provoked_leaving(walker.start, *[turn, *run.cells][:-1])
        if (count := self.provokes(cells)) == certain.bit_count():
            return cells
        allowance = rule.allowance(rule.cost(approach.weight + run.weight)) - run.weight
        calmer = walker.safest(turn, allowance, certain, count)
        return calmer.cells + run.cells if calmer else cells

    def _short_ways(self, goal: Cell) -> Iterator[Way]:
        """Those to `goal` that are too short to need a straight finish."""
        walker, ways = self.walker, [Way(0, [])]
        for spare in reversed(range(self.finish - 1)):
            longer = []
            for weight, cells in ways:
                x, y = here = cells[-1] if cells else walker.start
                for (dx, dy), step in walker.footing.exits(here).items():
                    to = (x + dx, y + dy)
                    if abs(to[0] - goal[0]) > spare or abs(to[1] - goal[1]) > spare:
                        continue
                    if weight + step <= self.allowance and walker.is_free(to):
                        longer.append(Way(weight + step, [*cells, to]))
            yield from (way for way in longer if way.cells[-1] == goal)
            ways = longer

    def _runs_to(self, goal: Cell) -> list[tuple[int, int, Cell, list[Cell]]]:
        """Each straight finish, by the least that a way through it could weigh: its direction, turn and cells."""
        grid, rule, runs = self.grid, self.walker.rule, []
        for direction in range(len(grid.slanted)):
            turn, *cells = [*reversed(grid.ray(goal, direction, self.finish)), goal]
            bound = grid.weight(self.walker.start, turn, rule) + grid.weight(turn, goal, rule)
            runs.append((bound, direction, turn, cells))
        return sorted(runs)

    def follow(self, path: Sequence[Cell], taken: Set[Cell] = frozenset()) -> Route:
        walker = self.walker
        cells, directions, doors, weights = [walker.start], [], [], [0]
        opened: set[str] = set()
        for to in self._joined(path):
            here = cells[-1]
            direction = self.grid.offsets(here).index((to[0] - here[0], to[1] - here[1]))
            if (weight := walker.weigh(here, (to,))) is None:
                if walker.footing.steps(here)[0] >> direction & 1:
                    raise NoRoute("no-path", at=to, obstacle=walker.footing.obstacle(here, direction))
                raise NoRoute("no-path", at=to, obstacle="creature" if to in walker.blocked else None)
            through_door = weight not in walker.footing.strides[:2]
            names = walker.footing.doors_opened(here, direction) if through_door else []
            doors.append(tuple(name for name in dict.fromkeys(names) if name not in opened) if names else ())
            opened.update(names)
            cells.append(to)
            directions.append(direction)
            weights.append(weights[-1] + weight)
            if len(cells) > walker.spare_cells:
                raise NoRoute("too-far", at=to)
        if not directions:
            return ()
        if cells[-1] != walker.start:
            check_stop(walker.footing, cells[-1], taken)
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
            if (x - here[0], y - here[1]) in self.grid.offsets(here):
                yield (here := (x, y))
                continue
            steps = self.grid.line(here, (x, y))
            for to in steps:
                slanted = self.grid.family == "square" and to[0] != here[0] and to[1] != here[1]
                if slanted and not self.walker.rule.legal:
                    elbow = (to[0], here[1])
                    yield elbow if self.walker.weigh(here, (elbow, to)) else (here[0], to[1])
                yield to
                here = to

    def reach(self) -> dict[Cell, float]:
        """Squares that other tokens have taken are left for the caller to drop."""
        walker, found = self.walker, dict[Cell, float]()
        if self.finish:
            weights = {cell: weight for weight, cell in sorted(self._ends(), reverse=True)}
            costs = {weight: walker.rule.cost(weight) for weight in set(weights.values())}
            return self.stops({cell: costs[weight] for cell, weight in weights.items()})
        for weight, ring in walker.flood(self.allowance, walker.most_cells):
            found |= dict.fromkeys(ring, walker.rule.cost(weight))
        return self.stops(found)

    def _ends(self) -> list[tuple[int, Cell]]:
        """The weight and last cell of the ways that finish as they must."""
        walker, footing, allowance = self.walker, self.walker.footing, self.allowance
        blocked = walker.blocked
        ends: list[tuple[int, Cell]] = []
        short = {(0, walker.start)}
        for _ in range(self.finish - 1):
            longer = {
                (weight + step, (x + dx, y + dy))
                for weight, (x, y) in short
                for (dx, dy), step in footing.exits((x, y)).items()
            }
            walker.seen.update([to for _, to in longer])
            short = {end for end in longer if end[0] <= allowance and end[1] not in blocked}
            ends += short
        for weight, ring in walker.flood(allowance - self.finish * STEP, walker.spare_cells):
            for cell in ring:
                runs, seen = footing.runs(cell, self.finish)
                walker.seen |= seen
                for least, more, run in runs:
                    if weight + least <= allowance and (not blocked or blocked.isdisjoint(run)):
                        ends.append((weight + more, run[-1]))
        return ends

    def stops(self, costs: dict[Cell, float]) -> dict[Cell, float]:
        """Those where the map lets a move end."""
        walker = self.walker
        costs.pop(walker.start, None)
        # No step leads onto a prop or off the map, so only one that began there can still be there.
        if walker.footing.unfit(walker.start):
            return {cell: cost for cell, cost in costs.items() if not walker.footing.unfit(cell)}
        return costs
