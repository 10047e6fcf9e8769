"""A Foundry wall or token, from 0.7 on, in the map's own terms."""

import math
from typing import Any, get_args

from phasekeeper.engine.values import Json
from phasekeeper.formats.maps.inline import FURTHEST, FURTHEST_PIXEL, obstacle_name
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.maps.reading import (
    Place,
    coded,
    fault,
    in_squares,
    inner,
    listed,
    mapping,
    number,
    text,
    tidy,
)
from phasekeeper.geometry.grids import nearest_whole
from phasekeeper.geometry.records import COVER_LEVELS, TALLEST, USUAL_SHAPE, Shape

#: 1 and 2 are how it was written before v9, and is still by map generators.
_SIGHT = {
    0: "window",
    1: "solid",
    2: "terrain",
    10: "terrain",
    20: "solid",
    30: "proximity",
    40: "reverse-proximity",
}
_MOVE = {0: False, 1: True, 2: True, 10: True, 20: True}
_DOORS = {0: None, 1: "door", 2: "secret"}
_DOOR_STATES = {0: "closed", 1: "open", 2: "locked"}
_SIDES = {0: None, 1: "left", 2: "right"}
_DISPOSITIONS = {-2: "secret", -1: "hostile", 0: "neutral", 1: "friendly"}
_LARGEST_TOKEN = 20


def _pixel(value: Any, place: Place) -> float:
    return number(value, place, -FURTHEST_PIXEL, FURTHEST_PIXEL)


def level_ids(document: Json, place: Place) -> list[str]:
    return [name for level in listed(document.get("levels"), (*place, "levels")) if (name := text(level))]


def foundry_wall(value: Any, pixels: Pixels, place: Place = ()) -> Json:
    """An inline wall, named by its Foundry id. `place` is where a fault is said to be."""
    given = mapping(value, place)
    ends = listed(given.get("c"), here := (*place, "c"))
    if len(ends) != 4:
        raise fault(here, f"Expected a wall's two ends, as 4 numbers, not {len(ends)}.")
    x0, y0, x1, y1 = [_pixel(end, (*here, index)) for index, end in enumerate(ends)]
    wall: Json = {
        "from": [in_squares(axis, here) for axis in pixels.point(x0, y0)],
        "to": [in_squares(axis, here) for axis in pixels.point(x1, y1)],
    }
    if name := text(given.get("_id") or given.get("id")):
        wall["name"] = obstacle_name(name)
    wall |= _blocking(given, pixels, place)
    if door := coded(given.get("door"), (*place, "door"), _DOORS, 0):
        wall["door"] = coded(given.get("ds"), (*place, "ds"), _DOOR_STATES, 0)
        if door == "secret":
            wall["secret"] = True
    if side := coded(given.get("dir"), (*place, "dir"), _SIDES, 0):
        wall["one_way"] = side
    if levels := level_ids(given, place):
        wall["levels"] = levels
    return wall | _flagged(given["flags"], pixels, (*place, "flags")) if given.get("flags") else wall


def _blocking(given: Json, pixels: Pixels, place: Place) -> Json:
    sense = "sense" if given.get("sight") is None else "sight"
    kind = coded(given.get(sense), (*place, sense), _SIGHT, 20)
    stops = coded(given.get("move"), (*place, "move"), _MOVE, 20)
    traits: Json = {}
    if kind.endswith("proximity"):
        here = (*place, "threshold", "sight")
        if threshold := number(inner(given, "threshold", "sight") or 0, here, 0, 1e300):
            traits["threshold"] = tidy(min(threshold / pixels.distance, FURTHEST))
        else:
            kind = "solid"
    if kind == "solid":
        return {} if stops else {"kind": "curtain"}
    return traits | ({"kind": kind} if stops else {"kind": kind, "stops_movement": False})


def _flagged(flags: Any, pixels: Pixels, place: Place) -> Json:
    """What modules have added: Wall Height's band, and the GM's word on cover."""
    found: Json = {}
    band = []
    for end, older in (("bottom", "wallHeightBottom"), ("top", "wallHeightTop")):
        value = (
            inner(flags, "wall-height", end)
            if inner(flags, "wall-height")
            else inner(flags, "wallHeight", older)
        )
        band.append(height_bound(value, pixels, (*place, "wall-height", end)))
    if bounds := sorted(bound for bound in band if bound is not None):
        found["height"] = bounds if len(bounds) == 2 else band
    if (cover := inner(flags, "phasekeeper", "cover")) in COVER_LEVELS:
        found["cover"] = cover
    return found


def height_bound(value: Any, pixels: Pixels, place: Place) -> float | None:
    """No bound is written as nothing, an empty text, infinity or a huge number."""
    if value in (None, "", "Infinity", "-Infinity", math.inf, -math.inf):
        return None
    squares = number(value, place, -1e300, 1e300) / pixels.distance
    return tidy(squares) if abs(squares) <= FURTHEST else None


def _shape(token: Json, place: Place) -> Shape:
    key = "hexagonalShape" if token.get("shape") is None else "shape"
    shape: Shape = coded(token.get(key), (*place, key), dict(enumerate(get_args(Shape))), 0)
    return shape


def _token_height(token: Json, pixels: Pixels, place: Place) -> float:
    """In squares, from Wall Height's flag or v14's `depth`. 0 if it doesn't say."""
    if flagged := inner(token, "flags", "wall-height", "tokenHeight"):
        squares = (
            number(flagged, (*place, "flags", "wall-height", "tokenHeight"), -1e300, 1e300) / pixels.distance
        )
    else:
        squares = number(token.get("depth") or 0, (*place, "depth"), -1e300, 1e300)
    return tidy(min(max(squares, 0), TALLEST))


def foundry_token(value: Any, pixels: Pixels, place: Place = ()) -> Json:
    """Where a token stands. One smaller than a cell is in the cell that holds its centre.

    `shape`, `offset` and `height` are there only if they aren't the usual.
    """
    given = mapping(value, place)
    x, y = (_pixel(given.get(axis), (*place, axis)) for axis in "xy")
    width, height = (
        number(given.get(side) or 1, (*place, side), 0, FURTHEST) for side in ("width", "height")
    )
    across, down = (min(max(nearest_whole(side), 1), _LARGEST_TOKEN) for side in (width, height))
    corner = x + (width - across) * pixels.cell / 2, y + (height - down) * pixels.cell / 2
    shape = _shape(given, place) if pixels.grid.family == "hex" and (across, down) != (1, 1) else USUAL_SHAPE
    at = pixels.token_cell(*corner, (across, down), shape)
    offset = [tidy(real - whole) for real, whole in zip(pixels.point(*corner), at, strict=True)]
    tall = _token_height(given, pixels, place)
    further = {
        "shape": shape != USUAL_SHAPE and shape,
        "offset": pixels.grid.family == "gridless" and any(offset) and offset,
        "height": tall != max(across, down) and tall,
    }
    elevation = _pixel(given.get("elevation") or 0, (*place, "elevation")) / pixels.distance
    return {
        "id": text(given.get("_id") or given.get("id")),
        "name": text(given.get("name")) or "Token",
        "at": [in_squares(axis, (*place, name)) for axis, name in zip(at, "xy", strict=True)],
        "span": [across, down],
        "elevation": in_squares(elevation, (*place, "elevation")),
        "level": text(given.get("level")),
        "hidden": bool(given.get("hidden")),
        "disposition": coded(given.get("disposition"), (*place, "disposition"), _DISPOSITIONS, -1),
    } | {key: value for key, value in further.items() if value}
