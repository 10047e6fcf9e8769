"""Simulation and live attacks, beside the first release. Both are driven as a user would drive them."""

import asyncio
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

from scripts.benchmarks.round_trip import attack_medians
from scripts.benchmarks.timing import row, timed
from tests.serving import ServiceProcess, connected

_COMMIT = "49c7fed"
_ROOT = Path(__file__).resolve().parents[2]
_CASES = _ROOT.parent / "shared" / "cases"
#: As many as the first release measured itself on, and as many as `simulate` plays unless told.
_STREET_FIGHTS = 3_000
_REAL_FIGHTS = 1_000
_ROUNDS = 2
_CROWD = 200

#: The command line, with processor time for its clock, so that `seconds` leaves out other work on the machine.
_ON_PROCESSOR_TIME = """
import runpy, sys, time
import phasekeeper
assert phasekeeper.__file__.startswith(sys.argv.pop(1)), phasekeeper.__file__
time.perf_counter = time.process_time
runpy.run_module("phasekeeper", run_name="__main__")
"""


def _unpacked(folder: Path) -> Path | None:
    archive = subprocess.run(["git", "archive", "--format=zip", _COMMIT], cwd=_ROOT, capture_output=True)
    if archive.returncode:
        return None
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder / "server"


def _simulated(source: Path, scenario: Path, fights: int) -> dict[str, Any]:
    """In a new process, which has remembered nothing."""
    options = ["--fights", str(fights), "--jobs", "1", "--seed", "1", "--json"]
    command = [sys.executable, "-c", _ON_PROCESSOR_TIME, str(source), "simulate", str(scenario), *options]
    environment = os.environ | {"PYTHONPATH": str(source)}
    found: dict[str, Any] = json.loads(subprocess.check_output(command, env=environment))
    return found


def _simulation(work: str, scenario: Path, fights: int, sources: list[Path]) -> dict[str, Any]:
    # Other work on the machine only ever slows a run, so the quicker of each one's runs is the truer.
    rounds = [[_simulated(source, scenario, fights) for source in sources] for _ in range(_ROUNDS)]
    now, first = (min(runs, key=lambda run: run["seconds"]) for runs in zip(*rounds, strict=True))
    for side, before in first["chances"].items():
        after = now["chances"][side]
        assert after["low"] <= before["high"] and before["low"] <= after["high"], (work, side, before, after)
    work = f"{work} on one core, mean of the first {fights:,}"
    found = row(work, "the first release", now["seconds"] / fights, first["seconds"] / fights, 4)
    return found | {"ratio": first["seconds"] / now["seconds"], "at_least": True}


def _crowd() -> dict[str, Any]:
    """Two ranks, face to face. Each of the first acts once before any of the second."""
    combatants = {}
    for place in range(_CROWD // 2):
        combatants[f"gun-{place}"] = {"profile": "gunslinger", "at": [place, 0], "next": 0}
        combatants[f"bandit-{place}"] = {"profile": "bandit", "at": [place, 4], "next": 20}
    return {"rules": "99-towers", "seed": 1, "map": {"size": [_CROWD // 2, 5]}, "combatants": combatants}


async def _crowded_medians(urls: list[str]) -> list[float]:
    """The services take turns, to share any noise."""
    times: list[list[float]] = [[] for _ in urls]
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(connected(url)) for url in urls]
        encounters = [await client.create(_crowd()) for client in clients]
        for client, encounter in zip(clients, encounters, strict=True):
            await client.play(encounter, {"do": "start"})
        for actor in (await clients[0].view(encounters[0]))["state"]["order"][: _CROWD // 2]:
            attack = {
                "do": "attack",
                "actor": actor,
                "target": actor.replace("gun", "bandit"),
                "weapon": "right",
            }
            for client, encounter, taken in zip(clients, encounters, times, strict=True):
                taken.append(await timed(client.command(encounter, attack)))
    return [statistics.median(taken) for taken in times]


def _attacks(sources: list[Path]) -> Iterator[dict[str, Any]]:
    with ExitStack() as stack:
        urls = []
        for source in sources:
            data = stack.enter_context(tempfile.TemporaryDirectory())
            with patch.dict(os.environ, PYTHONPATH=str(source)):
                urls.append(stack.enter_context(ServiceProcess(data)).url)
        street, crowded = asyncio.run(attack_medians(urls)), asyncio.run(_crowded_medians(urls))
    for where, medians in (("in the street fight", street), (f"among {_CROWD} combatants", crowded)):
        work = f"An attack {where} over Socket.IO, committed and acknowledged, median"
        yield row(work, "the first release", medians[0], medians[1], 1)


def measure() -> Iterator[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        if not (first := _unpacked(Path(folder))):
            print(f"Skipped the first release: this checkout lacks commit {_COMMIT}.", file=sys.stderr)
            return
        sources = [_ROOT / "server", first]
        street = first / "phasekeeper" / "examples" / "street-fight.yaml"
        yield _simulation("A street fight", street, _STREET_FIGHTS, sources)
        if not (cases := sorted(_CASES.glob("real-fight-*.yaml"))):
            print(f"Skipped the fights on real maps: there are none in {_CASES}.", file=sys.stderr)
        for case in cases:
            yield _simulation(
                f"A fight in the {case.stem.removeprefix('real-fight-')}", case, _REAL_FIGHTS, sources
            )
        yield from _attacks(sources)
