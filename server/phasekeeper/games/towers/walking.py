"""Taking the steps of a move."""

from typing import Any

from phasekeeper.games.shared.maps import battle_map
from phasekeeper.games.towers.movement import body, others_near
from phasekeeper.games.towers.opportunity import provoked
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.state import Pending
from phasekeeper.geometry.records import Body


def _open_steps(play: Play, actor: str, steps: list[list[Any]]) -> tuple[list[list[Any]], str | None]:
    """Cuts the move short at anyone whom its plan didn't know of, and says who that was."""
    me = play[actor]
    start = body(me)

    def met(step: list[Any], stopping: bool) -> str | None:
        here = Body((step[0], step[1]), *start[1:])
        for name, other in others_near(play.fight, actor, here, margin=0):
            if (stopping or other["side"] != me["side"]) and battle_map(play.context).overlap(
                here, body(other)
            ):
                return name
        return None

    count, blocker = len(steps), None
    for place, step in enumerate(steps):
        if blocker := met(step, stopping=False):
            count = place
            break
    while count and (occupant := met(steps[count - 1], stopping=True)):
        count, blocker = count - 1, blocker or occupant
    return steps[:count], blocker


def walk(play: Play, pending: Pending) -> tuple[Pending, list[str]]:
    """Walks until the steps run out or the next would provoke. Gives what is left, and whom it provokes."""
    actor, steps, result = pending["command"]["actor"], pending["steps"], pending["result"]
    if not steps:
        return pending, []
    if not pending["command"].get("overrule"):
        steps, blocker = _open_steps(play, actor, steps)
        if blocker:
            result = result | {"stopped_by": blocker}
    here = body(play[actor])
    taken, enemies = 0, []
    for x, y, _, doors in steps:
        if pending["steps_provoke"] and (enemies := provoked(play.context, actor, here, pending["offered"])):
            break
        for door in doors:
            play.context.put(("doors", door), "open")
            play.note("opened", actor)
        here, taken = Body((x, y), *here[1:]), taken + 1
    if taken:
        play.context.update(actor, at=list(here.at))
        result = result | {
            "moved": steps[taken - 1][2],
            "path": result["path"] + [step[:2] for step in steps[:taken]],
        }
    return {**pending, "steps": steps[taken:], "result": result}, enemies
