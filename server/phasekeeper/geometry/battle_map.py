"""The map as the rules see it: every question about distance, cover and movement."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from phasekeeper.geometry.cover import find_cover, nothing_between
from phasekeeper.geometry.diagonals import RULES
from phasekeeper.geometry.footing import Floor, Footing
from phasekeeper.geometry.gridless_routes import GridlessRouter
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.memo import Memo
from phasekeeper.geometry.obstacles import Data
from phasekeeper.geometry.records import Body, Cell, Cover, Mover, NoRoute, Route
from phasekeeper.geometry.routes import Router
from phasekeeper.geometry.search import Walker


class BattleMap:
    """Immutable, and so free to remember its answers. Callers must not change what it returns."""

    def __init__(
        self, layout: Layout, changed_doors: Mapping[str, str] | None = None, drawn: "BattleMap | None" = None
    ) -> None:
        self.layout = layout
        self.grid = layout.grid
        self._changed_doors = changed_doors or {}
        #: The same map with its doors as they were drawn, which holds what all door states share.
        self._drawn = drawn
        self._variants: Memo[frozenset[tuple[str, str]], BattleMap] = Memo(8)
        self._floors: Memo[tuple[float, str | None], Floor] = Memo(8)
        self._footings: Memo[object, Footing] = Memo(8)
        self._distances: Memo[object, float] = Memo(10_000)
        self._adjacent: Memo[object, bool] = Memo(10_000)
        self._covers: Memo[object, Cover] = Memo(5_000)
        self._routes: Memo[object, Route | NoRoute] = Memo(50_000)
        self._reaches: Memo[object, Mapping[Cell, float]] = Memo(100_000)

    @classmethod
    def from_data(cls, data: Data) -> "BattleMap":
        """`data` is an inline map that `formats` has checked."""
        return cls(Layout.from_data(data))

    @classmethod
    def open_ground(cls) -> "BattleMap":
        """Squares without end, for a fight that has positions but no map."""
        return _OPEN_GROUND

    def __reduce__(self) -> tuple[Any, ...]:
        return BattleMap.from_data, (self.data(),)

    def data(self) -> dict[str, Any]:
        """The inline map, with every wall named and the doors as they stand."""
        data = self.layout.data()
        for wall in data["walls"] if self._changed_doors else ():
            if "door" in wall:
                wall["door"] = self.doors[wall["name"]]
        return data

    @cached_property
    def doors(self) -> Mapping[str, str]:
        """`open`, `closed` or `locked`, by name, secret doors included."""
        drawn = self.layout.walls.doors
        return {name: self._changed_doors.get(name, str(door.door)) for name, door in drawn.items()}

    def with_doors(self, doors: Mapping[str, str]) -> "BattleMap":
        """With these doors differing from how they were drawn. Names of no door are ignored."""
        drawn = self._drawn or self
        if not doors:
            return drawn
        key = frozenset(doors.items())
        return drawn._variants.get(key) or drawn._variants.keep(
            key, BattleMap(self.layout, dict(doors), drawn)
        )

    def edited(self, edit: Data) -> "BattleMap":
        """`edit` is an `edit-map` command. The doors are as drawn."""
        layout = Layout.from_data(edit["map"]) if "map" in edit else self.layout
        return BattleMap(layout.edited(edit))

    def cells(self, body: Body) -> list[Cell]:
        return self.grid.cells(body.at, body.span)

    def contains(self, body: Body) -> bool:
        return all(map(self.layout.holds, self.cells(body)))

    def line(self, start: Cell, goal: Cell) -> list[Cell]:
        """Straight steps whatever is in the way, `start` left out."""
        return self.grid.line(start, goal)

    def distance(self, a: Body, b: Body, diagonals: str) -> float:
        key = (a, b, diagonals)
        known = self._distances.get(key)
        return self._distances.keep(key, self.grid.distance(a, b, diagonals)) if known is None else known

    def overlap(self, a: Body, b: Body) -> bool:
        return self.layout.share_floor(a, b) and not set(self.cells(a)).isdisjoint(self.cells(b))

    def in_reach(self, a: Body, b: Body, diagonals: str) -> bool:
        """At distance 1 or less, with no wall between that blocks sight or stops movement."""
        if self.distance(a, b, diagonals) > 1:
            return False
        known = self._adjacent.get((a, b))
        if known is None:
            return self._adjacent.keep((a, b), nothing_between(self.layout, self._changed_doors, a, b))
        return known

    def cover(
        self,
        attacker: Body,
        target: Body,
        diagonals: str,
        bystanders: tuple[tuple[str, Body], ...] = (),
        prone: bool = False,
    ) -> Cover:
        """`bystanders` count as soft props. For a `prone` target, soft props count as hard."""
        key = (attacker, target, diagonals, bystanders, prone)
        if known := self._covers.get(key):
            return known
        adjacent = self.grid.distance(attacker, target, diagonals) <= 1
        found = find_cover(self.layout, self._changed_doors, attacker, target, adjacent, bystanders, prone)
        return self._covers.keep(key, found, 1 + len(bystanders) // 10)

    def route(self, mover: Mover, goal: Cell, limit: float, straight_finish: int = 0) -> Route:
        """The cheapest legal way and, among those, one that provokes least. Raises `NoRoute`."""
        return self._routed(mover, (goal[0], goal[1]), None, limit, straight_finish)

    def follow(self, mover: Mover, path: Sequence[Cell], limit: float, straight_finish: int = 0) -> Route:
        """Checks the given squares, joining waypoints by straight steps. Raises `NoRoute`."""
        return self._routed(mover, None, tuple((x, y) for x, y in path), limit, straight_finish)

    def _routed(
        self, mover: Mover, goal: Cell | None, path: tuple[Cell, ...] | None, limit: float, finish: int
    ) -> Route:
        key = (mover, goal, path, limit, finish)
        known = self._routes.get(key)
        if known is None:
            router = self._router(mover, limit, finish)
            try:
                known = router.route(goal) if goal else router.follow(path or ())
            except NoRoute as refusal:
                # Only copies are kept and raised, since a traceback would keep the whole search alive.
                known = NoRoute(*refusal.args)
            steps = len(path or ()) if isinstance(known, NoRoute) else len(known)
            self._routes.keep(key, known, steps + len(mover.enemies) + len(mover.allies) + 1)
        if isinstance(known, NoRoute):
            raise NoRoute(*known.args)
        return known

    def reach(self, mover: Mover, limit: float, straight_finish: int = 0) -> Mapping[Cell, float]:
        """Where the mover can stop, other than where it is, with the cost."""
        # Threats only break ties, but without a grid the way taken decides the legs that are measured.
        if mover.threats and self.grid.family != "gridless":
            mover = mover._replace(threats=())
        key = (mover, limit, straight_finish)
        known = self._reaches.get(key)
        if known is None:
            known = self._router(mover, limit, straight_finish).reach()
            self._reaches.keep(key, known, len(known) + len(mover.enemies) + len(mover.allies) + 1)
        return known

    def _router(self, mover: Mover, limit: float, finish: int) -> Router:
        gridless = self.grid.family == "gridless"
        walker = Walker(
            self.layout,
            self._footing(mover),
            mover,
            RULES["exact" if gridless else mover.diagonals],
            lambda a, b: self.in_reach(a, b, mover.diagonals),
        )
        return (GridlessRouter if gridless else Router)(walker, limit, finish)

    def _footing(self, mover: Mover) -> Footing:
        height = (mover.body.elevation, self.layout.level_of(mover.body))
        key = (height, mover.body.span, mover.opens_doors)
        if known := self._footings.get(key):
            return known
        floors = (self._drawn or self)._floors
        floor = floors.get(height) or floors.keep(height, Floor(self.layout, *height))
        return self._footings.keep(key, Footing(floor, self._changed_doors, *key[1:]))


_OPEN_GROUND = BattleMap.from_data({})
