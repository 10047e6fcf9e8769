"""Letting an opportunity attack or a reaction pass."""

from collections.abc import Iterable

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id, Word
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Deed
from phasekeeper.games.towers.rules import reactions
from phasekeeper.games.towers.rules.acting import resume, settle
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.opportunity import DECISION
from phasekeeper.games.towers.rules.secrecy import answer_seen


class Decline(Flipping[Deed], kw_only=True):
    names = ("decline",)
    who = "actor"

    actor: Id
    #: Left out, the first that it owes.
    decision: Word | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        owing = [owed.actor for owed in context.state.waiting]
        for owed in (each for each in context.state.waiting if context.controls(each.actor)):
            name, is_plain = context.name(owed.actor), owed.decision == DECISION
            command = cls(
                do="decline",
                actor=owed.actor,
                decision=owed.decision if owing.count(owed.actor) > 1 else None,
            )
            label = (
                say("{name} declines", name=name)
                if is_plain
                else say(
                    "{name} declines {reaction}", name=name, reaction=context.pack.traits[owed.decision].name
                )
            )
            yield offer(command.written(), label, "prompt")

    def perform(self, play: Play) -> Deed:
        play.require_seen(self.actor)
        owed = (each.decision for each in play.state.waiting if each.actor == self.actor)
        if (decision := self.decision or next(owed, DECISION)) == DECISION:
            waiting.answer(play, self.actor, DECISION)
            result = Deed(actor=self.actor, resumed=resume(play))
        else:
            reactions.strike_off(play, reactions.owed_by(play, self.actor, decision))
            result = Deed(actor=self.actor, reaction=decision, resumed=settle(play))
        if resumed := result.resumed:
            result.moved, result.attack, result.power = resumed.moved, resumed.attack, resumed.power
        return result

    def seen(self, play: Play, result: Deed) -> Deed | None:
        return answer_seen(play, result)

    def worded(self, play: Play, result: Deed) -> Report:
        name = play.name(result.actor)
        title = (
            say("{name} declines {reaction}", name=name, reaction=play.pack.traits[result.reaction].name)
            if result.reaction
            else say("{name} lets the opportunity pass", name=name)
        )
        return report(title, actor=result.actor)
