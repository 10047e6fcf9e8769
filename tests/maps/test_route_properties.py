"""Moves checked against networkx, on a graph whose edges come from exact arithmetic."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import networkx
import pytest

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body, Mover, NoRoute
from tests.maps.building import HEX_GRIDS, ground, random_cell, random_props, random_walls
from tests.maps.oracle import counts_from, meeting, stops

#: What the first and the second diagonal cost.
DIAGONALS = {
    "alternating": (1, 2),
    "alternating-2": (2, 1),
    "equidistant": (1, 1),
    "exact": (math.sqrt(2),) * 2,
    "approximate": (1.5, 1.5),
    "rectilinear": (2, 2),
    "illegal": None,
}


class Case:
    def __init__(self, seed, grid="square", side=7, shift=0):
        chance = random.Random(seed)
        walls = random_walls(chance, side, 7)
        walls = [
            wall | {end: [axis + shift for axis in wall[end]] for end in ("from", "to")} for wall in walls
        ]
        props = [
            prop | {"at": [axis + shift for axis in prop["at"]]} for prop in random_props(chance, side, 3)
        ]
        self.start, *others = (tuple(axis + shift for axis in random_cell(chance, side)) for _ in range(4))
        self.enemies, self.allies = (
            [cell for cell in cells if cell != self.start] for cells in (others[:2], others[2:])
        )
        self.cells = list(product(range(shift, shift + side), repeat=2))
        # Props fence in a part that is shifted away from the map's corner.
        fence = [
            cell for cell in product(range(shift - 1, shift + side), repeat=2) if shift and shift - 1 in cell
        ]
        drawn = props + [{"at": list(cell)} for cell in fence]
        self.map = ground(*walls, props=drawn, size=(shift + side,) * 2, grid=grid)
        closed = {*self.enemies, *(tuple(prop["at"]) for prop in props)}
        centres = {cell: tuple(map(Fraction, GRIDS[grid].centre(cell))) for cell in self.cells}
        solid = [wall for wall in walls if stops(wall) and wall.get("height", (0,))[0] == 0]
        self.steps = [
            (a, b)
            for a in self.cells
            for b in GRIDS[grid].neighbours(a)
            if b in centres
            and b not in closed
            and not any(
                meeting(centres[a], centres[b], wall) and counts_from(wall, centres[a]) for wall in solid
            )
        ]

    def mover(self, diagonals="alternating"):
        enemies = tuple(map(Body, self.enemies))
        return Mover(Body(self.start), diagonals, enemies, tuple(map(Body, self.allies)), enemies)

    def costs(self, diagonal):
        graph = networkx.DiGraph()
        graph.add_node((self.start, 0))
        for (a, b), count in product(self.steps, (0, 1)):
            if a[0] == b[0] or a[1] == b[1]:
                graph.add_edge((a, count), (b, count), weight=1)
            elif diagonal:
                graph.add_edge((a, count), (b, 1 - count), weight=diagonal[count])
        lengths = networkx.single_source_dijkstra_path_length(graph, (self.start, 0))
        least = {cell: length for (cell, _), length in sorted(lengths.items(), key=lambda item: -item[1])}
        return {
            cell: round(cost, 2) for cell, cost in least.items() if cell not in (self.start, *self.allies)
        }

    def check(self, mover, costs, limit=6):
        assert self.map.reach(mover, limit) == {cell: cost for cell, cost in costs.items() if cost <= limit}
        for goal in set(self.cells) - {self.start}:
            try:
                route = self.map.route(mover, goal, limit)
            except NoRoute as refused:
                assert (refused.reason, refused.cost) == (
                    "too-far" if goal in costs else "no-path",
                    costs.get(goal),
                )
                assert costs.get(goal, math.inf) > limit
            else:
                assert route[-1].cost == costs[goal]
                assert set(pairwise([self.start, *(step.to for step in route)])) <= set(self.steps)


@pytest.mark.parametrize("seed", range(14))
def test_paths_cost_what_networkx_says(seed):
    # A shift of 12 puts the case across the seams of the tiles that steps are worked out in.
    case = Case(seed, shift=12 * (seed % 2))
    for diagonals, diagonal in DIAGONALS.items():
        case.check(case.mover(diagonals), case.costs(diagonal))


@pytest.mark.parametrize("grid", HEX_GRIDS)
def test_paths_on_hexes_cost_what_networkx_says(grid):
    for seed in range(5):
        case = Case(seed, grid, shift=12 * (seed % 2))
        case.check(case.mover(), case.costs((1, 1)))


def every_way(case, limit):
    """Each walk within the limit, with its cost."""
    onward = networkx.DiGraph(case.steps)
    ways = [([case.start], 0)]
    for cells, diagonals in ways:
        for to in onward.adj.get(cells[-1], ()):
            slanted = diagonals + (to[0] != cells[-1][0] and to[1] != cells[-1][1])
            if (cost := len(cells) + slanted // 2) <= limit:
                ways.append(([*cells, to], slanted))
                yield [*cells, to], cost


@pytest.mark.parametrize("finish", [0, 3])
def test_the_way_taken_is_the_cheapest_and_then_the_least_provoking_of_all(finish):
    for seed in range(14):
        case, best = Case(seed), {}

        def provoked(cells, case=case):
            return sum(
                any(case.map.in_reach(Body(enemy), Body(cell), "alternating") for cell in cells[:-1])
                for enemy in case.enemies
            )

        for cells, cost in every_way(case, 5):
            headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
            legal = not finish or len(headings) < finish or len(set(headings[-finish:])) == 1
            goal = cells[-1]
            if legal and goal not in (case.start, *case.allies) and cost <= best.get(goal, (cost,))[0]:
                best[goal] = min(best.get(goal, (math.inf,)), (cost, provoked(cells)))
        assert case.map.reach(case.mover(), 5, finish) == {goal: cost for goal, (cost, _) in best.items()}
        for goal, expected in best.items():
            route = case.map.route(case.mover(), goal, 5, finish)
            assert (route[-1].cost, provoked([case.start, *(step.to for step in route)])) == expected


@pytest.mark.parametrize("finish", [0, 3])
def test_on_a_gridless_map_all_that_is_in_reach_can_be_walked_for_that_cost(finish):
    checked = 0
    for seed in range(10):
        case = Case(seed, "gridless")
        lattice = case.costs(DIAGONALS["exact"])
        reach = case.map.reach(case.mover(), 5, finish)
        assert finish or set(reach) >= {cell for cell, cost in lattice.items() if cost < 5.5}
        for goal, cost in reach.items():
            cells = [step.to for step in case.map.route(case.mover(), goal, 5, finish)]
            assert case.map.follow(case.mover(), cells, 5, finish)[-1].cost <= cost
            assert math.dist(case.start, goal) - 0.5 <= cost <= 5
            assert set(pairwise([case.start, *cells])) <= set(case.steps)
            checked += 1
    assert checked > 100
