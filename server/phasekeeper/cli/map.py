"""`phasekeeper map`: what was read from a map, and why one square has cover from another."""

import re
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path

import click

from phasekeeper.cli.map_picture import picture
from phasekeeper.cli.output import console, print_json
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.records import typed
from phasekeeper.engine.text import english, titled
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.maps import IsScenario, MapFile, SeveralScenes, read_map_file
from phasekeeper.formats.printable import printable
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import read_setup
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.games.shared.cover import CoverCause, cover_words
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.diagonals import RULES

_SQUARE = re.compile(r"\[?\s*(-?\d{1,9})\s*[, ]\s*(-?\d{1,9})\s*\]?")


def _square(context: click.Context, option: click.Parameter, typed: str | None) -> list[int] | None:
    if typed is None:
        return None
    if match := _SQUARE.fullmatch(typed.strip()):
        return [int(match[1]), int(match[2])]
    raise click.BadParameter("Give a square as its column and row, like 4,7.")


def _read(file: Path, open_portals: str, scene: str | None) -> tuple[MapFile, str]:
    """A map file or a scenario's map, with the rule for diagonals."""
    with suppress(IsScenario):
        return read_map_file(file, open_portals, scene), "alternating"
    if scene:
        raise click.UsageError("A scenario chooses its own scene, with map: {file: …, scene: NAME}.")
    scenario = load_scenario(file)
    setup = scenario.setup
    if "map" not in setup:
        raise InvalidInput([Fault((), "This scenario has no map.", str(file))])
    tokens = [
        {"id": name, "name": titled(name), "span": [1, 1], "elevation": 0, "level": None, "hidden": False}
        | pick(found, "name", "at", "span", "elevation", "level", "hidden", "shape", "offset", "height")
        for name, found in setup["combatants"].items()
        if found.get("at")
    ]
    return MapFile(setup["map"], tokens, list(scenario.warnings), setup["title"]), setup["options"][
        "diagonals"
    ]


def _summary(found: MapFile, ground: BattleMap) -> Json:
    layout = ground.layout
    return {
        "title": found.title,
        "grid": ground.grid.family,
        "layout": ground.grid.name,
        "size": found.map["size"],
        "walls": len(layout.walls),
        "wall_kinds": dict(Counter(wall.seems for wall in layout.walls).most_common()),
        "doors": len(ground.doors),
        "door_list": [
            {"name": name, "state": door.door, "secret": door.secret}
            | {"from": door.data["from"], "to": door.data["to"]}
            for name, door in layout.walls.doors.items()
        ],
        "props": len(layout.all_props()),
        "rough": len({cell for patch in layout.rough.patches for cell in product(patch.columns, patch.rows)}),
        "floors": [pick(floor, "name", "elevation") for floor in found.map.get("floors", ())],
        "levels": found.map.get("levels", []),
        "tokens": len(found.tokens),
        "token_list": found.tokens,
        "warnings": found.warnings,
    }


def _measured(ground: BattleMap, diagonals: str, ends: Json) -> Json:
    """By the `measure` command itself, so that the picture shows what a fight would use."""
    game, setup = (
        game_named(GAME_NAMES[0]),
        read_setup({"rules": GAME_NAMES[0], "options": {"diagonals": diagonals}}),
    )
    command = game.read_command({"do": "measure"} | ends, setup["pack"])
    result = Encounter.begin(game.rules, setup, ground).decide(command).result
    return {"from": ends["from"]["at"], "to": ends["to"]["at"], **result}


def _verdict(measure: Json) -> list[str]:
    heading = (
        f"From {measure['from']} to {measure['to']}: distance {measure['distance']}, cover {measure['cover']}"
    )
    causes = cover_words(typed(measure["causes"], list[CoverCause]), with_ids=True)
    return [heading, *(f"  {english(cause)}" for cause in causes)]


