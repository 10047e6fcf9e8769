"""`phasekeeper open`: from a scenario or a map to its page."""

import json
import secrets
import threading
from pathlib import Path
from typing import NamedTuple

import click

from phasekeeper.cli.key import data_option
from phasekeeper.cli.output import console, error_console, print_error
from phasekeeper.cli.page import show_fight
from phasekeeper.cli.preparing import FILE, set_up
from phasekeeper.cli.remote import linked
from phasekeeper.cli.serve import run_service
from phasekeeper.engine.limits import NAME_LENGTH
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.formats.document import parse_document
from phasekeeper.formats.folders import DiskFolder
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.maps import IsScenario, MapFile, SeveralScenes, read_map_file
from phasekeeper.formats.maps.parsing import picture_in
from phasekeeper.formats.packs import builtin_pack, optional_packs
from phasekeeper.formats.scenario import load_scenario, read_scenario
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.formats.starter import cast_of
from phasekeeper.service.server import RunningService
from phasekeeper.store.folder import DEFAULT_PORT, DataFolder, pairing_string


class _Opened(NamedTuple):
    inline: Json
    #: Where the map's file says that a picture goes, and the one that it holds.
    box: Json | None = None
    picture: bytes | None = None


def _on_map(file: Path, found: MapFile, rules: str, pack_files: tuple[Path, ...]) -> _Opened:
    game = game_named(rules)
    # Read as a scenario's packs are, so that a fault is put in its file.
    packs = [*map(str, pack_files), *({"builtin": name} for name in optional_packs(game.rules.name))]
    heading = parse_document(json.dumps({"rules": rules, "packs": packs}), "--pack")
    bare = set_up(read_scenario(heading, DiskFolder(Path())))
    for warning in found.warnings:
        error_console.print(f"Map: {warning}", style="yellow")
    inline = bare | {
        "title": (found.title or file.stem)[:NAME_LENGTH],
        "map": found.map,
        "combatants": cast_of(found, builtin_pack(game.rules.name)["profiles"]),
    }
    open_encounter(read_setup(inline))
    if picture := file.is_file() and picture_in(file.read_bytes()):
        width, height = found.map["size"]
        return _Opened(inline, {"left": 0, "top": 0, "width": width, "height": height}, picture)
    return _Opened(inline, found.picture_box and dict(found.picture_box))


def _read(file: Path, rules: str | None, scene: str | None, packs: tuple[Path, ...]) -> _Opened:
    try:
        return _on_map(file, read_map_file(file, scene=scene), rules or GAME_NAMES[0], packs)
    except SeveralScenes as several:
        raise several.advising(str(file), f'--scene, as in: --scene "{several.names[0]}"') from None
    except IsScenario:
        if rules or packs:
            raise click.UsageError("--rules and --pack are for a map. A scenario names its own.") from None
    return _Opened(set_up(load_scenario(file)))


def _hand_over(opened: _Opened, address: str, key: str, browser: bool, data: Path | None) -> None:
    with linked(pairing_string(address, key)) as service:
        scenario = {"campaign": secrets.token_hex(12)} | opened.inline
        encounter = service.require("create", {"scenario": scenario})["encounter"]
        try:
            if opened.picture and opened.box:
                service.put_picture(encounter, opened.picture, opened.box)
            elif opened.box:
                service.require("picture", {"encounter": encounter, "usual_box": opened.box})
        except Refusal as refusal:
            console.print(f"The map has no picture. {refusal}", style="yellow")
    show_fight("The fight", address, key, f"fight={encounter}", browser, data)


@click.command("open")
@click.argument("file", type=FILE)
@click.option(
    "--rules", metavar="RULES", help=f"For a map: {', '.join(GAME_NAMES)}. The first is the default."
)
@click.option("--scene", metavar="NAME", help="Which scene, where the map is a compendium of several.")
@click.option(
    "--pack", "packs", multiple=True, type=FILE, metavar="FILE", help="For a map: a pack or spreadsheet."
)
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
@click.option(
    "--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), show_default=True, help="0 takes any."
)
@data_option
def command(
    file: Path,
    rules: str | None,
    scene: str | None,
    packs: tuple[Path, ...],
    browser: bool,
    port: int,
    data: Path | None,
) -> None:
    """Serve a scenario or a map, and open its page.

    If the service is already running on this data folder, the fight is given to that one.
    """
    opened, folder = _read(file, rules, scene, packs), DataFolder.find(data)

    def beside(service: RunningService) -> None:
        try:
            _hand_over(opened, service.url, service.gate.key, browser, data)
        except Refusal as refusal:
            print_error(refusal)

    async def ready(service: RunningService) -> None:
        threading.Thread(target=beside, args=(service,), daemon=True).start()

    while True:
        try:
            return run_service(port=port, data=data, ready=ready)
        except Refusal as refusal:
            taken = refusal.reason["values"] if refusal.code == "in-use" else {}
            if "folder" in taken:
                return _hand_over(opened, folder.address(), folder.key(), browser, data)
            if taken.get("port") != DEFAULT_PORT:
                raise
            port = 0
