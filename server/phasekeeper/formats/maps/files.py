"""Opens a map file, and tells its kind from its shape."""

import json
import re
from pathlib import Path
from typing import Any

from phasekeeper.formats.decoding import as_text
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import Words
from phasekeeper.formats.maps.foundry_scene import read_scene
from phasekeeper.formats.maps.inline import AliasedChoice, InlineMap
from phasekeeper.formats.maps.reading import MapFile, fault
from phasekeeper.formats.maps.universal_vtt import read_universal_vtt
from phasekeeper.formats.schema import Shape

FILE_BYTES = 500 * 2**20
_PICTURE = re.compile(rb'"image"\s*:\s*"')
_INLINE = InlineMap()


class MapSource(Shape):
    """A scenario's `map`, when it names a file and says how to read it."""

    file = Words(1000, required=True)
    #: What a Universal VTT portal that isn't closed stands for.
    open_portals = AliasedChoice(
        "window",
        "door",
        aliases={"windows": "window", "doors": "door", "open-door": "door"},
        load_default="window",
    )


def _without_picture(content: bytes) -> bytes:
    """Base64 holds no quote, so the picture can be cut out without being decoded or parsed."""
    start = _PICTURE.search(content)
    end = content.find(b'"', start.end()) if start else -1
    if not start or end < 0 or content[end - 1 : end] == b"\\":
        return content
    return content[: start.end()] + content[end:]


def _parsed(content: bytes | str) -> Any:
    content = _without_picture(content) if isinstance(content, bytes) else content
    source = as_text(content, "")
    if not source.lstrip().startswith(("{", "[")):
        raise _not_a_map()
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        if error.pos >= len(source.rstrip()) or not source.rstrip().endswith(("}", "]")):
            message = f"The file is cut short, at column {error.colno}. Export or copy it again."
        else:
            message = f"This isn't valid JSON, at column {error.colno}: {error.msg}."
        raise InvalidInput([Fault((), message, line=error.lineno)]) from None
    except (RecursionError, ValueError):
        raise fault((), "This file is nested too deeply, or holds a number too long, to be a map.") from None


def _not_a_map() -> InvalidInput:
    return fault(
        (),
        "This isn't a map. Give an exported Foundry scene or a Universal VTT file, such as a .dd2vtt.",
    )


def read_map_document(document: Any, open_portals: str = "window") -> MapFile:
    """Takes a file's content, or what that parses to. Raises `InvalidInput`."""
    data = _parsed(document) if isinstance(document, bytes | str) else document
    if not isinstance(data, dict):
        raise _not_a_map()
    if "resolution" in data or "line_of_sight" in data:
        return read_universal_vtt(data, open_portals)
    if "dimensions" in data or (
        ("width" in data or "height" in data) and ("grid" in data or "walls" in data)
    ):
        return read_scene(data)
    if isinstance(data.get("size"), list):
        return MapFile(_INLINE.check(data), [], [])
    raise _not_a_map()


def read_map_file(path: Path | str, open_portals: str = "window") -> MapFile:
    """Raises `InvalidInput`, with the file named in each fault."""
    try:
        return read_map_document(_content(Path(path)), open_portals)
    except InvalidInput as error:
        raise InvalidInput([each._replace(file=str(path)) for each in error.faults]) from None


def _content(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise fault((), "This is a folder or a device, not a map file.")
        if path.stat().st_size > FILE_BYTES:
            raise fault((), f"This file is past the limit of {FILE_BYTES // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise fault((), f"This file can't be read: {error.strerror}.") from None
