"""An encounter's map and doors, and what a viewer may know of them."""

from collections.abc import Mapping
from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.events import ABSENT
from phasekeeper.engine.values import Json, pick
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.obstacles import Wall
from phasekeeper.geometry.records import Body

_PLAIN_TO_SEE = ("from", "to", "kind", "height", "levels", "one_way", "threshold", "stops_movement", "cover")


def drawn_map(ground: object) -> BattleMap:
    return ground if isinstance(ground, BattleMap) else BattleMap.open_ground()


def battle_map(context: Context) -> BattleMap:
    """With the doors as they stand. A fight with no map is on open ground."""
    return drawn_map(context.ground).with_doors(context.state["doors"])


def body_of(combatant: Mapping[str, Any]) -> Body | None:
    at = combatant["at"]
    if at is None:
        return None
    width, height = combatant["span"]
    return Body((at[0], at[1]), (width, height), combatant["elevation"], combatant["level"])


def set_door(context: Context, name: str, state: str) -> None:
    """Only what differs from the drawn map is kept in the state, where undo can reach it."""
    drawn = drawn_map(context.ground).doors[name]
    context.put(("doors", name), ABSENT if state == drawn else state)


def doors_view(context: Context) -> dict[str, str]:
    """A player sees no secret door, and can't tell a locked door from a closed one."""
    ground = battle_map(context)
    if context.is_gm:
        return dict(ground.doors)
    walls = ground.layout.walls.doors
    return {name: outwardly(state) for name, state in ground.doors.items() if not walls[name].secret}


def outwardly(state: str) -> str:
    return "open" if state == "open" else "closed"


def map_view(context: Context) -> Json | None:
    if context.ground is None:
        return None
    ground = battle_map(context)
    data = ground.data()
    if context.is_gm:
        return data
    walls = [_wall_seen(wall, ground.doors.get(wall.name)) for wall in ground.layout.walls]
    return {
        **pick(data, "size", "grid", "levels", "frame", "props"),
        "walls": [wall for wall in walls if wall],
    }


def _wall_seen(wall: Wall, door: str | None) -> Json | None:
    seen = pick(dict(wall.data), *_PLAIN_TO_SEE)
    if door is None:
        return seen
    if wall.secret:
        return None if door == "open" else seen
    return seen | {"name": wall.name, "door": outwardly(door)}
