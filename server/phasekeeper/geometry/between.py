"""Which walls could lie between two tokens. It may name too many, never too few."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import TypeAlias

import numpy

from phasekeeper.geometry.grids import Grid
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.obstacles import Wall
from phasekeeper.geometry.records import PULLED_IN, Body, Doors

#: A centre, then half a width and half a height.
Box: TypeAlias = tuple[float, float, float, float]
#: Up to this many, testing every wall once for each token is quicker than a tree query for each pair.
_FEW_WALLS = 1_000
#: Far more than floats err by.
_MARGIN = 0.001


def _box(grid: Grid, body: Body) -> Box:
    """Holds all of a token's corners."""
    wide, tall = grid.half[0] * PULLED_IN + _MARGIN, grid.half[1] * PULLED_IN + _MARGIN
    if body.span == (1, 1):
        return *grid.centres(body)[0], wide, tall
    xs, ys = zip(*grid.centres(body), strict=True)
    x, y = sum(xs) / len(xs), sum(ys) / len(ys)
    return x, y, max(x - min(xs), max(xs) - x) + wide, max(y - min(ys), max(ys) - y) + tall


def _outcodes(grid: Grid, walls: list[Wall]) -> Callable[[Body], int]:
    """Six half-planes lie clear of a wall: its two sides, and the four past its bounds.

    A token's outcode has a bit for each that holds it whole, as in Cohen-Sutherland clipping.
    """
    x0, y0, x1, y1, ux, uy = numpy.array([wall.ends + wall.ray[2:4] for wall in walls]).reshape(-1, 6).T
    one, zero = numpy.ones(len(walls)), numpy.zeros(len(walls))
    nx, ny = numpy.array([-uy, uy, one, -one, zero, zero]), numpy.array([ux, -ux, zero, zero, one, -one])
    edge = numpy.maximum(nx * x0 + ny * y0, nx * x1 + ny * y1).ravel()
    planes = numpy.array([nx, ny, -abs(nx), -abs(ny)]).reshape(4, -1)

    def outcode(body: Body) -> int:
        inside = numpy.einsum("i,ij", _box(grid, body), planes) > edge
        return int.from_bytes(numpy.packbits(inside, bitorder="little").tobytes(), "little")

    return lru_cache(2_000)(outcode)


class Between:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._box = lru_cache(2_000)(partial(_box, layout.grid))
        # The same pair is often asked about twice running.
        self._in_box = lru_cache(8)(layout.walls.in_box)

    @cached_property
    def _few(self) -> tuple[list[Wall], int, Callable[[Body], int]] | None:
        """The walls with the doors first, how many are doors, and their outcodes."""
        if len(self.layout.walls) > _FEW_WALLS:
            return None
        walls = sorted((wall for wall in self.layout.walls if wall.ray[4]), key=lambda wall: not wall.door)
        return walls, sum(bool(wall.door) for wall in walls), _outcodes(self.layout.grid, walls)

    def _near(self, a: Body, b: Body, only_doors: bool = False) -> list[Wall]:
        if not self._few:
            (ax, ay, aw, ah), (bx, by, bw, bh) = self._box(a), self._box(b)
            return self._in_box(
                min(ax - aw, bx - bw), min(ay - ah, by - bh), max(ax + aw, bx + bw), max(ay + ah, by + bh)
            )
        walls, doors, outcode = self._few
        # A wall is out of the way if any of its half-planes holds both tokens.
        if not (count := len(walls)):
            return []
        clear = outcode(a) & outcode(b)
        clear |= clear >> 3 * count
        clear |= clear >> count | clear >> 2 * count
        left, found = ~clear & (1 << (doors if only_doors else count)) - 1, []
        while left:
            place = left.bit_length() - 1
            found.append(walls[place])
            left ^= 1 << place
        return found

    def walls(self, doors: Doors, a: Body, b: Body) -> list[Wall]:
        """The shut walls that reach into the strip from one token to the other, nearest to `a` first."""
        if not (walls := self._near(a, b)):
            return walls
        (ax, ay, aw, ah), (bx, by, bw, bh) = self._box(a), self._box(b)
        length = math.hypot(bx - ax, by - ay)
        ux, uy = ((bx - ax) / length, (by - ay) / length) if length else (1, 0)
        axis, reach = ux * ay - uy * ax, abs(uy) * (aw if aw > bw else bw) + abs(ux) * (ah if ah > bh else bh)
        low, high = axis - reach, axis + reach
        found, states = [], dict(doors)
        for wall in walls:
            x0, y0, x1, y1 = wall.ends
            side0, side1 = ux * y0 - uy * x0, ux * y1 - uy * x1
            if (side0 > high and side1 > high) or (side0 < low and side1 < low):
                continue
            if wall.door and states.get(wall.name, wall.door) == "open":
                continue
            if not wall.levels or wall.is_on(self.layout.level_of(a)) or wall.is_on(self.layout.level_of(b)):
                found.append((ux * (x0 + x1) + uy * (y0 + y1), wall.name, wall))
        found.sort()
        return [wall for _, _, wall in found]

    def is_sealed(self, walls: list[Wall], a: Body, b: Body) -> bool:
        """One plain wall cuts right across the strip between the tokens, and so blocks every line."""
        (ax, ay, aw, ah), (bx, by, bw, bh) = self._box(a), self._box(b)
        dx, dy, wide, tall = bx - ax, by - ay, aw if aw > bw else bw, ah if ah > bh else bh
        axis, reach = dx * ay - dy * ax, abs(dy) * wide + abs(dx) * tall
        for wall in walls:
            x0, y0, x1, y1 = wall.ends
            end0, end1 = dx * y0 - dy * x0 - axis, dx * y1 - dy * x1 - axis
            if wall.plain and ((end0 > reach and end1 < -reach) or (end1 > reach and end0 < -reach)):
                ux, uy = wall.ray[2:4]
                side_a, side_b = ux * (ay - y0) - uy * (ax - x0), ux * (by - y0) - uy * (bx - x0)
                if side_a * side_b < 0 and min(abs(side_a), abs(side_b)) > abs(uy) * wide + abs(ux) * tall:
                    return True
        return False

    def doors(self, doors: Doors, a: Body, b: Body) -> Doors:
        """Those of `doors` that could matter."""
        names = [wall.name for wall in self._near(a, b, True) if wall.door]
        return frozenset([door for door in doors if door[0] in names] if names else ())
