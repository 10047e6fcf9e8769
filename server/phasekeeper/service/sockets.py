"""The Socket.IO door."""

import asyncio
import re
import time
from collections.abc import Coroutine, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import socketio
from aiohttp import web

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.messages import MESSAGE_BYTES
from phasekeeper.formats.wire import BIG, encode, read_json
from phasekeeper.service.calls import Answer, Call, Handler, acknowledged, checked, too_large
from phasekeeper.service.connections import Connection
from phasekeeper.service.gate import Gate
from phasekeeper.service.hub import Hub
from phasekeeper.service.huge_create import HUGE, create_apart

MESSAGES_A_SECOND = 10_000
UNANSWERED_MESSAGES = 10_000
_UNANSWERED_BYTES = 4 * MESSAGE_BYTES
_AUTH_BYTES = 4096
_FOLLOWED = 10_000
_CREATE = re.compile(r'\[\s*"create"\s*,')


class _Packet(socketio.packet.Packet):  # type: ignore[misc]
    """Leaves an event as text. It is parsed once its sender is known, and off the loop if it is big."""

    json = SimpleNamespace(loads=lambda text: text, dumps=lambda value, **_: encode(value).decode())

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Nothing sent is binary, and the search for it would walk every view.
        super().__init__(*args, **kwargs | {"binary": False})

    def decode(self, encoded_packet: str) -> Any:
        attachments = super().decode(encoded_packet)
        text: str = self.__dict__["data"] or "null"
        if self.packet_type in (socketio.packet.EVENT, socketio.packet.BINARY_EVENT):
            self.data: Any = ["event", text]
        else:
            try:
                self.data = read_json(text[:_AUTH_BYTES])
            except Refusal:
                self.data = None
        return attachments


@dataclass
class _Client:
    connection: Connection
    key: str
    #: Held while a message is parsed, so that a small one can't overtake a big one.
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)
    unanswered: int = 0
    unanswered_bytes: int = 0
    second: int = 0
    this_second: int = 0

    def require_room(self) -> None:
        second = int(time.monotonic())
        self.second, self.this_second = second, self.this_second + 1 if second == self.second else 1
        if self.this_second > MESSAGES_A_SECOND:
            reason = say("This is past the limit of {limit} messages a second.", limit=MESSAGES_A_SECOND)
            raise Refusal("too-many", reason)
        if self.unanswered >= UNANSWERED_MESSAGES or self.unanswered_bytes >= _UNANSWERED_BYTES:
            reason = say(
                "This is past the limit of {limit} unanswered messages, or {size} MB of them.",
                limit=UNANSWERED_MESSAGES,
                size=_UNANSWERED_BYTES >> 20,
            )
            raise Refusal("too-many", reason)


class SocketDoor:
    def __init__(self, app: web.Application, hub: Hub, gate: Gate, events: Mapping[str, Handler]) -> None:
        self._hub, self._gate, self._events = hub, gate, events
        self._clients: dict[str, _Client] = {}
        self._requests: dict[asyncio.Task[None], web.Request] = {}
        self._sending: set[asyncio.Task[None]] = set()
        self._server = socketio.AsyncServer(
            async_mode="aiohttp",
            serializer=_Packet,
            # The key is the only credential and no browser sends it unasked, so any origin may try.
            cors_allowed_origins="*",
            cors_credentials=False,
            # Past this the link drops. The margin lets a message that is too large be told so.
            max_http_buffer_size=2 * MESSAGE_BYTES,
        )
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        self._server.on("event", self._event)
        for method in ("GET", "POST", "OPTIONS"):
            app.router.add_route(method, "/socket.io/", self._request)

    async def _request(self, request: web.Request) -> web.StreamResponse:
        """Keeps track of each WebSocket and long poll, for `close`."""
        self._requests[request.task] = request
        try:
            response: web.StreamResponse = await self._server.handle_request(request)
            return response
        finally:
            del self._requests[request.task]

    async def _connect(self, sid: str, environ: Json, auth: Any = None) -> None:
        given = auth if isinstance(auth, dict) else {}
        try:
            await self._gate.admit(given.get("key"), given.get("protocol"))
        except Refusal as refusal:
            raise socketio.exceptions.ConnectionRefusedError(str(refusal), refusal.to_json()) from None
        connection = Connection(lambda event, payload: self._soon(self._server.emit(event, payload, to=sid)))
        self._clients[sid] = _Client(connection, given["key"])
        self._hub.listeners.add(connection)

    def _soon(self, sending: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(sending)
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def _disconnect(self, sid: str, reason: str) -> None:
        if client := self._clients.pop(sid, None):
            client.connection.close()

    async def _event(self, sid: str, text: str) -> Json:
        return await acknowledged(self._answer(sid, text))

    async def _answer(self, sid: str, text: str) -> Answer:
        client = self._clients.get(sid)
        if client is None:
            raise Refusal("no-key", say("This connection isn't open."))
        if len(text) > MESSAGE_BYTES:
            raise too_large()
        client.require_room()
        client.unanswered += 1
        client.unanswered_bytes += len(text)
        try:
            answer = await self._handle(client, text)
            if encounter := answer.get("encounter"):
                client.connection.follows.add(encounter)
            return answer
        finally:
            client.unanswered -= 1
            client.unanswered_bytes -= len(text)

    async def _handle(self, client: _Client, text: str) -> Answer:
        if len(text) > HUGE and (create := _CREATE.match(text)):
            return await create_apart(self._hub, text[create.end() :].rstrip().removesuffix("]").encode())
        heavy = len(text) > BIG
        async with client.reading:
            handler, payload = (
                await self._hub.offload(lambda: self._read(text)) if heavy else self._read(text)
            )
        if "encounter" in payload and len(client.connection.follows) < _FOLLOWED:
            client.connection.follows.add(payload["encounter"])
        return await handler.run(Call(self._hub, client.connection, heavy), payload)

    def _read(self, text: str) -> tuple[Handler, Json]:
        message = read_json(text)
        if not isinstance(message, list) or not 1 <= len(message) <= 2:
            raise Refusal("invalid", say("An event has a name and one payload."))
        return checked(self._events, message[0], message[1] if len(message) > 1 else None)

    async def drop_old_keys(self) -> None:
        for sid, client in list(self._clients.items()):
            if not self._gate.fits(client.key):
                await self._server.disconnect(sid)

    async def close(self) -> None:
        """Drops the connections. After Socket.IO's own disconnect, a client wouldn't try to reconnect."""
        for task, request in self._requests.items():
            if request.transport:
                request.transport.close()
            task.cancel()
        await self._server.shutdown()
