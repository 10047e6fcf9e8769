"""`balance`, sweeps, evenings, and the same from Python."""

import json

import pytest

import phasekeeper
from phasekeeper import Fight, Refusal, balance, simulate, sweep
from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.preparation.balance import Balancer
from phasekeeper.preparation.changes import Draft
from phasekeeper.service.simulation import _balanced
from tests.preparation.files import AMBUSH_FILES, write

STREET = EXAMPLES / "street-fight.yaml"
MARKUP = "<img src=x onerror=alert(1)>"


def duel(ada=(), bandit=(), **more):
    combatants = {
        "ada": {"profile": "gunslinger", "at": [0, 1], **dict(ada)},
        "bandit": {"profile": "bandit", "at": [6, 1], **dict(bandit)},
    }
    return {"rules": "99-towers", "map": {"size": [9, 3]}, "combatants": combatants, **more}


def players(summary):
    return summary["chances"]["players"]["share"]


def json_of(output):
    return json.loads(output[output.index("{") :])


def test_simulating_every_count_confirms_the_one_found_on_the_street(run):
    words = "--vary", "bandit-1", "--side", "Strangers", "--win", "0.6", "--seed", 1, "--json"
    found = json_of(run("balance", STREET, *words))
    runs = sweep(STREET, "bandit-1.count", [1, 2, 3], fights=400, seed=2)
    chances = {each["value"]: each["chances"]["strangers"]["share"] for each in runs}
    assert found["count"] == min(chances, key=lambda count: abs(chances[count] - 0.6))
    assert found["chance"] == pytest.approx(chances[found["count"]], abs=0.08)
    fights = {point["count"]: point["fights"] for point in found["curve"]}
    assert fights[found["count"]] > 5 * fights[1]
    assert all(point["low"] <= point["chance"] <= point["high"] for point in found["curve"])


def test_allies_raise_the_chance_and_a_stat_can_be_varied():
    outnumbered = duel(bandit={"count": 4})
    outnumbered["combatants"]["guard"] = {"profile": "bandit", "side": "players", "at": [1, 1], "count": 0}
    found = balance(outnumbered, "guard", win=0.8, seed=1, fights=100)
    curve = [point["chance"] for point in found["curve"]]
    assert found["count"] >= 2
    assert curve[0] < 0.3 < 0.8 < curve[-1]
    tougher = balance(duel(), "bandit.stats.PD", win=0.5, seed=1, fights=100)
    assert tougher["value"] > tougher["present"] == 2
    assert "count" not in tougher
    assert max(point["fights"] for point in balance(outnumbered, seed=1, fights=30)["curve"]) == 30


def test_where_the_players_always_win_the_best_stat_is_the_strongest():
    assert balance(duel(bandit={"weapons": []}), "bandit.stats.PA", seed=1, fights=20)["value"] == 13


def test_it_says_so_when_no_count_comes_near_and_stops_where_there_is_no_room():
    harmless = duel(bandit={"stats": {"STUN": 1}, "weapons": []}, map={"size": [7, 2]})
    harmless["combatants"]["ada"] |= {"stats": {"ER": 30, "LETHAL": 500}, "weapons": ["longblade"]}
    found = balance(harmless, seed=1, fights=20)
    assert (found["near"], found["count"], found["chance"]) == (False, 13, 1)
    assert found["verdict"].startswith("Nothing from 1 to 13 comes near 50%")


def test_it_gives_what_it_has_when_time_runs_out():
    found = Balancer(duel(), None, None, 0.5, 1).run(seconds=0)
    assert (found["finished"], found["fights"]) == (False, 1)


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"vary": "bandet"}, 'Did you mean "bandit"'),
        ({"side": "player"}, 'Did you mean "players"'),
        ({"vary": "bandit.name"}, "no whole number"),
        ({"win": 60}, "win: Expected a number from 0 to 1"),
        ({"changes": {"packs.weapons.pistl.damage": 3}}, 'Did you mean "pistol"'),
    ],
)
def test_a_bad_question_is_refused(asked, said):
    with pytest.raises(Refusal, match=said):
        balance(duel(), **asked)


