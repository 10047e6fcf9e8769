"""A map file's text as documents: JSON, a JSON document a line, or YAML."""

import json
import re
from base64 import b64decode
from contextlib import suppress
from typing import Any

from phasekeeper.formats.decoding import as_text
from phasekeeper.formats.document import parse_document
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.maps.compendium import latest
from phasekeeper.formats.maps.reading import fault
from phasekeeper.formats.maps.wrong_files import SCENARIO_KEYS, a_scenario, check_kind, not_text

_PICTURE = re.compile(rb'"image"\s*:\s*"')
#: These tell a scenario without parsing it, which is slow for YAML and may fail.
_YAML_SCENARIO = re.compile(r"^(rules|combatants|steps) *:", re.MULTILINE | re.IGNORECASE)
_LOOSE_SCENARIO = re.compile(r"""\A\s*\{\s*["']?rules\b|\b(combatants|steps)["']?\s*:""", re.IGNORECASE)
#: Left to YAML, this would be taken for a key, or give a fault that is beside the point.
_ABOVE_JSON = re.compile(r"\s*(//|/\*|```\w*\s*[{\[])")
_SPACE = re.compile(r"\s*")


def _without_picture(content: bytes) -> bytes:
    """Base64 holds no quote, so the picture can be cut out without being decoded or parsed."""
    start = _PICTURE.search(content)
    end = content.find(b'"', start.end()) if start else -1
    if not start or end < 0 or content[end - 1 : end] == b"\\":
        return content
    return content[: start.end()] + content[end:]


def picture_in(content: bytes) -> bytes | None:
    """The one that a Universal VTT file holds."""
    if start := _PICTURE.search(content):
        with suppress(ValueError):
            # Whatever isn't base64 is skipped, such as the backslash before a slash.
            return b64decode(content[start.end() : content.find(b'"', start.end())].rpartition(b",")[2])
    return None


def _json_values(source: str) -> list[Any]:
    decoder, values, place = json.JSONDecoder(), [], 0
    try:
        while (space := _SPACE.match(source, place)) and space.end() < len(source):
            value, place = decoder.raw_decode(source, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        if not values and _LOOSE_SCENARIO.search(source):
            raise a_scenario() from None
        if error.pos >= len(source.rstrip()) or not source.rstrip().endswith(("}", "]")):
            message = f"The file is cut short, at column {error.colno}. Export or copy it again."
        else:
            message = f"This isn't valid JSON, at column {error.colno}: {error.msg}. Export or copy it again."
        raise InvalidInput([Fault((), message, line=error.lineno)]) from None
    except (RecursionError, ValueError):
        raise fault((), "This file is nested too deeply, or holds a number too long, to be a map.") from None
    return values


def _yaml_value(source: str, name: str) -> Any:
    if _YAML_SCENARIO.search(source):
        raise a_scenario()
    document = parse_document(source, name)
    document.require_sound()
    return document.data


def documents_of(content: bytes | str, name: str) -> list[Any]:
    check_kind(content[:100] if isinstance(content, bytes) else content[:100].encode(errors="replace"), name)
    try:
        source = as_text(_without_picture(content) if isinstance(content, bytes) else content, name)
    except InvalidInput:
        if isinstance(content, str):
            raise
        raise not_text() from None
    if _ABOVE_JSON.match(source) and not (_LOOSE_SCENARIO.search(source) or _YAML_SCENARIO.search(source)):
        message = "JSON can't have a comment or a code fence. Remove it, so that the file begins with {."
        raise InvalidInput([Fault((), message, line=1)])
    if not source.strip() and not name.lower().endswith(".db"):
        raise fault((), "This file is empty. Export or copy it again.")
    values = _json_values(source) if source.lstrip().startswith(("{", "[")) else [_yaml_value(source, name)]
    if isinstance(values[0], dict) and {key.lower() for key in values[0]} & SCENARIO_KEYS:
        raise a_scenario()
    return latest(values[0] if len(values) == 1 and isinstance(values[0], list) else values)
