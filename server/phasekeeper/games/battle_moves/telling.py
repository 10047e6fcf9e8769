"""A result as a player may know it. It is built from the keys allowed, with nobody hidden in any of them."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.values import Command, Json, Result, pick
from phasekeeper.games.shared.blind import with_known_target

_PLAIN = (
    *("battle", "move", "round", "features", "description", "lead", "role", "unanimous", "outcome", "how"),
    *("bonus", "dice", "terms", "total", "points", "budget", "perk", "stay_hidden", "drop_back", "overruled"),
)
_LISTS = ("members", "order", "escaped", "handed_over", "dead")
_BY_COMBATANT = ("positions", "complications", "choices")


def _told_beat(context: Context, beat: Json) -> Json | None:
    if "members" in beat:
        members = [each for each in beat["members"] if context.sees(each)]
        # To say that one fires together would give a hidden shooter away.
        fewest = 2 if beat["kind"] == "together" else 1
        return {"kind": beat["kind"], "members": members} if len(members) >= fewest else None
    harms = "terms" in beat
    if harms and not context.sees(beat["target"]):
        return None
    if context.sees(beat["actor"]):
        return with_known_target(context, beat)
    return {"kind": "unseen-harm", **pick(beat, "target", "amount", "out")} if harms else None


def told_beats(context: Context, result: Result) -> list[Json]:
    return [told for beat in result.get("beats", ()) if (told := _told_beat(context, beat))]


def tell(context: Context, command: Command, result: Result) -> Result | None:
    """The command's own keys. What it set going is in `told_beats`."""
    subjects = [result["actor"]] if "actor" in result else result["members"]
    if not any(map(context.sees, subjects)):
        return None
    told = with_known_target(context, pick(result, "actor", "target", *_PLAIN))
    for key, listed in pick(result, *_LISTS).items():
        told[key] = [each for each in listed if context.sees(each)]
    for key, mapped in pick(result, *_BY_COMBATANT).items():
        told[key] = {each: value for each, value in mapped.items() if context.sees(each)}
    if "choices" in told:
        told["choices"] = {
            each: with_known_target(context, choice) for each, choice in told["choices"].items()
        }
    if "roles" in result:
        told["roles"] = {
            role: list(filter(context.sees, members)) for role, members in result["roles"].items()
        }
    return told
