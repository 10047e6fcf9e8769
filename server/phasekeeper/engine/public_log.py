"""What players may read of the log now, which can be less than they were told at the time.

What a combatant did in the open stays. But once it is hidden, the GM's entries about it go, and so does
whatever was undone: a newcomer hidden a moment too late, or an ambush taken back, is a secret again.
"""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.log import Entry, Log
from phasekeeper.engine.report import Report
from phasekeeper.engine.values import ONLOOKER, Json


def _names_any(value: Any, combatants: Collection[str]) -> bool:
    if isinstance(value, dict):
        return any(key in combatants or _names_any(inner, combatants) for key, inner in value.items())
    if isinstance(value, list):
        return any(_names_any(inner, combatants) for inner in value)
    return isinstance(value, str) and value in combatants


class PublicLog:
    """`gone` lists combatants who were hidden when they left the fight."""

    def __init__(self, now: Context, pack: Json, log: Log, gone: Collection[str] = ()) -> None:
        self._combatants, self._pack, self._log, self._gone = now.state.combatants, pack, log, gone
        self._onlooker = now.seen_by(ONLOOKER)
        #: By entry, whether it now stands undone. It is read back from the log's end, only as far as needed.
        self._undone: dict[int, bool] = {}
        self._read_back_to = len(log)

    @cached_property
    def _hidden(self) -> set[str]:
        combatants = self._combatants
        absent = [name for name in self._gone if name not in combatants]
        return {*absent, *(name for name, each in combatants.items() if each.hidden)}

    def is_undone(self, seq: int) -> bool:
        while self._read_back_to > seq + 1:
            self._read_back_to -= 1
            entry = self._log[self._read_back_to]
            if entry.kind in ("undo", "redo"):
                self._undone.setdefault(entry.origin, entry.kind == "undo")
        return self._undone.get(seq, False)

    def report(self, entry: Entry) -> Report | None:
        if entry.public is None:
            return None
        if entry.origin != entry.seq:
            return entry.public if self.report(self._log[entry.origin]) else None
        return self.retold(entry)

    def retold(self, entry: Entry, undone: bool = False) -> Report | None:
        """A command's public report. `undone` says that it is being undone now, and the log doesn't show it yet."""
        if entry.public is None or entry.kind == "map":
            return entry.public
        do = entry.command["do"]
        never_came = do == "add" and entry.command["actor"] not in self._combatants
        if not (never_came or (self._hidden and _names_any(entry.result, self._hidden))):
            return entry.public
        kind = self._onlooker.game.command_named(self._pack, do)
        is_deed = kind.who != "gm" or kind.reveals or "amends" in entry.result
        secret = _names_any(entry.result, self._hidden) and not is_deed
        if not (secret or undone or self.is_undone(entry.seq)):
            return entry.public
        if do == "remove":
            return None
        command = kind.read(entry.command)
        told = command.tell(self._onlooker, kind.read_result(entry.result))
        return None if told is None else command.report(self._onlooker, told)
