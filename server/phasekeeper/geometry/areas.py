"""Bursts, cones and lines: which squares they fill, and whom they catch."""

import math
from functools import cached_property

from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.outlook import Outlook
from phasekeeper.geometry.records import Area, Body, Cell, Doors

#: Far more than floats err by, and far less than the nearest miss of a cell's corner or centre.
_ON_THE_EDGE = 1e-7


class Spread:
    """An area in its place. It spreads from `source`: a burst's own square, or else the caster."""

    def __init__(
        self, layout: Layout, doors: Doors, area: Area, source: Body, at: Cell, diagonals: str
    ) -> None:
        self._layout = layout
        self._area = area
        self._source = source
        self._diagonals = diagonals
        self._own = set(layout.grid.under(source))
        self._origin = x, y = layout.grid.middle(source)
        aim_x, aim_y = layout.grid.centre(at)
        length = math.hypot(aim_x - x, aim_y - y)
        self._aim = ((aim_x - x) / length, (aim_y - y) / length) if length > _ON_THE_EDGE else None
        self._outlook = Outlook(layout, doors, source, area.size + max(source.span) + 1)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Row by row, at the source's elevation."""
        (x, y), far = self._source.at, self._area.size + max(self._source.span)
        around = ((x + dx, y + dy) for dy in range(-far, far + 1) for dx in range(-far, far + 1))
        return tuple(cell for cell in around if self._fills(Body(cell, (1, 1), self._source.elevation)))

    def catches(self, body: Body) -> bool:
        if not self._layout.share_level(self._source, body):
            return False
        squares = (
            Body(cell, (1, 1), body.elevation, None, body.tall, offset=body.offset)
            for cell in self._layout.grid.under(body)
        )
        return any(self._fills(square) for square in squares)

    def _fills(self, square: Body) -> bool:
        grid = self._layout.grid
        return (
            self._layout.holds(square.at)
            and (self._area.shape == "burst" or self._is_aimed_at(square))
            and grid.distance(self._source, square, self._diagonals) <= self._area.size
            and self._outlook.sees(grid.middle(square), square)
        )

    def _is_aimed_at(self, square: Body) -> bool:
        if not self._aim or square.at in self._own:
            return False
        (ux, uy), (x, y), grid = self._aim, self._layout.grid.middle(square), self._layout.grid
        dx, dy = x - self._origin[0], y - self._origin[1]
        ahead, aside = ux * dx + uy * dy, abs(ux * dy - uy * dx)
        if self._area.shape == "cone":
            return aside <= ahead + _ON_THE_EDGE
        # A ray that only grazes a corner or runs along an edge doesn't cross the inside.
        return ahead > 0 and any(
            aside < ux * down - uy * across - _ON_THE_EDGE for across, down in grid.corners
        )
