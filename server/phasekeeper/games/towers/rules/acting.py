"""Carrying an action out, step by step, and pausing it wherever it provokes."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from phasekeeper.engine import waiting
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.gear import UNARMED
from phasekeeper.games.towers.model.notes import Suffered
from phasekeeper.games.towers.model.pack_actions import POWER, PackAction
from phasekeeper.games.towers.model.results import Acted, AttackMade
from phasekeeper.games.towers.model.state import Pending
from phasekeeper.games.towers.rules import clock, conditions, reactions, triggers, uses, wounds
from phasekeeper.games.towers.rules.action import ActionPlan, PlannedAction
from phasekeeper.games.towers.rules.attack_cards import resolve_attack
from phasekeeper.games.towers.rules.attack_plan import Aim, plan_attack
from phasekeeper.games.towers.rules.climbing import places_along
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, opportunity_weapons
from phasekeeper.games.towers.rules.opportunity import (
    DECISION,
    answers_itself,
    drop_lost_opportunities,
    first_provoked,
    provoked,
)
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.games.towers.rules.walking import take_steps, walk


class Action(PlannedAction):
    def perform(self, play: Play) -> Acted:
        return carry_out(play, self.plan(play))


def _begin(play: Play, plan: ActionPlan) -> Acted:
    """Pays for it, and gives its result so far."""
    state, command, actor = play.state, plan.command, plan.command.actor
    label, phase = plan.entry.name, state.phase
    result = Acted(actor=actor, action=command.do, label=label, phase=phase, cost=plan.cost, costs=plan.costs)
    command.describe(result)
    result.overruled = plan.overruled or None
    if plan.steps:
        result.start, result.moved, result.path = state.combatants[actor].at, 0, ()
    if price := plan.price:
        result.mana_paid = uses.pay(play, actor, price) or None
        result.mana, result.fate_cards = price.mana + price.traits_mana or None, price.fate_cards or None
        result.called_on = [play.pack.traits[name].name for name in command.use or ()] or None
    return result


def carry_out(play: Play, plan: ActionPlan, scrap: Acted | None = None) -> Acted:
    """A caller that won't read the result gives a `scrap` one. It is written over where no rule reads it."""
    command, entry = plan.command, plan.entry
    result = scrap if scrap and plan.unhindered and not plan.price else _begin(play, plan)
    play.state.latest_action = play.state.phase
    for name in entry.gain:
        conditions.gain(play, command.actor, name)
    standing = None if entry.gain or entry.end else plan
    if plan.unhindered or not (plan.steps or plan.deed_provokes):
        if plan.steps:
            take_steps(play, command.actor, plan.steps, result)
        return _finish(play, command, plan.cost, result, standing)
    if command.flips is not None or command.shuffles is not None:
        command = replace(command, flips=None, shuffles=None)
    pending = Pending(command, plan.steps, plan.steps_provoke, plan.deed_provokes, (), result)
    return _proceed(play, command, pending, standing)


def _proceed(play: Play, command: PlannedAction, pending: Pending, plan: ActionPlan | None) -> Acted:
    """Takes the action as far as it can go now: to its end, or to the next decision.

    Anything gained or met on the way can change an attack, so `plan` is kept only while nothing is. A shot from
    where its actor stands keeps it through blows that only wound.
    """
    state, actor, result = play.state, command.actor, pending.result
    me = state.combatants[actor]
    struck: list[AttackMade] = []
    while not (me.defeated or me.reserve):
        enemies: Sequence[str] = walk(play, pending, command.overrule) if pending.steps else ()
        # A plan that has outlasted an offer has nobody more to provoke.
        if not enemies and pending.deed_provokes and me.at is not None and not (plan and pending.offered):
            enemies = (plan and plan.provokes) or provoked(play, actor, me.at, pending.offered)
        if not enemies:
            break
        pending.offered, state.pending = [*pending.offered, *enemies], pending
        struck += _offer(play, actor, enemies)
        if state.reactions:
            reactions.take_up(play)
        if plan and (not plan.attack or plan.steps or plan.price or play.notes or play.pack.minds_blows):
            plan = None
        if state.waiting and me.stands:
            play.paused = plan
            return replace(result, paused=True, provokes=enemies, opportunity_attacks=struck or None)
    if state.pending:
        drop_pending(play)
    result.opportunity_attacks = struck or None
    if not (me.defeated or me.reserve):
        return _finish(play, command, result.cost, result, None if result.stopped_by else plan)
    result.fell, state.acted = True, actor if state.reactions else None
    clock.move_on(play, stop_for_holders=True)
    return result


