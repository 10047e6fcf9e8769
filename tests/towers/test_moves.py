import pytest

from tests.towers.table import npc, pc, started

HIT = {"flips": {"gm": ["KC", "2C"], "a": ["2D"]}}


def owed(table):
    return [each["actor"] for each in table["waiting"]]


def test_a_charge_ends_with_three_steps_in_one_direction():
    table = started({"a": pc(0), "x": npc(5, 6)})
    bent = [[1, 5], [2, 5], [3, 5], [4, 6]]
    assert table.refused("charge", "a", target="x", weapon="knife", path=bent) == "charge-not-straight"
    assert table.refused("charge", "a", target="x", weapon="pistol", to=[3, 5]) == "missing-trait"
    assert table.refused("charge", "a", target="x", weapon="knife", to=[3, 5]) == "out-of-reach"
    assert table.refused("charge", "a", target="x", weapon="knife", to=[0, 5]) == "invalid"
    assert table.do("charge", "a", target="x", weapon="knife", to=[4, 6])["path"] == [
        [1, 6],
        [2, 6],
        [3, 6],
        [4, 6],
    ]


def test_a_charge_with_no_square_finds_the_nearest():
    table = started({"a": pc(0), "x": npc(5), "far": npc(20)})
    assert table.refused("charge", "a", target="far") == "out-of-reach"
    result = table.do("charge", "a", target="x")
    assert (result["moved"], result["weapon"], result["cost"]) == (4, "knife", 8)


def test_a_charge_shoots_through_the_door_that_it_opens():
    walls = [{"from": [2, 0], "to": [2, 12], "door": "closed", "name": "gate"}]
    table = started(
        {"a": pc(0, traits=["charging-fire"]), "x": npc(9)}, walls=walls, options={"door_cost": 2}
    )
    result = table.do("charge", "a", target="x", weapon="pistol", to=[2, 5], open_doors=True)
    assert (result["attack"]["cover"], result["cost"], table["doors"]) == ("none", 10, {"gate": "open"})
    table.do("undo")
    assert table["doors"] == {"gate": "closed"}


@pytest.mark.parametrize(
    ("conditions", "combat", "reckless"), [([], 5, 10), (["entangled"], 2, 4), (["prone"], 1, 2)]
)
def test_how_far_each_move_goes(conditions, combat, reckless):
    for do, most in (("combat-move", combat), ("reckless-move", reckless)):
        table = started({"a": pc(0, conditions=conditions)})
        assert table.refused(do, "a", to=[most + 1, 5]) == "too-far"
        assert table.do(do, "a", to=[most, 5])["moved"] == most


def test_the_gm_can_overrule_distance_and_walls():
    table = started({"a": pc(0)}, walls=[{"from": [20, 0], "to": [20, 12]}])
    assert table.do("combat-move", "a", to=[9, 5], overrule=True)["moved"] == 9
    assert table.do("combat-move", "a", to=[21, 5], overrule=True)["overruled"][0]["code"] in (
        "no-path",
        "too-far",
    )
    assert table["a"]["at"] == [21, 5]
    assert table.refused("combat-move", "a", to=[90, 5], overrule=True) in ("no-path", "too-far")


def test_walking_into_reach_offers_nothing_and_leaving_it_pauses_the_move():
    table = started({"a": pc(0), "x": npc(4)})
    table.do("combat-move", "a", to=[3, 5])
    assert table["waiting"] == []
    table.do("combat-move", "a", to=[0, 5])
    assert (table["waiting"], table["a"]["at"]) == (
        [{"actor": "x", "decision": "opportunity-attack"}],
        [3, 5],
    )
    assert table.refused("delay", "a") == "still-waiting"
    assert table.refused("opportunity-attack", "x", weapon="pistol") == "invalid"
    assert table.refused("decline", "a") == "not-allowed"
    assert table.do("opportunity-attack", "x", weapon="knife", **HIT)["attack"]["shots"][0]["stun"] == 3
    assert (table["a"]["at"], table["a"]["next"], table["x"]["next"]) == ([0, 5], 11, 101)


def test_each_enemy_along_the_path_gets_one_offer_where_it_is_passed():
    table = started({"a": pc(0), "x": npc(2, 6), "y": npc(6, 6), "z": npc(6, 4)})
    table.do("reckless-move", "a", path=[[x, 5] for x in range(1, 10)])
    assert (owed(table), table["a"]["at"]) == (["x"], [1, 5])
    table.do("decline", "x")
    assert (owed(table), table["a"]["at"]) == (["y", "z"], [5, 5])
    assert table.do("opportunity-attack", "z")["attack"]["shots"][0]["defense_cards"] == 0
    assert table.do("decline", "y")["moved"] == 9


def test_a_mover_who_falls_stays_where_it_was_struck():
    table = started({"a": pc(0, stun=1), "x": npc(3, 6), "y": npc(3, 4)})
    table.do("combat-move", "a", path=[[x, 5] for x in range(1, 6)])
    table.do("opportunity-attack", "x", **HIT)
    assert (table["a"]["at"], table["a"]["defeated"], table["waiting"], table["up"]) == (
        [2, 5],
        True,
        [],
        "x",
    )


def test_a_door_opened_on_the_way_can_bring_an_enemy_into_reach():
    walls = [{"from": [2, 0], "to": [2, 12], "door": "closed", "name": "gate"}]
    table = started({"a": pc(1, 3), "x": npc(1, 5)}, walls=walls)
    table.do("combat-move", "a", path=[[2, 3], [2, 4], [3, 4]], open_doors=True)
    assert (owed(table), table["a"]["at"]) == (["x"], [2, 4])


