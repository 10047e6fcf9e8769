"""`phasekeeper simulate`: a 99 Towers set-up, fought to the end many times."""

from pathlib import Path
from typing import Any

import click
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from phasekeeper.cli.odds_output import AS_JSON
from phasekeeper.cli.output import error_console, print_json, printable
from phasekeeper.cli.simulate_changes import changed
from phasekeeper.cli.simulate_html import html_report
from phasekeeper.cli.simulate_terminal import print_report
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.export import as_scenario, as_yaml
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import SEED, open_encounter
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.simulation import MOST_JOBS, Simulator, cores, new_seed, require_playable, simulate

_MOST_FIGHTS = 1_000_000
_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)


def _simulator(setup: Setup, seed: int) -> Simulator:
    encounter = open_encounter(setup)
    require_playable(setup["rules"], encounter.state)
    return Simulator(encounter.state, encounter.ground, seed)


def _exported(setup: Setup, simulator: Simulator, number: int) -> str:
    """Plays that fight again, and then its commands through an encounter, which keeps a log."""
    bout = simulator.bout(number)
    bout.play()
    setup = setup | {
        "title": f"{setup['title'][:150]} (simulated fight {number})",
        "seed": simulator.seed,
        "decks": bout.decks,
    }
    encounter = open_encounter(setup)
    for given in bout.commands():
        encounter.apply(given)
    return as_yaml(as_scenario(setup, encounter))


def _run(simulators: list[Simulator], fights: int, jobs: int) -> list[Json]:
    columns = TextColumn("Fighting"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    hidden = not error_console.is_terminal
    with Progress(
        *columns, console=error_console, transient=True, redirect_stdout=False, disable=hidden
    ) as bar:
        task = bar.add_task("", total=fights * len(simulators))
        return [simulate(each, fights, jobs, lambda done: bar.advance(task, done)) for each in simulators]


def _require_places(file: Path, *outputs: Path | None) -> None:
    """Before the fights, so that a slip doesn't cost the wait, or the scenario."""
    taken = [file.resolve()]
    for output in filter(None, outputs):
        if not output.parent.is_dir():
            raise click.UsageError(f"There is no folder {output.parent}.")
        if output.resolve() in taken:
            raise click.UsageError(f"{output} is named twice, and would be written over.")
        taken.append(output.resolve())


def _write(path: Path, text: str) -> None:
    write_whole(path, text)
    error_console.print(f"Wrote {printable(path)}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--fights", type=click.IntRange(1, _MOST_FIGHTS), default=1000, metavar="N", help="Default: 1000."
)
@click.option(
    "--seed", type=click.IntRange(-SEED, SEED), metavar="N", help="Default: the file's, or a new one."
)
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes. Default: one for each core.")
@click.option(
    "--set", "settings", multiple=True, metavar="NAME=VALUE", help="A change to compare. Can be repeated."
)
@click.option("--html", type=_OUTPUT, help="Write a report with charts.")
@click.option("--export", type=_OUTPUT, help="Write one fight as a scenario, with any --set changes.")
@click.option("--fight", type=click.IntRange(1), metavar="N", help="Which fight to export. Default: 1.")
@AS_JSON
def command(file: Path, fights: int, settings: tuple[str, ...], **given: Any) -> None:
    """Fights a 99 Towers scenario many times, to see who wins.

    To compare a change: phasekeeper simulate FILE --set galbraith.stats.PD=4
    """
    if given["fight"] and not given["export"]:
        raise click.UsageError("--fight says which fight to export. Add --export FILE.")
    _require_places(file, given["html"], given["export"])
    setup = load_scenario(file).setup
    seed = setup.get("seed", new_seed()) if given["seed"] is None else given["seed"]
    setups, simulators = [setup], [_simulator(setup, seed)]
    if settings:
        setups.append(changed(setup, settings))
        simulators.append(_simulator(setups[1], seed))
    summaries = _run(simulators, fights, min(given["jobs"] or cores(), MOST_JOBS))

    runs = dict(zip(("As written", "Changed"), summaries, strict=False))
    if given["as_json"]:
        print_json(summaries[0] | ({"changed": {"set": settings, **summaries[1]}} if settings else {}))
    else:
        print_report(setup["title"], settings, runs)
    if given["html"]:
        _write(given["html"], html_report(setup["title"], settings, runs))
    if given["export"]:
        _write(given["export"], _exported(setups[-1], simulators[-1], given["fight"] or 1))
