"""The open encounters, each with its own queue."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from phasekeeper.engine.report import Report
from phasekeeper.engine.values import Json, Setup
from phasekeeper.service.connections import Listeners
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.service.process_pool import ProcessPool
from phasekeeper.store.beginning import begin
from phasekeeper.store.encounters import Notes, Store, new_id

T = TypeVar("T")

#: Few, since the C allocator keeps for each thread as much as that thread has ever used.
_THREADS = 4
#: Jobs run on the event loop, which is quickest. After one this slow, the encounter's next few use threads.
_SLOW_SECONDS = 0.01
_PROBATION_JOBS = 50
#: On a map past either of these, any move can be slow.
_FEW_WALLS = 200
_FEW_CELLS = 10_000
_IDLE_SECONDS = 600
_OPEN_ENCOUNTERS = 200
_OPEN_WALLS = 60_000


def _walls(setup: Setup) -> int:
    return len(setup.get("map", {}).get("walls", ()))


def _is_large(setup: Setup) -> bool:
    width, height = setup.get("map", {}).get("size") or (0, 0)
    return width * height > _FEW_CELLS or _walls(setup) > _FEW_WALLS


@dataclass
class _Queue:
    #: asyncio's lock serves those who wait in the order that they came.
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    jobs: int = 0
    used: float = 0
    live: LiveEncounter | None = None
    probation: int = 0


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.listeners = Listeners()
        self.processes = ProcessPool()
        self._threads = ThreadPoolExecutor(_THREADS, "phasekeeper")
        self._queues: dict[str, _Queue] = {}
        self._parts: dict[type, Any] = {}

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
        heavy: bool | Callable[[LiveEncounter], bool] = False,
    ) -> T:
        """Gives `job` the encounter to itself, after the jobs before it, and announces what it changed.

        `heavy` says that it may be slow, and so must run in a thread.
        """
        async with self._turn(encounter) as queue:
            live = queue.live
            if live is None:
                live = queue.live = await self.offload(
                    lambda: LiveEncounter(self.store, self.store.open(encounter))
                )
                self.close_idle()
            seq = live.encounter.seq

            def timed() -> T:
                # The thread's own time, so that neither a slow disk nor a busy machine counts against it.
                began = time.thread_time()
                try:
                    return job(live)
                finally:
                    slow = time.thread_time() - began > _SLOW_SECONDS
                    queue.probation = _PROBATION_JOBS if slow else max(queue.probation - 1, 0)

            threaded = queue.probation or _is_large(live.setup) or (heavy(live) if callable(heavy) else heavy)
            try:
                return await self.offload(timed) if threaded else timed()
            finally:
                if live.encounter.seq != seq:
                    self.listeners.announce({"encounter": encounter, "seq": live.encounter.seq})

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
        self.listeners.announce({"encounter": encounter, "seq": 0, "deleted": True})

    def close_idle(self) -> None:
        """Bounds the memory held. A closed encounter opens again when it is next named."""
        encounters = walls = 0
        for name, queue in sorted(self._queues.items(), key=lambda item: (not item[1].jobs, -item[1].used)):
            size = _walls(queue.live.setup) if queue.live else 0
            crowded = encounters >= _OPEN_ENCOUNTERS or (size > _FEW_WALLS and walls + size > _OPEN_WALLS)
            if not queue.jobs and (crowded or time.monotonic() - queue.used > _IDLE_SECONDS):
                del self._queues[name]
            else:
                encounters, walls = encounters + 1, walls + size

    def close(self) -> None:
        self.processes.close()
        self._threads.shutdown(cancel_futures=True)
