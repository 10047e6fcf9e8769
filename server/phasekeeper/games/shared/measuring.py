"""`measure` and `view-map`: the questions that any game's map answers."""

from msgspec import field
from msgspec.structs import astuple

from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Amount, Id, Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.arena import Arena, body_of, map_view
from phasekeeper.games.shared.cover import CoverCause, CoverLine, bystanders, causes_seen, lines_of
from phasekeeper.games.shared.roster import Height, Level, Offset, Span
from phasekeeper.geometry.records import USUAL_SHAPE, Body, Shape


class Place(Record):
    """Where a token might stand."""

    at: Square
    span: Span = (1, 1)
    elevation: Amount = 0
    level: Level = None
    height: Height | None = None
    shape: Shape = USUAL_SHAPE
    offset: Offset = (0, 0)


class Measured(Record):
    distance: Amount
    cover: str
    causes: list[CoverCause]
    lines: list[CoverLine]


def _body(arena: Arena, end: str | Square | Place) -> Body:
    if isinstance(end, str):
        arena.require_seen(end)
        if body := body_of(arena.state.combatants[end]):
            return body
        raise Refusal("invalid", say("{name} isn't on the map.", name=arena.name(end)))
    body = Body(*astuple(end)) if isinstance(end, Place) else Body(end)
    if not arena.map.contains(body):
        raise Refusal("invalid", say("[{x}, {y}] is off the map.", x=body.at[0], y=body.at[1]))
    return body


class Measure(Command[Arena, Measured]):
    names = ("measure",)
    who = "anyone"
    kind = "query"

    start: Id | Square | Place = field(name="from")
    to: Id | Square | Place

    def run(self, context: Arena) -> Measured:
        return self.measured(context, prone=False)

    def measured(self, arena: Arena, prone: bool) -> Measured:
        start, end = _body(arena, self.start), _body(arena, self.to)
        named = [each for each in (self.start, self.to) if isinstance(each, str)]
        diagonals = arena.state.options.diagonals
        cover = arena.map.cover(start, end, diagonals, bystanders(arena, named), prone)
        distance = arena.map.distance(start, end, diagonals)
        return Measured(distance, cover.level, causes_seen(arena, cover), lines_of(cover))


class MapSeen(Record):
    #: As a scenario has it inline.
    map: Json | None


class ViewMap(Command[Arena, MapSeen]):
    names = ("view-map",)
    who = "anyone"
    kind = "query"

    def run(self, context: Arena) -> MapSeen:
        return MapSeen(map_view(context))
