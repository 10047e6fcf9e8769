"""What the walls do to one line of sight."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from phasekeeper.geometry.obstacles import TOUCH, Stretch, Wall, within
from phasekeeper.geometry.records import Body, Point


class Heights(NamedTuple):
    """Of a line's start and end."""

    start: float
    end: float
    #: Whom it ends at. A low wall that would stop them counts as passed, as a window does.
    target: Body | None = None

    @classmethod
    def between(cls, attacker: Body, target: Body) -> "Heights":
        return cls(attacker.head, target.head, target)


Passed: TypeAlias = list[tuple[Stretch, Wall]]
#: Stretches are already widened by TOUCH at each end.
_JOINED = 4 * TOUCH
#: More than TOUCH times the longest line.
_MARGIN = 0.001


def trace(walls: Sequence[Wall], start: Point, end: Point, heights: Heights) -> Wall | Passed:
    """The wall that blocks the line, or else the walls that it passes through."""
    (ax, ay), (bx, by) = start, end
    passed: Passed = []
    low: Passed = []
    dx, dy = bx - ax, by - ay
    left, right = dx * ay - dy * ax - _MARGIN, dx * ay - dy * ax + _MARGIN
    for wall in walls:
        # Most walls lie wholly to one side of the line, which is quick to see.
        x0, y0, x1, y1 = wall.ends
        side0, side1 = dx * y0 - dy * x0, dx * y1 - dy * x1
        if (side0 > right and side1 > right) or (side0 < left and side1 < left):
            continue
        stretch = wall.met_by(ax, ay, bx, by)
        if stretch is None:
            continue
        if wall.plain:
            return wall
        if wall.side and not wall.faces(ax, ay):
            continue
        if "height" in wall.data:
            crossing, (first, last, target) = stretch, heights
            if not (stretch := within(first, last, wall.bottom, wall.top, crossing)):
                is_over = first + (last - first) * crossing[0] > wall.top
                if is_over and target and wall.stops and wall.bars(target.elevation, target.tall):
                    low.append((crossing, wall))
                continue
        if _blocks(wall, ax, ay):
            return wall
        passed.append((stretch, wall))
    return (len(passed) > 1 and _second_terrain(passed)) or passed + low


def _blocks(wall: Wall, x: float, y: float) -> bool:
    if wall.cover:
        return wall.cover == "total"
    if wall.kind in ("window", "terrain"):
        return False
    if not wall.threshold:
        return True
    near = wall.distance_to(x, y) <= wall.threshold + TOUCH
    return near == (wall.kind == "reverse-proximity")


def _second_terrain(passed: Passed) -> Wall | None:
    """Terrain walls that meet on the line count once, as do those that it runs along."""
    met = [(stretch, wall) for stretch, wall in passed if wall.kind == "terrain" and not wall.cover]
    met.sort(key=lambda meeting: meeting[0])
    reached = met[0][0][1] if met else 0
    for (first, last), wall in met[1:]:
        if first > reached + _JOINED:
            return wall
        reached = max(reached, last)
    return None


def apart_from(walls: Sequence[Wall], start: Point, end: Point) -> list[Wall]:
    """The walls that a line meets, less any wall through its start, in however many pieces it was drawn."""
    met = [(stretch, wall) for wall in walls if (stretch := wall.met_by(*start, *end))]
    met.sort(key=lambda meeting: meeting[0])
    reached, others = 0.0, []
    for (first, last), wall in met:
        runs_along = last - first > _JOINED
        if first <= _JOINED or (runs_along and first <= reached + _JOINED):
            reached = max(reached, last)
        else:
            others.append(wall)
    return others
