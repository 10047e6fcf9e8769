"""Floors and ceilings, which stop a line of sight from one storey to another."""

from collections.abc import Sequence
from functools import cached_property

import shapely

from phasekeeper.geometry.obstacles import TOUCH, Data
from phasekeeper.geometry.records import Body, Point
from phasekeeper.geometry.sight import Heights


class Slab:
    kind = "floor"

    def __init__(self, data: Data) -> None:
        self.data = data
        self.name: str = data.get("name", "floor")
        self.elevation: float = data["elevation"]

    @cached_property
    def _extent(self) -> shapely.Geometry | None:
        """None for everywhere. An outline inside another is a hole."""
        if "outlines" not in self.data:
            return None
        rings = [shapely.make_valid(shapely.Polygon(each)).buffer(0) for each in self.data["outlines"]]
        extent: shapely.geometry.base.BaseGeometry = shapely.Polygon()
        for ring in rings:
            extent = extent.symmetric_difference(ring)
        extent = extent.buffer(TOUCH)
        shapely.prepare(extent)
        return extent

    def stops(self, start: Point, end: Point, heights: Heights) -> bool:
        """Someone too tall for the storey below meets it where they stand."""
        rise = heights.end - heights.start
        share = min(max((self.elevation - heights.start) / rise, 0), 1) if rise else 0.5
        x, y = (first + (last - first) * share for first, last in zip(start, end, strict=True))
        return self._extent is None or bool(shapely.intersects_xy(self._extent, x, y))


def slabs_between(slabs: Sequence[Slab], a: Body, b: Body) -> list[Slab]:
    """One stands under it, and the other on it or higher."""
    low, high = sorted((a.elevation, b.elevation))
    return [slab for slab in slabs if low + TOUCH < slab.elevation <= high + TOUCH]
