import random
from collections import Counter

import pytest

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Area, Body
from tests.maps.area_oracle import in_shape
from tests.maps.building import as_body, cover, ground, random_cell, random_props, random_walls, room, wall
from tests.maps.oracle import sees

SIDE = 9
SHAPES = ("burst", "cone", "line")
RULE = "alternating"


def drawn(battle_map, shape, size, caster, at, diagonals=RULE):
    cells = battle_map.area(Area(shape, size), as_body(caster), at, diagonals)
    columns, rows = map(range, battle_map.layout.size)
    return " ".join("".join(".#"[(x, y) in cells] for x in columns) for y in rows)


@pytest.mark.parametrize(
    ("shape", "size", "caster", "at", "picture"),
    [
        ("burst", 0, (0, 0), (2, 2), "..... ..... ..#.. ..... ....."),
        ("burst", 2, (0, 0), (2, 2), ".###. ##### ##### ##### .###."),
        ("burst", 1, (0, 0), (0, 0), "##... ##... ..... ..... ....."),
        ("cone", 3, (0, 2), (1, 2), "..#.. .###. .###. .###. ..#.."),
        ("cone", 2, (0, 0), (4, 4), ".##.. ###.. ##... ..... ....."),
        ("cone", 3, (2, 2), (2, 2), "..... ..... ..... ..... ....."),
        ("line", 4, (0, 0), (1, 1), "..... .#... ..#.. ...#. ....."),
        ("line", 5, (0, 0), (2, 1), ".#... .###. ...## ..... ....."),
        ("line", 2, Body((0, 0), (2, 2)), (1, 1), "..... ..... ..#.. ..... ....."),
        ("line", 2, Body((0, 0), (3, 3)), (1, 1), "..... ..... ..... ..... ....."),
    ],
)
def test_the_shapes(shape, size, caster, at, picture):
    assert drawn(ground(size=(5, 5)), shape, size, caster, at) == picture


def test_a_burst_goes_through_a_door_only_while_it_is_open():
    walls = wall(2, 0, 2, 1), wall(2, 1, 2, 2, door="closed", name="gate"), wall(2, 2, 2, 3)
    shut = ground(*walls, size=(5, 3))
    assert drawn(shut, "burst", 3, (0, 0), (1, 1)) == "##... ##... ##..."
    assert drawn(shut.with_doors({"gate": "open"}), "burst", 3, (0, 0), (1, 1)) == "##.## ##### ##.##"


def test_a_square_with_a_wall_through_its_centre_is_in_both_rooms():
    split = ground(wall(1.5, 0, 1.5, 1), size=(3, 1))
    assert [drawn(split, "burst", 2, (0, 0), (x, 0)) for x in range(3)] == ["##.", "###", ".##"]


def test_height_adds_to_the_distance_and_another_level_is_spared():
    inn = ground(wall(6, 0, 6, 20, levels=["attic"]), levels=["hall", "attic"])

    def caught(caster, body):
        return inn.caught(Area("burst", 2), caster, (5, 5), RULE, body)

    below, above = Body((0, 0)), Body((0, 0), level="attic")
    assert [caught(below, Body((7, 5), elevation=height)) for height in (0, 1, 2)] == [True, True, False]
    assert caught(Body((0, 0), elevation=5), Body((7, 5), elevation=5))
    assert not caught(below, Body((5, 5), level="attic"))
    assert [caught(above, Body((x, 5), level="attic")) for x in (5, 6)] == [True, False]


def cases(grid, maps, walls):
    for seed in range(maps):
        chance = random.Random(seed)
        drawn_walls = random_walls(chance, SIDE, walls)
        battle_map = ground(*drawn_walls, size=(SIDE, SIDE), grid=grid)
        for shape in SHAPES:
            caster = Body(
                random_cell(chance, SIDE - 2), chance.choice(((1, 1), (1, 1), (2, 2), (2, 1), (3, 3)))
            )
            diagonals = chance.choice((RULE, "equidistant", "exact", "illegal"))
            asked = Area(shape, chance.randint(0, 7)), caster, random_cell(chance, SIDE), diagonals
            yield chance, drawn_walls, battle_map, asked


EVERY_CELL = [(x, y) for y in range(SIDE) for x in range(SIDE)]


@pytest.mark.parametrize("grid", GRIDS)
def test_open_ground_gives_the_shape_that_exact_arithmetic_does(grid):
    for _, _, battle_map, asked in cases(grid, 25, 0):
        expected = tuple(cell for cell in EVERY_CELL if in_shape(battle_map.grid, *asked, cell))
        assert battle_map.area(*asked) == expected, asked


def test_walls_leave_out_what_exact_arithmetic_does():
    seen = Counter()
    for _, walls, battle_map, asked in cases("square", 60, 12):
        area, caster, at, _ = asked
        source = Body(at) if area.shape == "burst" else caster
        cells = battle_map.area(*asked)
        for cell in ground(size=(SIDE, SIDE)).area(*asked):
            expected = sees(walls, source, cell)
            assert (cell in cells) == expected, (walls, asked, cell)
            seen[expected] += 1
    assert min(seen[True], seen[False]) > 300


@pytest.mark.parametrize("grid", GRIDS)
def test_a_token_is_caught_when_it_has_a_square_in_the_area(grid):
    seen = Counter()
    for chance, _, battle_map, asked in cases(grid, 20, 8):
        for _ in range(10):
            body = Body(random_cell(chance, SIDE), chance.choice(((1, 1), (2, 2))))
            expected = not set(battle_map.cells(body)).isdisjoint(battle_map.area(*asked))
            assert battle_map.caught(*asked, body) == expected
            seen[expected] += 1
    assert min(seen[True], seen[False]) > 50


@pytest.mark.parametrize("grid", GRIDS)
def test_the_largest_burst_fills_a_sealed_room_and_no_more(grid):
    hall = ground(*room(3.1, 3.1, 45.1, 9.1), size=(60, 14), grid=grid)
    cells = Area("burst", 40), Body((0, 0)), (6, 6), RULE
    unwalled = ground(size=(60, 14), grid=grid).area(*cells)
    inside = [
        c for c in unwalled if 3.1 < hall.grid.centre(c)[0] < 45.1 and 3.1 < hall.grid.centre(c)[1] < 9.1
    ]
    assert list(hall.area(*cells)) == inside


@pytest.mark.parametrize("grid", GRIDS)
def test_nobody_has_cover_from_a_burst_on_their_own_square(grid):
    for seed in range(40):
        chance = random.Random(seed)
        battle_map = ground(*random_walls(chance, 4, 10), props=random_props(chance, 4, 3), grid=grid)
        for at in (random_cell(chance, 4) for _ in range(6)):
            target = Body(at, chance.choice(((1, 1), (2, 2))))
            assert cover(battle_map, at, target) == "none", (seed, at, target)
            assert battle_map.caught(Area("burst", 0), Body((9, 9)), at, RULE, target)
