"""Taking the steps of a move."""

from collections.abc import Sequence

from phasekeeper.games.towers.model.notes import Opened
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.model.state import Combatant, Pending, StepAhead, TowersState
from phasekeeper.games.towers.rules.climbing import places_along
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, is_passable, leeway, others_in_the_way, put
from phasekeeper.games.towers.rules.opportunity import first_provoked
from phasekeeper.geometry.records import Body, Cell

Others = Sequence[tuple[str, Combatant]]


def _met(play: Play, others: Others, mine: Body) -> str | None:
    for name, other in others:
        there, apart = body(other), leeway(mine.span, other.span)
        near = abs(there.at[0] - mine.at[0]) <= apart and abs(there.at[1] - mine.at[1]) <= apart
        if near and play.map.overlap(mine, there):
            return name
    return None


def _cut_short(play: Play, me: Combatant, others: Others, pending: Pending, way: list[Cell]) -> None:
    """Ends the move before anyone whom its plan didn't know of. Allies can be passed, but not stopped on."""
    count, blocker, places = len(way), None, places_along(body(me), pending.steps)
    enemies = [each for each in others if not is_passable(me, *each)]
    for place, there in enumerate(places if enemies else ()):
        if blocker := _met(play, enemies, there):
            count = place
            break
    while count and (occupant := _met(play, others, places[count - 1])):
        count, blocker = count - 1, blocker or occupant
    if blocker:
        pending.steps, pending.result.stopped_by = pending.steps[:count], blocker
        del way[count:]


def _squares(steps: Sequence[StepAhead]) -> list[Cell]:
    return [(step.x, step.y) for step in steps]


def _may_meet(state: TowersState, me: Combatant, way: list[Cell]) -> bool:
    """Tokens of one square each meet only on the very same square, and an ally only on the last."""
    for other in state.combatants.values():
        if not other.defeated and (
            other.span != (1, 1) or (other.at == way[-1] if other.side == me.side else other.at in way)
        ):
            return True
    return False


def is_clear(play: Play, actor: str, steps: Sequence[StepAhead]) -> bool:
    """Whether these steps can be taken in one go, but for opportunity attacks."""
    plain = not any(step.doors or step.elevation is not None for step in steps)
    return plain and not (steps and _may_meet(play.state, play.state.combatants[actor], _squares(steps)))


def take_steps(play: Play, actor: str, steps: Sequence[StepAhead], result: Acted) -> None:
    """Only the last of them can open a door or change height."""
    last = steps[-1]
    put(play, actor, (last.x, last.y), last.elevation, last.offset)
    if play.is_read:
        result.moved, result.path = last.cost, [*(result.path or ()), *_squares(steps)]
    if last.elevation is not None:
        result.elevation = last.elevation
    for door in last.doors:
        play.state.doors = {**play.state.doors, door: "open"}
        play.notes.append(Opened(actor))


def walk(play: Play, pending: Pending, overrules: bool | None) -> list[str]:
    """Walks until the steps run out or the next would provoke. Gives whom it provokes."""
    state, result = play.state, pending.result
    me = state.combatants[result.actor]
    way = _squares(pending.steps)
    if not overrules and _may_meet(state, me, way):
        _cut_short(play, me, others_in_the_way(state, result.actor), pending, way)
    enemies: list[str] = []
    while way and not enemies:
        # An open door can put the next square in someone's reach, and a climb out of it, so each ends a leg.
        count = 0
        for step in pending.steps:
            count += 1
            if step.doors or step.elevation is not None:
                break
        if pending.steps_provoke:
            count, enemies = first_provoked(
                play, result.actor, [body(me).at, *way[: count - 1]], pending.offered
            )
        if count:
            take_steps(play, result.actor, pending.steps[:count], result)
            pending.steps = pending.steps[count:]
            del way[:count]
    return enemies
