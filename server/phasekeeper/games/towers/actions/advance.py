"""Moving on a clock that has stopped for holders."""

from collections.abc import Iterable

from phasekeeper.engine import waiting
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Result
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play


class Advanced(Result, kw_only=True):
    #: For the GM, since whoever is up then may be hidden.
    phase: int | None = None


class Advance(TowersCommand[Advanced]):
    names = ("advance",)

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if context.gm_directs and context.state.stopped:
            yield offer({"do": "advance"}, say("Move the clock on"), "flow", role="advance")

    def perform(self, play: Play) -> Advanced:
        waiting.require_none(play)
        if play.state.holding and not clock.schedule(play.state):
            raise Refusal("not-allowed", say("Everyone is holding. Release someone, or force a delay."))
        if not play.state.stopped:
            raise Refusal("not-allowed", say("The clock isn't waiting for holders."))
        clock.move_on(play, stop_for_holders=False)
        return Advanced(phase=play.state.phase)

    def seen(self, play: Play, result: Advanced) -> Advanced:
        return Advanced()

    def worded(self, play: Play, result: Advanced) -> None:
        return None
