"""`count`: copies of a combatant, each on a square of its own."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from math import dist

from phasekeeper.engine import limits
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.games.shared.arena import drawn_map
from phasekeeper.games.shared.packs import label, over_profile
from phasekeeper.geometry.records import USUAL_SHAPE, Body, Cell, Mover, NoRoute

#: How far a copy is sought, in spaces of walking. Each is tried only if the last had too little room.
_WALKS = (3, 8, 20, 60, 200)


class NoRoom(InvalidInput):
    """There are too many to fit on the map, or in a fight."""


def stem_of(combatant: str) -> str:
    """`bandit`, for `bandit-3`."""
    return re.sub(r"-[0-9]+$", "", combatant)


def unnumbered(name: str) -> str:
    """`Bandit`, for `Bandit 3`."""
    return re.sub(r" +[(#]?[0-9]+\)?$", "", name) or name


def source_of(combatant: str, written: Collection[str]) -> str:
    """The id that a scenario gives this combatant under, which for a copy isn't its own."""
    return combatant if combatant in written else stem_of(combatant)


def numbered(spec: Json, name: str, number: int, at: Cell | None) -> Json:
    """One copy. `name` is what they are all called."""
    ending = f" ({number})" if name[-1].isdigit() else f" {number}"
    # A token, a mount and a place within the square are each one combatant's.
    copy = {
        key: value for key, value in spec.items() if key not in ("count", "external_id", "rides", "offset")
    }
    copy["name"] = name[: limits.NAME_LENGTH - len(ending)] + ending
    if "character" in spec:
        copy["character"] = f"{spec['character']}-{number}"
    return copy | {"at": list(at)} if at else copy


class Room:
    """The free squares of a set-up's map. Closed doors keep copies in, and nobody is in a walker's way."""

    def __init__(self, setup: Setup, ground: object, standing: Iterable[Json]) -> None:
        self._map, self._diagonals = drawn_map(ground), setup["options"]["diagonals"]
        self._profiles: Json = setup["pack"]["profiles"]
        self._taken: dict[Cell, list[Body]] = {}
        for spec in standing:
            if body := self._body(spec):
                self._take(body)

    def _body(self, own: Json) -> Body | None:
        # An unknown profile is for the rules to name.
        spec = over_profile(self._profiles.get(own.get("profile", ""), {}), own)
        if not spec.get("at"):
            return None
        at, span = (tuple(spec.get(key, (1, 1))) for key in ("at", "span"))
        standing = spec.get("elevation", 0), spec.get("level"), spec.get("height")
        return Body(at, span, *standing, spec.get("shape") or USUAL_SHAPE)

    def _take(self, body: Body) -> None:
        for cell in self._map.cells(body):
            self._taken.setdefault(cell, []).append(body)

    def _is_free(self, body: Body) -> bool:
        others = (other for cell in self._map.cells(body) for other in self._taken.get(cell, ()))
        return not any(self._map.layout.share_floor(body, other) for other in others)

    def _nearest_first(self, body: Body) -> Iterator[Cell]:
        mover, grid = Mover(body, self._diagonals), self._map.grid
        try:
            self._map.check_stop(mover, body.at)
        except NoRoute:
            pass
        else:
            yield body.at
        for walk in _WALKS:
            costs, start = self._map.reach(mover, walk), grid.centre(body.at)
            yield from sorted(
                costs, key=lambda at: (costs[at], round(dist(grid.centre(at), start), 6), at[::-1])
            )

    def _claimed(self, body: Body, spared: Collection[Cell]) -> Iterator[Cell]:
        for at in self._nearest_first(body):
            if (at == body.at or at not in spared) and self._is_free(there := body.moved_to(at)):
                self._take(there)
                yield at

    def squares(
        self, combatant: str, spec: Json, count: int, spared: Collection[Cell] = ()
    ) -> list[Cell | None]:
        """For so many more like it. `spared` are kept for others. Those with no `at` get none."""
        if (body := self._body(spec)) is None:
            return [None] * count
        if count and not self._map.contains(body):
            raise InvalidInput([Fault(("combatants", combatant, "at"), f"{list(body.at)} is off the map.")])
        found: list[Cell | None] = [*islice(self._claimed(body, spared), count)]
        if len(found) < count:
            fix = "Lower the count, open a door, or start from another square."
            message = (
                f"Only {len(found)} more fit on the squares that can be walked to from {list(body.at)}. {fix}"
            )
            raise NoRoom([Fault(("combatants", combatant, "count"), message)])
        return found


def require_few_enough(total: int) -> None:
    if total > limits.COMBATANTS:
        message = f"The counts come to {total:,} combatants, past the limit of {limits.COMBATANTS}."
        raise NoRoom([Fault(("combatants",), message)])


def with_copies(setup: Setup, ground: object) -> Json:
    """Its combatants, with copies in place of each that has a `count`."""
    given: Json = setup["combatants"]
    require_few_enough(sum(spec.get("count", 1) for spec in given.values()))
    room = Room(setup, ground, (spec for spec in given.values() if "count" not in spec))
    starts = {tuple(spec["at"]) for spec in given.values() if spec.get("count") and spec.get("at")}
    combatants: Json = {}
    for key, spec in given.items():
        if "count" not in spec:
            combatants[key] = spec
            continue
        for number, at in enumerate(room.squares(key, spec, spec["count"], starts), 1):
            if (copy := f"{key}-{number}") in given and "count" not in given[copy]:
                message = f'This makes a "{copy}", and there is one already. Rename one of the two.'
                raise InvalidInput([Fault(("combatants", key, "count"), message)])
            name = label(key, spec.get("name"))
            combatants[copy] = numbered(spec, name, number, at) | (
                {"name": name} if spec["count"] == 1 else {}
            )
    return combatants
