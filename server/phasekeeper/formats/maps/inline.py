"""The inline map, which can say all that a map file can. Reading one gives it in a single spelling."""

import math
import re
from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, post_load, validates_schema

from phasekeeper.engine import limits
from phasekeeper.engine.values import Json
from phasekeeper.formats.fields import Choice, Flag, Many, Number, Whole, Words, square
from phasekeeper.formats.names import as_id, folded
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.layout import (
    LARGEST,
    MOST_FLOORS,
    MOST_PROPS,
    MOST_ROUGH,
    MOST_ROUGH_SQUARES,
    MOST_WALLS,
)
from phasekeeper.geometry.records import COVER_LEVELS

#: The furthest that anything may be from the map's corner, in squares and in pixels.
FURTHEST = limits.NUMBER
FURTHEST_PIXEL = 10_000_000
MOST_FAULTS = 20
_LONGEST_PROP = 100
_FOUNDRY_ID = re.compile("[A-Za-z0-9]{16}")


def obstacle_name(text: str) -> str:
    """`Saloon Door` as `saloon-door`. A Foundry id is kept as it is, since case tells those apart."""
    return text if _FOUNDRY_ID.fullmatch(text) else as_id(text)


class ObstacleName(Words):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        if not (name := obstacle_name(super()._deserialize(value, attr, data))):
            raise ValidationError("A name can't be empty.")
        return name


class AliasedChoice(Choice):
    def __init__(self, *choices: str, aliases: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*choices, *aliases, **kwargs)
        self.choices |= {folded(alias): choice for alias, choice in aliases.items()}


def point(**kwargs: Any) -> Many:
    return Many(Number(-FURTHEST, FURTHEST), 2, 2, **kwargs)


class _Upright(Shape):
    """What walls and props share."""

    #: Bottom and top, in squares. Null is unbounded.
    height = Many(Number(allow_none=True), 2, 2)
    levels = Many(Words(), single=True)
    level = Words()
    cover = Choice(*COVER_LEVELS)

    @validates_schema
    def _check_height(self, data: Json, **kwargs: Any) -> None:
        bottom, top = data.get("height", (None, None))
        if bottom is not None and top is not None and bottom > top:
            raise ValidationError(f"Give the bottom first: [{top}, {bottom}].", "height")

    @post_load
    def _list_level(self, data: Json, **kwargs: Any) -> Json:
        if "level" in data:
            data["levels"] = [*data.get("levels", ()), data.pop("level")]
        return data


class InlineProp(_Upright):
    name = ObstacleName()
    at = square(required=True)
    span = Many(Whole(1, _LONGEST_PROP), 2, 2)


class InlineRough(_Upright):
    name = ObstacleName()
    at = square(required=True)
    span = Many(Whole(1, LARGEST), 2, 2)
    #: How many times the usual a step into it costs.
    cost = Number(1, 20)

    class Meta:
        exclude = ("cover",)


class InlineFloor(Shape):
    name = ObstacleName()
    elevation = Number(required=True)
    #: One inside another is a hole. Left out, the floor is everywhere.
    outlines = Many(Many(point(), 3, 2_000), most=100)


class _WallTraits(_Upright):
    kind = AliasedChoice(
        *("solid", "window", "curtain", "terrain", "proximity", "reverse-proximity", "door", "secret"),
        aliases={"wall": "solid", "normal": "solid", "secret-door": "secret", "object": "terrain"},
    )
    door = Choice("closed", "open", "locked", "secret")
    secret = Flag()
    #: The side that it blocks from, for someone looking along it from `from` to `to`.
    one_way = Choice("left", "right")
    #: For the two proximity kinds, in squares.
    threshold = Number(0)
    stops_movement = Flag()

    @validates_schema
    def _check_threshold(self, wall: Json, **kwargs: Any) -> None:
        by_distance = wall.get("kind") in ("proximity", "reverse-proximity")
        if by_distance and "threshold" not in wall:
            raise ValidationError("This kind of wall needs a distance, in squares.", "threshold")
        if "threshold" in wall and not by_distance:
            raise ValidationError("Only the kinds proximity and reverse-proximity have this.", "threshold")

    @post_load
    def _spell(self, wall: Json, **kwargs: Any) -> Json:
        kind, door = wall.pop("kind", "solid"), wall.pop("door", None)
        secret = wall.pop("secret", False) or "secret" in (kind, door)
        if kind not in ("solid", "door", "secret"):
            wall["kind"] = kind
        if door or secret or kind == "door":
            wall["door"] = "closed" if door in (None, "secret") else door
        return wall | {"secret": True} if secret else wall


class InlineWall(_WallTraits):
    name = ObstacleName()
    start = point(required=True, data_key="from", attribute="from")
    to = point(required=True)


def _is_point(value: Any) -> bool:
    return (
        type(value) is list
        and len(value) == 2
        and type(value[0]) in (int, float)
        and type(value[1]) in (int, float)
        and -FURTHEST <= value[0] <= FURTHEST
        and -FURTHEST <= value[1] <= FURTHEST
    )


