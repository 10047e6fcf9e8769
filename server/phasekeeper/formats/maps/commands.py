"""The shapes of the map's commands, which every game has."""

from typing import Any

from phasekeeper.formats.common import CommandShape, CommonCombatant
from phasekeeper.formats.fields import Choice, Either, Id, Many, Named, square
from phasekeeper.formats.maps.inline import AliasedChoice, InlineMap, ObstacleName, Walls, prop_list
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.geometry.layout import MOST_PROPS, MOST_WALLS
from phasekeeper.geometry.records import COVER_LEVELS


class Place(CommonCombatant):
    """Where a token might stand."""

    at = square(required=True)

    class Meta:
        fields = ("at", "span", "elevation", "level")


def _end(**kwargs: Any) -> Either:
    return Either(Id(), square(), Part(Place), required=True, **kwargs)


class Measure(CommandShape):
    start = _end(data_key="from", attribute="from")
    to = _end()


class Door(CommandShape):
    wall = ObstacleName(required=True)
    state = AliasedChoice(
        "open",
        "closed",
        "locked",
        aliases={"close": "closed", "shut": "closed", "lock": "locked"},
        required=True,
    )


class EditMap(CommandShape):
    """Its parts apply in this order."""

    map = Part(InlineMap)
    remove = Many(ObstacleName(), most=MOST_WALLS, single=True)
    #: Added, or put in the place of those with the same names.
    walls = Walls()
    #: All the props, in place of those there were.
    props = prop_list()
    erase = Many(square(), most=MOST_PROPS)
    paint = prop_list()
    #: The GM's word on a wall or prop, by name. Null takes it back.
    cover = Named(ObstacleName(), Choice(*COVER_LEVELS, allow_none=True))


MAP_COMMAND_SHAPES: dict[str, Shape] = {
    "measure": Measure(),
    "door": Door(),
    "edit-map": EditMap(),
    "view-map": CommandShape(),
}
