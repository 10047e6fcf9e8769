"""Writes plain values as YAML, laid out as people write scenarios.

The YAML library's writer can't choose a style by width, and needs half a minute for the largest maps.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from phasekeeper.engine.values import Json

_WIDTH = 110
_PLAIN = re.compile(r"[^\W\d_][\w.-]*( [\w.-]+)*|[0-9]+([CDHS]|-[a-z]+)")
_RESERVED = {"null", "true", "false", "yes", "no", "on", "off"}
_UNPRINTABLE = re.compile("[\x7f-\xa0\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def as_flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_flow(str(key))}: {as_flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_flow, value)) + "]"
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


def _one_line(value: Any, room: int) -> str | None:
    line = as_flow(value)
    if isinstance(value, list | tuple):
        return line if len(line) <= room or not any(isinstance(item, dict) for item in value) else None
    return line if len(line) <= room or not isinstance(value, dict) or not value else None


def _block(value: Any, room: int) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            label = f"{as_flow(str(key))}:"
            is_part = room == _WIDTH and isinstance(inner, dict | list) and inner
            if not is_part and (line := _one_line(inner, room - len(label) - 1)):
                yield f"{label} {line}"
            else:
                yield label
                yield from (f"  {line}" for line in _block(inner, room - 2))
    else:
        for item in value:
            first, *rest = [line] if (line := _one_line(item, room - 2)) else _block(item, room - 2)
            yield f"- {first}"
            yield from (f"  {line}" for line in rest)


def as_yaml(data: Json) -> str:
    return "".join(f"{line}\n" for line in _block(data, _WIDTH))
