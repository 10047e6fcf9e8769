"""The stand-in's server: it orders operations, says who sent what, and relays module messages."""

import asyncio
import json
import threading
from pathlib import Path

import socketio
from aiohttp import web

from tests.browser import ROOT, node_module

HERE = Path(__file__).parent
MODULE = ROOT / "foundry-module"
PORTRAIT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4" fill="#987"/></svg>'


class Background:
    """An event loop in another thread, since Playwright's blocking calls hold this one."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(30)

    def close(self):
        async def cancel_all():
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self.run(cancel_all())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


class FoundryServer:
    """Serves one world: `{id, system, generation, defaults, documents, operations}`."""

    def __init__(self, world, windows):
        self.world = world
        #: Without them, the module's windows and canvas are left out, and a page loads in half the time.
        self.windows = windows
        #: Whether `recipients` limits delivery, which is unconfirmed in Foundry.
        self.limits_delivery = True
        #: Given an operation, says whether it is lost on its way here.
        self.loses = lambda operation: False
        #: Module messages as delivered: `(user id, message)`.
        self.delivered = []
        self.users = {}
        self.io = socketio.AsyncServer(async_handlers=False)
        self.order = asyncio.Lock()
        self.io.on("join", self._join)
        self.io.on("disconnect", self._disconnect)
        self.io.on("operation", self._operation)
        if json.loads((MODULE / "module.json").read_text("utf-8")).get("socket"):
            self.io.on("module.phasekeeper", self._message)

    async def start(self):
        app = web.Application()
        self.io.attach(app)
        files = {
            "/game": HERE / "client" / "index.html",
            "/socket.io-client.js": node_module("socket.io-client/dist/socket.io.esm.min.js"),
        }
        for route, path in files.items():
            app.router.add_get(route, self._file(path))
        if not self.windows:
            app.router.add_get("/modules/phasekeeper/bridge/table/index.js", self._no_windows)
        app.router.add_static("/stand-in", HERE)
        app.router.add_static("/modules/phasekeeper", MODULE)
        app.router.add_get("/{picture:.*\\.(?:svg|webp|png|jpg)}", self._picture)
        self.runner = web.AppRunner(app, shutdown_timeout=0.05)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"

    async def stop(self):
        await self.runner.cleanup()

    @staticmethod
    def _file(path):
        async def serve(request):
            return web.FileResponse(path)

        return serve

    @staticmethod
    async def _no_windows(request):
        return web.Response(text="export function registerTable() {}", content_type="text/javascript")

    @staticmethod
    async def _picture(request):
        return web.Response(text=PORTRAIT, content_type="image/svg+xml")

    async def _join(self, socket, user):
        async with self.order:
            self.users[socket] = user
            joined = {**self.world, "user": user, "windows": self.windows}
            await self.io.emit("world", joined, to=socket)
            await self.io.emit("present", list(self.users.values()))

    async def _disconnect(self, socket, reason):
        async with self.order:
            self.users.pop(socket, None)
            await self.io.emit("present", list(self.users.values()), skip_sid=socket)

    async def _operation(self, socket, operation):
        async with self.order:
            operation["userId"] = self.users[socket]
            if not self.loses(operation):
                self.world["operations"].append(operation)
                await self.io.emit("operation", operation, to=list(self.users))

    async def _message(self, socket, message, options=None):
        recipients = (options or {}).get("recipients") if self.limits_delivery else None
        async with self.order:
            for other, user in self.users.items():
                if other != socket and (recipients is None or user in recipients):
                    self.delivered.append((user, message))
                    await self.io.emit("module.phasekeeper", (message, self.users[socket]), to=other)
