"""One released holder letting another go first."""

from collections.abc import Iterable

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import target_field
from phasekeeper.games.towers.rules.ruling import Ruling, require_turn


class Deferred(About, kw_only=True):
    #: None for a player who can't see them.
    target: str | None = None


class Defer(TowersCommand[Deferred], kw_only=True):
    names = ("defer",)
    who = "actor"

    actor: Id
    target: Id

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        actor, released = context.own_turn, context.state.released
        if actor in released and (
            others := [name for name in released if name != actor and context.sees(name)]
        ):
            yield offer({"do": "defer", "actor": actor}, say("Defer"), "turn", target_field(context, others))

    def perform(self, play: Play) -> Deferred:
        require_turn(play, self.actor, Ruling())
        play.require_seen(self.target)
        if self.actor == self.target or not {self.actor, self.target} <= set(play.state.released):
            raise Refusal("not-allowed", say("Only a released holder can defer, and only to another."))
        clock.put_up(play, self.target)
        return Deferred(actor=self.actor, target=self.target)

    def seen(self, play: Play, result: Deferred) -> Deferred | None:
        target = result.target if play.sees(result.target) else None
        return Deferred(actor=result.actor, target=target) if play.sees(result.actor) else None

    def worded(self, play: Play, result: Deferred) -> Report:
        target = play.name(result.target) if result.target else say("another")
        return report(
            say("{name} defers to {target}", name=play.name(result.actor), target=target), actor=result.actor
        )
