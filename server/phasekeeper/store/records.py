"""How values and log entries are written down."""

import zlib
from typing import Any

from phasekeeper.engine.events import Event
from phasekeeper.engine.log import Entry
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.wire import decode, encode

_PLAIN, _DEFLATED = b"j", b"z"
_WORTH_DEFLATING = 16 * 1024


def packed(value: Any) -> bytes:
    """A checksum, a letter for the encoding, and JSON. SQLite checks its pages' structure, not their text."""
    text = encode(value)
    body = _DEFLATED + zlib.compress(text, 1) if len(text) > _WORTH_DEFLATING else _PLAIN + text
    return zlib.crc32(body).to_bytes(4) + body


def is_whole(blob: object) -> bool:
    return isinstance(blob, bytes) and len(blob) > 5 and zlib.crc32(blob[4:]).to_bytes(4) == blob[:4]


def damaged_record() -> Refusal:
    reason = say("This encounter's record is damaged, and has been left as it is. Restore it from a backup.")
    return Refusal("damaged", reason)


def unpacked(blob: bytes) -> Any:
    if not is_whole(blob):
        raise damaged_record()
    return decode(zlib.decompress(blob[5:]) if blob[4:5] == _DEFLATED else blob[5:])


def entry_json(entry: Entry) -> Json:
    # Spelt out, because these keys are the stored format whatever becomes of the class.
    return {
        "seq": entry.seq,
        "kind": entry.kind,
        "command": entry.command,
        "by": entry.by,
        "events": [event.to_json() for event in entry.events],
        "result": entry.result,
        "report": entry.report,
        "public": entry.public,
        "happened": entry.happened,
        "undoable": entry.undoable,
        "redoable": entry.redoable,
        "origin": entry.origin,
    }


def entry_from(data: Json) -> Entry:
    fields: Json = data | {"events": [Event.from_json(event) for event in data["events"]]}
    return Entry(**fields)
