"""Simulated street fights beside a bare loop of attacks, on one core and on two."""

import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from phasekeeper.formats.setup import open_encounter
from phasekeeper.games.towers.rules.flips import VALUES
from phasekeeper.simulation import PROCESSES, Simulator, simulate
from scripts.benchmarks.timing import STREET_FIGHT, row

_DECK = list(VALUES.values())
_ROUNDS = 3
#: Each is some seconds' work, so that both are timed over a like spell.
_FIGHTS = 3_000
_LOOPS = 100_000


def _bare(loops: int) -> tuple[float, float]:
    """14 attacks of 3 cards against 2, with no map or rules. Gives when it began and ended."""
    chance, hits, began = random.Random(1), 0, time.perf_counter()
    for _ in range(loops):
        for _ in range(14):
            cards = chance.sample(_DECK, 5)
            hits += max(cards[:3]) >= max(cards[3:])
    assert hits
    return began, time.perf_counter()


def _bare_on(jobs: int) -> float:
    with ProcessPoolExecutor(jobs, PROCESSES) as pool:
        began, ended = zip(*pool.map(_bare, [_LOOPS // 100] * 100), strict=True)
    return max(ended) - min(began)


def _street() -> Simulator:
    """With a new map and policy, which have remembered nothing."""
    encounter = open_encounter(STREET_FIGHT.setup)
    return Simulator(encounter.state, encounter.ground, seed=1)


def _one_core() -> tuple[float, float]:
    """Processor time for a fight and for a loop, first fights included. They take turns, to share any noise."""
    simulator, fighting, looping = _street(), 0.0, 0.0
    for first in range(1, _FIGHTS, 100):
        began = time.process_time()
        simulator.play(range(first, first + 100))
        between = time.process_time()
        _bare(100)
        fighting, looping = fighting + between - began, looping + time.process_time() - between
    return fighting / _FIGHTS, looping / _FIGHTS


def _second_core() -> dict[str, Any]:
    """The ratio is of the two gains. Each process has to remember for itself, which is counted."""
    rounds = [
        (*(simulate(_street(), _FIGHTS, jobs)["seconds"] for jobs in (1, 2)), _bare_on(1), _bare_on(2))
        for _ in range(_ROUNDS)
    ]
    one, two, bare_one, bare_two = map(statistics.median, zip(*rounds, strict=True))
    gain, bare_gain = one / two, bare_one / bare_two
    work = f"A street fight on two cores, a gain of {gain:.2f}"
    found = row(work, f"the bare loop, a gain of {bare_gain:.2f}", two / _FIGHTS, bare_two / _LOOPS, 0.8)
    return found | {"ratio": gain / bare_gain, "at_least": True}


def measure() -> list[dict[str, Any]]:
    work = f"A street fight on one core, mean of the first {_FIGHTS:,}"
    return [row(work, "a bare loop of 14 attacks, 3 cards against 2", *_one_core(), 15), _second_core()]
