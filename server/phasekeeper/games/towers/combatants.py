"""Making a combatant from its profile and the pack, and setting the table."""

from typing import Any

from phasekeeper.engine.cards import stacked_deck
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say, titled
from phasekeeper.engine.values import Json, Setup
from phasekeeper.games.shared.roster import enlist_all, from_pack, identity, label
from phasekeeper.games.towers.conditions import conditions_from
from phasekeeper.games.towers.state import (
    DEFAULT_STATS,
    GM_DECK,
    POOLS,
    Combatant,
    Fight,
    Weapon,
    deck_of,
    fight_of,
)
from phasekeeper.games.towers.wounds import is_beaten

SECTIONS = ("actions", "modifiers", "weapons", "armor", "keywords", "traits", "conditions", "profiles")


def _weapon(pack: Json, name: str, given: str | Json) -> Weapon:
    """A weapon that gives its own `damage` needs no `type` in the pack."""
    own: Json = {"type": given} if isinstance(given, str) else given
    kind = own.get("type", name)
    homemade = "type" not in own and "damage" in own and kind not in pack["weapons"]
    entry = {} if homemade else from_pack(pack, "weapons", kind, say("weapon"), "weapons", name)
    for keyword in own.get("keywords", ()):
        from_pack(pack, "keywords", keyword, say("keyword"), "weapons", name, "keywords")
    merged = entry | own
    shown = label(kind, entry)
    return {
        "name": own.get("name") or (shown if name == kind else f"{shown} ({titled(name).lower()})"),
        "type": kind,
        "attack": merged.get("attack", 0),
        "damage": merged.get("damage", 0),
        "increment": merged.get("increment"),
        "shots": merged.get("shots"),
        "keywords": list(dict.fromkeys([*entry.get("keywords", ()), *own.get("keywords", ())])),
        "off_hand": own.get("off_hand", False),
    }


def _ammo(weapons: dict[str, Weapon], had: dict[str, int], given: dict[str, int]) -> dict[str, int]:
    full = {name: weapon["shots"] for name, weapon in weapons.items() if weapon["shots"] is not None}
    for name in given:
        if name not in full:
            raise unknown(say("gun"), name, full, path=["ammo", name])
    return {name: given.get(name, min(had.get(name, shots), shots)) for name, shots in full.items()}


def checked_fields(fight: Fight, spec: Json, old: Combatant | None = None) -> Json:
    """The fields of `spec` that refer to the pack or to each other, as the state keeps them."""
    pack = fight["pack"]
    found: Json = {}
    if old is None or "stats" in spec:
        found["stats"] = stats = (old["stats"] if old else DEFAULT_STATS) | spec.get("stats", {})
        for pool, stat in POOLS.items():
            untouched = old is None or _pool(old, pool) == old["stats"][stat]
            found[pool] = spec.get(pool, stats[stat] if untouched else min(_pool(old, pool), stats[stat]))
    if old is None or "weapons" in spec:
        given = spec.get("weapons", {})
        named = given if isinstance(given, dict) else {kind: kind for kind in given}
        found["weapons"] = {name: _weapon(pack, name, weapon) for name, weapon in named.items()}
    if "weapons" in found or "ammo" in spec:
        weapons = old["weapons"] if old and "weapons" not in found else found["weapons"]
        found["ammo"] = _ammo(weapons, old["ammo"] if old else {}, spec.get("ammo", {}))
    if spec.get("armor"):
        from_pack(pack, "armor", spec["armor"], say("armor"), "armor")
    for place, trait in enumerate(spec.get("traits", ())):
        from_pack(pack, "traits", trait, say("trait"), "traits", place)
    if "conditions" in spec:
        found["conditions"] = conditions_from(fight, spec["conditions"])
    return found


def _pool(combatant: Any, pool: str) -> int:
    return int(combatant[pool])


def check_id(name: str, kind: str) -> None:
    if name == GM_DECK and kind == "pc":
        raise Refusal("invalid", say("A PC can't have the id \"gm\", which is the NPCs' deck."))


def recruit(context: Context, name: str, spec: Json) -> Combatant:
    fight = fight_of(context)
    found = checked_fields(fight, spec)
    combatant: Combatant = {
        **identity(name, spec),
        "stats": found["stats"],
        "stun": found["stun"],
        "lethal": found["lethal"],
        "mana": found["mana"],
        "size": spec.get("size", 0),
        "armor": spec.get("armor"),
        "weapons": found["weapons"],
        "ammo": found["ammo"],
        "traits": spec.get("traits", []),
        "conditions": found.get("conditions", {}),
        "used": spec.get("used", {}),
        "group": spec.get("group"),
        "reserve": spec.get("reserve", False),
        "latecomer": False,
        "defeated": False,
        "fate": None,
        "flat_footed": spec.get("flat_footed", True),
        "initiative": spec.get("initiative"),
        "rank": [spec["initiative"], found["stats"]["SS"], *spec.get("tie_flips", ())]
        if "initiative" in spec
        else [],
        "next": spec.get("next"),
        "held": None,
    }
    check_id(name, combatant["kind"])
    combatant["defeated"] = spec.get("defeated", is_beaten(fight, combatant))
    return combatant


def ensure_deck(context: Context, name: str, top: list[str] | None = None) -> None:
    if name not in fight_of(context)["decks"]:
        context.put(("decks", name), stacked_deck(context.chance, top or ()))
        context.put(("unseen", name), [])


def begin(context: Context, setup: Setup) -> None:
    context.put(("pack",), {section: {} for section in SECTIONS} | setup["pack"])
    opening: Json = {"started": False, "phase": 0, "latest_action": 0, "front": [], "holding": []}
    opening |= {"stopped": False, "pending": None, "decks": {}, "unseen": {}}
    for key, value in opening.items():
        context.put((key,), value)
    enlist_all(context, setup, recruit)
    fight = fight_of(context)
    decks = list(dict.fromkeys([GM_DECK, *(deck_of(fight, name) for name in fight["combatants"])]))
    tops = setup.get("decks", {})
    for name in tops:
        if name not in decks:
            raise unknown(say("deck"), name, decks, path=["decks", name])
    for name in decks:
        ensure_deck(context, name, tops.get(name))
    carried = setup.get("carried", {})
    context.put(
        ("carried",),
        {
            name: carried[combatant["character"]]
            for name, combatant in fight["combatants"].items()
            if combatant["kind"] == "pc" and combatant["character"] in carried
        },
    )
