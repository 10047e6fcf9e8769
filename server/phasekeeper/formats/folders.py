"""Where the files that a scenario names are found: on the disk, or among those sent with it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json
from phasekeeper.formats.document import content_of
from phasekeeper.formats.faults import Fault, InvalidInput, KeyPath
from phasekeeper.formats.fields import shown
from phasekeeper.formats.maps import MapFile, read_map_document, read_map_file


class Found(NamedTuple):
    content: bytes
    name: str
    #: The same for every way of naming one file.
    identity: object
    #: Where its own paths start.
    folder: "Folder"


class Folder(ABC):
    """`key` is where in the scenario the path was typed."""

    @abstractmethod
    def file(self, typed: str, key: KeyPath) -> Found: ...

    @abstractmethod
    def map(self, source: Json) -> MapFile:
        """`source` is a checked `MapSource`."""


@dataclass(frozen=True)
class DiskFolder(Folder):
    path: Path

    def _find(self, typed: str, key: KeyPath, folder_too: bool = False) -> Path:
        try:
            for spelling in (typed, typed.replace("\\", "/")):
                if (path := self.path / spelling).is_file() or (folder_too and path.is_dir()):
                    return path
            names = [other.name for other in path.parent.iterdir() if other.suffix == path.suffix]
        except (OSError, ValueError):
            names = []
        fix = suggestion(path.name, sorted(names)) if names else "A path starts from the scenario's folder."
        raise InvalidInput([Fault(key, f"There is no file {shown(typed)}. {fix}")])

    def file(self, typed: str, key: KeyPath) -> Found:
        path = self._find(typed, key)
        return Found(content_of(path), str(path), path.resolve(), DiskFolder(path.parent))

    def map(self, source: Json) -> MapFile:
        path = self._find(source["file"], ("map",), folder_too=True)
        return read_map_file(path, source["open_portals"], source.get("scene"))


def bare_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.casefold()


class SentFiles(Folder):
    """A browser gives a file's name and no path, so only that is compared. The disk is never read."""

    def __init__(self, files: Mapping[str, bytes], usual_map: MapFile | None = None) -> None:
        """`usual_map` stands in for a map file that wasn't sent."""
        self._files = {
            bare_name(name): Found(content, name, bare_name(name), self) for name, content in files.items()
        }
        self._usual_map = usual_map

    def file(self, typed: str, key: KeyPath) -> Found:
        if found := self._files.get(bare_name(typed)):
            return found
        message = (
            f"This needs the file {shown(typed)}. Choose it together with the scenario, holding Ctrl or ⌘."
        )
        raise InvalidInput([Fault(key, message)])

    def map(self, source: Json) -> MapFile:
        if self._usual_map and bare_name(source["file"]) not in self._files:
            return self._usual_map
        found = self.file(source["file"], ("map",))
        return read_map_document(found.content, source["open_portals"], source.get("scene"), found.name)
