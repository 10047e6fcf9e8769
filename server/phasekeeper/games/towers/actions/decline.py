"""Letting an opportunity attack pass."""

from collections.abc import Iterable

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Deed
from phasekeeper.games.towers.rules.acting import resume
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.opportunity import DECISION
from phasekeeper.games.towers.rules.secrecy import (
    answer_seen,
)


class Decline(Flipping[Deed], kw_only=True):
    names = ("decline",)
    who = "actor"

    actor: Id

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        for actor in (owed.actor for owed in context.state.waiting if context.controls(owed.actor)):
            yield offer(
                {"do": "decline", "actor": actor}, say("{name} declines", name=context.name(actor)), "prompt"
            )

    def perform(self, play: Play) -> Deed:
        play.require_seen(self.actor)
        waiting.answer(play, self.actor, DECISION)
        if resumed := resume(play):
            return Deed(actor=self.actor, moved=resumed.moved, attack=resumed.attack, resumed=resumed)
        return Deed(actor=self.actor)

    def seen(self, play: Play, result: Deed) -> Deed | None:
        return answer_seen(play, result)

    def worded(self, play: Play, result: Deed) -> Report:
        return report(
            say("{name} lets the opportunity pass", name=play.name(result.actor)), actor=result.actor
        )
