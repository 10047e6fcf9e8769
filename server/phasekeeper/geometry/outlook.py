"""Many lines of sight from one token's centre."""

import math
from functools import cached_property

from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.obstacles import Wall
from phasekeeper.geometry.records import Body, Doors, Point
from phasekeeper.geometry.sight import Heights, apart_from, trace
from phasekeeper.geometry.slabs import slabs_between

#: Walls are sorted by their bearing, so that a line is tested against few of them.
_SECTORS = 96
_PER_RADIAN = _SECTORS / math.tau
#: Far more than floats err by.
_MARGIN = 0.001


class Outlook:
    def __init__(self, layout: Layout, doors: Doors, source: Body, radius: float) -> None:
        self._layout = layout
        self._doors = doors
        self._source = source
        self._eye = layout.grid.middle(source)
        self._radius = radius

    @cached_property
    def _sectors(self) -> list[list[Wall]]:
        """The shut walls in each, nearest first."""
        (x, y), far = self._eye, self._radius + _MARGIN
        states, level = dict(self._doors), self._layout.level_of(self._source)
        near = [
            (wall.distance_to(x, y), wall.name, wall)
            for wall in self._layout.walls.in_box(x - far, y - far, x + far, y + far)
            if wall.is_on(level) and not (wall.door and states.get(wall.name, wall.door) == "open")
        ]
        sectors: list[list[Wall]] = [[] for _ in range(_SECTORS)]
        for distance, _, wall in sorted(near):
            for sector in self._spanned(wall) if distance > _MARGIN else range(_SECTORS):
                sectors[sector % _SECTORS].append(wall)
        return sectors

    def _spanned(self, wall: Wall) -> range:
        start, end = self._bearing(wall.ends[:2]), self._bearing(wall.ends[2:])
        # A wall that misses the eye fills less than half the view.
        end = start + math.remainder(end - start, _SECTORS)
        return range(math.floor(min(start, end) - _MARGIN), math.floor(max(start, end) + _MARGIN) + 1)

    def _bearing(self, point: Point) -> float:
        return math.atan2(point[1] - self._eye[1], point[0] - self._eye[0]) * _PER_RADIAN

    def sees(self, point: Point, body: Body) -> bool:
        """`point` is within the radius, on `body`. With a wall through it, either end is on both sides of that wall."""
        eye, heights, slabs = self._eye, Heights(self._source.head, body.head), self._layout.slabs
        if slabs and any(
            slab.stops(eye, point, heights) for slab in slabs_between(slabs, self._source, body)
        ):
            return False
        walls = self._sectors[math.floor(self._bearing(point)) % _SECTORS]
        blocker = trace(walls, eye, point, heights)
        if not isinstance(blocker, Wall):
            return True
        first, last = blocker.met_by(*eye, *point) or (0, 1)
        if blocker.plain and _MARGIN < first == last < 1 - _MARGIN:
            return False
        between = apart_from(apart_from(walls, eye, point), point, eye)
        return not isinstance(trace(between, eye, point, heights), Wall)
