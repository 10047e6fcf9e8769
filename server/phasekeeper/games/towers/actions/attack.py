"""An attack from where the attacker stands."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from phasekeeper.engine.declaring import Id, Word
from phasekeeper.engine.offers import Field, Offer, Role
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Acted, AttackLost
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan, first_legal
from phasekeeper.games.towers.rules.attack_cards import resolve_attack
from phasekeeper.games.towers.rules.attack_plan import Aim, Modifiers, plan_attack
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import attack_extras, target_field, weapon_field
from phasekeeper.games.towers.rules.movement import enemies_seen
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import CoverLevel


class Attack(Action, kw_only=True):
    pack_kind = "attack"
    role: ClassVar[Role | None] = "attack"

    target: Id
    weapon: Word | None = None
    second: Word | None = None
    cover: CoverLevel | None = None
    modifiers: Modifiers | None = None

    @classmethod
    def candidates(cls, play: Play, do: str, actor: str) -> Iterator[Self]:
        for target in enemies_seen(play, actor) if play.state.combatants[actor].at else ():
            yield cls(do=do, actor=actor, target=target)

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        commands = [plan.command for plan in plans if isinstance(plan.command, Attack)]
        first, targets = commands[0], [each.target for each in commands]
        me = play.state.combatants[first.actor]
        loaded = [name for name in me.weapons if me.ammo.get(name) != 0 or first.overrule]
        weapon = weapon_field(me, loaded)
        if all(each.weapon == first.weapon for each in commands):
            weapon["default"] = first.weapon
        pairs = [(one, other) for one in loaded for other in loaded if one != other]
        seconds = [other for one, other in pairs if replace(first, weapon=one, second=other).legal(play)]
        return [
            target_field(play, targets),
            weapon,
            *([weapon_field(me, dict.fromkeys(seconds), "second")] if seconds else ()),
            *attack_extras(play, first.actor, targets),
            *super().fields(play, plans, placed),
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
            self.actor, self.target, self.weapon or "", self.second, self.use, self.cover, self.modifiers
        )

    def weapons_to_try(self, me: Combatant) -> Iterable[str]:
        return me.weapons

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        play.require_seen(self.target)
        me = play.state.combatants[self.actor]
        if self.weapon is None:
            unarmed = Refusal("invalid", say("{name} has no weapon.", name=me.name))
            return first_legal(
                play, [replace(self, weapon=name) for name in self.weapons_to_try(me)], unarmed
            )
        plan = super().planned(play, ruling)
        shoots = me.weapons[self.weapon].increment is not None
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
