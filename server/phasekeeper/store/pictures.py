"""The maps' pictures. Each is a file beside the database, so that saving one holds up no fight.

A fight's note names its file, which is called after its content: fights on one map share it.
"""

import hashlib
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypedDict

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.pictures import Box, picture_type
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.store.database import Database
from phasekeeper.store.records import packed, unpacked

_NOTE, _USUAL_BOX = "picture", "picture-box"
_OWN_FILE = re.compile(r"[0-9a-f]{64}\.[a-z]+")


class Picture(TypedDict):
    #: Changes with the content.
    id: str
    #: Where it lies, in squares. Null is in the fight's usual box, or else over the whole map.
    box: Box | None


def _no_picture() -> Refusal:
    return Refusal("not-found", say("This fight's map has no picture."))


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = database.path.parent / "pictures"
        #: Keeps a file from being deleted while its note is about to be written.
        self._turn = threading.RLock()

    def of(self, encounter: str) -> Picture | None:
        picture: Picture | None = self._noted(encounter, _NOTE)
        # A backup may have left the pictures out.
        is_there = picture and _OWN_FILE.fullmatch(picture["id"]) and (self._folder / picture["id"]).is_file()
        return picture if is_there else None

    def usual_box(self, encounter: str) -> Box | None:
        """Where the map's file says that a picture goes."""
        box: Box | None = self._noted(encounter, _USUAL_BOX)
        return box

    def keep_usual_box(self, encounter: str, box: Box) -> None:
        self._note(encounter, box, _USUAL_BOX)

    def content(self, encounter: str) -> tuple[bytes, str]:
        """With its media type."""
        with self._turn, self._database.explained():
            picture = self.of(encounter)
            content = (self._folder / picture["id"]).read_bytes() if picture else b""
        if not (kind := picture_type(content)):
            raise _no_picture()
        return content, kind

    def keep(self, encounter: str, content: bytes, box: Box | None) -> Picture:
        if not (kind := picture_type(content)):
            raise Refusal("invalid", say("A map's picture must be a PNG, JPEG, WebP, AVIF or GIF file."))
        picture = Picture(id=f"{hashlib.sha256(content).hexdigest()}.{kind.partition('/')[2]}", box=box)
        with self.letting_go(encounter), self._database.explained():
            self._folder.mkdir(exist_ok=True)
            write_whole(self._folder / picture["id"], content)
            self._note(encounter, picture)
        return picture

    def place(self, encounter: str, box: Box) -> None:
        with self._turn:
            if not (picture := self.of(encounter)):
                raise _no_picture()
            self._note(encounter, Picture(id=picture["id"], box=box))

    def copy(self, source: str, encounter: str) -> None:
        with self.letting_go(encounter):
            if box := self.usual_box(source):
                self.keep_usual_box(encounter, box)
            if picture := self.of(source):
                self._note(encounter, picture)

    def remove(self, encounter: str) -> None:
        with self.letting_go(encounter):
            self._database.write(("DELETE FROM notes WHERE encounter = ? AND name = ?", encounter, _NOTE))

    @contextmanager
    def letting_go(self, encounter: str) -> Iterator[None]:
        """Afterwards deletes the file that the fight had, if no fight has it now. A damaged note bars nothing."""
        with self._turn:
            before = None
            with suppress(Refusal):
                before = self.of(encounter)
            yield
            with suppress(OSError, Refusal):
                if before and before["id"] not in self._in_use():
                    (self._folder / before["id"]).unlink()

    def _in_use(self) -> set[str]:
        notes = self._database.rows("SELECT data FROM notes WHERE name = ?", _NOTE)
        return {unpacked(data)["id"] for (data,) in notes}

    def _noted(self, encounter: str, name: str) -> Any:
        rows = self._database.rows("SELECT data FROM notes WHERE encounter = ? AND name = ?", encounter, name)
        return unpacked(rows[0][0]) if rows else None

    def _note(self, encounter: str, value: Picture | Box, name: str = _NOTE) -> None:
        # Through `encounters`, since the fight may have been deleted meanwhile.
        query = "REPLACE INTO notes SELECT id, ?, ? FROM encounters WHERE id = ?"
        self._database.write((query, name, packed(value), encounter))
