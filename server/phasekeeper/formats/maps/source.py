"""A scenario's `map`, when it names a file: how to read it, and what to add to it."""

from collections.abc import Callable

from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.fields import Words
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.maps.compendium import SeveralScenes
from phasekeeper.formats.maps.inline import AliasedChoice, InlineMap, Props, Rough
from phasekeeper.formats.maps.reading import MapFile
from phasekeeper.formats.schema import Shape

_ADDED = ("props", "rough")
_INLINE = InlineMap()


class MapSource(Shape):
    file = Words(1000, required=True)
    #: Which one, where the file holds several.
    scene = Words()
    #: What a Universal VTT portal that isn't closed stands for.
    open_portals = AliasedChoice(
        "window",
        "door",
        aliases={"windows": "window", "doors": "door", "open-door": "door"},
        load_default="window",
    )
    #: Added to the file's own.
    props = Props()
    rough = Rough()


def read_source(read: Callable[[Json], MapFile], source: Json, typed: Json) -> MapFile:
    """`source` is `typed` once checked. A fault in what is added is put at the entry as it was typed."""
    try:
        found = read(source)
    except SeveralScenes as error:
        raise error.advising(source["file"], "map: {file: …, scene: NAME}") from None
    given = {key: typed[typed_key(typed, key)] for key in _ADDED if source.get(key)}
    added = _INLINE.check(pick(found.map, "size") | given, ("map",))
    return found._replace(map=found.map | {key: [*found.map.get(key, ()), *added[key]] for key in given})
