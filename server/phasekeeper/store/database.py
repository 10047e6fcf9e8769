"""The SQLite file: its format, its transactions, and its faults in plain words."""

import secrets
import shutil
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.whole_file import write_whole

#: Every release must open every earlier format. tests/store/fixtures has a database of each.
FORMAT = 1
_APPLICATION = int.from_bytes(b"PhKp")
#: A short WAL is soon written over, which a disk flushes in half the time that it takes to lengthen a file.
_WAL_PAGES = 200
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


def _code_of(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _wal_of(path: Path) -> Path:
    """Where SQLite keeps the latest commits."""
    return path.with_name(f"{path.name}-wal")


def _inode_and_size(path: Path) -> tuple[int, int]:
    try:
        found = path.stat()
    except OSError:
        return -1, -1
    return found.st_ino, found.st_size


class Database:
    """One connection, which threads take turns with."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._read_only = read_only
        self._turn = threading.RLock()
        with self.explained():
            if not (read_only or path.exists()):
                self._create()
            self._examine()
            self.connection = self._connect("ro" if read_only else "rw")
            # macOS only reaches the disk itself with fullfsync.
            self.connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
            )
            if not read_only:
                self.connection.execute("PRAGMA journal_mode = WAL")
                self.connection.execute(f"PRAGMA wal_autocheckpoint = {_WAL_PAGES}")
            # Reading opens the WAL.
            self.connection.execute("SELECT count(*) FROM sqlite_schema").fetchall()
            self._files = path, _wal_of(path)
            self._as_left = [*map(_inode_and_size, self._files)]
            self._version = self._data_version()

    def _connect(self, mode: str) -> sqlite3.Connection:
        # SQLite allows no host in a URI, so a Windows network path goes whole into the path.
        path = quote(self.path.absolute().as_posix().encode(errors="surrogateescape"), safe="/:")
        address = f"file://{path}" if path.startswith("/") else f"file:///{path}"
        return sqlite3.connect(
            f"{address}?mode={mode}", uri=True, timeout=1, isolation_level=None, check_same_thread=False
        )

    def _create(self) -> None:
        """Written whole, so that an empty file is always a damaged one."""
        with suppress(FileNotFoundError):
            # It belongs to a database that was moved away, and would be folded into this one.
            _wal_of(self.path).rename(f"{_wal_of(self.path)}.{secrets.token_hex(4)}.old")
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
            if _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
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

    def _data_version(self) -> list[Any]:
        """Changes with any commit but this connection's own."""
        return self.connection.execute("PRAGMA data_version").fetchall()

    def require_in_place(self) -> None:
        """SQLite goes on writing to files that have been deleted or copied over, where no restart would look."""
        with self._turn, self.explained():
            if self._read_only:
                return
            if [*map(_inode_and_size, self._files)] != self._as_left or self._data_version() != self._version:
                reason = say(
                    "The data folder {folder} was deleted, moved or replaced while Phasekeeper was running, "
                    "so nothing more can be saved. Export any fight that you want to keep as an archive. "
                    "Then start Phasekeeper again, pair afresh if it asks for the key, and import the archives.",
                    folder=str(self.path.parent),
                )
                raise Refusal("storage", reason)

    def write(self, *statements: tuple[Any, ...]) -> None:
        """Each is a query and its values. On return all are on the disk; on a refusal none is."""
        self.write_all(statements)

    def write_all(self, statements: Iterable[tuple[Any, ...]]) -> None:
        with self._turn, self.explained():
            self.require_in_place()
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                for query, *values in statements:
                    self.connection.execute(query, values)
                self.connection.commit()
            except BaseException:
                self.connection.rollback()
                raise
            finally:
                # The old inodes, so that a file that was swapped just now isn't taken for ours.
                now = zip(self._as_left, map(_inode_and_size, self._files), strict=True)
                self._as_left = [(inode, size) for (inode, _), (_, size) in now]

    def close(self) -> None:
        with self._turn:
            self.connection.close()


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """SQLite needs a scratch file beside a database even to read it, so one on read-only media is read from a copy."""
    with ExitStack() as stack:
        try:
            database = Database(path, read_only=True)
        except Refusal as refusal:
            if _code_of(refusal.__context__) not in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
                raise
            copies = Path(stack.enter_context(TemporaryDirectory(prefix="phasekeeper-")))
            for file in filter(Path.exists, (path, _wal_of(path))):
                shutil.copyfile(file, copies / file.name)
            database = Database(copies / path.name, read_only=True)
        yield stack.enter_context(closing(database))
