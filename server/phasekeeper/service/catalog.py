"""What a client can begin a fight from: the games, the examples, and a file of its own."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from phasekeeper.assets import EXAMPLES
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.document import parse_document
from phasekeeper.formats.folders import SentFiles
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.maps import IsScenario, MapFile, SeveralScenes, read_map_document, read_map_folder
from phasekeeper.formats.packs import optional_packs
from phasekeeper.formats.scenario import Scenario, load_scenario, read_scenario
from phasekeeper.formats.sent_files import scenario_among
from phasekeeper.formats.setup import read_setup
from phasekeeper.service.acknowledgements import Catalog, CatalogGame, Example, FileOpened, OptionalPack


@cache
def _examples() -> dict[str, Example]:
    """The scenarios among the examples, by name. A request is looked up here, never made into a path."""
    documents = {
        path.stem: parse_document(path.read_text("utf-8"), path.name).data
        for path in sorted(EXAMPLES.glob("*.yaml"))
    }
    return {
        name: {"name": name, "title": data.get("title", name), "rules": data["rules"]}
        for name, data in documents.items()
        if "combatants" in data
    }


def titled_packs(rules: str, names: Iterable[str]) -> list[OptionalPack]:
    return [{"name": name, "title": optional_packs(rules)[name]["title"]} for name in names]


def _described(game: GameFormat, pack: Json) -> CatalogGame:
    return {
        "name": game.rules.name,
        "title": game.rules.title,
        "board": game.rules.board,
        "simulates": game.rules.simulates,
        "pack": pack,
        "forms": game.rules.forms(pack),
        "presets": dict(game.rules.presets),
        "default_options": game.default_options,
        "optional_packs": titled_packs(game.rules.name, optional_packs(game.rules.name)),
        "reserved": sorted({*game.commands(pack), *game.rules.action_kinds}),
    }


def catalog(rules: str | None, packs: Any) -> Catalog:
    if packs and rules is None:
        raise Refusal("invalid", say('Name the "rules" that these packs are for.'))
    names = GAME_NAMES if rules is None else [rules]
    return catalog_of([read_setup({"rules": name, "packs": packs}) for name in names])


def catalog_of(setups: list[Setup]) -> Catalog:
    games = [_described(game_named(setup["rules"]), setup["pack"]) for setup in setups]
    return {"games": games, "examples": list(_examples().values())}


def _opened(scenario: Scenario) -> FileOpened:
    steps = [step.command for step in scenario.steps if not step.expect.get("refused")]
    return {"scenario": scenario.inline, "steps": steps, "warnings": [*scenario.warnings, *scenario.notices]}


def open_example(name: str) -> FileOpened:
    if name not in _examples():
        raise unknown(say("example"), name, _examples())
    return _opened(load_scenario(EXAMPLES / f"{name}.yaml"))


def open_together(files: Mapping[str, bytes]) -> FileOpened:
    return _opened(scenario_among(files))


def _opened_map(read: Callable[[], MapFile], name: str) -> FileOpened:
    try:
        found = read()
    except SeveralScenes as several:
        return {"scenario": {}, "steps": [], "warnings": [], "scenes": several.names}
    scenario = {"title": found.title or name.rsplit(".", 1)[0], "map": found.map}
    opened: FileOpened = {
        "scenario": scenario,
        "steps": [],
        "tokens": found.tokens,
        "warnings": found.warnings,
    }
    if found.picture_box:
        opened["usual_box"] = found.picture_box
    return opened


def open_text(content: str | bytes, name: str, scene: str | None = None) -> FileOpened:
    with suppress(IsScenario):
        return _opened_map(lambda: read_map_document(content, scene=scene, name=name), name)
    return _opened(read_scenario(parse_document(content, name), SentFiles({})))


def open_files(files: Mapping[str, bytes], name: str, scene: str | None) -> FileOpened:
    """One file that may not be text, or those of a compendium's folder."""
    if len(files) == 1:
        [(name, content)] = files.items()
        return open_text(content, name, scene)
    return _opened_map(lambda: read_map_folder(files, scene), name)
