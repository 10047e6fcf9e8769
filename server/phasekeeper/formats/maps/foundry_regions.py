"""A scene's regions as rough ground and floors. One that can't be read is left out, with a warning."""

from typing import Any

from shapely.geometry.base import BaseGeometry

from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.maps.foundry_documents import height_bound, level_ids
from phasekeeper.formats.maps.inline import FURTHEST, obstacle_name, squares_in
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.maps.reading import fault, inner, listed, mapping, number, text, tidy
from phasekeeper.formats.maps.region_shapes import Effort, cell_blocks, outlines, region_area
from phasekeeper.geometry.layout import MOST_FLOORS, MOST_ROUGH, MOST_ROUGH_SQUARES

MOST_REGIONS = 2_000
_DEAREST = 20
#: As the inline map allows a floor.
_MOST_OUTLINES, _MOST_CORNERS = 100, 2_000
_PLACEMENTS = {"bottom": (0,), "top": (1,), "both": (0, 1)}


def _behaviors(region: Json, kind: str) -> list[Any]:
    """The settings of each enabled behavior of one kind."""
    return [
        behavior.get("system")
        for behavior in listed(region.get("behaviors"), ("behaviors",))
        if inner(behavior, "type") == kind and not behavior.get("disabled")
    ]


def _walking_cost(region: Json) -> float:
    """A multiplier that is blank is taken as endless, which is how JSON writes infinity."""
    costs = []
    for settings in _behaviors(region, "modifyMovementCost"):
        walk = mapping(inner(settings, "difficulties") or {}, ("difficulties",)).get("walk", 1)
        costs.append(_DEAREST if walk is None else number(walk, ("difficulties", "walk"), 0, 1e300))
    return tidy(min(max(costs, default=1), _DEAREST))


def _underfoot(region: Json, band: list[float | None]) -> list[float | None]:
    """From v14 a region stops short of its top, where those on the floor above stand."""
    bottom, top = band
    if top is None or top == bottom or inner(region, "elevation", "topInclusive") is not False:
        return band
    return [bottom, max(round(top - 0.001, 6), -FURTHEST if bottom is None else bottom)]


class Regions:
    def __init__(self, scene: Json, heading: Json, painted: list[Json]) -> None:
        #: Begins with what was `painted`, which counts towards the same limits.
        self.rough = list(painted)
        self.floors: list[Json] = []
        self.warnings: list[str] = []
        #: Those that neither slow nor hide.
        self.ignored = 0
        self._pixels, self._size = Pixels.of(heading), heading["size"]
        self._squares = squares_in(painted)
        self._effort = Effort()
        self._surfaces = _live_surfaces(scene)
        regions = listed(scene.get("regions"), ("regions",))
        if len(regions) > MOST_REGIONS:
            self.warnings.append(f"Ignored all {len(regions):,} regions: the limit is {MOST_REGIONS:,}.")
            return
        left_out: dict[str, list[str]] = {}
        for region in regions:
            try:
                self._read(mapping(region, ()))
            except InvalidInput as error:
                left_out.setdefault(str(error.faults[0]), []).append(text(inner(region, "name")) or "Region")
        for reason, (first, *rest) in left_out.items():
            more = f", with {len(rest):,} more" if rest else ""
            self.warnings.append(f'The region "{first}" is left out{more}. {reason}')

    def _read(self, region: Json) -> None:
        band = [
            height_bound(inner(region, "elevation", end), self._pixels, ("elevation", end))
            for end in ("bottom", "top")
        ]
        if band[0] is not None and band[1] is not None and band[0] > band[1]:
            raise fault((), "Its bottom is above its top.")
        cost, elevations = _walking_cost(region), self._hiding_at(region, band)
        if cost <= 1 and not elevations:
            if cost < 1:
                raise fault((), "Ground that speeds a move isn't counted.")
            self.ignored += 1
            return
        area = region_area(region, self._pixels, self._size, self._effort)
        name = obstacle_name(text(region.get("name"), 60) or "")
        named = {"name": name} if name else {}
        rings = outlines(area) if elevations else []
        if len(rings) > _MOST_OUTLINES or any(len(ring) > _MOST_CORNERS for ring in rings):
            raise fault((), f"A floor can have {_MOST_OUTLINES} outlines, each of {_MOST_CORNERS:,} corners.")
        if len(self.floors) + len(elevations) > MOST_FLOORS:
            raise fault((), f"A map can have {MOST_FLOORS} floors.")
        if cost > 1:
            self._add_rough(region, area, named | {"cost": cost, "height": _underfoot(region, band)})
        self.floors += [named | {"elevation": each, "outlines": rings} for each in elevations if rings]

    def _add_rough(self, region: Json, area: BaseGeometry, traits: Json) -> None:
        blocks = cell_blocks(area, self._pixels.grid, self._size, self._effort)
        squares = self._squares + squares_in(blocks)
        if len(self.rough) + len(blocks) > MOST_ROUGH or squares > MOST_ROUGH_SQUARES:
            limit = f"{MOST_ROUGH:,} patches of rough ground, of {MOST_ROUGH_SQUARES:,} squares in all"
            raise fault((), f"A map can have {limit}.")
        if levels := level_ids(region, ()):
            traits |= {"levels": levels}
        self.rough += [block | traits for block in blocks]
        self._squares = squares

    def _hiding_at(self, region: Json, band: list[float | None]) -> list[float]:
        """The elevations of the region's surfaces that block sight."""
        if self._surfaces is not None:
            given = self._surfaces.get(text(region.get("_id") or region.get("id")), [])
            found = [height_bound(each, self._pixels, ("surfaces", "elevation")) for each in given]
        else:
            found = [
                band[end]
                for settings in _behaviors(region, "defineSurface")
                if inner(settings, "sight") is not False
                for end in _PLACEMENTS.get(text(inner(settings, "placement")) or "bottom", ())
            ]
        return sorted({elevation for elevation in found if elevation is not None})


def _live_surfaces(scene: Json) -> dict[str | None, list[Any]] | None:
    """Foundry's own word on what blocks sight, as elevations by region. An export has only the behaviors."""
    if scene.get("surfaces") is None:
        return None
    found: dict[str | None, list[Any]] = {}
    for surface in listed(scene["surfaces"], ("surfaces",)):
        if inner(surface, "sight"):
            found.setdefault(text(surface.get("region")), []).append(surface.get("elevation"))
    return found
