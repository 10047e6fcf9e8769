"""Values in the GM's words, for questions and for what was brought up to date."""

from typing import Any

from phasekeeper.engine.text import Text, say
from phasekeeper.formats.maps.reading import tidy

_LABELS: dict[str, Text] = {
    "at": say("place"),
    "span": say("size"),
    "shape": say("shape"),
    "height": say("height"),
    "elevation": say("elevation"),
    "level": say("level"),
    "name": say("name"),
    "hidden": say("visibility"),
    "defeated": say("defeat"),
    "profile": say("profile"),
}


def label_of(field: str) -> Text | None:
    """For the fields that every game has."""
    return _LABELS.get(field)


def spoken(field: str, value: Any) -> Text:
    match field:
        case "hidden":
            return say("hidden") if value else say("visible")
        case "defeated":
            return say("defeated") if value else say("standing")
        case "span":
            return say("{across} by {down} squares", across=value[0], down=value[1])
        case "height":
            return say("{height} squares tall", height=value) if value else say("as tall as it is wide")
        case "elevation":
            return say("{height} squares up", height=value) if value else say("on the ground")
    return say("none") if value is None else str(value)


def out_of(label: Text, value: int, most: int | None) -> Text:
    return say("{what} {value}", what=label, value=value if most is None else f"{value}/{most}")


def way(start: list[float], goal: list[float]) -> Text:
    """Where `goal` is from `start`, as it looks on the screen."""
    across, down = (tidy(round(goal[axis] - start[axis], 2)) for axis in (0, 1))
    sideways = say("{count} right", count=across) if across > 0 else say("{count} left", count=-across)
    upright = say("{count} down", count=down) if down > 0 else say("{count} up", count=-down)
    way = say("{first} and {second}", first=sideways, second=upright) if across and down else None
    return say("{way} on the map", way=way or (sideways if across else upright))
