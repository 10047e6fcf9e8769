"""Whom a fighter does best to attack, and with what."""

from fractions import Fraction
from math import dist
from typing import NamedTuple

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.report import total
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.shared.blind.suggesting import drawn, foes_of
from phasekeeper.games.tactics.analysis.dice_odds import hit_chance, wound_chances
from phasekeeper.games.tactics.model.fighter import Weapon
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules import ranges

#: Cover is slow to work out, so in a crowd the far ones are looked at only if the near can't be attacked.
_WEIGHED = 4
#: In spaces. It takes in a diagonal neighbor, however diagonals are counted.
_ARMS_LENGTH = 1.5


class Aim(NamedTuple):
    target: str
    #: None for bare hands.
    weapon: str | None
    #: What distance and cover cost it. None with no line of fire.
    penalty: int | None
    #: Higher is better: whether it can be made, whether it is in reach, the harm to expect, the chance to hit.
    merit: tuple[bool, bool, Fraction, Fraction]


def _in_melee_reach(context: TacticsContext, actor: str, target: str) -> bool:
    """The rules let a knife strike across the map. The autopilot does that only when it has nothing better."""
    one, other = (body_of(context.state.combatants[each]) for each in (actor, target))
    return not (one and other) or context.map.distance(one, other, "exact") <= _ARMS_LENGTH


def _penalty(context: TacticsContext, actor: str, target: str) -> int | None:
    cover = ranges.cover_terms(context, actor, target)
    return None if cover is None else total(cover) - total(ranges.distance_terms(context, actor, target))


def _aim(context: TacticsContext, actor: str, target: str, name: str | None, weapon: Weapon) -> Aim:
    options, own, other = context.state.options, *(context.state.combatants[each] for each in (actor, target))
    if (penalty := _penalty(context, actor, target) if weapon.ranged else 0) is None:
        return Aim(target, name, None, (False, False, Fraction(0), Fraction(0)))
    pools = own.pool, other.pool
    wounds = wound_chances(options, pools, -penalty, weapon.damage - other.armor)
    to_go = max(1, options.serious_limit - other.wounds.serious)
    harm = Fraction(wounds["out"]) + Fraction(wounds["serious"]) / to_go
    hit = Fraction(hit_chance(pools, options.success_on, -penalty))
    return Aim(
        target, name, penalty, (True, weapon.ranged or _in_melee_reach(context, actor, target), harm, hit)
    )


def aim_at(context: TacticsContext, actor: str, target: str) -> Aim:
    """With its best weapon."""
    weapons = context.state.combatants[actor].weapons
    if not weapons:
        return _aim(context, actor, target, None, Weapon(context.state.options.unarmed_damage))
    return max((_aim(context, actor, target, *each) for each in weapons.items()), key=lambda aim: aim.merit)


def best_aim(context: TacticsContext, actor: str, luck: Chance) -> Aim | None:
    """None with no foe. Among equals it draws lots."""
    fighters = context.state.combatants
    here = fighters[actor].at

    def nearness(foe: str) -> tuple[float, float]:
        there = fighters[foe].at
        return dist(here, there) if here and there else 0, luck.fraction()

    aims: list[Aim] = []
    for foe in sorted(foes_of(context, actor, fighters), key=nearness):
        aims.append(aim_at(context, actor, foe))
        if len(aims) >= _WEIGHED and any(aim.penalty is not None for aim in aims):
            break
    if not aims:
        return None
    best = max(aim.merit for aim in aims)
    return drawn(luck, {aim: 1 for aim in aims if aim.merit == best})