def _offer(play: Play, actor: str, enemies: Sequence[str]) -> list[AttackMade]:
    """Asks each enemy, or strikes at once for an NPC if the GM has chosen that. Gives those strikes."""
    state, struck = play.state, []
    for name in enemies:
        enemy = state.combatants[name]
        if not answers_itself(state, name):
            waiting.ask(play, name, DECISION)
        elif state.combatants[actor].stands:
            # The enemy was found in reach, and nobody is there to hear a refusal.
            aim = Aim(name, actor, opportunity_weapons(play, enemy)[0])
            if made := resolve_attack(play, plan_attack(play, aim, (DECISION,), Ruling(overrules=True))):
                struck.append(made)
    return struck


def _finish(play: Play, command: PlannedAction, cost: int, result: Acted, plan: ActionPlan | None) -> Acted:
    state, actor, entry = play.state, command.actor, play.pack.actions[command.do]
    me = state.combatants[actor]
    command.deed(play, result, plan)
    if entry.end and entry.kind != POWER:
        for name in entry.end:
            conditions.lose(play, actor, name)
    if entry.regain_stun:
        wounds.regain(play, actor, entry.regain_stun)
    effects = (
        plan.effects
        if plan and plan.attack
        else command.effects(play, command.weapon_used in (*me.weapons, UNARMED))
    )
    aftermath(play, actor, entry, cost, effects)
    if play.pack.reactive:
        triggers.set_off(play, ("acting",), triggers.about(actor), play.pack.known_as[command.do])
        reactions.take_up(play)
        state.acted = actor if state.reactions else None
    if cost and not (me.defeated or me.reserve):
        me.next = result.next = (me.next or state.phase) + cost
        # While reactions are owed, it stays up.
        if not (state.acted and actor in state.front):
            clock.place(state, actor, result.next)
    clock.move_on(play, stop_for_holders=True)
    return result


def aftermath(play: Play, actor: str, entry: PackAction, cost: int, effects: Effects) -> None:
    if effects.losses and (cost or play.state.options.free_actions_hurt):
        for loss in effects.losses:
            play.notes.append(Suffered(actor, loss.cause, loss.stun, loss.lethal))
            wounds.wound(play, actor, loss.stun, loss.lethal)
    if cost and (me := play.state.combatants[actor]).conditions:
        conditions.end_those_until(play, actor, "next-action", but=entry.gain)
    if cost and me.marks:
        me.marks = {name: mark for name, mark in me.marks.items() if mark.until is None}
    for name in effects.gain:
        conditions.gain(play, actor, name)


def drop_pending(play: Play) -> None:
    """The opportunities that it gave go with it."""
    state = play.state
    state.pending, state.waiting = (
        None,
        state.waiting and [owed for owed in state.waiting if owed.decision != DECISION],
    )


def resume(play: Play) -> Acted | None:
    """Goes on with a paused action once nobody owes an answer."""
    state, pending = play.state, play.state.pending
    if state.reactions:
        reactions.take_up(play)
    if play.notes:
        play.paused = None
    if pending is None or (state.waiting and state.combatants[pending.result.actor].stands):
        return None
    return _proceed(play, cast(PlannedAction, pending.command), pending, play.paused)


def settle(play: Play) -> Acted | None:
    """After a correction or a reaction: drops the decisions that no longer stand, and gets the fight moving again."""
    state = play.state
    drop_lost_opportunities(play)
    resumed = resume(play)
    clock.move_on(play, state.stopped or bool(state.acted))
    return resumed


def would_provoke(play: Play, plan: ActionPlan) -> list[str]:
    """Of those whom the viewer can see."""
    actor = plan.command.actor
    start = play.state.combatants[actor].at
    if start is None:
        return []
    squares = [start, *[(step.x, step.y) for step in plan.steps]]
    ahead = (squares[:-1] if plan.steps_provoke else []) + (squares[-1:] if plan.deed_provokes else [])
    found: list[str] = []
    if any(step.elevation is not None or step.offset for step in plan.steps):
        here = body(play.state.combatants[actor])
        places = [here, *places_along(here, plan.steps)]
        for there in (places[:-1] if plan.steps_provoke else []) + (
            places[-1:] if plan.deed_provokes else []
        ):
            found += provoked(play.with_combatant_at(actor, there), actor, there.at, found)
    else:
        while enemies := first_provoked(play, actor, ahead, found)[1]:
            found += enemies
    return [name for name in found if play.sees(name)]
