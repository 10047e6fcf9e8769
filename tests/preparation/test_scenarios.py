"""`count`, `extends`, `notes` and `include`, and what is done before the start."""

import pytest

from phasekeeper import Fight, Refusal, simulate
from phasekeeper.formats.scenario import load_scenario, parse_scenario
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.formats.staging import staged
from tests.formats.scenario_text import failures
from tests.preparation.files import AMBUSH, AMBUSH_FILES, PARTY, write

ADA = {"profile": "gunslinger", "at": [0, 0]}
#: A room of 3 by 2 squares from [5, 2], with a door in its west wall.
ROOM = [
    {"from": [5, 2], "to": [8, 2]},
    {"from": [8, 2], "to": [8, 4]},
    {"from": [8, 4], "to": [5, 4]},
    {"from": [5, 4], "to": [5, 2], "door": "closed"},
]


def cast(combatants, rules="99-towers", **more):
    return Fight({"rules": rules, "combatants": combatants, **more}).view()["combatants"]


def bandits(count, **more):
    return {"bandit": {"profile": "bandit", "at": [5, 2], "count": count, **more}}


def test_a_count_makes_numbered_copies_on_the_nearest_squares():
    found = cast({"ada": ADA} | bandits(6), map={"size": [12, 8]})
    assert list(found) == ["ada", *(f"bandit-{number}" for number in range(1, 7))]
    assert found["bandit-6"]["name"] == "Bandit 6"
    squares = [each["at"] for each in found.values()][1:]
    assert squares == [[5, 2], [5, 1], [4, 2], [6, 2], [5, 3], [4, 1]]
    assert list(cast({"ada": ADA} | bandits(0))) == ["ada"]
    assert list(cast(bandits(1))) == ["bandit-1"]


def test_copies_keep_behind_walls_and_off_props_and_other_people():
    room = {"size": [12, 8], "walls": ROOM, "props": [{"at": [6, 2], "cover": "soft"}]}
    guard = {"guard": {"profile": "knight", "at": [5, 3]}}
    found = cast(bandits(4) | guard, map=room)
    assert sorted(each["at"] for each in found.values()) == [[5, 2], [5, 3], [6, 3], [7, 2], [7, 3]]
    with pytest.raises(Refusal, match=r"bandit\.count: Only 4 more fit"):
        cast(bandits(5) | guard, map=room)


@pytest.mark.parametrize("grid", ["square", "hex-odd-rows", "gridless"])
def test_large_copies_and_two_groups_never_overlap(grid):
    ogres = {"ogre": {"profile": "bandit", "at": [6, 3], "span": [2, 2], "count": 5}}
    encounter = open_encounter(
        read_setup(
            {"rules": "99-towers", "map": {"size": [14, 10], "grid": grid}, "combatants": bandits(9) | ogres}
        )
    )
    everyone, under = encounter.state["combatants"].values(), encounter.ground.grid.cells
    cells = [cell for each in everyone for cell in under(tuple(each["at"]), tuple(each["span"]), "ellipse-1")]
    assert len(everyone) == 14
    assert len(cells) == len(set(cells))


def test_a_count_works_in_every_game_and_without_squares():
    assert list(cast({"thug": {"profile": "thug", "count": 2}}, "tactics")) == ["thug-1", "thug-2"]
    assert list(cast({"thug": {"profile": "thug", "count": 2}}, "battle-moves")) == ["thug-1", "thug-2"]


@pytest.mark.parametrize(
    ("combatants", "said"),
    [
        (bandits(2) | {"bandit-2": ADA}, 'makes a "bandit-2", and there is one already'),
        (bandits(150) | {"rat": {"count": 150}}, "300 combatants, past the limit of 200"),
        (bandits(-1), "from 0 to 200"),
        (bandits(2, at=[40, 2]), "is off the map"),
    ],
)
def test_a_bad_count_is_refused(combatants, said):
    with pytest.raises(Refusal, match=said):
        cast(combatants, map={"size": [30, 30]})


def test_a_profile_extends_another_and_only_the_gm_sees_its_notes():
    profiles = {
        "chief": {"extends": "Veteran", "stats": {"STUN": 30}, "armor": None, "notes": "Owes Ada money"},
        "veteran": {"extends": "bandit", "stats": {"PA": 5}, "armor": "light", "weapons": ["longblade"]},
        "bandit": {"stats": {"PD": 4}},
    }
    combatants = {"ada": ADA, "boss": {"profile": "chief", "at": [3, 3]}}
    options = {"players_see_npc_values": True}
    fight = Fight(
        {
            "rules": "99-towers",
            "packs": [{"profiles": profiles}],
            "combatants": combatants,
            "options": options,
        }
    )
    boss = fight.view()["combatants"]["boss"]
    assert [boss["stats"][stat] for stat in ("STUN", "PA", "PD", "SPD")] == [30, 5, 4, 5]
    assert (boss["profile"]["armor"], [*boss["weapons"]], boss["notes"]) == (
        None,
        ["longblade"],
        "Owes Ada money",
    )
    fight.do("set", actor="boss", notes="Paid up")
    assert "Paid up" in str(fight.view())
    assert "Paid up" not in str(fight.view(as_="ada"))


@pytest.mark.parametrize(
    ("profiles", "said"),
    [
        ({"a": {"extends": "b"}, "b": {"extends": "a"}}, "circle: a extends b extends a"),
        ({"bandit": {"extends": "bandit"}}, "circle: bandit extends bandit"),
        ({"a": {"extends": "bandet"}}, 'Did you mean "bandit"'),
    ],
)
def test_a_bad_extends_is_refused(profiles, said):
    with pytest.raises(Refusal, match=said):
        cast({}, packs=[{"profiles": profiles}])


