"""An encounter's log, read from the database only as far as it is needed."""

from collections.abc import Iterator

from cachetools import LRUCache

from phasekeeper.engine.events import fold
from phasekeeper.engine.log import Entry
from phasekeeper.engine.values import Json
from phasekeeper.store.database import Database
from phasekeeper.store.records import damaged_record, entry_from, is_whole, unpacked

#: A snapshot of any other version is ignored, and the log is folded from its start.
SNAPSHOT_VERSION = 1
SNAPSHOT_EVERY = 50
_REMEMBERED = 16


class StoredLog:
    def __init__(self, database: Database, encounter: str) -> None:
        self._database = database
        self._encounter = encounter
        [(last,)] = database.rows("SELECT max(seq) FROM entries WHERE encounter = ?", encounter)
        if last is None:
            raise damaged_record()
        self._length: int = last + 1
        self._recent: LRUCache[int, Entry] = LRUCache(_REMEMBERED)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, seq: int, /) -> Entry:
        if not 0 <= seq < self._length:
            raise IndexError(seq)
        entry = self._recent.get(seq)
        if entry is None:
            query = "SELECT data FROM entries WHERE encounter = ? AND seq = ?"
            if not (rows := self._database.rows(query, self._encounter, seq)):
                raise damaged_record()
            entry = self._recent[seq] = entry_from(unpacked(rows[0][0]))
        return entry

    def __iter__(self) -> Iterator[Entry]:
        return (self[seq] for seq in range(self._length))

    def append(self, entry: Entry, /) -> None:
        """Takes in an entry that the store has just written."""
        self._length += 1
        self._recent[entry.seq] = entry

    def state(self) -> Json:
        """The latest snapshot, with the entries since folded in."""
        query = "SELECT seq, data FROM snapshots WHERE encounter = ? AND version = ? AND seq < ?"
        state: Json = {}
        first = 0
        for seq, data in self._database.rows(query, self._encounter, SNAPSHOT_VERSION, self._length):
            if is_whole(data):
                state, first = unpacked(data), seq + 1
        for seq in range(first, self._length):
            state = fold(state, self[seq].events)
        return state

    def map_edits(self) -> list[Json]:
        query = (
            "SELECT seq FROM entries INDEXED BY map_edits WHERE encounter = ? AND kind = 'map' ORDER BY seq"
        )
        # Another process may have recorded more since this log was opened.
        return [
            self[seq].command for (seq,) in self._database.rows(query, self._encounter) if seq < len(self)
        ]
