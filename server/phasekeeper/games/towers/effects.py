"""The pack's effects: which apply to a combatant now, and what they add up to. They are looked up, never run."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from phasekeeper.engine.report import Term, term
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.roster import label
from phasekeeper.games.towers.state import Combatant, Fight, Weapon


class Effect(NamedTuple):
    does: Json
    cause: str
    house: bool
    #: A condition's X, which multiplies the effect's numbers.
    times: int


class Situation(NamedTuple):
    """What an effect's `when` is tested against."""

    #: The action being taken, by its name and its kind. Empty for a defender.
    action: tuple[str, ...] = ()
    #: The weapon in use, or the one being defended against.
    weapon: Weapon | None = None
    #: The limited traits called on.
    uses: Sequence[str] = ()


AT_REST = Situation()


def _applies(when: Json, situation: Situation) -> bool:
    if "action" in when and not any(name in when["action"] for name in situation.action):
        return False
    weapon = situation.weapon
    if weapon is None:
        return "weapon" not in when and "range" not in when
    if "range" in when and when["range"] != ("melee" if weapon["increment"] is None else "ranged"):
        return False
    wanted = when.get("weapon")
    return wanted is None or weapon["type"] in wanted or any(word in wanted for word in weapon["keywords"])


def qualifies(combatant: Combatant, trait: Json) -> bool:
    return "needs" not in trait or all(
        combatant["stats"][stat] >= low for stat, low in trait["needs"].items()
    )


def in_force(fight: Fight, combatant: Combatant) -> list[str]:
    """Its conditions that have taken hold."""
    return [
        name
        for name, condition in combatant["conditions"].items()
        if condition["starts"] is None or condition["starts"] <= fight["phase"]
    ]


def effects_on(fight: Fight, combatant: Combatant, situation: Situation = AT_REST) -> list[Effect]:
    """From its traits, armor and conditions, and, when it is the one acting, its action and weapon."""
    pack = fight["pack"]
    sources: list[tuple[str, Json | None, int]] = []
    for name in combatant["traits"]:
        trait = pack["traits"][name]
        if ("uses" not in trait or name in situation.uses) and qualifies(combatant, trait):
            sources.append((name, trait, 1))
    if armor := combatant["armor"]:
        sources.append((armor, pack["armor"][armor], 1))
        for name in pack["armor"][armor].get("keywords", ()):
            sources.append((name, pack["keywords"][name], 1))
    if combatant["conditions"]:
        for name in in_force(fight, combatant):
            sources.append((name, pack["conditions"][name], combatant["conditions"][name]["amount"]))
    if situation.action:
        sources.append((situation.action[0], pack["actions"].get(situation.action[0]), 1))
        if weapon := situation.weapon:
            sources.append((weapon["type"], pack["weapons"].get(weapon["type"]), 1))
            for name in weapon["keywords"]:
                sources.append((name, pack["keywords"][name], 1))
    return [
        Effect(does, label(name, entry), does.get("house") or entry.get("house", False), times)
        for name, entry, times in sources
        if entry and "effects" in entry
        for does in entry["effects"]
        if "when" not in does or _applies(does["when"], situation)
    ]


def modifier(fight: Fight, name: str, times: int = 1) -> list[Effect]:
    """One row of the pack's table of attack modifiers, or nothing if the pack has removed it."""
    entry = fight["pack"]["modifiers"].get(name)
    return [] if entry is None else [Effect(entry, label(name, entry), entry.get("house", False), times)]


def terms(effects: Iterable[Effect], key: str) -> list[Term]:
    return [term(does[key] * times, cause, house) for does, cause, house, times in effects if does.get(key)]


def amount(effects: Iterable[Effect], key: str) -> int:
    found = 0
    for effect in effects:
        if key in effect.does:
            found += effect.does[key] * effect.times
    return found


def grants(effects: Iterable[Effect], key: str, name: str) -> bool:
    """Whether any effect lists `name` under `allow` or `waive`."""
    return any(name in effect.does.get(key, ()) for effect in effects)
