"""Everything about an attack that is known before a card is turned."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec.structs import replace

from phasekeeper.engine.declaring import Amount, Ask, Items
from phasekeeper.engine.records import Frozen
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import term
from phasekeeper.engine.text import say
from phasekeeper.games.shared.cover import bystanders
from phasekeeper.games.towers.model.attack_sums import Matchup, Sums, Wielded
from phasekeeper.games.towers.model.effects import Effects, added_up
from phasekeeper.games.towers.model.gear import UNARMED, Weapon
from phasekeeper.games.towers.model.pack_effects import Bonuses
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import cards_turned
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import COVER_LEVELS, Body, Cover, CoverLevel


class Modifier(Frozen, frozen=True):
    """The GM's, for one attack."""

    name: Annotated[str, Ask(say("Cause"))]
    on: Annotated[
        Literal["attack", "defense"] | None, Ask(say("On"), say("Attack"), say("Defense"), default="attack")
    ] = None
    flip: Annotated[int | None, Ask(say("Flip"), hint=say("Cards to add. −1 is one card fewer."))] = None
    shift: Annotated[int | None, Ask(say("Shift"), hint=say("Added to the best card's value."))] = None
    damage: Annotated[int | None, Ask(say("Damage"))] = None


Modifiers = Annotated[Sequence[Modifier], Items(most=50, single=True)]


class Aim(Frozen, frozen=True):
    """Who attacks whom, with what."""

    actor: str
    target: str
    weapon: str
    second: str | None = None
    use: tuple[str, ...] | None = None
    #: The GM's word on it.
    cover: CoverLevel | None = None
    modifiers: Sequence[Modifier] | None = None
    throw: bool | None = None


class AttackPlan(Frozen, frozen=True):
    actor: str
    target: str
    distance: Amount
    #: None in melee.
    band: int | None
    #: What the map says, and the level that counts after traits and the GM.
    sight: Cover
    cover: CoverLevel
    sums: Sums
    #: What the pack's effects know it as, and its first weapon.
    action: tuple[str, ...]
    weapon: Weapon

    @property
    def thrown(self) -> bool:
        return bool(self.weapon.thrown) and self.weapon.increment == self.weapon.thrown


def weapon_of(play: Play, combatant: Combatant, name: str, throw: bool | None = None) -> Weapon:
    """Anyone can strike unarmed. One that is thrown is a ranged weapon for that attack."""
    if (weapon := combatant.weapons.get(name) or (play.pack.unarmed if name == UNARMED else None)) is None:
        raise unknown(say("weapon"), name, [*combatant.weapons, UNARMED])
    if throw and not weapon.thrown:
        raise Refusal("invalid", say("{weapon} can't be thrown.", weapon=weapon.name))
    return replace(weapon, increment=weapon.thrown) if throw else weapon


def increment(weapon: Weapon, effects: Effects) -> int:
    return max((weapon.increment or 0) + effects.increment, 1)


def _band(play: Play, distance: float, step: int, effects: Effects, ruling: Ruling) -> int:
    band, last = max(math.ceil(distance / step) + effects.band, 1), play.pack.last_band
    if band > last:
        reach = (last - effects.band) * step
        reason = say(
            "The target is {distance} away, and this weapon reaches {reach}.", distance=distance, reach=reach
        )
        ruling.refuse(Refusal("out-of-range", reason))
    return band


def _target_of(play: Play, aim: Aim, ruling: Ruling) -> Combatant:
    target = play.state.combatants.get(aim.target)
    if target is None:
        raise Refusal("invalid", say("The target has left the fight."))
    if aim.target == aim.actor:
        raise Refusal("invalid", say("Choose someone else as the target."))
    if not target.stands:
        ruling.refuse(Refusal("not-allowed", say("{name} isn't in the fight.", name=target.name)))
    return target


def _given(modifier: Modifier) -> Effects:
    flip, shift, damage = modifier.flip or 0, modifier.shift or 0, modifier.damage or 0
    does = (
        Bonuses(defense_flip=flip, defense_shift=shift, damage=damage)
        if modifier.on == "defense"
        else Bonuses(attack_flip=flip, attack_shift=shift, damage=damage)
    )
    return added_up([(does, f"{modifier.name} (GM)", False, 1)])


def given_rows(modifiers: Sequence[Modifier] | None) -> tuple[Effects, ...]:
    return tuple(map(_given, modifiers)) if modifiers else ()


