"""JSON as it is sent and stored."""

import hashlib
import json
from typing import Any

import orjson

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say

NESTING = 64
#: Work on more bytes than this takes long enough for other tables to feel it.
BIG = 64 * 1024


def encode(value: Any, *, sort: bool = False) -> bytes:
    try:
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS if sort else 0)
    except TypeError:
        # A broken character or a huge number, such as a refusal may quote.
        return json.dumps(value, separators=(",", ":"), sort_keys=sort).encode()


def decode(text: str | bytes) -> Any:
    if len(text) <= BIG:
        try:
            return orjson.loads(text)
        except orjson.JSONDecodeError:
            pass  # The standard parser lets NaN through, so that a field can name its place.
    # A parser in C keeps the GIL to the end. Calling back into Python lets other threads have a turn.
    return json.loads(text, object_hook=lambda mapping: mapping)


def _too_deep() -> Refusal:
    reason = say("This is nested past the limit of {limit} levels.", limit=NESTING)
    return Refusal("too-large", reason)


def read_json(text: str | bytes) -> Any:
    """Decodes what somebody else wrote."""
    try:
        value = decode(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Refusal("invalid", say("This isn't JSON: {fault}", fault=str(error)[:200])) from None
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return value
    raise _too_deep()


def fingerprint(value: Any) -> bytes:
    """The same for the same JSON, whatever the order of its keys."""
    return hashlib.sha256(encode(value, sort=True)).digest()
