"""Scenario files: a fight's set-up, its steps, and what each step is expected to do."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.copies import source_of
from phasekeeper.formats.document import Document, load_document, parse_document
from phasekeeper.formats.faults import Fault, InvalidInput, KeyPath
from phasekeeper.formats.fields import Anything, Id, Named, Whole, Word
from phasekeeper.formats.folders import DiskFolder, Folder
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.gathering import gathering, typed_key
from phasekeeper.formats.including import TAKEN, Layer, layers_under
from phasekeeper.formats.layering import depth_in, laid_over
from phasekeeper.formats.maps import MapSource, read_source
from phasekeeper.formats.names import as_id
from phasekeeper.formats.pack_file import read_pack_file
from phasekeeper.formats.packs import PACKS
from phasekeeper.formats.placing import SourceFile
from phasekeeper.formats.schema import Shape
from phasekeeper.formats.setup import open_encounter, outline, read_setup

STEPS = 100_000


class Expectation(Shape):
    refused = Word(allow_none=True)
    result = Anything(allow_none=True)
    state = Anything()
    views = Named(Id(), Anything())


class Simulation(Shape):
    fights = Whole(1, 100_000, load_default=1000)
    expect = Anything(required=True)


_EXPECTATION = Expectation()
_SIMULATION = Simulation()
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
    #: How many fights to simulate, and what is expected of them.
    simulation: Json | None
    document: Document
    #: The packs and parties that it took in.
    files: list[Path]
    #: What its map file held that was left out.
    warnings: list[str]
    #: What its spreadsheets held that was skipped or guessed at.
    notices: list[str]


class _Reader:
    """Reads on past each fault, as far as the rest can be judged."""

    def __init__(self, document: Document, folder: Folder | None) -> None:
        self.document = document
        #: Where paths are relative to. Without it no other file is read.
        self.folder = folder
        self.faults: list[Fault] = []
        #: The files that it includes, and then itself.
        self.layers: list[Layer] = []
        #: For each pack, its file, and where in that it is.
        self.pack_origins: list[tuple[SourceFile, KeyPath]] = []
        self.warnings: list[str] = []

    def scenario(self) -> Scenario:
        game, inline = outline(self.document.data)
        typed_steps = inline.pop("steps", [])
        steps: list[Step] = []
        simulation = None
        if "simulation" in inline:
            with gathering(self.faults):
                simulation = _SIMULATION.check(inline.pop("simulation"), ("simulation",))
        self.take_in(game, inline)
        self.inline_map(inline)
        if not self.inline_packs(game, inline):
            # Without its packs, every name from them would be reported too.
            raise InvalidInput([])
        if setup := self.setup(inline):
            with gathering(self.faults):
                open_encounter(setup)
            steps = self.steps(game, setup["pack"], typed_steps)
        if setup is None or self.faults or self.document.faults:
            raise InvalidInput([])
        self.require_viewers(setup, steps)
        files = [file for file, within in self.pack_origins if not within]
        files += [layer.document for layer in self.layers[:-1]]
        notices = [f"{Path(file.name).name}: {notice}" for file in files for notice in file.notices]
        paths = [Path(file.name) for file in files]
        return Scenario(inline, setup, steps, simulation, self.document, paths, self.warnings, notices)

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

    def inline_map(self, inline: Json) -> None:
        """`map` is the map itself, a path, or `{file: path}` with how to read it."""
        typed = inline.get("map")
        source = {"file": typed} if isinstance(typed, str) else typed
        if self.folder is None or not isinstance(source, dict) or typed_key(source, "file") not in source:
            return
        del inline["map"]
        with gathering(self.faults):
            found = read_source(self.folder.map, _MAP_SOURCE.check(source, ("map",)), source)
            inline["map"] = found.map
            self.warnings += found.warnings

    def take_in(self, game: GameFormat, inline: Json) -> None:
        """Lays the scenario over the files that it includes."""
        own = Layer(self.document, self.folder, dict(inline))
        self.layers = [*layers_under(own, game.rules.name), own]
        if self.folder:
            inline.pop("include", None)
        for key in ("options", "combatants") if len(self.layers) > 1 else ():
            inline[key] = {}
            for document, _, parts in self.layers:
                found: list[Fault] = []
                inline[key] = laid_over(inline[key], parts.get(key, {}), (key,), found, key == "combatants")
                self.faults += map(document.placed, found)

    def inline_packs(self, game: GameFormat, inline: Json) -> bool:
        """Says whether every pack file could be read. One that is named by two files counts once."""
        packs, unread, earlier = [], list[Fault](), set[object]()
        for document, folder, parts in self.layers:
            faults, named = list[Fault](), set()
            for place, typed in enumerate(parts.get("packs", ())[: PACKS + 1]):
                if folder is None or not isinstance(typed, str):
                    packs.append(typed)
                    self.pack_origins.append((document, ("packs", place)))
                    continue
                with gathering(faults):
                    found = folder.file(typed, ("packs", place))
                    if found.identity not in earlier:
                        file = read_pack_file(found.content, found.name, game)
                        named.add(found.identity)
                        packs.append(file.data)
                        self.pack_origins.append((file, ()))
                        self.faults += map(file.placed, file.faults)
            earlier |= named
            unread += map(document.placed, faults)
        self.faults += unread
        if packs:
            inline["packs"] = packs
        return not unread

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
        """A fault of what was merged goes to the last file that says most about its place."""
        part, name, rest = fault.path[:1], fault.path[1:2], fault.path[2:]
        if fault.file or not name or not self.layers:
            return fault
        if part == ("packs",) and isinstance(name[0], int):
            file, within = self.pack_origins[name[0]]
            return file.placed(fault._replace(path=(*within, *rest)))
        if part == ("combatants",):
            listed = (layer.parts.get("combatants") for layer in self.layers)
            written = {as_id(key) for each in listed if isinstance(each, dict) for key in each}
            if (source := source_of(str(name[0]), written)) in written:
                fault = fault._replace(path=(*part, source, *rest))
        layers = reversed(self.layers if part[0] in TAKEN else self.layers[-1:])
        return max(layers, key=lambda layer: depth_in(layer.parts, fault.path)).document.placed(fault)


def read_scenario(document: Document, folder: Folder | None = None) -> Scenario:
    reader = _Reader(document, folder)
    with gathering(reader.faults):
        scenario = reader.scenario()
    document.require_sound(map(reader.in_its_file, reader.faults))
    return scenario


def load_scenario(path: str | PathLike[str]) -> Scenario:
    """Reads a scenario file, with the files that it names. Raises `InvalidInput`."""
    return read_scenario(load_document(Path(path)), DiskFolder(Path(path).parent))


def parse_scenario(content: bytes | str, name: str) -> Scenario:
    """Reads a scenario that came over the network alone, so a path in it is a fault."""
    return read_scenario(parse_document(content, name))