def test_a_party_is_included_placed_and_thinned_by_the_scenario(tmp_path):
    files = {
        "ambush.yaml": AMBUSH.replace("party.yaml", "[folk/party.yaml, folk/rules.yaml]") + "  bo: null\n",
        "folk/party.yaml": PARTY + "packs: ../weapons.csv\ninclude: rules.yaml\n",
        "folk/rules.yaml": "options: {hearts: once}\n",
        "weapons.csv": AMBUSH_FILES["weapons.csv"],
    }
    scenario = load_scenario(write(tmp_path, files))
    assert list(scenario.setup["combatants"]) == ["ada", "bandit-1", "bandit-2"]
    assert scenario.setup["combatants"]["ada"] == {
        "profile": "gunslinger",
        "weapons": ["colt-45"],
        "at": [1, 2],
    }
    assert (scenario.setup["options"]["hearts"], len(scenario.inline["packs"])) == ("once", 1)


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        (
            {"party.yaml": PARTY + "include: ambush.yaml"},
            r"circle: \S*party.yaml includes \S*ambush.yaml includes",
        ),
        (
            {"party.yaml": PARTY + "include: ./party.yaml"},
            r"party.yaml:4: include\[0\]: These files go in a circle",
        ),
        ({"party.yaml": PARTY.replace("knight", "nite")}, r"party.yaml:3: combatants.bo.profile"),
        ({"party.yaml": PARTY + "rules: tactics"}, r"party.yaml:4: rules: This is for tactics"),
        ({"party.yaml": PARTY + "option: {}"}, r'party.yaml:4: option: Unknown key. Did you mean "options"'),
        ({"ambush.yaml": AMBUSH.replace("[1, 2]", "[1, 20]")}, r"ambush.yaml:7: combatants.ada.at"),
        (
            {"ambush.yaml": AMBUSH.replace("count", "armor: tin, count")},
            r"^\S*ambush.yaml:8: combatants.bandit.armor.*$",
        ),
        ({"ambush.yaml": AMBUSH.replace("party.", "parti.")}, r'ambush.yaml:3: .* Did you mean "party.yaml"'),
        ({"weapons.csv": "Weapon,Damage\nColt .45,lots"}, r"weapons.csv:2: Row 2, column B \(Damage\)"),
    ],
)
def test_a_fault_is_put_in_the_file_that_has_it(tmp_path, changed, said):
    with pytest.raises(Refusal, match=said):
        load_scenario(write(tmp_path, AMBUSH_FILES | changed))


def test_the_service_never_reads_an_included_file():
    with pytest.raises(Refusal, match="can't be included here"):
        Fight({"rules": "99-towers", "include": "party.yaml"})


def _prepared_by_hand():
    fight = Fight(
        {"rules": "99-towers", "seed": 4, "map": {"size": [12, 8], "walls": ROOM}, "combatants": bandits(3)}
    )
    fight.do("edit-map", props=[{"at": [1, 1], "cover": "hard"}])
    fight.do("add", actor="ada", **ADA)
    fight.do("door", wall=next(iter(fight.view()["doors"])), state="open")
    fight.do("set", actor="ada", stats={"PD": "+2"}, weapons=["pistol"], ammo={"pistol": 2})
    fight.do("damage", targets=["ada"], stun=5)
    fight.do("add-condition", actor="bandit-1", condition="dazed")
    fight.do("set-behavior", targets=["bandit-2"], behavior="sentry")
    fight.do("remove", actor="bandit-3")
    fight.do("options", hearts="once")
    fight.do("set", actor="ada", at=[9, 7])
    fight.do("undo")
    return fight


def test_an_export_has_what_was_done_before_the_start_as_its_set_up():
    fight = _prepared_by_hand()
    before, simulated = fight.view()["combatants"], fight.simulate(30, seed=1)
    fight.do("start")
    fight.do("delay", actor=fight.view()["up"])
    scenario = parse_scenario(fight.scenario(), "export.yaml")
    assert [step.command["do"] for step in scenario.steps] == ["start", "delay"]
    assert failures(scenario) == []
    assert Fight(scenario.inline).view()["combatants"] == before
    assert scenario.inline["map"]["props"][0]["at"] == [1, 1]
    assert simulate(scenario.inline, fights=30, seed=1) | {"seconds": 0} == simulated | {"seconds": 0}


def test_an_undo_back_past_the_start_keeps_its_steps_and_they_still_count():
    fight = _prepared_by_hand()
    for command in ("start", "undo", "undo", "redo", "redo"):
        fight.do(command)
    scenario = parse_scenario(fight.scenario(), "export.yaml")
    assert scenario.steps[0].command["do"] == "edit-map"
    assert failures(scenario) == []
    inline, notices = staged(scenario)
    assert (inline["options"]["hearts"], inline["map"]["props"][0]["cover"]) == ("once", "hard")
    assert notices[0].startswith("The set-up includes")


def test_wounds_that_were_carried_in_and_then_corrected_stay_corrected():
    carried = {"ada": {"stun": 4, "conditions": {"bleeding": {}}}}
    fight = Fight({"rules": "99-towers", "combatants": {"ada": ADA} | bandits(1), "carried": carried})
    fight.do("set", actor="ada", stun=11)
    again = Fight(parse_scenario(fight.scenario(), "export.yaml").inline)
    again.do("start")
    ada = again.view()["combatants"]["ada"]
    assert (ada["stun"], [*ada["conditions"]]) == (11, ["bleeding"])
