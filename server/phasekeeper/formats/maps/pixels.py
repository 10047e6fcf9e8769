"""Between a Foundry scene's pixels and the map's cells, on every kind of grid."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from phasekeeper.geometry.grids import GRIDS, Grid, Span
from phasekeeper.geometry.records import USUAL_SHAPE, Cell, Point, Shape


class Pixels(NamedTuple):
    grid: Grid
    #: The pixel of the map's point (0, 0).
    origin: Point
    #: Pixels to a cell; for hexes, from flat side to flat side.
    cell: float
    #: The scene's units to a cell.
    distance: float

    @classmethod
    def of(cls, inline_map: Mapping[str, Any]) -> "Pixels":
        """From a map's `grid` and `frame`. A `BattleMap` has them as `layout.heading`."""
        frame = inline_map["frame"]
        x, y = frame["origin"]
        return cls(GRIDS[inline_map.get("grid", "square")], (x, y), frame["cell"], frame["distance"])

    def point(self, x: float, y: float) -> Point:
        return (x - self.origin[0]) / self.cell, (y - self.origin[1]) / self.cell

    def pixel(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.cell, self.origin[1] + y * self.cell

    def token_cell(self, x: float, y: float, span: Span = (1, 1), shape: Shape = USUAL_SHAPE) -> Cell:
        """A token's `at`, from its top-left pixel. One that is off the grid gets the nearest."""
        (left, top), (dx, dy) = self.point(x, y), _corner_to_centre(self.grid, span, shape)
        return self.grid.cell_at((left + dx, top + dy))

    def token_pixel(self, at: Cell, span: Span = (1, 1), shape: Shape = USUAL_SHAPE) -> tuple[int, int]:
        """The top-left pixel of a token that stands there."""
        (x, y), (dx, dy) = self.grid.centre(at), _corner_to_centre(self.grid, span, shape)
        left, top = self.pixel(x - dx, y - dy)
        return math.floor(left + 0.5), math.floor(top + 0.5)


@lru_cache(maxsize=256)
def _corner_to_centre(grid: Grid, span: Span, shape: Shape) -> Point:
    """From the top-left of a token's bounding box to the centre of its `at`."""
    corners = [corner for cell in grid.cells((0, 0), span, shape) for corner in grid.outline(cell)]
    x, y = grid.centre((0, 0))
    return x - min(corner[0] for corner in corners), y - min(corner[1] for corner in corners)
