"""JSON Schemas of what the service sends, from the types that it builds them with."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from unittest.mock import patch

import msgspec

from phasekeeper.engine.command import returned_by
from phasekeeper.engine.encounter import Heading
from phasekeeper.engine.refusal import Failure
from phasekeeper.engine.undo import NAMES as REVERSALS
from phasekeeper.engine.values import Json
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.service.events import all_events

_REFERENCE = re.compile(r'"#/\$defs/(\w+)"')
#: msgspec gives a record its whole path where two share a name.
_LONG_NAME = re.compile(r"phasekeeper\.(?:games\.)?(\w+)[\w.]*\.(\w+)")


def _records(base: type[msgspec.Struct] = msgspec.Struct) -> Iterator[type[msgspec.Struct]]:
    for record in base.__subclasses__():
        yield record
        yield from _records(record)


def _as_sent(schema: Json) -> Json:
    """msgspec describes what it would read, which is looser than what it writes."""
    properties, required = schema["properties"], schema["required"]
    whole = {(each.__name__, each.__struct_encode_fields__) for each in _records() if _keeps_defaults(each)}
    if (schema["title"], tuple(properties)) in whole:
        required = list(properties)
    for key, part in properties.items():
        if part.pop("default", ...) is None and key not in required and "anyOf" in part:
            forms = [form for form in part["anyOf"] if form != {"type": "null"}]
            properties[key] = forms[0] if len(forms) == 1 else {"anyOf": forms}
    return {"type": "object", "properties": properties, "required": required}


def _keeps_defaults(record: type[msgspec.Struct]) -> bool:
    return not record.__struct_config__.omit_defaults


def _sources() -> dict[str, dict[str, Any]]:
    """The types that each file is made from."""
    answers = {event: returned_by(handler.run) for event, handler in all_events().items()}
    sources: dict[str, dict[str, Any]] = {"acknowledgements": answers, "failure": {"error": Failure}}
    for name in GAME_NAMES:
        rules = game_named(name).rules
        commands = {**rules.commands, **rules.pack_actions(builtin_pack(name)), **REVERSALS}
        sources[f"result.{name}"] = {do: command.result_type() for do, command in commands.items()}
        own = returned_by(type(rules).view)
        sources[f"view.{name}"] = {"heading": Heading, "own": own, "options": rules.options_type}
    return sources


@cache
def described() -> tuple[dict[str, Json], Json]:
    """`_sources` with a reference in place of each type, and the definitions that those refer to."""
    sources = _sources()
    types = [kind for source in sources.values() for kind in source.values()]
    # msgspec first checks that it could decode the types, and it can't tell a report's blocks apart.
    with patch("msgspec._core.MsgpackDecoder"):
        text = json.dumps(msgspec.json.schema_components(types))
    text = _LONG_NAME.sub(lambda name: name[1].title().replace("_", "") + name[2], text)
    found, definitions = json.loads(text)
    references = iter(found)
    roots = {stem: {key: next(references) for key in source} for stem, source in sources.items()}
    definitions = {name: _as_sent(schema) for name, schema in sorted(definitions.items())}
    for game in GAME_NAMES:
        parts = roots[f"view.{game}"]
        heading, own = definitions["Heading"], definitions[name_in(parts["own"])]
        narrowed = {"rules": {"enum": [game]}, "options": parts["options"]}
        own["properties"] = heading["properties"] | narrowed | own["properties"]
        own["required"] = heading["required"] + own["required"]
    return roots, definitions


def name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _file(title: str, schema: Json, definitions: Json) -> Json:
    """With the definitions that it needs, and no others."""
    used: Json = {}
    due = _REFERENCE.findall(json.dumps(schema))
    for name in due:
        if name not in used:
            used[name] = definitions[name]
            due += _REFERENCE.findall(json.dumps(used[name]))
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
    return heading | schema | {"$defs": dict(sorted(used.items()))}


def _acknowledgement(answer: Json, ok: bool) -> Json:
    properties = {"ok": {"const": ok}, **answer["properties"]}
    return {"type": "object", "properties": properties, "required": ["ok", *answer["required"]]}


def answer_schemas() -> dict[str, Json]:
    """By each file's stem. An acknowledgement is under its event's name, and a result under its command's."""
    roots, definitions = described()
    refused = _acknowledgement({"properties": roots["failure"], "required": ["error"]}, False)
    acks = {
        event: {"anyOf": [_acknowledgement(definitions[name_in(answer)], True), {"$ref": "#/$defs/Refused"}]}
        for event, answer in roots["acknowledgements"].items()
    }
    found = {"acknowledgements": ("The service's acknowledgements", {"type": "object", "properties": acks})}
    for game in GAME_NAMES:
        results = {
            do: {"anyOf": [result, {"$ref": "#/$defs/Untold"}]}
            for do, result in roots[f"result.{game}"].items()
        }
        found[f"result.{game}"] = (f"The results of {game}", {"type": "object", "properties": results})
        found[f"view.{game}"] = (f"A view of {game}", roots[f"view.{game}"]["own"])
    definitions = definitions | {"Refused": refused, "Untold": {"const": {}}}
    return {stem: _file(title, schema, definitions) for stem, (title, schema) in found.items()}
