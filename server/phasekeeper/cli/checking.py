"""Finds the files to check, and what becomes of each."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from phasekeeper.cli.output import FAILED, UNUSABLE
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.formats.document import FILE_BYTES, Document, content_of, load_document
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.folders import DiskFolder
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.overlaps import overlaps_in
from phasekeeper.formats.pack_file import game_of_pack, has_scenario_keys, spreadsheet_alone
from phasekeeper.formats.placing import SourceFile
from phasekeeper.formats.scenario import Scenario, read_scenario
from phasekeeper.formats.scenario_check import Failure, Playable, Played, play
from phasekeeper.formats.spreadsheets.grids import is_spreadsheet
from phasekeeper.preparation.expecting import Judged, judged
from phasekeeper.preparation.own_pack import with_optional

_OURS = re.compile(rb'"steps"|"rules"\s*:\s*"', re.IGNORECASE)
_YAML_RULES = re.compile(rb"^[^\w\s]*rules *:", re.MULTILINE | re.IGNORECASE)
_YAML_MAP = re.compile(rb"^(width|walls|_key) *:", re.MULTILINE)


@dataclass
class Outcome:
    path: Path
    scenario: Scenario | None = None
    run: list[Played] = field(default_factory=list)
    simulated: Judged | None = None
    #: For a file that is sound only as part of a scenario.
    is_party: bool = False
    error: Refusal | None = None
    #: What can be played, but is probably a slip.
    warnings: list[Fault] = field(default_factory=list)
    #: What a spreadsheet held that was skipped or guessed at.
    notices: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[Failure]:
        failures = [failure for played in self.run for failure in played.failures]
        return failures + self.simulated.failures if self.simulated else failures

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


@contextmanager
def _trying(path: Path) -> Iterator[Outcome]:
    outcome = Outcome(path)
    try:
        yield outcome
    except Refusal as error:
        outcome.error = error


def _play(outcome: Outcome, document: Document, create: Callable[[Json], Playable]) -> None:
    outcome.scenario = scenario = read_scenario(document, DiskFolder(outcome.path.parent))
    outcome.warnings, outcome.notices = overlaps_in(scenario), scenario.notices
    outcome.run, outcome.simulated = play(scenario, create), judged(scenario)


def _may_be_a_party(document: Document) -> bool:
    """A file that a scenario includes needn't name its rules."""
    return has_scenario_keys(document.data) and typed_key(document.data, "rules") not in document.data


@dataclass
class _Part:
    """A pack or a party, which may be sound only with other files."""

    path: Path
    #: None for a spreadsheet.
    document: Document | None

    @cached_property
    def pack(self) -> tuple[SourceFile, GameFormat] | Refusal | None:
        """Read once, however many others need it, even if it can't be used."""
        if self.document is not None:
            return (self.document, game) if (game := game_of_pack(self.document)) else None
        try:
            return spreadsheet_alone(content_of(self.path), str(self.path))
        except Refusal as refusal:
            return refusal


def _faults_of(file: SourceFile, game: GameFormat) -> list[Fault]:
    """As an import takes it, so that a table of profiles may name a class or a house power."""
    try:
        with_optional(game, {}, [file.data])
    except InvalidInput as error:
        own = [fault for fault in error.faults if fault.path[1] == 0]
        return [fault._replace(path=fault.path[2:]) for fault in own or error.faults]
    return []


def _check_pack(file: SourceFile, game: GameFormat, all_given: Iterable[_Part]) -> None:
    """By itself, or else with the others, since a table of profiles may name weapons from another."""
    if (faults := _faults_of(file, game)) and not file.faults:
        with suppress(InvalidInput):
            packs = (part.pack for part in all_given if isinstance(part.pack, tuple))
            with_optional(game, {}, [each.data for each, its_game in packs if its_game is game])
            return
    file.require_sound(faults)


def outcomes_of(paths: tuple[Path, ...], create: Callable[[Json], Playable]) -> Iterator[Outcome]:
    """Packs and parties come last. One that a scenario has used is sound, and may need its other packs."""
    later: list[_Part] = []
    used: set[Path] = set()
    for given in paths:
        files = list(_files_in(given)) if given.is_dir() else [given]
        if not files:
            yield Outcome(given, error=InvalidInput([Fault((), "This folder has no scenarios.", str(given))]))
        for path in files:
            with _trying(path) as outcome:
                document = None if is_spreadsheet(path.name) else load_document(path)
                if document is None or game_of_pack(document) or _may_be_a_party(document):
                    later.append(_Part(path, document))
                    continue
                _play(outcome, document, create)
            used.update(file.resolve() for file in (outcome.scenario.files if outcome.scenario else ()))
            yield outcome
    for part in later:
        path, document = part.path, part.document
        with _trying(path) as outcome:
            outcome.is_party = bool(document and _may_be_a_party(document))
            if path.resolve() in used:
                pass
            elif isinstance(pack := part.pack, Refusal):
                raise pack
            elif pack:
                outcome.notices = [*pack[0].notices]
                _check_pack(*pack, later)
            elif document:
                _play(outcome, document, create)
        yield outcome
