import math
import random
from collections import Counter

import pytest

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body, Mover, NoRoute
from tests.maps.building import as_body, ground, random_cell, random_props, random_walls, wall


def pushed(battle_map, body, away_from, steps=3, diagonals="alternating", others=()):
    return list(battle_map.pushed(as_body(body), as_body(away_from), steps, diagonals, others))


def test_a_push_takes_the_nearest_direction():
    field = ground()
    assert pushed(field, (5, 5), (2, 4), 2) == [(6, 5), (7, 5)]
    assert pushed(field, (5, 5), (3, 4), 2) == [(6, 6), (7, 7)]
    assert pushed(field, (5, 5), (3, 4), 2, "illegal") == [(6, 5), (7, 5)]
    assert pushed(field, (5, 5), Body((2, 4), (3, 3)), 1) == [(6, 5)]
    assert pushed(field, (5, 5), (5, 5)) == pushed(field, Body((4, 4), (3, 3)), (5, 5)) == []


def test_a_push_stops_before_what_is_in_the_way():
    gated = ground(wall(7, 0, 7, 20, door="closed", name="gate"))
    assert pushed(gated, (5, 5), (4, 5)) == [(6, 5)]
    assert pushed(gated.with_doors({"gate": "open"}), (5, 5), (4, 5)) == [(6, 5), (7, 5), (8, 5)]
    assert pushed(ground(props=[{"at": [7, 5]}]), (5, 5), (4, 5)) == [(6, 5)]
    assert pushed(ground(size=(7, 7)), (5, 5), (4, 5)) == [(6, 5)]
    assert pushed(ground(), Body((5, 5), (2, 2)), (1, 5), others=(Body((8, 6)),)) == [(6, 5)]
    assert len(pushed(ground(), (5, 5), (4, 5), others=(Body((6, 5), elevation=3),))) == 3


def can_walk(battle_map, mover, path):
    try:
        return bool(battle_map.follow(mover, path, 99))
    except NoRoute:
        return False


@pytest.mark.parametrize("grid", GRIDS)
def test_a_push_goes_as_far_as_a_straight_walk_could(grid):
    lengths = Counter()
    for seed in range(60):
        chance = random.Random(seed)
        battle_map = ground(
            *random_walls(chance, 9, 5), props=random_props(chance, 9, 3), size=(9, 9), grid=grid
        )
        body, source, other = (Body(random_cell(chance, 8)) for _ in range(3))
        (x, y), (x0, y0) = (battle_map.grid.centre(each.at) for each in (body, source))
        turns = [
            abs(math.remainder(math.atan2(y1 - y, x1 - x) - math.atan2(y - y0, x - x0), math.tau))
            for x1, y1 in map(battle_map.grid.centre, battle_map.grid.neighbours(body.at))
        ]
        if body == source or sorted(turns)[1] - min(turns) < 1e-6:
            continue
        way = battle_map.grid.ray(body.at, turns.index(min(turns)), 3)
        while way and not can_walk(battle_map, Mover(body, "alternating", (other,)), way):
            way.pop()
        assert pushed(battle_map, body, source, others=(other,)) == way, seed
        lengths[len(way)] += 1
    assert len(lengths) == 4
