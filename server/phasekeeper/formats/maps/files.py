"""Opens a map file or a compendium, and tells its kind from its shape."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.maps import leveldb
from phasekeeper.formats.maps.compendium import SeveralScenes, chosen, scenes_in
from phasekeeper.formats.maps.foundry_scene import read_scene
from phasekeeper.formats.maps.inline import InlineMap
from phasekeeper.formats.maps.parsing import documents_of
from phasekeeper.formats.maps.reading import FILE_BYTES, MapFile, fault
from phasekeeper.formats.maps.universal_vtt import read_universal_vtt
from phasekeeper.formats.maps.wrong_files import no_scenes, not_a_compendium, not_a_map

_INLINE = InlineMap()


def _map_among(documents: list[Any], name: str, open_portals: str, scene: str | None) -> MapFile:
    only = documents[0] if len(documents) == 1 and isinstance(documents[0], dict) else {}
    is_universal = "resolution" in only or "line_of_sight" in only
    if not is_universal and (scenes := scenes_in(documents)):
        label, document = chosen(scenes, scene)
        return read_scene(document)._replace(scene=label if scene else None)
    if not (is_universal or isinstance(only.get("size"), list)):
        raise not_a_map(documents, name)
    if scene is not None:
        raise fault((), "This is one map, with no scenes to choose from. Leave the scene's name out.")
    return read_universal_vtt(only, open_portals) if is_universal else MapFile(_INLINE.check(only), [], [])


def read_map_document(
    document: Any, open_portals: str = "window", scene: str | None = None, name: str = ""
) -> MapFile:
    """Takes a file's content, or what that parses to. Raises `InvalidInput`, or its kinds `SeveralScenes`
    and `IsScenario`."""
    documents = documents_of(document, name) if isinstance(document, bytes | str) else [document]
    return _map_among(documents, name, open_portals, scene)


def read_map_folder(files: Mapping[str, bytes], scene: str | None = None) -> MapFile:
    """Takes the files of a compendium's folder, by name."""
    if not scenes_in(documents := leveldb.documents_in(files)):
        raise no_scenes()
    return _map_among(documents, "", "window", scene)


def read_map_file(path: Path | str, open_portals: str = "window", scene: str | None = None) -> MapFile:
    """As `read_map_document`, with the file named in each fault. It may be a compendium's folder."""
    try:
        return _read(Path(path), open_portals, scene)
    except SeveralScenes:
        raise
    except InvalidInput as error:
        raise type(error)([each._replace(file=str(path)) for each in error.faults]) from None


def _read(path: Path, open_portals: str, scene: str | None) -> MapFile:
    try:
        if path.is_dir():
            if not (path / "CURRENT").is_file():
                raise not_a_compendium(path)
            parts = [part for part in path.iterdir() if leveldb.PART.fullmatch(part.name) and part.is_file()]
            _check_bytes(parts, "folder")
            return read_map_folder({part.name: part.read_bytes() for part in parts}, scene)
        if path.exists() and not path.is_file():
            raise fault((), "This is a device, not a map file.")
        _check_bytes([path], "file")
        return read_map_document(path.read_bytes(), open_portals, scene, path.name)
    except OSError as error:
        raise fault((), f"This file can't be read: {error.strerror}.") from None


def _check_bytes(paths: list[Path], what: str) -> None:
    if sum(path.stat().st_size for path in paths) > FILE_BYTES:
        raise fault((), f"This {what} is past the limit of {FILE_BYTES // 2**20} MB.")
