"""A Foundry scene, exported from any version since 0.7 or sent live. Versions are told apart by shape."""

import math
from collections.abc import Iterable, Sequence

from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.maps.foundry_documents import foundry_token, foundry_wall
from phasekeeper.formats.maps.foundry_regions import Regions
from phasekeeper.formats.maps.inline import FURTHEST_PIXEL, Props, Rough
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.maps.reading import (
    MapFile,
    Place,
    check_size,
    check_wall_count,
    coded,
    counted,
    drawn_walls,
    inner,
    listed,
    number,
    text,
    tidy,
)
from phasekeeper.formats.pictures import Box
from phasekeeper.formats.schema import Shape
from phasekeeper.geometry.grids import GRIDS, HEX_PITCH, Grid, Hexes
from phasekeeper.geometry.records import USUAL_SHAPE

_GRID_TYPES = dict(enumerate(GRIDS.values()))
_DECORATION = ("tiles", "drawings", "lights")


class _Painted(Shape):
    props = Props()
    rough = Rough()


_PAINTED = _Painted()


def _grid(scene: Json) -> tuple[Grid, float, float]:
    """The grid, the pixels to a cell, and the scene's units to a cell."""
    modern = isinstance(scene.get("grid"), dict)
    places: list[Place] = (
        [("grid", "type"), ("grid", "size"), ("grid", "distance")]
        if modern
        else [("gridType",), ("grid",), ("gridDistance",)]
    )
    kind, size, distance = (inner(scene, *map(str, place)) for place in places)
    grid = coded(kind, places[0], _GRID_TYPES, 1)
    cell = number(100 if size is None else size, places[1], 2, FURTHEST_PIXEL)
    # Up to v9 a hex was measured from corner to corner. Later versions flag the scenes that still are.
    if grid.family == "hex" and (not modern or inner(scene, "flags", "core", "legacyHex")):
        cell *= HEX_PITCH
    return grid, cell, number(distance or 1, places[2], 1e-6, FURTHEST_PIXEL)


def _extent(scene: Json, key: str, live_key: str) -> float:
    if inner(scene, "dimensions", live_key) is not None:
        return number(scene["dimensions"][live_key], ("dimensions", live_key), 1, FURTHEST_PIXEL)
    return number(scene.get(key), (key,), 1, FURTHEST_PIXEL)


def _shift(scene: Json, axis: str) -> float:
    """How many pixels before the grid's first line the picture starts."""
    shift = scene.get(f"shift{axis}") or inner(scene, "background", f"offset{axis}") or 0
    return number(shift, (f"shift{axis}",), -FURTHEST_PIXEL, FURTHEST_PIXEL)


def _picture_box(scene: Json, cell: float) -> Box | None:
    """It isn't worth refusing a map over."""
    try:
        left, top = (-_shift(scene, axis) / cell for axis in "XY")
    except InvalidInput:
        return None
    width, height = _extent(scene, "width", "sceneWidth"), _extent(scene, "height", "sceneHeight")
    return Box(left=left, top=top, width=width / cell, height=height / cell)


def _padding(scene: Json, axis: str, length: float, pitch: float) -> float:
    """In cells. A live scene says where its picture is, which is off the grid if the picture is shifted."""
    start = inner(scene, "dimensions", f"scene{axis}")
    if start is None:
        share = number(0.25 if scene.get("padding") is None else scene["padding"], ("padding",), 0, 10)
        # Foundry's own order of operations, which decides the cases that are whole but for rounding.
        return math.ceil((share * length) * (1 / pitch))
    start = number(start, ("dimensions", f"scene{axis}"), -FURTHEST_PIXEL, FURTHEST_PIXEL)
    return (start + _shift(scene, axis)) / pitch


