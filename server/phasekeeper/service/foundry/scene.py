"""Keeps the fight's map and doors as the scene has them."""

from collections.abc import Sequence
from typing import Any

from phasekeeper.engine.forms import form_of
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.state import Options
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.maps.foundry_scene import read_scene
from phasekeeper.formats.maps.inline import obstacle_name
from phasekeeper.formats.maps.reading import MapFile, mapping
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.stamps import Stamp, digest, flagged, read_stamp, write_stamp

MAP_NOTE = "foundry-map"
_DOOR_STATES = ("closed", "open", "locked")
_DOOR_WORDS = {
    "closed": say("A door is closed."),
    "open": say("A door is open."),
    "locked": say("A door is locked."),
}
#: The parts of a map that are forwarded whole, when any of one changes.
_WHOLE_PARTS = ("props", "rough", "floors")
#: What Foundry calls each rule for diagonals, in the order of its setting.
_RULER_WORDS = {
    "equidistant": say("Equidistant (1)"),
    "exact": say("Exact (√2)"),
    "approximate": say("Approximate (1.5)"),
    "rectilinear": say("Rectilinear (2)"),
    "alternating": say("Alternating (1/2/1)"),
    "alternating-2": say("Alternating (2/1/2)"),
    "illegal": say("Illegal"),
}
_RULERS = tuple(_RULER_WORDS)


def map_of(scene: Any) -> MapFile:
    return read_scene(mapping(scene, ("scene",)))


def painted(inline: Json) -> Json:
    """The scene's cover and ground as last forwarded. Only a change is, so a ruling made elsewhere stands."""
    covers = {wall["name"]: wall["cover"] for wall in inline["walls"] if "cover" in wall and "name" in wall}
    return {key: digest(inline.get(key, [])) for key in _WHOLE_PARTS} | {"covers": covers}


def _drawn(wall: Json) -> Json:
    """A wall less what can change without its being drawn anew."""
    return {key: True if key == "door" else value for key, value in wall.items() if key != "cover"}


def _edit(exchange: Exchange, inline: Json, old: list[Json]) -> Json:
    before, now = exchange.live.note(MAP_NOTE) or {"props": None, "covers": {}}, painted(inline)
    known = {wall["name"]: _drawn(wall) for wall in old}
    walls = {wall["name"]: wall for wall in inline["walls"] if "name" in wall}
    covers = {
        name: now["covers"].get(name)
        for name in before["covers"] | now["covers"]
        if name in walls and before["covers"].get(name) != now["covers"].get(name)
    }
    parts = {
        "remove": [name for name in known if name not in walls],
        "walls": [wall for name, wall in walls.items() if known.get(name) != _drawn(wall)],
        "cover": covers,
    }
    edit: Json = {key: part for key, part in parts.items() if part}
    return edit | {
        key: inline.get(key, []) for key in _WHOLE_PARTS if before.get(key, digest([])) != now[key]
    }


def _decline(exchange: Exchange, refusal: Refusal) -> None:
    exchange.tell(say("The fight keeps the map that it had. {reason}", reason=refusal.reason))


def _warn(exchange: Exchange, troubles: Sequence[str]) -> None:
    """Once, though the scene is sent again and again."""
    warned = digest(troubles) if troubles else ""
    if warned != exchange.warned:
        exchange.warned = warned
        for trouble in troubles:
            exchange.tell(trouble)


def follow_map(exchange: Exchange) -> None:
    if "scene" not in exchange.sent or exchange.ground is None:
        return
    try:
        read = map_of(exchange.sent["scene"])
    except InvalidInput as fault:
        _decline(exchange, fault)
        return
    _warn(exchange, read.troubles)
    inline = read.map
    heading = pick(inline, "size", "frame", "levels", "grid")
    regridded = heading | {"levels": None} != exchange.heading | {"levels": None}
    whole = heading != exchange.heading
    edit = {"map": inline} if whole else _edit(exchange, inline, exchange.ground.data()["walls"])
    if not edit:
        return
    if refusal := exchange.attempt({"do": "edit-map", **edit}, {MAP_NOTE: painted(inline)}):
        _decline(exchange, refusal)
        return
    exchange.differences.append(say("The map was read again."))
    if regridded:
        exchange.regridded = True
        exchange.tell(
            say(
                "The scene, its grid or its size changed. Everyone's square was read again, and undo stops here."
            )
        )


def follow_doors(exchange: Exchange) -> list[Json]:
    """Takes the doors that moved in Foundry, whoever moved them. Gives the write-backs for the others."""
    if exchange.ground is None:
        return []
    drawn, encounter, writes = exchange.ground.doors, exchange.encounter, []
    for door in exchange.sent["doors"]:
        name, shown = obstacle_name(door["id"]), _DOOR_STATES[door["ds"]]
        if name not in drawn:
            continue
        stamped = read_stamp(door["stamp"]).of(exchange.live.id).get("door", drawn[name])
        held = encounter.state["doors"].get(name, drawn[name])
        keep = exchange.verdict or ("service" if shown == stamped else "foundry")
        if shown != held and keep == "foundry" and not encounter.state["ended"]:
            exchange.attempt({"do": "door", "wall": name, "state": shown})
        wanted = encounter.state["doors"].get(name, drawn[name])
        if shown != held:
            exchange.differences.append(_DOOR_WORDS[wanted])
        if not wanted == shown == stamped:
            stamp = write_stamp(Stamp(exchange.live.id, encounter.seq, {"door": wanted}))
            changes = flagged(stamp=stamp) | ({} if wanted == shown else {"ds": _DOOR_STATES.index(wanted)})
            writes.append({"id": door["id"], "was": door["ds"], "changes": changes})
    return writes


def check_ruler(exchange: Exchange) -> str:
    """Tells the GM of a ruler that counts diagonals differently, once. Gives what the mark should remember."""
    ruler, rule = exchange.sent["ruler"], exchange.encounter.state["options"]["diagonals"]
    told: str = exchange.mark["ruler"]
    if exchange.heading.get("grid") != "square" or ruler >= len(_RULERS) or _RULERS[ruler] == rule:
        return told
    mismatch = f"{_RULERS[ruler]} {rule}"
    if mismatch != told:
        [asked] = form_of(Options, only=("diagonals",))
        labels = {each["value"]: each["label"] for each in asked["options"]}
        exchange.tell(
            say(
                'Foundry\'s ruler counts diagonals differently from this fight. You can play on. To make them agree for good, set Square Grid Diagonals to "{setting}" in Foundry\'s settings. For this fight alone, set Diagonals to "{option}" in its Options.',  # noqa: E501
                setting=_RULER_WORDS[rule],
                option=labels[_RULERS[ruler]],
            )
        )
    return mismatch
