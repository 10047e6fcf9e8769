"""What the commands for odds and simulation share: their common options, and their tables."""

from collections.abc import Mapping
from fractions import Fraction

import click
from rich.table import Table
from rich.text import Text

from phasekeeper.cli.output import console
from phasekeeper.engine import limits
from phasekeeper.engine.values import Json
from phasekeeper.formats.printable import printable
from phasekeeper.games.shared.exact import percent

NUMBER = click.IntRange(-limits.NUMBER, limits.NUMBER)
AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
OPTION = click.option(
    "--option",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="One of the game's options. Can be repeated.",
)


def split_setting(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not (name.strip() and equals and value.strip()):
        raise click.UsageError(f"Write {typed!r} as NAME=VALUE.")
    return name.strip(), value.strip()


def asked_by(given: Json) -> Json:
    """A command's flags, as the odds take them."""
    flags = {name: value for name, value in given.items() if name not in ("settings", "as_json")}
    return flags | {"options": dict(map(split_setting, given["settings"]))}


def table(*headings: str, left: int = 1) -> Table:
    """The first `left` columns are words, and the rest figures. With no heading at all, it has no such row."""
    found = Table(box=None, pad_edge=False, show_header=any(headings))
    for place, heading in enumerate(headings):
        found.add_column(
            Text(printable(heading)), justify="left" if place < left else "right", overflow="fold"
        )
    return found


def print_figures(chances: Mapping[str, str | None], means: Mapping[str, str | None] | None = None) -> None:
    """Each rounded, beside its exact fraction."""
    rows = table("", "")
    rows.add_column(overflow="fold")
    for label, chance in chances.items():
        if chance:
            rows.add_row(label, Text(percent(chance, 1), "bold"), chance)
    for label, mean in (means or {}).items():
        if mean:
            rows.add_row(label, Text(f"{float(Fraction(mean)):.2f}", "bold"), mean)
    console.print(rows)
