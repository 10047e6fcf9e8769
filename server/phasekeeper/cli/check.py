"""`phasekeeper check`: plays scenario files, and checks pack files."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from pathlib import Path

import click

from phasekeeper.cli.output import FAILED, UNUSABLE, console, print_error, print_json, printable
from phasekeeper.cli.play_by_play import print_step
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.formats.document import FILE_BYTES, Document, load_document
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.folders import DiskFolder
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.overlaps import overlaps_in
from phasekeeper.formats.pack_file import check_pack_file, game_of_pack
from phasekeeper.formats.scenario import Scenario, read_scenario
from phasekeeper.formats.scenario_check import Failure, LocalEncounter, Playable, Played, play

_OURS = re.compile(rb'"steps"|"rules"\s*:\s*"', re.IGNORECASE)
_YAML_RULES = re.compile(rb"^[^\w\s]*rules *:", re.MULTILINE | re.IGNORECASE)
_YAML_MAP = re.compile(rb"^(width|walls|_key) *:", re.MULTILINE)


@dataclass
class _Outcome:
    path: Path
    scenario: Scenario | None = None
    run: list[Played] = field(default_factory=list)
    error: Refusal | None = None
    #: What can be played, but is probably a slip.
    warnings: list[Fault] = field(default_factory=list)

    @property
    def failures(self) -> list[Failure]:
        return [failure for played in self.run for failure in played.failures]

    @property
    def exit_code(self) -> int:
        return UNUSABLE if self.error else FAILED if self.failures else 0


def _is_ours(path: Path) -> bool:
    """The YAML and JSON files that aren't something else, such as maps."""
    if (suffix := path.suffix.lower()) not in (".json", ".yaml", ".yml"):
        return False
    with path.open("rb") as file:
        content = file.read(FILE_BYTES).replace(b"\0", b"")
    if suffix == ".json":
        return bool(_OURS.search(content))
    return bool(_YAML_RULES.search(content)) or not _YAML_MAP.search(content)


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files_in(path)
        elif path.is_file() and _is_ours(path):
            yield path


def _outcomes(paths: tuple[Path, ...], create: Callable[[Json], Playable]) -> Iterator[_Outcome]:
    packs: list[tuple[Path, Document, GameFormat]] = []
    used: set[Path] = set()
    for given in paths:
        files = list(_files_in(given)) if given.is_dir() else [given]
        if not files:
            yield _Outcome(
                given, error=InvalidInput([Fault((), "This folder has no scenarios.", str(given))])
            )
        for path in files:
            outcome = _Outcome(path)
            try:
                document = load_document(path)
                if game := game_of_pack(document):
                    packs.append((path, document, game))
                    continue
                outcome.scenario = read_scenario(document, DiskFolder(path.parent))
                used.update(pack.resolve() for pack in outcome.scenario.files)
                outcome.warnings = overlaps_in(outcome.scenario)
                outcome.run = play(outcome.scenario, create)
            except Refusal as error:
                outcome.error = error
            yield outcome
    for path, document, game in packs:
        outcome = _Outcome(path)
        try:
            # One that a scenario has used is sound, and may need that scenario's other packs.
            if path.resolve() not in used:
                check_pack_file(document, game)
        except Refusal as error:
            outcome.error = error
        yield outcome


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _print(outcome: _Outcome, quiet: bool) -> None:
    name, scenario = printable(outcome.path), outcome.scenario
    if outcome.error:
        print_error(outcome.error)
        return
    if scenario is None:
        console.print(f"OK {name}: the pack is sound.", style="green")
        return
    if not quiet:
        console.print(printable(scenario.setup["title"]), style="bold underline")
        for warning in scenario.warnings:
            console.print(f"Map: {printable(warning)}", style="yellow")
        for number, played in enumerate(outcome.run, 1):
            print_step(number, played)
        console.print()
    for slip in outcome.warnings:
        console.print(f"Warning: {printable(slip)}", style="yellow")
    for failure in outcome.failures:
        console.print(printable(failure), style="red")
    steps = _counted(len(scenario.steps), "step")
    if outcome.failures:
        stop = f" Stopped at step {len(outcome.run)}." if len(outcome.run) < len(scenario.steps) else ""
        failed = _counted(len(outcome.failures), "expectation")
        console.print(f"FAILED {name}: {steps}, {failed} didn't hold.{stop}", style="bold red")
    else:
        held = f"{steps}, every expectation held" if scenario.steps else "the set-up is sound"
        console.print(f"OK {name}: {held}.", style="green")


def _as_json(outcome: _Outcome) -> Json:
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
        "error": error
        and {"code": error.code, "message": str(error), "faults": [fault._asdict() for fault in faults]},
    }


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
@click.option("--server", metavar="URL", help="Play through a running service.")
@click.option("--quiet", "-q", is_flag=True, help="Leave out the play-by-play.")
def command(paths: tuple[Path, ...], as_json: bool, server: str | None, quiet: bool) -> None:
    """Play scenario files, and check what they expect.

    Takes packs and folders too. Exits with 0 if all held, 1 if an expectation failed, and 2 for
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
            outcomes = [_Outcome(path, error=error) for path in paths]
        else:
            for outcome in _outcomes(paths, create):
                outcomes.append(outcome)
                if not as_json:
                    _print(outcome, quiet)
    code = max(outcome.exit_code for outcome in outcomes)
    if as_json:
        print_json({"ok": not code, "files": [_as_json(outcome) for outcome in outcomes]})
    elif len(outcomes) > 1:
        passed = sum(not outcome.exit_code for outcome in outcomes)
        console.print(f"{passed} of {len(outcomes)} files passed.", style="bold")
    raise SystemExit(code)
