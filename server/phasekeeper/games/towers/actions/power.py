"""A spell, a grenade, a potion, a shove or a trip."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import Annotated, Self

from msgspec.structs import replace

from phasekeeper.engine.authority import may_overrule
from phasekeeper.engine.declaring import Amount, Id, Items, Square
from phasekeeper.engine.offers import Field, Offer, field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.pack_actions import POWER
from phasekeeper.games.towers.model.results import Acted, AttackLost
from phasekeeper.games.towers.rules import uses
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.attack_plan import Modifiers
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import attack_extras, leave_out_field, target_field
from phasekeeper.games.towers.rules.power_cards import resolve_power
from phasekeeper.games.towers.rules.power_plan import (
    Casting,
    is_meant_for,
    plan_power,
    power_effects,
    power_range,
)
from phasekeeper.games.towers.rules.power_words import power_words
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import CoverLevel
from phasekeeper.geometry.rings import ring_round

LeftOut = Annotated[Sequence[Id], Items(single=True, unique=True)]


class Power(Action, kw_only=True):
    pack_kind = POWER
    role = "power"

    #: An area can be aimed at a target too.
    target: Id | None = None
    at: Square | None = None
    #: Of a burst's centre, if that isn't its user's.
    elevation: Amount | None = None
    cover: CoverLevel | None = None
    modifiers: Modifiers | None = None
    #: Those whom the GM rules to be out of the area.
    leave_out: LeftOut | None = None

    @property
    def casting(self) -> Casting:
        return Casting(
            self.actor, self.do, self.target, self.at, self.use, self.cover, self.modifiers, self.leave_out,
            self.elevation,
        )  # fmt: skip

    def is_known(self, play: Play) -> bool:
        """One that needs a trait comes with that trait."""
        listed = self.do in play.state.combatants[self.actor].powers or play.pack.actions[self.do].trait
        return bool(listed) or "unlearned-power" in self.effects(play).allow

    @classmethod
    def candidates(cls, play: Play, do: str, actor: str) -> Iterator[Self]:
        me, power = play.state.combatants[actor], play.pack.actions[do]
        if power.trait and power.trait not in play.traits_on(me):
            return
        ways = [None, *((name,) for name in uses.callable_traits(play, me, play.pack.known_as[do]))]
        for use in islice((use for use in ways if cls(do=do, actor=actor, use=use).is_known(play)), 1):
            if power.targeting == "self":
                yield cls(do=do, actor=actor, use=use)
            elif not power.area:
                yield from (cls(do=do, actor=actor, use=use, target=name) for name in play.seen())
            elif me.at:
                others = [at for name in play.seen() if (at := play.state.combatants[name].at)]
                squares = dict.fromkeys([*play.map.grid.neighbours(me.at), me.at, *others])
                yield from (cls(do=do, actor=actor, use=use, at=at) for at in squares)

    @classmethod
    def offered_plans(cls, play: Play, do: str, actor: str) -> list[ActionPlan]:
        """One square is enough to show that an area can be aimed."""
        return list(islice(cls.plans_for(play, do, actor), 1 if play.pack.actions[do].area else None))

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        commands = [plan.command for plan in plans if isinstance(plan.command, Power)]
        power, first = plans[0].entry, commands[0]
        targets = play.seen() if power.area else [each.target for each in commands if each.target]
        found = []
        if power.area:
            found.append(field("at", "square", say("Aim at"), required=True))
            if power.area.burst is not None:
                label, hint = say("Aim at elevation"), say("In squares, if it isn't its user's.")
                found.append(field("elevation", "number", label, hint=hint, fractional=True, advanced=True))
        elif targets:
            found.append(target_field(play, targets))
        if not first.use:
            found += super().fields(play, plans, placed)
        if power.attack:
            found += attack_extras(play, first.actor, targets)
        return (
            [*found, leave_out_field(play)] if power.area and not power.mark and may_overrule(play) else found
        )

    @classmethod
    def offer(cls, play: Play, command: Json, plans: Sequence[ActionPlan], placed: bool = False) -> Offer:
        plan = plans[0]
        made = super().offer(play, command, plans, placed)
        me, power = play.state.combatants[plan.command.actor], plan.entry
        made["preview"], made["hint"] = True, power_words(play.pack, power, plan.effects)
        if left := uses.uses_left(play, me, plan.command.do, power):
            made["hint"] = listed([made["hint"], say("{count} left", count=max(left, 0))])
        if power.has_range and (here := body_of(me)) and (reach := power_range(power, plan.effects)):
            made["ring"] = ring_round(play.map.grid, here, reach, play.state.options.diagonals)
        if plan.entry.mana:
            made["mana"] = plan.entry.mana
        if use := plan.command.use:
            # It hasn't learned this one, and can only cast it that way.
            made["command"] = command | {"use": list(use)}
            made["label"] = say(
                "{power} ({trait})", power=plan.entry.name, trait=play.pack.traits[use[0]].name
            )
        return made

    @classmethod
    def _attempts(cls, play: Play, do: str, actor: str) -> list[Self]:
        """Its candidates, but only at those whom it is meant for if there are any, and the nearest first."""
        combatants, power = play.state.combatants, play.pack.actions[do]
        me, tries = combatants[actor], [each for each in cls.candidates(play, do, actor) if not each.use]

        def distance(attempt: Self) -> float:
            here, there = body_of(me), body_of(combatants[attempt.target or actor])
            return play.map.distance(here, there, play.state.options.diagonals) if here and there else inf

        meant = [each for each in tries if each.target and is_meant_for(power, me, combatants[each.target])]
        return sorted(meant, key=distance) or tries

    @classmethod
    def unusable(cls, play: Play) -> Iterator[tuple[str, Text]]:
        """The powers that the viewer's combatant is up with and can't use, each with the reason."""
        if not (actor := play.own_turn):
            return
        me = play.state.combatants[actor]
        for do, power in play.pack.powers.items():
            owned = power.trait in play.traits_on(me) if power.trait else do in me.powers
            if not owned or next(cls.plans_for(play, do, actor), None):
                continue
            tries = cls._attempts(play, do, actor)
            if not tries:
                yield do, say("{name} isn't on the map.", name=me.name)
            elif (target := tries[0].target) and not is_meant_for(power, me, play.state.combatants[target]):
                yield do, say("{name} knows of nobody to use it on.", name=me.name)
            else:
                try:
                    tries[0].plan(play)
                except Refusal as refusal:
                    yield do, refusal.reason

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        """For the GM, each power that can't be used, all the same."""
        actor = context.state.up or ""
        for do, reason in cls.unusable(context) if context.is_gm else ():
            tries = (replace(each, overrule=True) for each in cls._attempts(context, do, actor))
            legal = (plan for each in tries if (plan := each.legal(context)))
            if plans := list(islice(legal, 1 if context.pack.actions[do].area else None)):
                made = cls.offer(context, {"do": do, "actor": actor, "overrule": True}, plans)
                label = say("{power}, overruling the rules", power=made["label"])
                yield {**made, "label": label, "hint": reason, "group": "correction"}

    def effects(self, play: Play, armed: bool = True) -> Effects:
        return power_effects(play, self.casting, self.target)

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        for name in (*([self.target] if self.target else ()), *(self.leave_out or ())):
            play.require_seen(name)
        if not self.is_known(play):
            name, power = play.name(self.actor), play.pack.actions[self.do].name
            ruling.refuse(Refusal("not-allowed", say("{name} doesn't have {power}.", name=name, power=power)))
        plan = super().planned(play, ruling)
        plan.power = plan_power(play, self.casting, ruling)
        return plan

    def deed(self, play: Play, result: Acted, plan: ActionPlan | None) -> None:
        try:
            power = (plan and plan.power) or plan_power(play, self.casting, Ruling(self.overrule))
        except Refusal as refusal:
            result.lost = AttackLost(refusal.code, refusal.reason, self.target or self.actor)
        else:
            result.power = resolve_power(play, power, result.mana_paid or {})
