"""Whether someone who stands next to a target is in the way of a shot."""

import math
from collections.abc import Sequence

from phasekeeper.geometry.grids import Grid
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.obstacles import through
from phasekeeper.geometry.records import Body, Point

#: Far more than floats err by: a line that grazes a corner or runs along an edge isn't inside.
_INSIDE = 1 - 1e-6


def _outlines(grid: Grid, body: Body) -> list[list[Point]]:
    if grid.family == "hex":
        return [
            [(x + dx * _INSIDE, y + dy * _INSIDE) for dx, dy in grid.corners] for x, y in grid.centres(body)
        ]
    (x, y), (wide, tall) = grid.middle(body), body.span
    return [[(x + dx * wide * _INSIDE, y + dy * tall * _INSIDE) for dx, dy in grid.corners]]


def in_the_way(
    layout: Layout, attacker: Body, target: Body, bystanders: Sequence[tuple[str, Body]]
) -> list[str]:
    """Those next to the target whose inside the line from centre to centre crosses."""
    grid = layout.grid
    start, end = grid.middle(attacker), grid.middle(target)
    return [
        name
        for name, body in bystanders
        if layout.share_floor(body, target)
        and math.isclose(grid.flat_distance(body, target, "equidistant"), 1)
        and any(through(outline, start, end) for outline in _outlines(grid, body))
    ]
