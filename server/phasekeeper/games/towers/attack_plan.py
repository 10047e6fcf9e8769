"""Everything about an attack that is known before a card is turned."""

import math
from typing import NamedTuple

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json
from phasekeeper.games.shared.maps import battle_map, cover_between
from phasekeeper.games.shared.roster import label
from phasekeeper.games.towers.effects import Effect, Situation, amount, effects_on, grants, modifier, terms
from phasekeeper.games.towers.flips import cards_turned
from phasekeeper.games.towers.movement import body
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import Combatant, Fight, Weapon, fight_of, stands
from phasekeeper.geometry.records import COVER_LEVELS, Body, Cover


class ShotPlan(NamedTuple):
    weapon: str
    shifts: list[Term]
    #: With the target's resilience taken off, and not yet clamped at 0.
    damage: list[Term]
    #: The conditions that a hit gives the target.
    inflicts: list[str]


class AttackPlan(NamedTuple):
    actor: str
    target: str
    distance: float
    #: None in melee.
    band: int | None
    #: What the map says, and the level that counts after traits and the GM.
    sight: Cover
    cover: str
    flips: list[Term]
    shots: list[ShotPlan]
    defense_flips: list[Term]
    defense_shifts: list[Term]


def weapon_of(combatant: Combatant, name: str) -> Weapon:
    if name not in combatant["weapons"]:
        raise unknown(say("weapon"), name, combatant["weapons"])
    return combatant["weapons"][name]


def increment(weapon: Weapon, effects: list[Effect]) -> int:
    return max((weapon["increment"] or 0) + amount(effects, "increment"), 1)


def lies_low(effects: list[Effect]) -> bool:
    return any(effect.does.get("soft_props_are_hard") for effect in effects)


def last_band(fight: Fight) -> int:
    band = 1
    while f"band-{band + 1}" in fight["pack"]["modifiers"]:
        band += 1
    return band


def _band(
    fight: Fight, distance: float, step: int, effects: list[Effect], ruling: Ruling
) -> tuple[int, list[Effect]]:
    band = max(math.ceil(distance / step) + amount(effects, "band"), 1)
    if band == 1:
        return band, []
    last = last_band(fight)
    if band > last:
        reach = (last - amount(effects, "band")) * step
        reason = say(
            "The target is {distance} away, and this weapon reaches {reach}.", distance=distance, reach=reach
        )
        ruling.refuse(Refusal("out-of-range", reason))
    return band, modifier(fight, f"band-{min(band, last)}")


def _check_target(actor: str, name: str, target: Combatant, ruling: Ruling) -> None:
    if name == actor:
        raise Refusal("invalid", say("Choose someone else as the target."))
    if not stands(target):
        ruling.refuse(Refusal("not-allowed", say("{name} isn't in the fight.", name=target["name"])))


def _two_guns(
    fight: Fight, names: list[str], effects: list[list[Effect]], weapons: list[Weapon], ruling: Ruling
) -> list[Effect]:
    if names[0] == names[1] or any(weapon["increment"] is None for weapon in weapons):
        raise Refusal("invalid", say("A second weapon must be another gun."))
    if not all(grants(each, "allow", "two-guns") for each in effects):
        ruling.refuse(Refusal("missing-trait", say("Firing these two together needs a trait for it.")))
    return [] if grants(effects[0], "waive", "two-guns") else modifier(fight, "two-guns")


def _cover_level(
    sight: Cover, command: Command, defending: list[Effect], ruling: Ruling
) -> tuple[str, Effect | None]:
    """The level that counts, and the effect that raised it, if one did."""
    level, raised_by = command.get("cover", sight.level), None
    if level == "total":
        ruling.refuse(Refusal("no-line-of-fire", say("Walls block every line to the target.")))
        level = "hard"
    if "cover" not in command:
        for effect in defending:
            least = effect.does.get("cover_at_least")
            if least and COVER_LEVELS.index(least) > COVER_LEVELS.index(level):
                level, raised_by = least, effect
    return level, raised_by


