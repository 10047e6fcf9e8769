"""The GM takes a combatant out of the fight."""

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.report import Report
from phasekeeper.games.shared.corrections import removal_report
from phasekeeper.games.shared.roster import dismiss
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.acting import drop_pending, settle
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play


class Removed(About, kw_only=True):
    name: str
    #: Whether players could see it.
    public: bool


class Remove(TowersCommand[Removed], kw_only=True):
    names = ("remove",)

    actor: Id

    def perform(self, play: Play) -> Removed:
        state = play.state
        play.require_seen(self.actor)
        clock.place(state, self.actor, None)
        if state.pending and state.pending.result.actor == self.actor:
            drop_pending(play)
        gone = dismiss(play, self.actor)
        return Removed(actor=self.actor, name=gone.name, public=not gone.hidden, resumed=settle(play))

    def seen(self, play: Play, result: Removed) -> Removed | None:
        return Removed(actor=result.actor, name=result.name, public=True) if result.public else None

    def worded(self, play: Play, result: Removed) -> Report:
        return removal_report(result.actor, result.name)
