"""What anyone in the fight has seen happen lately."""

from itertools import islice
from typing import Literal

from phasekeeper.engine.records import Record, typed
from phasekeeper.games.towers.analysis.knowledge import is_unknown_to
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.rules.context import Play

Manner = Literal["blow", "move", "other"]
_COMMANDS_RECALLED = 300


class _Logged(Record):
    """The part of an action's result that matters here."""

    actor: str
    action: str
    phase: int
    cost: int


def manner_of(entry: PackAction) -> Manner:
    if entry.kind in ("attack", "charge") or entry.harms:
        return "blow"
    return "move" if entry.kind == "move" else "other"


class Recollection:
    __slots__ = ("began", "last_blow", "moved", "paused", "ready")

    def __init__(self, began: int) -> None:
        self.began = began
        #: The phase of the latest attack, or else of the fight's start.
        self.last_blow = began
        #: Those whose latest action was no attack.
        self.paused: set[str] = set()
        #: By combatant: the phase that it came up after its latest action, and when it last moved.
        self.ready: dict[str, int] = {}
        self.moved: dict[str, int] = {}

    def note(self, actor: str, manner: Manner, phase: int, cost: int) -> None:
        self.ready[actor] = phase + cost
        if manner == "blow":
            self.last_blow = phase
            self.paused.discard(actor)
        else:
            self.paused.add(actor)
            if manner == "move":
                self.moved[actor] = phase


def recalled(play: Play, actor: str) -> Recollection:
    """From the log, without what those who are hidden from `actor` did."""
    everyone, actions = play.state.combatants, play.pack.actions
    logged = (
        typed(result, _Logged)
        for command, result in play.history.results()
        if command["do"] in actions and "phase" in result
    )
    seen = (
        each
        for each in logged
        if each.actor in everyone and not is_unknown_to(everyone[actor], everyone[each.actor])
    )
    deeds = list(islice(seen, _COMMANDS_RECALLED))
    past = Recollection(deeds[-1].phase if deeds else play.state.phase)
    for deed in reversed(deeds):
        past.note(deed.actor, manner_of(actions[deed.action]), deed.phase, deed.cost)
    return past
