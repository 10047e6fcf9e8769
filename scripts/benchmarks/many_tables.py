"""50 tables, each giving a command a second, while another sends slow work again and again."""

import asyncio
import itertools
import json
import re
import statistics
import tempfile
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp

from scripts.benchmarks.dungeon import dungeon
from scripts.benchmarks.timing import STEPS, STREET_FIGHT, row, timed
from tests.serving import KEY, PATIENCE, Client, ServiceProcess, connected

_TABLES = 50
_COMMANDS = [command for command in STEPS if command["do"] != "measure"]
#: Keeps the service at the address busy until the second event is set. It sets the first once it is under way.
Nuisance = Callable[[str, asyncio.Event, asyncio.Event], Coroutine[Any, Any, None]]


async def _keep_importing(message: str, url: str, begun: asyncio.Event, done: asyncio.Event) -> None:
    """Speaks Socket.IO by hand, so that encoding the map doesn't hold up this process's own clocks."""
    address = f"{url}/socket.io/?EIO=4&transport=websocket"
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as link:
        await link.receive_str()
        await link.send_str("40" + json.dumps({"key": KEY}))
        await link.receive_str()
        begun.set()
        while not done.is_set():
            await link.send_str(message)
            while not (text := await link.receive_str()).startswith("43"):
                if text == "2":
                    await link.send_str("3")
            assert json.loads(text[3:])[0]["ok"], text


def _slow_fight() -> dict[str, Any]:
    """A knight with SPD 40, amid 199 bandits."""
    knight = {"profile": "knight", "at": [91, 76], "next": 0, "stats": {"SPD": 40}}
    bandits = {
        f"bandit-{number}": {
            "profile": "bandit",
            "at": [60 + number % 20 * 3, 60 + number // 20 * 3],
            "next": 5,
        }
        for number in range(199)
    }
    return {"rules": "99-towers", "map": {"size": [200, 200]}, "combatants": {"hero": knight} | bandits}


async def _keep_looking(url: str, begun: asyncio.Event, done: asyncio.Event) -> None:
    """The knight is put on another square each time, so that no answer is remembered."""
    async with connected(url) as client:
        encounter = await client.create(_slow_fight())
        await client.play(encounter, {"do": "start"})
        squares = itertools.cycle(itertools.product(range(61, 118, 3), range(61, 88, 3)))
        begun.set()
        while not done.is_set():
            await client.play(encounter, {"do": "set", "actor": "hero", "at": list(next(squares))})
            assert (await client.view(encounter))["ok"]
            await client.play(encounter, {"do": "survey", "actor": "hero"})


async def _play(client: Client, encounter: str, first: float, interval: float) -> list[float]:
    loop = asyncio.get_running_loop()
    began, times = loop.time() + first, []
    for place, command in enumerate(_COMMANDS):
        await asyncio.sleep(began + place * interval - loop.time())
        times.append(await timed(client.command(encounter, command)))
    return times


async def _figures(service: ServiceProcess, nuisance: Nuisance, peaks: list[float]) -> tuple[float, float]:
    url = service.url
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(_watch_memory(service.process.pid, peaks)).cancel)
        clients = [await stack.enter_async_context(connected(url)) for _ in range(_TABLES)]
        tables = [(client, await client.create(STREET_FIGHT.inline)) for client in clients]
        idle = []
        for _ in range(5):
            idle += await _play(clients[0], await clients[0].create(STREET_FIGHT.inline), 0, 1 / _TABLES)
        begun, done = asyncio.Event(), asyncio.Event()
        meanwhile = asyncio.create_task(nuisance(url, begun, done))
        await asyncio.wait_for(begun.wait(), PATIENCE)
        played = await asyncio.gather(
            *(_play(*table, place / _TABLES, 1) for place, table in enumerate(tables))
        )
        done.set()
        await meanwhile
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


def _row(meanwhile: str, nuisance: Nuisance) -> dict[str, Any]:
    peaks: list[float] = []
    with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service:
        loaded, idle = asyncio.run(_figures(service, nuisance, peaks))
    work = f"50 tables while another {meanwhile}, 95th percentile"
    memory = {"megabytes": max(peaks, default=None), "target_megabytes": 300}
    return row(work, "one idle table's median", loaded, idle, 5) | memory


def measure() -> list[dict[str, Any]]:
    message = "421" + json.dumps(["create", {"scenario": {"rules": "99-towers", "map": dungeon(50_000)}}])
    return [
        _row("imports 50,000 walls", partial(_keep_importing, message)),
        _row("views and surveys 200 combatants with SPD 40", _keep_looking),
    ]
