"""Worker processes, which end without a word on Ctrl+C or when their parent does."""

import multiprocessing
import os
import sys
import threading
from multiprocessing import resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess

from phasekeeper import ctrl_c


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


class _Worker(SpawnProcess):
    def start(self) -> None:
        # Without a safe path, a stray `signal.py` in the working folder would replace Python's own.
        added = "PYTHONSAFEPATH" not in os.environ
        os.environ.setdefault("PYTHONSAFEPATH", "1")
        try:
            if sys.platform != "win32":
                # Now, since starting it lets Ctrl+C through again.
                resource_tracker.ensure_running()
            with ctrl_c.held_back():
                super().start()
        finally:
            if added:
                del os.environ["PYTHONSAFEPATH"]

    def run(self) -> None:
        ctrl_c.end_at_once()
        threading.Thread(target=_follow_parent, daemon=True).start()
        super().run()


class _Context(SpawnContext):
    Process = _Worker


#: Spawning is the one way to start a process that every system has, and that is safe beside threads.
PROCESSES = _Context()
