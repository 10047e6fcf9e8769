"""The SQLite file: its format, its transactions, and its faults in plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.whole_file import write_whole

#: Every release must open every earlier format. tests/store/fixtures has a database of each.
FORMAT = 1
_APPLICATION = int.from_bytes(b"PhKp")
_OWNED = "encounter TEXT NOT NULL REFERENCES encounters ON DELETE CASCADE"
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
BEGIN;
CREATE TABLE encounters (
    id TEXT PRIMARY KEY, rules TEXT NOT NULL, title TEXT NOT NULL, campaign TEXT,
    request TEXT UNIQUE, body BLOB
);
CREATE TABLE setups ({_OWNED} PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE entries (
    {_OWNED}, seq INTEGER NOT NULL, kind TEXT NOT NULL, time REAL NOT NULL, ended INTEGER NOT NULL,
    data BLOB NOT NULL, PRIMARY KEY (encounter, seq)
);
CREATE INDEX map_edits ON entries (encounter, seq) WHERE kind = 'map';
CREATE TABLE receipts (
    {_OWNED}, id TEXT NOT NULL, body BLOB NOT NULL, answer BLOB NOT NULL, PRIMARY KEY (encounter, id)
);
CREATE TABLE snapshots (
    {_OWNED} PRIMARY KEY, version INTEGER NOT NULL, seq INTEGER NOT NULL, data BLOB NOT NULL
);
CREATE TABLE notes ({_OWNED}, name TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (encounter, name));
CREATE TABLE keepsakes (
    place INTEGER PRIMARY KEY, encounter TEXT NOT NULL UNIQUE, campaign TEXT NOT NULL, rules TEXT NOT NULL,
    data BLOB NOT NULL
);
COMMIT;
"""


class Database:
    """One connection, which threads take turns with."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._turn = threading.RLock()
        with self.explained():
            if not path.exists():
                self._create()
            self._examine()
            self.connection = self._connect("ro" if read_only else "rw")
            # macOS only reaches the disk itself with fullfsync.
            self.connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
            )
            if not read_only:
                self.connection.execute("PRAGMA journal_mode = WAL")

    def _connect(self, mode: str) -> sqlite3.Connection:
        # SQLite allows no host in a URI, so a Windows network path goes whole into the path.
        path = quote(self.path.absolute().as_posix().encode(errors="surrogateescape"), safe="/:")
        address = f"file://{path}" if path.startswith("/") else f"file:///{path}"
        return sqlite3.connect(
            f"{address}?mode={mode}", uri=True, timeout=1, isolation_level=None, check_same_thread=False
        )

    def _create(self) -> None:
        """Written whole, so that an empty file is always a damaged one."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
            connection.executescript(_SCHEMA)
            write_whole(self.path, connection.serialize(), mode=0o644)

    def _examine(self) -> None:
        """Reads only: closing a connection that could write would fold the WAL into a damaged file."""
        if not self.path.stat().st_size:
            raise self.damaged("the file is empty")
        with closing(self._connect("ro")) as connection:
            [(application,)] = connection.execute("PRAGMA application_id")
            [(version,)] = connection.execute("PRAGMA user_version")
            if application != _APPLICATION:
                raise self.damaged("it isn't a Phasekeeper database")
            if version > FORMAT:
                reason = say(
                    "{file} was written by a newer Phasekeeper. Update this one.", file=str(self.path)
                )
                raise Refusal("storage", reason)
            [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise self.damaged(verdict.splitlines()[-1])

    def damaged(self, cause: str) -> Refusal:
        reason = say(
            "{file} is damaged ({cause}), and has been left as it is. "
            "Restore it from a backup, or move it away to start afresh.",
            file=self.path.name,
            cause=cause,
        )
        return Refusal("damaged", reason)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (
                sqlite3.SQLITE_CORRUPT,
                sqlite3.SQLITE_NOTADB,
            ):
                raise self.damaged(str(error)) from None
            reason = say(
                "The data folder can't be used just now ({cause}), so nothing was changed. "
                "See that its disk has room and can be written to, then try again.",
                cause=getattr(error, "strerror", None) or str(error),
            )
            raise Refusal("storage", reason) from None

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self._turn, self.explained():
            return self.connection.execute(query, values).fetchall()

    def write(self, *statements: tuple[Any, ...]) -> None:
        """Each is a query and its values. On return all are on the disk; on a refusal none is."""
        with self._turn, self.explained():
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                for query, *values in statements:
                    self.connection.execute(query, values)
                self.connection.commit()
            except BaseException:
                self.connection.rollback()
                raise

    def close(self) -> None:
        with self._turn:
            self.connection.close()
