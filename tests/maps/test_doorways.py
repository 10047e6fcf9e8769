import random

import pytest
import shapely

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body
from tests.maps.building import ground, random_cell, random_walls, wall


def test_doors_of_any_state_on_the_same_floor_are_beside_a_token():
    hall = ground(
        wall(7, 7, 8, 7, door="locked", name="at-a-corner"),
        wall(5, 4, 6, 4, door="secret", name="secret"),
        wall(7.1, 5, 7.1, 6, door="open", name="too-far"),
        wall(5, 5, 6, 5, door="closed", name="overhead", height=[2, 4]),
        wall(5, 5, 6, 5, door="closed", name="upstairs", levels=["attic"]),
        wall(5, 6, 6, 6, name="no door"),
        levels=["hall", "attic"],
    )
    assert hall.doors_beside(Body((5, 5))) == ["at-a-corner", "secret"]
    assert "too-far" in hall.doors_beside(Body((5, 5), (2, 2)))
    assert "upstairs" in hall.doors_beside(Body((5, 5), level="attic"))


@pytest.mark.parametrize("grid", GRIDS)
def test_the_doors_beside_a_token_are_those_that_shapely_finds(grid):
    found = 0
    for seed in range(25):
        chance = random.Random(seed)
        doors = [wall(*each["from"], *each["to"], door="closed") for each in random_walls(chance, 9, 10)]
        battle_map, body = (
            ground(*doors, grid=grid),
            Body(random_cell(chance, 9), chance.choice(((1, 1), (2, 2)))),
        )
        near = [cell for own in battle_map.cells(body) for cell in (own, *battle_map.grid.neighbours(own))]
        squares = shapely.GeometryCollection(
            [shapely.Polygon(battle_map.grid.outline(cell)) for cell in near]
        )
        expected = {
            door["name"]
            for door in battle_map.data()["walls"]
            if squares.distance(shapely.LineString([door["from"], door["to"]])) < 1e-9
        }
        assert set(battle_map.doors_beside(body)) == expected, seed
        found += len(expected)
    assert found > 25
