"""Asking for the reactions that have been set off, and carrying them out."""

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import term
from phasekeeper.engine.state import Owed
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Affected, Reacted
from phasekeeper.games.towers.model.specs import Temporary
from phasekeeper.games.towers.model.state import Reaction, TowersState
from phasekeeper.games.towers.rules import conditions, mana, pushing, uses, wounds
from phasekeeper.games.towers.rules.attack_cards import resolve_attack
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.opportunity import DECISION, answers_itself
from phasekeeper.games.towers.rules.reaction_plan import Choices, ReactionPlan, entry_of, plan_reaction
from phasekeeper.games.towers.rules.ruling import Ruling


def _list_owed(state: TowersState) -> None:
    """Someone who owes one reaction several times over is asked for them one by one."""
    asked = dict.fromkeys(Owed(each.actor, each.trait) for each in state.reactions)
    state.waiting = [*asked, *(each for each in state.waiting if each.decision == DECISION)]


def owed_by(play: Play, actor: str, trait: str | None) -> Reaction:
    """With no `trait`, its first."""
    for each in play.state.reactions:
        if each.actor == actor and trait in (None, each.trait):
            return each
    raise Refusal("not-allowed", say("{name} has no such decision to make.", name=play.name(actor)))


def strike_off(play: Play, reaction: Reaction) -> None:
    """One who was falling, and is still spent, now falls."""
    state = play.state
    state.reactions = [each for each in state.reactions if each != reaction]
    _list_owed(state)
    if reaction.actor in state.combatants and entry_of(play, reaction).after == "falling":
        wounds.fall(play, reaction.actor)


def _affect(play: Play, plan: ReactionPlan, label: str) -> Affected | None:
    reaction, name = plan.reaction, plan.spill_onto or plan.reaction.other
    if not (name and (plan.spill_onto or plan.stun or plan.inflict or plan.push or plan.mark)):
        return None
    me, target = play.state.combatants[reaction.actor], play.state.combatants[name]
    done = Affected(target=name, hit=True, marked=bool(plan.mark))
    if plan.spill_onto or plan.stun:
        done.stun, done.lethal = reaction.surplus if plan.spill_onto else (plan.stun, 0)
        done.damage, stood = [term(done.stun, label)], not target.defeated
        wounds.wound(play, name, done.stun, done.lethal)
        done.defeated = stood and target.defeated
    done.gained = tuple(ill for ill in plan.inflict if conditions.gain(play, name, ill))
    if plan.push and (way := pushing.push_path(play, name, body(me), plan.push)):
        pushing.displace(play, name, way[-1])
        done.pushed = way
    if plan.mark:
        me.marks = {**me.marks, reaction.trait: plan.mark}
    return done


def take(play: Play, plan: ReactionPlan) -> Reacted:
    reaction, actor, price = plan.reaction, plan.reaction.actor, plan.price
    me, trait = play.state.combatants[actor], play.pack.traits[reaction.trait]
    done = Reacted(
        actor=actor, reaction=reaction.trait, label=trait.name, other=reaction.other,
        mana=price.traits_mana, fate_cards=price.fate_cards, temporary=plan.temporary,
    )  # fmt: skip
    if trait.has_price:
        uses.pay(play, actor, price)
    done.attack = resolve_attack(play, plan.attack, reaction.trait) if plan.attack else None
    done.halted = plan.halt and pushing.halt(play, reaction.other or "")
    done.affected = _affect(play, plan, trait.name)
    for name in plan.gain:
        conditions.gain(play, actor, name)
    done.stopped_by = pushing.taken_by(play, actor, plan.step_to) if plan.step_to else None
    if plan.step_to and not done.stopped_by:
        pushing.displace(play, actor, plan.step_to)
        done.stepped = plan.step_to
    wounds.regain(play, actor, plan.heal)
    if plan.temporary:
        me.temporary = Temporary(plan.temporary, plan.temporary)
    if plan.refund:
        mana.pay(play.pack, me, dict(reaction.paid), -1)
        done.refunded = sum(count for _, count in reaction.paid)
    play.reacted.append(done)
    strike_off(play, reaction)
    return done


def take_up(play: Play) -> None:
    """Drops those that can do nothing, takes those that need no asking, and asks for the rest."""
    state, changed = play.state, True
    while changed:
        changed = False
        for reaction in state.reactions:
            try:
                plan = plan_reaction(play, reaction, Choices(), Ruling())
            except Refusal:
                strike_off(play, reaction)
                changed = True
                continue
            if entry_of(play, reaction).automatic or answers_itself(state, reaction.actor):
                # With nobody to choose a square, it stays where it is.
                plan.step_to, changed = None, True
                if plan.does_anything:
                    take(play, plan)
                else:
                    strike_off(play, reaction)
    _list_owed(state)
