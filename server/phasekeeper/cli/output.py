"""Printing that is safe for anybody's text, on any console."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from typing import Any, NoReturn

import click
from rich.console import Console

from phasekeeper.formats.faults import InvalidInput

#: Exit codes.
FAILED = 1
UNUSABLE = 2

_FAULTS_SHOWN = 100
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PLAINER = dict(zip("♣♦♥♠−–—×‘’“”·→", "CDHS---x''\"\".>", strict=True))

# Markup is off, so that a name like "[bold]" stays text. Style with `style=` or `rich.text.Text`.
console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
error_console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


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


def printable(text: object) -> str:
    """Text from a file, less the control characters that would drive the terminal."""
    return _CONTROL.sub("?", str(text))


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
        error_console.print(printable(line))


def fail(error: Exception | str) -> NoReturn:
    print_error(error)
    raise SystemExit(UNUSABLE)


def program() -> str:
    """What the user types to run this, for a next step. A checkout's `scripts/run.py` names itself."""
    return os.environ.get("PHASEKEEPER_PROGRAM", "phasekeeper")
