"""An attack over Socket.IO, committed and acknowledged, beside a bare echo of the same message."""

import asyncio
import statistics
import tempfile
import uuid
from typing import Any

from scripts.benchmarks.echo import echo_server
from scripts.benchmarks.timing import STEPS, STREET_FIGHT, row, timed
from tests.serving import ServiceProcess, connected

_FIGHTS = 50


async def _medians(service_url: str, echo_url: str) -> tuple[float, float]:
    """Each fight is new, and is played through. The echo is sent the same messages, fight about."""
    attacks: list[float] = []
    echoes: list[float] = []
    async with connected(service_url) as client, connected(echo_url) as bare:
        for _ in range(_FIGHTS):
            encounter = await client.create(STREET_FIGHT.inline)
            for peer, event, times in ((client, "command", attacks), (bare, "echo", echoes)):
                for command in STEPS:
                    payload = {"encounter": encounter, "id": uuid.uuid4().hex, "command": command}
                    taken = await timed(peer.call(event, payload))
                    if command["do"] == "attack":
                        times.append(taken)
    return statistics.median(attacks), statistics.median(echoes)


def measure() -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service, echo_server() as echo:
        attack, bare = asyncio.run(_medians(service.url, echo))
    work = "An attack in the street fight over Socket.IO, committed and acknowledged, median"
    return [row(work, "a bare python-socketio echo of the same message", attack, bare, 4)]
