"""Runs heavy work in other processes, where it can't hold the event loop's GIL."""

import asyncio
import os
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar

from phasekeeper.engine.refusal import Refusal
from phasekeeper.workers import PROCESSES

T = TypeVar("T")

#: Enough that a huge `create` needn't wait for a simulation.
_MOST_WORKERS = 2


class Pipe(Protocol):
    """One end. Its class is another on Windows."""

    @property
    def closed(self) -> bool: ...

    def send(self, value: Any, /) -> None: ...

    def recv(self) -> Any: ...

    def close(self) -> None: ...


def work_humbly() -> None:
    """What a worker does first."""
    if hasattr(os, "nice"):
        # Where cores are short, commands come first.
        with suppress(OSError):
            os.nice(5)


def _work(pipe: Pipe) -> None:
    work_humbly()
    try:
        pipe.send(pipe.recv()())
    except Refusal as refusal:
        pipe.send(refusal)


def started(target: Callable[..., None], *arguments: object) -> tuple[BaseProcess, Pipe]:
    """A new worker, and our end of the pipe that it is given after the `arguments`."""
    ours, theirs = PROCESSES.Pipe()
    worker = PROCESSES.Process(target=target, args=(*arguments, theirs), daemon=True)
    with theirs:
        worker.start()
    return worker, ours


def _ask(pipe: Pipe, job: Callable[[], T]) -> T:
    with closing(pipe):
        try:
            pipe.send(job)
            answer: T | Refusal = pipe.recv()
        except (EOFError, OSError) as error:
            raise ChildProcessError("The worker ended before it had an answer.") from error
    if isinstance(answer, Refusal):
        raise answer
    return answer


class ProcessPool:
    """Each job gets a new worker, so its memory is given back and it can be stopped alone.

    `ProcessPoolExecutor` won't do: it has no time limit, and one worker's death fails every job.
    """

    def __init__(self) -> None:
        self._room = asyncio.Semaphore(_MOST_WORKERS)
        self._workers: set[BaseProcess] = set()
        self._closed = False

    async def run(self, job: Callable[[], T], seconds: float | None = None) -> T:
        """`job` must pickle. Raises its `Refusal`, `TimeoutError`, or `ChildProcessError` if the worker dies."""
        async with self._room:
            if self._closed:
                raise ChildProcessError("The service is stopping.")
            worker, ours = started(_work)
            self._workers.add(worker)
            try:
                return await asyncio.wait_for(asyncio.to_thread(_ask, ours, job), seconds)
            finally:
                worker.kill()
                await asyncio.to_thread(worker.join)
                self._workers.discard(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._workers:
            worker.kill()
            worker.join()