def test_to_prefers_the_way_that_provokes_least():
    table = started({"a": pc(0), "x": npc(2, 6)})
    table.do("combat-move", "a", to=[4, 4])
    assert (table["waiting"], table["a"]["at"]) == ([], [4, 4])


@pytest.mark.parametrize(
    ("enemy", "scenario"),
    [
        ({"flat_footed": True}, {}),
        ({"weapons": ["pistol"]}, {}),
        ({"stun": 0}, {}),
        ({"reserve": True}, {}),
        ({"side": "us"}, {}),
        ({}, {"walls": [{"from": [6, 0], "to": [6, 12], "kind": "window"}]}),
        ({}, {"options": {"opportunity_attacks": False}}),
    ],
)
def test_who_gets_no_opportunity_attack(enemy, scenario):
    table = started({"a": pc(5), "x": npc(6, **enemy)}, **scenario)
    table.do("combat-move", "a", to=[2, 5])
    assert table["a"]["at"] == [2, 5]


def test_shooting_and_reloading_provoke_but_not_with_pistol_mastery_or_in_melee():
    for traits, expected in (([], ["x"]), (["pistol-mastery"], [])):
        for do, fields in (("attack", {"target": "x", "weapon": "pistol"}), ("reload", {})):
            table = started({"a": pc(5, traits=traits), "x": npc(6)})
            table.do(do, "a", **fields)
            assert owed(table) == expected
    table = started({"a": pc(5), "x": npc(6)})
    table.do("attack", "a", target="x", weapon="knife")
    table.do("attack", "a", target="x", weapon="pistol")
    assert table["a"]["ammo"] == {"pistol": 6}
    assert table.do("decline", "x")["attack"]["actor"] == "a"
    assert table["a"]["ammo"] == {"pistol": 5}


def test_a_reckless_movers_own_opportunity_attack_is_a_card_short():
    table = started({"x": npc(9), "a": pc(5)}, {"x": 1, "a": 2})
    table.do("reckless-move", "x", to=[6, 5])
    table.do("combat-move", "a", to=[2, 5])
    assert table.do("opportunity-attack", "x")["attack"]["cards"] == 1


@pytest.mark.parametrize(("effects", "cards"), [([], 3), ([{"inflict": "dazed"}], 2)])
def test_a_shot_counts_what_the_blow_that_it_provoked_did(effects, cards):
    table = started(
        {"a": pc(5), "x": npc(6, weapons=["cosh"])},
        options={"npc_opportunity_attacks": "automatic"},
        packs=[{"weapons": {"cosh": {"damage": 1, "effects": effects}}}],
    )
    flips = {"gm": ["KC", "2C", "3C"], "a": ["2D", "3D", "4D", "5D"][: 1 + cards]}
    assert table.do("attack", "a", target="x", weapon="pistol", flips=flips)["attack"]["cards"] == cards


def test_npcs_can_strike_without_being_asked():
    table = started({"a": pc(5), "x": npc(6)}, options={"npc_opportunity_attacks": "automatic"})
    result = table.do("combat-move", "a", to=[2, 5], **HIT)
    assert (result["opportunity_attacks"][0]["actor"], table["a"]["stun"], table["a"]["at"]) == (
        "x",
        47,
        [2, 5],
    )


@pytest.mark.parametrize(
    "correction", [{"do": "remove"}, {"do": "set", "stun": 0}, {"do": "set", "at": [9, 9]}]
)
def test_a_correction_that_voids_an_offer_lets_the_move_go_on(correction):
    table = started({"a": pc(5), "x": npc(6)})
    table.do("combat-move", "a", to=[2, 5])
    table.do(actor="x", **correction)
    assert (table["waiting"], table["a"]["at"], table["a"]["next"]) == ([], [2, 5], 6)


def test_a_drag_is_offered_as_each_move_that_it_can_be():
    table = started({"a": pc(0), "x": npc(5), "y": npc(1, 6)})

    def kinds(to):
        offers = table.do("propose", "a", by="a", to=to)["offers"]
        return [(each["command"]["do"], each["lands"], each["provokes"]) for each in offers]

    assert kinds([4, 5]) == [("combat-move", 6, ["y"]), ("reckless-move", 8, ["y"]), ("charge", 9, ["y"])]
    assert [kind[0] for kind in kinds([7, 1])] == ["reckless-move"]
    assert kinds([30, 5]) == []


@pytest.mark.parametrize(
    "correction",
    [
        {"do": "remove", "actor": "far"},
        {"do": "set", "actor": "far", "at": None},
        {"do": "set", "actor": "far", "stun": 0},
        {"do": "set", "actor": "a", "weapons": []},
    ],
)
def test_a_paused_attack_that_can_no_longer_be_made_is_lost(correction):
    table = started({"a": pc(5), "x": npc(6), "far": npc(0)})
    table.do("attack", "a", target="far", weapon="pistol")
    table.do(**correction)
    assert "lost" in table.do("decline", "x")["resumed"]
    assert table["a"]["next"] == 6


def test_the_gm_can_ask_what_a_drag_would_be_if_overruled():
    table = started({"a": pc(0)})
    assert table.refused("propose", "a", by="a", to=[30, 5], overrule=True) == "not-allowed"
    offer = table.do("propose", "a", to=[30, 5], overrule=True)["offers"][0]
    assert table.do(**offer["command"])["moved"] == 30


def test_reach_is_surveyed_only_so_far_but_a_longer_move_is_legal():
    table = started({"a": pc(0, SPD=5000)})
    assert max(x for x, _ in table.do("survey", "a")["reach"]["combat-move"]) == 40
    assert table.do("combat-move", "a", to=[49, 5])["moved"] == 49
