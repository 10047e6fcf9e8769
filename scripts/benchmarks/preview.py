"""The full preview over Socket.IO (reach, and band, cover and odds for 30 targets), beside an echo of 1 KB."""

import asyncio
import random
import statistics
import tempfile
from typing import Any

from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body, Cell, Mover
from scripts.benchmarks.dungeon import dungeon
from scripts.benchmarks.echo import echo_server
from scripts.benchmarks.timing import row, timed
from tests.serving import ServiceProcess, connected

_TARGETS = 30
_ROUNDS = 30
_REPEATS = 5
SURVEY = {"do": "survey", "actor": "hero"}


def crowd(seed: int) -> dict[str, Any]:
    """A knight in the midst of 2,000 walls. Every target is in range with a line of fire, so each has odds."""
    data = dungeon(2_000)
    ground, chance = BattleMap.from_data(data), random.Random(seed)
    seen: list[Cell] = []
    while len(seen) < _TARGETS:
        hero = Body((chance.randrange(30, 70), chance.randrange(30, 70)))
        squares = () if hero.at in ground.layout.props else ground.reach(Mover(hero, "alternating"), 24)
        seen = [at for at in sorted(squares) if ground.cover(hero, Body(at), "alternating").level != "total"]
    combatants = {"hero": {"profile": "knight", "at": list(hero.at), "next": 0}}
    for number, at in enumerate(chance.sample(seen, _TARGETS)):
        stats = {"PD": 1 + number % 4, "STUN": 5 + number}
        combatants[f"bandit-{number}"] = {"profile": "bandit", "at": list(at), "stats": stats, "next": 5}
    return {"rules": "99-towers", "seed": seed, "map": data, "combatants": combatants}


async def _medians(service_url: str, echo_url: str) -> list[float]:
    """Cold is an encounter's first survey, with its own map and decks. Warm is the same one asked again."""
    cold, warm, echoes = [], [], []
    async with connected(service_url) as client, connected(echo_url) as bare:
        for seed in range(_ROUNDS):
            encounter = await client.create(crowd(seed))
            await client.play(encounter, {"do": "start"})
            cold.append(await timed(client.command(encounter, SURVEY)))
            warm += [await timed(client.command(encounter, SURVEY)) for _ in range(_REPEATS)]
            echoes += [await timed(bare.call("echo", {"text": "x" * 1024})) for _ in range(_REPEATS)]
            targets = (await client.command(encounter, SURVEY))["result"]["targets"].values()
            assert sum("odds" in target["weapons"]["pistol"] for target in targets) == _TARGETS
    return [statistics.median(times) for times in (cold, warm, echoes)]


def measure() -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as data, ServiceProcess(data) as service, echo_server() as echo:
        cold, warm, bare = asyncio.run(_medians(service.url, echo))
    work = "Reach, and band, cover and odds for 30 targets, on 2,000 walls"
    return [
        row(f"{work}: warm", "an echo of 1 KB", warm, bare, 25),
        row(f"{work}: cold", "an echo of 1 KB", cold, bare, 60),
    ]
