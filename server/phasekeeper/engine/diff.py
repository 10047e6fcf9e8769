"""What a command changed, as events."""

from collections.abc import Iterator, Mapping
from itertools import chain, compress, repeat
from operator import ne
from typing import Any

from phasekeeper.engine.events import ABSENT, Event
from phasekeeper.engine.records import plain
from phasekeeper.engine.state import State
from phasekeeper.engine.values import Json

#: Their order means nothing, and an edit of the map changes them outside of undo, so each has its own events.
_BY_KEY = ("doors",)


def _keeps_order(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """An undo can't put a key back in its place, so a mapping that lost one or was reordered is replaced whole."""
    return list(after)[: len(before)] == list(before)


def _leaves(path: tuple[str, ...], before: Any, after: Any) -> Iterator[Event]:
    if before == after and type(before) is type(after):
        return
    mappings = isinstance(before, dict) and isinstance(after, dict)
    if not (mappings and (path == _BY_KEY or _keeps_order(before, after))):
        yield Event(path, before, after)
        return
    for key in before | after:
        old, new = before.get(key, ABSENT), after.get(key, ABSENT)
        if old != new or type(old) is not type(new):
            yield from _leaves((*path, key), old, new)


def events_between(stored: Json, before: State, after: State) -> list[Event]:
    """`stored` is `before` as JSON. Only the parts that differ are turned into JSON to be compared."""
    events: list[Event] = []
    for name in after.__struct_fields__:
        old, new = getattr(before, name), getattr(after, name)
        if isinstance(old, dict) and isinstance(new, dict) and name in stored and _keeps_order(old, new):
            for key in compress(new, map(ne, new.values(), chain(old.values(), repeat(ABSENT)))):
                events += _leaves((name, key), stored[name].get(key, ABSENT), plain(new[key]))
        elif old != new:
            events += _leaves((name,), stored.get(name, ABSENT), plain(new))
    return events