def test_balance_draws_its_curve_and_writes_a_scenario_that_stands_alone(run, home):
    ambush = AMBUSH_FILES["ambush.yaml"].replace("count: 2", f"count: 2, name: '{MARKUP}'")
    file = write(home, AMBUSH_FILES | {"ambush.yaml": ambush})
    words = (
        "balance",
        file,
        "--win",
        "30%",
        "--seed",
        1,
        "--fights",
        40,
        "--html",
        "r.html",
        "--export",
        "fair.yaml",
    )
    printed = run(*words)
    assert 'the column "Cost" means nothing here' in printed
    assert "●" in printed
    report = (home / "r.html").read_text("utf-8")
    assert report.count("<circle") == report.count('class="whisker"') >= 2
    assert MARKUP not in report
    fair = load_scenario(home / "fair.yaml")
    assert fair.files == []
    assert f"--set bandit.count={len(fair.setup['combatants']) - 2}." in printed
    assert "already there" in run(*words, code=2)
    assert "would be written over" in run("simulate", file, "--html", "weapons.csv", code=2)


@pytest.mark.parametrize("stat", ["STUN", "LETHAL", "MANA"])
@pytest.mark.parametrize(("left", "maximum", "then"), [(12, 20, 20), (9, 20, 17), (9, 5, 2)])
def test_a_wound_that_is_written_out_stays_the_same_as_its_maximum_changes(stat, left, maximum, then):
    draft = Draft(duel(bandit={"stats": {stat: 12}, stat.lower(): left, "count": 2}))
    change = f"bandit.stats.{stat}", maximum

    def found(*changes):
        return Fight(draft.changed(changes)).view()["combatants"]["bandit-2"][stat.lower()]

    assert found(change) == then
    assert found((f"bandit.{stat.lower()}", 1), change) == found(change, (f"bandit.{stat.lower()}", 1)) == 1


@pytest.mark.parametrize(
    "changes",
    [
        {"packs.profiles.bandit.stats.STUN": 30},
        {"bandit.stats": {"STUN": 30}},
        {"packs.profiles.ogre": {"stats": {"STUN": 30}}, "bandit.profile": "ogre"},
        {"bandit.count": 3, "packs.profiles.bandit.stats.STUN": 30},
        {"bandit-2.stats.PD": 1, "bandit.Stats.stun": "30"},
    ],
    ids=" ".join,
)
@pytest.mark.parametrize(("left", "then"), [(15, 30), (11, 26)])
def test_a_wound_stays_the_same_whatever_changes_its_maximum(changes, left, then):
    draft = Draft(duel(bandit={"stun": left, "count": 2}))
    _, *bandits = Fight(draft.changed([*changes.items()])).view()["combatants"].values()
    assert {each["stun"] for each in bandits} == {then}


@pytest.mark.parametrize(("left", "most", "then"), [(3, 8, 1), (3, 14, 2), (3, 0, 0), (0, 8, 0)])
def test_a_lower_maximum_doesnt_fell_someone_wounded(left, most, then):
    changed = Draft(duel(bandit={"stun": left})).changed([("bandit.stats.STUN", most)])
    assert Fight(changed).view()["combatants"]["bandit"]["stun"] == then


@pytest.mark.parametrize(("stat", "then"), [("STUN", 1), ("LETHAL", 1), ("MANA", 0)])
def test_only_mana_falls_to_nothing_with_its_maximum(stat, then):
    draft = Draft(duel(bandit={"stats": {stat: 12}, stat.lower(): 9}))
    changed = draft.changed([(f"bandit.stats.{stat}", 2)])
    assert Fight(changed).view()["combatants"]["bandit"][stat.lower()] == then


def test_a_wounded_npcs_stun_can_be_balanced():
    found = balance(duel(bandit={"stun": 5}), "bandit.stats.STUN", seed=1, fights=4)
    assert found["curve"][0]["value"] == 1


def test_a_full_gun_stays_full_and_another_keeps_its_shots():
    draft = Draft(duel(ada={"weapons": {"a": "pistol", "b": "pistol"}, "ammo": {"a": 6, "b": 2}}))
    changed = draft.changed([("packs.weapons.pistol.shots", 9)])
    assert Fight(changed).view()["combatants"]["ada"]["ammo"] == {"a": 9, "b": 2}


def test_a_change_reaches_into_packs_and_through_profiles():
    packs = [{"profiles": {"veteran": {"extends": "bandit"}}}]
    scenario = duel(bandit={"profile": "veteran", "count": 2}, packs=packs)
    changes = [
        ("bandit-2.stats.PD", 7),
        ("bandit.stats.SPD", 9),
        ("packs.profiles.bandit.stats.PA", 6),
        ("Weapons.Heavy Pistol.Damage", 11),
    ]
    found = Fight(Draft(scenario).changed(changes)).view()["combatants"]
    stats = [
        [found[name]["stats"][stat] for stat in ("PA", "PD", "SPD")] for name in ("bandit-1", "bandit-2")
    ]
    assert stats == [[6, 2, 9], [6, 7, 9]]
    assert found["ada"]["weapons"]["right"]["damage"] == 11


