"""`phasekeeper new`: writes a commented file to start from."""

import os
from pathlib import Path

import click

from phasekeeper.cli.output import console, fail, program
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.maps import SeveralScenes, read_map_file
from phasekeeper.formats.starter import map_starter, pack_starter, scenario_starter
from phasekeeper.formats.whole_file import write_whole


def _path_between(scenario: Path, map_file: Path) -> str:
    try:
        return Path(os.path.relpath(map_file.resolve(), scenario.resolve().parent)).as_posix()
    except ValueError:  # On another drive.
        return map_file.resolve().as_posix()


@click.command(epilog=f"RULES is one of: {', '.join(GAME_NAMES)}. The first is the default.")
@click.argument("rules", default=GAME_NAMES[0])
@click.argument("path", metavar="[FILE]", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--map", "map_file", metavar="FILE", type=click.Path(path_type=Path), help="Use it and its tokens."
)
@click.option("--scene", metavar="NAME", help="Which scene, where the map is a compendium of several.")
@click.option("--pack", is_flag=True, help="Write a pack, not a scenario.")
def command(rules: str, path: Path | None, map_file: Path | None, scene: str | None, pack: bool) -> None:
    """Write a commented scenario or pack to start from.

    FILE is my-fight.yaml or my-pack.yaml unless given, and is never overwritten.
    """
    if path is None and Path(rules).suffix:
        rules, path = GAME_NAMES[0], Path(rules)
    rules = game_named(rules).rules.name
    path = path or Path("my-pack.yaml" if pack else "my-fight.yaml")
    if path.name and not path.suffix:
        path = path.with_suffix(".yaml")
    if path.suffix.lower() not in (".yaml", ".yml"):
        fail(f"The file will be YAML, so call it {path.with_suffix('.yaml')}.")
    if pack and map_file:
        fail("A pack has no map. Give --pack or --map, not both.")
    if scene and not map_file:
        fail("--scene chooses from a compendium. Give that with --map.")
    if map_file:
        try:
            found = read_map_file(map_file, scene=scene)
        except SeveralScenes as several:
            raise several.advising(str(map_file), f'--scene, as in: --scene "{several.names[0]}"') from None
        text = map_starter(rules, found, _path_between(path, map_file))
        for warning in found.warnings:
            console.print(f"Map: {warning}", style="yellow")
    else:
        text = pack_starter(rules) if pack else scenario_starter(rules)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        write_whole(path, text, replace=False)
    except FileExistsError:
        fail(f"{path} is already there. Give another name, as in: phasekeeper new {rules} other.yaml")
    console.print(f"Wrote {path}", style="green")
    console.print(f'Next: edit it, then run: {program()} check "{path}"')
