"""The module's types for what the service sends, from the same definitions as the JSON Schemas."""

import json

from phasekeeper.engine.values import Json
from phasekeeper.formats.games import GAME_NAMES
from scripts.answer_schemas import described, name_in

_SIMPLE = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def _union(schemas: list[Json]) -> str:
    return " | ".join(dict.fromkeys(map(_type, schemas)))


def _members(schema: Json) -> list[str]:
    return [
        f"{key if key.isidentifier() else json.dumps(key)}{'' if key in schema['required'] else '?'}: {_type(part)}"
        for key, part in schema["properties"].items()
    ]


def _type(schema: Json) -> str:
    match schema:
        case {"$ref": _}:
            return name_in(schema)
        case {"anyOf": forms}:
            return _union(forms)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"type": "array"}:
            item = _type(schema.get("items", {}))
            return f"({item})[]" if " | " in item else f"{item}[]"
        case {"type": "object", "properties": _}:
            return f"{{ {'; '.join(_members(schema))}; [key: string]: any }}"
        case {"type": "object"}:
            return f"Record<string, {_type(schema.get('additionalProperties', {}))}>"
        case {"type": simple}:
            return _SIMPLE[simple]
    return "any"


def answer_types() -> str:
    roots, definitions = described()
    results: dict[str, list[Json]] = {}
    for game in GAME_NAMES:
        for do, result in roots[f"result.{game}"].items():
            results.setdefault(do, []).append(result)
    indexes = {
        "Answers": roots["acknowledgements"],
        "Results": {do: {"anyOf": each} for do, each in results.items()},
        "Views": {game: roots[f"view.{game}"]["own"] for game in GAME_NAMES},
    }
    shapes = {name: {"properties": index, "required": index} for name, index in indexes.items()} | definitions
    lines = ["// What the service sends. Written by scripts/write_schemas.py: don't edit it.", ""]
    for name, schema in shapes.items():
        members = _members(schema)
        short = f"export type {name} = {{ {'; '.join(members)} }};"
        long = [f"export type {name} = {{", *(f"  {member};" for member in members), "};"]
        lines += [short] if len(short) <= 110 else long
    return "\n".join(lines) + "\n"
