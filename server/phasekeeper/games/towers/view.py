"""What the GM, a player and a virtual tabletop are shown."""

from typing import cast

from phasekeeper.engine.cards import FULL_DECK, discards
from phasekeeper.engine.context import Context
from phasekeeper.engine.ruleset import Mirror, MirroredCombatant, Track
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, State, pick
from phasekeeper.games.shared.maps import doors_view
from phasekeeper.games.shared.roster import gauge, identity_view, knows_values, label
from phasekeeper.games.towers.clock import round_of, schedule
from phasekeeper.games.towers.hidden_time import as_known, as_players_know_it
from phasekeeper.games.towers.holding import released
from phasekeeper.games.towers.state import GM_DECK, POOLS, Combatant, Fight, fight_of, stands, up

_PUBLIC = ("reserve", "defeated", "fate", "flat_footed", "initiative", "next", "size", "conditions")
_VALUES = ("stun", "lethal", "mana", "ammo", "stats", "weapons", "armor", "traits", "used", "group")


def seen_discards(context: Context, deck: str) -> list[str]:
    """A player has not seen the cards turned for or against someone hidden."""
    fight = fight_of(context)
    gone = discards(fight["decks"][deck])
    return gone if context.is_gm else [card for card in gone if card not in fight["unseen"][deck]]


def _gauges(combatant: Combatant) -> list[Json]:
    stats = combatant["stats"]
    found = [
        gauge("stun", "STUN", combatant["stun"], stats["STUN"]),
        gauge("lethal", "LETHAL", combatant["lethal"], stats["LETHAL"]),
    ]
    if stats["MANA"]:
        found.append(gauge("mana", say("Mana"), combatant["mana"], stats["MANA"]))
    for name, left in combatant["ammo"].items():
        weapon = combatant["weapons"][name]
        found.append(gauge(f"ammo.{name}", weapon["name"], left, weapon["shots"] or 0))
    return found


def values_of(combatant: Combatant) -> dict[str, int]:
    return {each["name"]: each["value"] for each in _gauges(combatant)}


def tracks(combatant: Combatant) -> dict[str, Track]:
    found = {}
    for each in _gauges(combatant):
        name, most = each["name"], each["max"]
        if name in POOLS:
            found[name] = Track(each["label"], most, most, f"stats.{POOLS[name]}")
        else:
            found[name] = Track(say("{weapon} ammunition", weapon=each["label"]), most, most)
    return found


def condition_words(pack: Json, name: str, amount: int, until: int | None) -> Text:
    words = label(name, pack["conditions"][name]) + (f" {amount}" if amount > 1 else "")
    return words if until is None else say("{condition} until phase {phase}", condition=words, phase=until)


def _tags(fight: Fight, name: str) -> list[Text]:
    combatant = fight["combatants"][name]
    if combatant["defeated"]:
        return [
            {"dead": say("Dead"), "wounded": say("Wounded")}.get(combatant["fate"] or "", say("Defeated"))
        ]
    states = (
        (combatant["reserve"], say("In reserve")),
        (name in fight["holding"], say("Holding")),
        (fight["started"] and combatant["flat_footed"] and stands(combatant), say("Flat-footed")),
    )
    return [words for applies, words in states if applies] + [
        condition_words(fight["pack"], condition, each["amount"], each["until"])
        for condition, each in combatant["conditions"].items()
    ]


def _profile(fight: Fight, combatant: Combatant) -> Json:
    """As `set` and `add` take it."""
    weapons = {}
    for name, weapon in combatant["weapons"].items():
        entry = fight["pack"]["weapons"].get(weapon["type"])
        own = {
            key: value
            for key, value in pick(dict(weapon), "attack", "damage", "increment", "shots").items()
            if value != (entry or {}).get(key)
        }
        keywords = [word for word in weapon["keywords"] if word not in (entry or {}).get("keywords", ())]
        weapons[name] = own | {"off_hand": weapon["off_hand"], "keywords": keywords}
        if entry is not None:
            weapons[name]["type"] = weapon["type"]
    return pick(dict(combatant), "kind", "side", "stats", "armor", "traits", "size", "group") | {
        "weapons": weapons
    }


def _combatant(context: Context, name: str) -> Json:
    fight = fight_of(context)
    combatant = fight["combatants"][name]
    shown = identity_view(context, name) | pick(cast(Json, combatant), *_PUBLIC)
    shown |= {"holding": name in fight["holding"], "tags": _tags(fight, name), "gauges": []}
    if knows_values(context, name):
        shown |= pick(cast(Json, combatant), *_VALUES) | {"gauges": _gauges(combatant)}
    if context.is_gm:
        shown["profile"] = _profile(fight, combatant)
    return shown


def view(context: Context) -> Json:
    context = as_known(context)
    fight = fight_of(context)

    def seen(names: list[str]) -> list[str]:
        return [name for name in names if context.sees(name)]

    decks = {
        name: seen_discards(context, name) for name in fight["decks"] if name == GM_DECK or context.sees(name)
    }
    holding = seen(fight["holding"])
    return {
        "started": fight["started"],
        "phase": fight["phase"],
        "round": round_of(fight),
        "up": up(fight) if context.sees(up(fight)) else None,
        "stopped": fight["stopped"] and bool(holding),
        "holding": holding,
        "released": seen(released(fight)),
        "order": seen(schedule(fight)),
        "combatants": {name: _combatant(context, name) for name in context.seen()},
        "decks": {
            name: {"left": len(FULL_DECK) - len(gone), "discards": gone} for name, gone in decks.items()
        },
        "doors": doors_view(context),
    }


def _standing(fight: Fight, name: str) -> Json:
    fields = ("conditions", "used", "flat_footed", "reserve", "initiative", "next")
    standing = pick(dict(fight["combatants"][name]), *fields) | {"carried": fight["carried"].get(name)}
    standing["tie_flips"] = fight["combatants"][name]["rank"][2:] or None
    return {key: value for key, value in standing.items() if value is not None}


def mirror(state: State) -> Mirror:
    fight = as_players_know_it(cast(Fight, state))
    combatants: dict[str, MirroredCombatant] = {}
    for name, combatant in fight["combatants"].items():
        phase = str(combatant["next"]) if combatant["next"] is not None and fight["started"] else None
        combatants[name] = {
            "values": values_of(combatant),
            "tracks": tracks(combatant),
            "standing": _standing(fight, name),
            "defeated": combatant["defeated"],
            "badge": "⏸" if name in fight["holding"] else phase,
        }
    order = [*schedule(fight), *fight["holding"]]
    return {"order": order, "up": up(fight), "round": round_of(fight), "combatants": combatants}
