"""What each combatant does by its behavior, at the table and in the simulator."""

from msgspec.structs import replace

from phasekeeper.engine.state import Owed
from phasekeeper.games.towers.actions.decline import Decline
from phasekeeper.games.towers.actions.give_up import GiveUp
from phasekeeper.games.towers.actions.hold import Hold
from phasekeeper.games.towers.actions.opportunity_attack import OpportunityAttack
from phasekeeper.games.towers.actions.react import React
from phasekeeper.games.towers.analysis import morale
from phasekeeper.games.towers.analysis.blows import Blows, powers_of
from phasekeeper.games.towers.analysis.casting import with_powers
from phasekeeper.games.towers.analysis.cunning import Cunning
from phasekeeper.games.towers.analysis.duties import cares_of, prey_of, tether_of
from phasekeeper.games.towers.analysis.knowledge import as_if_up, as_known_to
from phasekeeper.games.towers.analysis.memory import is_intricate
from phasekeeper.games.towers.analysis.policy import Choice, Policy, reaction_to, waits
from phasekeeper.games.towers.analysis.recollection import Recollection
from phasekeeper.games.towers.analysis.worth import Worth
from phasekeeper.games.towers.rules.behaviors import behavior_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.opportunity import DECISION

Turn = Choice | Hold | GiveUp
#: A holder with nothing to attack thinks again after this many phases.
_HOLDS_FOR = 8
#: After this many phases with no attack, a cunning one stops waiting for the enemy to come.
_OUTWAITED = 120


class Autopilot:
    """For fights from one set-up. Nothing that it decides depends on a deck's order, a clock or earlier questions."""

    def __init__(self, start: Play) -> None:
        self.policy = Policy(start)
        everyone = start.state.combatants.values()
        has_powers = any(powers_of(start, each) for each in everyone)
        self._blows, self._afresh = Blows(start), has_powers or is_intricate(start)
        #: Everyone is `plain` and has only weapons, so that the simulator can ask `policy` alone.
        self.is_simple = not has_powers and all(
            behavior_of(start, name).is_plain for name in start.state.combatants
        )

    def turn(self, play: Play, actor: str, past: Recollection) -> Turn | None:
        """For whoever is up. None if the pack has no way even to wait."""
        known = as_known_to(play, actor)
        turn = self._decide(known, actor, past)
        if known is not play and isinstance(turn, Choice):
            # It may catch or provoke someone that it doesn't know of.
            return replace(turn, plan=turn.plan.command.plan(play))
        return turn

    def _decide(self, play: Play, actor: str, past: Recollection) -> Turn | None:
        if play.state.combatants[actor].at is None:
            return next(iter(waits(play, actor)), None)
        behavior, lull = behavior_of(play, actor), play.state.phase - past.last_blow
        tether, outlook = tether_of(play, actor, behavior), self.policy.outlook(play, actor)
        if morale.is_broken(play, actor, behavior) and (flight := morale.break_off(outlook, behavior, lull)):
            return flight
        if tether and (back := tether.way_back(outlook)):
            return back
        plain = self.policy.choose(play, actor, actor in past.paused)
        thinks_plainly = behavior.thinks == "plain" or (lull > _OUTWAITED and not tether)
        if not outlook.foes or (thinks_plainly and not powers_of(play, outlook.me)):
            return plain
        self._blows.look_at(play, self._afresh)
        worth = Worth(play, self._blows, actor, self.policy.warring, cares_of(play, actor, behavior))
        if thinks_plainly:
            return with_powers(worth, outlook, plain)
        turn = Cunning(worth, outlook, self.policy, past, tether).choose(plain)
        if isinstance(turn, Choice) and turn.idle and tether:
            return replace(turn, motive=tether.motive)
        if (
            isinstance(turn, Choice)
            and turn.plan.attack
            and turn.plan.attack.target in prey_of(play, actor, behavior)
        ):
            return replace(turn, motive="hunt")
        return turn

    def is_idle(self, play: Play, actor: str, past: Recollection) -> bool:
        """Whether it could only wait, if it were up."""
        turn = self._decide(as_known_to(as_if_up(play, actor), actor), actor, past)
        return turn is None or (isinstance(turn, Choice) and turn.idle)

    def stops_holding(self, play: Play, actor: str, past: Recollection) -> bool:
        if play.state.phase >= past.ready.get(actor, 0) + _HOLDS_FOR or not play.state.combatants[actor].at:
            return True
        choice = self.policy.choose(as_known_to(as_if_up(play, actor), actor), actor, must_attack=True)
        return bool(choice and choice.plan.attack)

    def answer(self, play: Play, owed: Owed) -> OpportunityAttack | React | Decline:
        if owed.decision == DECISION:
            return self.policy.answer(play, owed.actor)[0]
        return reaction_to(play, owed)
