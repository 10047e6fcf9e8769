import json
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import jsonschema
import pytest

from phasekeeper.formats.document import load_document
from phasekeeper.formats.games import GAME_NAMES
from phasekeeper.formats.scenario import load_scenario


def _require_tied_to_its_schema(path):
    uri = re.match(r"# yaml-language-server: \$schema=(\S+)\n", path.read_text(encoding="utf-8"))[1]
    schema = json.loads(Path(url2pathname(urlsplit(uri).path)).read_bytes())
    jsonschema.Draft7Validator(schema).validate(load_document(path).data)


@pytest.mark.parametrize("rules", GAME_NAMES)
def test_the_starters_pass_and_fit_their_schemas(run, home, rules):
    run("new", rules)
    run("new", rules, "--pack")
    scenario, pack = home / "my-fight.yaml", home / "my-pack.yaml"
    assert "2 of 2 files passed" in run("check", ".")
    _require_tied_to_its_schema(scenario)
    _require_tied_to_its_schema(pack)
    # What is commented out for the GM to turn on works too.
    for path, comment in ((scenario, "# packs:"), (pack, "  # ")):
        text = path.read_text(encoding="utf-8")
        path.write_text(text.replace(comment, comment.replace("# ", "")), encoding="utf-8")
    assert load_scenario(scenario).files == [pack]


def _token(name, x, disposition, **more):
    return {"name": name, "x": x, "y": 200, "disposition": disposition, **more}


@pytest.mark.parametrize("rules", GAME_NAMES)
def test_a_starter_from_a_maps_tokens(run, home, rules):
    tokens = [
        _token("Zoë: the #1", 100, 1),
        _token("Goblin", 300, -1, hidden=True),
        _token("Goblin", 500, -1, width=2, height=2),
        _token("???", 5000, 0),
    ]
    scene = {"name": "Yard", "width": 1000, "height": 800, "padding": 0, "grid": {"size": 100, "type": 1}}
    (home / "the yard.json").write_text(json.dumps(scene | {"walls": [], "tokens": tokens}))
    run("new", rules, "fights/yard.yaml", "--map", "the yard.json")
    setup = load_scenario(home / "fights" / "yard.yaml").setup
    assert (setup["title"], setup["map"]["size"]) == ("Yard", [10, 8])
    assert {name: (each["kind"], each.get("at")) for name, each in setup["combatants"].items()} == {
        "zoë-the-1": ("pc", [1, 2]),
        "goblin": ("npc", [3, 2]),
        "goblin-2": ("npc", [5, 2]),
        "token": ("npc", None),
    }
    assert (setup["combatants"]["goblin"]["hidden"], setup["combatants"]["goblin-2"]["span"]) == (
        True,
        [2, 2],
    )
    _require_tied_to_its_schema(home / "fights" / "yard.yaml")


def test_a_map_without_tokens(run, home):
    (home / "map.json").write_text('{"size": [4, 4]}')
    run("new", "fight.yaml", "--map", "map.json")
    assert list(load_scenario(home / "fight.yaml").setup["combatants"]) == ["hero"]


def test_it_overwrites_nothing_and_explains_mistakes(run, home):
    (home / "my-fight.yaml").write_text("mine")
    assert "already there" in run("new", code=2)
    assert 'Did you mean "tactics"?' in run("new", "tactcs", code=2)
    assert "none.json" in run("new", "a.yaml", "--map", "none.json", code=2)
    assert {path.name: path.read_text() for path in home.iterdir()} == {"my-fight.yaml": "mine"}


def test_the_next_step_names_the_command_that_the_user_types(run, monkeypatch):
    monkeypatch.setenv("PHASEKEEPER_PROGRAM", "python3 scripts/run.py")
    assert "run: python3 scripts/run.py check" in run("new", "tactics")
