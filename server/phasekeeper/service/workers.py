"""Threads for slow work, which give way to the event loop."""

import asyncio
import gc
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

#: Few, since the C allocator keeps for each thread as much as that thread has ever used.
_THREADS = 4
#: By default the loop would wait 5 ms for the GIL, after each of the dozens of system calls in a command.
_SWITCH_SECONDS = 0.0001
#: Young collections often, as places to give way. A full one stops every thread, so it waits for a lull.
_THRESHOLDS = (200, 10, 1_000_000)
#: About what the loop needs to answer one message.
_PAUSE_SECONDS = 0.004
_SHORT_JOB_SECONDS = 0.02


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "phasekeeper")
        self._usual = sys.getswitchinterval(), gc.get_threshold()
        self._busy = 0
        self._began: dict[int, float] = {}
        self._wanted_until = 0.0

    def make_way(self) -> None:
        """The loop has a message to answer, which is many times quicker with the GIL to itself."""
        self._wanted_until = time.monotonic() + _PAUSE_SECONDS

    def _give_way(self, phase: str, info: object) -> None:
        """The collector calls this in whichever thread is allocating, so slow code needn't know of it."""
        now = time.monotonic()
        is_long = now - self._began.get(threading.get_ident(), now) > _SHORT_JOB_SECONDS
        if phase == "stop" and is_long and (left := self._wanted_until - now) > 0:
            time.sleep(left)

    def _watched(self, work: Callable[[], T]) -> T:
        self._began[threading.get_ident()] = time.monotonic()
        try:
            return work()
        finally:
            del self._began[threading.get_ident()]

    async def run(self, work: Callable[[], T]) -> T:
        if not self._busy:
            sys.setswitchinterval(_SWITCH_SECONDS)
            gc.set_threshold(*_THRESHOLDS)
            gc.callbacks.append(self._give_way)
        self._busy += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._watched, work)
        finally:
            self._busy -= 1
            if not self._busy:
                interval, thresholds = self._usual
                sys.setswitchinterval(interval)
                gc.set_threshold(*thresholds)
                gc.callbacks.remove(self._give_way)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
