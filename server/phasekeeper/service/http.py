"""The HTTP door: the same events as Socket.IO, and a long poll in place of its push."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from aiohttp import web

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.formats.messages import MESSAGE_BYTES, PROTOCOL, AwaitChange
from phasekeeper.formats.wire import BIG, encode, read_json
from phasekeeper.service.calls import Answer, Call, Handler, acknowledged, checked, failure, too_large
from phasekeeper.service.gate import Gate
from phasekeeper.service.hub import Hub
from phasekeeper.service.huge_create import HUGE, create_apart
from phasekeeper.service.picture_files import receive_picture, send_picture
from phasekeeper.service.transfers import begin_export, receive_import, send_export
from phasekeeper.version import __version__

Route = Callable[[web.Request], Awaitable[web.StreamResponse]]
POLL_SECONDS = 25
_AWAIT_CHANGE = AwaitChange()
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Phasekeeper-Protocol",
    "Access-Control-Max-Age": "7200",
}


def _reply(answer: Json, status: int = 200) -> web.Response:
    headers = {"Cache-Control": "no-store"} | ({"WWW-Authenticate": "Bearer"} if status == 401 else {})
    return web.Response(body=encode(answer), status=status, content_type="application/json", headers=headers)


async def _body(request: web.Request) -> bytes:
    if (request.content_length or 0) > MESSAGE_BYTES:
        raise too_large()
    try:
        return await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large() from None


async def _preflight(request: web.Request) -> web.Response:
    return web.Response(status=204, headers=_PREFLIGHT)


async def _health(request: web.Request) -> web.Response:
    return _reply({"ok": True, "service": "phasekeeper", "version": __version__, "protocol": PROTOCOL})


async def _common_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Foundry can be at any address. There are no cookies, so another site's page gains nothing by this.
    response.headers.setdefault("Access-Control-Allow-Origin", "*")
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.method == "OPTIONS":
        response.headers["Access-Control-Allow-Private-Network"] = "true"


class HttpDoor:
    def __init__(self, app: web.Application, hub: Hub, gate: Gate, events: Mapping[str, Handler]) -> None:
        self._hub, self._gate, self._events = hub, gate, events
        app.on_response_prepare.append(_common_headers)
        app.add_routes(
            [
                web.get("/health", _health),
                web.options("/health", _preflight),
                web.get("/api/changes", self._keyed(self._changes)),
                web.get("/api/pictures/{encounter}", self._gated(self._picture)),
                web.put("/api/pictures/{encounter}", self._keyed(partial(receive_picture, hub))),
                web.options("/api/pictures/{encounter}", _preflight),
                web.post("/api/export", self._gated(self._export)),
                web.post("/api/{event}", self._keyed(self._event)),
                web.options("/api/{event}", _preflight),
            ]
        )

    def _keyed(self, answer: Callable[[web.Request], Awaitable[Answer]]) -> Route:
        async def route(request: web.Request) -> web.Response:
            return _reply(await acknowledged(answer(request)))

        return self._gated(route)

    def _gated(self, respond: Route) -> Route:
        async def route(request: web.Request) -> web.StreamResponse:
            scheme, _, key = request.headers.get("Authorization", "").partition(" ")
            try:
                await self._gate.admit(
                    key if scheme.lower() == "bearer" else None, request.headers.get("Phasekeeper-Protocol")
                )
            except Refusal as refusal:
                return _reply(failure(refusal), 400 if refusal.code == "wrong-protocol" else 401)
            return await respond(request)

        return route

    async def _picture(self, request: web.Request) -> web.Response:
        try:
            return await send_picture(self._hub, request)
        except Refusal as refusal:
            return _reply(failure(refusal), 404 if refusal.code == "not-found" else 500)

    async def _checked(self, event: str, body: bytes) -> tuple[Handler, Json]:
        def read() -> tuple[Handler, Json]:
            return checked(self._events, event, read_json(body) if body else None)

        return await self._hub.offload(read) if len(body) > BIG else read()

    async def _event(self, request: web.Request) -> Answer:
        event, size = request.match_info["event"], request.content_length
        if event == "import" and request.can_read_body and (size is None or size > HUGE):
            return await receive_import(self._hub, request)
        body = await _body(request)
        if event == "create" and len(body) > HUGE:
            return await create_apart(self._hub, body)
        handler, payload = await self._checked(event, body)
        return await handler.run(Call(self._hub, None, len(body) > BIG), payload)

    async def _export(self, request: web.Request) -> web.StreamResponse:
        async def begun() -> Answer:
            _, payload = await self._checked("export", await _body(request))
            return {"export": await begin_export(self._hub, payload)}

        ack = await acknowledged(begun())
        return await send_export(self._hub, request, *ack["export"]) if ack["ok"] else _reply(ack)

    async def _changes(self, request: web.Request) -> Json:
        asked = _AWAIT_CHANGE.check({name: value for name, value in request.query.items() if value})
        encounter = asked["encounter"]
        seq = await self._hub.run(encounter, lambda live: live.encounter.seq)
        if seq == asked.get("after"):
            await self._hub.listeners.next_change(encounter, POLL_SECONDS)
            seq = await self._hub.run(encounter, lambda live: live.encounter.seq)
        return {"encounter": encounter, "seq": seq}
