"""Exports and imports. Over HTTP they are streamed, since an archive can be far larger than a message."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

import msgspec
from aiohttp import web

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.wire import BIG, encode
from phasekeeper.service.acknowledgements import Created
from phasekeeper.service.hub import Hub
from phasekeeper.store.archive import import_archive
from phasekeeper.store.archive_reading import Content, mapped
from phasekeeper.store.exporting import exported

IMPORT_BYTES = 2**30
_PIECES_A_WRITE = 50


class _Import(msgspec.Struct, forbid_unknown_fields=True):
    text: msgspec.Raw


async def begin_export(hub: Hub, payload: Json) -> tuple[Iterable[bytes], str]:
    return await hub.run(
        payload["encounter"], lambda live: exported(live.store, live.stored, payload["format"]), heavy=True
    )


async def import_content(hub: Hub, content: Callable[[], Content]) -> Created:
    async with hub.lane("import"):
        return {"encounter": await hub.offload(lambda: import_archive(hub.store, content()))}


async def send_export(
    hub: Hub, request: web.Request, pieces: Iterable[bytes], filename: str
) -> web.StreamResponse:
    """The acknowledgement of `export`."""
    response = web.StreamResponse(headers={"Cache-Control": "no-store", "Content-Type": "application/json"})
    left = iter(pieces)

    def escaped() -> bytes:
        return encode(b"".join(islice(left, _PIECES_A_WRITE)).decode())[1:-1]

    try:
        await response.prepare(request)
        await response.write(b'{"ok":true,"text":"')
        while more := await hub.offload(escaped):
            await response.write(more)
        await response.write(b'","filename":' + encode(filename) + b"}")
    except (ConnectionError, Refusal):
        # The client has gone, or the fight has. No part of an archive must pass for the whole.
        if request.transport:
            request.transport.abort()
    return response


def _unescaped(text: memoryview) -> Iterator[bytes]:
    """A JSON string's content. It is cut only at commas, which are never part of a character or an escape."""
    held = bytearray()
    for start in range(1, len(text) - 1, BIG):
        block = bytes(text[start : min(start + BIG, len(text) - 1)])
        whole, comma, rest = block.rpartition(b",")
        if comma:
            yield msgspec.json.decode(b'"' + held + whole + b',"').encode()
            held.clear()
        held += rest
    yield msgspec.json.decode(b'"' + held + b'"').encode()


def _text_of(message: IO[bytes], text: IO[bytes]) -> Content:
    try:
        quoted = memoryview(msgspec.json.decode(mapped(message), type=_Import).text)
        if bytes(quoted[:1]) != b'"':
            raise ValueError("`text` isn't text")
        text.writelines(_unescaped(quoted))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Refusal("invalid", say("This isn't an archive to import: {fault}", fault=str(error))) from None
    text.flush()
    return mapped(text) if text.tell() else b""


def _too_large() -> Refusal:
    reason = say(
        "This archive is past the limit of {limit} MB. Stop the service, and use: phasekeeper encounters import",
        limit=IMPORT_BYTES >> 20,
    )
    return Refusal("too-large", reason)


async def receive_import(hub: Hub, request: web.Request) -> Created:
    """An `import`, by way of two files in the data folder that the system deletes however this ends."""
    if (request.content_length or 0) > IMPORT_BYTES:
        raise _too_large()
    database = hub.store.database
    database.require_in_place()
    folder = database.path.parent
    with database.explained(), TemporaryFile(dir=folder) as message, TemporaryFile(dir=folder) as text:
        async for block in request.content.iter_chunked(BIG):
            if message.tell() + len(block) > IMPORT_BYTES:
                raise _too_large()
            message.write(block)
        message.flush()
        return await import_content(hub, lambda: _text_of(message, text))
