"""Leaving the clock, to act just before or after someone else."""

from collections.abc import Iterable

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.ruling import Ruling, require_turn
from phasekeeper.games.towers.rules.secrecy import overruled_seen


class Hold(TowersCommand[About], kw_only=True):
    names = ("hold",)
    who = "actor"

    actor: Id
    overrule: bool | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if actor := context.own_turn:
            hint = say("Leave the clock, and act just before or after someone else.")
            yield offer({"do": "hold", "actor": actor}, say("Hold"), "turn", hint=hint)

    def perform(self, play: Play) -> About:
        state, ruling = play.state, Ruling(self.overrule)
        me = require_turn(play, self.actor, ruling)
        latest = max(each.held or 0 for each in state.combatants.values())
        clock.place(state, self.actor, None)
        me.held = latest + 1
        state.holding.append(self.actor)
        clock.move_on(play, state.stopped)
        return About(actor=self.actor, overruled=ruling.overruled)

    def seen(self, play: Play, result: About) -> About | None:
        return (
            About(actor=result.actor, overruled=overruled_seen(result)) if play.sees(result.actor) else None
        )

    def worded(self, play: Play, result: About) -> Report:
        return report(say("{name} holds", name=play.name(result.actor)), actor=result.actor)
