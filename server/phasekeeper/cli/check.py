"""`phasekeeper check`: plays scenario files, and checks pack files."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import click

from phasekeeper.cli.checking import Outcome, outcomes_of
from phasekeeper.cli.junit import as_junit
from phasekeeper.cli.output import console, print_error, print_json
from phasekeeper.cli.play_by_play import print_step
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import titled
from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.scenario_check import LocalEncounter, Playable
from phasekeeper.formats.whole_file import write_whole


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _print(outcome: Outcome, quiet: bool) -> None:
    name, scenario = outcome.path, outcome.scenario
    for notice in outcome.notices:
        console.print(f"Note: {notice}", style="yellow")
    if outcome.error:
        print_error(outcome.error)
        return
    if scenario is None:
        console.print(f"OK {name}: the {'party' if outcome.is_party else 'pack'} is sound.", style="green")
        return
    if not quiet:
        console.print(scenario.setup["title"], style="bold underline")
        for warning in scenario.warnings:
            console.print(f"Map: {warning}", style="yellow")
        for number, played in enumerate(outcome.run, 1):
            print_step(number, played)
        console.print()
    if outcome.simulated:
        summary = outcome.simulated.summary
        wins = ", ".join(f"{titled(side)} {each['share']:.1%}" for side, each in summary["chances"].items())
        console.print(f"Wins in {_counted(summary['fights'], 'simulated fight')}: {wins}.")
    for slip in outcome.warnings:
        console.print(f"Warning: {slip}", style="yellow")
    for failure in outcome.failures:
        console.print(str(failure), style="red")
    played_out = [
        scenario.steps and _counted(len(scenario.steps), "step"),
        scenario.simulation and "a simulation",
    ]
    steps = " and ".join(each for each in played_out if isinstance(each, str))
    if outcome.failures:
        stop = f" Stopped at step {len(outcome.run)}." if len(outcome.run) < len(scenario.steps) else ""
        failed = _counted(len(outcome.failures), "expectation")
        console.print(f"FAILED {name}: {steps}, {failed} didn't hold.{stop}", style="bold red")
    else:
        held = f"{steps}, every expectation held" if steps else "the set-up is sound"
        console.print(f"OK {name}: {held}.", style="green")


def _as_json(outcome: Outcome) -> Json:
    error = outcome.error
    faults = error.faults if isinstance(error, InvalidInput) else []
    return {
        "file": str(outcome.path),
        "ok": not outcome.exit_code,
        "title": outcome.scenario and outcome.scenario.setup["title"],
        "steps": [
            {"line": played.step.line, "command": played.step.command}
            | {key: played.seen[key] for key in ("refused", "result")}
            for played in outcome.run
        ],
        "failures": [asdict(failure) for failure in outcome.failures],
        "warnings": [slip._asdict() for slip in outcome.warnings],
        "notices": outcome.notices,
        "simulation": outcome.simulated and outcome.simulated.summary,
        "error": error
        and {"code": error.code, "message": str(error), "faults": [fault._asdict() for fault in faults]},
    }


def _report_file(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """With the report's name forgotten, the first scenario would be written over."""
    if (
        path
        and path.is_file()
        and path.suffix.lower() != ".xml"
        and path.read_bytes()[:5] not in (b"", b"<?xml")
    ):
        raise click.BadParameter(
            f"{path} would be written over. Name the report first, as in: --junit report.xml"
        )
    return path


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
@click.option("--server", metavar="URL", help="Play through a running service.")
@click.option("--quiet", "-q", is_flag=True, help="Leave out the play-by-play.")
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_report_file,
    help="Write a JUnit report.",
)
def command(
    paths: tuple[Path, ...], as_json: bool, server: str | None, quiet: bool, junit: Path | None
) -> None:
    """Play scenario files, and check what they expect.

    Takes packs, spreadsheets and folders too. Exits with 0 if all held, 1 if an expectation failed, and 2 for
    unusable input.
    """
    outcomes = []
    with ExitStack() as stack:
        create: Callable[[Json], Playable] = LocalEncounter
        try:
            if server:
                from phasekeeper.cli.remote import linked  # Slow to import, and seldom wanted.

                create = stack.enter_context(linked(server)).create
        except Refusal as error:
            if not as_json:
                raise
            outcomes = [Outcome(path, error=error) for path in paths]
        else:
            for outcome in outcomes_of(paths, create):
                outcomes.append(outcome)
                if not as_json:
                    _print(outcome, quiet)
    code = max(outcome.exit_code for outcome in outcomes)
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        write_whole(junit, as_junit(outcomes))
    if as_json:
        print_json({"ok": not code, "files": [_as_json(outcome) for outcome in outcomes]})
    elif len(outcomes) > 1:
        passed = sum(not outcome.exit_code for outcome in outcomes)
        console.print(f"{passed} of {len(outcomes)} files passed.", style="bold")
    raise SystemExit(code)
