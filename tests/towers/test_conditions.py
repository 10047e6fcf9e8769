import pytest

from tests.towers.table import npc, pc, started


def afflicted(conditions, **scenario):
    return started({"a": pc(0, conditions=conditions), "x": npc(4)}, **scenario)


def test_bleeding_costs_lethal_on_each_action_until_a_recovery():
    table = afflicted({"bleeding": 2})
    table.do("set", "a", stun=47)
    table.do("delay", "a")
    assert table["a"]["lethal"] == 8
    assert table.refused("shake-off", "a") == "not-allowed"
    table.do("recover", "a")
    assert (table["a"]["lethal"], table["a"]["stun"], table["a"]["conditions"], table["a"]["next"]) == (
        8,
        50,
        {},
        13,
    )


def test_burning_spares_only_the_action_that_shakes_it_off():
    table = afflicted({"burning": 3, "dazed": 1})
    table.do("shake-off", "a", condition="dazed")
    table.do("shake-off", "a")
    assert (table["a"]["stun"], table["a"]["conditions"]) == (47, {})


@pytest.mark.parametrize(("hurt", "stun"), [(True, 47), (False, 50)])
def test_whether_speaking_counts_as_an_action_for_burning(hurt, stun):
    table = afflicted({"burning": 3}, options={"free_actions_hurt": hurt})
    table.do("speak", "a", text="Ow")
    assert (table["a"]["stun"], table["up"]) == (stun, "a")


def test_bleeding_out_passes_the_turn():
    table = afflicted({"bleeding": 10})
    table.do("speak", "a")
    assert (table["a"]["defeated"], table["up"]) == (True, "x")


@pytest.mark.parametrize("condition", ["dazed", "entangled"])
def test_a_card_fewer_on_attack_and_defense(condition):
    table = started({"a": pc(0, conditions=[condition]), "x": npc(4, PD=3, conditions=[condition])})
    attack = table.attack("a", "x")
    assert (attack["cards"], attack["shots"][0]["defense_cards"]) == (2, 2)


def test_dazed_turns_a_card_fewer_for_initiative():
    table = started({"a": pc(0), "x": npc(4, N=3, reserve=True, conditions=["dazed"])})
    assert len(table.do("join", "x")["initiative"][0]["flip"]["cards"]) == 2


def test_the_longer_duration_stays_and_lapses_at_the_start_of_its_phase():
    table = afflicted([])
    table.do("add-condition", "x", condition="dazed", phases=6)
    table.do("add-condition", "x", condition="dazed", phases=2)
    table.do("other", "a", cost=5)
    assert table["x"]["conditions"] == {"dazed": {"amount": 1, "starts": None, "until": 7}}
    table.do("other", "a", cost=1)
    assert table["x"]["conditions"] == {}


def test_a_condition_can_take_hold_later():
    table = afflicted([])
    table.do("add-condition", "a", condition="dazed", after=5, phases=5)
    assert [table.attack("a", "x")["cards"] for _ in range(3)] == [3, 2, 3]


def test_aim_adds_up_to_three_and_is_spent_by_the_next_action():
    table = afflicted([])
    for _ in range(4):
        table.do("aim", "a")
    assert table.attack("a", "x", "9C 2C 3C")["shots"][0]["attack"] == 12
    table.do("aim", "a")
    table.do("delay", "a")
    assert table.attack("a", "x", "9D 2D 3D")["shots"][0]["attack"] == 9


def test_full_defense_lasts_until_next_up():
    table = started({"a": pc(0), "x": npc(4)}, {"a": 1, "x": 2})
    table.do("full-defense", "a")
    assert table.attack("x", "a")["shots"][0]["defense_cards"] == 2
    table.do("delay", "a")
    assert table.attack("x", "a")["shots"][0]["defense_cards"] == 1


def test_prone_makes_a_soft_prop_hard():
    barrel = {"name": "barrel", "at": [5, 5], "cover": "soft"}
    table = started({"x": npc(6), "a": pc(0)}, {"x": 1, "a": 2}, props=[barrel])
    assert table.refused("stand", "x") == "not-allowed"
    table.do("drop-prone", "x")
    table.do("delay", "x")
    assert table.do("measure", to="x", **{"from": "a"})["cover"] == table.attack("a", "x")["cover"] == "hard"
    assert table.do("stand", "x")["cost"] == 3
    table.do("other", "x", cost=9)
    assert table.attack("a", "x")["cover"] == "soft"
