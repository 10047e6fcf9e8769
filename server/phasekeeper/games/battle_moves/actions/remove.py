"""`remove`: a combatant leaves. Choices aimed at it stay sealed, since dropping them would show their aim."""

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.report import Report
from phasekeeper.games.battle_moves.model.results import Beats
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import battle_with
from phasekeeper.games.battle_moves.rules.commands import WithBeats
from phasekeeper.games.battle_moves.rules.rounds import settle
from phasekeeper.games.battle_moves.rules.secrecy import beats_seen
from phasekeeper.games.shared.corrections import removal_report
from phasekeeper.games.shared.roster import dismiss


class BattlerRemoved(Beats):
    actor: str
    name: str
    #: It wasn't hidden.
    public: bool


class RemoveBattler(WithBeats[BattlerRemoved]):
    """It is offered beside each `set`."""

    names = ("remove",)

    actor: Id

    def run(self, context: MovesContext) -> BattlerRemoved:
        if battle := battle_with(context, self.actor):
            battle.take_out(self.actor)
        for token in context.state.combatants.values():
            if token.part_of == self.actor:
                token.part_of = None
        leaving = dismiss(context, self.actor)
        if battle:
            settle(battle)
        return BattlerRemoved(
            battle.beats if battle else [], self.actor, leaving.name, public=not leaving.hidden
        )

    def tell_own(self, context: MovesContext, result: BattlerRemoved) -> BattlerRemoved | None:
        told = BattlerRemoved(beats_seen(context, result.beats), result.actor, result.name, result.public)
        return told if result.public else None

    def report_own(self, context: MovesContext, result: BattlerRemoved) -> Report:
        return removal_report(result.actor, result.name)
