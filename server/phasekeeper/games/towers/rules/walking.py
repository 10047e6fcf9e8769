"""Taking the steps of a move."""

from collections.abc import Sequence

from phasekeeper.games.towers.model.notes import Opened
from phasekeeper.games.towers.model.state import Combatant, Pending, StepAhead
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, leeway, others_near, threatens
from phasekeeper.games.towers.rules.opportunity import in_reach
from phasekeeper.geometry.records import Body

Others = Sequence[tuple[str, Combatant]]


def _met(play: Play, me: Combatant, others: Others, step: StepAhead) -> str | None:
    for name, other in others:
        there, apart = body(other), leeway(me.span, other.span)
        near = abs(there.at[0] - step.x) <= apart and abs(there.at[1] - step.y) <= apart
        if near and play.map.overlap(Body((step.x, step.y), me.span, me.elevation, me.level), there):
            return name
    return None


def _cut_short(play: Play, me: Combatant, others: Others, pending: Pending) -> None:
    """Ends the move before anyone whom its plan didn't know of. Allies can be passed, but not stopped on."""
    steps, count, blocker = pending.steps, len(pending.steps), None
    enemies = [each for each in others if each[1].side != me.side]
    for place, step in enumerate(steps if enemies else ()):
        if blocker := _met(play, me, enemies, step):
            count = place
            break
    while count and (occupant := _met(play, me, others, steps[count - 1])):
        count, blocker = count - 1, blocker or occupant
    if blocker:
        pending.steps, pending.result.stopped_by = steps[:count], blocker


def walk(play: Play, pending: Pending, overrules: bool | None) -> list[str]:
    """Walks until the steps run out or the next would provoke. Gives whom it provokes."""
    state, result = play.state, pending.result
    me = state.combatants[result.actor]
    here = body(me).at
    farthest = max(max(abs(step.x - here[0]), abs(step.y - here[1])) for step in pending.steps)
    others = others_near(state, result.actor, here, farthest + 1)
    if others and not overrules:
        _cut_short(play, me, others, pending)
    threats = [
        (name, other)
        for name, other in (others if pending.steps_provoke else ())
        if name not in pending.offered and threatens(state, other, me)
    ]
    path, enemies = [], []
    for step in pending.steps:
        if threats and (enemies := [name for name, other in threats if in_reach(play, other, me, here)]):
            break
        for door in step.doors:
            state.doors = {**state.doors, door: "open"}
            play.notes.append(Opened(result.actor))
        path.append(here := (step.x, step.y))
    if path:
        me.at, result.moved, result.path = (
            here,
            pending.steps[len(path) - 1].cost,
            [*(result.path or ()), *path],
        )
        pending.steps = pending.steps[len(path) :]
    return enemies
