"""`door` and `edit-map`: the GM's changes to any game's map."""

from collections.abc import Collection, Iterable
from typing import Annotated

from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import INLINE, Named
from phasekeeper.engine.offers import Offer, Option, field, offer, option
from phasekeeper.engine.records import Record, typed
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, pick
from phasekeeper.games.shared.arena import Arena, drawn_map, outwardly, set_door
from phasekeeper.games.shared.cover import is_foundry_id
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.layout import MOST_PROPS, MOST_ROUGH, MOST_ROUGH_SQUARES, MOST_WALLS

#: On a map with more, a door is picked on the map and not from a list.
_DOORS_LISTED = 60
_GEOMETRY = ("size", "grid", "frame")
_DOOR_STATES = {"open": say("Open"), "closed": say("Closed"), "locked": say("Locked")}
_COVER_NAMES = {
    "none": say("no cover"),
    "soft": say("soft cover"),
    "hard": say("hard cover"),
    "total": say("total cover"),
}


def _some(names: Collection[str]) -> Collection[str]:
    """Guessing at a slip among thousands of generated names would be slow, and no help."""
    return names if len(names) <= 1000 else ()


def _located(arena: Arena, name: str) -> Text | None:
    """A wall or a door by the square that it is on, where its name would say nothing."""
    wall = arena.map.layout.walls.get(name)
    if not wall or not is_foundry_id(name):
        return None
    x0, y0, x1, y1 = wall.ends
    x, y = arena.map.grid.cell_at(((x0 + x1) / 2, (y0 + y1) / 2))
    return say("The door at [{x}, {y}]", x=x, y=y) if wall.door else say("The wall at [{x}, {y}]", x=x, y=y)


def door_option(arena: Arena, name: str, hint: Text) -> Option:
    x0, y0, x1, y1 = arena.map.layout.walls.doors[name].ends
    return {**option(name, _located(arena, name) or name, hint), "segment": [(x0, y0), (x1, y1)]}


class DoorSet(Record):
    state: str
    #: For the GM.
    wall: str | None = None
    was: str | None = None
    secret: bool | None = None


class Door(Command[Arena, DoorSet]):
    names = ("door",)

    wall: Annotated[str, Named("obstacle")]
    state: Annotated[str, Named("door-state")]

    @classmethod
    def offers(cls, context: Arena) -> Iterable[Offer]:
        doors = context.map.doors
        if not context.is_gm or not 0 < len(doors) <= _DOORS_LISTED:
            return
        choices = [door_option(context, name, _DOOR_STATES[doors[name]]) for name in doors]
        settings = [option(state, label) for state, label in _DOOR_STATES.items()]
        wall = field("wall", "choice", say("Door"), required=True, options=choices)
        state = field("state", "choice", say("Make it"), required=True, options=settings)
        yield offer({"do": "door"}, say("Open or close a door"), "correction", wall, state)

    def run(self, context: Arena) -> DoorSet:
        ground = context.map
        if self.wall not in ground.doors:
            if ground.layout.walls.get(self.wall):
                raise Refusal("invalid", say('"{name}" is a wall, not a door.', name=self.wall))
            raise unknown(say("door"), self.wall, _some(ground.doors))
        set_door(context, self.wall, self.state)
        return DoorSet(
            self.state, self.wall, ground.doors[self.wall], ground.layout.walls.doors[self.wall].secret
        )

    def tell(self, context: Arena, result: DoorSet) -> DoorSet | None:
        """Players learn that an ordinary door has opened or closed, and nothing else."""
        unchanged = outwardly(result.was or "") == outwardly(result.state)
        return None if result.secret or unchanged else DoorSet(outwardly(result.state))

    def report(self, context: Arena, result: DoorSet) -> Report:
        door: Text = say("A door")
        if result.wall:
            door = _located(context, result.wall) or say('The door "{name}"', name=result.wall)
        if result.state == "open":
            return report(say("{door} is open", door=door))
        if result.state == "locked":
            return report(say("{door} is locked", door=door))
        return report(say("{door} is closed", door=door))


class _Redrawn(Record):
    name: str | None = None


class _Edit(Record):
    """What the rules need to know of an edit. The map itself carries it out."""

    map: object = None
    remove: list[str] = []
    walls: list[_Redrawn] = []
    cover: dict[str, str | None] = {}


class MapEdited(Record):
    walls: int
    props: int


def apply_edit(ground: object, edit: Json) -> BattleMap:
    return drawn_map(ground).edited(edit)


class EditMap(Command[Arena, MapEdited]):
    names = ("edit-map",)
    kind = "map"

    edit: Annotated[Json, Named("map-edit"), INLINE]

    def run(self, context: Arena) -> MapEdited:
        edit = typed(self.edit, _Edit)
        if context.ground is None and edit.map is None:
            raise Refusal("invalid", say('This fight has no map to edit. Give a whole one as "map".'))
        before, after = drawn_map(context.ground).layout, apply_edit(context.ground, self.edit)
        walls, props = len(after.layout.walls), after.layout.all_props()
        if walls > MOST_WALLS or len(props) > MOST_PROPS:
            reason = say(
                "A map is limited to {walls} walls and {props} props.", walls=MOST_WALLS, props=MOST_PROPS
            )
            raise Refusal("invalid", reason)
        rough = after.layout.rough.patches
        if (
            len(rough) > MOST_ROUGH
            or sum(len(each.rows) * len(each.columns) for each in rough) > MOST_ROUGH_SQUARES
        ):
            reason = say(
                "A map is limited to {patches} patches of rough ground, on {squares} squares.",
                patches=MOST_ROUGH, squares=MOST_ROUGH_SQUARES,
            )  # fmt: skip
            raise Refusal("invalid", reason)
        for patch in rough:
            for x, y in ((patch.columns[0], patch.rows[0]), (patch.columns[-1], patch.rows[-1])):
                if not after.layout.holds((x, y)):
                    raise Refusal("invalid", say("[{x}, {y}] is off the map.", x=x, y=y))
        prop_names = {prop.name for prop in props}
        for name in edit.cover:
            if name not in prop_names and not after.layout.walls.get(name):
                known = [*prop_names, *(wall.name for wall in after.layout.walls)]
                raise unknown(say("wall or prop"), name, _some(known))

        context.ground = after
        # A wall that is drawn anew says for itself how its door stands.
        redrawn = {*edit.remove, *(wall.name for wall in edit.walls)}
        doors = context.state.doors if edit.map is None else {}
        context.state.doors = {name: state for name, state in doors.items() if name not in redrawn}
        context.clears_undo = pick(dict(before.heading), *_GEOMETRY) != pick(
            dict(after.layout.heading), *_GEOMETRY
        )
        return MapEdited(walls, len(props))

    def report(self, context: Arena, result: MapEdited) -> Report | None:
        rulings = [
            say("{name} now gives {cover}.", name=_located(context, name) or name, cover=_COVER_NAMES[cover])
            if cover
            else say("{name} gives its usual cover again.", name=_located(context, name) or name)
            for name, cover in typed(self.edit, _Edit).cover.items()
        ]
        return (
            report(say("The GM rules on cover"), *(line(each, "gm") for each in rulings)) if rulings else None
        )
