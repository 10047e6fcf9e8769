"""Moves over rough ground, checked against networkx."""

import math
import random
from itertools import pairwise, product

import networkx
import pytest

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body, Mover, NoRoute
from tests.maps.building import HEX_GRIDS, ground, random_cell
from tests.maps.test_route_properties import DIAGONALS, Case


class MuddyCase(Case):
    def __init__(self, seed, grid="square"):
        super().__init__(seed, grid)
        chance = random.Random(seed)
        self.grid = GRIDS[grid]
        self.tolls = {random_cell(chance, 7): chance.choice((2, 2, 3, 1.5)) for _ in range(20)}
        rough = [{"at": list(cell), "cost": cost} for cell, cost in self.tolls.items()]
        self.map = self.map.edited({"rough": rough})

    def least(self, diagonal, finish=0):
        """A node is a cell, the diagonals so far, the steps so far, and the last direction with its run."""
        graph, start = networkx.DiGraph(), (self.start, 0, 0, None, 0)
        due, onward = [start], {a: [b for c, b in self.steps if c == a] for a in self.cells}
        graph.add_node(start)
        for node in due:
            a, count, steps, heading, run = node
            for b in onward[a]:
                direction = self.grid.neighbours(a).index(b)
                slanted = self.grid.slanted[direction]
                if slanted and not diagonal:
                    continue
                longer = min(run + 1 if direction == heading else 1, finish)
                after = (b, count ^ slanted, min(steps + 1, finish), direction if finish else None, longer)
                due += [after] * (after not in graph)
                graph.add_edge(node, after, weight=self.tolls.get(b, 1) * (diagonal[count] if slanted else 1))
        found = {}
        for (cell, _, steps, _, run), cost in networkx.single_source_dijkstra_path_length(
            graph, start
        ).items():
            if (steps < finish or run == finish) and cell not in (self.start, *self.allies):
                found[cell] = min(round(cost, 2), found.get(cell, math.inf))
        return found


@pytest.mark.parametrize(("seed", "diagonals"), list(enumerate([*DIAGONALS, *["alternating"] * 5])))
def test_reach_and_paths_on_squares(seed, diagonals):
    case = MuddyCase(seed)
    case.check(case.mover(diagonals), case.least(DIAGONALS[diagonals]))


@pytest.mark.parametrize(("seed", "grid"), list(enumerate(HEX_GRIDS)))
def test_reach_and_paths_on_hexes(seed, grid):
    case = MuddyCase(seed, grid)
    case.check(case.mover(), case.least(None))


@pytest.mark.parametrize(("seed", "grid"), list(enumerate(["square"] * 5 + ["hex-odd-rows"])))
def test_charges(seed, grid):
    case = MuddyCase(seed, grid)
    costs = {cell: cost for cell, cost in case.least((1, 2), 3).items() if cost <= 7}
    assert case.map.reach(case.mover(), 7, 3) == costs
    for goal in set(case.cells) - {case.start}:
        if goal in costs:
            assert case.map.route(case.mover(), goal, 7, 3)[-1].cost == costs[goal]
        else:
            with pytest.raises(NoRoute):
                case.map.route(case.mover(), goal, 7, 3)


@pytest.mark.parametrize(("seed", "finish"), list(product(range(6), (0, 3))))
def test_without_a_grid_all_that_is_in_reach_can_be_walked_for_that_cost(seed, finish):
    case = MuddyCase(seed, "gridless")
    for goal, cost in case.map.reach(case.mover(), 6, finish).items():
        route = case.map.route(case.mover(), goal, 6, finish)
        assert math.dist(case.start, goal) - 0.5 <= route[-1].cost <= cost
        assert set(pairwise([case.start, *(step.to for step in route)])) <= set(case.steps)


def cost(battle_map, start, goal):
    return battle_map.route(Mover(start, "alternating"), goal, 50)[-1].cost


MUD = {"at": [2, 0], "span": [2, 20]}


@pytest.mark.parametrize("grid", ["square", "gridless"])
def test_two_squares_of_mud_cost_two_more_and_a_flier_pays_nothing(grid):
    muddy = ground(rough=[MUD], grid=grid)
    assert [cost(muddy, Body((0, 5), elevation=height), (6, 5)) for height in (0, 1)] == [8, 6]


def test_a_first_diagonal_into_it_costs_2_and_a_second_4():
    route = ground(rough=[MUD]).follow(Mover(Body((1, 1)), "alternating"), [(2, 2), (3, 3)], 20)
    assert [step.cost for step in route] == [2, 6]


def test_a_patch_with_a_height_or_a_level_slows_only_those_there():
    upstairs = ground(rough=[MUD | {"height": [2, 4], "levels": ["loft"]}], levels=["hall", "loft"])
    movers = [
        Body((0, 5), elevation=height, level=level)
        for height, level in ((2, "loft"), (0, "loft"), (2, "hall"))
    ]
    assert [cost(upstairs, each, (6, 5)) for each in movers] == [8, 6, 6]


def test_a_large_token_pays_while_any_of_it_is_in_the_mud():
    assert cost(ground(rough=[MUD]), Body((0, 5), (2, 2)), (5, 5)) == 8


def test_erasing_part_of_a_patch_leaves_the_rest():
    edited = ground(rough=[MUD | {"cost": 3}]).edited({"erase_rough": [[2, 5], [3, 5], [3, 7]]})
    assert [edited.follow(Mover(Body((0, y)), "alternating"), [(6, y)], 20)[-1].cost for y in (4, 5, 7)] == [
        10,
        6,
        8,
    ]
