"""The open encounters, each with its own queue."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from phasekeeper.engine.report import Report
from phasekeeper.engine.values import Json, Setup
from phasekeeper.service.connections import Listeners
from phasekeeper.service.live_encounter import FEW_WALLS, Effort, LiveEncounter
from phasekeeper.service.process_pool import ProcessPool
from phasekeeper.service.reader import Reader, Strain
from phasekeeper.store.beginning import begin
from phasekeeper.store.encounters import Notes, Store, new_id

T = TypeVar("T")

#: Few, since the C allocator keeps for each thread as much as that thread has ever used.
_THREADS = 4
#: The event loop waits this long for a job's thread, which is quicker than being woken by it.
_MOMENT_SECONDS = 0.005
#: Each is a process with its own copy of a fight.
_MOST_READERS = 2
_IDLE_SECONDS = 600
_OPEN_ENCOUNTERS = 200
_OPEN_WALLS = 60_000


def _walls(setup: Setup) -> int:
    return len(setup.get("map", {}).get("walls", ()))


@dataclass
class _Queue:
    #: asyncio's lock serves those who wait in the order that they came.
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    jobs: int = 0
    used: float = 0
    live: LiveEncounter | None = None
    strain: Strain = field(default_factory=Strain)
    reader: Reader | None = None

    def dismiss_reader(self) -> None:
        if self.reader:
            self.reader.close()
        self.reader = None


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.listeners = Listeners()
        self.processes = ProcessPool()
        self._threads = ThreadPoolExecutor(_THREADS, "phasekeeper")
        # One for each table that is busy at once, so that none waits for a thread. They are made as needed.
        self._table_threads = ThreadPoolExecutor(_OPEN_ENCOUNTERS, "table")
        # Alone, so that one question at a time is on the pipe, even when its asker has given up.
        self._ponder_thread = ThreadPoolExecutor(1, "ponder")
        self._queues: dict[str, _Queue] = {}
        self._parts: dict[type, Any] = {}
        #: One for all tables, started when it is first needed.
        self._ponderer: Reader | None = None
        self._closed = False

    async def offload(self, work: Callable[[], T]) -> T:
        """Runs `work` in a thread."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def part(self, kind: type[T]) -> T:
        """This service's one instance of `kind`."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        found: T = self._parts[kind]
        return found

    @asynccontextmanager
    async def _turn(self, name: str) -> AsyncIterator[_Queue]:
        queue = self._queues.get(name) or self._queues.setdefault(name, _Queue())
        queue.jobs += 1
        try:
            async with queue.turn:
                yield queue
        finally:
            queue.jobs -= 1
            queue.used = time.monotonic()
            if not queue.jobs and queue.live is None:
                del self._queues[name]

    async def run(
        self,
        encounter: str,
        job: Callable[[LiveEncounter], T],
        *,
        heavy: bool = False,
        effort: Callable[[LiveEncounter], Effort] = lambda live: "unknown",
    ) -> T:
        """Gives `job` the encounter to itself, after the jobs before it, and announces what it changed.

        It runs in a thread unless it is sure to be quick. `heavy` says that it is likely to be slow.
        A `pondering` job gives its turn up at once, and may see what later jobs have done.
        """
        async with self._turn(encounter) as queue:
            live = queue.live
            if live is None:
                live = queue.live = await self.offload(
                    lambda: LiveEncounter(self.store, self.store.open(encounter))
                )
                self.close_idle()
            seq, expected = live.encounter.seq, effort(live)
            if expected != "pondering":
                return await self._run_now(queue, live, job, expected, heavy)
        try:
            return await self._ponder(job, encounter, seq)
        except OSError:
            # With no worker it takes its turn like any query, and a fault of its own is reported.
            return await self.run(encounter, job, heavy=True)

    async def _run_now(
        self,
        queue: _Queue,
        live: LiveEncounter,
        job: Callable[[LiveEncounter], T],
        expected: Effort,
        heavy: bool,
    ) -> T:
        seq = live.encounter.seq
        if expected == "reading":
            queue.strain.foresee(live)
            self._review_reader(queue)
            job = partial(queue.reader.answer if queue.reader else queue.strain.counting, job)
        try:
            if expected == "brief" and not heavy:
                return job(live)
            return await self._in_thread(partial(job, live), heavy or not queue.strain.gone)
        finally:
            if expected == "reading":
                self._review_reader(queue)
            if live.encounter.seq != seq:
                self.listeners.announce({"encounter": live.id, "seq": live.encounter.seq})

    async def _ponder(self, job: Callable[[LiveEncounter], T], encounter: str, seq: int) -> T:
        if self._closed:
            raise ChildProcessError("The service is stopping.")
        if not (self._ponderer and self._ponderer.alive):
            self._dismiss_ponderer()
            self._ponderer = Reader(self.store.database)
        asking = partial(self._ponderer.ask, job, encounter, seq)
        return await asyncio.get_running_loop().run_in_executor(self._ponder_thread, asking)

    def _dismiss_ponderer(self) -> None:
        if self._ponderer:
            self._ponderer.close()
        self._ponderer = None

    async def _in_thread(self, work: Callable[[], T], slow: bool) -> T:
        future = self._table_threads.submit(work)
        if not slow:
            with suppress(TimeoutError):
                future.exception(_MOMENT_SECONDS)
        return future.result() if future.done() else await asyncio.wrap_future(future)

    def _review_reader(self, queue: _Queue) -> None:
        """A table that gets none, for want of room or because none will start, goes on in threads."""
        if queue.reader and not queue.reader.alive:
            queue.dismiss_reader()
            queue.strain = Strain()
        elif queue.strain.high and not (queue.reader or self._closed):
            with suppress(OSError):
                if sum(bool(each.reader) for each in self._queues.values()) < _MOST_READERS:
                    queue.reader = Reader(self.store.database, queue.strain)

    def lane(self, name: str) -> AbstractAsyncContextManager[object]:
        """A queue for work outside any encounter."""
        # No encounter's id has a space.
        return self._turn(f"lane {name}")

    def is_lane_busy(self, name: str) -> bool:
        return f"lane {name}" in self._queues

    async def create(
        self,
        scenario: Any,
        id: str | None = None,
        notes: Notes | None = None,
        body: Json | None = None,
        opening: Report | None = None,
    ) -> str:
        """`scenario` may be a function that makes one. A retry must have the same `body`, or else scenario."""

        def work() -> LiveEncounter | str:
            begun = begin(self.store, scenario() if callable(scenario) else scenario, id, body, opening)
            if isinstance(begun, str):
                return begun
            self.store.add(*begun, notes)
            return LiveEncounter(self.store, begun.stored)

        # A retry waits for the try before it.
        async with self.lane(f"create {id or new_id()}"):
            made = await self.offload(work)
        if isinstance(made, str):
            return made
        async with self._turn(made.id) as queue:
            queue.live = queue.live or made
            self.close_idle()
        return made.id

    async def delete(self, encounter: str) -> None:
        """Works on an encounter too damaged to open."""
        async with self._turn(encounter) as queue:
            await self.offload(lambda: self.store.delete(encounter))
            queue.live = None
            queue.dismiss_reader()
            # Or it would take a new fight of the same id for this one.
            self._dismiss_ponderer()
        self.listeners.announce({"encounter": encounter, "seq": 0, "deleted": True})

    def close_idle(self) -> None:
        """Bounds the memory held. A closed encounter opens again when it is next named."""
        encounters = walls = 0
        for name, queue in sorted(self._queues.items(), key=lambda item: (not item[1].jobs, -item[1].used)):
            size = _walls(queue.live.setup) if queue.live else 0
            crowded = encounters >= _OPEN_ENCOUNTERS or (size > FEW_WALLS and walls + size > _OPEN_WALLS)
            if not queue.jobs and (crowded or time.monotonic() - queue.used > _IDLE_SECONDS):
                self._queues.pop(name).dismiss_reader()
                continue
            encounters, walls = encounters + 1, walls + size
            if not queue.jobs and queue.strain.gone:
                queue.dismiss_reader()
        if not self._queues:
            self._dismiss_ponderer()

    def close(self) -> None:
        self._closed = True
        self.processes.close()
        for queue in self._queues.values():
            queue.dismiss_reader()
        self._dismiss_ponderer()
        self._ponder_thread.shutdown(cancel_futures=True)
        self._threads.shutdown(cancel_futures=True)
        self._table_threads.shutdown(cancel_futures=True)
