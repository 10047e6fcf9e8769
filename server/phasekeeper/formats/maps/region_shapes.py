"""The ground that a Foundry region covers, and the cells whose centres are on it."""

from itertools import groupby
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from phasekeeper.engine.values import Json
from phasekeeper.formats.fields import shown
from phasekeeper.formats.maps.inline import FURTHEST_PIXEL
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.maps.reading import Place, fault, listed, mapping, number, tidy
from phasekeeper.geometry.grids import Grid

#: What all of a scene's regions may cost to read: about a second. A cell tested costs 1.
_WORK = 4_000_000
_SHAPE, _CORNER, _PAIR_OF_SIDES, _MERGED_CORNER, _RUN = 1_000, 20, 5, 5, 10
#: Sides to a quarter of a circle.
_ROUNDNESS = 32


class Effort:
    """Counts work before it is done, so that no scene takes long to read."""

    def __init__(self) -> None:
        self._left = _WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise fault((), "The scene's regions are too many or too intricate.")


def _figure(shape: Json, place: Place, effort: Effort) -> BaseGeometry:
    """In pixels."""

    def given(key: str, usual: float | None = None) -> float:
        return number(shape.get(key, usual), (*place, key), -FURTHEST_PIXEL, FURTHEST_PIXEL)

    kind = shape.get("type")
    if kind == "polygon":
        numbers = listed(shape.get("points"), here := (*place, "points"))
        effort.spend(len(numbers) // 2 * _CORNER)
        axes = [number(each, here, -FURTHEST_PIXEL, FURTHEST_PIXEL) for each in numbers]
        return shapely.Polygon(list(zip(axes[::2], axes[1::2], strict=False)) if len(axes) >= 6 else None)
    if kind not in ("rectangle", "circle", "ellipse"):
        raise fault((), f"A shape of the kind {shown(kind)} isn't read. Draw it as a polygon.")
    x, y, turn = given("x"), given("y"), given("rotation", 0)
    if kind == "rectangle":
        width, height = given("width"), given("height")
        left, top = x - given("anchorX", 0) * width, y - given("anchorY", 0) * height
        # v14 added the anchor, and turns a rectangle about that. Before, it turned about its centre.
        pivot = (x, y) if "anchorX" in shape else (x + width / 2, y + height / 2)
        return affinity.rotate(shapely.box(left, top, left + width, top + height), turn, pivot)
    across, down = (given("radius"),) * 2 if kind == "circle" else (given("radiusX"), given("radiusY"))
    disc = shapely.Point(x, y).buffer(1, _ROUNDNESS)
    return affinity.rotate(affinity.scale(disc, across, down, origin=(x, y)), turn, (x, y))


def _pay_for_crossings(figures: list[BaseGeometry], effort: Effort) -> None:
    """Merging costs as much as there are crossings, and n sides can cross n² times."""
    corners, owners = shapely.get_coordinates(figures, return_index=True)
    ends = np.stack([corners[:-1], corners[1:]], axis=1)[owners[:-1] == owners[1:]]
    sides = np.asarray(shapely.linestrings(ends))
    tree = shapely.STRtree(sides)
    for start in range(0, len(sides), 16):
        effort.spend(tree.query(sides[start : start + 16]).shape[1] * _PAIR_OF_SIDES)


def _polygons(area: BaseGeometry) -> list[shapely.Polygon]:
    """Mending and clipping leave stray lines and points, and nest what they make."""
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def region_area(region: Json, pixels: Pixels, size: list[int], effort: Effort) -> BaseGeometry:
    """In the map's units. Shapes apply in order, so a hole cuts only those before it."""
    given: list[Any] = listed(region.get("shapes"), ("shapes",))
    effort.spend((1 + len(given)) * _SHAPE)
    shapes = [mapping(shape, ("shapes", index)) for index, shape in enumerate(given)]
    figures = [_figure(shape, ("shapes", index), effort) for index, shape in enumerate(shapes)]
    _pay_for_crossings(figures, effort)
    area: BaseGeometry = shapely.Polygon()
    try:
        for hole, run in groupby(zip(shapes, figures, strict=True), lambda pair: bool(pair[0].get("hole"))):
            effort.spend(int(shapely.get_num_coordinates(area)) * _MERGED_CORNER)
            mended = [part for _, figure in run for part in _polygons(shapely.make_valid(figure))]
            merged = shapely.union_all([shapely.Polygon(), *mended])
            area = area.difference(merged) if hole else area.union(merged)
        (left, top), (right, bottom) = pixels.pixel(-1, -1), pixels.pixel(size[0] + 1, size[1] + 1)
        area = shapely.MultiPolygon(_polygons(area.intersection(shapely.box(left, top, right, bottom))))
    except shapely.errors.GEOSException:
        raise fault((), "Its shapes can't be merged. Draw it again.") from None
    return shapely.transform(area, lambda points: (points - pixels.origin) / pixels.cell)


def outlines(area: BaseGeometry) -> list[list[list[float]]]:
    """Edges and holes alike, each without its first corner repeated."""
    return [
        [[tidy(round(x, 6)), tidy(round(y, 6))] for x, y in ring.coords[:-1]]
        for polygon in _polygons(area)
        for ring in (polygon.exterior, *polygon.interiors)
    ]


def _centres(grid: Grid, xs: NDArray[np.int_], ys: NDArray[np.int_]) -> NDArray[np.float64]:
    """Every grid repeats after two cells each way."""
    tile = np.array([[grid.centre((x, y)) for y in (0, 1)] for x in (0, 1)])
    period = np.subtract(grid.centre((2, 2)), grid.centre((0, 0)))
    centres: NDArray[np.float64] = tile[xs % 2, ys % 2] + np.stack([xs // 2, ys // 2], axis=-1) * period
    return centres


def cell_blocks(area: BaseGeometry, grid: Grid, size: list[int], effort: Effort) -> list[Json]:
    """The cells whose centres are in `area`, as blocks that each have an `at` and a `span`."""
    if area.is_empty:
        return []
    (x0, y0), (x1, y1) = grid.cell_at(area.bounds[:2]), grid.cell_at(area.bounds[2:])
    columns = np.arange(max(x0 - 1, 0), min(x1 + 2, size[0]))
    rows = np.arange(max(y0 - 1, 0), min(y1 + 2, size[1]))
    effort.spend(len(columns) * len(rows))
    centres = _centres(grid, *np.meshgrid(columns, rows))
    shapely.prepare(area)
    inside = shapely.intersects_xy(area, centres[..., 0], centres[..., 1])
    steps = np.diff(np.pad(inside, ((0, 0), (1, 1))).astype(np.int8))
    starts, ends = np.argwhere(steps > 0), np.argwhere(steps < 0)
    effort.spend(len(starts) * _RUN)
    blocks: list[Json] = []
    # A run of cells right under one just like it makes that block taller.
    growing: dict[tuple[int, int, int], Json] = {}
    for (row, start), (_, end) in zip(starts.tolist(), ends.tolist(), strict=True):
        if not (block := growing.pop((row, start, end), None)):
            blocks.append(block := {"at": [int(columns[start]), int(rows[row])], "span": [end - start, 0]})
        block["span"][1] += 1
        growing[row + 1, start, end] = block
    return blocks
