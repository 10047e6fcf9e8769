"""Scenario files: a fight's set-up, its steps, and what each step is expected to do."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.document import Document, load_document, parse_document
from phasekeeper.formats.faults import Fault, InvalidInput, KeyPath
from phasekeeper.formats.fields import Anything, Id, Named, Word, shown
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.gathering import gathering, typed_key
from phasekeeper.formats.maps import MapSource, read_source
from phasekeeper.formats.schema import Shape
from phasekeeper.formats.setup import open_encounter, outline, read_setup

STEPS = 100_000


class Expectation(Shape):
    refused = Word(allow_none=True)
    result = Anything(allow_none=True)
    state = Anything()
    views = Named(Id(), Anything())


_EXPECTATION = Expectation()
_MAP_SOURCE = MapSource()


@dataclass(frozen=True)
class Step:
    #: Checked, unless the step is malformed on purpose.
    command: Json
    expect: Json
    line: int


@dataclass(frozen=True)
class Scenario:
    #: What `create` takes: no steps, and the map and packs in place of their paths.
    inline: Json
    setup: Setup
    steps: list[Step]
    document: Document
    pack_files: list[Path]
    #: What its map file held that was left out.
    warnings: list[str]


class _Reader:
    """Reads on past each fault, as far as the rest can be judged."""

    def __init__(self, document: Document, folder: Path | None) -> None:
        self.document = document
        #: Where paths are relative to. Without it no other file is read.
        self.folder = folder
        self.faults: list[Fault] = []
        self.pack_files: dict[int, Document] = {}
        self.warnings: list[str] = []

    def scenario(self) -> Scenario:
        game, inline = outline(self.document.data)
        typed_steps = inline.pop("steps", [])
        steps: list[Step] = []
        self.inline_map(inline)
        if not self.inline_packs(inline):
            # Without its packs, every name from them would be reported too.
            raise InvalidInput([])
        if setup := self.setup(inline):
            with gathering(self.faults):
                open_encounter(setup)
            steps = self.steps(game, setup["pack"], typed_steps)
        if setup is None or self.faults or self.document.faults:
            raise InvalidInput([])
        self.require_viewers(setup, steps)
        pack_files = [Path(document.name) for document in self.pack_files.values()]
        return Scenario(inline, setup, steps, self.document, pack_files, self.warnings)

    def setup(self, inline: Json) -> Setup | None:
        """Where parts are at fault, the set-up of the rest, so that the rules and the steps can be judged."""
        found: list[Fault] = []
        with gathering(found):
            return read_setup(inline)
        self.faults += found
        at_fault = {fault.path[:depth] for fault in found for depth in (1, 2)}
        if ("packs",) in at_fault:
            return None
        rest = {key: part for key, part in inline.items() if (key,) not in at_fault}
        if ("combatants",) in at_fault and isinstance(combatants := inline["combatants"], dict):
            sound = {name: spec for name, spec in combatants.items() if ("combatants", name) not in at_fault}
            rest |= {"combatants": sound, "decks": {}}
        with gathering([]):
            return read_setup(rest)
        return None

    def file(self, typed: str, key: KeyPath, folder_too: bool = False) -> Path:
        assert self.folder is not None
        try:
            for spelling in (typed, typed.replace("\\", "/")):
                if (path := self.folder / spelling).is_file() or (folder_too and path.is_dir()):
                    return path
            names = [other.name for other in path.parent.iterdir() if other.suffix == path.suffix]
        except (OSError, ValueError):
            names = []
        fix = suggestion(path.name, sorted(names)) if names else "A path starts from the scenario's folder."
        raise InvalidInput([Fault(key, f"There is no file {shown(typed)}. {fix}")])

    def inline_map(self, inline: Json) -> None:
        """`map` is the map itself, a path, or `{file: path}` with how to read it."""
        typed = inline.get("map")
        source = {"file": typed} if isinstance(typed, str) else typed
        if self.folder is None or not isinstance(source, dict) or typed_key(source, "file") not in source:
            return
        del inline["map"]
        with gathering(self.faults):
            checked = _MAP_SOURCE.check(source, ("map",))
            found = read_source(self.file(checked["file"], ("map",), folder_too=True), checked, source)
            inline["map"] = found.map
            self.warnings += found.warnings

    def inline_packs(self, inline: Json) -> bool:
        """Says whether every pack file could be read."""
        if self.folder is None or "packs" not in inline:
            return True
        before = len(self.faults)
        inline["packs"] = packs = list(inline["packs"])
        for place, typed in enumerate(packs):
            if isinstance(typed, str):
                with gathering(self.faults):
                    self.pack_files[place] = load_document(self.file(typed, ("packs", place)))
                    packs[place] = self.pack_files[place].data
        all_read = len(self.faults) == before
        for pack in self.pack_files.values():
            self.faults += map(pack.placed, pack.faults)
        return all_read

    def steps(self, game: GameFormat, pack: Json, typed: Any) -> list[Step]:
        if not isinstance(typed, list) or len(typed) > STEPS:
            message = f'Expected a list of at most {STEPS:,} steps, each beginning "- do:".'
            self.faults.append(Fault(("steps",), message))
            return []
        return [self.step(game, pack, step, ("steps", place)) for place, step in enumerate(typed)]

    def step(self, game: GameFormat, pack: Json, typed: Any, path: tuple[str, int]) -> Step:
        command, expect = typed, {}
        if isinstance(typed, dict):
            command = dict(typed)
            if (expected := command.pop(typed_key(typed, "expect"), None)) is not None:
                with gathering(self.faults):
                    expect = _EXPECTATION.check(expected, (*path, "expect"))
        with gathering([] if expect.get("refused") == "invalid" else self.faults):
            command = game.read_command(command, pack, path)
        return Step(command, expect, self.document.line_of(path))

    def require_viewers(self, setup: Setup, steps: list[Step]) -> None:
        """Any name has a view, an onlooker's, so a misspelt one would prove nothing."""
        added = [str(step.command.get("actor")) for step in steps if step.command.get("do") == "add"]
        known = [*setup["combatants"], *added]
        if faults := [
            Fault(("steps", place, "expect", "views", name), f"No such combatant. {suggestion(name, known)}")
            for place, step in enumerate(steps)
            for name in step.expect.get("views", ())
            if name not in known
        ]:
            raise InvalidInput(faults)

    def in_its_file(self, fault: Fault) -> Fault:
        if fault.file is None and fault.path[:1] == ("packs",) and len(fault.path) > 1:
            place = fault.path[1]
            if isinstance(place, int) and place in self.pack_files:
                return self.pack_files[place].placed(fault._replace(path=fault.path[2:]))
        return fault


def read_scenario(document: Document, folder: Path | None = None) -> Scenario:
    reader = _Reader(document, folder)
    with gathering(reader.faults):
        scenario = reader.scenario()
    document.require_sound(map(reader.in_its_file, reader.faults))
    return scenario


def load_scenario(path: str | PathLike[str]) -> Scenario:
    """Reads a scenario file, with the map and packs that it names. Raises `InvalidInput`."""
    return read_scenario(load_document(Path(path)), Path(path).parent)


def parse_scenario(content: bytes | str, name: str) -> Scenario:
    """Reads a scenario that came over the network, so a path in it is a fault."""
    return read_scenario(parse_document(content, name))
