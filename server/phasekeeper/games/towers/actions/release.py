"""A holder acting now."""

from collections.abc import Iterable

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play


class Released(About, kw_only=True):
    phase: int


class Release(TowersCommand[Released], kw_only=True):
    names = ("release",)
    who = "actor"

    actor: Id

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        for name in filter(context.controls, context.state.holding if context.state.is_under_way else ()):
            label = say("{name} acts now", name=context.name(name))
            yield offer({"do": "release", "actor": name}, label, "aside", role="release")

    def perform(self, play: Play) -> Released:
        state, me = play.state, play.known(self.actor)
        waiting.require_none(play)
        if self.actor not in state.holding:
            raise Refusal("not-allowed", say("{name} isn't holding.", name=me.name))
        # Among released holders, the first to have held leads.
        earlier = [
            place
            for place, other in enumerate(state.front, 1)
            if (held := state.combatants[other].held) is not None and held < (me.held or 0)
        ]
        clock.put_up(play, self.actor, behind=max(earlier, default=0))
        return Released(actor=self.actor, phase=state.phase)

    def seen(self, play: Play, result: Released) -> Released | None:
        return Released(actor=result.actor, phase=result.phase) if play.sees(result.actor) else None

    def worded(self, play: Play, result: Released) -> Report:
        title = say("{name} acts now, on phase {phase}", name=play.name(result.actor), phase=result.phase)
        return report(title, actor=result.actor)
