"""Printing that is safe for anybody's text, on any console."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable
from typing import Any, NoReturn

import click
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.printable import printable

#: Exit codes.
FAILED = 1
UNUSABLE = 2

_FAULTS_SHOWN = 100
_PLAINER = dict(zip("♣♦♥♠−–—×‘’“”·→", "CDHS---x''\"\".>", strict=True))


class _PlainConsole(Console):
    """Whatever it is given stays text, so no caller can forget `printable`. Style with `style=` or `Text`.

    A table's columns are measured before that, so a cell needs its own `printable` to be shown whole.
    """

    def __init__(self, stderr: bool = False) -> None:
        super().__init__(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=stderr)

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=printable(segment.text))


console = _PlainConsole()
error_console = _PlainConsole(stderr=True)


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    bare = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return _PLAINER.get(sign, bare or "?"), error.start + 1


def forgive_streams() -> None:
    """A console that lacks a character gets the nearest that it has, such as H for a Heart."""
    codecs.register_error("phasekeeper", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="phasekeeper")


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def print_error(error: Exception | str) -> None:
    if isinstance(error, InvalidInput):
        lines = [str(fault) for fault in error.faults[:_FAULTS_SHOWN]]
        if (more := len(error.faults) - _FAULTS_SHOWN) > 0:
            lines.append(f"There are {more} more faults.")
    elif isinstance(error, OSError) and error.filename:
        lines = [f"{error.filename}: {error.strerror}."]
    else:
        lines = [str(error)]
    code = getattr(error, "code", None)
    for line in lines:
        error_console.print(f"Error ({code}): " if code else "Error: ", style="bold red", end="")
        error_console.print(line)


def fail(error: Exception | str) -> NoReturn:
    print_error(error)
    raise SystemExit(UNUSABLE)


def program() -> str:
    """What the user types to run this, for a next step. A checkout's `scripts/run.py` names itself."""
    return os.environ.get("PHASEKEEPER_PROGRAM", "phasekeeper")
