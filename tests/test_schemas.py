import json

import pytest
from jsonschema import Draft7Validator
from jsonschema.validators import validator_for

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.document import load_document
from phasekeeper.formats.games import GAME_NAMES
from phasekeeper.formats.pack_file import game_of_pack
from phasekeeper.formats.packs import builtin_pack
from scripts.answer_types import answer_types
from scripts.write_schemas import FOLDER, TYPES, schema_files


def _errors(name, value):
    validator = Draft7Validator(json.loads((FOLDER / f"{name}.json").read_bytes()))
    return [error.message for error in validator.iter_errors(value)]


def test_the_schemas_are_up_to_date():
    written = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.json")}
    wanted = schema_files()
    stale = {name for name in {*written, *wanted} if written.get(name) != wanted.get(name)}
    assert not stale, "Run: python scripts/write_schemas.py"


def test_the_modules_types_are_up_to_date():
    assert TYPES.read_text(encoding="utf-8") == answer_types(), "Run: python scripts/write_schemas.py"


def test_each_is_a_json_schema():
    for path in FOLDER.glob("*.json"):
        schema = json.loads(path.read_bytes())
        validator_for(schema).check_schema(schema)


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*.yaml")), ids=lambda path: path.stem)
def test_the_examples_fit(path):
    document = load_document(path)
    game = game_of_pack(document)
    name = f"pack.{game.rules.name}" if game else f"scenario.{document.data['rules']}"
    assert _errors(name, document.data) == []


@pytest.mark.parametrize("rules", GAME_NAMES)
def test_the_built_in_packs_fit(rules):
    assert _errors(f"pack.{rules}", builtin_pack(rules)) == []


def _steps(step):
    return {"rules": "tactics", "steps": [step]}


@pytest.mark.parametrize(
    ("name", "value", "fits"),
    [
        ("command.99-towers", {"do": "attack", "actor": "a", "target": "b"}, True),
        ("command.99-towers", {"do": "attack", "actor": "a"}, False),
        ("command.99-towers", {"do": "attack", "actor": "a", "target": "b", "expect": {}}, False),
        ("command.99-towers", {"do": "set", "actor": "a", "stun": 3.9}, False),
        ("command.99-towers", {"do": "measure", "from": [1, 2], "to": "a"}, True),
        ("command.99-towers", {"do": "an-action-from-a-pack", "actor": "a"}, True),
        ("command.tactics", {"do": "fly"}, False),
        ("scenario.tactics", _steps({"do": "reveal", "expect": {"reslt": {}}}), False),
        ("scenario.tactics", _steps({"do": "fly", "expect": {"refused": "invalid"}}), True),
        ("scenario.tactics", {"rules": "tactics", "map": "a.json", "packs": ["b.yaml"], "steps": None}, True),
        ("scenario.tactics", {"rules": "tactics", "combatants": {"a": {"pol": 3}}}, False),
        ("pack.99-towers", {"weapons": {"knife": None, "pistol": {"attack": None}}}, True),
        ("pack.99-towers", {"weapons": {"pistol": {"damage": "lots"}}}, False),
        ("messages", {"view": {"encounter": "e", "as": ["a"]}}, True),
        ("messages", {"simulate": {"encounter": "e", "fights": 10}}, True),
        ("messages", {"command": {"encounter": "e", "command": {}}}, False),
    ],
)
def test_what_fits(name, value, fits):
    assert (_errors(name, value) == []) is fits
