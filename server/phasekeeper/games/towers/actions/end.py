"""Ending the fight."""

from collections.abc import Iterable, Mapping

from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Result
from phasekeeper.games.towers.model.specs import Keepsake
from phasekeeper.games.towers.rules import carry_over, reactions
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play


class Ended(Result, kw_only=True):
    #: By PC, what it takes to its next fight.
    kept: Mapping[str, Keepsake] | None = None


class End(TowersCommand[Ended]):
    names = ("end", "end-fight")

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if context.is_gm:
            yield offer({"do": "end-fight"}, say("End Fight"), "flow", role="end")

    def perform(self, play: Play) -> Ended:
        state = play.state
        for owed in state.reactions:
            reactions.strike_off(play, owed)
        state.set_off, state.acted = (), None
        state.ended, state.stopped, state.pending = True, False, None
        state.front, state.holding, state.waiting = [], [], []
        pcs = [name for name, each in state.combatants.items() if each.kind == "pc"]
        return Ended(kept={name: carry_over.keepsake_of(play, name) for name in pcs})

    def seen(self, play: Play, result: Ended) -> Ended:
        # Some discards may be the GM's secret.
        return Ended(kept={name: Keepsake() for name in result.kept or () if play.sees(name)} or None)

    def worded(self, play: Play, result: Ended) -> Report:
        return report(say("The fight is over"))
