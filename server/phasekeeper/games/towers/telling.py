"""A result as a player may know it, built from the fields allowed."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.values import Command, Json, Result, pick
from phasekeeper.games.shared.corrections import CORRECTIONS, tell_correction
from phasekeeper.games.shared.maps import MAP_COMMANDS, public_causes, tell_map
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.towers.state import GM_DECK

_OF_AN_ACTOR = (
    *("actor", "action", "label", "text", "weapon", "phase", "cost", "costs", "next", "mana"),
    *("from", "moved", "path", "paused", "fell", "amends", "amended", "fate"),
)
_OF_AN_ATTACK = (
    *("actor", "target", "weapons", "distance", "band", "cover", "cards", "flips", "flip"),
    *("defense_flips", "defense_shifts", "shots", "defeated"),
)
_PRIVATE_NOTES = ("mana", "suffered", "regained", "reloaded")


def _attacks(context: Context, attacks: list[Json]) -> list[Json]:
    return [
        pick(attack, *_OF_AN_ATTACK) | {"causes": public_causes(attack["causes"])}
        for attack in attacks
        if context.sees(attack["actor"]) and context.sees(attack["target"])
    ]


def _flips(context: Context, flips: list[Json]) -> list[Json]:
    return [
        pick(flip, "flip", "flips", "bonus", "initiative") | {"actors": actors}
        for flip in flips
        if not flip.get("secret") and (actors := [name for name in flip["actors"] if context.sees(name)])
    ]


def _about_several(context: Context, result: Result) -> Result:
    told: Result = {}
    for key in ("initiative", "ties"):
        if flips := _flips(context, result.get(key, [])):
            told[key] = flips
    for key in ("phases", "kept"):
        if entries := {name: value for name, value in result.get(key, {}).items() if context.sees(name)}:
            # Some discards may be the GM's secret.
            told[key] = entries if key == "phases" else {name: {} for name in entries}
    if decks := [deck for deck in result.get("decks", ()) if deck == GM_DECK or context.sees(deck)]:
        told |= {"decks": decks} | pick(result, "keep_discards")
    if result.get("carried"):
        told["carried"] = {"how": result["carried"]["how"]}
        if healed := result["carried"].get("healed"):
            told["carried"]["healed"] = {name: healed[name] for name in healed if knows_values(context, name)}
    return told


def _about_one(context: Context, result: Result) -> Result:
    told = pick(result, *_OF_AN_ACTOR)
    for key in ("target", "stopped_by"):
        if context.sees(result.get(key)):
            told[key] = result[key]
    if "attack" in result and (attacks := _attacks(context, [result["attack"]])):
        told["attack"] = attacks[0]
    if attacks := _attacks(context, result.get("opportunity_attacks", [])):
        told["opportunity_attacks"] = attacks
    if "provokes" in result:
        told["provokes"] = [name for name in result["provokes"] if context.sees(name)]
    if "lost" in result and context.sees(result["lost"]["target"]):
        told["lost"] = result["lost"]
    if result.get("overruled"):
        told["overruled"] = [pick(refusal, "code") for refusal in result["overruled"]]
    return told


def _own_part(context: Context, command: Command, result: Result) -> Result | None:
    if command["do"] in CORRECTIONS:
        told = tell_correction(context, command, result)
        return None if told is None else told | _about_several(context, result)
    subject = result.get("actor", result.get("target"))
    if subject is not None:
        return (
            _about_one(context, result) | _about_several(context, result) if context.sees(subject) else None
        )
    told = _about_several(context, result)
    return None if not told and ("phases" in result or "decks" in result) else told


def tell(context: Context, command: Command, result: Result) -> Result | None:
    if command["do"] in MAP_COMMANDS:
        return tell_map(context, command, result)
    told = _own_part(context, command, result)
    if "resumed" in result and context.sees(result["resumed"]["actor"]):
        told = (told or {}) | {"resumed": _about_one(context, result["resumed"])}
    own = [] if told is None else [note for note in result.get("notes", ()) if not note.get("withheld")]
    notes = [
        note
        for note in (*result.get("disclosed", ()), *own)
        if (knows_values if note["note"] in _PRIVATE_NOTES else Context.sees)(context, note["actor"])
    ]
    return (told or {}) | {"notes": notes} if notes else told
