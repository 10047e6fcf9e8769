"""The documents in a compendium's LevelDB folder, as Foundry has kept them since v11."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from phasekeeper.formats.maps.reading import FILE_BYTES, fault

#: The files that hold its data. LOCK and LOG don't, and Windows won't let a LOCK in use be read.
PART = re.compile(r"CURRENT|MANIFEST-[0-9]+|[0-9]+\.(ldb|sst|log)")
_KEY = re.compile(r"!([a-zA-Z.]+)!(.+)", re.DOTALL)
#: A token's own copy of its actor, among others, is large and of no use here.
_WANTED = re.compile(r"adventures|scenes(\.(\w+|regions\.behaviors))?")
#: The same binding under two names, since neither has wheels for every Python.
_PACKAGE, _MODULE = ("plyvel-ci", "plyvel") if sys.version_info < (3, 12) else ("plyvel-next", "plyvel_next")
_INSTEAD = "Or, in Foundry, right-click the scene, choose Export Data, and give that file."


def _library() -> Any:
    try:
        return import_module(_MODULE)
    except ImportError:
        install = f'"{sys.executable}" -m pip install {_PACKAGE}'
        raise fault(
            (), f"Reading a compendium's folder needs one more package. To add it, run: {install}\n{_INSTEAD}"
        ) from None


def _assembled(records: Iterable[tuple[bytes, bytes]]) -> list[Any]:
    """A wall is under `!scenes.walls!SCENE.WALL`, and its scene lists only its id."""
    found: dict[tuple[str, str], Any] = {}
    room = FILE_BYTES
    for key, value in records:
        if (match := _KEY.fullmatch(key.decode(errors="replace"))) and _WANTED.fullmatch(match[1]):
            if (room := room - len(value)) < 0:
                raise fault((), f"Unpacked, this folder is past the limit of {FILE_BYTES // 2**20} MB.")
            found[match[1], match[2]] = json.loads(value)

    def whole(kind: str, ids: str) -> Any:
        document = found[kind, ids]
        for field in ("walls", "tokens", "regions", "levels") if kind == "scenes" else ("behaviors",):
            if isinstance(document, dict) and isinstance(held := document.get(field), list):
                inside = f"{kind}.{field}"
                document[field] = [
                    whole(inside, f"{ids}.{each}") if isinstance(each, str) else each
                    for each in held
                    # Foundry too passes over an id whose document is gone.
                    if not isinstance(each, str) or (inside, f"{ids}.{each}") in found
                ]
        return document

    return [whole(kind, ids) for kind, ids in found if "." not in kind]


def documents_in(files: Mapping[str, bytes]) -> list[Any]:
    """Takes the folder's files by name. Opening a database locks and rewrites it, so this opens a copy."""
    damaged = fault(
        (), f"This compendium's folder is damaged, or a file is missing. Copy it again. {_INSTEAD}"
    )
    # Git on Windows can change this file's line end, which LevelDB then takes for part of the name.
    current = files.get("CURRENT", b"").strip()
    if not re.fullmatch(rb"MANIFEST-[0-9]+", current):
        raise damaged
    library = _library()
    try:
        with TemporaryDirectory(prefix="phasekeeper-", ignore_cleanup_errors=True) as copy:
            for name, content in {**files, "CURRENT": current + b"\n"}.items():
                if PART.fullmatch(name):
                    Path(copy, name).write_bytes(content)
            database = library.DB(copy, paranoid_checks=True)
            try:
                return _assembled(database.iterator(verify_checksums=True))
            finally:
                database.close()
    except (library.Error, ValueError, RecursionError):
        raise damaged from None
    except OSError as error:
        raise fault((), f"A copy of this folder, to read from, can't be made: {error.strerror}.") from None