def scene_heading(scene: Json) -> Json:
    """A scene's `size`, `grid`, `frame` and `levels`: its inline map without walls and props."""
    grid, cell, distance = _grid(scene)
    lengths = (_extent(scene, "width", "sceneWidth"), _extent(scene, "height", "sceneHeight"))
    pitches = [cell, cell]
    across = (0 if grid.columns else 1) if isinstance(grid, Hexes) else None
    if across is not None:
        pitches[across] *= HEX_PITCH
    pads = [_padding(scene, *each) for each in zip("XY", lengths, pitches, strict=True)]
    cells: list[float] = [round(pad) for pad in pads]
    if across is not None and cells[across] % 2:
        # An odd count of padding lines would swap which lines start early; half a cell swaps them back.
        cells[1 - across] = math.floor(pads[1 - across] + 1e-6) + 0.5
    width, height = (math.ceil(length / pitch - 1e-6) for length, pitch in zip(lengths, pitches, strict=True))
    origin = [
        tidy(number(count * pitch, ("padding",), -FURTHEST_PIXEL, FURTHEST_PIXEL))
        for count, pitch in zip(cells, pitches, strict=True)
    ]
    heading = {
        "size": check_size(max(width, 1), max(height, 1), ("width",)),
        "grid": grid.name,
        "frame": {"origin": origin, "cell": tidy(cell), "distance": tidy(distance)},
    }
    return heading | {"levels": levels} if (levels := _levels(scene)) else heading


def _levels(scene: Json) -> list[str]:
    """The one that the scene opens on comes first."""
    names = [text(inner(level, "_id")) for level in listed(scene.get("levels"), ("levels",))]
    first = text(scene.get("initialLevel")) or text(inner(scene, "initialLevel", "_id"))
    return [name for name in dict.fromkeys([first, *names] if first in names else names) if name]


def _is_inside(cells: Iterable[Sequence[int]], size: list[int]) -> bool:
    return all(0 <= x < size[0] and 0 <= y < size[1] for x, y in cells)


def _painted(scene: Json, key: str, size: list[int]) -> tuple[list[Json], int]:
    """What the brush has put on the map, and how much more is off it, as when the scene has shrunk."""
    place = ("flags", "phasekeeper", key)
    given = listed(inner(scene, *place), place)
    entries = _PAINTED.check({key: given}, place[:-1]).get(key, []) if given else []
    inside = []
    for entry in entries:
        (x, y), (wide, tall) = entry["at"], entry.get("span", (1, 1))
        left, top, right, bottom = max(x, 0), max(y, 0), min(x + wide, size[0]), min(y + tall, size[1])
        if left < right and top < bottom:
            span = {"span": [right - left, bottom - top]} if "span" in entry else {}
            inside.append(entry | {"at": [left, top]} | span)
    return inside, len(entries) - len(inside)


def _marked(token: Json, grid: Grid, size: list[int]) -> Json:
    """People park spare tokens in the padding."""
    cells = grid.cells(tuple(token["at"]), tuple(token["span"]), token.get("shape", USUAL_SHAPE))
    return token if _is_inside(cells, size) else token | {"off_map": True}


def read_scene(scene: Json) -> MapFile:
    documents = listed(scene.get("walls"), ("walls",))
    check_wall_count(len(documents), ("walls",))
    heading = scene_heading(scene)
    pixels, size = Pixels.of(heading), heading["size"]
    walls = [foundry_wall(wall, pixels, ("walls", index)) for index, wall in enumerate(documents)]
    names = set()
    for wall in walls:
        # Map generators repeat ids, which Foundry replaces on import.
        if wall.get("name") in names:
            wall.pop("name", None)
        names.add(wall.get("name"))
    tokens = [
        _marked(foundry_token(token, pixels, ("tokens", index)), pixels.grid, size)
        for index, token in enumerate(listed(scene.get("tokens"), ("tokens",)))
    ]
    (props, stray_props), (rough, stray_rough) = (_painted(scene, key, size) for key in ("props", "rough"))
    regions = Regions(scene, heading, rough)

    ignored = {key: len(scene[key]) for key in _DECORATION if isinstance(scene.get(key), list)}
    strays = {"props off the map": stray_props, "rough ground off the map": stray_rough}
    warnings = counted(ignored | {"regions": regions.ignored} | strays) + regions.warnings
    warnings += [
        f'The token "{token["name"]}" at {token["at"]} isn\'t wholly on the picture, so it is left off the map.'
        for token in tokens
        if token.get("off_map")
    ]
    inline = heading | {"walls": drawn_walls(walls, warnings), "props": props}
    inline |= {key: part for key, part in (("rough", regions.rough), ("floors", regions.floors)) if part}
    return MapFile(
        inline,
        tokens,
        warnings,
        text(scene.get("name")),
        picture_box=_picture_box(scene, pixels.cell),
        troubles=regions.warnings,
    )
