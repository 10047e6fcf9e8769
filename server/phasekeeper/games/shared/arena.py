"""A fight on its map: the doors, and what a viewer may know of them."""

from collections.abc import Mapping
from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.state import Participant
from phasekeeper.engine.values import Json, pick
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.obstacles import Wall
from phasekeeper.geometry.records import USUAL_SHAPE, Body

_PLAIN_TO_SEE = ("from", "to", "kind", "height", "levels", "one_way", "threshold", "stops_movement", "cover")


def drawn_map(ground: object) -> BattleMap:
    """A fight with no map is on open ground."""
    return ground if isinstance(ground, BattleMap) else BattleMap.open_ground()


class Arena(Context):
    __slots__ = ("_map",)
    _map: tuple[object, Mapping[str, str], BattleMap]

    @property
    def map(self) -> BattleMap:
        """With the doors as they stand."""
        try:
            ground, doors, found = self._map
            if doors is self.state.doors and ground is self.ground:
                return found
        except AttributeError:
            pass
        found = drawn_map(self.ground).with_doors(self.state.doors)
        self._map = self.ground, self.state.doors, found
        return found


def body_of(combatant: Participant) -> Body | None:
    if (at := combatant.at) is None:
        return None
    # A spec has checked the shape.
    shape: Any = combatant.shape or USUAL_SHAPE
    return Body(
        at,
        combatant.span,
        combatant.elevation,
        combatant.level,
        combatant.height,
        shape,
        combatant.offset or (0, 0),
    )


def set_door(arena: Arena, name: str, state: str) -> None:
    """Only what differs from the drawn map is kept in the state, where undo can reach it."""
    doors = {**arena.state.doors, name: state}
    if state == drawn_map(arena.ground).doors[name]:
        del doors[name]
    arena.state.doors = doors


def doors_view(arena: Arena) -> dict[str, str]:
    """A player sees no secret door, and can't tell a locked door from a closed one."""
    if arena.is_gm:
        return dict(arena.map.doors)
    walls = arena.map.layout.walls.doors
    return {name: outwardly(state) for name, state in arena.map.doors.items() if not walls[name].secret}


def outwardly(state: str) -> str:
    return "open" if state == "open" else "closed"


def map_view(arena: Arena) -> Json | None:
    if arena.ground is None:
        return None
    data = arena.map.data()
    if arena.is_gm:
        return data
    walls = [_wall_seen(wall, arena.map.doors.get(wall.name)) for wall in arena.map.layout.walls]
    return {
        **pick(data, "size", "grid", "levels", "frame", "props", "rough"),
        "walls": [wall for wall in walls if wall],
    }


def _wall_seen(wall: Wall, door: str | None) -> Json | None:
    seen = pick(dict(wall.data), *_PLAIN_TO_SEE)
    if door is None:
        return seen
    if wall.secret:
        return None if door == "open" else seen
    return seen | {"name": wall.name, "door": outwardly(door)}
