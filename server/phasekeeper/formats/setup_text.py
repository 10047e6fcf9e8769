"""A set-up as a file, with no steps."""

import re

from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.setup import open_encounter, outline, read_setup, scenario_shape
from phasekeeper.formats.yaml_text import as_yaml

#: What ties a combatant to one token of one world.
_OF_A_TOKEN = ("external_id", "external_profile", "portrait")
#: A token or a form gives these even where they are the usual.
_OFTEN_USUAL = ("span", "shape", "elevation", "level", "offset", "hidden", "rides")


def _tidied(inline: Json) -> Json:
    """Its combatants, less what goes without saying, such as full STUN."""
    encounter = open_encounter(read_setup(inline))
    everyone, mirrored = encounter.state["combatants"], encounter.mirror()["combatants"]
    specs = {
        name: {key: value for key, value in spec.items() if key not in _OF_A_TOKEN}
        for name, spec in inline["combatants"].items()
    }
    bare = dict(specs)
    for name in specs.keys() & everyone.keys():
        doubted = {*_OFTEN_USUAL, *(track.partition(".")[0] for track in mirrored[name]["tracks"])}
        bare[name] = {key: value for key, value in specs[name].items() if key not in doubted}
    usual = open_encounter(read_setup(inline | {"combatants": bare})).state["combatants"]
    return {
        name: {
            key: it
            for key, it in spec.items()
            if key in bare[name] or usual[name].get(key) != everyone[name].get(key)
        }
        for name, spec in specs.items()
    }


def as_setup_text(inline: Json) -> str:
    """The long parts come last. It has no seed, so that it is fought with new cards."""
    game, parts = outline(inline)
    parts |= scenario_shape(game.rules.name).check(pick(parts, "rules", "options", "combatants", "carried"))
    combatants, carried = _tidied({"combatants": {}} | parts), parts.get("carried", {})
    characters = {name: spec.get("character", name) for name, spec in combatants.items()}
    for name, spec in parts.get("combatants", {}).items():
        # Away from its token, a character is known by its id.
        if spec.get("external_id"):
            combatants[name].pop("character", None)
    parts |= {
        "options": {
            key: it for key, it in parts.get("options", {}).items() if it != game.default_options[key]
        },
        "combatants": combatants,
        "carried": {
            combatants[name].get("character", name): carried[who]
            for name, who in characters.items()
            if carried.get(who)
        },
    }
    order = ("rules", "title", "options", "combatants", "carried", "packs", "map")
    return as_yaml({key: part for key, part in pick(parts, *order).items() if part})


def file_stem(title: str, otherwise: str) -> str:
    """One that is safe on any system."""
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or otherwise
