"""Where cells lie, which are neighbours, and how far apart they are."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from phasekeeper.geometry.diagonals import RULES, STEP, DiagonalRule
from phasekeeper.geometry.hex_shapes import hexes_of, pieces_of, steps_between
from phasekeeper.geometry.records import USUAL_SHAPE, Body, Cell, Point, Shape

Span: TypeAlias = tuple[int, int]
#: How far apart lines of hexes lie, when a hex is 1 from flat side to flat side.
HEX_PITCH = math.sqrt(3) / 2
_HEX_RADIUS = 1 / math.sqrt(3)


def nearest_whole(number: float) -> int:
    """Halves go up. `round` would send them to the even number."""
    return math.floor(number + 0.5)


class Grid(ABC):
    """Directions are numbered so that adding half their count turns one round."""

    name: str
    #: `square`, `hex` or `gridless`.
    family: str
    #: From a cell's centre to its corners, in order round it.
    corners: tuple[Point, ...]
    #: Half a cell's width and height.
    half: Point
    #: Which directions are diagonal.
    slanted: tuple[bool, ...]

    @abstractmethod
    def centre(self, cell: Cell) -> Point: ...

    @abstractmethod
    def cell_at(self, point: Point) -> Cell: ...

    @abstractmethod
    def offsets(self, cell: Cell) -> tuple[Cell, ...]:
        """From `cell` to its neighbour in each direction."""

    @abstractmethod
    def cells(self, at: Cell, span: Span, shape: Shape = USUAL_SHAPE) -> list[Cell]:
        """The cells that a token covers."""

    @abstractmethod
    def covering(self, cell: Cell, span: Span, shape: Shape = USUAL_SHAPE) -> list[Cell]:
        """Every `at` from which a token would cover `cell`."""

    @abstractmethod
    def weight(self, start: Cell, goal: Cell, rule: DiagonalRule) -> int:
        """Of the cheapest way over open ground."""

    @abstractmethod
    def line(self, start: Cell, goal: Cell) -> list[Cell]:
        """The straightest steps, `start` left out."""

    @abstractmethod
    def flat_distance(self, a: Body, b: Body, diagonals: str) -> float: ...

    def distance(self, a: Body, b: Body, diagonals: str) -> float:
        flat = self.flat_distance(a, b, diagonals)
        return flat if a.elevation == b.elevation else self.with_rise(flat, _rise(a, b), diagonals)

    def with_rise(self, flat: float, rise: float, diagonals: str) -> float:
        """A difference in height joins a flat distance as a second axis would."""
        return _spaces((flat, nearest_whole(rise)), diagonals)

    def under(self, body: Body) -> list[Cell]:
        return self.cells(body.at, body.span, body.shape)

    def shift(self, body: Body) -> Point:
        """How far from its cells it really stands."""
        return 0, 0

    def centres(self, body: Body) -> list[Point]:
        """Of each of its squares."""
        return [self.centre(cell) for cell in self.under(body)]

    def middle(self, body: Body) -> Point:
        """The centre of a whole token."""
        xs, ys = zip(*self.centres(body), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def touching(self, a: Body, b: Body) -> Iterator[tuple[Point, Point]]:
        """The centres of each square of `a` and of each of `b` that is on or next to it."""
        theirs = set(self.under(b))
        for cell in self.under(a):
            for other in theirs.intersection([cell, *self.neighbours(cell)]):
                yield self.centre(cell), self.centre(other)

    def neighbours(self, cell: Cell) -> list[Cell]:
        x, y = cell
        return [(x + dx, y + dy) for dx, dy in self.offsets(cell)]

    def ray(self, cell: Cell, direction: int, length: int) -> list[Cell]:
        """Steps in one direction, `cell` left out."""
        cells = []
        for _ in range(length):
            dx, dy = self.offsets(cell)[direction]
            cell = (cell[0] + dx, cell[1] + dy)
            cells.append(cell)
        return cells

    def outline(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        return [(x + dx, y + dy) for dx, dy in self.corners]


def _rise(a: Body, b: Body) -> float:
    """Between the nearest squares, upwards."""
    return max(b.elevation - a.top + 1, a.elevation - b.top + 1, 0)


def _gaps(a: Body, b: Body, at: Point, other: Point) -> tuple[float, float]:
    """Between the nearest squares, on each axis, with the two standing at those places."""
    (ax, ay), (bx, by) = at, other
    across = bx - ax - a.span[0] + 1 if ax < bx else ax - bx - b.span[0] + 1
    down = by - ay - a.span[1] + 1 if ay < by else ay - by - b.span[1] + 1
    return across if across > 0 else 0, down if down > 0 else 0


@lru_cache(4_000)
def _spaces(gaps: tuple[float, float], diagonals: str) -> float:
    rule = RULES[diagonals]
    return rule.cost(rule.weight(*gaps))


class Squares(Grid):
    name = family = "square"
    corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
    half = (0.5, 0.5)
    slanted = (False, True) * 4
    _OFFSETS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))

    def centre(self, cell: Cell) -> Point:
        return cell[0] + 0.5, cell[1] + 0.5

    def cell_at(self, point: Point) -> Cell:
        return math.floor(point[0]), math.floor(point[1])

    def offsets(self, cell: Cell) -> tuple[Cell, ...]:
        return self._OFFSETS

    def cells(self, at: Cell, span: Span, shape: Shape = USUAL_SHAPE) -> list[Cell]:
        if span == (1, 1):
            return [at]
        return [(at[0] + dx, at[1] + dy) for dy in range(span[1]) for dx in range(span[0])]

    def covering(self, cell: Cell, span: Span, shape: Shape = USUAL_SHAPE) -> list[Cell]:
        return self.cells((cell[0] - span[0] + 1, cell[1] - span[1] + 1), span)

    def weight(self, start: Cell, goal: Cell, rule: DiagonalRule) -> int:
        across, down = abs(goal[0] - start[0]), abs(goal[1] - start[1])
        if across < down:
            return (down - across) * STEP + across * rule.diagonal
        return (across - down) * STEP + down * rule.diagonal

    def line(self, start: Cell, goal: Cell) -> list[Cell]:
        (x, y), dx, dy = start, goal[0] - start[0], goal[1] - start[1]
        steps = max(abs(dx), abs(dy))
        return [
            (x + (2 * dx * step + steps) // (2 * steps), y + (2 * dy * step + steps) // (2 * steps))
            for step in range(1, steps + 1)
        ]

    def flat_distance(self, a: Body, b: Body, diagonals: str) -> float:
        return _spaces(_gaps(a, b, a.at, b.at), diagonals)


def _real_place(body: Body) -> Point:
    return body.at[0] + body.offset[0], body.at[1] + body.offset[1]


class Gridless(Squares):
    """Lengths are straight lines between where tokens really stand. Ways are found over squares that aren't drawn."""

    name = family = "gridless"

    def shift(self, body: Body) -> Point:
        return body.offset

    def centres(self, body: Body) -> list[Point]:
        dx, dy = body.offset
        return [(x + dx + 0.5, y + dy + 0.5) for x, y in self.under(body)]

    def touching(self, a: Body, b: Body) -> Iterator[tuple[Point, Point]]:
        theirs = self.centres(b)
        return ((mine, other) for mine in self.centres(a) for other in theirs if math.dist(mine, other) < 1.5)

    def flat_distance(self, a: Body, b: Body, diagonals: str) -> float:
        return nearest_whole(math.hypot(*_gaps(a, b, _real_place(a), _real_place(b))))

    def distance(self, a: Body, b: Body, diagonals: str) -> float:
        return nearest_whole(math.hypot(*_gaps(a, b, _real_place(a), _real_place(b)), _rise(a, b)))

    def with_rise(self, flat: float, rise: float, diagonals: str) -> float:
        return nearest_whole(math.hypot(flat, rise))


