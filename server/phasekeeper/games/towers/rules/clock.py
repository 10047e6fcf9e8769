"""The phase clock: who is scheduled when, and who is up."""

from functools import lru_cache

from phasekeeper.engine.records import clone
from phasekeeper.games.towers.model.notes import ManaGained
from phasekeeper.games.towers.model.state import PHASES_IN_A_ROUND, TowersState
from phasekeeper.games.towers.rules import conditions, hidden_time
from phasekeeper.games.towers.rules.context import Play


@lru_cache(maxsize=1024)
def _precedence(rank: tuple[int, ...]) -> list[int]:
    return [-value for value in rank]


def schedule(state: TowersState) -> list[str]:
    """Everyone on the clock, in the order of acting."""
    to_come = [
        name
        for name, each in state.combatants.items()
        if each.next is not None and each.rank and not each.reserve and name not in state.front
    ]
    everyone = state.combatants
    return state.front + sorted(
        to_come, key=lambda name: (everyone[name].next, _precedence(everyone[name].rank))
    )


def _first_to_come(state: TowersState) -> tuple[str | None, int]:
    """The head of the schedule and its phase, while nobody is up. The simulator can't afford to sort."""
    first, leader, soonest = None, None, 0
    for name, each in state.combatants.items():
        phase = each.next
        if phase is None or (leader and phase > soonest) or each.reserve or not each.rank:
            continue
        if not leader or phase < soonest or _precedence(each.rank) < _precedence(leader.rank):
            first, leader, soonest = name, each, phase
    return first, soonest


def give_mana(play: Play, rounds: int) -> None:
    for name, combatant in play.state.combatants.items():
        if combatant.mana < combatant.stats.MANA:
            gained = min(rounds, combatant.stats.MANA - combatant.mana)
            combatant.mana += gained
            play.notes.append(ManaGained(name, gained))


def _run_to(play: Play, phase: int, actor: str) -> None:
    state, noted = play.state, len(play.notes)
    before = clone(state) if state.hidden_time or state.combatants[actor].hidden else None
    rounds = phase // PHASES_IN_A_ROUND - state.phase // PHASES_IN_A_ROUND
    state.phase = phase
    if rounds:
        give_mana(play, rounds)
    for name, combatant in state.combatants.items():
        if combatant.conditions:
            conditions.lapse(play, name)
    if before:
        hidden_time.withhold(state, before, play.notes[noted:])


def _come_up(play: Play, actor: str) -> None:
    combatant = play.state.combatants[actor]
    combatant.flat_footed = False
    if combatant.conditions:
        conditions.end_those_until(play, actor, "next-up")


def move_on(play: Play, stop_for_holders: bool) -> None:
    """Unless someone is up, brings up whoever is scheduled next."""
    state = play.state
    actor, phase = _first_to_come(state) if state.started and not state.front else (None, 0)
    # Once stopped, it waits for the holders even if someone is then put on this phase.
    state.stopped = bool(
        actor and stop_for_holders and state.holding and (phase > state.phase or state.stopped)
    )
    if actor and not state.stopped:
        if phase > state.phase:
            _run_to(play, phase, actor)
        state.front.append(actor)
        _come_up(play, actor)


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
    _come_up(play, actor)
