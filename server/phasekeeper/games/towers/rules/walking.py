"""Taking the steps of a move."""

from collections.abc import Sequence

from phasekeeper.games.towers.model.notes import Opened
from phasekeeper.games.towers.model.state import Combatant, Pending
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, leeway, others_standing
from phasekeeper.games.towers.rules.opportunity import first_provoked
from phasekeeper.geometry.records import Cell

Others = Sequence[tuple[str, Combatant]]


def _met(play: Play, me: Combatant, others: Others, square: Cell) -> str | None:
    for name, other in others:
        there, apart = body(other), leeway(me.span, other.span)
        near = abs(there.at[0] - square[0]) <= apart and abs(there.at[1] - square[1]) <= apart
        if near and play.map.overlap(body(me).moved_to(square), there):
            return name
    return None


def _cut_short(play: Play, me: Combatant, others: Others, pending: Pending, way: list[Cell]) -> None:
    """Ends the move before anyone whom its plan didn't know of. Allies can be passed, but not stopped on."""
    count, blocker = len(way), None
    enemies = [each for each in others if each[1].side != me.side]
    for place, square in enumerate(way if enemies else ()):
        if blocker := _met(play, me, enemies, square):
            count = place
            break
    while count and (occupant := _met(play, me, others, way[count - 1])):
        count, blocker = count - 1, blocker or occupant
    if blocker:
        pending.steps, pending.result.stopped_by = pending.steps[:count], blocker
        del way[count:]


def _take_steps(play: Play, me: Combatant, pending: Pending, squares: list[Cell]) -> None:
    """Only the last of them can open a door."""
    last, result = pending.steps[len(squares) - 1], pending.result
    me.at, result.moved, result.path = squares[-1], last.cost, [*(result.path or ()), *squares]
    pending.steps = pending.steps[len(squares) :]
    for door in last.doors:
        play.state.doors = {**play.state.doors, door: "open"}
        play.notes.append(Opened(result.actor))


def walk(play: Play, pending: Pending, overrules: bool | None) -> list[str]:
    """Walks until the steps run out or the next would provoke. Gives whom it provokes."""
    state, result = play.state, pending.result
    me = state.combatants[result.actor]
    way = [(step.x, step.y) for step in pending.steps]
    # Tokens of one square each meet only on the very same square.
    for other in () if overrules else state.combatants.values():
        if (other.at in way or other.span != (1, 1)) and not other.defeated:
            _cut_short(play, me, others_standing(state, result.actor), pending, way)
            break
    enemies: list[str] = []
    while way and not enemies:
        # An open door can put the next square in someone's reach, so each door ends a leg.
        count = 0
        for step in pending.steps:
            count += 1
            if step.doors:
                break
        if pending.steps_provoke:
            count, enemies = first_provoked(
                play, result.actor, [body(me).at, *way[: count - 1]], pending.offered
            )
        if count:
            _take_steps(play, me, pending, way[:count])
            del way[:count]
    return enemies
