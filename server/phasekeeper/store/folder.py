"""The data folder: where it is, who holds it, and the key kept in it."""

import os
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.whole_file import write_whole

KEY_VARIABLE = "PHASEKEEPER_KEY"
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 30099


def given_key() -> str:
    """The key from the environment, which outranks the file. Empty if there is none."""
    return os.environ.get(KEY_VARIABLE, "").strip()


def pairing_string(address: str, key: str) -> str:
    # Browsers never send the part after #, so the key reaches no proxy's log.
    return f"{address}/#key={quote(key, safe='')}"


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def find(cls, given: str | Path | None = None) -> "DataFolder":
        chosen = given or os.environ.get("PHASEKEEPER_DATA") or user_data_path("phasekeeper", appauthor=False)
        return cls(Path(chosen).expanduser().absolute())

    @property
    def database(self) -> Path:
        return self.path / "encounters.sqlite3"

    def key(self) -> str:
        return given_key() or self.stored_key() or self.replace_key()

    def stored_key(self) -> str:
        return self._read("key")

    def replace_key(self) -> str:
        key = secrets.token_urlsafe(32)
        self._write("key", key)
        return key

    def address(self) -> str:
        """Where the service last listened."""
        return self._read("address") or f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"

    def keep_address(self, address: str) -> None:
        if address != self.address():
            self._write("address", address)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's own file lock works on every system, and is let go however the process ends."""
        with self._explained():
            self._make()
            lock = sqlite3.connect(self.path / "lock", timeout=0, isolation_level=None)
        with closing(lock):
            with self._explained():
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            yield

    def _make(self) -> None:
        # From an elevated prompt on Windows, 0o700 would shut out the user, whose own folder is private anyway.
        self.path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)

    def _read(self, name: str) -> str:
        with self._explained():
            try:
                return (self.path / name).read_text(encoding="utf-8-sig", errors="replace").strip()
            except FileNotFoundError:
                return ""

    def _write(self, name: str, text: str) -> None:
        with self._explained():
            self._make()
            write_whole(self.path / name, text + "\n", mode=0o600)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                reason = say(
                    "Phasekeeper is already running on {folder}, at {address}. "
                    "Use that one, stop it first, or give another folder with --data.",
                    folder=str(self.path),
                    address=self.address(),
                )
                raise Refusal("in-use", reason) from None
            reason = say(
                "The data folder {folder} can't be used: {cause}. Mend that, or give another with --data.",
                folder=str(self.path),
                cause=getattr(error, "strerror", None) or str(error),
            )
            raise Refusal("storage", reason) from None
