"""Starts and stops the service."""

import asyncio
import errno
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.messages import MESSAGE_BYTES
from phasekeeper.service.events import all_events
from phasekeeper.service.gate import Gate
from phasekeeper.service.http import HttpDoor
from phasekeeper.service.hub import Hub
from phasekeeper.service.module_files import add_module_routes
from phasekeeper.service.sockets import SocketDoor
from phasekeeper.store.encounters import open_store
from phasekeeper.store.folder import DEFAULT_HOST, DEFAULT_PORT, DataFolder, given_key, pairing_string

_TIDY_SECONDS = 1


@dataclass(frozen=True)
class RunningService:
    url: str
    hub: Hub
    gate: Gate

    @property
    def pairing(self) -> str:
        return pairing_string(self.url, self.gate.key)


def tls_context(certificate: Path, private_key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, private_key)
    except OSError as error:
        reason = say(
            "{file} can't be used for TLS ({cause}). Give a PEM certificate, and its private key with --cert-key.",
            file=str(certificate),
            cause=error.strerror or str(error),
        )
        raise Refusal("invalid", reason) from None
    return context


async def _listen(runner: web.AppRunner, host: str, port: int, tls: ssl.SSLContext | None) -> str:
    try:
        await web.TCPSite(runner, host, port, ssl_context=tls).start()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            reason = say(
                "Port {port} is in use, perhaps by another Phasekeeper. Stop that, or choose another with --port.",
                port=port,
            )
            raise Refusal("in-use", reason) from None
        cause = getattr(error, "strerror", None) or str(error)
        reason = say(
            "Phasekeeper can't listen on {host}, port {port}: {cause}", host=host, port=port, cause=cause
        )
        raise Refusal("invalid", reason) from None
    # "Every address" is one to listen on, not one to connect to.
    name = {"0.0.0.0": DEFAULT_HOST, "": DEFAULT_HOST, "::": "::1"}.get(host, host)
    return f"{'https' if tls else 'http'}://{f'[{name}]' if ':' in name else name}:{runner.addresses[0][1]}"


async def _tidy(hub: Hub, gate: Gate, sockets: SocketDoor, new_key: Callable[[], str] | None) -> None:
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        hub.close_idle()
        with suppress(Refusal):
            if new_key and (key := new_key()) and key != gate.key:
                gate.key = key
                await sockets.drop_old_keys()


@asynccontextmanager
async def running_service(
    folder: DataFolder,
    host: str = DEFAULT_HOST,
    port: int = DEFAULT_PORT,
    tls: ssl.SSLContext | None = None,
    key: str | None = None,
) -> AsyncIterator[RunningService]:
    """Without a `key` here or in the environment, the folder's is used, and followed when it is replaced."""
    async with AsyncExitStack() as stack:
        hub = stack.enter_context(closing(Hub(stack.enter_context(open_store(folder)))))
        gate = Gate(key or folder.key())
        app = web.Application(client_max_size=MESSAGE_BYTES)
        events = all_events()
        sockets = SocketDoor(app, hub, gate, events)
        HttpDoor(app, hub, gate, events)
        add_module_routes(app)

        async def hang_up(app: web.Application) -> None:
            hub.listeners.end_polls()
            await sockets.close()

        app.on_shutdown.append(hang_up)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        url = await _listen(runner, host, port, tls)
        # A full disk mustn't keep the GM from their stored fights.
        with suppress(Refusal):
            folder.keep_address(url)
        new_key = None if key or given_key() else folder.stored_key
        stack.callback(asyncio.create_task(_tidy(hub, gate, sockets, new_key)).cancel)
        yield RunningService(url, hub, gate)
