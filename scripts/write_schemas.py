"""Writes schemas/ and the module's types. After changing a shape or a record: python scripts/write_schemas.py

The schemas describe the proper spelling. The readers forgive more, such as letter case and quoted numbers.
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from marshmallow import fields

# Run as a file, it has only its own folder on the path.
sys.path.append(str(Path(__file__).resolve().parents[1]))

from phasekeeper.engine.values import Json
from phasekeeper.formats import foundry_messages, messages
from phasekeeper.formats.fields import Either, Many, Named
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.maps import MapSource
from phasekeeper.formats.packs import PackHeading, builtin_pack
from phasekeeper.formats.scenario import Expectation, Simulation
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.formats.setup import scenario_shape
from phasekeeper.service import preparing, simulation
from scripts.answer_schemas import answer_schemas
from scripts.answer_types import answer_types

FOLDER = Path(__file__).resolve().parents[1] / "schemas"
TYPES = FOLDER.parent / "foundry-module" / "ui" / "protocol.d.ts"
_TEXT = {"type": "string"}


def _or_null(schema: Json) -> Json:
    if isinstance(schema.get("type"), str):
        return schema | {"type": [schema["type"], "null"]}
    return {"anyOf": [*schema.get("anyOf", [schema]), {"type": "null"}]} if schema else schema


def _when(key: str, matches: Json) -> Json:
    return {"type": "object", "properties": {key: matches}, "required": [key]}


class Writer:
    """Builds one self-contained schema. With `patch`, as in a pack, any key may be null to remove it."""

    def __init__(self) -> None:
        self.definitions: Json = {}

    def defined(self, name: str, schema: Json) -> Json:
        key, number = name, 1
        while self.definitions.setdefault(key, schema) != schema:
            number += 1
            key = f"{name}{number}"
        return {"$ref": f"#/definitions/{key}"}

    def field(self, field: fields.Field[Any], patch: bool = False, keyed: bool = False) -> Json:
        schema: Json
        if isinstance(field, Part):
            schema = self.defined(type(field.shape).__name__, self.shape(field.shape, patch))
        elif isinstance(field, Many):
            item = self.field(field.item)
            schema = {"type": "array", "items": item, "maxItems": field.most}
            schema |= {"minItems": field.fewest} if field.fewest else {}
            schema |= {"uniqueItems": True} if field.unique else {}
            schema = {"anyOf": [schema, item]} if field.single else schema
        elif isinstance(field, Named):
            item = self.field(field.item, patch, keyed=True)
            schema = {"type": "object", "additionalProperties": item, "maxProperties": field.most}
        elif isinstance(field, Either):
            schema = {"anyOf": [self.field(form, patch) for form in field.forms]}
        else:
            schema = field.json_schema  # type: ignore[attr-defined]
        return _or_null(schema) if field.allow_none or (patch and keyed) else schema

    def shape(self, shape: Shape, patch: bool = False, /, **more: Json) -> Json:
        keyed = {field.data_key or name: field for name, field in shape.load_fields.items()}
        properties = {key: self.field(field, patch, keyed=True) for key, field in keyed.items()}
        others = self.field(shape.others[0], patch)["additionalProperties"] if shape.others else False
        schema: Json = {"type": "object", "properties": properties | more, "additionalProperties": others}
        required = [key for key, field in keyed.items() if field.required and not patch]
        return schema | {"required": required} if required else schema

    def command(self, game: GameFormat, **more: Json) -> Json:
        """A `do` that isn't listed passes, since a GM's pack can add actions."""
        commands = game.commands(builtin_pack(game.rules.name))
        shapes = {do: game.shape_of(command) for do, command in commands.items()}
        cases = [
            {
                "if": _when("do", {"const": do}),
                "then": self.defined(type(shape).__name__, self.shape(shape, **more)),
            }
            for do, shape in shapes.items()
        ]
        known = {"enum": list(shapes)}
        return _when("do", {"anyOf": [known, _TEXT]} if game.rules.action_kinds else known) | {"allOf": cases}

    def pack(self, game: GameFormat) -> Json:
        heading = self.shape(PackHeading())["properties"] | {"rules": {"const": game.rules.name}}
        return self.shape(game.pack, True, **heading, **{"$schema": _TEXT})

    def scenario(self, game: GameFormat) -> Json:
        expect = self.defined("Expectation", self.shape(Expectation()))
        step = {
            "if": _when("expect", _when("refused", {"const": "invalid"})),
            "else": self.defined("Step", self.command(game, expect=expect)),
        }
        pack = {"anyOf": [_TEXT, self.defined("Pack", self.pack(game))]}
        schema = self.shape(scenario_shape(game.rules.name), **{"$schema": _TEXT})
        parts = schema["properties"]
        parts["map"] = {"anyOf": [parts["map"], _TEXT, self.field(Part(MapSource))]}
        parts["packs"] = {"anyOf": [{"type": "array", "items": pack}, *pack["anyOf"]]}
        parts["include"] = {"anyOf": [{"type": "array", "items": _TEXT}, _TEXT]}
        parts["simulation"] = self.field(Part(Simulation))
        parts["steps"] = {"type": "array", "items": step}
        optional = {key: _or_null(part) for key, part in parts.items() if key != "rules"}
        return schema | {"properties": parts | optional}

    def events(self, shapes: Mapping[str, Shape]) -> Json:
        """An event's payload is under its name, so `{event: payload}` can be checked."""
        payloads = {event: self.shape(shape) for event, shape in shapes.items()}
        return {"type": "object", "properties": payloads, "additionalProperties": False}


def _laid_out(value: Any, margin: str = "") -> str:
    """Whatever fits on a line is kept to one."""
    line, inner = json.dumps(value, ensure_ascii=False), margin + "  "
    if len(margin + line) <= 130 or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{margin}]"
    pairs = (f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(pairs) + f"\n{margin}}}"


def schema_files() -> dict[str, str]:
    """Each file's text, by its name."""
    events = messages.MESSAGES | {
        event: each.shape for event, each in (simulation.EVENTS | preparing.EVENTS).items()
    }
    jobs: dict[str, tuple[str, Any, Any]] = {
        "messages": ("The service's events", Writer.events, events),
        "foundry-messages": ("The Foundry module's events", Writer.events, foundry_messages.MESSAGES),
    }
    for name in GAME_NAMES:
        for kind in (Writer.scenario, Writer.pack, Writer.command):
            jobs[f"{kind.__name__}.{name}"] = (f"A {kind.__name__} for {name}", kind, game_named(name))
    files = {}
    for stem, (title, build, subject) in jobs.items():
        writer = Writer()
        schema = {"$schema": "http://json-schema.org/draft-07/schema#", "title": title}
        schema |= build(writer, subject) | {"definitions": writer.definitions}
        files[f"{stem}.json"] = _laid_out(schema) + "\n"
    return files | {f"{stem}.json": _laid_out(schema) + "\n" for stem, schema in answer_schemas().items()}


if __name__ == "__main__":
    texts = schema_files()
    for stale in FOLDER.glob("*.json"):
        stale.unlink()
    for file_name, text in texts.items():
        (FOLDER / file_name).write_bytes(text.encode())
    TYPES.write_bytes(answer_types().encode())
