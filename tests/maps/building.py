"""Small maps, written briefly or drawn at random."""

from fractions import Fraction

from phasekeeper.formats.maps import InlineMap
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body

HEX_GRIDS = ("hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns")
_INLINE = InlineMap()


def wall(x0, y0, x1, y1, **traits):
    return {"from": [x0, y0], "to": [x1, y1], **traits}


def ring(points, **traits):
    return [wall(*points[place - 1], *points[place], **traits) for place in range(len(points))]


def room(left, top, right, bottom, **traits):
    return ring([(left, top), (right, top), (right, bottom), (left, bottom)], **traits)


def ground(*walls, size=(20, 20), **rest):
    """Fractions, which the oracle needs, become the floats that a file would hold."""
    drawn = [each | {end: [float(axis) for axis in each[end]] for end in ("from", "to")} for each in walls]
    return BattleMap.from_data(_INLINE.check({"size": list(size), "walls": drawn, **rest}))


def as_body(place):
    return place if isinstance(place, Body) else Body(tuple(place))


def cover(battle_map, attacker, target, **options):
    return battle_map.cover(as_body(attacker), as_body(target), "alternating", **options).level


_TRAITS = [
    {},
    {},
    {"kind": "window"},
    {"kind": "curtain"},
    {"kind": "terrain"},
    {"kind": "terrain"},
    {"kind": "terrain", "stops_movement": False},
    {"door": "open"},
    {"door": "closed"},
    {"door": "secret"},
    {"one_way": "left"},
    {"one_way": "right", "kind": "terrain"},
    {"height": [0, 1]},
    {"height": [1, 3], "kind": "window"},
]


def random_walls(chance, side, count, proximity=True):
    """Ends are on coarse lattices and often shared, so that lines touch ends and run along walls."""
    walls, ends = [], []
    for _ in range(count):
        parts = chance.choice((1, 1, 2, 20, 20, 140))
        start = [Fraction(chance.randint(0, side * parts), parts) for _ in "xy"]
        start = chance.choice(ends) if ends and chance.random() < 0.4 else start
        dx, dy = (Fraction(chance.randint(-3 * parts, 3 * parts), parts) for _ in "xy")
        dx, dy = chance.choice(((dx, 0), (0, dy), (dx, dx), (dx, dy)))
        traits = chance.choice(_TRAITS)
        if proximity and chance.random() < 0.1:
            traits = {"kind": chance.choice(("proximity", "reverse-proximity")), "threshold": 2}
        if dx or dy:
            ends.append([start[0] + dx, start[1] + dy])
            walls.append(wall(*start, *ends[-1], **traits))
    return walls


def random_cell(chance, side):
    return chance.randrange(side), chance.randrange(side)


def random_props(chance, side, count):
    return [
        {"at": list(random_cell(chance, side)), "cover": chance.choice(("soft", "hard"))}
        for _ in range(count)
    ]