class Walls(Many):
    """marshmallow is slow over 50,000 walls, so it sees each set of traits once, and whatever is odd."""

    _traits = _WallTraits()
    _name = ObstacleName()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Part(InlineWall), most=MOST_WALLS, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list) or len(value) > self.most:
            return super()._deserialize(value, attr, data)
        walls: list[Json] = []
        known: dict[str, Json] = {}
        places: dict[str, int] = {}
        errors: dict[Any, Any] = {}
        for place, given in enumerate(value):
            try:
                wall = self._quickly(given, known) or self.item.deserialize(given)
                if "name" in wall and (first := places.setdefault(wall["name"], place)) != place:
                    raise ValidationError({"name": [f'walls[{first}] is called "{wall["name"]}" too.']})
                walls.append(wall)
            except ValidationError as error:
                errors[place] = error.messages
                if len(errors) >= MOST_FAULTS:
                    break
        if errors:
            raise ValidationError(errors)
        return walls

    def _quickly(self, given: Any, known: dict[str, Json]) -> Json | None:
        if not (isinstance(given, dict) and _is_point(given.get("from")) and _is_point(given.get("to"))):
            return None
        rest = dict(given)
        wall = {"from": rest.pop("from"), "to": rest.pop("to")}
        try:
            if "name" in rest:
                wall["name"] = self._name._deserialize(rest.pop("name"), None, None)
            if rest and (key := repr(rest)) not in known:
                known[key] = self._traits.read(rest)
        except (ValidationError, ValueError):
            return None
        return wall | known[key] if rest else wall


def squares_in(entries: Iterable[Json]) -> int:
    return sum(math.prod(each.get("span", (1, 1))) for each in entries)


class Props(Many):
    """One with a `span` becomes one on each of its squares."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Part(InlineProp), most=MOST_PROPS, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        given = super()._deserialize(value, attr, data)
        if (count := squares_in(given)) > MOST_PROPS:
            raise ValidationError(f"Props on {count:,} squares are past the limit of {MOST_PROPS:,}.")
        props = []
        for prop in given:
            (x, y), (wide, tall) = prop["at"], prop.pop("span", (1, 1))
            props += [prop | {"at": [x + dx, y + dy]} for dy in range(tall) for dx in range(wide)]
        return props


class Rough(Many):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Part(InlineRough), most=MOST_ROUGH, single=True, **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        patches = super()._deserialize(value, attr, data)
        if (count := squares_in(patches)) > MOST_ROUGH_SQUARES:
            raise ValidationError(f"{count:,} rough squares are past the limit of {MOST_ROUGH_SQUARES:,}.")
        return patches


def floor_list() -> Many:
    return Many(Part(InlineFloor), most=MOST_FLOORS, single=True)


def _ends(entry: Json) -> list[tuple[int, int]]:
    (x, y), (wide, tall) = entry["at"], entry.get("span", (1, 1))
    return [(x, y), (x + wide - 1, y + tall - 1)]


class Frame(Shape):
    """Ties the map to a scene: pixel = origin + point × cell."""

    origin = Many(Number(-FURTHEST_PIXEL, FURTHEST_PIXEL), 2, 2, required=True)
    cell = Number(1, FURTHEST_PIXEL, required=True)
    #: The scene's units to a cell, such as 5 feet.
    distance = Number(1e-6, FURTHEST_PIXEL, load_default=1)


class InlineMap(Shape):
    size = Many(Whole(1, LARGEST), 2, 2, required=True)
    grid = AliasedChoice(
        *GRIDS,
        aliases={
            "squares": "square",
            "none": "gridless",
            **dict.fromkeys(("hex", "hexes", "hex-rows", "hex-odd-r"), "hex-odd-rows"),
            **dict.fromkeys(("hex-columns", "hex-odd-q"), "hex-odd-columns"),
            "hex-even-r": "hex-even-rows",
            "hex-even-q": "hex-even-columns",
        },
        load_default="square",
    )
    walls = Walls(load_default=list)
    props = Props(load_default=list)
    rough = Rough()
    floors = floor_list()
    #: The first is where a token is when it names none.
    levels = Many(Words(), unique=True)
    frame = Part(Frame)

    @validates_schema(pass_original=True)
    def _check_places(self, data: Json, given: Json, **kwargs: Any) -> None:
        """A fault is put at the entry as it was typed, before its span was spread out."""
        (width, height), errors = data["size"], dict[str, Any]()
        for key, shape in (("props", InlineProp), ("rough", InlineRough)):
            ends = (end for each in data.get(key, ()) for end in _ends(each))
            if all(0 <= x < width and 0 <= y < height for x, y in ends):
                continue
            typed = Many(Part(shape), most=MOST_PROPS, single=True).deserialize(given[key]) or ()
            errors[key] = {
                place: {"at": [f"{[x, y]} is off the map, which is {width} by {height}."]}
                for place, each in enumerate(typed)
                for x, y in reversed(_ends(each))
                if not (0 <= x < width and 0 <= y < height)
            }
        if errors:
            raise ValidationError(errors)