def _defense_flips(fight: Fight, target: Combatant) -> list[Term]:
    found = [term(target["stats"]["PD"], "PD")]
    if target["flat_footed"]:
        strength = target["stats"]["SS"]
        if lost := {"all": strength, "half": strength // 2, "none": 0}[fight["options"]["flat_footed"]]:
            found.append(term(-lost, say("Flat-footed"), house=True))
    return found + _armor(fight, target, "defense", 1)


def _armor(fight: Fight, wearer: Combatant, key: str, sign: int) -> list[Term]:
    name = wearer["armor"]
    armor: Json = fight["pack"]["armor"][name] if name else {}
    return [term(sign * armor[key], label(name, armor))] if name and armor.get(key) else []


def _damage(
    fight: Fight,
    attacker: Combatant,
    weapon: Weapon,
    effects: list[Effect],
    target: Combatant,
    defending: list[Effect],
) -> list[Term]:
    found = [
        term(
            weapon["damage"],
            weapon["name"],
            fight["pack"]["weapons"].get(weapon["type"], {}).get("house", False),
        )
    ]
    if weapon["increment"] is None:
        found.append(term(attacker["stats"]["PX"], "PX"))
    found += terms(effects, "damage")
    found.append(term(-target["stats"]["ER"], "ER"))
    found += _armor(fight, target, "resilience", -1)
    return found + [{**each, "amount": -each["amount"]} for each in terms(defending, "resilience")]


def _given_modifiers(command: Command) -> list[Effect]:
    """The GM's named modifiers, as effects."""
    found = []
    for given in command.get("modifiers", ()):
        side = given.get("on", "attack")
        does = {f"{side}_flip": given.get("flip"), f"{side}_shift": given.get("shift")}
        found.append(Effect(does | {"damage": given.get("damage")}, f"{given['name']} (GM)", False, 1))
    return found


def plan_attack(
    context: Context, command: Command, action: tuple[str, ...], ruling: Ruling, standing: Body | None = None
) -> AttackPlan:
    """`command` names the `actor`, `target`, `weapon` and perhaps `second`. A charger gives where it will stand."""
    fight = fight_of(context)
    actor, diagonals = command["actor"], fight["options"]["diagonals"]
    attacker, target = fight["combatants"][actor], fight["combatants"].get(command["target"])
    if target is None:
        raise Refusal("invalid", say("The target has left the fight."))
    _check_target(actor, command["target"], target, ruling)
    names = [command["weapon"], command["second"]] if "second" in command else [command["weapon"]]
    weapons = [weapon_of(attacker, name) for name in names]
    effects = [
        effects_on(fight, attacker, Situation(action, each, command.get("use", ()))) for each in weapons
    ]
    weapon = weapons[0]

    table = _given_modifiers(command) if "modifiers" in command else []
    if len(weapons) == 2:
        table += _two_guns(fight, names, effects, weapons, ruling)
    elif weapon["off_hand"] and not grants(effects[0], "waive", "off-hand"):
        table += modifier(fight, "off-hand")
    for name, each in zip(names, weapons, strict=True):
        if attacker["ammo"].get(name) == 0:
            ruling.refuse(Refusal("out-of-ammo", say("{weapon} is empty.", weapon=each["name"])))
    if larger := target["size"] - attacker["size"]:
        table += modifier(fight, "size", larger)

    distance = battle_map(context).distance(standing or body(attacker), body(target), diagonals)
    band = None
    if weapon["increment"] is not None:
        band, penalty = _band(fight, distance, min(map(increment, weapons, effects)), effects[0], ruling)
        table += penalty
    elif distance > 1:
        reason = say("{name} is {distance} away, and melee needs 1.", name=target["name"], distance=distance)
        ruling.refuse(Refusal("out-of-reach", reason))

    defending = effects_on(fight, target, Situation((), weapon))
    sight = cover_between(context, actor, command["target"], lies_low(defending), standing)
    cover, raised_by = _cover_level(sight, command, defending, ruling)
    if cover != "none":
        rows = modifier(fight, f"{cover}-cover")
        source = raised_by.cause if raised_by else "GM" if "cover" in command else None
        table += [row._replace(cause=f"{row.cause} ({source})") for row in rows] if source else rows

    flips = [term(attacker["stats"]["PA"], "PA")]
    if weapon["attack"]:
        flips.append(term(weapon["attack"], weapon["name"]))
    flips += terms(effects[0] + table, "attack_flip")
    defense_flips = _defense_flips(fight, target) + terms(defending + table, "defense_flip")
    cards_turned(fight["options"], total(defense_flips))
    cards_turned(fight["options"], total(flips))
    shots = [
        ShotPlan(
            name,
            terms(own + table, "attack_shift"),
            _damage(fight, attacker, each, own + table, target, defending),
            [condition for effect in own for condition in effect.does.get("inflict", ())],
        )
        for name, each, own in zip(names, weapons, effects, strict=True)
    ]
    if total(flips) < 2:
        del shots[1:]
    shifts = terms(defending + table, "defense_shift")
    return AttackPlan(
        actor, command["target"], distance, band, sight, cover, flips, shots, defense_flips, shifts
    )
