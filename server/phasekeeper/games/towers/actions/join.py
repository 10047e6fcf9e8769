"""Bringing a reserve into the fight."""

from collections.abc import Iterable

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Entered
from phasekeeper.games.towers.model.specs import Phase
from phasekeeper.games.towers.rules import clock, initiative
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import real_cards
from phasekeeper.games.towers.rules.secrecy import entry_seen


class Join(Flipping[Entered], kw_only=True):
    names = ("join",)

    actor: Id
    phase: Phase | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        for name, each in context.state.combatants.items() if context.gm_directs else ():
            if each.reserve and not each.defeated:
                label, cards = say("{name} joins", name=each.name), real_cards(context, [name])
                yield offer({"do": "join", "actor": name}, label, "aside", *cards, role="join")

    def perform(self, play: Play) -> Entered:
        me, result = play.known(self.actor), Entered(actor=self.actor)
        if not play.state.started:
            raise Refusal("not-allowed", say("Start the fight first."))
        if not me.reserve or me.defeated:
            raise Refusal("not-allowed", say("{name} isn't waiting in reserve.", name=me.name))
        initiative.bring_in(play, self.actor, me.next if self.phase is None else self.phase, result)
        clock.move_on(play, play.state.stopped)
        return result

    def seen(self, play: Play, result: Entered) -> Entered | None:
        return entry_seen(play, result)

    def worded(self, play: Play, result: Entered) -> Report:
        return report(say("{name} joins the fight", name=play.name(result.actor)), actor=result.actor)
