"""The phase clock: who is scheduled when, and who is up."""

import sys

from phasekeeper.games.towers.model.notes import ManaGained
from phasekeeper.games.towers.model.state import PHASES_IN_A_ROUND, Combatant, TowersState
from phasekeeper.games.towers.rules import conditions, hidden_time
from phasekeeper.games.towers.rules.context import Play

_NEVER = sys.maxsize
#: Ends a precedence that is compared, so that one which is only the start of another goes first.
_END: tuple[int, ...] = (sys.maxsize,)


def schedule(state: TowersState) -> list[str]:
    """Everyone on the clock, in the order of acting."""
    claims = {
        name: (-each.next, each.precedence + _END)
        for name, each in state.combatants.items()
        if each.next is not None and each.precedence and not each.reserve and name not in state.front
    }
    return state.front + sorted(claims, key=claims.__getitem__, reverse=True)


def _first_to_come(state: TowersState) -> tuple[str | None, int]:
    """The head of the schedule and its phase, while nobody is up. The simulator can't afford to sort."""
    first, soonest, precedence = None, _NEVER, _END
    for name, each in state.combatants.items():
        if (phase := each.next) is None or phase > soonest or each.reserve or not each.precedence:
            continue
        if phase < soonest or each.precedence + _END > precedence + _END:
            first, soonest, precedence = name, phase, each.precedence
    return first, soonest


def give_mana(play: Play, rounds: int) -> None:
    for name, combatant in play.state.combatants.items():
        if combatant.mana < combatant.stats.MANA:
            gained = min(rounds, combatant.stats.MANA - combatant.mana)
            combatant.mana += gained
            play.notes.append(ManaGained(name, gained))


def _run_to(play: Play, phase: int) -> None:
    state = play.state
    rounds = phase // PHASES_IN_A_ROUND - state.phase // PHASES_IN_A_ROUND
    state.phase = phase
    if rounds:
        give_mana(play, rounds)
    for name, combatant in state.combatants.items():
        if combatant.conditions:
            conditions.lapse(play, name)


def _run_unseen_to(play: Play, phase: int) -> None:
    state, noted = play.state, len(play.notes)
    since, had = state.phase, {name: each.conditions for name, each in state.combatants.items()}
    _run_to(play, phase)
    hidden_time.withhold(state, since, had, play.notes[noted:])


def _come_up(play: Play, actor: str, combatant: Combatant) -> None:
    combatant.flat_footed = False
    if combatant.conditions:
        conditions.end_those_until(play, actor, "next-up")


def _has_settled(state: TowersState) -> bool:
    """Once no reaction is owed, whoever stayed up for them leaves the front, unless its action was free."""
    if state.reactions:
        return False
    if state.acted in state.front and (phase := state.combatants[state.acted].next or 0) > state.phase:
        place(state, state.acted, phase)
    state.acted, state.set_off = None, state.set_off if state.pending else ()
    return True


def move_on(play: Play, stop_for_holders: bool) -> None:
    """Unless someone is up, brings up whoever is scheduled next."""
    state = play.state
    if state.set_off and not _has_settled(state):
        return
    actor, phase = _first_to_come(state) if state.started and not state.front else (None, 0)
    # Once stopped, it waits for the holders even if someone is then put on this phase.
    if actor is None or (state.holding and stop_for_holders and (phase > state.phase or state.stopped)):
        state.stopped = actor is not None
        return
    state.stopped, combatant = False, state.combatants[actor]
    if phase > state.phase:
        (_run_unseen_to if state.hidden_time or combatant.hidden else _run_to)(play, phase)
    state.front.append(actor)
    _come_up(play, actor, combatant)


def place(state: TowersState, actor: str, phase: int | None) -> None:
    """Puts `actor` on a phase, or with None off the clock. Either way it is no longer up or holding."""
    combatant = state.combatants[actor]
    if actor in state.front:
        state.front.remove(actor)
    if actor in state.holding:
        state.holding.remove(actor)
    combatant.held, combatant.next = None, phase


def put_up(play: Play, actor: str, behind: int = 0) -> None:
    """Brings `actor` up in the present phase, out of turn, behind only the first `behind` at the front."""
    state = play.state
    others = [other for other in state.front if other != actor]
    state.front = [*others[:behind], actor, *others[behind:]]
    state.holding = [other for other in state.holding if other != actor]
    state.stopped, state.combatants[actor].next = False, state.phase
    _come_up(play, actor, state.combatants[actor])
