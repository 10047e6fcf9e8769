"""Cover: lines from the attacker's best eye to the target's corners."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from phasekeeper.geometry.grids import Grid
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.obstacles import Prop, Wall, through, within
from phasekeeper.geometry.records import COVER_LEVELS, Body, Cause, Cell, Cover, Point, SightLine
from phasekeeper.geometry.sight import Passed, apart_from, trace

#: A corner is pulled in by 1/20 of a square on both axes, which is a tenth of the way to the centre.
_PULLED_IN = 0.9
#: No corner is further than this from its cell's centre.
_CORNER_REACH = 0.64
#: A token with more squares than this looks and is seen from its rim alone, to bound the pairs tried.
_MOST_SQUARES = 25

_CLEAR, _SOFT, _HARD, _WALLED = range(4)
_STRENGTHS = {"none": _CLEAR, "soft": _SOFT, "hard": _HARD, "total": _WALLED}
_VERDICTS: tuple[Literal["clear", "screened", "walled"], ...] = ("clear", "screened", "screened", "walled")

Finding: TypeAlias = tuple[int, Wall | Prop | None]
_NOTHING: Finding = (_CLEAR, None)


def walls_between(layout: Layout, doors: Mapping[str, str], a: Body, b: Body) -> list[Wall]:
    """The shut walls near the way from one token to the other, nearest to `a` first."""
    (ax, ay), reach_a = _circle(layout.grid, a)
    (bx, by), reach_b = _circle(layout.grid, b)
    reach = max(reach_a, reach_b)
    length = math.hypot(bx - ax, by - ay)
    ux, uy = ((bx - ax) / length, (by - ay) / length) if length else (1, 0)
    left, right = (ax, bx) if ax < bx else (bx, ax)
    top, bottom = (ay, by) if ay < by else (by, ay)
    axis = ux * ay - uy * ax
    low, high = axis - reach, axis + reach
    found = []
    for wall in layout.walls.in_box(left - reach, top - reach, right + reach, bottom + reach):
        x0, y0, x1, y1 = wall.ends
        side0, side1 = ux * y0 - uy * x0, ux * y1 - uy * x1
        if (side0 > high and side1 > high) or (side0 < low and side1 < low):
            continue
        if wall.door and doors.get(wall.name, wall.door) == "open":
            continue
        if wall.levels and not (wall.is_on(layout.level_of(a)) or wall.is_on(layout.level_of(b))):
            continue
        found.append((ux * (x0 + x1) + uy * (y0 + y1), wall.name, wall))
    found.sort()
    return [wall for _, _, wall in found]


def _circle(grid: Grid, body: Body) -> tuple[Point, float]:
    """A centre and a radius that hold all of a token's corners."""
    if body.span == (1, 1):
        return grid.centre(body.at), _CORNER_REACH
    centres = [grid.centre(cell) for cell in grid.cells(body.at, body.span)]
    middle = (sum(x for x, _ in centres) / len(centres), sum(y for _, y in centres) / len(centres))
    return middle, max(math.dist(middle, centre) for centre in centres) + _CORNER_REACH


def _squares(grid: Grid, body: Body) -> list[Cell]:
    cells = grid.cells(body.at, body.span)
    if len(cells) <= _MOST_SQUARES:
        return cells
    covered = set(cells)
    return [cell for cell in cells if not covered.issuperset(grid.neighbours(cell))]


def _corners(layout: Layout, walls: Sequence[Wall], body: Body, cell: Cell) -> list[Point]:
    """A corner that a wall cuts off from its centre is replaced by that centre."""
    centre = x, y = layout.grid.centre(cell)
    corners = [(x + dx * _PULLED_IN, y + dy * _PULLED_IN) for dx, dy in layout.grid.corners]
    cutting = []
    for wall in walls:
        x0, y0, ux, uy, length = wall.ray
        # Most walls run along the edges of squares, and are ruled out here.
        clearance = _CORNER_REACH if ux and uy else 0.52 if len(corners) == 6 else 0.46
        if -clearance < ux * (y - y0) - uy * (x - x0) < clearance and (
            -clearance < ux * (x - x0) + uy * (y - y0) < length + clearance
            and wall.is_on(layout.level_of(body))
        ):
            cutting.append(wall)
    if not cutting:
        return corners
    heights = (body.elevation, body.elevation)
    return [
        centre if isinstance(trace(apart_from(cutting, centre, end), centre, end, heights), Wall) else end
        for end in corners
    ]


def _props_beside(layout: Layout, target: Body, bystanders: Sequence[tuple[str, Body]]) -> list[Prop]:
    if not (layout.props or bystanders):
        return []
    grid, level = layout.grid, layout.level_of(target)
    own = grid.cells(target.at, target.span)
    around = [cell for square in own for cell in grid.neighbours(square)]
    if len(own) > 1:
        around = sorted(set(around).difference(own))
    props = layout.props
    found = [prop for cell in around if cell in props for prop in props[cell] if prop.is_on(level)]
    for name, body in bystanders:
        if layout.share_floor(body, target):
            beside = [cell for cell in grid.cells(body.at, body.span) if cell in around]
            found += [Prop({"name": name, "at": cell}, "creature") for cell in beside]
    return found


