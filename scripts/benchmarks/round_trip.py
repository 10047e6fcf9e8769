"""An attack over Socket.IO, committed and acknowledged, beside a bare echo of the same message."""

import asyncio
import statistics
import tempfile
import uuid
from contextlib import AsyncExitStack
from typing import Any

from scripts.benchmarks.echo import echo_server
from scripts.benchmarks.timing import STEPS, STREET_FIGHT, row, timed
from tests.serving import ServiceProcess, connected

_FIGHTS = 50


async def attack_medians(services: list[str], echo: str | None = None) -> list[float]:
    """Each fight is new, and is played through. The services and the echo take turns, to share any noise."""
    events = dict.fromkeys(services, "command") | ({echo: "echo"} if echo else {})
    times: dict[str, list[float]] = {url: [] for url in events}
    async with AsyncExitStack() as stack:
        peers = {url: await stack.enter_async_context(connected(url)) for url in events}
        for _ in range(_FIGHTS):
            for url, peer in peers.items():
                # The echo is sent the same messages as the service before it.
                if url != echo:
                    encounter = await peer.create(STREET_FIGHT.inline)
                for command in STEPS:
                    payload = {"encounter": encounter, "id": uuid.uuid4().hex, "command": command}
                    taken = await timed(peer.call(events[url], payload))
                    if command["do"] == "attack":
                        times[url].append(taken)
    return [statistics.median(each) for each in times.values()]


def measure() -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service, echo_server() as echo:
        attack, bare = asyncio.run(attack_medians([service.url], echo))
    work = "An attack in the street fight over Socket.IO, committed and acknowledged, median"
    return [row(work, "a bare python-socketio echo of the same message", attack, bare, 4)]
