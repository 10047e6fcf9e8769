"""The hunter's chase, ruling by ruling."""

import pytest

from tests.blind.fights import Battle, npc, pc


def chase(hunters="h", prey="p", lead="same-room", options=None, hunter=None):
    return Battle(
        "hunters-chase",
        options,
        lead,
        hunters=dict.fromkeys(hunters, hunter or npc(weapon_harm=2)),
        prey=dict.fromkeys(prey, pc(weapon_harm=3)),
    )


@pytest.mark.parametrize(("lead", "position"), [("same-room", 1), ("in-sight", 2), ("out-of-sight", 4)])
def test_starting_positions(lead, position):
    fight = chase(lead=lead)
    assert (fight.each("position"), fight.battle()["gap"]) == ({"h": 0, "p": position}, position)


@pytest.mark.parametrize(
    ("actor", "points"),
    [("h", ["take-cover", "ground"]), ("h", ["tooth-and-claw", "ground"]), ("p", ["shoot-to-kill", "ground"]),
     ("p", ["tooth-and-claw"] * 2), ("p", ["hide", "ground"])],
)  # fmt: skip
def test_each_role_has_its_own_points(actor, points):
    fight = chase()
    fight.do("roll", "p", dice=[4, 4])
    assert fight.refused("spend", actor, points=points) == "invalid"


def test_hunters_resolve_before_prey_each_from_the_lowest_up():
    fight = chase("hi", "pq").place(h=5, i=1, p=3, q=0)
    assert fight.spend(h="ground", i="ground ground", p="ground", q="action")["order"] == ["i", "h", "q", "p"]
    assert (fight.each("position"), fight.battle()["gaps"]) == (
        {"h": 6, "i": 3, "p": 4, "q": 0},
        {"p": -2, "q": -6},
    )


def test_the_hunters_harm_every_prey_each_round_at_any_gap_and_only_the_mc_ends_it():
    fight = chase(prey="pq").place(p=50)
    for harm in (2, 4):
        fight.spend(h="action", p="ground", q="action")
        assert fight.each("harm") == {"h": 0, "p": harm, "q": harm}
        fight.next_round()
    assert fight.do("end")["positions"] == {"h": 0, "p": 52, "q": 1}


@pytest.mark.parametrize(("options", "harm"), [({}, 2 + 3 - 2), ({"points_add_up": False}, 2 + 2 - 1)])
def test_shooting_to_kill_and_taking_cover_add_up_for_the_side(options, harm):
    fight = chase("hi", "pqr", options=options)
    fight.spend(
        h="shoot-to-kill shoot-to-kill", i="shoot-to-kill", p="take-cover", q="take-cover", r="ground"
    )
    assert fight.each("harm") == {"h": 0, "i": 0, "p": harm, "q": harm, "r": harm}


def test_armor_piercing_ignores_cover_too():
    fight = chase(hunter=npc(weapon_harm=2, ap=True))
    fight.spend(h="ground", p="take-cover take-cover")
    assert fight.each("harm")["p"] == 2


@pytest.mark.parametrize(("spent", "drop_back", "position"), [("ground", False, 1), ("action", True, 0)])
def test_a_strike_needs_a_hunter_at_the_same_position_and_comes_before_their_harm(spent, drop_back, position):
    fight = chase(hunter=npc(weapon_harm=2, armor=1))
    fight.spend(h=spent, p="tooth-and-claw")
    assert (fight.waiting(), fight.each("harm")) == ([("p", "strike")], {"h": 0, "p": 0})
    assert fight.refused("strike", "p", target="h", drop_back=not drop_back) == "out-of-reach"
    assert fight.refused("break-off", "h") == "still-waiting"
    fight.do("strike", "p", target="h", drop_back=drop_back, player=["p"])
    fight.next_round()
    assert (fight.each("harm"), fight.each("position")["p"]) == ({"h": 2, "p": 2}, position)


@pytest.mark.parametrize("position", [2, -1])
def test_with_no_hunter_in_reach_either_way_the_point_is_lost(position):
    fight = chase().place(p=position)
    fight.spend(h="action", p="tooth-and-claw")
    assert (fight.waiting(), fight.each("harm")) == ([], {"h": 0, "p": 2})


@pytest.mark.parametrize("answer", [{"decline": True}, {"drop_back": False}])
def test_the_prey_need_not_drop_back(answer):
    fight = chase()
    fight.spend(h="action", p="tooth-and-claw")
    fight.do("strike", "p", **answer)
    assert (fight.each("harm"), fight.each("position")["p"]) == ({"h": 0, "p": 2}, 1)


@pytest.mark.parametrize(("options", "felled"), [({}, True), ({"simultaneous_chase": False}, False)])
def test_a_felled_preys_strike_counts_and_so_does_a_felled_hunters_harm(options, felled):
    fight = chase(options=options, hunter=npc(weapon_harm=6))
    fight.spend(h="ground", p="tooth-and-claw")
    fight.do("strike", "p", target="h")
    assert fight.each("out") == {"h": True, "p": felled}


def test_the_chase_is_over_when_the_last_hunter_breaks_off():
    fight = chase("hi")
    assert fight.refused("break-off", "h") == "not-allowed"
    fight.spend(h="ground", i="ground", p="ground")
    assert fight.refused("break-off", "p") == "not-allowed"
    fight.do("break-off", "h")
    assert fight.battle()["roles"] == {"hunters": ["i"], "prey": ["p"]}
    fight.do("break-off", "i")
    assert fight.view()["battles"] == []


@pytest.mark.parametrize(("keep", "positions"), [(False, {"h": 0, "p": 0}), (True, {"h": 1, "p": 2})])
def test_when_the_prey_shoot_back_the_mc_switches_to_cat_and_mouse(keep, positions):
    fight = chase()
    fight.spend(h="ground", p="ground")
    fight.do("begin", move="cat-and-mouse", roles={"players": ["h", "p"]}, keep_positions=keep)
    assert (fight.battle()["move"], fight.each("position")) == ("cat-and-mouse", positions)


def test_or_to_a_running_gunfight():
    fight = chase()
    fight.spend(h="ground", p="ground")
    assert fight.do("running-gunfight")["positions"] == {"h": 1, "p": 2}
    assert fight.view()["battles"] == []
