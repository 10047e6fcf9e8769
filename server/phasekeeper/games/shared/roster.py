"""What a combatant is in every game: who it is, where it stands, and who may see it."""

from collections.abc import Callable
from typing import Any, NotRequired, TypedDict

from phasekeeper.engine import limits, sealed, waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.engine.values import Json, Setup, pick
from phasekeeper.games.shared.maps import battle_map, body_of


class Identity(TypedDict):
    name: str
    kind: str
    side: str
    at: list[int] | None
    span: list[int]
    elevation: float
    level: str | None
    hidden: bool
    external_id: str | None
    character: str
    portrait: str | None
    external_profile: NotRequired[str]


#: Builds a game's combatant from its id and what a scenario or an `add` says of it.
Recruit = Callable[[Context, str, Json], Any]


def label(name: str, entry: Json) -> str:
    """What people see of a pack entry or a combatant: its own name, or else its id."""
    return str(entry.get("name") or titled(name))


def identity(combatant: str, spec: Json) -> Identity:
    kind = spec.get("kind", "npc")
    found: Identity = {
        "name": label(combatant, spec),
        "kind": kind,
        "side": spec.get("side", "players" if kind == "pc" else "opposition"),
        "at": spec.get("at"),
        "span": spec.get("span", [1, 1]),
        "elevation": spec.get("elevation", 0),
        "level": spec.get("level"),
        "hidden": spec.get("hidden", False),
        "external_id": spec.get("external_id"),
        "character": spec.get("character", combatant),
        "portrait": spec.get("portrait"),
    }
    if "external_profile" in spec:
        found["external_profile"] = spec["external_profile"]
    return found


def from_pack(pack: Json, section: str, name: str, what: Text, *path: str | int) -> Json:
    """One entry of the pack. `path` says where in the combatant the name stood."""
    entries = pack.get(section, {})
    if name not in entries:
        raise unknown(what, name, entries, path=list(path))
    entry: Json = entries[name]
    return entry


def with_profile(pack: Json, spec: Json) -> Json:
    """Lays a combatant over its ready-made profile, stat by stat."""
    if "profile" not in spec:
        return spec
    profile = from_pack(pack, "profiles", spec["profile"], say("profile"), "profile")
    merged = {key: value for key, value in profile.items() if key != "name"} | spec
    if "stats" in profile:
        merged["stats"] = profile["stats"] | spec.get("stats", {})
    return merged


def check_place(context: Context, combatant: str) -> None:
    body = body_of(context.state["combatants"][combatant])
    if body is not None and not battle_map(context).contains(body):
        reason = say("[{x}, {y}] is off the map.", x=body.at[0], y=body.at[1])
        raise Refusal("invalid", reason, path=["at"])


def enlist(context: Context, combatant: str, spec: Json, recruit: Recruit) -> None:
    combatants = context.state["combatants"]
    if combatant in combatants:
        raise Refusal("invalid", say('There is already a combatant "{id}".', id=combatant))
    if len(combatants) >= limits.COMBATANTS:
        raise Refusal("invalid", say("A fight is limited to {limit} combatants.", limit=limits.COMBATANTS))
    spec = with_profile(context.state["pack"], spec)
    context.put(("combatants", combatant), recruit(context, combatant, spec))
    check_place(context, combatant)


def enlist_all(context: Context, setup: Setup, recruit: Recruit) -> None:
    """A refusal's `path` is made to start at the top of the scenario, so that its line can be found."""
    for combatant, spec in setup["combatants"].items():
        try:
            enlist(context, combatant, spec, recruit)
        except Refusal as refusal:
            refusal.details["path"] = ["combatants", combatant, *refusal.details.get("path", ())]
            raise


def dismiss(context: Context, combatant: str) -> Json:
    """Takes a combatant out of the fight, with whatever it owed or had chosen. Gives `remove`'s result."""
    leaving = context.combatant(combatant)
    waiting.excuse(context, combatant)
    sealed.discard(context, combatant)
    context.drop(("combatants", combatant))
    return {"actor": combatant, "name": leaving["name"], "public": not leaving["hidden"]}


def identity_view(context: Context, combatant: str) -> Json:
    found = context.state["combatants"][combatant]
    shown = pick(found, "name", "kind", "side", "at", "span", "elevation", "level", "hidden", "portrait")
    return shown | {"external_id": found["external_id"], "yours": context.controls(combatant)}


def knows_values(context: Context, combatant: str) -> bool:
    """Whether the viewer may see a combatant's wounds and stats. An NPC's are the GM's by default."""
    if context.controls(combatant):
        return True
    found = context.state["combatants"].get(combatant)
    return context.sees(combatant) and (
        found["kind"] == "pc" or context.state["options"]["players_see_npc_values"]
    )


def gauge(name: str, label: Text, value: int, most: int) -> Json:
    return {"name": name, "label": label, "value": value, "max": most}


def ensure_running(context: Context) -> None:
    if context.state["ended"]:
        raise Refusal("not-allowed", say("This fight has ended."))
