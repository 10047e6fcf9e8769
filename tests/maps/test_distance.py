import math

import pytest

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body
from tests.maps.building import HEX_GRIDS, as_body, ground


def distance(a, b, diagonals="alternating", grid="square"):
    battle_map = ground(grid=grid)
    there, back = (battle_map.distance(as_body(p), as_body(q), diagonals) for p, q in ((a, b), (b, a)))
    assert there == back
    return there


@pytest.mark.parametrize(
    ("diagonals", "even", "odd"),
    [
        ("alternating", 9, 6),
        ("alternating-2", 9, 7),
        ("equidistant", 6, 5),
        ("exact", 8.49, 6.24),
        ("approximate", 9, 6.5),
        ("rectilinear", 12, 8),
        ("illegal", 12, 8),
    ],
)
def test_each_diagonal_rule(diagonals, even, odd):
    assert [distance((0, 0), goal, diagonals) for goal in ((6, 6), (5, 3))] == [even, odd]


def test_a_large_token_measures_from_its_nearest_square():
    ogre = Body((0, 0), (2, 2))
    assert [distance(ogre, place) for place in ((2, 1), (9, 0), (1, 1))] == [1, 8, 0]


def test_height_joins_by_the_diagonal_rule():
    assert distance((0, 0), Body((6, 6), elevation=4)) == 11
    assert distance((0, 0), Body((6, 6), elevation=4), "equidistant") == 6
    assert distance((0, 0), Body((0, 0), elevation=1.8)) == 2
    assert distance((0, 0), Body((4, 0), elevation=-4), grid="hex") == 6


def test_gridless_is_the_straight_line_rounded():
    found = [
        distance((0, 0), goal, grid="gridless")
        for goal in ((3, 4), (6, 6), (5, 3), Body((2, 3), elevation=6))
    ]
    assert found == [5, 8, 6, 7]


@pytest.mark.parametrize("name", HEX_GRIDS)
@pytest.mark.parametrize("middle", [(4, 4), (5, 5), (4, 5)])
def test_six_hexes_are_at_distance_one_and_twelve_at_two(name, middle):
    grid = GRIDS[name]
    cells = [(x, y) for x in range(10) for y in range(10)]
    found = {cell: grid.distance(Body(middle), Body(cell), "alternating") for cell in cells}
    touching = {cell for cell in cells if math.isclose(math.dist(grid.centre(cell), grid.centre(middle)), 1)}
    assert {cell for cell in cells if found[cell] == 1} == touching == set(grid.neighbours(middle))
    assert [list(found.values()).count(steps) for steps in (1, 2)] == [6, 12]
    assert all(grid.cell_at(grid.centre(cell)) == cell for cell in cells)
    assert all(len(grid.line(middle, cell)) == found[cell] for cell in cells)


@pytest.mark.parametrize(
    ("name", "beside"),
    [
        ("hex-odd-rows", (1, 3)),
        ("hex-even-rows", (3, 3)),
        ("hex-odd-columns", (3, 1)),
        ("hex-even-columns", (3, 3)),
    ],
)
def test_each_hex_kind_is_offset_its_own_way(name, beside):
    assert distance((2, 2), beside, grid=name) == 1


@pytest.mark.parametrize("name", HEX_GRIDS)
def test_large_tokens_on_hexes_are_a_triangle_and_a_flower(name):
    grid = GRIDS[name]
    for at in ((4, 4), (5, 5)):
        three, seven = grid.cells(at, (2, 2)), grid.cells(at, (3, 3))
        assert len(three) == 3 and all(set(three) <= {cell, *grid.neighbours(cell)} for cell in three)
        assert any(set(seven) == {cell, *grid.neighbours(cell)} for cell in seven)
        assert all(at in grid.covering(cell, (3, 3)) for cell in seven)


def test_tokens_overlap_only_on_one_floor():
    battle_map, ogre = ground(), Body((0, 0), (2, 2), level="hall")
    others = (Body((1, 1)), Body((2, 1)), Body((1, 1), elevation=2), Body((1, 1), level="cellar"))
    assert [battle_map.overlap(ogre, other) for other in others] == [True, False, False, False]
    assert [battle_map.contains(Body((x, 0), (2, 2))) for x in (-1, 18, 19)] == [False, True, False]
