"""Several fights in a row. The PCs carry what they would at the table, and go on only while they win."""

import time
from collections.abc import Sequence

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.setup import read_setup
from phasekeeper.games.towers.analysis.scores import Score, estimate
from phasekeeper.games.towers.model.specs import Keepsake
from phasekeeper.preparation.changes import Changes, Draft
from phasekeeper.preparation.trying import party_of, simulator_of
from phasekeeper.simulation import Batch, Fightable, Simulator

_LONGEST = 20


def _characters(state: Json) -> set[str]:
    return {each["character"] for each in state["combatants"].values() if each["kind"] == "pc"}


class Evening:
    """Its first fight has the cards that it would have alone, and each later one has the next seed's."""

    def __init__(self, setups: Sequence[Setup], seed: int) -> None:
        if len(setups) > _LONGEST:
            raise Refusal("invalid", say("An evening is limited to {most} fights.", most=_LONGEST))
        self._fights: list[Simulator] = []
        met: set[str] = set()
        for place, setup in enumerate(setups):
            self._fights.append(fight := simulator_of(setup, seed + place))
            if place and met.isdisjoint(_characters(fight.state)):
                reason = say(
                    '"{title}" has no PC of an earlier fight, so nothing would be carried. Give each the same id.',
                    title=setup["title"],
                )
                raise Refusal("invalid", reason)
            met |= _characters(fight.state)

    def play(self, numbers: range) -> Batch:
        began, stages = time.perf_counter(), [(each, party_of(each.state), Score()) for each in self._fights]
        for number in numbers:
            carried: dict[str, Keepsake] = {}
            for fight, party, score in stages:
                score.count(number, ending := fight.bout(number, carried).play())
                if ending.winner != party:
                    break
                carried |= fight.keepsakes(ending)
        return Batch([score for _, _, score in stages], began, time.perf_counter())

    def summary(self, scores: Sequence[Score], seconds: float) -> Json:
        """A stage's own figures are out of the evenings that reach it, and it has none if none does."""
        evenings, stages = scores[0].fights, []
        for fight, score in zip(self._fights, scores, strict=True):
            side = party_of(fight.state)
            heading = {
                "title": fight.state["title"],
                "side": side,
                "through": estimate(score.wins[side], evenings),
            }
            stages.append(heading | (fight.figures(score) if score.fights else {"fights": 0}))
        whole = {"seed": self._fights[0].seed, "fights": evenings, "through": stages[-1]["through"]}
        return whole | {"stages": stages, "seconds": round(seconds, 4)}


def setups_of(inlines: Sequence[Json], changes: Changes) -> list[Setup]:
    """A change to a combatant is made in each fight that has it."""
    drafts = [*map(Draft, inlines)]
    for name, _ in changes:
        if not any(draft.find(name) for draft in drafts):
            drafts[0].place_of(name)
    return [read_setup(draft.changed([each for each in changes if draft.find(each[0])])) for draft in drafts]


def fightable(setups: Sequence[Setup], seed: int) -> Fightable:
    return simulator_of(setups[0], seed) if len(setups) == 1 else Evening(setups, seed)
