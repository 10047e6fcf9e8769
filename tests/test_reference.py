"""docs/reference.md lists just what the product has: fields, refusal codes, and the keys of views and offers."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import pytest

from phasekeeper.formats.games import GAME_NAMES
from scripts.write_schemas import schema_files

ROOT = Path(__file__).resolve().parents[1]
PAGE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
EVERY_GAME = "Every game"
TITLES = {"99-towers": "99 Towers", "tactics": "Tactical exchanges", "battle-moves": "Battle moves"}
#: These raise a refusal again that was made elsewhere, and so have no code of their own to find.
RELAYS = {"cli/remote.py", "service/live_encounter.py"}


def rows_under(heading):
    """The cells of the first table under a heading, without the table's own head."""
    section = re.search(rf"^#+ {re.escape(heading)}\n(.*?)(?=^#+ |\Z)", PAGE, re.MULTILINE | re.DOTALL)[1]
    lines = re.search(r"(?:^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]


def names_in(cells):
    """Sorted, and with any repeats, so that a name listed twice fails too."""
    return sorted(name for cell in cells for name in re.findall(r"`([^`]+)`", cell))


def listed(heading):
    return names_in(row[0] for row in rows_under(heading))


def listed_for(game, heading):
    rows = rows_under(heading)
    assert {row[0] for row in rows} <= {EVERY_GAME, *TITLES.values()}
    return names_in(row[1] for row in rows if row[0] in (EVERY_GAME, TITLES[game]))


@cache
def schemas():
    """As the product would write them now, whatever is in `schemas/`."""
    return {name: json.loads(text) for name, text in schema_files().items()}


def keys_of(schema, part):
    while "$ref" in part:
        _, section, name = part["$ref"].split("/")
        part = schema[section][name]
    return part["properties"]


def combatant_fields(game):
    scenario, commands = schemas()[f"scenario.{game}.json"], schemas()[f"command.{game}.json"]
    fields = set(keys_of(scenario, scenario["properties"]["combatants"]["additionalProperties"]))
    by_name = {each["if"]["properties"]["do"]["const"]: each["then"] for each in commands["allOf"]}
    for name in ("add", "set"):
        fields |= keys_of(commands, by_name[name]).keys() - {"do", "actor", "shuffles"}
    return fields


def _refusal_calls(tree):
    """Each `Refusal(…)`, and each `super().__init__(…)` of a subclass."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refusal":
            yield node
        elif isinstance(node, ast.ClassDef) and "Refusal" in map(ast.unparse, node.bases):
            calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
            yield from (each for each in calls if ast.unparse(each.func) == "super().__init__")


def service_codes():
    package, codes = ROOT / "server" / "phasekeeper", set()
    for path in package.rglob("*.py"):
        if "Refusal" not in (text := path.read_text(encoding="utf-8")):
            continue
        for call in _refusal_calls(ast.parse(text)):
            if isinstance(code := call.args[0], ast.Constant):
                codes.add(code.value)
            else:
                place = path.relative_to(package).as_posix()
                assert place in RELAYS, f"{place}:{call.lineno}: spell the code out, so that it can be found"
    return codes


def module_codes():
    """Those that the Foundry module and the page give without asking the service."""
    sources = (path for path in (ROOT / "foundry-module").rglob("*.js") if "node_modules" not in path.parts)
    given = re.compile(r'(?:\bfailure\(\s*|\bcode: )"([a-z-]+)"')
    return {code for path in sources for code in given.findall(path.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_it_lists_a_combatants_fields(game):
    assert listed_for(game, "A combatant's fields") == sorted(combatant_fields(game))


def test_it_lists_the_refusal_codes():
    assert listed("Refusal codes") == sorted(service_codes() | module_codes())


def test_each_refusal_code_has_a_meaning_and_a_remedy():
    assert [row for row in rows_under("Refusal codes") if len(row) != 3 or not all(row)] == []


@pytest.mark.parametrize("game", GAME_NAMES)
def test_it_lists_the_keys_of_a_view(game):
    view = schemas()[f"view.{game}.json"]
    assert listed_for(game, "A view") == sorted(keys_of(view, view))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_it_lists_what_a_view_adds_to_a_combatants_fields(game):
    view = schemas()[f"view.{game}.json"]
    shown = keys_of(view, keys_of(view, view)["combatants"]["additionalProperties"])
    # A view's `profile` is not the field of that name.
    added = shown.keys() - (combatant_fields(game) - {"profile"})
    assert listed_for(game, "A combatant in a view") == sorted(added)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_it_lists_the_keys_of_an_offer_and_the_kinds_of_field(game):
    view = schemas()[f"view.{game}.json"]
    offer = keys_of(view, keys_of(view, view)["offers"]["items"])
    assert listed("An offer") == sorted(offer)
    assert listed("A field of a form") == sorted(keys_of(view, offer["fields"]["items"])["kind"]["enum"])
