"""The GM adds a combatant."""

from functools import partial
from typing import Annotated

from phasekeeper.engine.declaring import INLINE, Id, Some
from phasekeeper.engine.records import typed
from phasekeeper.engine.report import Report
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.corrections import addition_report
from phasekeeper.games.shared.roster import enlist
from phasekeeper.games.towers.model.results import Entered
from phasekeeper.games.towers.model.specs import Newcomer
from phasekeeper.games.towers.rules import carry_over, flips, initiative
from phasekeeper.games.towers.rules.acting import settle
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.recruiting import recruit
from phasekeeper.games.towers.rules.secrecy import entry_seen


class Add(TowersCommand[Entered], kw_only=True):
    names = ("add",)

    actor: Id
    #: Still to be laid over its ready-made profile.
    spec: Annotated[Json, Some(Newcomer), INLINE]

    def perform(self, play: Play) -> Entered:
        state, result = play.state, Entered(actor=self.actor)
        enlist(play, self.actor, self.spec, partial(recruit, play))
        me, carried = state.combatants[self.actor], typed(self.spec, Newcomer).carried
        flips.ensure_deck(play, state.deck_of(self.actor))
        if carried and me.kind == "pc":
            if state.started:
                carry_over.restore(play, self.actor, carried, with_discards=True)
            else:
                carry_over.await_start(play, self.actor, carried)
        if state.started and me.stands:
            initiative.bring_in(play, self.actor, me.next, result)
        result.resumed = settle(play)
        return result

    def seen(self, play: Play, result: Entered) -> Entered | None:
        return entry_seen(play, result)

    def worded(self, play: Play, result: Entered) -> Report:
        return addition_report(play, result.actor)
