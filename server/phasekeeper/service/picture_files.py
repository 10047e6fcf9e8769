"""A map's picture over HTTP, as bytes, since it is too large for an event."""

from typing import cast

from aiohttp import web

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.messages import PictureBox
from phasekeeper.formats.pictures import PICTURE_BYTES, Box
from phasekeeper.service.acknowledgements import Pictured
from phasekeeper.service.hub import Hub

_BOX = PictureBox()
_HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'; sandbox"}


def _too_large() -> Refusal:
    reason = say(
        "This picture is past the limit of {limit} MB. Save it smaller, or as WebP or JPEG.",
        limit=PICTURE_BYTES // 2**20,
    )
    return Refusal("too-large", reason)


async def send_picture(hub: Hub, request: web.Request) -> web.Response:
    content, kind = await hub.offload(lambda: hub.store.pictures.content(request.match_info["encounter"]))
    return web.Response(body=content, content_type=kind, headers=_HEADERS)


async def receive_picture(hub: Hub, request: web.Request) -> Pictured:
    """The query can give its box."""
    if (request.content_length or 0) > PICTURE_BYTES:
        raise _too_large()
    encounter = request.match_info["encounter"]
    await hub.offload(lambda: hub.store.require(encounter))
    box = cast(Box, _BOX.check(dict(request.query))) if request.query else None
    try:
        content = await request.clone(client_max_size=PICTURE_BYTES + 1).read()
    except web.HTTPRequestEntityTooLarge:
        raise _too_large() from None
    return {"picture": await hub.offload(lambda: hub.store.pictures.keep(encounter, content, box))}
