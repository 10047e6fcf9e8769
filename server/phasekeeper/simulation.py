"""Many fights from one state, on one core or several. A fight's cards depend on the seed and its number alone."""

import os
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import NamedTuple

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.towers.analysis.autopilot import Autopilot
from phasekeeper.games.towers.analysis.bout import Bout, require_contest
from phasekeeper.games.towers.analysis.scores import Score
from phasekeeper.games.towers.game import GAME
from phasekeeper.workers import PROCESSES

#: Windows can wait on no more.
MOST_JOBS = 61
_LARGEST_BATCH = 50
_BATCHES_A_JOB = 16


class Batch(NamedTuple):
    score: Score
    began: float
    ended: float


class Simulator:
    """Fights are numbered from 1. The map and the policy remember their answers from one to the next."""

    def __init__(self, state: Json, ground: object, seed: int) -> None:
        self.state = state
        self.ground = ground
        self.seed = seed
        self._start = GAME.context(state, ground)
        self._pilot = Autopilot(self._start)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # What the policy remembers is quicker to work out again than to send.
        return Simulator, (self.state, self.ground, self.seed)

    def bout(self, number: int) -> Bout:
        return Bout(self._start, self._pilot, self.seed, number)

    def play(self, numbers: range) -> Batch:
        score, began = Score(), time.perf_counter()
        for number in numbers:
            score.count(number, self.bout(number).play())
        return Batch(score, began, time.perf_counter())

    def summary(self, score: Score, seconds: float) -> Json:
        return {"seed": self.seed, **score.summary(self._start.state), "seconds": round(seconds, 4)}


def require_playable(rules: str, state: Json) -> None:
    if rules != GAME.name:
        raise Refusal("not-allowed", say("Only a 99 Towers fight can be simulated."))
    require_contest(GAME.context(state))


def new_seed() -> int:
    return secrets.randbelow(10**6)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


_in_this_worker: list[Simulator] = []


def _begin_work(simulator: Simulator) -> None:
    _in_this_worker.append(simulator)


def _work(numbers: range) -> Batch:
    return _in_this_worker[0].play(numbers)


def _batches(simulator: Simulator, fights: int, jobs: int) -> Iterator[Batch]:
    size = min(max(fights // (jobs * _BATCHES_A_JOB), 1), _LARGEST_BATCH)
    numbers = range(1, fights + 1)
    shares = [numbers[first : first + size] for first in range(0, fights, size)]
    if jobs == 1:
        yield from map(simulator.play, shares)
        return
    pool = ProcessPoolExecutor(jobs, PROCESSES, _begin_work, (simulator,))
    try:
        # Not `map`: on Ctrl+C it cancels jobs while the pool fails them, which prints a traceback.
        waiting = deque(pool.submit(_work, share) for share in shares)
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise Refusal("internal", say("A worker process was stopped. Try again with fewer jobs.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def simulate(
    simulator: Simulator, fights: int, jobs: int = 1, progress: Callable[[int], None] = lambda fights: None
) -> Json:
    """`progress` is told of each few fights played. `seconds` runs from the first fight to the last."""
    score, began, ended = Score(), float("inf"), float("-inf")
    for batch in _batches(simulator, fights, min(jobs, fights)):
        score.add(batch.score)
        began, ended = min(began, batch.began), max(ended, batch.ended)
        progress(batch.score.fights)
    return simulator.summary(score, ended - began)


def simulate_within(simulator: Simulator, fights: int, seconds: float) -> Json:
    """Stops early where one more fight would run past `seconds`."""
    score, began = Score(), time.perf_counter()
    for number in range(1, fights + 1):
        score.count(number, simulator.bout(number).play())
        if (time.perf_counter() - began) * (number + 1) / number > seconds:
            break
    return simulator.summary(score, time.perf_counter() - began)
