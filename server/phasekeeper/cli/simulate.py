"""`phasekeeper simulate`: a 99 Towers set-up, fought to the end many times."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from rich.progress import MofNCompleteColumn

from phasekeeper.cli import simulate_figures
from phasekeeper.cli.odds_output import AS_JSON, split_setting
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
    value_in,
    write,
)
from phasekeeper.cli.simulate_html import html_report
from phasekeeper.cli.simulate_terminal import print_report
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.export import as_scenario, as_yaml
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import open_encounter
from phasekeeper.preparation.evening import fightable, setups_of
from phasekeeper.preparation.trying import MOST_FIGHTS, range_in, seed_for, simulator_of, swept
from phasekeeper.simulation import MOST_JOBS, Fightable, cores, simulate


def _exported(setup: Setup, seed: int, number: int) -> str:
    """Plays that fight again, and then its commands through an encounter, which keeps a log."""
    bout = simulator_of(setup, seed).bout(number)
    bout.play()
    title = f"{setup['title'][:150]} (simulated fight {number})"
    encounter = open_encounter(setup := setup | {"title": title, "seed": seed, "decks": bout.decks})
    for given in bout.commands():
        encounter.apply(given)
    return as_yaml(as_scenario(setup, encounter))


def _run(runs: Sequence[Fightable], fights: int, jobs: int | None) -> list[Json]:
    with progress_bar(MofNCompleteColumn()) as bar:
        task, jobs = bar.add_task("Fighting", total=fights * len(runs)), min(jobs or cores(), MOST_JOBS)
        return [simulate(each, fights, jobs, lambda done: bar.advance(task, done)) for each in runs]


def _values_in(text: str) -> Sequence[Any]:
    return range_in(text) or value_in(text if text.startswith("[") else f"[{text}]")


def _require_sense(files: Sequence[Path], given: Json) -> None:
    if given["fight"] and not given["export"]:
        raise click.UsageError("--fight says which fight to export. Add --export FILE.")
    if given["export"] and (given["sweep"] or len(files) > 1):
        raise click.UsageError("--export writes one fight. Give one scenario, and no --sweep.")
    if given["sweep"] and len(files) > 1:
        raise click.UsageError("--sweep takes one scenario. To compare two evenings, use --set.")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@click.option(
    "--fights", type=click.IntRange(1, MOST_FIGHTS), default=1000, metavar="N", help="Default: 1000."
)
@SEED_OPTION
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes. Default: one for each core.")
@click.option(
    "--set", "settings", multiple=True, metavar="NAME=VALUE", help="A change to compare. Can be repeated."
)
@click.option("--sweep", metavar="NAME=2..6", help="Try each value of a range, or of a list like a,b,c.")
@HTML_OPTION
@click.option("--export", type=OUTPUT, help="Write one fight as a scenario, with any --set changes.")
@click.option("--fight", type=click.IntRange(1), metavar="N", help="Which fight to export. Default: 1.")
@AS_JSON
def command(files: tuple[Path, ...], fights: int, settings: tuple[str, ...], **given: Any) -> None:
    """Fights a 99 Towers scenario many times, to see who wins.

    Several files are an evening, with wounds and ammunition carried from each fight to the next.

    To compare a change: phasekeeper simulate FILE --set galbraith.stats.PD=4
    """
    _require_sense(files, given)
    scenarios, changes = [*map(load_scenario, files)], changes_in(settings)
    require_places(scenarios, given["html"], given["export"])
    inlines, title = [*map(set_up, scenarios)], scenarios[0].setup["title"]
    seed = seed_for(scenarios[0].setup, given["seed"])
    if given["sweep"]:
        name, text = split_setting(given["sweep"])
        values = _values_in(text)
        summaries = _run(swept(inlines[0], name, values, changes, seed), fights, given["jobs"])
        points = [{"value": value, **summary} for value, summary in zip(values, summaries, strict=True)]
        found: Json = {"sweep": name, "set": settings, "runs": points}
        report = simulate_figures.of_sweep(title, found)
    else:
        ways = [setups_of(inlines, ()), *([setups_of(inlines, changes)] if changes else [])]
        first, *changed = summaries = _run([fightable(each, seed) for each in ways], fights, given["jobs"])
        found = first | ({"changed": {"set": settings, **changed[0]}} if changed else {})
        figures = simulate_figures.of_fight if len(files) == 1 else simulate_figures.of_evening
        report = figures(title, settings, summaries)
    if given["as_json"]:
        print_json(found)
    else:
        print_report(report)
    if given["html"]:
        write(given["html"], html_report(report))
    if given["export"]:
        write(given["export"], _exported(ways[-1][0], seed, given["fight"] or 1))
