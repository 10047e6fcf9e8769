"""What `simulate`, `balance` and `open` share: reading a set-up, showing progress, and writing files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeElapsedColumn

from phasekeeper.cli.odds_output import split_setting
from phasekeeper.cli.output import error_console
from phasekeeper.engine.values import Json
from phasekeeper.formats.document import parse_document
from phasekeeper.formats.scenario import Scenario
from phasekeeper.formats.setup import SEED
from phasekeeper.formats.staging import staged
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.preparation.trying import range_in

FILE = click.Path(path_type=Path)
OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
SEED_OPTION = click.option(
    "--seed", type=click.IntRange(-SEED, SEED), metavar="N", help="Default: the file's, or a new one."
)
HTML_OPTION = click.option("--html", type=OUTPUT, help="Write a report with charts.")


def set_up(scenario: Scenario) -> Json:
    """With no steps. It says what was left out, on standard error so that JSON stays whole."""
    inline, about_steps = staged(scenario)
    name = Path(scenario.document.name).name
    for notice in (*scenario.notices, *(f"{name}: {each}" for each in about_steps)):
        error_console.print(notice, style="yellow")
    return inline


def value_in(text: str) -> Any:
    document = parse_document(text, "--set")
    document.require_sound()
    return document.data


def changes_in(settings: Sequence[str]) -> list[tuple[str, Any]]:
    pairs = [*map(split_setting, settings)]
    for name, text in pairs:
        if ".." in text and range_in(text):
            raise click.UsageError(f"--set takes one value. For a range, write --sweep {name}={text}.")
    return [(name, value_in(text)) for name, text in pairs]


def progress_bar(count: ProgressColumn) -> Progress:
    columns = TextColumn("{task.description}", markup=False), BarColumn(), count, TimeElapsedColumn()
    hidden = not error_console.is_terminal
    return Progress(*columns, console=error_console, transient=True, redirect_stdout=False, disable=hidden)


def require_places(scenarios: Sequence[Scenario], *outputs: Path | None) -> None:
    """Before the fights, so that a slip doesn't cost the wait, or one of the GM's files."""
    taken = [path.resolve() for each in scenarios for path in (Path(each.document.name), *each.files)]
    for output in filter(None, outputs):
        if not output.parent.is_dir():
            raise click.UsageError(f"There is no folder {output.parent}.")
        if output.resolve() in taken:
            raise click.UsageError(f"{output} is named twice, and would be written over.")
        taken.append(output.resolve())


def write(path: Path, text: str) -> None:
    write_whole(path, text)
    error_console.print(f"Wrote {path}")
