"""What must be made on a scene for it to hold a prepared scenario. The module asks the GM, and then makes it."""

from collections.abc import Iterator
from typing import Any

from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text, english, listed, say
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.copies import Room, unnumbered
from phasekeeper.formats.games import game_named
from phasekeeper.formats.maps.foundry_writing import as_token, as_wall
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.packs import lacking_packs, optional_packs
from phasekeeper.formats.sent_files import scenario_among
from phasekeeper.formats.setup import ground_of, open_encounter, read_setup
from phasekeeper.formats.staging import staged
from phasekeeper.games.shared.arena import body_of, drawn_map
from phasekeeper.preparation.own_pack import imported
from phasekeeper.service.foundry.acknowledgements import Placing, TokenToPlace
from phasekeeper.service.foundry.scene import map_of
from phasekeeper.service.foundry.tokens import ON_THE_TOKEN, id_from


def _require_fit(setup: Setup, encounter: Encounter, scene: Json) -> None:
    if (grid := setup.get("map", scene)["grid"]) != scene["grid"]:
        reason = say(
            "The scenario's grid is {its}, and this scene's is {other}.", its=grid, other=scene["grid"]
        )
        raise Refusal("invalid", reason)
    ground, everyone = drawn_map(ground_of({"map": scene})), encounter.context().state.combatants.values()
    if outside := [each.name for each in everyone if (body := body_of(each)) and not ground.contains(body)]:
        width, height = scene["size"]
        reason = say(
            "This scene is {width} by {height} squares, so {names} would be off it. Is it the scenario's scene?",
            width=width,
            height=height,
            names=listed(outside[:10]),
        )
        raise Refusal("invalid", reason)


def _with_squares(setup: Setup, scene: Json) -> Setup:
    """Every token stands somewhere, so those with no square go in the middle."""
    on_scene = setup | {"map": scene}
    room, placed = Room(on_scene, ground_of(on_scene), setup["combatants"].values()), {}
    for name, spec in setup["combatants"].items():
        if not spec.get("at"):
            [at] = room.squares(name, spec | {"at": [side // 2 for side in scene["size"]]}, 1)
            spec = spec | {"at": at}
        placed[name] = spec
    return setup | {"combatants": placed}


def _tokens(setup: Setup, scene: Json) -> Iterator[TokenToPlace]:
    encounter = open_encounter(setup | {"map": scene | {"levels": setup.get("map", scene).get("levels", [])}})
    everyone, mirrored = encounter.state["combatants"], encounter.mirror()["combatants"]
    party = {each["side"] for each in everyone.values() if each["kind"] == "pc"}
    # A fight in Foundry takes its ids from the tokens' names.
    ids: dict[str, str] = {}
    for name in sorted(everyone, key=lambda name: everyone[name]["hidden"]):
        ids[name] = id_from(everyone[name]["name"], ids.values())
    for name, each in everyone.items():
        is_pc, spec = each["kind"] == "pc", setup["combatants"][name]
        # A PC's wounds are its sheet's.
        left = {*ON_THE_TOKEN, *(track.partition(".")[0] for track in mirrored[name]["tracks"] if is_pc)}
        profile = {key: value for key, value in spec.items() if key not in left}
        profile |= {key: ids[spec[key]] for key in ("rides", "guards") if spec.get(key) in ids}
        token: Json = {
            "name": each["name"],
            "hidden": each["hidden"],
            "disposition": 1 if each["side"] in party else 0 if each["side"] == "neutral" else -1,
            **as_token(each, Pixels.of(scene)),
            **({"level": each["level"]} if each["level"] in scene.get("levels", ()) else {}),
        }
        profile |= {"kind": each["kind"], "side": each["side"]}
        yield {"sort": unnumbered(each["name"]), "pc": is_pc, "token": token, "profile": profile}


def _mismatches(given: Json, scene: Json) -> Iterator[Text]:
    sizes = ["{} × {}".format(*each["size"]) for each in (given, scene)]
    if sizes[0] != sizes[1]:
        yield say(
            "The scenario's map is {its} squares, and this scene is {other}.", its=sizes[0], other=sizes[1]
        )
    if scene["walls"] and given["walls"] and len(scene["walls"]) != len(given["walls"]):
        yield say(
            "The scenario has {its} walls, and this scene has {other}. The scene's stay as they are.",
            its=len(given["walls"]),
            other=len(scene["walls"]),
        )
    if given.get("floors", []) not in ([], scene.get("floors")):
        yield say("The scenario's floors aren't placed. In Foundry they are regions.")


def _rulings(given: Json, scene: Json) -> list[Json]:
    """The cover of walls that the scene has too, by their Foundry ids."""
    there = {wall["name"]: wall.get("cover") for wall in scene["walls"] if "name" in wall}
    ruled = (wall for wall in given["walls"] if "cover" in wall and wall.get("name") in there)
    return [
        {"id": wall["name"], "cover": wall["cover"]} for wall in ruled if wall["cover"] != there[wall["name"]]
    ]


def _paint(given: Json, scene: Json, layer: str) -> list[Json]:
    (width, height), there = scene["size"], set(map(repr, scene.get(layer, ())))
    inside = (each for each in given.get(layer, ()) if each["at"][0] < width and each["at"][1] < height)
    return [each for each in inside if repr(each) not in there]


def placing_of(files: dict[str, bytes], sent_scene: Any, world_packs: Json) -> Placing:
    """`world_packs` is the world's own, by rule set."""
    read = map_of(sent_scene)
    scenario, scene = scenario_among(files, read._replace(warnings=[])), read.map
    inline, about_steps = staged(scenario)
    setup = read_setup(inline)
    game, given = game_named(setup["rules"]), setup.get("map", scene)
    _require_fit(setup, open_encounter(setup), scene)
    notices: list[Text] = [*_mismatches(given, scene), *scenario.notices, *about_steps]
    if unplaced := [name for name, spec in setup["combatants"].items() if not spec.get("at")]:
        notices.append(say("These have no square, and go in the middle: {names}.", names=listed(unplaced)))
    lacking = lacking_packs(game, setup["pack"])
    return {
        "rules": setup["rules"],
        "title": english(setup["title"]),
        "tokens": [*_tokens(_with_squares(setup, scene), scene)],
        "props": _paint(given, scene, "props"),
        "rough": _paint(given, scene, "rough"),
        "walls": [] if scene["walls"] else [as_wall(wall, Pixels.of(scene)) for wall in given["walls"]],
        "rulings": _rulings(given, scene),
        "options": game.options.check(inline.get("options", {})),
        "optional_packs": [name for name in optional_packs(setup["rules"]) if name not in lacking],
        "content": imported(game, world_packs.get(setup["rules"]) or {}, inline.get("packs", ())),
        "notices": notices,
    }
