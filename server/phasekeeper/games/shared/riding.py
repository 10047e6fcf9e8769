"""Riders, who go where their mounts go."""

from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.state import Participant, State
from phasekeeper.engine.text import say
from phasekeeper.games.shared.arena import Arena, body_of
from phasekeeper.geometry.records import Body


def riders_of(state: State, mount: str) -> list[str]:
    """With those who ride them in turn."""
    found = [mount]
    for carrier in found:
        found += (
            name for name, each in state.combatants.items() if each.rides == carrier and name not in found
        )
    return found[1:]


def saddled_with(state: State, name: str) -> set[str]:
    """Its riders and what it rides. They are never in each other's way."""
    found, mount = set(riders_of(state, name)), state.combatants[name].rides
    while mount and mount not in found:
        found.add(mount)
        mount = state.combatants[mount].rides
    return found


def is_astride(arena: Arena, rider: Participant, mount: Participant) -> bool:
    mine, theirs = body_of(rider), body_of(mount)
    if not (mine and theirs):
        return False
    return arena.map.contains(mine) and arena.map.grid.flat_distance(mine, theirs, "equidistant") == 0


def _put_on(rider: Participant, mount: Participant) -> None:
    rider.at, rider.offset, rider.level = mount.at, mount.offset, mount.level
    rider.elevation = max(rider.elevation, mount.elevation)


def carry(arena: Arena, name: str, before: Body | None) -> None:
    """Moves its riders as far as it has moved from `before`."""
    combatants, grid = arena.state.combatants, arena.map.grid
    mount, after = combatants[name], body_of(combatants[name])
    for rider_name in [other for other, each in combatants.items() if each.rides == name]:
        rider = combatants[rider_name]
        was = body_of(rider)
        if after is None:
            rider.rides = None
            continue
        if before and was:
            (x, y), (x0, y0), (x1, y1) = (grid.centres(each)[0] for each in (was, before, after))
            rider.at = grid.cell_at(point := (x + x1 - x0, y + y1 - y0))
            dx, dy = (
                round(real - whole, 6) for real, whole in zip(point, grid.centre(rider.at), strict=True)
            )
            rider.offset = (dx, dy) if grid.family == "gridless" and (dx or dy) else None
            rider.elevation, rider.level = (
                round(rider.elevation + (after.elevation - before.elevation), 6),
                mount.level,
            )
        if not is_astride(arena, rider, mount):
            _put_on(rider, mount)
        carry(arena, rider_name, was)


def check_mount(arena: Arena, name: str) -> None:
    combatants = arena.state.combatants
    if (mount := combatants[name].rides) is None:
        return
    if mount not in combatants:
        raise unknown(say("combatant"), mount, combatants, path=["rides"])
    if mount == name or mount in riders_of(arena.state, name):
        reason = say("{name} can't ride itself, or someone who rides it.", name=combatants[name].name)
        raise Refusal("invalid", reason, path=["rides"])


def seat(arena: Arena, name: str) -> None:
    """Puts a rider on its mount, unless it is there already."""
    check_mount(arena, name)
    rider = arena.state.combatants[name]
    if (
        rider.rides
        and (mount := arena.state.combatants[rider.rides]).at
        and not is_astride(arena, rider, mount)
    ):
        before = body_of(rider)
        _put_on(rider, mount)
        carry(arena, name, before)
