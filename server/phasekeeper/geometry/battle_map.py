"""The map as the rules see it: every question about distance, cover and movement."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from phasekeeper.geometry.areas import Spread
from phasekeeper.geometry.between import Between
from phasekeeper.geometry.cover import find_cover, in_reach
from phasekeeper.geometry.doorways import doors_beside
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.moves import Moves
from phasekeeper.geometry.obstacles import Data
from phasekeeper.geometry.records import Area, Body, Cell, Cover, Doors, Mover, Route


class _Memory:
    """The answers for one layout. All states of its doors share them, and one bound on their number."""

    def __init__(self, layout: Layout) -> None:
        between = Between(layout)
        self.distance = lru_cache(20_000)(layout.grid.distance)
        self.in_reach = lru_cache(10_000)(partial(in_reach, between))
        self.cover = cover = lru_cache(20_000)(partial(find_cover, between))
        self.moves = Moves(layout, self.in_reach)
        self.spread = lru_cache(64)(partial(Spread, layout))
        self.doors_beside = lru_cache(2_000)(partial(doors_beside, layout))

        @lru_cache(20_000)
        def cover_past_doors(doors: Doors, attacker: Body, target: Body, *rest: Any) -> Cover:
            return cover(between.doors(doors, attacker, target), attacker, target, *rest)

        self.cover_past_doors = cover_past_doors


class BattleMap:
    """Immutable, and so free to remember its answers. Callers must not change what it returns."""

    def __init__(
        self, layout: Layout, changed_doors: Doors = frozenset(), drawn: "BattleMap | None" = None
    ) -> None:
        self.layout = layout
        self.grid = layout.grid
        self.changed_doors = changed_doors
        #: The same map with its doors as they were drawn.
        self._drawn = drawn
        self._memory: _Memory = drawn._memory if drawn else _Memory(layout)
        # These are asked so often that a method's own call would cost more than the look-up.
        self.distance: Callable[[Body, Body, str], float] = self._memory.distance
        #: At distance 1 or less, with no wall between that blocks sight or stops movement.
        self.in_reach: Callable[[Body, Body, str], bool] = partial(self._memory.in_reach, changed_doors)
        self._cover = self._memory.cover_past_doors if changed_doors else self._memory.cover
        self._last_variant: tuple[Mapping[str, str], BattleMap] | None = None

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
        for wall in data["walls"] if self.changed_doors else ():
            if "door" in wall:
                wall["door"] = self.doors[wall["name"]]
        return data

    @cached_property
    def doors(self) -> Mapping[str, str]:
        """`open`, `closed` or `locked`, by name, secret doors included."""
        changed = dict(self.changed_doors)
        return {name: changed.get(name, str(door.door)) for name, door in self.layout.walls.doors.items()}

    @cached_property
    def _variant(self) -> Callable[[Doors], "BattleMap"]:
        return lru_cache(32)(lambda doors: BattleMap(self.layout, doors, self))

    def with_doors(self, doors: Mapping[str, str]) -> "BattleMap":
        """With these doors differing from how they were drawn. Names of no door are ignored."""
        drawn = self._drawn or self
        if not doors:
            return drawn
        # Doors seldom change between two questions.
        last = drawn._last_variant
        if not last or last[0] != doors:
            last = drawn._last_variant = dict(doors), drawn._variant(frozenset(doors.items()))
        return last[1]

    def edited(self, edit: Data) -> "BattleMap":
        """`edit` is an `edit-map` command. The doors are as drawn."""
        layout = Layout.from_data(edit["map"]) if "map" in edit else self.layout
        return BattleMap(layout.edited(edit))

    def cells(self, body: Body) -> list[Cell]:
        return self.grid.under(body)

    def contains(self, body: Body) -> bool:
        return all(map(self.layout.holds, self.cells(body)))

    def line(self, start: Cell, goal: Cell) -> list[Cell]:
        """Straight steps whatever is in the way, `start` left out."""
        return self.grid.line(start, goal)

    def overlap(self, a: Body, b: Body) -> bool:
        return self.layout.share_floor(a, b) and not set(self.cells(a)).isdisjoint(self.cells(b))

    def cover(
        self,
        attacker: Body,
        target: Body,
        diagonals: str,
        bystanders: tuple[tuple[str, Body], ...] = (),
        prone: bool = False,
    ) -> Cover:
        """`bystanders` give soft cover if they are in the way. For a `prone` target, soft props count as hard."""
        if bystanders:
            # Only those beside the target count, so the rest are kept out of the cache's key.
            (x, y), size = target.at, max(target.span)
            bystanders = tuple(
                (name, body)
                for name, body in bystanders
                if max(abs(body.at[0] - x), abs(body.at[1] - y)) <= size + max(body.span) + 1
            )
        return self._cover(self.changed_doors, attacker, target, diagonals, bystanders, prone)

    def _spread(self, area: Area, caster: Body, at: Cell, diagonals: str) -> Spread:
        at = (at[0], at[1])
        source = Body(at, (1, 1), caster.elevation, caster.level) if area.shape == "burst" else caster
        return self._memory.spread(self.changed_doors, area, source, at, diagonals)

    def area(self, area: Area, caster: Body, at: Cell, diagonals: str) -> tuple[Cell, ...]:
        """The squares, row by row, of a burst centred on `at`, or of a cone or line aimed at it."""
        return self._spread(area, caster, at, diagonals).cells

    def caught(self, area: Area, caster: Body, at: Cell, diagonals: str, body: Body) -> bool:
        """The area is on the caster's level, and a difference in elevation adds to the distance."""
        return self._spread(area, caster, at, diagonals).catches(body)

    def pushed(
        self, body: Body, away_from: Body, steps: int, diagonals: str, others: tuple[Body, ...]
    ) -> tuple[Cell, ...]:
        """The `at` after each step. A push stops before a wall, a prop, the map's edge or one of `others`."""
        return self._memory.moves.pushed(self.changed_doors, body, away_from, steps, diagonals, others)

    def doors_beside(self, body: Body) -> list[str]:
        """The doors, secret and locked ones too, that touch one of the token's squares or a square next to it."""
        return self._memory.doors_beside(body)

    def route(self, mover: Mover, goal: Cell, limit: float, straight_finish: int = 0) -> Route:
        """The cheapest legal way and, among those, one that provokes least. Raises `NoRoute`."""
        return self._memory.moves.route(self.changed_doors, mover, (goal[0], goal[1]), limit, straight_finish)

    def check_stop(self, mover: Mover, goal: Cell) -> None:
        """Raises `NoRoute` unless a move can end there."""
        self._memory.moves.check_stop(self.changed_doors, mover, goal)

    def follow(self, mover: Mover, path: Sequence[Cell], limit: float, straight_finish: int = 0) -> Route:
        """Checks the given squares, joining waypoints by straight steps. Raises `NoRoute`."""
        return self._memory.moves.follow(self.changed_doors, mover, path, limit, straight_finish)

    def reach(self, mover: Mover, limit: float, straight_finish: int = 0) -> Mapping[Cell, float]:
        """Where the mover can stop, other than where it is, with the cost."""
        return self._memory.moves.reach(self.changed_doors, mover, limit, straight_finish)


_OPEN_GROUND = BattleMap.from_data({})
