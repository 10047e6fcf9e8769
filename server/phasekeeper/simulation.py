"""Many fights from one state, on one core or several. A fight's cards depend on the seed and its number alone."""

import os
import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import NamedTuple, Protocol

from phasekeeper.engine.records import clone
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.towers.analysis.autopilot import Autopilot
from phasekeeper.games.towers.analysis.bout import Bout, Ending, require_contest
from phasekeeper.games.towers.analysis.scores import Score
from phasekeeper.games.towers.game import GAME
from phasekeeper.games.towers.model.specs import Keepsake
from phasekeeper.games.towers.rules.carry_over import bring_along
from phasekeeper.workers import PROCESSES

#: Windows can wait on no more.
MOST_JOBS = 61
_LARGEST_BATCH = 50
_BATCHES_A_JOB = 16


class Batch(NamedTuple):
    #: One for each fight in a row.
    scores: list[Score]
    began: float
    ended: float


class Fightable(Protocol):
    """One fight, or an evening of them."""

    def play(self, numbers: range) -> Batch: ...

    def summary(self, scores: Sequence[Score], seconds: float) -> Json: ...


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

    def bout(self, number: int, carried: Mapping[str, Keepsake] | None = None) -> Bout:
        """`carried` is what PCs bring from an earlier fight, by character."""
        start = self._start
        if carried:
            start = start.seen_by(None, clone(start.state))
            bring_along(start, carried)
        return Bout(start, self._pilot, self.seed, number)

    def keepsakes(self, ending: Ending) -> dict[str, Keepsake]:
        return GAME.keepsakes(self._start.seen_by(None, ending.state))

    def play(self, numbers: range) -> Batch:
        score, began = Score(), time.perf_counter()
        for number in numbers:
            score.count(number, self.bout(number).play())
        return Batch([score], began, time.perf_counter())

    def figures(self, score: Score) -> Json:
        return score.summary(self._start.state)

    def summary(self, scores: Sequence[Score], seconds: float) -> Json:
        return {"seed": self.seed, **self.figures(*scores), "seconds": round(seconds, 4)}


def require_game(rules: str) -> None:
    if rules != GAME.name:
        raise Refusal("not-allowed", say("Only a 99 Towers fight can be simulated."))


def require_playable(rules: str, state: Json) -> None:
    require_game(rules)
    require_contest(GAME.context(state))


def new_seed() -> int:
    return secrets.randbelow(10**6)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


_in_this_worker: list[Fightable] = []


def _begin_work(simulator: Fightable) -> None:
    _in_this_worker.append(simulator)


def _work(numbers: range) -> Batch:
    return _in_this_worker[0].play(numbers)


def _batches(simulator: Fightable, fights: int, jobs: int) -> Iterator[Batch]:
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
    simulator: Fightable, fights: int, jobs: int = 1, progress: Callable[[int], None] = lambda fights: None
) -> Json:
    """`progress` is told of each few fights played. `seconds` runs from the first fight to the last."""
    totals, began, ended = defaultdict[int, Score](Score), float("inf"), float("-inf")
    for batch in _batches(simulator, fights, min(jobs, fights)):
        for place, score in enumerate(batch.scores):
            totals[place].add(score)
        began, ended = min(began, batch.began), max(ended, batch.ended)
        progress(batch.scores[0].fights)
    return simulator.summary([*totals.values()], ended - began)


def simulate_within(simulator: Simulator, fights: int, seconds: float) -> Json:
    """Stops early where one more fight would run past `seconds`."""
    score, began = Score(), time.perf_counter()
    for number in range(1, fights + 1):
        score.count(number, simulator.bout(number).play())
        if (time.perf_counter() - began) * (number + 1) / number > seconds:
            break
    return simulator.summary([score], time.perf_counter() - began)
