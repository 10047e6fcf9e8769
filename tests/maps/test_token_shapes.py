"""Tokens of several hexes, tall tokens, and gridless ones that stand between squares."""

import random
from itertools import product
from typing import get_args

import pytest

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body, Mover, Shape
from tests.maps.building import HEX_GRIDS, cover, ground, wall

SHAPES = get_args(Shape)


def rows(shape, span):
    """Each row's left end and its hexes, from the token's bounding box."""
    centres = GRIDS["hex-odd-rows"].centres(Body((5, 4), span, shape=shape))
    left, found = min(x for x, _ in centres), {}
    for x, y in centres:
        found.setdefault(y, []).append(x - left)
    return [(row[0], len(row)) for row in found.values()]


@pytest.mark.parametrize(
    ("shape", "span", "expected"),
    [
        ("ellipse-1", (2, 2), [(0, 2), (0.5, 1)]),
        ("ellipse-2", (2, 2), [(0.5, 1), (0, 2)]),
        ("ellipse-2", (3, 3), [(0.5, 2), (0, 3), (0.5, 2)]),
        ("ellipse-2", (4, 4), [(1, 2), (0.5, 3), (0, 4), (0.5, 3)]),
        ("trapezoid-1", (3, 3), [(0, 3), (0.5, 2), (1, 1)]),
        ("trapezoid-2", (3, 3), [(1, 1), (0.5, 2), (0, 3)]),
        ("rectangle-1", (3, 3), [(0, 3), (0.5, 2), (0, 3)]),
        ("rectangle-2", (3, 3), [(0.5, 2), (0, 3), (0.5, 2)]),
    ],
)
def test_each_shape(shape, span, expected):
    assert rows(shape, span) == expected


@pytest.mark.parametrize("name", HEX_GRIDS)
def test_distance_is_between_the_nearest_hexes_whatever_the_shapes(name):
    grid, chance = GRIDS[name], random.Random(name)

    def token():
        at, span = ((chance.randint(1, most), chance.randint(1, most)) for most in (14, 5))
        return Body(at, span, shape=chance.choice(SHAPES))

    for _ in range(300):
        a, b = token(), token()
        nearest = min(len(grid.line(*pair)) for pair in product(grid.under(a), grid.under(b)))
        assert grid.distance(a, b, "alternating") == nearest, (a, b)
        assert all(a.at in grid.covering(cell, a.span, a.shape) for cell in grid.under(a))


@pytest.mark.parametrize(("height", "distance"), [(None, 2), (4, 1), (1, 4)])
def test_a_tall_token_measures_from_its_nearest_square_upwards(height, distance):
    giant, bat = Body((0, 0), (3, 3), height=height), Body((3, 0), elevation=4)
    assert [ground().distance(*pair, "alternating") for pair in ((giant, bat), (bat, giant))] == [
        distance
    ] * 2


@pytest.mark.parametrize(
    ("band", "height", "crosses"),
    [
        ([0, 0.25], None, True),
        ([0, 0.3], None, False),
        ([0, 0.5], 2, True),
        ([1, 3], None, True),
        ([1, 3], 2, False),
    ],
)
def test_a_band_stops_a_mover_only_in_its_upper_three_quarters(band, height, crosses):
    reach = ground(wall(3, 0, 3, 20, height=band)).reach(Mover(Body((2, 5), height=height), "alternating"), 1)
    assert ((3, 5) in reach) == crosses


def test_a_low_wall_screens_only_one_who_stands_behind_it():
    low = ground(wall(8, 0, 8, 20, height=[0, 0.6]))
    assert [cover(low, (1, 5), (x, 5)) for x in (8, 12)] == ["soft", "none"]
    assert cover(low, (1, 5), Body((8, 5), height=0.5)) == "total"


def test_a_floor_is_total_cover_but_not_past_a_balconys_edge_or_within_one_storey():
    loft = ground(floors=[{"name": "loft", "elevation": 2, "outlines": [[[0, 0], [6, 0], [6, 20], [0, 20]]]}])
    above, below = Body((5, 5), elevation=2), Body((4, 5))
    assert [cover(loft, above, each) for each in (below, (9, 5))] == ["total", "none"]
    assert loft.cover(below, above, "alternating").causes == (("floor", "loft", "walled", 4),)
    giant = Body((1, 4), (3, 3))
    assert cover(loft, giant, (5, 9)) == "none" and not loft.in_reach(
        giant, Body((4, 5), elevation=2), "alternating"
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "distance"),
    [((6, 0.49), (8, -0.49), 1), ((6, -0.45), (7, 0.45), 2), ((6, 0), (7, 0), 1)],
)
def test_gridless_tokens_are_measured_where_they_stand(mine, theirs, distance):
    a, b = (Body((x, 5), offset=(dx, 0)) for x, dx in (mine, theirs))
    plain = ground(grid="gridless")
    assert (plain.distance(a, b, "alternating"), plain.in_reach(a, b, "alternating")) == (
        distance,
        distance == 1,
    )


def test_a_gridless_token_takes_cover_and_walks_from_where_it_stands():
    corner = ground(wall(8, 0, 8, 6), grid="gridless")
    assert [cover(corner, (1, 5), Body((8, 6), offset=(0, dy))) for dy in (0.4, -0.5)] == ["none", "soft"]
    mover = Mover(Body((1, 9), offset=(-0.4, 0)), "alternating", lands=(0.4, 0))
    assert corner.route(mover, (6, 9), 9)[-1].cost == 6
