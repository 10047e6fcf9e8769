"""Skill flips, doors, and the GM's damage and healing."""

import pytest

from tests.towers.table import Table, npc, pc, started

SKILLS = {"stealth": {"rank": 2, "aspect": "SS"}, "notice": 1}


def sneak(**fields):
    return started({"x": npc(9, SP=3), "a": pc(0, SS=2, skills=SKILLS, **fields)})


def test_a_skill_gives_its_rank_and_aspect_and_costs_no_phases():
    table = sneak()
    result = table.do("skill-flip", "a", by="a", skill="Stealth", shift=-1, dtn=10)
    assert len(result["attempt"]["flip"]["cards"]) == 2
    for dtn, success in ((10, True), (11, False)):
        table.do("reshuffle")
        result = table.do("skill-flip", "a", skill="stealth", shift=-1, dtn=dtn, flips={"a": ["9C", "2C"]})
        assert (result["value"], result["success"]) == (10, success)
    assert (table["up"], table["a"]["next"], table["decks"]["a"]["left"]) == ("x", 101, 50)


@pytest.mark.parametrize(
    ("mine", "aspect", "success"),
    [("10C", "SS", False), ("JC", "SS", True), ("9C", "PD", False), ("8C", "SPD", True)],
)
def test_an_opposed_tie_goes_to_the_higher_aspect(mine, aspect, success):
    rival = {"actor": "x", "cards": 1, "aspect": "SP"}
    flips = {"a": [mine], "gm": ["10D" if aspect == "SPD" else "9D"]}
    assert (
        sneak().do("skill-flip", "a", cards=1, aspect=aspect, against=rival, flips=flips)["success"]
        == success
    )


def test_a_full_tie_goes_to_whoever_began():
    flips = {"a": ["9C"], "gm": ["9D"]}
    assert sneak().do("skill-flip", "a", cards=1, against={"actor": "x", "cards": 1}, flips=flips)["success"]


@pytest.mark.parametrize(
    ("conditions", "count"), [(["dazed"], 1), (["dazed", "entangled"], 0), (["prone"], 2)]
)
def test_dazed_and_entangled_each_cost_a_card(conditions, count):
    assert (
        sneak(conditions=conditions).do("skill-flip", "a", skill="stealth")["attempt"]["flip"]["count"]
        == count
    )


def test_it_works_before_the_start_and_while_a_decision_is_owed():
    assert "value" in Table({"a": pc(0)}).do("skill-flip", "a", cards=1)
    table = started({"a": pc(0), "x": npc(1)})
    table.do("attack", "a", target="x", weapon="pistol")
    table.do("skill-flip", "a", cards=1)
    assert table["waiting"] == [{"actor": "x", "decision": "opportunity-attack"}]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"skill": "stelth"},
        {"cards": 1, "aspect": "XX"},
        {"cards": 1, "dtn": 3, "against": {"actor": "x", "cards": 1}},
    ],
)
def test_an_unclear_flip_is_refused(fields):
    assert sneak().refused("skill-flip", "a", **fields) == "invalid"


def test_a_player_cant_flip_for_an_npc_nor_learn_of_a_hidden_rival():
    table, rival = sneak(), {"actor": "x", "cards": 1}
    assert table.refused("skill-flip", "a", by="a", cards=1, against=rival) == "not-allowed"
    table.do("set", "x", hidden=True)
    assert table.decide("skill-flip", "a", cards=1, against=rival).entry.public is None
    assert {deck["left"] for deck in table.view("a")["decks"].values()} == {52}


def by_a_door(x=4, **door):
    return started(
        {"a": pc(x), "x": npc(20)},
        walls=[{"from": [5, 5], "to": [5, 6], "name": "gate", "door": "closed", **door}],
    )


def test_a_player_opens_and_closes_a_door_for_2_phases():
    table = by_a_door()
    for state, phase in (("open", 3), ("closed", 5)):
        table.do("use-door", "a", by="a", wall="gate")
        assert (table["doors"]["gate"], table["phase"]) == (state, phase)


@pytest.mark.parametrize(
    ("x", "door", "code"),
    [(2, {}, "out-of-reach"), (4, {"door": "locked"}, "not-allowed"), (4, {"secret": True}, "invalid")],
)
def test_a_far_locked_or_secret_door_is_refused(x, door, code):
    assert by_a_door(x, **door).refused("use-door", "a", by="a", wall="gate") == code


def test_a_players_offers_dont_tell_a_locked_door_from_a_closed_one():
    assert by_a_door(door="locked").view("a") == by_a_door().view("a")


def test_the_gms_damage_is_resisted_and_can_defeat_whoever_is_up():
    table = started({"a": pc(0, ER=2, STUN=5), "x": npc(9, ER=1, IR=4)})
    table.do("damage", targets=["x"], stun=5, lethal=2, resisted_by="IR")
    table.do("damage", targets=["a", "x"], stun=7)
    assert (table["x"]["stun"], table["x"]["lethal"], table["a"]["defeated"], table["up"]) == (
        43,
        8,
        True,
        "x",
    )
    table.do("heal", targets=["a", "x"], stun=9, lethal=1)
    assert (table["x"]["stun"], table["x"]["lethal"], table["a"]["stun"], table["a"]["defeated"]) == (
        50,
        9,
        5,
        True,
    )
    assert table.refused("damage", targets=["x", "nobody"], stun=1) == "invalid"


@pytest.mark.parametrize("name", ["heal", "damage", "react", "skill-flip", "use-door", "trip"])
def test_a_packs_own_action_wins_over_a_newer_one_of_its_name(name):
    own = {"actions": {name: {"cost": 4, "regain_stun": 3}}}
    table = started({"a": pc(0, stun=10), "x": npc(9)}, packs=[own, {"builtin": "powers"}])
    assert [each["group"] for each in table["offers"] if each["command"]["do"] == name] == ["turn"]
    table.do(name, "a", by="a")
    assert (table["a"]["stun"], table["a"]["next"]) == (13, 5)
    # The GM's own is still on offer, under its other name.
    (heal,) = [
        each["command"] for each in table["offers"] if each["label"] == {"template": "Heal", "values": {}}
    ]
    table.do(**heal, targets=["a"], stun=1)
    assert table["a"]["stun"] == 14
