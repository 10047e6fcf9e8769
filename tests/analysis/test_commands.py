"""`phasekeeper odds` and `phasekeeper simulate`."""

import json
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from phasekeeper.assets import EXAMPLES
from phasekeeper.cli import main
from phasekeeper.cli.preparing import changes_in
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.preparation.changes import Draft

STREET = EXAMPLES / "street-fight.yaml"
MARKUP = "<img src=x onerror=alert(1)> [bold]"


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def as_json(*words):
    done = run(*words, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


@pytest.fixture
def duel(tmp_path):
    ann = {"profile": "gunslinger", "name": MARKUP, "at": [0, 0], "side": "us"}
    combatants = {"ann": ann, "bob": {"profile": "bandit", "at": [5, 0], "side": "them"}}
    scenario = {"rules": "99-towers", "title": MARKUP, "combatants": combatants}
    path = tmp_path / "a duel.json"
    path.write_text(json.dumps(scenario | {"options": {"reshuffle": "every-action"}}), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("words", "hit", "critical"),
    [
        ("--attack 1 --defense 1", "7/13", "7/52"),
        ("--attack 1 --defense 1 --option attack_tie=defender", "6/13", "3/26"),
        ("--attack 1 --defense 1 --one-deck", "9/17", "9/68"),
        ("--attack 0 --defense -2 --attack-shift 13", "1/1", "1/4"),
        ("--attack 3 --defense 1 --attack-shift 1 --defense-shift 15", "0/1", "0/1"),
        ("--attack 1 --defense 1 --attack-shift 13 --attack-discards ah,KH", "1/1", "11/50"),
    ],
)
def test_odds(words, hit, critical):
    found = as_json("odds", *words.split())
    assert (found["hit"], found["critical"]) == (hit, critical)
    assert found["grid"][words.split()[1]]["1"]


def test_odds_print_the_fractions_and_the_grid():
    printed = run("odds", "--attack", 1, "--defense", 1, "--damage", 13, "--stun", 13).stdout
    lines = [line.split() for line in printed.splitlines()]
    assert ["Defeat", "53.8%", "7/13"] in lines
    assert ["Mean", "STUN", "7.00", "7/1"] in lines
    assert ["1", "79%", "71%", "[54%]"] in [line[:4] for line in lines]


def test_odds_of_dice():
    pools = ("odds", "exchange", "--pool", 1, "--their-pool", 1)
    found = as_json(*pools, "--tactic", "Cover and Move")
    assert (found["hit"], found["be_hit"], found["grid"]["direct"]["direct"]["hit"]) == ("2/9", "2/9", "7/9")
    assert "77.8%" in run(*pools).stdout
    assert as_json("odds", "roll", "--modifier", -1) == {"10+": "1/12", "7-9": "1/3", "6-": "7/12"}


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["odds", "--attack", 2], "both"),
        (["odds", "--attack", 27, "--defense", 1], "26"),
        (["odds", "--attack-discards", "9C,9c"], "twice"),
        (["odds", "--option", "heart=once"], "hearts"),
        (["odds", "exchange", "--pool", 1, "--their-pool", 1, "--tactic", "direkt"], '"direct"'),
        (["simulate", STREET, "--fights", 0], "--fights"),
        (["simulate", EXAMPLES / "hallway.yaml"], "Only a 99 Towers"),
        (["simulate", STREET, "--set", "galbrath.stats.PD=4"], '"galbraith"'),
        (["simulate", STREET, "--set", "galbraith.stats.PD=lots"], "galbraith.stats.PD"),
        (["simulate", STREET, "--set", "galbraith.stats.PD.x=1"], "has no parts"),
        (["simulate", STREET, "--set", "galbraith"], "NAME=VALUE"),
        (["simulate", STREET, "--html", EXAMPLES / "nowhere" / "report.html"], "no folder"),
    ],
)
def test_unusable_input_is_explained(words, reason):
    done = run(*words)
    assert (done.exit_code, done.stdout) == (2, "")
    assert reason in done.stderr


def test_the_scenario_is_never_written_over(duel):
    assert "written over" in run("simulate", duel, "--export", duel).stderr


def test_one_seed_gives_one_answer_on_any_number_of_cores(duel):
    words = ["simulate", str(duel), "--fights", "30", "--seed", "7", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "phasekeeper", *words, "--jobs", "2"], capture_output=True, check=True
    )
    alone, shared = as_json(*words, "--jobs", 1), json.loads(done.stdout)
    assert alone.pop("seconds") > 0 < shared.pop("seconds")
    assert alone == shared
    assert sum(alone["wins"].values()) + alone["draws"] == alone["fights"] == 30
    assert as_json(*words, "--jobs", 1, "--seed", 8)["combatants"] != alone["combatants"]


def test_an_exported_fight_is_the_one_that_was_counted_and_check_replays_it(duel, tmp_path):
    out = tmp_path / "fight.yaml"
    words = ("simulate", duel, "--seed", 1, "--jobs", 1, "--fights", 40, "--set", "bob.stats.PD=12")
    firsts = as_json(*words)["changed"]["examples"]["wins"]
    for side, loser in (("us", "bob"), ("them", "ann")):
        assert run(*words, "--fights", 1, "--export", out, "--fight", firsts[side]).exit_code == 0
        assert run("check", out).exit_code == 0
        assert load_scenario(out).steps[-1].expect["state"]["combatants"][loser]["defeated"]


def test_a_change_touches_one_value_of_one_combatant():
    setup = load_scenario(STREET).setup
    before = open_encounter(setup).state["combatants"]
    settings = [
        "Bandit 1.stats.pd=4",
        "smiley.weapons.right.damage=9",
        "bandit-3=null",
        "options.hearts=once",
    ]
    state = open_encounter(
        read_setup(Draft(load_scenario(STREET).inline).changed(changes_in(settings)))
    ).state
    after = state["combatants"]
    assert after["bandit-1"]["stats"] == before["bandit-1"]["stats"] | {"PD": 4}
    assert [weapon["damage"] for weapon in after["smiley"]["weapons"].values()] == [9, 8]
    assert (after["bandit-2"], after["galbraith"]) == (before["bandit-2"], before["galbraith"])
    assert "bandit-3" not in after
    assert state["options"]["hearts"] == "once"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags |= {tag, *dict(attrs)}

    def handle_data(self, data):
        self.texts.append(data)


def test_reports_show_both_runs_and_keep_names_as_text(duel, tmp_path):
    words = ("simulate", duel, "--fights", 20, "--seed", 1, "--jobs", 1, "--set", "bob.stats.PD=12")
    found, printed = as_json(*words), run(*words, "--html", tmp_path / "report.html").stdout
    page = Page((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert found["changed"]["wins"]["them"] > found["wins"]["them"]
    for each in (found, found["changed"]):
        share = f"{each['chances']['them']['share']:.1%}"
        assert share in printed
        assert share in page.texts
    assert printed.startswith(MARKUP)
    assert page.texts.count(MARKUP) == 3
    assert not page.tags & {"img", "script", "link", "src", "href"}
