"""The GM's view as the module asks for it, with 200 combatants beside 20."""

import asyncio
import statistics
import tempfile
from typing import Any

from phasekeeper.formats.wire import encode
from scripts.benchmarks.timing import row, timed
from tests.service.crowds import BREAKING, CROWD_GAMES, crowd
from tests.serving import ServiceProcess, connected

_ROUNDS = 25
_TARGET = 12


async def _rows(url: str, rules: str) -> list[dict[str, Any]]:
    async with connected(url) as client:
        asks = []
        for scenario, commands in (crowd(rules, 200), crowd(rules, 20)):
            encounter = await client.create(scenario)
            await client.play(encounter, *commands)
            asks.append({"encounter": encounter, "lean": True})
        many, few = [len(encode(await client.call("view", ask))) for ask in asks]
        times = [[await timed(client.call("view", ask)) for ask in asks] for _ in range(_ROUNDS)]
    game, comma, moment = rules.partition(",")
    work = f"The GM's lean view of 200 combatants in `{game}`{comma}{moment}"
    cells = f"{work}: {many / 1e3:.0f} KB", f"of 20: {few / 1e3:.0f} KB", f"{many / few:.3g}×"
    return [
        row(work, "of 20", *map(statistics.median, zip(*times, strict=True)), _TARGET),
        {"cells": (*cells, f"at most {_TARGET}×"), "met": many <= _TARGET * few},
    ]


def measure() -> list[dict[str, Any]]:
    rows = []
    for rules in (*CROWD_GAMES, BREAKING):
        with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service:
            rows += asyncio.run(_rows(service.url, rules))
    return rows