def test_those_written_out_one_by_one_are_counted_as_one_sort():
    street = Draft(load_scenario(STREET).inline)
    before, fewer, more = (
        Fight(street.changed([("bandit.count", n)])).view()["combatants"] for n in (3, 1, 5)
    )
    assert list(fewer) == ["bandit-1", "smiley", "galbraith"]
    assert {name: more[name]["at"] for name in before} == {name: each["at"] for name, each in before.items()}
    assert (more["bandit-5"]["name"], more["bandit-5"]["stats"]) == ("Bandit 5", before["bandit-1"]["stats"])


def test_a_sweep_is_a_simulation_for_each_value(run, home):
    (home / "duel.json").write_text(json.dumps(duel()))
    words = "simulate", "duel.json", "--fights", 40, "--seed", 3, "--jobs", 1
    found = json_of(run(*words, "--sweep", "packs.weapons.pistol.damage=4..16:6", "--json"))
    assert [each["value"] for each in found["runs"]] == [4, 10, 16]
    alone = simulate(duel(), fights=40, seed=3, changes={"packs.weapons.pistol.damage": 16})
    assert found["runs"][2]["wins"] == alone["wins"]
    assert players(found["runs"][0]) > players(alone)
    assert "sentry" in run(*words, "--sweep", "bandit.behavior=plain,sentry")
    assert "--sweep bandit.count=1..3" in run(*words, "--set", "bandit.count=1..3", code=2)
    assert "1 to 50 values" in run(*words, "--sweep", "bandit.stats.PA=0..999", code=2)


def test_an_evening_carries_wounds_and_ammunition(run, home):
    target = {"stats": {"STUN": 1, "PD": 0, "SPD": 0}, "weapons": []}
    one_round = {
        "weapons": {"gun": {"damage": 9, "increment": 20, "shots": 50, "spare": 0}},
        "ammo": {"gun": 3},
    }
    shoot = duel(one_round | {"stats": {"SPD": 0, "PA": 12}}, target)
    evening = simulate(*[shoot] * 4, fights=20, seed=1)
    assert [stage["through"]["share"] for stage in evening["stages"]] == [1, 1, 1, 0]

    pair = duel(bandit={"count": 2})
    first, second = simulate(pair, pair, fights=200, seed=1)["stages"]
    assert first["wins"] == simulate(pair, fights=200, seed=1)["wins"]
    assert second["fights"] == first["wins"]["players"]
    assert players(second) < players(simulate(pair, fights=200, seed=2)) - 0.15

    (home / "duel.json").write_text(json.dumps(pair))
    words = "simulate", "duel.json", "duel.json", "--fights", 200, "--seed", 1
    assert json_of(run(*words, "--jobs", 2, "--json"))["stages"] == [first, second]
    assert "2. 99 Towers: what it costs" in run(*words, "--jobs", 1, "--set", "ada.stats.PD=4")


def test_an_evening_needs_a_pc_to_carry_anything():
    strangers = duel()
    strangers["combatants"]["eve"] = strangers["combatants"].pop("ada")
    with pytest.raises(Refusal, match="has no PC of an earlier fight"):
        simulate(duel(), strangers)


def test_odds_from_python_are_those_of_the_command_line(run):
    assert phasekeeper.odds(1, 1)["hit"] == "7/13"
    flags = "--two-guns", "--damage", 7, "--stun", 9, "--attack-discards", "9C,AH", "--option", "hearts=once"
    printed = json_of(run("odds", "--attack", 4, "--defense", 3, *flags, "--json"))
    more = {
        "two_guns": True,
        "damage": 7,
        "stun": 9,
        "attack_discards": ["9c", "AH"],
        "options": {"hearts": "once"},
    }
    assert phasekeeper.odds(4, 3, **more) | {"grid": printed["grid"]} == printed
    assert phasekeeper.roll_odds(2) == {"10+": "5/12", "7-9": "5/12", "6-": "1/6"}
    assert phasekeeper.exchange_odds(6, 4) == json_of(
        run("odds", "exchange", "--pool", 6, "--their-pool", 4, "--json")
    )
    with pytest.raises(Refusal, match='Did you mean "two_guns"'):
        phasekeeper.odds(1, 1, two_gun=True)


def test_making_it_so_gives_a_wounded_npc_what_was_simulated(monkeypatch):
    monkeypatch.setattr(Balancer, "run", lambda self, seconds: {"value": 30})
    scenario = duel(bandit={"stun": 5})
    asked = {"vary": "bandit.stats.STUN", "side": None, "win": 0.5}
    [command] = _balanced(scenario, asked)["commands"]
    assert (command["stats"]["STUN"], command["stun"]) == (30, 20)
