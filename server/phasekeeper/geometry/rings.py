"""The line to draw round all the cells within a distance."""

import math
from functools import lru_cache

from phasekeeper.geometry.grids import Grid
from phasekeeper.geometry.records import Body, Point

#: By rule, a diagonal step's cost and how far past a whole distance the line is drawn.
_DIAGONALS = {
    "alternating": (1.5, 0.75),
    "alternating-2": (1.5, 0.25),
    "approximate": (1.5, 0.25),
    "equidistant": (1, 0.5),
    "exact": (math.sqrt(2), 0.005),
    "rectilinear": (2, 0.5),
    "illegal": (2, 0.5),
}


@lru_cache(maxsize=256)
def _offsets(grid: str, span: tuple[int, int], distance: int, diagonals: str) -> list[Point]:
    """From the token's middle."""
    hexes = grid.startswith("hex")
    sides = 6 if hexes else 64 if grid == "gridless" else 8
    slant, slack = _DIAGONALS[diagonals] if sides == 8 else (0, 0.5)
    wide, tall = ((cells - 1) / 2 for cells in span)

    def towards(angle: float) -> Point:
        return (
            (math.sin(angle), math.cos(angle))
            if grid.endswith("columns")
            else (math.cos(angle), math.sin(angle))
        )

    ring = []
    for side in range(sides):
        angle = math.tau * side / sides
        (x, y), length = (
            towards(angle),
            (distance + slack) * (math.sqrt(2) / slant if slant and side % 2 else 1),
        )
        # A large token measures from its nearest cell, so each quarter of the ring starts from a corner.
        for right, down in (towards(angle - 0.01), towards(angle + 0.01)):
            out = (x * wide, y * tall) if hexes else (math.copysign(wide, right), math.copysign(tall, down))
            ring.append((out[0] + x * length, out[1] + y * length))
    return [*dict.fromkeys(ring), ring[0]]


def ring_round(grid: Grid, body: Body, distance: int, diagonals: str) -> list[Point]:
    """It has inside it the centres of the cells within `distance` of the body, and no others."""
    x, y = grid.middle(body)
    return [
        (round(x + dx, 4), round(y + dy, 4)) for dx, dy in _offsets(grid.name, body.span, distance, diagonals)
    ]
