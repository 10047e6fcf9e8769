"""Cover: lines from the attacker's best eye to the target's corners."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

from phasekeeper.geometry.between import Between
from phasekeeper.geometry.bystanders import in_the_way
from phasekeeper.geometry.grids import Grid
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.obstacles import Prop, Wall, through, within
from phasekeeper.geometry.records import (
    COVER_LEVELS,
    PULLED_IN,
    Body,
    Cause,
    Cover,
    Doors,
    Grounds,
    Point,
    SightLine,
)
from phasekeeper.geometry.sight import Heights, Passed, apart_from, trace
from phasekeeper.geometry.slabs import Slab, slabs_between

#: No corner is further than this from its cell's centre.
_CORNER_REACH = 0.64
#: A token with more squares than this looks and is seen from its rim alone, to bound the pairs tried.
_MOST_SQUARES = 25

_CLEAR, _SOFT, _HARD, _WALLED = range(4)
_STRENGTHS = {"none": _CLEAR, "soft": _SOFT, "hard": _HARD, "total": _WALLED}
_VERDICTS: tuple[Literal["clear", "screened", "walled"], ...] = ("clear", "screened", "screened", "walled")

Finding: TypeAlias = tuple[int, Wall | Prop | Slab | None]
_NOTHING: Finding = (_CLEAR, None)


def _centres(grid: Grid, body: Body) -> list[Point]:
    centres = grid.centres(body)
    if len(centres) <= _MOST_SQUARES:
        return centres
    covered = set(cells := grid.under(body))
    return [
        at for at, cell in zip(centres, cells, strict=True) if not covered.issuperset(grid.neighbours(cell))
    ]


@lru_cache(2_000)
def _plain_corners(grid: Grid, centre: Point) -> Sequence[Point]:
    x, y = centre
    return [(x + dx * PULLED_IN, y + dy * PULLED_IN) for dx, dy in grid.corners]


def _corners(layout: Layout, walls: Sequence[Wall], body: Body, centre: Point) -> Sequence[Point]:
    """A corner that a wall cuts off from its centre is replaced by that centre."""
    (x, y), corners = centre, _plain_corners(layout.grid, centre)
    upright = 0.52 if len(corners) == 6 else 0.46
    cutting = []
    for wall in walls:
        x0, y0, ux, uy, length = wall.ray
        # Most walls run along the edges of squares, and are ruled out here.
        clearance = _CORNER_REACH if ux and uy else upright
        if -clearance < ux * (y - y0) - uy * (x - x0) < clearance and (
            -clearance < ux * (x - x0) + uy * (y - y0) < length + clearance
            and wall.is_on(layout.level_of(body))
        ):
            cutting.append(wall)
    return _cut_corners(layout.grid, centre, body.head, frozenset(cutting)) if cutting else corners


@lru_cache(1_000)
def _cut_corners(grid: Grid, centre: Point, head: float, walls: frozenset[Wall]) -> Sequence[Point]:
    cutting, heights = list(walls), Heights(head, head)
    return [
        centre if isinstance(trace(apart_from(cutting, centre, end), centre, end, heights), Wall) else end
        for end in _plain_corners(grid, centre)
    ]


def _props_beside(layout: Layout, target: Body) -> list[Prop]:
    grid, level, props = layout.grid, layout.level_of(target), layout.props
    own = grid.under(target)
    around = [cell for square in own for cell in grid.neighbours(square)]
    if len(own) > 1:
        around = sorted(set(around).difference(own))
    return [prop for cell in around if cell in props for prop in props[cell] if prop.is_on(level)]


class _Shot:
    """What lies between two tokens."""

    __slots__ = ("blocker", "eyes", "grid", "heights", "props", "slabs", "squares", "walls")

    def __init__(
        self,
        layout: Layout,
        attacker: Body,
        target: Body,
        walls: list[Wall],
        props: Sequence[Prop],
        prone: bool,
    ) -> None:
        self.grid = grid = layout.grid
        self.walls = walls
        self.heights = Heights.between(attacker, target)
        self.slabs = slabs_between(layout.slabs, attacker, target) if layout.slabs else ()
        self.eyes: list[Point] = []
        for centre in _centres(grid, attacker):
            self.eyes += _corners(layout, walls, attacker, centre)
        #: The centre and the corners of each of the target's.
        self.squares = [
            (centre, _corners(layout, walls, target, centre)) for centre in _centres(grid, target)
        ]
        #: The wall that stopped the last line is the likeliest to stop the next.
        self.blocker: Wall | None = None
        self.props = []
        for prop in props:
            strength = _STRENGTHS[prop.cover or "soft"]
            strength = _HARD if prone and strength == _SOFT else strength
            self.props.append((strength, prop, grid.outline(prop.at)))

    def level(self, enough: int) -> int:
        """Of the best eye, or of the first whose level is no more than `enough`."""
        best = _WALLED
        for square, ends in self.squares:
            lines = len(ends)
            for eye in self.eyes:
                walled = hard = level = 0
                for end in ends:
                    if strength := self.size_up(eye, end, square):
                        walled += strength == _WALLED
                        hard += strength >= _HARD
                        level = _WALLED if walled == lines else _HARD if 4 * hard >= 3 * lines else _SOFT
                        if level >= best:
                            break
                else:
                    if (best := level) <= enough:
                        return best
        return best

    def size_up(self, eye: Point, end: Point, square: Point) -> int:
        """The strength that `judge` finds, but quicker, since any wall that blocks the line will do."""
        if self.blocker and self.blocker.met_by(eye[0], eye[1], end[0], end[1]):
            return _WALLED
        strength, found = self.judge(eye, end, square)
        if strength == _WALLED and isinstance(found, Wall) and found.plain:
            self.blocker = found
        return strength

    def best_eye(self, level: int) -> tuple[Point, Point, Sequence[Point]]:
        """Of those at the shot's `level`, the first with fewest lines walled, and then fewest touched."""
        views = [(eye, square, ends) for square, ends in self.squares for eye in self.eyes]
        if level == _WALLED:
            return views[0]
        if level == _CLEAR:
            return next(
                view for view in views if not any(self.size_up(view[0], end, view[1]) for end in view[2])
            )
        return min(views, key=lambda view: _rank([self.size_up(view[0], end, view[1]) for end in view[2]]))

    def judge(self, eye: Point, end: Point, square: Point) -> Finding:
        """The strongest thing on one line, to a corner of the target's `square`."""
        traced = trace(self.walls, eye, end, self.heights)
        if not isinstance(traced, list):
            return _WALLED, traced
        for slab in self.slabs:
            if slab.stops(eye, end, self.heights):
                return _WALLED, slab
        finding = self._screen(traced, eye, end, square) if traced else _NOTHING
        for strength, prop, outline in self.props:
            if strength > finding[0] and (stretch := through(outline, eye, end)):
                finding = (
                    (strength, prop) if within(*self.heights[:2], prop.bottom, prop.top, stretch) else finding
                )
        return finding

    def _screen(self, passed: Passed, eye: Point, end: Point, square: Point) -> Finding:
        x, y = square
        wide, tall = 1 + self.grid.half[0], 1 + self.grid.half[1]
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


