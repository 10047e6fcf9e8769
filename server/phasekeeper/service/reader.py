"""Answers a slow table's views and queries, and every table's suggestions, in worker processes.

A busy thread makes every other wait for the GIL, many times in each command. Views and queries change nothing,
so a process that reads the same database can answer them instead.
"""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from cachetools import LRUCache

from phasekeeper.engine.refusal import Refusal
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.service.process_pool import Pipe, started, work_humbly
from phasekeeper.store.database import Database
from phasekeeper.store.encounters import Store

T = TypeVar("T")

#: In seconds of the processor's time. A read that is quicker than this isn't counted.
_QUICK = 0.02
#: A table is slow once it owes this much, and until it has paid all off, at `_SHARE` of each second.
_SLOW = 0.25
_MOST_OWED = 10.0
_SHARE = 0.05
_CROWD = 60
_GIANT = 8
_KEPT_OPEN = 8


class Strain:
    """How much time a table's slow reads have taken lately."""

    def __init__(self) -> None:
        self._paid_by = 0.0

    @property
    def _owed(self) -> float:
        return max(self._paid_by - time.monotonic(), 0) * _SHARE

    @property
    def high(self) -> bool:
        return self._owed > _SLOW

    @property
    def gone(self) -> bool:
        return not self._owed

    def add(self, seconds: float) -> None:
        if seconds > _QUICK:
            self._paid_by = time.monotonic() + min(self._owed + seconds, _MOST_OWED) / _SHARE

    def foresee(self, live: LiveEncounter) -> None:
        """A crowd or a giant needn't prove itself slow, which would cost the other tables that long."""
        if len(live.encounter.state["combatants"]) > _CROWD or live.longest_span > _GIANT:
            self.add(_MOST_OWED)

    def counting(self, job: Callable[[LiveEncounter], T], live: LiveEncounter) -> T:
        # The thread's own time, so that neither a slow disk nor a busy machine counts against it.
        began = time.thread_time()
        try:
            return job(live)
        finally:
            self.add(time.thread_time() - began)


def _serve(path: Path, pipe: Pipe) -> None:
    work_humbly()
    # If the database has gone, the service answers for itself and says so.
    with suppress(EOFError, OSError, Refusal), closing(Database(path, read_only=True)) as database:
        store = Store(database)
        kept: LRUCache[str, LiveEncounter] = LRUCache(_KEPT_OPEN)
        while True:
            encounter, seq, job = pipe.recv()
            began = time.thread_time()
            try:
                if encounter not in kept:
                    kept[encounter] = LiveEncounter(store, store.open(encounter))
                if seq > kept[encounter].encounter.seq:
                    kept[encounter] = LiveEncounter(store, store.caught_up(kept[encounter].stored))
                began = time.thread_time()
                answer = job(kept[encounter])
            except Refusal as refusal:
                answer = refusal
            pipe.send((answer, time.thread_time() - began))


class Reader:
    """Asked in a table's turn, it finds in the database just what the service has. Asked later, it may find more."""

    def __init__(self, database: Database, strain: Strain | None = None) -> None:
        try:
            database.require_in_place()
        except Refusal as refusal:
            raise ChildProcessError("A worker would find another database, or none.") from refusal
        self._strain = strain
        self._worker, self._pipe = started(_serve, database.path)

    @property
    def alive(self) -> bool:
        return not self._pipe.closed

    def ask(self, job: Callable[[LiveEncounter], T], encounter: str, seq: int) -> T:
        """`job` must pickle. It sees the fight at `seq` or later."""
        try:
            self._pipe.send((encounter, seq, job))
            reply: tuple[Any, float] = self._pipe.recv()
        except (EOFError, OSError) as error:
            self._pipe.close()
            raise ChildProcessError("The worker ended before it had an answer.") from error
        if self._strain:
            self._strain.add(reply[1])
        if isinstance(reply[0], Refusal):
            raise reply[0]
        found: T = reply[0]
        return found

    def answer(self, job: Callable[[LiveEncounter], T], live: LiveEncounter) -> T:
        """If the worker has died, `job` is run here, where a fault of its own is reported."""
        try:
            return self.ask(job, live.id, live.encounter.seq)
        except ChildProcessError:
            return job(live)

    def close(self) -> None:
        self._worker.kill()
        self._worker.join()
