"""Events, and how they fold into state.

An event says what one value was and what it became. Folding needs no rules and no generator, so a log
replays the same after the rules have changed, and every event can be turned round for an undo.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from phasekeeper.engine.values import Json


class Absent(Enum):
    """Stands for a key that isn't there, since None is a value."""

    ABSENT = "absent"


ABSENT = Absent.ABSENT


class Event(NamedTuple):
    path: tuple[str, ...]
    before: Any
    after: Any

    def to_json(self) -> Json:
        sides = (("before", self.before), ("after", self.after))
        return {"path": list(self.path), **{side: value for side, value in sides if value is not ABSENT}}

    @classmethod
    def from_json(cls, data: Json) -> "Event":
        return cls(tuple(data["path"]), data.get("before", ABSENT), data.get("after", ABSENT))


def with_value(tree: Json, path: tuple[str, ...], value: Any) -> Json:
    """A copy of `tree` with one value replaced, sharing all the rest."""
    copy = tree.copy()
    if len(path) > 1:
        copy[path[0]] = with_value(tree[path[0]], path[1:], value)
    elif value is ABSENT:
        copy.pop(path[0], None)
    else:
        copy[path[0]] = value
    return copy


def fold(state: Json, events: Iterable[Event]) -> Json:
    for event in events:
        state = with_value(state, event.path, event.after)
    return state


def turned_round(state: Json, events: Sequence[Event]) -> tuple[Json, list[Event]]:
    """The state with these events taken back, and the events that do that."""
    reverse = []
    for path, before, _ in reversed(events):
        holder = state
        for key in path[:-1]:
            holder = holder[key]
        # It may not be what the event left: a deck can have been shuffled by an undo since.
        if (now := holder.get(path[-1], ABSENT)) != before:
            reverse.append(Event(path, now, before))
            state = with_value(state, path, before)
    return state, reverse
