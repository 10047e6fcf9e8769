"""Walls and props, and where a line meets one."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from phasekeeper.geometry.records import Cell, Point

Data: TypeAlias = Mapping[str, Any]
#: Where along a line something lies, from 0 at its start to 1 at its end. Both are equal for a crossing.
Stretch: TypeAlias = tuple[float, float]

#: Nearer than this, in squares, is touching. Floats err by about 1e-13 on the largest map, and maps are
#: drawn to 1e-6 at the finest, so this gives the answers of exact arithmetic however a map is turned.
TOUCH = 1e-9
_SIDES = {None: 0, "left": -1, "right": 1}


class Obstacle:
    """Never changed once made. `data` is its entry in an inline map."""

    __slots__ = ("bottom", "cover", "data", "levels", "name", "top")

    def __init__(self, name: str, data: Data) -> None:
        self.name = name
        self.data = data
        self.cover: str | None = data.get("cover")
        self.levels: Sequence[str] = data.get("levels", ())
        bottom, top = data.get("height") or (None, None)
        self.bottom: float = -math.inf if bottom is None else bottom - TOUCH
        self.top: float = math.inf if top is None else top + TOUCH

    def is_on(self, level: str | None) -> bool:
        return not self.levels or level is None or level in self.levels

    def bars(self, elevation: float, height: float) -> bool:
        """It overlaps the upper three quarters of a body. To touch isn't enough, so a kerb is stepped over."""
        return self.top - 2 * TOUCH > elevation + height / 4 and self.bottom + 2 * TOUCH < elevation + height

    def stands_at(self, elevation: float, level: str | None, height: float = 1) -> bool:
        return self.bars(elevation, height) and self.is_on(level)


class Prop(Obstacle):
    __slots__ = ("at",)
    kind = "prop"

    def __init__(self, data: Data) -> None:
        super().__init__(data.get("name", "prop"), data)
        self.at: Cell = (data["at"][0], data["at"][1])
        self.cover = self.cover or "soft"


class Wall(Obstacle):
    __slots__ = ("door", "ends", "kind", "plain", "ray", "secret", "side", "stops", "threshold")

    def __init__(self, name: str, data: Data) -> None:
        super().__init__(name, data)
        (x0, y0), (x1, y1) = data["from"], data["to"]
        self.ends: tuple[float, float, float, float] = (x0, y0, x1, y1)
        length = math.hypot(x1 - x0, y1 - y0)
        #: Its start, its direction as a unit vector, and its length.
        self.ray: tuple[float, float, float, float, float] = (
            (float(x0), float(y0), (x1 - x0) / length, (y1 - y0) / length, length)
            if length > TOUCH
            else (x0, y0, 1.0, 0.0, 0.0)
        )
        self.kind: str = data.get("kind", "solid")
        self.door: str | None = data.get("door")
        self.secret: bool = data.get("secret", False)
        self.stops: bool = data.get("stops_movement", self.kind != "curtain")
        self.side = _SIDES[data.get("one_way")]
        self.threshold: float = data.get("threshold", 0)
        #: It blocks every line that touches it, which is the case worth being quick about.
        self.plain = self.kind in ("solid", "curtain") and not (self.side or self.cover or "height" in data)

    @property
    def seems(self) -> str:
        """What an answer calls it."""
        if self.door and not self.secret:
            return "door"
        if self.kind == "solid":
            return "secret-door" if self.door else "wall"
        return "window" if self.threshold else self.kind

    def faces(self, x: float, y: float) -> bool:
        """A one-way wall counts only from its blocking side."""
        x0, y0, ux, uy, _ = self.ray
        return not self.side or self.side * (ux * (y - y0) - uy * (x - x0)) > TOUCH

    def distance_to(self, x: float, y: float) -> float:
        x0, y0, ux, uy, length = self.ray
        along = min(max(ux * (x - x0) + uy * (y - y0), 0), length)
        return math.hypot(x - x0 - ux * along, y - y0 - uy * along)

    def met_by(self, ax: float, ay: float, bx: float, by: float) -> Stretch | None:
        x0, y0, ux, uy, length = self.ray
        ax, ay, bx, by = ax - x0, ay - y0, bx - x0, by - y0
        side_a, side_b = ux * ay - uy * ax, ux * by - uy * bx
        if (side_a > TOUCH and side_b > TOUCH) or (side_a < -TOUCH and side_b < -TOUCH):
            return None
        along_a, along_b = ux * ax + uy * ay, ux * bx + uy * by
        if -TOUCH <= side_a <= TOUCH:
            if -TOUCH <= side_b <= TOUCH:
                return within(along_a, along_b, 0, length, (0, 1))
            share = 0.0
        else:
            share = 1.0 if -TOUCH <= side_b <= TOUCH else side_a / (side_a - side_b)
        return (share, share) if -TOUCH <= along_a + (along_b - along_a) * share <= length + TOUCH else None


def within(start: float, end: float, low: float, high: float, stretch: Stretch) -> Stretch | None:
    """The part of `stretch` over which a value, going from `start` to `end`, is from `low` to `high`."""
    change = end - start
    if -TOUCH <= change <= TOUCH:
        return stretch if low - TOUCH <= start <= high + TOUCH else None
    first, last = (low - TOUCH - start) / change, (high + TOUCH - start) / change
    if first > last:
        first, last = last, first
    first, last = first if first > stretch[0] else stretch[0], last if last < stretch[1] else stretch[1]
    return (first, last) if first <= last else None


def through(outline: Sequence[Point], start: Point, end: Point) -> Stretch | None:
    """The part of a line that is in or on a convex outline."""
    stretch: Stretch | None = (0, 1)
    x0, y0 = outline[-1]
    sign = 1 if _turn(*outline[:3]) > 0 else -1
    for x1, y1 in outline:
        if stretch is None:
            break
        dx, dy = sign * (x1 - x0), sign * (y1 - y0)
        inside_a = dx * (start[1] - y0) - dy * (start[0] - x0)
        inside_b = dx * (end[1] - y0) - dy * (end[0] - x0)
        if inside_a < 0 or inside_b < 0:
            stretch = within(inside_a, inside_b, 0, math.inf, stretch)
        x0, y0 = x1, y1
    return stretch


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
