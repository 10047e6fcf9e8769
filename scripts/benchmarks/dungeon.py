"""A seeded dungeon with any number of walls, at the same density whatever the number."""

import math
import random
from typing import Any

_ROOM = 7
_WALLS_A_ROOM = 10
_OPENINGS: list[dict[str, str]] = [
    {"door": "closed"},
    {"door": "open"},
    {"door": "open"},
    {"door": "open"},
    {"kind": "window"},
    {"kind": "curtain"},
]


def dungeon(walls: int = 2_000, seed: int = 1) -> dict[str, Any]:
    """An inline map of rooms. Each has two walls with an opening in them, a boulder's outline and a prop."""
    chance = random.Random(seed)
    rooms = math.ceil(walls / _WALLS_A_ROOM)
    across = math.ceil(math.sqrt(rooms))
    drawn, props = [], []
    for room in range(rooms):
        x, y = room % across * _ROOM, room // across * _ROOM
        for dx, dy in ((1, 0), (0, 1)):
            gap = chance.randint(1, _ROOM - 3)
            a, b, c, d = ([x + dx * step, y + dy * step] for step in (0, gap, gap + 2, _ROOM))
            drawn += [{"from": a, "to": b}, {"from": b, "to": c, **chance.choice(_OPENINGS)}]
            drawn.append({"from": c, "to": d})
        cx, cy, turn = x + chance.uniform(2, 5), y + chance.uniform(2, 5), chance.uniform(0, math.tau)
        angles = [turn + side * math.tau / 4 for side in range(4)]
        ring = [
            [round(cx + 0.7 * math.cos(angle), 3), round(cy + 0.7 * math.sin(angle), 3)] for angle in angles
        ]
        drawn += [{"from": ring[side - 1], "to": ring[side], "kind": "terrain"} for side in range(4)]
        at = [x + chance.randrange(_ROOM), y + chance.randrange(_ROOM)]
        props.append({"name": "crate", "at": at, "cover": chance.choice(("soft", "hard"))})
    return {
        "size": [across * _ROOM, math.ceil(rooms / across) * _ROOM],
        "walls": drawn[:walls],
        "props": props,
    }
