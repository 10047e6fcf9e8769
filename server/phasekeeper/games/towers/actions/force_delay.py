"""Ending a stand-off: every holder takes a delay."""

from collections.abc import Iterable

from phasekeeper.engine import waiting
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Scheduled
from phasekeeper.games.towers.rules import clock, reactions
from phasekeeper.games.towers.rules.acting import aftermath
from phasekeeper.games.towers.rules.action import cost_of
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.secrecy import with_schedule_seen


class ForceDelay(TowersCommand[Scheduled]):
    names = ("force-delay",)

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        state = context.state
        if context.gm_directs and (state.holding or state.released) and "delay" in context.pack.actions:
            hint = say("Ends a stand-off: every holder takes a delay.")
            yield offer({"do": "force-delay"}, say("Force a delay"), "aside", hint=hint)

    def perform(self, play: Play) -> Scheduled:
        waiting.require_none(play)
        state, delay = play.state, play.pack.actions.get("delay")
        # Released holders who keep deferring to each other are a stand-off too.
        holders = list(state.holding) or state.released
        if not holders:
            raise Refusal("not-allowed", say("Nobody is holding."))
        if delay is None:
            raise Refusal("not-allowed", say("This fight's pack has no delay."))
        phases = {}
        for name in holders:
            effects = play.effects_on(state.combatants[name], play.pack.known_as["delay"])
            cost, _ = cost_of(delay, delay.cost, effects)
            phases[name] = state.phase + cost
            clock.place(state, name, phases[name])
            aftermath(play, name, delay, cost, effects)
        state.latest_action = state.phase
        reactions.take_up(play)
        clock.move_on(play, stop_for_holders=False)
        return Scheduled(
            phases={name: phases[name] for name in holders if not state.combatants[name].defeated}
        )

    def seen(self, play: Play, result: Scheduled) -> Scheduled | None:
        told = with_schedule_seen(play, result, Scheduled())
        return told if told.phases else None

    def worded(self, play: Play, result: Scheduled) -> Report:
        return report(say("The GM forces a delay"))
