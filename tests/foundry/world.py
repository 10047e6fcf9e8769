"""Makes a Foundry world of a scenario: a scene in the shape of a real export, and actors with profiles."""

import hashlib
import json
import math
from pathlib import Path

import phasekeeper
from phasekeeper.formats.scenario import load_scenario

EXAMPLES = Path(phasekeeper.__file__).parent / "examples"
ROLES = {"gm": 4, "assistant": 3, "ann": 1, "bob": 1, "cat": 1}
CELL, PADDING, FEET = 100, 0.25, 5
_ON_THE_TOKEN = ("name", "at", "span", "elevation", "hidden")


def example(name):
    return load_scenario(EXAMPLES / f"{name}.yaml")


def id_of(*parts):
    """A Foundry id that says nothing of the name that it stands for."""
    return hashlib.sha256("/".join(parts).encode()).hexdigest()[:16]


def scene_export(inline, generation):
    """A square-grid scene with no tokens yet."""
    width, height = (cells * CELL for cells in inline["size"])
    left, top = (math.ceil(PADDING * length / CELL) * CELL for length in (width, height))
    walls = [
        {
            "_id": id_of("Wall", wall.get("name", str(place))),
            "c": [
                axis * CELL + pad
                for axis, pad in zip([*wall["from"], *wall["to"]], [left, top] * 2, strict=True)
            ],
            **{"light": 20, "move": 20, "sight": 20, "sound": 20, "dir": 0, "flags": {}},
            "door": 2 if wall.get("secret") else int("door" in wall),
            "ds": ["closed", "open", "locked"].index(wall.get("door", "closed")),
            "threshold": {"attenuation": False, "light": None, "sight": None, "sound": None},
        }
        for place, wall in enumerate(inline.get("walls", ()))
    ]
    picture = {"src": "street.webp"}
    level = {"_id": "defaultLevel0000", "elevation": {"bottom": 0, "top": 20}, "background": picture}
    by_generation = {
        13: {"background": picture | {"offsetX": 0, "offsetY": 0}},
        14: {"shiftX": 0, "shiftY": 0, "levels": [level], "initialLevel": level["_id"]},
    }
    return {
        **{"_id": id_of("Scene"), "name": "Red Veil", "width": width, "height": height, "padding": PADDING},
        "grid": {"type": 1, "size": CELL, "distance": FEET, "units": "ft", "style": "solidLines"},
        "walls": walls,
        "tokens": [],
        "flags": {"phasekeeper": {"props": inline.get("props", [])}},
        **by_generation[generation],
    }


def corner(scene, at):
    """The top-left pixel of a square, worked out as Foundry does and not by the code under test."""
    size = scene["grid"]["size"]
    pads = (math.ceil((scene["padding"] * scene[side]) * (1 / size)) for side in ("width", "height"))
    return {axis: (pad + cell) * size for axis, pad, cell in zip("xy", pads, at, strict=True)}


def _system_data(system):
    if system == "pbta":
        attributes = {"harm": {"value": 0, "max": 6}, "armor": {"value": 0}}
        return {"attributes": attributes, "stats": {}}
    return {"health": {"value": 10, "max": 10}, "power": {"value": 5, "max": 5}}


def make_world(name, scenario, generation, system, profiles, scene=None):
    """PCs are linked, and owned by ann and bob in turn. NPCs that are alike are unlinked tokens of one actor."""
    scene = scene or scene_export(scenario.get("map") or {"size": [24, 10]}, generation)
    actors, tokens, owners = {}, [], ["ann", "bob"]
    for place, (key, combatant) in enumerate(scenario["combatants"].items()):
        profile = {field: value for field, value in combatant.items() if field not in _ON_THE_TOKEN}
        plain = {field: value for field, value in profile.items() if field != "reserve"}
        linked = combatant.get("kind") == "pc"
        title = combatant.get("name", key.replace("-", " ").title())

        def flags(fields):
            return {"phasekeeper": {"profiles": {scenario["rules"]: json.dumps(fields)}}} if profiles else {}

        actor = actors.setdefault(
            key if linked else json.dumps(plain),
            {
                **{"_id": id_of("Actor", key), "name": title.rstrip(" 1"), "img": "portrait.svg"},
                "system": _system_data(system),
                "ownership": {"default": 0}
                | ({id_of("User", owners.pop(0)): 3} if linked and owners else {}),
                "flags": flags(plain),
            },
        )
        width, height = combatant.get("span", (1, 1))
        tokens.append(
            {
                **{"_id": id_of("Token", key), "name": title, "actorId": actor["_id"], "actorLink": linked},
                **corner(scene, combatant.get("at") or (place % 20, place // 20)),
                **{"width": width, "height": height, "elevation": combatant.get("elevation", 0) * FEET},
                **{"hidden": combatant.get("hidden", False), "disposition": 1 if linked else -1},
                **{"texture": {"src": "portrait.svg"}, "bar1": {"attribute": "health"}, "delta": {}},
                "flags": flags(profile) if profile != plain else {},
            }
        )
    documents = {
        "User": [
            {"_id": id_of("User", user), "name": user.title(), "role": role} for user, role in ROLES.items()
        ],
        "Actor": list(actors.values()),
        "Scene": [scene | {"active": True, "tokens": tokens}],
    }
    world = {"id": name, "system": system, "generation": generation, "defaults": _system_data(system)}
    return world | {"documents": documents, "operations": []}
