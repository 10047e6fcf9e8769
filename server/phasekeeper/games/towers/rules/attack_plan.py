"""Everything about an attack that is known before a card is turned."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal

from phasekeeper.engine.declaring import Amount, Ask, Items
from phasekeeper.engine.records import Frozen
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.games.shared.cover import cover_between
from phasekeeper.games.towers.model.effects import Effects, added_up
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack import Bonuses
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import cards_turned
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import COVER_LEVELS, Body, Cover, CoverLevel

_FLAT_FOOTED = say("Flat-footed")


class Modifier(Frozen, frozen=True):
    """The GM's, for one attack."""

    name: Annotated[str, Ask(say("Cause"))]
    on: Annotated[
        Literal["attack", "defense"] | None, Ask(say("On"), say("Attack"), say("Defense"), default="attack")
    ] = None
    flip: Annotated[int | None, Ask(say("Flip"))] = None
    shift: Annotated[int | None, Ask(say("Shift"))] = None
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


class ShotPlan(Frozen, frozen=True):
    weapon: str
    shifts: Sequence[Term]
    shift: int
    #: With the target's resilience taken off, and not yet clamped at 0.
    damage: Sequence[Term]
    stun: int
    #: The conditions that a hit gives the target.
    inflicts: Sequence[str]


class AttackPlan(Frozen, frozen=True):
    actor: str
    target: str
    #: The names of the weapons that are fired.
    weapons: Sequence[str]
    distance: Amount
    #: None in melee.
    band: int | None
    #: What the map says, and the level that counts after traits and the GM.
    sight: Cover
    cover: CoverLevel
    flips: Sequence[Term]
    cards: int
    shots: Sequence[ShotPlan]
    defense_flips: Sequence[Term]
    defense_cards: int
    defense_shifts: Sequence[Term]
    defense_shift: int


def weapon_of(combatant: Combatant, name: str) -> Weapon:
    if name not in combatant.weapons:
        raise unknown(say("weapon"), name, combatant.weapons)
    return combatant.weapons[name]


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


def _hands(
    play: Play, aim: Aim, weapons: list[Weapon], effects: list[Effects], ruling: Ruling
) -> list[Effects]:
    """The penalty for two guns, or for one weapon in the off hand."""
    if aim.second is None:
        penalised = weapons[0].off_hand and "off-hand" not in effects[0].waive
        return [play.pack.modifier("off-hand")] if penalised else []
    if aim.second == aim.weapon or any(weapon.increment is None for weapon in weapons):
        raise Refusal("invalid", say("A second weapon must be another gun."))
    if not all("two-guns" in each.allow for each in effects):
        ruling.refuse(Refusal("missing-trait", say("Firing these two together needs a trait for it.")))
    return [] if "two-guns" in effects[0].waive else [play.pack.modifier("two-guns")]


def _cover(sight: Cover, aim: Aim, defending: Effects, ruling: Ruling) -> tuple[CoverLevel, str | None]:
    """The level that counts, and who or what says so if it isn't the map."""
    level = aim.cover or sight.level
    if level == "total":
        ruling.refuse(Refusal("no-line-of-fire", say("Walls block every line to the target.")))
        level = "hard"
    if aim.cover:
        return level, "GM"
    if defending.least_cover != "none" and COVER_LEVELS.index(defending.least_cover) > COVER_LEVELS.index(
        level
    ):
        return defending.least_cover, defending.least_cover_cause
    return level, None


def _defense_flips(play: Play, target: Combatant) -> list[Term]:
    found = [term(target.stats.PD, "PD")]
    if target.flat_footed:
        strength = target.stats.SS
        if lost := {"all": strength, "half": strength // 2, "none": 0}[play.state.options.flat_footed]:
            found.append(term(-lost, _FLAT_FOOTED, house=True))
    if target.armor and (armor := play.pack.armor[target.armor]).defense:
        found.append(term(armor.defense, armor.name))
    return found


def _damage(
    play: Play, attacker: Combatant, weapon: Weapon, bonuses: Sequence[Term], target: Combatant
) -> list[Term]:
    entry = play.pack.weapons.get(weapon.type)
    found = [term(weapon.damage, weapon.name, bool(entry and entry.house))]
    if weapon.increment is None:
        found.append(term(attacker.stats.PX, "PX"))
    found += bonuses
    found.append(term(-target.stats.ER, "ER"))
    if target.armor and (armor := play.pack.armor[target.armor]).resilience:
        found.append(term(-armor.resilience, armor.name))
    return found


def plan_attack(
    play: Play, aim: Aim, action: tuple[str, ...], ruling: Ruling, standing: Body | None = None
) -> AttackPlan:
    """`action` is what the pack's effects know it as. A charger gives where it will be `standing`."""
    book, options = play.pack, play.state.options
    attacker, target = play.state.combatants[aim.actor], _target_of(play, aim, ruling)
    names = [aim.weapon] if aim.second is None else [aim.weapon, aim.second]
    weapons = [weapon_of(attacker, name) for name in names]
    effects = [play.effects_on(attacker, action, each, aim.use) for each in weapons]
    weapon = weapons[0]

    table = [*map(_given, aim.modifiers or ()), *_hands(play, aim, weapons, effects, ruling)]
    for name in names:
        if attacker.ammo.get(name) == 0:
            ruling.refuse(
                Refusal("out-of-ammo", say("{weapon} is empty.", weapon=attacker.weapons[name].name))
            )
    if larger := target.size - attacker.size:
        table.append(book.modifier("size", larger))

    distance, band = play.map.distance(standing or body(attacker), body(target), options.diagonals), None
    if weapon.increment is not None:
        band = _band(play, distance, min(map(increment, weapons, effects)), effects[0], ruling)
        if band > 1:
            table.append(book.modifier(f"band-{min(band, book.last_band)}"))
    elif distance > 1:
        reason = say("{name} is {distance} away, and melee needs 1.", name=target.name, distance=distance)
        ruling.refuse(Refusal("out-of-reach", reason))

    defending = play.effects_on(target, (), weapon)
    sight = cover_between(play, aim.actor, aim.target, defending.soft_props_are_hard, standing)
    cover, source = _cover(sight, aim, defending, ruling)
    if cover != "none":
        table.append(book.modifier(f"{cover}-cover", 1, source))

    flips = [term(attacker.stats.PA, "PA"), *([term(weapon.attack, weapon.name)] if weapon.attack else ())]
    flips += effects[0].attack_flip
    defense_flips, defense_shifts = (
        [*_defense_flips(play, target), *defending.defense_flip],
        defending.defense_shift,
    )
    attack_shifts: tuple[Term, ...] = ()
    bonuses: tuple[Term, ...] = ()
    for row in table:
        flips += row.attack_flip
        defense_flips += row.defense_flip
        defense_shifts += row.defense_shift
        attack_shifts += row.attack_shift
        bonuses += row.damage
    cards, defense_cards = total(flips), total(defense_flips)
    cards_turned(options, defense_cards)
    cards_turned(options, cards)
    shots = []
    # A second gun needs a second card.
    for name, each, own in zip(names[: max(cards, 1)], weapons, effects, strict=False):
        shifts = own.attack_shift + attack_shifts
        damage = [*_damage(play, attacker, each, own.damage + bonuses, target), *defending.resilience]
        shots.append(ShotPlan(name, shifts, total(shifts), damage, total(damage), own.inflict))
    fired = [each.name for each in weapons[: len(shots)]]
    return AttackPlan(
        aim.actor, aim.target, fired, distance, band, sight, cover, flips, cards, shots,
        defense_flips, defense_cards, defense_shifts, total(defense_shifts),
    )  # fmt: skip
