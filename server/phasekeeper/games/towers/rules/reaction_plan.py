"""What a reaction would do now, and whether that is anything."""

from collections.abc import Sequence

from msgspec.structs import astuple

from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.towers.model.pack_talents import PackReaction
from phasekeeper.games.towers.model.specs import Mark
from phasekeeper.games.towers.model.state import Combatant, Reaction
from phasekeeper.games.towers.model.stats import Figure, figured
from phasekeeper.games.towers.rules import pushing, uses, wounds
from phasekeeper.games.towers.rules.attack_plan import Aim, AttackPlan, Modifier, plan_attack
from phasekeeper.games.towers.rules.attack_reports import spaces
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, others_standing
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import Cell, CoverLevel


class Choices(Frozen, frozen=True):
    """What its holder says. Whatever is left out is the first that will do."""

    weapon: str | None = None
    to: Cell | None = None
    target: str | None = None
    condition: str | None = None
    cover: CoverLevel | None = None
    modifiers: Sequence[Modifier] | None = None


class ReactionPlan(Record):
    reaction: Reaction
    price: uses.Price
    # Each is empty if it would do nothing.
    attack: AttackPlan | None = None
    stun: int = 0
    inflict: Sequence[str] = ()
    push: int = 0
    halt: bool = False
    mark: Mark | None = None
    spill_onto: str | None = None
    gain: Sequence[str] = ()
    step_to: Cell | None = None
    heal: int = 0
    temporary: int = 0
    refund: bool = False

    @property
    def does_anything(self) -> bool:
        return any(astuple(self)[2:])


def entry_of(play: Play, reaction: Reaction) -> PackReaction:
    return play.pack.traits[reaction.trait].reactions[reaction.place]


def spill_targets(play: Play, reaction: Reaction) -> list[str]:
    state = play.state
    fallen = body_of(state.combatants[reaction.other]) if reaction.other in state.combatants else None
    return [
        name
        for name, each in (others_standing(state, reaction.actor) if fallen and any(reaction.surplus) else ())
        if each.side != state.combatants[reaction.actor].side
        and not each.hidden
        and fallen
        and play.map.in_reach(fallen, body(each), state.options.diagonals)
    ]


def _strike_back(play: Play, reaction: Reaction, choices: Choices, ruling: Ruling) -> AttackPlan:
    me, refusals = play.state.combatants[reaction.actor], []
    for name in [choices.weapon] if choices.weapon else me.weapons or [play.pack.unarmed.type]:
        aim = Aim(reaction.actor, reaction.other or "", name, None, None, choices.cover, choices.modifiers)
        try:
            return plan_attack(play, aim, ("reaction",), ruling)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _one_of(chosen: str | None, allowed: Sequence[str]) -> str | None:
    if chosen is not None and chosen not in allowed:
        raise Refusal("invalid", say("Choose one of: {names}.", names=", ".join(allowed)))
    return chosen or next(iter(allowed), None)


def _amount(me: Combatant, reaction: Reaction, figure: Figure) -> int:
    return figured(figure, me.stats, me.rank_in(reaction.trait))


def _on_the_other(play: Play, plan: ReactionPlan, other: Combatant, choices: Choices, ruling: Ruling) -> None:
    reaction, does, pending = plan.reaction, entry_of(play, plan.reaction), play.state.pending
    me, name = play.state.combatants[reaction.actor], reaction.other or ""
    plan.attack = _strike_back(play, reaction, choices, ruling) if does.attack else None
    plan.stun = _amount(me, reaction, does.stun)
    chosen = _one_of(choices.condition, does.inflict_one_of) if does.inflict_one_of else None
    plan.inflict = [ill for ill in does.inflict if ill not in other.conditions] + ([chosen] if chosen else [])
    if does.push and me.at and other.at and pushing.push_path(play, name, body(me), does.push, openly=True):
        plan.push = does.push
    plan.halt = bool(does.halt and pending and pending.result.actor == name and pending.steps)
    mark = Mark(name, until="next-action" if does.mark == "until-next-action" else None)
    plan.mark = mark if does.mark and me.marks.get(reaction.trait) != mark else None


def _on_itself(play: Play, plan: ReactionPlan, choices: Choices, ruling: Ruling) -> None:
    reaction, does = plan.reaction, entry_of(play, plan.reaction)
    me = play.state.combatants[reaction.actor]
    plan.gain, plan.refund = does.gain, does.refund_mana and bool(reaction.paid)
    plan.heal = max(min(_amount(me, reaction, does.heal), me.stats.STUN - me.stun), 0)
    plan.temporary = _amount(me, reaction, does.temporary)
    if does.step and (squares := pushing.free_steps(play, reaction.actor, does.step)):
        if choices.to is not None and choices.to not in squares:
            reason = say("Choose a free square within {spaces}.", spaces=spaces(does.step))
            if not play.map.contains(body(me).moved_to(choices.to)):
                raise Refusal("too-far", reason)
            ruling.refuse(Refusal("too-far", reason))
        plan.step_to = choices.to or squares[0]


def plan_reaction(play: Play, reaction: Reaction, choices: Choices, ruling: Ruling) -> ReactionPlan:
    """Refuses one that can't be paid for, or that has nothing left to do."""
    state, pointless = play.state, Refusal("not-allowed", say("That reaction can do nothing now."))
    me, other = state.combatants.get(reaction.actor), state.combatants.get(reaction.other or "")
    does = entry_of(play, reaction)
    if not (me and me.stands) or (does.after == "falling" and not wounds.is_spent(state.options, me)):
        raise pointless
    price = uses.checked_price(play, me, [reaction.trait], ruling)
    plan = ReactionPlan(reaction, price)
    if other and other.stands and not other.hidden:
        _on_the_other(play, plan, other, choices, ruling)
    if does.spill:
        plan.spill_onto = _one_of(choices.target, spill_targets(play, reaction))
    _on_itself(play, plan, choices, ruling)
    if not plan.does_anything:
        raise pointless
    return plan
