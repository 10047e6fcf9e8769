"""Starts the real service for a test, on a free loopback port, and talks to it."""

import asyncio
import json
import os
import re
import subprocess
import sys
import urllib.request
import uuid
from collections import defaultdict
from contextlib import asynccontextmanager

import socketio

from phasekeeper.service.server import running_service
from phasekeeper.store.folder import DataFolder, pairing_string

KEY = "the-key-for-these-tests"
PATIENCE = 60


def serving(data, port=0):
    """In this process: `async with serving(tmp_path) as service`."""
    return running_service(DataFolder(data), port=port, key=KEY)


class Client:
    def __init__(self, **options):
        self.socket = socketio.AsyncClient(reconnection=False, handle_sigint=False, **options)
        self.pushes = defaultdict(asyncio.Queue)
        self.socket.on("*", lambda event, payload=None: self.pushes[event].put_nowait(payload))
        for event in ("connect_error", "disconnect"):
            self.socket.on(event, self.pushes[event].put_nowait)

    async def call(self, event, payload=None):
        return await self.socket.call(event, payload, timeout=PATIENCE)

    async def create(self, scenario, **more):
        ack = await self.call("create", {"scenario": scenario, **more})
        assert ack["ok"], ack
        return ack["encounter"]

    async def command(self, encounter, command, as_=None, **more):
        payload = {"encounter": encounter, "id": uuid.uuid4().hex, "command": command, **more}
        return await self.call("command", payload if as_ is None else payload | {"as": as_})

    async def play(self, encounter, *commands):
        """Gives each as the GM, and requires that it is accepted."""
        acks = [await self.command(encounter, command) for command in commands]
        assert all(ack["ok"] for ack in acks), acks
        return acks

    async def view(self, encounter, as_=None):
        return await self.call("view", {"encounter": encounter} | ({} if as_ is None else {"as": as_}))

    async def pushed(self, event):
        return await asyncio.wait_for(self.pushes[event].get(), PATIENCE)


@asynccontextmanager
async def connected(url, key=KEY, **options):
    client = Client(**options)
    await client.socket.connect(url, auth={"key": key}, transports=["websocket"], wait_timeout=PATIENCE)
    try:
        yield client
    finally:
        await client.socket.disconnect()


class ServiceProcess:
    """`phasekeeper serve` as a user runs it. Started again, it keeps its port."""

    key = KEY

    def __init__(self, data, *arguments):
        self.data, self.arguments, self.port = data, arguments, 0

    def start(self):
        command = [
            sys.executable,
            "-m",
            "phasekeeper",
            "serve",
            "--port",
            str(self.port),
            "--data",
            self.data,
        ]
        environment = os.environ | {"PHASEKEEPER_KEY": self.key, "PYTHONUNBUFFERED": "1"}
        self.process = subprocess.Popen([*command, *self.arguments], stdout=subprocess.PIPE, env=environment)
        found = re.search(r"https?://\S+:(\d+)", self.process.stdout.readline().decode())
        if not found:
            self.kill()
        assert found, "The service didn't start."
        self.url, self.port = found[0], int(found[1])
        self.pairing = pairing_string(self.url, self.key)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def post(self, event, payload=None):
        headers = {"Authorization": f"Bearer {self.key}"}
        request = urllib.request.Request(f"{self.url}/api/{event}", json.dumps(payload).encode(), headers)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return json.load(response)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
