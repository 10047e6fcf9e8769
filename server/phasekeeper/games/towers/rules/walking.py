"""Taking the steps of a move."""

from collections.abc import Sequence

from phasekeeper.games.towers.model.notes import Opened
from phasekeeper.games.towers.model.state import Combatant, Pending
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.opportunity import first_provoked
from phasekeeper.geometry.records import Cell

Others = Sequence[tuple[str, Combatant]]


def _met(play: Play, me: Combatant, others: Others, square: Cell) -> str | None:
    there = body(me).moved_to(square)
    return next((name for name, other in others if play.map.overlap(there, body(other))), None)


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


def walk(play: Play, pending: Pending, overrules: bool | None) -> list[str]:
    """Walks until the steps run out or the next would provoke. Gives whom it provokes."""
    state, result = play.state, pending.result
    me = state.combatants[result.actor]
    way = [(step.x, step.y) for step in pending.steps]
    # Two tokens of one square each meet only on the very same square.
    others = [
        (name, other)
        for name, other in state.combatants.items()
        if (other.at in way or (other.at and not other.span == me.span == (1, 1)))
        and other is not me
        and other.stands
    ]
    if others and not overrules:
        _cut_short(play, me, others, pending, way)
    enemies: list[str] = []
    if way and pending.steps_provoke:
        left, enemies = first_provoked(play, result.actor, [body(me).at, *way[:-1]], pending.offered)
        del way[left:]
    if way:
        for step in pending.steps[: len(way)]:
            for door in step.doors:
                state.doors = {**state.doors, door: "open"}
                play.notes.append(Opened(result.actor))
        me.at, result.moved, result.path = way[-1], step.cost, [*(result.path or ()), *way]
        pending.steps = pending.steps[len(way) :]
    return enemies