def _two_guns(play: Play, arms: Wielded, ruling: Ruling) -> tuple[Effects, ...]:
    """The penalty for firing them together."""
    (first, one, effects), (second, other, others) = arms
    if first == second or one.increment is None or other.increment is None:
        raise Refusal("invalid", say("A second weapon must be another gun."))
    if not ("two-guns" in effects.allow and "two-guns" in others.allow):
        ruling.refuse(Refusal("missing-trait", say("Firing these two together needs a trait for it.")))
    return () if "two-guns" in effects.waive else (play.pack.modifier("two-guns"),)


def cover_for(
    play: Play,
    ends: tuple[str, str],
    bodies: tuple[Body, Body],
    attacking: Effects,
    defending: Effects,
    given: CoverLevel | None,
    ruling: Ruling,
) -> tuple[Cover, CoverLevel, tuple[Effects, ...]]:
    """What the map says, the level that counts after traits and the GM, and its row of modifiers."""
    options = play.state.options
    others = bystanders(play, ends) if options.creature_cover else ()
    sight = play.map.cover(*bodies, options.diagonals, others, defending.soft_props_are_hard)
    level, source, least = given or sight.level, "GM" if given else None, defending.least_cover
    if level == "total":
        ruling.refuse(Refusal("no-line-of-fire", say("Walls block every line to the target.")))
        level = "hard"
    if not given and least != "none" and COVER_LEVELS.index(least) > COVER_LEVELS.index(level):
        level, source = least, defending.least_cover_cause
    if level == "none":
        return sight, level, ()
    if attacking.ignores_cover and not given:
        return sight, "none", (_ignored(attacking.ignores_cover),)
    return sight, level, (play.pack.modifier(f"{level}-cover", 1, source),)


@lru_cache(maxsize=64)
def _ignored(cause: str) -> Effects:
    """A term of nothing, so that the sums still say why the cover is gone."""
    return Effects(defense_shift=(term(0, say("Cover ignored ({cause})", cause=cause)),))


def caught_off_guard(play: Play, target: Combatant) -> int:
    """The defense cards that it loses while flat-footed."""
    strength = target.stats.SS if target.flat_footed else 0
    return strength and {"all": strength, "half": strength // 2, "none": 0}[play.state.options.flat_footed]


def plan_attack(
    play: Play, aim: Aim, action: tuple[str, ...], ruling: Ruling, standing: Body | None = None
) -> AttackPlan:
    """`action` is what the pack's effects know it as. A charger gives where it will be `standing`."""
    book, options = play.pack, play.state.options
    attacker, target = play.state.combatants[aim.actor], _target_of(play, aim, ruling)
    weapon = weapon_of(play, attacker, aim.weapon, aim.throw)
    effects = play.effects_on(attacker, action, weapon, aim.use, aim.target)
    arms: Wielded = ((aim.weapon, weapon, effects),)
    rows = given_rows(aim.modifiers)
    step = increment(weapon, effects)
    if aim.second is not None:
        second = weapon_of(play, attacker, aim.second)
        arms += ((aim.second, second, play.effects_on(attacker, action, second, aim.use, aim.target)),)
        rows += _two_guns(play, arms, ruling)
        step = min(step, increment(second, arms[1][2]))
    elif weapon.off_hand and "off-hand" not in effects.waive:
        rows += (book.modifier("off-hand"),)
    for name, each, _ in arms:
        if attacker.ammo.get(name) == 0:
            thrown = say("{weapon} has been thrown.", weapon=each.name)
            ruling.refuse(
                Refusal("out-of-ammo", thrown if each.thrown else say("{weapon} is empty.", weapon=each.name))
            )
    if larger := target.size - attacker.size:
        rows += (book.modifier("size", larger),)

    here, there = standing or body(attacker), body(target)
    distance, band = play.map.distance(here, there, options.diagonals), None
    if weapon.increment is not None:
        band = _band(play, distance, step, effects, ruling)
        if band > 1:
            rows += (book.modifier(f"band-{min(band, book.last_band)}"),)
    elif distance > weapon.reach:
        reason = say(
            "{name} is {distance} away, and melee needs {reach}.",
            name=target.name,
            distance=distance,
            reach=weapon.reach,
        )
        ruling.refuse(Refusal("out-of-reach", reason))

    defending, lost = play.effects_on(target, (), weapon, None, aim.actor), caught_off_guard(play, target)
    ends = aim.actor, aim.target
    sight, cover, row = cover_for(play, ends, (here, there), effects, defending, aim.cover, ruling)
    rows += row
    sums = book.sums(Matchup(attacker.stats, arms, rows, target.stats, target.armor, defending, lost))
    cards_turned(options, sums.defense_cards)
    cards_turned(options, sums.cards)
    return AttackPlan(aim.actor, aim.target, distance, band, sight, cover, sums, action, weapon)
