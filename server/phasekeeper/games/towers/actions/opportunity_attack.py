"""Striking someone whose action has provoked it."""

from collections.abc import Iterable

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id, Word
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Deed
from phasekeeper.games.towers.rules import uses
from phasekeeper.games.towers.rules.acting import resume
from phasekeeper.games.towers.rules.action import Use
from phasekeeper.games.towers.rules.attack_cards import resolve_attack
from phasekeeper.games.towers.rules.attack_plan import Aim, AttackPlan, Modifiers, plan_attack, weapon_of
from phasekeeper.games.towers.rules.attack_reports import attack_blocks
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import attack_extras, use_field, weapon_field
from phasekeeper.games.towers.rules.movement import opportunity_weapons
from phasekeeper.games.towers.rules.opportunity import DECISION, provoker
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.games.towers.rules.secrecy import answer_seen
from phasekeeper.geometry.records import CoverLevel


class OpportunityAttack(Flipping[Deed], kw_only=True):
    names = (DECISION,)
    who = "actor"

    actor: Id
    #: Left out, its first melee weapon.
    weapon: Word | None = None
    use: Use | None = None
    overrule: bool | None = None
    cover: CoverLevel | None = None
    modifiers: Modifiers | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        for actor in (owed.actor for owed in context.state.waiting if owed.decision == DECISION):
            if not context.controls(actor):
                continue
            me = context.state.combatants[actor]
            try:
                plan = cls(do=DECISION, actor=actor).plan(context, Ruling())
            except Refusal:
                continue
            able = opportunity_weapons(context, me)
            yield offer(
                {"do": DECISION, "actor": actor},
                say("{name} strikes {target}", name=me.name, target=context.name(plan.target)),
                "prompt",
                {**weapon_field(me, able), "default": plan.sums.shots[0].weapon, "advanced": len(able) == 1},
                *use_field(context, me, (DECISION,), able, [plan.target]),
                *attack_extras(context, actor, [plan.target]),
                hint=say("An opportunity attack. It costs no phases."),
                preview=True,
                house=True,
            )

    def plan(self, play: Play, ruling: Ruling) -> AttackPlan:
        me, target = play.state.combatants[self.actor], provoker(play)
        able = opportunity_weapons(play, me)
        name = self.weapon or next(iter(able), "")
        if not name or (name not in able and weapon_of(play, me, name).increment is not None):
            ruling.refuse(Refusal("invalid", say("An opportunity attack needs a melee weapon.")))
        if self.use:
            uses.checked_price(play, me, self.use, ruling, name)
        aim = Aim(self.actor, target, name, None, self.use, self.cover, self.modifiers)
        return plan_attack(play, aim, (DECISION,), ruling)

    def perform(self, play: Play, plan: AttackPlan | None = None) -> Deed:
        """`plan` is for a caller that has just made it."""
        me, ruling = play.known(self.actor), Ruling(self.overrule)
        waiting.answer(play, self.actor, DECISION)
        plan = plan or self.plan(play, ruling)
        if self.use:
            price = uses.checked_price(play, me, self.use, Ruling(overrules=True), plan.sums.shots[0].weapon)
            uses.pay(play, self.actor, price)
        attack, resumed = resolve_attack(play, plan), resume(play)
        moved = resumed.moved if resumed else None
        return Deed(actor=self.actor, attack=attack, overruled=ruling.overruled, moved=moved, resumed=resumed)

    def seen(self, play: Play, result: Deed) -> Deed | None:
        return answer_seen(play, result)

    def worded(self, play: Play, result: Deed) -> Report:
        blocks = attack_blocks(play, result.attack) if result.attack else []
        return report(
            say("{name}: Opportunity Attack", name=play.name(result.actor)), *blocks, actor=result.actor
        )
