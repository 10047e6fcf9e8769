import math
import random
from collections import Counter
from fractions import Fraction

import pytest
import shapely

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body, Mover, NoRoute
from tests.maps.building import cover, ground, random_cell, random_props, random_walls, ring
from tests.maps.oracle import exact_cover

SIDE = 7


def random_body(chance):
    span = chance.choice(((1, 1),) * 8 + ((2, 2), (2, 1)))
    return Body(random_cell(chance, SIDE - 1), span, chance.choice((0, 0, 0, 0, 2)))


def cases(maps, pairs, **kinds):
    for seed in range(maps):
        chance = random.Random(seed)
        walls, props = random_walls(chance, SIDE, 10, **kinds), random_props(chance, SIDE, 4)
        yield chance, walls, props, [(random_body(chance), random_body(chance)) for _ in range(pairs)]


def test_cover_is_what_exact_arithmetic_says():
    seen = Counter()
    for _, walls, props, pairs in cases(90, 8):
        battle_map = ground(*walls, props=props)
        for attacker, target in pairs:
            expected = exact_cover(walls, props, attacker, target)
            assert cover(battle_map, attacker, target) == expected, (walls, props, attacker, target)
            seen[expected] += 1
    assert len(seen) == 4 and min(seen.values()) > 20


BANDS = ([0, 0.2], [0, 0.25], [0, 0.6], [0, 0.9], [0, 2], [2, 4], [0.95, 3], [2, 2.5], [-1, 0])


@pytest.mark.thorough
def test_cover_with_heights_is_what_exact_arithmetic_says():
    seen, changed = Counter(), 0
    for chance, walls, props, pairs in cases(110, 8):
        tall_walls, tall_props = (
            [each | {"height": chance.choice(BANDS)} for each in part] for part in (walls, props)
        )
        (x, y), floors = random_cell(chance, SIDE - 2), []
        if chance.random() < 0.5:
            floors = [{"elevation": 2, "outlines": [[[x, y], [x + 3, y], [x + 3, y + 3], [x, y + 3]]]}]
        battle_map = ground(*tall_walls, props=tall_props, floors=floors)
        flat_map = ground(*walls, props=props)
        for pair in pairs:
            attacker, target = (
                Body(
                    each.at,
                    each.span,
                    chance.choice((0, 0, 0, 0.5, 2, 2, 5)),
                    None,
                    chance.choice((None, None, 0.5, 3)),
                )
                for each in pair
            )
            expected = exact_cover(tall_walls, tall_props, attacker, target, floors)
            assert cover(battle_map, attacker, target) == expected, (
                tall_walls,
                tall_props,
                floors,
                attacker,
                target,
            )
            seen[expected] += 1
            changed += expected != cover(flat_map, *pair)
    assert len(seen) == 4 and min(seen.values()) > 3 and changed > 100


def moved(walls, props, bodies, transform, mirrors):
    def corner(cell, span):
        a, b = transform(*cell), transform(cell[0] + span[0], cell[1] + span[1])
        return (min(a[0], b[0]), min(a[1], b[1])), (abs(a[0] - b[0]), abs(a[1] - b[1]))

    # A mirror swaps left and right, and so does walking a wall from its other end.
    start, end = ("to", "from") if mirrors else ("from", "to")
    return (
        [wall | {"from": transform(*wall[start]), "to": transform(*wall[end])} for wall in walls],
        [prop | {"at": list(corner(prop["at"], (1, 1))[0])} for prop in props],
        [[Body(*corner(body.at, body.span), body.elevation) for body in pair] for pair in bodies],
    )


@pytest.mark.parametrize(
    ("transform", "mirrors"),
    [
        (lambda x, y: (SIDE - y, x), False),
        (lambda x, y: (SIDE - x, y), True),
        (lambda x, y: (y, x), True),
        (lambda x, y: (1000 - x, 1000 - y), False),
    ],
    ids=["turned", "mirrored", "transposed", "turned twice and far away"],
)
def test_turning_or_mirroring_the_map_changes_nothing(transform, mirrors):
    for _, walls, props, pairs in cases(100, 12):
        before = ground(*walls, props=props)
        new_walls, new_props, new_pairs = moved(walls, props, pairs, transform, mirrors)
        after = ground(*new_walls, props=new_props, size=(1000, 1000))
        assert [cover(after, *pair) for pair in new_pairs] == [cover(before, *pair) for pair in pairs]


