"""Follows blind choices through a log by their commands, so that nothing depends on what was chosen."""

from typing import Any, NamedTuple

from phasekeeper.engine.events import fold
from phasekeeper.engine.game import Game
from phasekeeper.engine.log import Log, entries_of
from phasekeeper.engine.values import Json


class ChoiceTrail(NamedTuple):
    #: After each entry: the choice that each actor has in, by the `seq` that made it.
    held: list[dict[str, int]]
    #: What each choice that a reveal opened was, by the `seq` that made it.
    opened: dict[int, Json]


def choice_trail(rules: Game[Any], log: Log) -> ChoiceTrail:
    held: list[dict[str, int]] = [{}]
    opened: dict[int, Json] = {}
    state: Json = {"sealed": {}}
    for entry in entries_of(log, 1):
        before, chosen = held[-1], state["sealed"]
        state = fold(state, (event for event in entry.events if event.path[0] == "sealed"))
        if entry.kind == "sealed":
            held.append(before | {entry.command["actor"]: entry.seq})
        elif entry.kind in ("undo", "redo"):
            last = log[entry.seq - 1]
            held.append(held[(last.undoable if entry.kind == "undo" else last.redoable) - 1])
        else:
            held.append({actor: seq for actor, seq in before.items() if actor in state["sealed"]})
            rule = rules.commands.get(entry.command["do"])
            if rule and rule.reveals:
                gone = chosen.keys() - state["sealed"].keys()
                opened |= {seq: chosen[actor] for actor, seq in before.items() if actor in gone}
    return ChoiceTrail(held, opened)
