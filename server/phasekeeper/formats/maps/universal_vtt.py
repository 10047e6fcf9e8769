"""Universal VTT files, as Dungeondraft and others export them."""

import math
from itertools import pairwise
from typing import Any

from phasekeeper.engine.values import Json
from phasekeeper.formats.maps.inline import FURTHEST
from phasekeeper.formats.maps.reading import (
    MapFile,
    Place,
    check_size,
    check_wall_count,
    counted,
    drawn_walls,
    fault,
    in_squares,
    listed,
    mapping,
    number,
)

_OUTLINES = "objects_line_of_sight"


def _pair(value: Any, place: Place, low: float = -FURTHEST, high: float = FURTHEST) -> list[float]:
    pair = mapping(value, place)
    return [number(pair.get(axis), (*place, axis), low, high) for axis in "xy"]


def _points(value: Any, place: Place, origin: list[float]) -> list[list[float]]:
    points = []
    for index, given in enumerate(listed(value, place)):
        x, y = _pair(given, here := (*place, index))
        # Rounding takes off only what the subtraction added: 13.1 - 13 isn't quite 0.1.
        points.append(
            [in_squares(round(x - origin[0], 11), here), in_squares(round(y - origin[1], 11), here)]
        )
    return points


def _portal(value: Any, index: int, origin: list[float], open_portals: str) -> Json:
    portal = mapping(value, place := ("portals", index))
    ends = _points(portal.get("bounds"), (*place, "bounds"), origin)
    if len(ends) != 2:
        raise fault((*place, "bounds"), f"Expected a portal's two ends, not {len(ends)}.")
    closed = portal.get("closed", True)
    if closed not in (True, False):
        raise fault((*place, "closed"), "Expected true or false.")
    wall = {"from": ends[0], "to": ends[1]}
    if closed or open_portals == "door":
        return wall | {"name": f"door-{index + 1}", "door": "closed" if closed else "open"}
    return wall | {"name": f"window-{index + 1}", "kind": "window"}


def read_universal_vtt(data: Json, open_portals: str) -> MapFile:
    resolution = mapping(data.get("resolution"), ("resolution",))
    width, height = _pair(resolution.get("map_size"), place := ("resolution", "map_size"), 0.01, 10**9)
    size = check_size(math.ceil(width), math.ceil(height), place)
    origin = _pair(resolution.get("map_origin") or {"x": 0, "y": 0}, ("resolution", "map_origin"))
    polylines = [
        (key, index, listed(polyline, (key, index)))
        for key in ("line_of_sight", _OUTLINES)
        for index, polyline in enumerate(listed(data.get(key), (key,)))
    ]
    portals = listed(data.get("portals"), ("portals",))
    check_wall_count(
        len(portals) + sum(max(0, len(line) - 1) for _, _, line in polylines), ("line_of_sight",)
    )

    walls: list[Json] = []
    for key, index, polyline in polylines:
        points = _points(polyline, (key, index), origin)
        if key != _OUTLINES:
            walls += [{"from": start, "to": end} for start, end in pairwise(points)]
            continue
        if len(points) > 2 and points[0] != points[-1]:
            points.append(points[0])
        walls += [
            {"from": start, "to": end, "name": f"object-{index + 1}-{side}", "kind": "terrain"}
            for side, (start, end) in enumerate(pairwise(points), 1)
        ]
    walls += [_portal(portal, index, origin, open_portals) for index, portal in enumerate(portals)]
    check_wall_count(len(walls), (_OUTLINES,))

    warnings = counted({"lights": len(listed(data.get("lights"), ("lights",)))})
    if windows := sum(wall.get("kind") == "window" for wall in walls):
        warnings.append(
            f"Portals that aren't closed were read as windows: {windows:,}. "
            'If they are open doors, as Arkenforge means them, set open_portals to "door".'
        )
    inline = {"size": size, "grid": "square", "walls": drawn_walls(walls, warnings), "props": []}
    return MapFile(inline, [], warnings)