@pytest.mark.parametrize("grid", ["square", "hex-odd-rows"])
def test_splitting_every_wall_in_two_changes_nothing(grid):
    # A proximity wall is left out: its threshold is measured to each piece.
    for chance, walls, props, pairs in cases(120, 12, proximity=False):
        pieces = []
        for wall in walls:
            share = chance.choice(
                (Fraction(1, 2), Fraction(1, 3), Fraction(1, 20), Fraction(chance.random()))
            )
            cut = [a + (b - a) * share for a, b in zip(wall["from"], wall["to"], strict=True)]
            pieces += [wall | {"to": cut}, wall | {"from": cut}]
        whole, split = (ground(*drawn, props=props, grid=grid) for drawn in (walls, pieces))
        assert [cover(split, *pair) for pair in pairs] == [cover(whole, *pair) for pair in pairs]
        mover = Mover(pairs[0][0], "alternating")
        assert split.reach(mover, 4) == whole.reach(mover, 4)


def test_hex_rows_mirrored_are_hex_columns():
    for _, walls, props, pairs in cases(60, 10):
        rows = ground(*walls, props=props, grid="hex-even-rows")
        new_walls, new_props, new_pairs = moved(walls, props, pairs, lambda x, y: (y, x), True)
        columns = ground(*new_walls, props=new_props, grid="hex-even-columns")
        assert [cover(columns, *pair) for pair in new_pairs] == [cover(rows, *pair) for pair in pairs]


@pytest.mark.parametrize("grid", GRIDS)
def test_nobody_shoots_or_walks_into_a_sealed_room(grid):
    for seed in range(12):
        chance = random.Random(seed)
        parts = chance.choice((1, 2, 20, 1000))
        polar = [(chance.uniform(2, 4), math.tau * (side + chance.random() / 2) / 7) for side in range(7)]
        points = [
            [round((5 + r * turn(angle)) * parts) / parts for turn in (math.cos, math.sin)]
            for r, angle in polar
        ]
        battle_map, outline = ground(*ring(points), size=(10, 11), grid=grid), shapely.Polygon(points)
        centres = {
            (x, y): shapely.Point(battle_map.grid.centre((x, y))) for x in range(10) for y in range(11)
        }
        off_the_wall = {
            cell: centre for cell, centre in centres.items() if outline.exterior.distance(centre) > 1e-6
        }
        inside = [cell for cell, centre in off_the_wall.items() if outline.contains(centre)]
        outside = [cell for cell in off_the_wall if cell not in inside]
        for a in chance.sample(outside, 12):
            for t in inside:
                assert cover(battle_map, a, t) == cover(battle_map, t, a) == "total"
                assert not battle_map.in_reach(Body(a), Body(t), "alternating")
        mover = Mover(Body(chance.choice(outside)), "alternating")
        assert set(inside).isdisjoint(battle_map.reach(mover, 7))
        with pytest.raises(NoRoute, match="no-path"):
            battle_map.route(mover, chance.choice(inside), 100)


def test_an_edited_map_answers_as_one_drawn_that_way():
    for _, walls, props, pairs in cases(25, 10):
        named = [wall | {"name": f"w{place}"} for place, wall in enumerate(walls)]
        edited = ground(*named[:6], props=props)
        for pair in pairs:
            cover(edited, *pair)
        later = ground(*named[6:], named[0] | {"name": "w2"}).data()
        edited = edited.edited({"remove": ["w0"], "walls": later["walls"]})
        drawn = ground(named[1], *named[3:6], *later["walls"], props=props)
        assert [cover(edited, *pair) for pair in pairs] == [cover(drawn, *pair) for pair in pairs]
        mover = Mover(pairs[0][0], "alternating")
        assert edited.reach(mover, 5) == drawn.reach(mover, 5)
