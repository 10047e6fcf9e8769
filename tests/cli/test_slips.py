"""What people type by mistake gets the thing that they meant, or its name."""

import json

import pytest

from phasekeeper.formats.scenario import load_scenario

SCENE = {"width": 600, "height": 400, "grid": 100, "padding": 0, "walls": []}


def test_a_misspelt_command_is_named(run):
    assert "Did you mean 'simulate'?" in run("Simulation", code=2)


def test_help_is_a_word_too(run):
    assert run("help") == run("--help")
    assert run("help", "check") == run("check", "--help")


def test_a_name_without_its_suffix(run, home):
    assert "Wrote ambush.yaml" in run("new", "tactics", "ambush")
    assert 'Did you mean "ambush.yaml"?' in run("check", "ambush", code=2)
    (home / "ambush.yaml").rename(home / "ambush.yaml.txt")
    assert 'Did you mean "ambush.yaml.txt"?' in run("simulate", "ambush.yaml", code=2)


@pytest.mark.parametrize("command", ["check", "simulate"])
def test_a_map_given_for_a_scenario(run, home, command):
    (home / "inn.json").write_text(json.dumps(SCENE))
    assert "phasekeeper new --map" in run(command, "inn.json", code=2)


@pytest.mark.parametrize(("rules", "profile"), [("tactics", "thug"), ("battle-moves", "thug")])
def test_a_maps_enemies_start_armed(run, home, rules, profile):
    token = {"name": "Guard", "x": 100, "y": 100, "disposition": -1}
    (home / "inn.json").write_text(json.dumps({**SCENE, "tokens": [token]}))
    run("new", rules, "--map", "inn.json")
    assert load_scenario(home / "my-fight.yaml").inline["combatants"]["guard"]["profile"] == profile
