"""The sums of an attack or a power: how many cards each side turns, the shifts, and the damage."""

from collections.abc import Mapping, Sequence

from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack import PackArmor
from phasekeeper.games.towers.model.stats import NO_STAT, Stats

_FLAT_FOOTED = say("Flat-footed")
#: For one weapon or two: its id, the weapon, and the attacker's effects with it.
Wielded = tuple[tuple[str, Weapon, Effects], ...]


class Contested(Frozen, frozen=True, cache_hash=True):
    """The stats that count. A power names its own."""

    attack: str = "PA"
    against: str = "PD"
    resisted_by: str = "ER"
    is_power: bool = False
    house: bool = False


class Matchup(Frozen, frozen=True):
    """All that the sums depend on. It names nobody and no place, so the same one comes up again and again."""

    attacker: Stats
    arms: Wielded
    #: The rows of the table of modifiers that apply, and the GM's own.
    rows: tuple[Effects, ...]
    target: Stats
    armor: str | None
    defending: Effects
    #: The defense cards that the target loses for being flat-footed.
    caught_off_guard: int
    stats: Contested = Contested()


class HeartRule(Frozen, frozen=True):
    """How one weapon's Hearts count, where that isn't as usual."""

    count: bool = True
    #: More for each pair, and for having any.
    pairs: int = 0
    extra: int = 0
    causes: tuple[str, ...] = ()


class ShotSums(Frozen, frozen=True):
    #: 1 for a second gun, else 0.
    number: int
    weapon: str
    shifts: Sequence[Term]
    shift: int
    #: With the target's resilience taken off, and not yet clamped at 0.
    damage: Sequence[Term]
    stun: int
    #: The conditions that a hit gives the target.
    inflicts: Sequence[str]
    hearts: HeartRule | None
    #: What makes the target immune to it.
    immunity: str | None
    #: A blade that can be thrown uses none while it stays in the hand.
    uses_ammo: bool


class Sums(Record, eq=False):
    """The rulebook keeps these and hands them out again, so they are not changed once they are made."""

    #: The names of the weapons that are fired.
    weapons: Sequence[str]
    flips: Sequence[Term]
    cards: int
    shots: Sequence[ShotSums]
    defense_flips: Sequence[Term]
    defense_cards: int
    defense_shifts: Sequence[Term]
    defense_shift: int


def _defense_flips(match: Matchup, armor: PackArmor | None) -> list[Term]:
    against = match.stats.against
    found = [term(match.target.of(against), against)]
    if match.caught_off_guard and against == "PD":
        found.append(term(-match.caught_off_guard, _FLAT_FOOTED, house=True))
    if armor and armor.defense and against == "PD":
        found.append(term(armor.defense, armor.name))
    return found + [each for effects in (match.defending, *match.rows) for each in effects.defense_flip]


def resistance(
    stat: str, target: Stats, armor: PackArmor | None, defending: Effects, pierce: Sequence[Term] = ()
) -> list[Term]:
    """What is taken off the damage. Piercing gives back no more than that."""
    if stat == NO_STAT:
        return []
    found = [term(-target.of(stat), stat), *(each for name, each in defending.resist if name == stat)]
    if stat != "ER":
        return found
    if armor and armor.resilience:
        found.append(term(-armor.resilience, armor.name))
    found += defending.resilience
    for each in (*pierce, *defending.pierced):
        if (amount := min(each["amount"], -total(found))) > 0:
            found.append({**each, "amount": amount})
    return found


def _damage(match: Matchup, weapon: Weapon, house: bool, own: Effects, armor: PackArmor | None) -> list[Term]:
    found = [term(weapon.damage, weapon.name, house)]
    if (weapon.increment is None or weapon.thrown) and not match.stats.is_power:
        found.append(term(match.attacker.PX, "PX"))
    found += [each for effects in (own, *match.rows) for each in effects.damage]
    return found + resistance(match.stats.resisted_by, match.target, armor, match.defending, own.pierce)


def _heart_rule(weapon: Weapon, own: Effects) -> HeartRule | None:
    if not (weapon.no_lethal or own.heart_pairs or own.extra_hearts):
        return None
    causes = tuple([str(each["cause"]) for each in (*own.heart_pairs, *own.extra_hearts)])
    return HeartRule(not weapon.no_lethal, total(own.heart_pairs), total(own.extra_hearts), causes)


def sums_of(house_weapons: frozenset[str], armors: Mapping[str, PackArmor], match: Matchup) -> Sums:
    armor, attack = armors[match.armor] if match.armor else None, match.stats.attack
    _, first, attacking = match.arms[0]
    flips = [
        term(match.attacker.of(attack), attack),
        *([term(first.attack, first.name)] if first.attack else ()),
    ]
    flips += [each for effects in (attacking, *match.rows) for each in effects.attack_flip]
    defense_flips = _defense_flips(match, armor)
    defense_shifts = [each for effects in (match.defending, *match.rows) for each in effects.defense_shift]
    # A second gun needs a second card.
    fired, shots = match.arms[: max(total(flips), 1)], []
    for number, (name, weapon, own) in enumerate(fired):
        shifts = [each for effects in (own, *match.rows) for each in effects.attack_shift]
        damage = _damage(match, weapon, match.stats.house or weapon.type in house_weapons, own, armor)
        shots.append(
            ShotSums(
                number, name, shifts, total(shifts), damage, total(damage), own.inflict,
                _heart_rule(weapon, own), match.defending.immunity_to(weapon.keywords),
                not (weapon.thrown and weapon.increment is None),
            )
        )  # fmt: skip
    return Sums(
        [weapon.name for _, weapon, _ in fired], flips, total(flips), shots,
        defense_flips, total(defense_flips), defense_shifts, total(defense_shifts),
    )  # fmt: skip