def _rank(strengths: list[int]) -> tuple[int, int, int]:
    """The level of cover, then what makes one eye better than another at the same level."""
    lines, walled = len(strengths), strengths.count(_WALLED)
    touched = lines - strengths.count(_CLEAR)
    if walled == lines:
        return _WALLED, walled, touched
    if 4 * (walled + strengths.count(_HARD)) >= 3 * lines:
        return _HARD, walled, touched
    return (_SOFT if touched else _CLEAR), walled, touched


def find_cover(
    between: Between,
    doors: Doors,
    attacker: Body,
    target: Body,
    diagonals: str,
    bystanders: Sequence[tuple[str, Body]],
    prone: bool,
) -> Cover:
    layout = between.layout
    walls = between.walls(doors, attacker, target)
    props = _props_beside(layout, target) if layout.props else []
    level, adjacent = _CLEAR, False
    if walls and between.is_sealed(walls, attacker, target):
        level = _WALLED
    elif walls or props or bystanders or layout.slabs:
        adjacent = layout.grid.distance(attacker, target, diagonals) <= 1
        props = [] if adjacent else props
        level = _Shot(layout, attacker, target, walls, props, prone).level(_HARD if adjacent else _CLEAR)
    screens = in_the_way(layout, attacker, target, bystanders) if bystanders and level != _WALLED else ()
    explain = _Explanation(between, doors, attacker, target, tuple(props), prone, level, screens)
    level = max(level, _SOFT) if screens else level
    return Cover("none" if adjacent and level != _WALLED else COVER_LEVELS[level], explain=explain)


class _Explanation(Struct, gc=False):
    """Thousands are kept, and few are ever called."""

    between: Between
    doors: Doors
    attacker: Body
    target: Body
    props: Sequence[Prop]
    prone: bool
    level: int
    #: The bystanders in the way, who are no part of `level`.
    screens: Sequence[str]

    def __call__(self) -> Grounds:
        walls = self.between.walls(self.doors, self.attacker, self.target)
        shot = _Shot(self.between.layout, self.attacker, self.target, walls, self.props, self.prone)
        eye, square, ends = shot.best_eye(self.level)
        findings = [shot.judge(eye, end, square) if self.level else _NOTHING for end in ends]
        lines = [SightLine(eye, end, _VERDICTS[found[0]]) for end, found in zip(ends, findings, strict=True)]
        if self.screens:
            lines.append(
                SightLine(shot.grid.middle(self.attacker), shot.grid.middle(self.target), "screened")
            )
        creatures = (Cause("creature", name, "screened", 1) for name in self.screens)
        return (*_causes(findings), *creatures), tuple(lines)


def _causes(findings: Sequence[Finding]) -> tuple[Cause, ...]:
    counts: dict[tuple[str, str, bool], int] = {}
    for strength, found in findings:
        if found:
            cause = (found.seems if isinstance(found, Wall) else found.kind, found.name, strength == _WALLED)
            counts[cause] = counts.get(cause, 0) + 1
    return tuple(
        Cause(kind, name, "walled" if walled else "screened", lines)
        for (kind, name, walled), lines in counts.items()
    )


def in_reach(between: Between, doors: Doors, a: Body, b: Body, diagonals: str) -> bool:
    """From some square of `a` to a neighbouring one of `b`, no wall blocks sight or stops movement."""
    grid = between.layout.grid
    if grid.distance(a, b, diagonals) > 1:
        return False
    walls, slabs, heights = (
        between.walls(doors, a, b),
        slabs_between(between.layout.slabs, a, b),
        Heights.between(a, b),
    )
    for start, end in grid.touching(a, b):
        if any(slab.stops(start, end, heights) for slab in slabs):
            continue
        # A token with a wall through its centre stands on both sides of it.
        traced = trace(apart_from(apart_from(walls, start, end), end, start), start, end, heights)
        if isinstance(traced, list) and not any(wall.stops for _, wall in traced):
            return True
    return False
