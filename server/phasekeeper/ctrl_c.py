"""Ctrl+C, at the moments when a `KeyboardInterrupt` would make a mess."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType

#: The exit code that shells give a program which Ctrl+C ended.
INTERRUPTED = 130


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], None] | signal.Handlers) -> Iterator[None]:
    """Only in place of Python's own handler, since another is somebody's choice."""
    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not usual or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def ending_at_once() -> AbstractContextManager[None]:
    """For imports, which leave nothing to tidy. Interrupted, NumPy's prints a page about a broken install."""
    return _handled_by(signal.SIG_DFL)


def _block(blocked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, [signal.SIGINT])


@contextmanager
def held_back() -> Iterator[None]:
    """Until this ends, and in a process that is started meanwhile, until that calls `end_at_once`."""
    pressed: list[int] = []
    with _handled_by(lambda number, frame: pressed.append(number)):
        _block(True)
        try:
            yield
        finally:
            _block(False)
    if pressed:
        raise KeyboardInterrupt


def end_at_once() -> None:
    """From now on, Ctrl+C ends this process without a word."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _block(False)
