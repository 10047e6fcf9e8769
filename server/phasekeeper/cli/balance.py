"""`phasekeeper balance`: how many of an NPC, or how much of a stat, makes the fight that the GM wants."""

from pathlib import Path
from typing import Any

import click
from rich.progress import TextColumn

from phasekeeper.cli.odds_output import AS_JSON
from phasekeeper.cli.output import print_json
from phasekeeper.cli.preparing import (
    FILE,
    HTML_OPTION,
    OUTPUT,
    SEED_OPTION,
    changes_in,
    progress_bar,
    require_places,
    set_up,
    write,
)
from phasekeeper.cli.simulate_figures import of_balance
from phasekeeper.cli.simulate_html import html_report
from phasekeeper.cli.simulate_terminal import print_report
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup_text import as_setup_text
from phasekeeper.preparation.balance import MOST_COPIES, USUAL_FIGHTS, Balancer, in_english
from phasekeeper.preparation.changes import Draft
from phasekeeper.preparation.trying import range_in, seed_for


def _chance(context: click.Context, option: click.Parameter, typed: str) -> float:
    try:
        number = float(typed.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        number = -1
    chance = number / 100 if "%" in typed or number > 1 else number
    if not 0 < chance < 1:
        raise click.BadParameter("Give a chance above 0 and below 100%, like 0.6 or 60%.")
    return chance


def _span(context: click.Context, option: click.Parameter, typed: str | None) -> range | None:
    if typed is not None and not ((found := range_in(typed)) and found.step == 1):
        raise click.BadParameter("Write it like 2..8.")
    return None if typed is None else found


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--vary",
    metavar="ID",
    help="Whose count, or a value such as bandit.stats.PA. Default: the commonest NPC.",
)
@click.option("--side", metavar="SIDE", help="Whose chance. Default: the PCs' side.")
@click.option(
    "--win", default="0.5", callback=_chance, metavar="CHANCE", help="Like 0.6 or 60%. Default: 50%."
)
@click.option(
    "--range", "span", callback=_span, metavar="2..8", help=f"What to try. A count goes up to {MOST_COPIES}."
)
@click.option(
    "--fights",
    type=click.IntRange(20, 100_000),
    default=USUAL_FIGHTS,
    metavar="N",
    help=f"The most for one value. Default: {USUAL_FIGHTS}.",
)
@SEED_OPTION
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A change to make first.")
@HTML_OPTION
@click.option("--export", type=OUTPUT, help="Write the balanced fight as a new scenario, whole in one file.")
@AS_JSON
def command(file: Path, settings: tuple[str, ...], **given: Any) -> None:
    """Finds how many of an NPC give the players the chance wanted.

    For example: phasekeeper balance ambush.yaml --vary bandit --win 60%
    """
    scenario, export = load_scenario(file), given["export"]
    require_places([scenario], given["html"], export)
    if export and export.exists():
        raise click.UsageError(f"{export} is already there. Give another name, or delete it first.")
    inline, seed = (
        Draft(set_up(scenario)).changed(changes_in(settings)),
        seed_for(scenario.setup, given["seed"]),
    )
    balancer = Balancer(inline, given["vary"], given["side"], given["win"], seed, given["span"])
    with progress_bar(TextColumn("{task.completed:,} fights")) as bar:
        task = bar.add_task("Starting", total=None)
        found = balancer.run(
            given["fights"],
            progress=lambda value, done: bar.update(task, description=f"Trying {value}", completed=done),
        )
    report = of_balance(scenario.setup["title"], settings, found, bool(export))
    if given["as_json"]:
        print_json(in_english(found))
    else:
        print_report(report)
    if given["html"]:
        write(given["html"], html_report(report))
    if export:
        write(export, as_setup_text(balancer.scenario(found["value"])))
