"""How the parts of the map's commands are checked, by the names that the games declare them under."""

from functools import partial

from phasekeeper.formats.declared import Reader
from phasekeeper.formats.fields import Choice, Many, Named, square
from phasekeeper.formats.maps.inline import (
    AliasedChoice,
    InlineMap,
    ObstacleName,
    Props,
    Rough,
    Walls,
    floor_list,
)
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.geometry.layout import MOST_PROPS, MOST_WALLS
from phasekeeper.geometry.records import COVER_LEVELS


class MapEdit(Shape):
    """Its parts apply in this order."""

    map = Part(InlineMap)
    remove = Many(ObstacleName(), most=MOST_WALLS, single=True)
    #: Added, or put in the place of those with the same names.
    walls = Walls()
    #: All the props, in place of those there were.
    props = Props()
    erase = Many(square(), most=MOST_PROPS)
    paint = Props()
    #: Likewise for rough ground.
    rough = Rough()
    erase_rough = Many(square(), most=MOST_PROPS)
    paint_rough = Rough()
    floors = floor_list()
    #: The GM's word on a wall or prop, by name. Null takes it back.
    cover = Named(ObstacleName(), Choice(*COVER_LEVELS, allow_none=True))


MAP_READERS: dict[str, Reader] = {
    "map-edit": MapEdit,
    "obstacle": ObstacleName,
    "door-state": partial(
        AliasedChoice,
        "open",
        "closed",
        "locked",
        aliases={"close": "closed", "shut": "closed", "lock": "locked"},
    ),
}