class _Shot:
    """What lies between two tokens."""

    __slots__ = ("blocker", "grid", "heights", "props", "walls")

    def __init__(
        self, grid: Grid, walls: list[Wall], props: list[Prop], heights: tuple[float, float], prone: bool
    ) -> None:
        self.grid = grid
        self.walls = walls
        self.heights = heights
        #: The wall that stopped the last line is the likeliest to stop the next.
        self.blocker: Wall | None = None
        self.props = []
        for prop in props:
            strength = _STRENGTHS[prop.cover or "soft"]
            strength = _HARD if prone and strength == _SOFT else strength
            self.props.append((strength, prop, grid.outline(prop.at)))

    def size_up(self, eye: Point, end: Point, square: Cell) -> Finding:
        """As `judge`, but quicker, since any wall that blocks the line will do and not only the nearest."""
        if self.blocker and self.blocker.met_by(*eye, *end):
            return _WALLED, self.blocker
        finding = self.judge(eye, end, square)
        if isinstance(finding[1], Wall) and finding[1].plain:
            self.blocker = finding[1]
        return finding

    def judge(self, eye: Point, end: Point, square: Cell) -> Finding:
        """The strongest thing on one line, to a corner of the target's `square`."""
        traced = trace(self.walls, eye, end, self.heights)
        if not isinstance(traced, list):
            return _WALLED, traced
        finding = self._screen(traced, eye, end, square) if traced else _NOTHING
        for strength, prop, outline in self.props:
            if strength > finding[0] and (stretch := through(outline, eye, end)):
                finding = (
                    (strength, prop) if within(*self.heights, prop.bottom, prop.top, stretch) else finding
                )
        return finding

    def _screen(self, passed: Passed, eye: Point, end: Point, square: Cell) -> Finding:
        x, y = self.grid.centre(square)
        wide, tall = (1 + max(corner[axis] for corner in self.grid.corners) for axis in (0, 1))
        finding = _NOTHING
        for stretch, wall in passed:
            if wall.cover:
                strength = _STRENGTHS[wall.cover]
            else:
                beside = wall.stops and within(eye[0], end[0], x - wide, x + wide, stretch)
                strength = _SOFT if beside and within(eye[1], end[1], y - tall, y + tall, beside) else _CLEAR
            if strength > finding[0]:
                finding = strength, wall
        return finding


def _rank(findings: Sequence[Finding]) -> tuple[int, int, int]:
    """The level of cover, then what makes one eye better than another at the same level."""
    strengths = [strength for strength, _ in findings]
    lines, walled = len(strengths), strengths.count(_WALLED)
    touched = lines - strengths.count(_CLEAR)
    if walled == lines:
        return _WALLED, walled, touched
    if 4 * (walled + strengths.count(_HARD)) >= 3 * lines:
        return _HARD, walled, touched
    return (_SOFT if touched else _CLEAR), walled, touched


def find_cover(
    layout: Layout,
    doors: Mapping[str, str],
    attacker: Body,
    target: Body,
    adjacent: bool,
    bystanders: Sequence[tuple[str, Body]],
    prone: bool,
) -> Cover:
    grid = layout.grid
    walls = walls_between(layout, doors, attacker, target)
    props = [] if adjacent else _props_beside(layout, target, bystanders)
    shot = _Shot(grid, walls, props, (attacker.elevation, target.elevation), prone)
    eyes = [eye for cell in _squares(grid, attacker) for eye in _corners(layout, walls, attacker, cell)]
    best: tuple[tuple[int, int, int], Point, list[Point], Cell] | None = None
    for square in _squares(grid, target):
        ends = _corners(layout, walls, target, square)
        for eye in eyes:
            findings = [shot.size_up(eye, end, square) for end in ends]
            rank = _rank(findings)
            if rank[0] == _CLEAR:
                return Cover("none", (), _lines(eye, ends, findings))
            if best is None or rank < best[0]:
                best = rank, eye, ends, square
    assert best is not None
    (level, _, _), eye, ends, square = best
    findings = [shot.judge(eye, end, square) for end in ends]
    if adjacent and level != _WALLED:
        return Cover("none", (), _lines(eye, ends, findings))
    return Cover(COVER_LEVELS[level], _causes(findings), _lines(eye, ends, findings))


def _lines(eye: Point, ends: Sequence[Point], findings: Sequence[Finding]) -> tuple[SightLine, ...]:
    return tuple(
        [SightLine(eye, end, _VERDICTS[found[0]]) for end, found in zip(ends, findings, strict=True)]
    )


def _causes(findings: Sequence[Finding]) -> tuple[Cause, ...]:
    counts = Counter(
        (found.seems if isinstance(found, Wall) else found.kind, found.name, strength == _WALLED)
        for strength, found in findings
        if found
    )
    return tuple(
        Cause(kind, name, "walled" if walled else "screened", lines)
        for (kind, name, walled), lines in counts.items()
    )


def nothing_between(layout: Layout, doors: Mapping[str, str], a: Body, b: Body) -> bool:
    """From some square of `a` to a neighbouring one of `b`, no wall blocks sight or stops movement."""
    walls = walls_between(layout, doors, a, b)
    grid, heights = layout.grid, (a.elevation, b.elevation)
    theirs = set(grid.cells(b.at, b.span))
    for cell in grid.cells(a.at, a.span):
        for other in theirs.intersection([cell, *grid.neighbours(cell)]):
            start, end = grid.centre(cell), grid.centre(other)
            # A token with a wall through its centre stands on both sides of it.
            traced = trace(apart_from(apart_from(walls, start, end), end, start), start, end, heights)
            if isinstance(traced, list) and not any(wall.stops for _, wall in traced):
                return True
    return False
