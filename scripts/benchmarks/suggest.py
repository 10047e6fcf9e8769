"""A suggestion among 12 combatants on a real map, over Socket.IO."""

import asyncio
import random
import statistics
import tempfile
from typing import Any

from scripts.benchmarks.echo import echo_server
from scripts.benchmarks.mirrored import BANDS, camps, fight
from scripts.benchmarks.real_maps import are_here, real_map
from scripts.benchmarks.timing import row, timed
from tests.serving import ServiceProcess, connected

_MAPS = ("the caves", "the villa", "the tavern")
_PLACINGS = 3
#: Two for each combatant, while nearly all of them stand.
_TURNS = 24
_TARGETS = {"plain": 60, "cunning": 500}


async def _times(service_url: str, echo_url: str, behavior: str) -> tuple[list[float], float]:
    """Each suggestion is asked once and then taken, so none is answered from a cache."""
    asked, echoes, band = [], [], BANDS["mixed"] * 2
    async with connected(service_url) as client, connected(echo_url) as bare:
        for data, seed in ((real_map(name), seed) for name in _MAPS for seed in range(_PLACINGS)):
            places = camps(data, len(band), random.Random(seed))
            encounter = await client.create(fight(data, band, places, (behavior, behavior)))
            await client.play(encounter, {"do": "start"})
            for _ in range(_TURNS):
                answer = asyncio.ensure_future(client.command(encounter, {"do": "suggest"}))
                asked.append(await timed(answer))
                await client.play(encounter, answer.result()["result"]["command"])
                echoes += [await timed(bare.call("echo", {"text": "x" * 1024})) for _ in range(5)]
    return asked, statistics.median(echoes)


def measure() -> list[dict[str, Any]]:
    rows = []
    with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service, echo_server() as echo:
        for behavior, target in _TARGETS.items() if are_here() else ():
            asked, bare = asyncio.run(_times(service.url, echo, behavior))
            work = f"A `{behavior}` suggestion among 12 combatants on a real map"
            figures = {
                "median": statistics.median(asked),
                "95th percentile": statistics.quantiles(asked, n=20)[-1],
            }
            rows += [
                row(f"{work}, {name}", "an echo of 1 KB", each, bare, target)
                for name, each in figures.items()
            ]
    return rows
