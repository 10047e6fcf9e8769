import subprocess
import sys

import pytest

import phasekeeper
from phasekeeper import Fight, Refusal, check


def test_the_public_names_are_these_and_must_stay():
    preparing = {"simulate", "sweep", "balance", "odds", "exchange_odds", "roll_odds"}
    assert {*phasekeeper.__all__} == {"Fight", "Outcome", "Refusal", "__version__", "check", *preparing}
    assert all(hasattr(phasekeeper, name) for name in phasekeeper.__all__)
    assert {name for name in vars(Fight) if name[0] != "_"} == {
        "load",
        "example",
        "do",
        "view",
        "simulate",
        "scenario",
        "report",
    }


def test_importing_loads_no_library():
    code = "import sys, phasekeeper; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {name for name in loaded if name.startswith("phasekeeper")} == {
        "phasekeeper",
        "phasekeeper.version",
    }
    assert not {"marshmallow", "shapely", "aiohttp", "rich"} & set(loaded)


@pytest.fixture
def fight():
    fight = Fight.example("street-fight")
    fight.do("start")
    fight.do("Reckless Move", actor="Bandit 2", to=(13, 5))
    return fight


def test_a_command_gives_its_result_and_its_words(fight):
    outcome = fight.do("charge", actor="galbraith", to=[7, 6], target="bandit-2", weapon="pistol")
    assert outcome.result["attack"]["shots"][0]["stun"] == 6
    assert "Galbraith attacks: [A♣] 9♦" in str(outcome)
    assert fight.do("measure", from_="galbraith", to="bandit-2").result["distance"] == 6


def test_a_player_has_a_players_rights_and_view(fight):
    with pytest.raises(Refusal) as refused:
        fight.do("hold", actor="galbraith", as_="smiley")
    assert refused.value.code == "not-allowed"
    assert "bandit-3" in fight.view()["combatants"]
    assert "bandit-3" not in fight.view(as_=[])["combatants"]
    assert fight.view(as_="Smiley")["combatants"]["smiley"]["yours"]


def test_changing_what_it_hands_out_changes_no_fight(fight):
    fight.view()["combatants"]["smiley"]["at"][0] = 9
    assert fight.view()["combatants"]["smiley"]["at"] == [0, 5]


def test_a_fight_is_saved_checked_and_loaded(fight, tmp_path):
    path = tmp_path / "saved.yaml"
    path.write_text(fight.scenario(), encoding="utf-8")
    assert check(path) == []
    assert Fight.load(str(path)).view()["started"] is False
    assert "Reckless Move" in fight.report()
    path.write_text(fight.scenario().replace("phase: 8", "phase: 9"), encoding="utf-8")
    assert [line.split(": ", 1)[1] for line in check(path)] == ["state.phase: expected 9, got 8."]


@pytest.mark.parametrize(
    "attempt", [lambda: Fight.example("street-fihgt"), lambda: Fight([]), lambda: Fight.load("missing.yaml")]
)
def test_bad_input_is_a_refusal(attempt):
    with pytest.raises(Refusal) as refused:
        attempt()
    assert refused.value.code == "invalid"
