"""The sums of an attack: how many cards each side turns, the shifts, and the damage."""

from collections.abc import Mapping, Sequence

from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack import PackArmor, PackWeapon
from phasekeeper.games.towers.model.specs import Stats

_FLAT_FOOTED = say("Flat-footed")
#: For one weapon or two: its id, the weapon, and the attacker's effects with it.
Wielded = tuple[tuple[str, Weapon, Effects], ...]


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


class ShotSums(Frozen, frozen=True):
    weapon: str
    shifts: Sequence[Term]
    shift: int
    #: With the target's resilience taken off, and not yet clamped at 0.
    damage: Sequence[Term]
    stun: int
    #: The conditions that a hit gives the target.
    inflicts: Sequence[str]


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
    found = [term(match.target.PD, "PD")]
    if match.caught_off_guard:
        found.append(term(-match.caught_off_guard, _FLAT_FOOTED, house=True))
    if armor and armor.defense:
        found.append(term(armor.defense, armor.name))
    return found + [each for effects in (match.defending, *match.rows) for each in effects.defense_flip]


def _damage(match: Matchup, weapon: Weapon, house: bool, own: Effects, armor: PackArmor | None) -> list[Term]:
    found = [term(weapon.damage, weapon.name, house)]
    if weapon.increment is None:
        found.append(term(match.attacker.PX, "PX"))
    found += [each for effects in (own, *match.rows) for each in effects.damage]
    found.append(term(-match.target.ER, "ER"))
    if armor and armor.resilience:
        found.append(term(-armor.resilience, armor.name))
    return [*found, *match.defending.resilience]


def sums_of(weapons: Mapping[str, PackWeapon], armors: Mapping[str, PackArmor], match: Matchup) -> Sums:
    armor = armors[match.armor] if match.armor else None
    _, first, attacking = match.arms[0]
    flips = [term(match.attacker.PA, "PA"), *([term(first.attack, first.name)] if first.attack else ())]
    flips += [each for effects in (attacking, *match.rows) for each in effects.attack_flip]
    defense_flips = _defense_flips(match, armor)
    defense_shifts = [each for effects in (match.defending, *match.rows) for each in effects.defense_shift]
    # A second gun needs a second card.
    fired, shots = match.arms[: max(total(flips), 1)], []
    for name, weapon, own in fired:
        shifts = [each for effects in (own, *match.rows) for each in effects.attack_shift]
        damage = _damage(match, weapon, weapon.type in weapons and weapons[weapon.type].house, own, armor)
        shots.append(ShotSums(name, shifts, total(shifts), damage, total(damage), own.inflict))
    return Sums(
        [weapon.name for _, weapon, _ in fired], flips, total(flips), shots,
        defense_flips, total(defense_flips), defense_shifts, total(defense_shifts),
    )  # fmt: skip
