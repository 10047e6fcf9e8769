"""Threads for slow work, set up so that the event loop hardly notices them."""

import asyncio
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

#: The loop lets go of the GIL a dozen times a command, and by default waits 5 ms to get it back each time.
_SWITCH_SECONDS = 0.00002
#: A full collection stops every thread, for longer the more walls there are.
_NO_FULL_COLLECTION = 1_000_000


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(16, "phasekeeper")
        self._busy = 0
        self._usual = sys.getswitchinterval(), gc.get_threshold()

    async def run(self, work: Callable[[], T]) -> T:
        interval, thresholds = self._usual
        if not self._busy:
            sys.setswitchinterval(_SWITCH_SECONDS)
            gc.set_threshold(*thresholds[:2], _NO_FULL_COLLECTION)
        self._busy += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._busy -= 1
            if not self._busy:
                sys.setswitchinterval(interval)
                gc.set_threshold(*thresholds)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
