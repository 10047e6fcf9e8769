import json
import os
import subprocess
import sys

import pytest

from phasekeeper.assets import EXAMPLES
from tests.formats.scenario_text import DUEL, STREET_FIGHT
from tests.shared_files import SHARED, needs_shared

STREET = EXAMPLES / "street-fight.yaml"


@pytest.fixture
def files(home):
    wrong = STREET_FIGHT.replace("result: {moved: 6}", "result: {moved: 7}")
    texts = {"good": DUEL + "steps: [{do: start}]", "wrong": wrong, "broken": DUEL + "seed: x"}
    for name, text in texts.items():
        (home / f"{name}.yaml").write_text(text, encoding="utf-8")
    return wrong[: wrong.index("moved: 7")].count("\n") + 1


def test_the_play_by_play_shows_cards_causes_and_refusals(run):
    output = run("check", STREET)
    assert "Galbraith attacks: [A♣] 9♦" in output
    assert "Cards: 2 = PA 2, Pistol +1, Off-hand -1" in output
    assert "Refused (too-far)" in output
    assert output.endswith("23 steps, every expectation held.\n")


def test_a_failed_expectation_exits_1(run, files):
    output = run("check", "-q", "wrong.yaml", code=1)
    assert output.startswith(f"wrong.yaml:{files}: result.moved: expected 7, got 6.\nFAILED wrong.yaml")


def test_unusable_input_exits_2_and_the_other_files_are_still_played(run, files):
    output = run("check", "-q", "broken.yaml", "none.yaml", "wrong.yaml", "good.yaml", code=2)
    assert 'Error (invalid): broken.yaml:7: seed: Expected a number, not "x".' in output
    assert "none.yaml: There is no such file." in output
    assert output.endswith("1 of 4 files passed.\n")


def test_two_on_one_square_pass_with_a_warning(run, home):
    text = """rules: 99-towers
combatants:
  ogre: {at: [1, 1], span: [2, 2]}
  ann: {at: [2, 2]}
  bat: {at: [1, 1], elevation: 3}
  body: {at: [1, 1], defeated: true}
  later: {at: [1, 1], reserve: true}
  nowhere: {}
"""
    (home / "crowd.yaml").write_text(text, encoding="utf-8")
    output = run("check", "-q", "crowd.yaml")
    assert output.startswith('Warning: crowd.yaml:4: combatants.ann.at: "ogre" is on [2, 2] too.')
    [warning] = json.loads(run("check", "--json", "crowd.yaml"))["files"][0]["warnings"]
    assert (warning["path"], warning["line"]) == (["combatants", "ann", "at"], 4)
    assert "Warning" not in run("check", "-q", EXAMPLES)


def test_json(run, files):
    answer = json.loads(run("check", "--json", ".", code=2))
    broken, good, wrong = answer["files"]
    assert [answer["ok"], broken["ok"], good["ok"], wrong["ok"]] == [False, False, True, False]
    assert (broken["error"]["code"], broken["error"]["faults"][0]["line"]) == ("invalid", 7)
    assert good["steps"][0]["command"] == {"do": "start"}
    assert wrong["failures"] == [
        {"file": "wrong.yaml", "line": files, "step": 3, "key": "result.moved"}
        | {"expected": 7, "actual": 6, "missing": False, "hint": ""}
    ]


def test_a_folder_has_its_scenarios_and_packs_checked_but_not_its_maps(run, home):
    assert "has no scenarios" in run("check", ".", code=2)
    (home / "inner").mkdir()
    texts = {
        "inner/fight.YML": DUEL + "map: ../map.json\npacks: [../guns.yaml, ../tweak.yaml]",
        "fight.json": '{"rules": "tactics"}',
        "map.json": '{"size": [9, 9]}',
        "scene.yml": "name: Yard\nwidth: 500\nheight: 500\nwalls: []",
        "guns.yaml": "weapons: {rifle: {damage: 9}}",
        "tweak.yaml": "weapons: {rifle: {shots: 2}}",
        "notes.txt": "Notes",
    }
    for name, text in texts.items():
        (home / name).write_text(text)
    assert run("check", "-q", ".").endswith("4 of 4 files passed.\n")
    assert 'tweak.yaml:1: weapons.rifle: A weapon needs its "damage".' in run("check", "tweak.yaml", code=2)


def test_a_name_cannot_style_or_drive_the_terminal_even_one_without_unicode(home):
    text = DUEL.replace("{profile: gunslinger", '{name: "[bold]Zoë李\\e[2J[/x]:smile:", profile: gunslinger')
    (home / "a b.yaml").write_text(text + "steps: [{do: start}]", encoding="utf-8")
    command = [sys.executable, "-m", "phasekeeper", "check", "a b.yaml"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True
    )
    assert b"[bold]Zoe??[2J[/x]:smile:: [KS] 2C" in done.stdout


def test_through_a_service_everything_is_the_same_and_nothing_is_left(run, home, files, service):
    unseeded = "campaign: c\nsteps: [{do: start}, {do: fly, expect: {refused: invalid}}, {do: end}]"
    (home / "unseeded.yaml").write_text(DUEL.split("decks")[0] + unseeded)
    for flags in ([], ["--json"]):
        words = ["check", *flags, "wrong.yaml", "unseeded.yaml"]
        assert run(*words, "--server", service.url, code=1) == run(*words, code=1)
    assert service.post("list", {})["encounters"] == []


def test_every_example_passes_through_a_service(run, service):
    assert "FAILED" not in run("check", "-q", EXAMPLES, "--server", service.url)


@needs_shared
def test_the_reference_street_fight_passes_both_ways(run, service):
    path = SHARED / "scenarios" / "street-fight.yaml"
    assert run("check", path) == run("check", path, "--server", service.url)


def test_a_wrong_key_and_a_pairing_string(run, files, service, monkeypatch):
    monkeypatch.setenv("PHASEKEEPER_KEY", "not-the-key")
    assert "Error (wrong-key)" in run("check", "good.yaml", "--server", service.url, code=2)
    assert service.key not in run("check", "good.yaml", "--server", service.pairing)


def test_a_service_that_is_down(run, files, silent_address):
    assert f"No service answers at {silent_address}." in run(
        "check", "good.yaml", "--server", silent_address, code=2
    )
    answer = json.loads(run("check", "--json", "good.yaml", "--server", silent_address, code=2))
    assert answer["files"][0]["error"]["code"] == "unreachable"


def test_help_lists_every_command(run):
    assert all(
        f"\n  {name} " in run("--help") for name in ("demo", "serve", "check", "map", "odds", "simulate")
    )
    assert "No such command" in run("chekc", code=2)
