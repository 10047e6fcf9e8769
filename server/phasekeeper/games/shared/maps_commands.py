"""The commands that every game has for its map: `measure`, `door`, `edit-map` and `view-map`."""

from collections.abc import Collection
from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.events import ABSENT
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.ruleset import CommandRule
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Command, Result, pick
from phasekeeper.games.shared.maps_cover import bystanders, cover_json, is_foundry_id
from phasekeeper.games.shared.maps_ground import battle_map, body_of, drawn_map, map_view, outwardly, set_door
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.layout import MOST_PROPS, MOST_WALLS
from phasekeeper.geometry.records import Body

#: On a map with more, a door is picked on the map and not from a list.
_DOORS_LISTED = 60
_GEOMETRY = ("size", "grid", "frame")


def _body(context: Context, place: Any) -> Body:
    if isinstance(place, str):
        if body := body_of(context.combatant(place)):
            return body
        raise Refusal("invalid", say("{name} isn't on the map.", name=context.name(place)))
    given = place if isinstance(place, dict) else {"at": place}
    body = body_of({"span": (1, 1), "elevation": 0, "level": None, **given})
    if body is None or not battle_map(context).contains(body):
        raise Refusal("invalid", say("[{x}, {y}] is off the map.", x=given["at"][0], y=given["at"][1]))
    return body


def measure(context: Context, command: Command, prone: bool = False) -> Result:
    start, end = _body(context, command["from"]), _body(context, command["to"])
    named = [place for place in (command["from"], command["to"]) if isinstance(place, str)]
    ground, diagonals = battle_map(context), context.state["options"]["diagonals"]
    cover = ground.cover(start, end, diagonals, bystanders(context, named), prone)
    return {"distance": ground.distance(start, end, diagonals), **cover_json(context, cover)}


def _door(context: Context, command: Command) -> Result:
    ground, name = battle_map(context), command["wall"]
    if name not in ground.doors:
        if ground.layout.walls.get(name):
            raise Refusal("invalid", say('"{name}" is a wall, not a door.', name=name))
        raise unknown(say("door"), name, _some(ground.doors))
    set_door(context, name, command["state"])
    secret = ground.layout.walls.doors[name].secret
    return {"wall": name, "state": command["state"], "was": ground.doors[name], "secret": secret}


def _some(names: Collection[str]) -> Collection[str]:
    """Guessing at a slip among thousands of generated names would be slow, and no help."""
    return names if len(names) <= 1000 else ()


def apply_edit(ground: object, command: Command) -> BattleMap:
    return drawn_map(ground).edited(command)


def _edit_map(context: Context, command: Command) -> Result:
    if context.ground is None and "map" not in command:
        raise Refusal("invalid", say('This fight has no map to edit. Give a whole one as "map".'))
    before, after = drawn_map(context.ground).layout, apply_edit(context.ground, command)
    walls, props = len(after.layout.walls), after.layout.all_props()
    if walls > MOST_WALLS or len(props) > MOST_PROPS:
        reason = say(
            "A map is limited to {walls} walls and {props} props.", walls=MOST_WALLS, props=MOST_PROPS
        )
        raise Refusal("invalid", reason)
    prop_names = {prop.name for prop in props}
    for name in command.get("cover", ()):
        if name not in prop_names and not after.layout.walls.get(name):
            known = [*prop_names, *(wall.name for wall in after.layout.walls)]
            raise unknown(say("wall or prop"), name, _some(known))

    context.ground = after
    # A wall that is drawn anew says for itself how its door stands.
    redrawn = {*command.get("remove", ()), *(wall.get("name") for wall in command.get("walls", ()))}
    for name in list(context.state["doors"]):
        if "map" in command or name in redrawn:
            context.put(("doors", name), ABSENT)
    if pick(dict(before.heading), *_GEOMETRY) != pick(dict(after.layout.heading), *_GEOMETRY):
        context.clears_undo = True
    return {"walls": walls, "props": len(props)}


def _view_map(context: Context, command: Command) -> Result:
    return {"map": map_view(context)}


MAP_COMMANDS = {
    "measure": CommandRule(measure, "anyone", "query"),
    "view-map": CommandRule(_view_map, "anyone", "query"),
    "door": CommandRule(_door),
    "edit-map": CommandRule(_edit_map, kind="map"),
}


def tell_map(context: Context, command: Command, result: Result) -> Result | None:
    """Players learn that an ordinary door has opened or closed, and nothing else."""
    if command["do"] != "door" or result["secret"] or outwardly(result["was"]) == outwardly(result["state"]):
        return None
    return {"state": outwardly(result["state"])}


def _cover_names() -> dict[str, Text]:
    return {
        "none": say("no cover"),
        "soft": say("soft cover"),
        "hard": say("hard cover"),
        "total": say("total cover"),
    }


def _located(context: Context, name: str) -> Text | None:
    """A wall or a door by the square that it is on, where its name would say nothing."""
    ground = battle_map(context)
    wall = ground.layout.walls.get(name)
    if not wall or not is_foundry_id(name):
        return None
    x0, y0, x1, y1 = wall.ends
    x, y = ground.grid.cell_at(((x0 + x1) / 2, (y0 + y1) / 2))
    return say("The door at [{x}, {y}]", x=x, y=y) if wall.door else say("The wall at [{x}, {y}]", x=x, y=y)


def report_map(context: Context, command: Command, result: Result) -> Report | None:
    if command["do"] == "door":
        door: Text = say("A door")
        if "wall" in result:
            door = _located(context, result["wall"]) or say('The door "{name}"', name=result["wall"])
        if result["state"] == "open":
            return report(say("{door} is open", door=door))
        if result["state"] == "locked":
            return report(say("{door} is locked", door=door))
        return report(say("{door} is closed", door=door))
    if not command.get("cover"):
        return None
    rulings = [
        say("{name} now gives {cover}.", name=_located(context, name) or name, cover=_cover_names()[cover])
        if cover
        else say("{name} gives its usual cover again.", name=_located(context, name) or name)
        for name, cover in command["cover"].items()
    ]
    return report(say("The GM rules on cover"), *(line(ruling, "gm") for ruling in rulings))


def map_offers(context: Context) -> list[Offer]:
    doors = battle_map(context).doors
    if not context.is_gm or not 0 < len(doors) <= _DOORS_LISTED:
        return []
    states = {"open": say("Open"), "closed": say("Closed"), "locked": say("Locked")}
    choices = [option(name, _located(context, name) or name, states[state]) for name, state in doors.items()]
    wall = field("wall", "choice", say("Door"), required=True, options=choices)
    settings = [option(state, label) for state, label in states.items()]
    state = field("state", "choice", say("Make it"), required=True, options=settings)
    return [offer({"do": "door"}, say("Open or close a door"), "correction", wall, state)]
