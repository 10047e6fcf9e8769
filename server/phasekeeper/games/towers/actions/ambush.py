"""Revealing a combatant and putting it up now."""

from collections.abc import Iterable

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Entered
from phasekeeper.games.towers.rules import clock, initiative
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.secrecy import entry_seen


class Ambush(Flipping[Entered], kw_only=True):
    names = ("ambush",)

    actor: Id

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        hint = say("Reveals it and puts it up now.")
        for name, each in context.state.combatants.items() if context.gm_directs else ():
            if (each.hidden or each.reserve) and not each.defeated:
                label = say("Ambush: {name}", name=each.name)
                yield offer({"do": "ambush", "actor": name}, label, "aside", hint=hint, role="ambush")

    def perform(self, play: Play) -> Entered:
        me, result = play.known(self.actor), Entered(actor=self.actor)
        waiting.require_none(play)
        if not play.state.started or me.defeated:
            raise Refusal("not-allowed", say("Only someone standing in a started fight can ambush."))
        me.hidden = me.reserve = False
        if not me.precedence:
            initiative.bring_in(play, self.actor, play.state.phase, result)
        clock.place(play.state, self.actor, None)
        clock.put_up(play, self.actor)
        play.counts = True
        return result

    def seen(self, play: Play, result: Entered) -> Entered | None:
        return entry_seen(play, result)

    def worded(self, play: Play, result: Entered) -> Report:
        return report(say("Ambush: {name} is up", name=play.name(result.actor)), actor=result.actor)