class Hexes(Grid):
    """Rows of pointy hexes or, with the axes swapped, columns of flat ones. Worked in axial coordinates."""

    family = "hex"
    slanted = (False,) * 6
    _AXIAL = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

    def __init__(self, odd: bool, columns: bool) -> None:
        self.name = f"hex-{'odd' if odd else 'even'}-{'columns' if columns else 'rows'}"
        self.columns = columns
        self._even = 0 if odd else 1
        half = _HEX_RADIUS / 2
        pointy = ((0, -_HEX_RADIUS), (0.5, -half), (0.5, half), (0, _HEX_RADIUS), (-0.5, half), (-0.5, -half))
        self.corners = tuple((y, x) if columns else (x, y) for x, y in pointy)
        self.half = (_HEX_RADIUS, 0.5) if columns else (0.5, _HEX_RADIUS)
        self._offsets = [self._offsets_from((line, line)) for line in (0, 1)]
        self._footprint = lru_cache(128)(self._footprint_on)

    def _axial(self, cell: Cell) -> Cell:
        place, line = (cell[1], cell[0]) if self.columns else cell
        return place - (line + self._even) // 2, line

    def _cell(self, q: int, line: int) -> Cell:
        place = q + (line + self._even) // 2
        return (line, place) if self.columns else (place, line)

    def _offsets_from(self, cell: Cell) -> tuple[Cell, ...]:
        q, line = self._axial(cell)
        around = [self._cell(q + dq, line + dline) for dq, dline in self._AXIAL]
        return tuple((x - cell[0], y - cell[1]) for x, y in around)

    def _rounded(self, q: float, line: float) -> Cell:
        third = -q - line
        whole_q, whole_line, whole_third = round(q), round(line), round(third)
        off_q, off_line, off_third = abs(whole_q - q), abs(whole_line - line), abs(whole_third - third)
        if off_q > off_line and off_q > off_third:
            whole_q = -whole_line - whole_third
        elif off_line > off_third:
            whole_line = -whole_q - whole_third
        return self._cell(whole_q, whole_line)

    def _steps(self, start: Cell, goal: Cell) -> int:
        (q0, line0), (q1, line1) = self._axial(start), self._axial(goal)
        return max(abs(q1 - q0), abs(line1 - line0), abs(q1 - q0 + line1 - line0))

    def centre(self, cell: Cell) -> Point:
        q, line = self._axial(cell)
        along, across = q + (line + self._even) / 2, line * HEX_PITCH + _HEX_RADIUS
        return (across, along) if self.columns else (along, across)

    def cell_at(self, point: Point) -> Cell:
        along, across = (point[1], point[0]) if self.columns else point
        line = (across - _HEX_RADIUS) / HEX_PITCH
        return self._rounded(along - (line + self._even) / 2, line)

    def offsets(self, cell: Cell) -> tuple[Cell, ...]:
        return self._offsets[cell[0 if self.columns else 1] & 1]

    def _hexes(self, span: Span, shape: Shape) -> tuple[Cell, ...]:
        return hexes_of(shape, span[1], span[0]) if self.columns else hexes_of(shape, *span)

    def _footprint_on(self, line: int, span: Span, shape: Shape) -> list[Cell]:
        """From a token's `at` to each of its cells. That is the same on every other line."""
        q, _ = self._axial((line, line))
        cells = [self._cell(q + dq, line + dline) for dq, dline in self._hexes(span, shape)]
        return [(x - line, y - line) for x, y in cells]

    def cells(self, at: Cell, span: Span, shape: Shape = USUAL_SHAPE) -> list[Cell]:
        x, y = at
        return [(x + dx, y + dy) for dx, dy in self._footprint(at[0 if self.columns else 1] & 1, span, shape)]

    def covering(self, cell: Cell, span: Span, shape: Shape = USUAL_SHAPE) -> list[Cell]:
        q, line = self._axial(cell)
        return [self._cell(q - dq, line - dline) for dq, dline in self._hexes(span, shape)]

    def weight(self, start: Cell, goal: Cell, rule: DiagonalRule) -> int:
        return self._steps(start, goal) * STEP

    def line(self, start: Cell, goal: Cell) -> list[Cell]:
        (q0, line0), (q1, line1) = self._axial(start), self._axial(goal)
        steps = self._steps(start, goal)
        # The nudge settles a line that runs along an edge always to the same side.
        return [
            self._rounded(q0 + (q1 - q0) * step / steps + 1e-6, line0 + (line1 - line0) * step / steps + 2e-6)
            for step in range(1, steps + 1)
        ]

    def flat_distance(self, a: Body, b: Body, diagonals: str) -> float:
        if a.span == b.span == (1, 1):
            return self._steps(a.at, b.at)
        (q0, line0), (q1, line1) = self._axial(a.at), self._axial(b.at)
        mine, theirs = (pieces_of(self._hexes(each.span, each.shape)) for each in (a, b))
        return steps_between(mine, theirs, q1 - q0, line1 - line0)


#: In the order of Foundry's grid types, from 0.
GRIDS: dict[str, Grid] = {
    grid.name: grid
    for grid in (
        Gridless(),
        Squares(),
        *(Hexes(odd, columns) for columns in (False, True) for odd in (True, False)),
    )
}
