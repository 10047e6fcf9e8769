"""50 tables, each giving a command a second, while another imports 50,000 walls again and again."""

import asyncio
import json
import re
import statistics
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any

import aiohttp

from scripts.benchmarks.dungeon import dungeon
from scripts.benchmarks.timing import STEPS, STREET_FIGHT, row, timed
from tests.serving import KEY, Client, ServiceProcess, connected

_TABLES = 50
_COMMANDS = [command for command in STEPS if command["do"] != "measure"]


async def _keep_importing(url: str, message: str, done: asyncio.Event) -> None:
    """Speaks Socket.IO by hand, so that encoding the map doesn't hold up this process's own clocks."""
    address = f"{url}/socket.io/?EIO=4&transport=websocket"
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as link:
        await link.receive_str()
        await link.send_str("40" + json.dumps({"key": KEY}))
        await link.receive_str()
        while not done.is_set():
            await link.send_str(message)
            while not (text := await link.receive_str()).startswith("43"):
                if text == "2":
                    await link.send_str("3")
            assert json.loads(text[3:])[0]["ok"], text


async def _play(client: Client, encounter: str, first: float, interval: float) -> list[float]:
    loop = asyncio.get_running_loop()
    began, times = loop.time() + first, []
    for place, command in enumerate(_COMMANDS):
        await asyncio.sleep(began + place * interval - loop.time())
        times.append(await timed(client.command(encounter, command)))
    return times


async def _figures(service: ServiceProcess, message: str, peaks: list[float]) -> tuple[float, float]:
    url = service.url
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(_watch_memory(service.process.pid, peaks)).cancel)
        clients = [await stack.enter_async_context(connected(url)) for _ in range(_TABLES)]
        tables = [(client, await client.create(STREET_FIGHT.inline)) for client in clients]
        idle = []
        for _ in range(5):
            idle += await _play(clients[0], await clients[0].create(STREET_FIGHT.inline), 0, 1 / _TABLES)
        done = asyncio.Event()
        importing = asyncio.create_task(_keep_importing(url, message, done))
        played = await asyncio.gather(
            *(_play(*table, place / _TABLES, 1) for place, table in enumerate(tables))
        )
        done.set()
        await importing
    loaded = [taken for times in played for taken in times]
    return statistics.quantiles(loaded, n=20)[-1], statistics.median(idle)


def _peak_megabytes(process: int) -> float:
    """The service's peak, with that of any process that it has running. Only Linux tells."""
    kilobytes = 0
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            status = path.read_text()
            if re.search(rf"^P?Pid:\s*{process}$", status, re.MULTILINE):
                kilobytes += sum(map(int, re.findall(r"VmHWM:\s*(\d+)", status)))
    return kilobytes * 1024 / 1e6


async def _watch_memory(process: int, peaks: list[float]) -> None:
    while True:
        if peak := await asyncio.to_thread(_peak_megabytes, process):
            peaks.append(peak)
        await asyncio.sleep(0.25)


def measure() -> list[dict[str, Any]]:
    message = "421" + json.dumps(["create", {"scenario": {"rules": "99-towers", "map": dungeon(50_000)}}])
    peaks: list[float] = []
    with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service:
        loaded, idle = asyncio.run(_figures(service, message, peaks))
    peak = max(peaks, default=None)
    work = "50 tables while another imports 50,000 walls, 95th percentile"
    return [
        row(work, "one idle table's median", loaded, idle, 5) | {"megabytes": peak, "target_megabytes": 300}
    ]
