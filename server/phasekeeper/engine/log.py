"""The append-only record of an encounter."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, Protocol

from phasekeeper.engine.events import Event
from phasekeeper.engine.report import Report
from phasekeeper.engine.values import Json

EntryKind = Literal["create", "action", "sealed", "map", "undo", "redo"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One accepted command. `command` and `events` can hold secrets: no view shows them."""

    seq: int
    kind: EntryKind
    command: Json
    #: The combatants of the player who gave it, or None for the GM.
    by: list[str] | None
    events: list[Event]
    result: Json
    #: The report for the GM, and the one for everybody. Either can be missing.
    report: Report | None = None
    public: Report | None = None
    #: The shuffles and dice, as fields that make `command` turn out the same again.
    happened: Json = field(default_factory=dict)
    #: The entries that an undo and a redo would now turn round, or 0. Each stack is a chain through
    #: the log, so neither needs the whole of it in memory.
    undoable: int = 0
    redoable: int = 0
    #: For an undo or a redo, the command that it takes back or restores; else its own `seq`.
    origin: int = 0


class Log(Protocol):
    """Entries by `seq`, from 0. A list will do."""

    def __len__(self) -> int: ...

    def __getitem__(self, seq: int, /) -> Entry: ...

    def append(self, entry: Entry, /) -> None: ...


def entries_of(log: Log, first: int = 0, until: int | None = None) -> Iterator[Entry]:
    """One at a time, since a long log takes too much memory to hold."""
    return map(log.__getitem__, range(first, len(log) if until is None else until))


def standing(log: Log, until: int | None = None) -> Iterator[Entry]:
    """The commands that weren't taken back, in order."""
    found: set[int] = set()
    for entry in entries_of(log, 1, until):
        if entry.kind == "undo":
            found.remove(entry.origin)
        else:
            found.add(entry.origin)
    return map(log.__getitem__, sorted(found))
