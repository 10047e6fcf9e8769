"""Commented scenario and pack files to start from, each tied to its JSON Schema."""

import re
from collections.abc import Iterator
from importlib.resources import files

from phasekeeper.assets import asset_folder
from phasekeeper.engine import limits
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.maps import MapFile
from phasekeeper.formats.names import as_id, is_id
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.formats.yaml_text import as_yaml

#: What a token has that needn't be written down.
_USUAL = {"span": [1, 1], "elevation": 0, "level": None, "hidden": False, "shape": None, "height": None}


def _schema_line(kind: str, rules: str) -> str:
    return f"# yaml-language-server: $schema={(asset_folder('schemas') / f'{kind}.{rules}.json').as_uri()}\n"


def _template(rules: str) -> str:
    return files("phasekeeper.formats").joinpath("starters", f"{rules}.yaml").read_text(encoding="utf-8")


def scenario_starter(rules: str) -> str:
    return _schema_line("scenario", rules) + _template(rules)


def _unused_id(name: str, taken: Json) -> str:
    words = [word for word in as_id(re.sub(r"[!-/:-@\[-`{-~]", " ", name[:60])).split("-") if is_id(word)]
    stem = "-".join(words) or "token"
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 3))
    return next(candidate for candidate in (stem, *numbered) if candidate not in taken)


def _profile(profiles: Json, kind: str) -> Json:
    fitting = [
        name
        for name, profile in profiles.items()
        if profile.get("kind", kind) == kind and profile.keys() & {"weapons", "weapon_harm"}
    ]
    return {"profile": [*fitting, *profiles][0]} if profiles else {}


def cast_of(found: MapFile, profiles: Json) -> Json:
    """A map's tokens as combatants."""
    combatants: Json = {}
    for token in found.tokens[: limits.COMBATANTS]:
        friendly = token["disposition"] == "friendly"
        kind, side = ("pc", "players") if friendly else ("npc", "opposition")
        side = "neutral" if token["disposition"] == "neutral" else side
        # A token in the scene's padding is kept, with no place.
        place = {} if token.get("off_map") else pick(token, "at", "offset")
        combatants[_unused_id(token["name"], combatants)] = (
            {
                "name": token["name"][: limits.NAME_LENGTH],
                **_profile(profiles, kind),
                "kind": kind,
                "side": side,
            }
            | place
            | {key: token[key] for key, usual in _USUAL.items() if token.get(key, usual) != usual}
        )
    return combatants


def _for_map(rules: str, found: MapFile, path: str) -> Iterator[str]:
    profiles = builtin_pack(rules)["profiles"]
    width, height = found.map["size"]
    yield as_yaml({"rules": rules, "title": (found.title or "My fight")[: limits.NAME_LENGTH]}).rstrip()
    # The template's paragraphs on options and packs suit any map.
    yield from (part for part in _template(rules).split("\n\n") if re.search(r"\n(options|# packs):", part))
    source = {"map": {"file": path, "scene": found.scene} if found.scene else path}
    yield f"# {width} by {height} squares, each [column, row], from 0.\n{as_yaml(source)}".rstrip()
    yield f"# A profile is a ready-made combatant: {', '.join(profiles)}. Anything given beside it wins."
    if found.tokens:
        note = "# These are the map's tokens. Choose each one's profile and side."
        yield f"{note}\n{as_yaml({'combatants': cast_of(found, profiles)})}".rstrip()
    else:
        sample = {"hero": _profile(profiles, "pc") | {"kind": "pc", "side": "players", "at": [0, 0]}}
        yield f"# The map has no tokens. Add each combatant like this one.\n{as_yaml({'combatants': sample})}".rstrip()
    yield '# Commands, in order, each beginning "- do:".\nsteps: []\n'


def map_starter(rules: str, found: MapFile, path: str) -> str:
    """`path` leads from the new file to the map."""
    return _schema_line("scenario", rules) + "\n\n".join(_for_map(rules, found, path))


def pack_starter(rules: str) -> str:
    """Sound as it is. Each section shows one built-in entry to copy."""
    parts = [
        f"{_schema_line('pack', rules)}"
        "# An entry with a new name is added. One with a built-in name changes only the keys that it gives,\n"
        "# and null removes it. Add `replace: true` to start from nothing.\n"
        f"rules: {rules}\ntitle: My pack\n"
    ]
    for section, entries in builtin_pack(rules).items():
        _, *sample = as_yaml({section: dict(list(entries.items())[:1])}).splitlines()
        parts.append(f"{section}:\n" + "".join(f"  # {line[2:]}\n" for line in sample))
    return "\n".join(parts)