def _described(summary: Json) -> list[str]:
    kinds = ", ".join(f"{kind} {count}" for kind, count in summary["wall_kinds"].items())
    lines = [
        f"Grid:   {summary['layout']}, {summary['size'][0]} by {summary['size'][1]}",
        f"Walls:  {summary['walls']}" + (f" ({kinds})" if kinds else ""),
        *(f"{key.title() + ':':<8}{summary[key]}" for key in ("doors", "props")),
    ]
    if rough := summary["rough"]:
        lines.append(f"Rough:  {rough:,} {'cell' if rough == 1 else 'cells'}")
    if floors := summary["floors"]:
        lines.append(f"Floors: {len(floors)}")
        lines += [f"  {floor.get('name', 'floor')} at elevation {floor['elevation']:g}" for floor in floors]
    lines.append(f"Tokens: {summary['tokens']}")
    for token in summary["token_list"]:
        notes = [
            "{} by {}".format(*token["span"]) if token["span"] != [1, 1] else "",
            f"elevation {token['elevation']:g}" if token["elevation"] else "",
            "hidden" if token["hidden"] else "",
            "off the map" if token.get("off_map") else "",
        ]
        lines.append(", ".join([f"  {token['name']} at {token['at']}", *filter(None, notes)]))
    return [*lines, f"Levels: {', '.join(summary['levels'])}"] if summary["levels"] else lines


def _list_scenes(file: Path, names: list[str], as_json: bool) -> None:
    if as_json:
        print_json({"scenes": names})
        return
    console.print(f"{file.name} holds {len(names):,} scenes", style="bold")
    for line in (*(f"  {name}" for name in names), f'Choose one, as in: --scene "{names[0]}"'):
        console.print(line)


@click.command("map")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--scene", metavar="NAME", help="Which scene of a compendium. Without it, they are listed.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
@click.option("--svg", type=click.Path(path_type=Path, dir_okay=False), metavar="OUT", help="Draw the map.")
@click.option("--from", "start", callback=_square, metavar="X,Y", help="The attacker's square.")
@click.option("--to", "end", callback=_square, metavar="X,Y", help="The target's square.")
@click.option("--elevation", type=float, help="Measure, and draw the walls, at this height in squares.")
@click.option("--level", help="Measure, and draw the walls, on this level.")
@click.option(
    "--diagonals", type=click.Choice(list(RULES), case_sensitive=False), help="The rule for distance."
)
@click.option(
    "--open-portals",
    type=click.Choice(["window", "door"], case_sensitive=False),
    default="window",
    show_default=True,
    help="What a Universal VTT portal that isn't closed stands for.",
)
def command(
    file: Path,
    scene: str | None,
    as_json: bool,
    svg: Path | None,
    start: list[int] | None,
    end: list[int] | None,
    elevation: float | None,
    level: str | None,
    diagonals: str | None,
    open_portals: str,
) -> None:
    """Summarise or draw a map, and explain the cover between two squares.

    FILE is a Foundry scene, a compendium (a .db or a folder), a Universal VTT file or a scenario.
    """
    if (start is None) != (end is None):
        raise click.UsageError("Give both --from and --to.")
    if svg and svg.resolve() == file.resolve():
        raise click.UsageError("--svg would overwrite the map. Give it another name.")
    try:
        found, usual_diagonals = _read(file, open_portals, scene)
    except SeveralScenes as several:
        if svg or start:
            raise several.advising(str(file), "--scene NAME") from None
        _list_scenes(file, several.names, as_json)
        return
    ground = BattleMap.from_data(found.map)
    summary = _summary(found, ground)
    if level and summary["levels"] and level not in summary["levels"]:
        raise click.UsageError(f"This map's levels are: {printable(', '.join(summary['levels']))}.")
    if start and end:
        elevation = elevation or 0
        floor = {"elevation": elevation, "level": level}
        ends = {"from": {"at": start, **floor}, "to": {"at": end, **floor}}
        summary["measure"] = _measured(ground, diagonals or usual_diagonals, ends)
    verdict = _verdict(summary["measure"]) if start else []
    title = found.title or file.name
    if svg:
        drawn = picture(ground, found.tokens, summary.get("measure"), [title, *verdict], elevation, level)
        write_whole(svg, drawn)
    if as_json:
        print_json(summary)
        return
    console.print(title, style="bold")
    for line in (*_described(summary), *verdict):
        console.print(line)
    for warning in found.warnings:
        console.print(f"Warning: {warning}", style="yellow")
    if svg:
        console.print(f"Drawn in {svg}")
