"""A map's walls and a combatant's place, as the fields of Foundry's documents."""

from typing import get_args

from phasekeeper.engine.values import Json
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.geometry.records import USUAL_SHAPE, Shape

_SIGHT = {"window": 0, "terrain": 10, "solid": 20, "curtain": 20, "proximity": 30, "reverse-proximity": 40}


def as_wall(wall: Json, pixels: Pixels) -> Json:
    """What `foundry_wall` reads back. Light goes where sight does."""
    kind, flags = wall.get("kind", "solid"), Json()
    made: Json = {
        "c": [round(axis) for end in ("from", "to") for axis in pixels.pixel(*wall[end])],
        "move": 20 if wall.get("stops_movement", kind != "curtain") else 0,
        **dict.fromkeys(("sight", "light"), _SIGHT[kind]),
        "dir": [None, "left", "right"].index(wall.get("one_way")),
    }
    if "door" in wall:
        made |= {
            "door": 2 if wall.get("secret") else 1,
            "ds": ["closed", "open", "locked"].index(wall["door"]),
        }
    if "threshold" in wall:
        made["threshold"] = dict.fromkeys(("sight", "light"), wall["threshold"] * pixels.distance)
    if "height" in wall:
        bounds = (None if bound is None else bound * pixels.distance for bound in wall["height"])
        flags["wall-height"] = dict(zip(("bottom", "top"), bounds, strict=True))
    if "cover" in wall:
        flags["phasekeeper"] = {"cover": wall["cover"]}
    return made | {"flags": flags}


def as_token(combatant: Json, pixels: Pixels) -> Json:
    """Of one that has a square, as a fight keeps it."""
    (x, y), (wide, deep), shape = combatant["at"], combatant["span"], combatant.get("shape") or USUAL_SHAPE
    if pixels.grid.family == "gridless":
        across, down = combatant.get("offset") or (0, 0)
        left, top = map(round, pixels.pixel(x + across, y + down))
    else:
        left, top = pixels.token_pixel((x, y), (wide, deep), shape)
    made = {
        "x": left,
        "y": top,
        "width": wide,
        "height": deep,
        "elevation": combatant["elevation"] * pixels.distance,
    }
    return made | {"shape": get_args(Shape).index(shape)} if pixels.grid.family == "hex" else made
