"""The preview of a burst over 20 targets, over Socket.IO, beside an echo of 1 KB."""

import asyncio
import random
import statistics
import tempfile
from typing import Any

from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Area, Body, Cell
from scripts.benchmarks.dungeon import dungeon
from scripts.benchmarks.echo import echo_server
from scripts.benchmarks.timing import row, timed
from tests.serving import ServiceProcess, connected

_TARGETS = 20
_ROUNDS = 30
_REPEATS = 5
_BURST = Area("burst", 4)
_PACKS = [
    {"builtin": "classes"},
    {"builtin": "powers"},
    {"actions": {"burst": {"area": {"burst": _BURST.size}}}},
]


def _crowd(seed: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """A fight in the midst of 2,000 walls, and the preview of a burst that catches every bandit."""
    data = dungeon(2_000)
    ground, chance = BattleMap.from_data(data), random.Random(seed)
    squares: list[Cell] = []
    while len(squares) < _TARGETS + 1:
        centre = chance.randrange(30, 70), chance.randrange(30, 70)
        area = ground.area(_BURST, Body(centre), centre, "alternating")
        squares = (
            [at for at in area if at not in ground.layout.props] if centre not in ground.layout.props else []
        )
    here, *places = chance.sample(squares, _TARGETS + 1)
    mage = {
        "profile": "caster",
        "class": "collegiate-mage",
        "rank": 3,
        "stats": {"SA": 4},
        "powers": ["burst"],
    }
    combatants = {"mage": mage | {"at": list(here), "next": 0}}
    for number, at in enumerate(places):
        stats = {"PD": 1 + number % 4, "STUN": 5 + number}
        combatants[f"bandit-{number}"] = {"profile": "bandit", "at": list(at), "stats": stats, "next": 5}
    cast = {"do": "burst", "actor": "mage", "at": list(centre), "leave_out": ["mage"]}
    fight = {"rules": "99-towers", "seed": seed, "packs": _PACKS, "map": data, "combatants": combatants}
    return fight, {"do": "preview", "command": cast}


async def _medians(service_url: str, echo_url: str) -> list[float]:
    """Cold is an encounter's first preview, with its own map and decks. Warm is the same one asked again."""
    cold, warm, echoes = [], [], []
    async with connected(service_url) as client, connected(echo_url) as bare:
        for seed in range(_ROUNDS):
            fight, preview = _crowd(seed)
            encounter = await client.create(fight)
            await client.play(encounter, {"do": "start"})
            cold.append(await timed(client.command(encounter, preview)))
            warm += [await timed(client.command(encounter, preview)) for _ in range(_REPEATS)]
            echoes += [await timed(bare.call("echo", {"text": "x" * 1024})) for _ in range(_REPEATS)]
            targets = (await client.command(encounter, preview))["result"]["power"]["targets"]
            assert sum("odds" in target for target in targets) == _TARGETS
    return [statistics.median(times) for times in (cold, warm, echoes)]


def measure() -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service, echo_server() as echo:
        cold, warm, bare = asyncio.run(_medians(service.url, echo))
    work = "A burst's area, and cover and odds for its 20 targets, on 2,000 walls"
    return [
        row(f"{work}: warm", "an echo of 1 KB", warm, bare, 25),
        row(f"{work}: cold", "an echo of 1 KB", cold, bare, 25),
    ]
