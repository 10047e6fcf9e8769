"""A fight on a running service, reached over Socket.IO as any other client would."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any
from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

import aiohttp
import socketio

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.store.folder import DataFolder

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 120
_PAUSE_SECONDS = 0.1


def _refusal(error: Json) -> Refusal:
    return Refusal(error.get("code", "unreachable"), say("The service said: {words}", words=error["message"]))


class RemoteService:
    """One connection. The fights that it creates are deleted when it closes."""

    def __init__(self, address: str, runner: asyncio.Runner) -> None:
        self.address = address
        self._runner = runner
        self._created: list[str] = []

    async def connect(self, key: str) -> None:
        said: list[Any] = []
        self._key = key
        # With a session of our own, it is closed however the connection ends.
        self._session = aiohttp.ClientSession()
        self._client = socketio.AsyncClient(
            reconnection=False, handle_sigint=False, http_session=self._session
        )
        self._client.on("connect_error", said.append)
        try:
            await self._client.connect(self.address, auth={"key": key}, wait_timeout=_CONNECT_SECONDS)
        except (socketio.exceptions.ConnectionError, ValueError):
            if said and isinstance(said[0], dict):
                raise _refusal({**said[0], **(said[0].get("data") or {})}) from None
            reason = say(
                'No service answers at {address}. Check the address, or start one with "phasekeeper serve".',
                address=self.address,
            )
            raise Refusal("unreachable", reason) from None

    async def _call(self, event: str, payload: Json) -> Json:
        for _ in range(int(_ANSWER_SECONDS / _PAUSE_SECONDS)):
            try:
                ack: Json = await self._client.call(event, payload, timeout=_ANSWER_SECONDS)
            except socketio.exceptions.SocketIOError:
                reason = say("The service at {address} stopped answering.", address=self.address)
                raise Refusal("unreachable", reason) from None
            if ack["ok"] or ack["error"]["code"] != "too-many":
                break
            await asyncio.sleep(_PAUSE_SECONDS)
        return ack

    def call(self, event: str, payload: Json) -> Json:
        return self._runner.run(self._call(event, payload))

    def require(self, event: str, payload: Json) -> Json:
        if not (ack := self.call(event, payload))["ok"]:
            raise _refusal(ack["error"])
        return ack

    def create(self, inline: Json) -> "RemoteEncounter":
        self._created.append(self.require("create", {"scenario": inline})["encounter"])
        return RemoteEncounter(self, self._created[-1])

    def put_picture(self, encounter: str, content: bytes, box: Json) -> None:
        async def put() -> Json:
            url, headers = (
                f"{self.address}/api/pictures/{encounter}",
                {"Authorization": f"Bearer {self._key}"},
            )
            async with self._session.put(url, params=box, data=BytesIO(content), headers=headers) as answer:
                ack: Json = await answer.json()
            return ack

        if not (ack := self._runner.run(put()))["ok"]:
            raise _refusal(ack["error"])

    async def close(self) -> None:
        with suppress(Refusal):
            for encounter in self._created:
                await self._call("delete", {"encounter": encounter})
        await self._client.disconnect()
        await self._session.close()


class RemoteEncounter:
    def __init__(self, service: RemoteService, encounter: str) -> None:
        self._service = service
        self._about = {"encounter": encounter}

    def command(self, command: Json) -> Json:
        return self._service.call("command", {**self._about, "id": uuid4().hex, "command": command})

    def view(self, combatant: str | None = None) -> Json:
        viewer = {} if combatant is None else {"as": [combatant]}
        state: Json = self._service.require("view", {**self._about, **viewer})["state"]
        return state


@contextmanager
def linked(typed: str) -> Iterator[RemoteService]:
    """`typed` is an address, or a pairing string, whose key is then used."""
    try:
        url = urlsplit(typed if "://" in typed else f"http://{typed}")
    except ValueError:
        raise Refusal("invalid", say("Give the service's address like http://127.0.0.1:30099.")) from None
    key = parse_qs(url.fragment).get("key", [""])[0] or DataFolder.find(None).key()
    with asyncio.Runner() as runner:
        service = RemoteService(f"{url.scheme}://{url.netloc}", runner)
        try:
            runner.run(service.connect(key))
            yield service
        finally:
            runner.run(service.close())
