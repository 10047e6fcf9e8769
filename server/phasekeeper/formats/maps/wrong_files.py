"""Says what a file is when it isn't a map, and what to export instead."""

import re
from difflib import get_close_matches
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.maps.leveldb import PART
from phasekeeper.formats.maps.reading import fault, inner
from phasekeeper.formats.pictures import picture_type

SCENARIO_KEYS = {"rules", "combatants", "steps", "map"}
_FROM_FOUNDRY = "In Foundry, right-click a scene in the Scenes tab, choose Export Data, and give that file."
_EITHER = "Give an exported Foundry scene or a Universal VTT file, such as a .dd2vtt."
_PICTURE = (
    f"This is a picture, which has no walls or grid to read. {_EITHER} "
    "To play on a picture, begin a new fight on Phasekeeper's page and choose Picture above its map."
)
_DUNGEONDRAFT = "This is a Dungeondraft project. In Dungeondraft, choose Export, then Universal VTT."
_PACKED = (
    "This is a packed archive, such as a zip. Unpack it, and give the scene or compendium that is inside."
)
_BY_SUFFIX = {
    ".dungeondraft_map": _DUNGEONDRAFT,
    ".dungeondraft_pack": f"This is a pack of Dungeondraft's art, not a map. {_EITHER}",
    ".dam": "This is a Dungeon Alchemist project. Export it from there for Foundry, or as Universal VTT.",
    ".ds": "This is a Dungeon Scrawl project. Export it from there as Universal VTT.",
    ".wonderdraft_map": f"This is a Wonderdraft project, which has no walls. {_EITHER}",
    ".rpmap": f"This is a MapTool map. {_EITHER}",
    ".svg": _PICTURE,
}
_BY_START = {
    rb"PK\x03\x04|PK\x05\x06|Rar!|7z\xbc\xaf|\x1f\x8b": _PACKED,
    rb"%PDF": f"This is a PDF, which has no walls or grid to read. {_EITHER}",
    rb"\x1aE\xdf\xa3|(?s:.{4})ftyp": f"This is a video, which has no walls or grid to read. {_EITHER}",
    rb"SQLite format": f"This is an SQLite database, not one of Foundry's compendiums. {_FROM_FOUNDRY}",
    rb"version https://git-lfs": "This is only Git LFS's pointer to the file. Download the file itself.",
    rb"(?i)\s*<(!doctype html|html)": "This is a web page. Download the file itself: on GitHub, its raw file.",
}
#: By a key that only that kind of Foundry document has.
_DOCUMENTS = {
    "prototypeToken": "an actor",
    "items": "an actor",
    "pages": "a journal entry",
    "results": "a rollable table",
    "command": "a macro",
    "scenes": "an adventure with no scene",
    "system": "an item",
}


class IsScenario(InvalidInput):
    """For callers that take either."""


def a_scenario() -> IsScenario:
    return IsScenario([Fault((), "This is a scenario, not a map. Give the map file that it names.")])


def check_kind(start: bytes, name: str) -> None:
    """Refuses a file that its name or its first bytes give away."""
    path = PurePath(name)
    if PART.fullmatch(path.name):
        raise fault((), "This is one part of a compendium. Give the whole folder that it is in.")
    if picture_type(start):
        raise fault((), _PICTURE)
    by_start = (message for sign, message in _BY_START.items() if re.match(sign, start))
    if message := _BY_SUFFIX.get(path.suffix.lower()) or next(by_start, None):
        raise fault((), message)


def not_text() -> InvalidInput:
    return fault((), f"This isn't a map: it isn't text, or it is damaged. {_EITHER}")


def no_scenes() -> InvalidInput:
    return fault((), f"This compendium holds no scene. Give a compendium of scenes. Or: {_FROM_FOUNDRY}")


def not_a_map(documents: list[Any], name: str) -> InvalidInput:
    first = documents[0] if documents and isinstance(documents[0], dict) else {}
    if PurePath(name).suffix.lower() == ".db" or (len(documents) > 1 and "_id" in first):
        return no_scenes()
    if inner(first, "header", "creation_build") or inner(first, "world", "levels"):
        return fault((), _DUNGEONDRAFT)
    if "archive" in first and "entries" in first:
        return fault((), "This is the archive of a fight, not a map. Import it as an archive.")
    if first.keys() & {"packs", "esmodules", "compatibility"}:
        return fault(
            (), "This only describes a module or a world. Give a compendium from its packs or data folder."
        )
    if kind := next((kind for key, kind in _DOCUMENTS.items() if key in first), None):
        return fault((), f"This is the export of {kind}, and isn't a map. {_FROM_FOUNDRY}")
    if any(
        get_close_matches(key.lower(), [*SCENARIO_KEYS, "title"], cutoff=0.8) for key in islice(first, 50)
    ):
        # An unfinished or misspelt one, which its own reader explains better.
        return a_scenario()
    return fault((), f"This isn't a map. {_EITHER}")


def not_a_compendium(folder: Path) -> InvalidInput:
    """Points into a module's or a world's folder, or one of sources."""
    marks = [mark for pattern in ("*/CURRENT", "*/*/CURRENT") for mark in folder.glob(pattern)]
    files = [path for path in folder.iterdir() if re.fullmatch(r"(?i)\.(db|ya?ml|json|\w*vtt)", path.suffix)]
    inside = sorted(path.relative_to(folder).as_posix() for path in [mark.parent for mark in marks] or files)
    advice = f"Give one of those in it, such as: {', '.join(inside[:10])}." if inside else _FROM_FOUNDRY
    return fault((), f"This folder isn't a compendium. {advice}")
