"""An attack from where the attacker stands."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from phasekeeper.engine.declaring import Id, Word
from phasekeeper.engine.offers import Field, Offer, Role
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.gear import UNARMED
from phasekeeper.games.towers.model.results import Acted, AttackLost
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan, first_legal
from phasekeeper.games.towers.rules.attack_cards import resolve_attack
from phasekeeper.games.towers.rules.attack_plan import Aim, Modifiers, plan_attack, weapon_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import attack_extras, target_field, use_field, weapon_field
from phasekeeper.games.towers.rules.movement import body, enemies_seen
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import CoverLevel


class Attack(Action, kw_only=True):
    pack_kind = "attack"
    role: ClassVar[Role | None] = "attack"
    brief = True

    target: Id
    weapon: Word | None = None
    second: Word | None = None
    #: Left out, a weapon that can be thrown is, if nothing reaches the target by hand.
    throw: bool | None = None
    cover: CoverLevel | None = None
    modifiers: Modifiers | None = None

    @classmethod
    def candidates(cls, play: Play, do: str, actor: str) -> Iterator[Self]:
        for target in enemies_seen(play, actor) if play.state.combatants[actor].at else ():
            yield cls(do=do, actor=actor, target=target)

    @classmethod
    def plans_for(cls, play: Play, do: str, actor: str) -> Iterator[ActionPlan]:
        """Someone whose weapons can't touch an enemy beside it is offered its fists."""
        me = play.state.combatants[actor]
        for each in cls.candidates(play, do, actor):
            plan = each.legal(play)
            if not plan and cls is Attack and me.weapons and each.gap(play) <= 1:
                plan = replace(each, weapon=UNARMED).legal(play)
            if plan:
                yield plan

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        commands = [plan.command for plan in plans if isinstance(plan.command, Attack)]
        first, targets = commands[0], [each.target for each in commands]
        me = play.state.combatants[first.actor]
        loaded = [name for name in me.weapons if me.ammo.get(name) != 0 or first.overrule]
        # A charge ends beside its target, and the GM can overrule any distance.
        near = [each.target for each in commands if cls is not Attack or each.overrule or each.gap(play) <= 1]
        weapons = list(dict.fromkeys([*loaded, *([UNARMED] if near else ())]))
        weapon = weapon_field(me, weapons)
        if near and near != targets and UNARMED not in loaded:
            weapon["options"][-1]["only_with"] = {"target": near}
        if all(each.weapon == first.weapon for each in commands):
            weapon["default"] = first.weapon
        pairs = [(one, other) for one in loaded for other in loaded if one != other]
        seconds = [other for one, other in pairs if replace(first, weapon=one, second=other).legal(play)]
        return [
            target_field(play, targets),
            weapon,
            *([weapon_field(me, dict.fromkeys(seconds), "second")] if seconds else ()),
            *attack_extras(play, first.actor, targets),
            *use_field(play, me, play.pack.known_as[first.do], weapons, targets),
        ]

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        """For the GM, the pack's first attack once more, at anyone and with anything."""
        actor = context.state.up
        if not (cls is Attack and context.is_gm and actor and context.state.is_under_way):
            return
        for do in context.pack.of_kind("attack")[:1]:
            tries = (
                replace(each, overrule=True).legal(context) for each in cls.candidates(context, do, actor)
            )
            if plans := [plan for plan in tries if plan]:
                made = cls.offer(context, {"do": do, "actor": actor, "overrule": True}, plans)
                del made["role"]
                yield {**made, "label": say("Attack, overruling the rules"), "group": "correction"}

    @property
    def weapon_used(self) -> str | None:
        return self.weapon

    @property
    def aim(self) -> Aim:
        return Aim(
            self.actor,
            self.target,
            self.weapon or "",
            self.second,
            self.use,
            self.cover,
            self.modifiers,
            self.throw,
        )

    def gap(self, play: Play) -> float:
        me, target = (body(play.state.combatants[name]) for name in (self.actor, self.target))
        return play.map.distance(me, target, play.state.options.diagonals)

    def effects(self, play: Play, armed: bool = True) -> Effects:
        me = play.state.combatants[self.actor]
        weapon = weapon_of(play, me, self.weapon, self.throw) if armed and self.weapon else None
        return play.effects_on(
            me, play.pack.known_as[self.do], weapon, self.use, self.target if armed else None
        )

    def weapons_to_try(self, me: Combatant) -> Iterable[str]:
        return me.weapons

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        play.require_seen(self.target)
        me = play.state.combatants[self.actor]
        if self.weapon is None:
            names = list(self.weapons_to_try(me)) or [UNARMED]
            # Throwing a weapon away is the last resort.
            held = [
                replace(self, weapon=name, throw=self.throw or (False if name in me.throwable else None))
                for name in names
            ]
            tries = held + [replace(self, weapon=name) for name in me.throwable]
            return first_legal(play, tries, Refusal("invalid", say("{name} has no weapon.", name=me.name)))
        weapon = weapon_of(play, me, self.weapon, self.throw)
        if weapon.thrown and self.throw is None and type(self) is Attack and self.gap(play) > weapon.reach:
            return replace(self, throw=True).planned(play, ruling)
        plan = super().planned(play, ruling)
        shoots = weapon.increment is not None
        plan.deed_provokes &= shoots
        return self.aimed(play, plan, shoots, ruling)

    def aimed(self, play: Play, plan: ActionPlan, shoots: bool, ruling: Ruling) -> ActionPlan:
        plan.attack = plan_attack(play, self.aim, play.pack.known_as[self.do], ruling)
        return plan

    def describe(self, result: Acted) -> None:
        result.weapon = self.weapon

    def deed(self, play: Play, result: Acted, plan: ActionPlan | None) -> None:
        attack = plan and plan.attack
        try:
            attack = attack or plan_attack(play, self.aim, play.pack.known_as[self.do], Ruling(self.overrule))
        except Refusal as refusal:
            result.lost = AttackLost(refusal.code, refusal.reason, self.target)
        else:
            result.attack = resolve_attack(play, attack)
