import pytest

from phasekeeper.engine import limits
from tests.towers.table import lines_of, npc, pc, started

RETORT = {"reactions": {"after": "being-missed", "attack": True}}
LAST_STAND = {"uses": 1, "reactions": {"after": "falling", "temporary": 4}}
MISS = {"cards": "2C 3C 4C", "against": "AS"}


def duel(trait, holder="x", **scenario):
    cast = {"a": pc(0), "x": npc(4), "b": pc(0, 8)}
    cast[holder] = cast[holder] | {"traits": ["talent"]}
    return started(cast, packs=[{"traits": {"talent": trait}}], **scenario)


def test_it_holds_the_clock_and_costs_no_phases():
    table = duel(RETORT, phases={"a": 1, "b": 2, "x": 50})
    table.attack("a", "x", **MISS)
    assert (table["waiting"], table["up"], table["phase"]) == ([{"actor": "x", "decision": "talent"}], "a", 1)
    assert table.refused("delay", "a") == table.refused("delay", "b", overrule=True) == "still-waiting"
    table.do("set", "b", stun=40)
    assert table["up"] == "a"
    table.do("react", "x", flips={"gm": ["KC", "2D", "3D"], "a": ["5C"]})
    assert (table["up"], table["phase"], table["a"]["stun"]) == ("b", 2, 43)
    assert (table["a"]["next"], table["x"]["next"]) == (6, 50)


def test_declining_spends_nothing_and_holders_still_get_their_stop():
    table = duel(RETORT | {"uses": 1}, phases={"b": 0, "a": 1, "x": 50})
    table.do("hold", "b")
    table.attack("a", "x", **MISS)
    table.do("decline", "x")
    assert (table["x"]["used"], table["stopped"], table["phase"]) == ({}, True, 1)


def test_the_prompt_goes_to_its_owner_alone():
    table = duel(RETORT, holder="a", phases={"x": 1, "a": 9, "b": 9})
    table.do("attack", "x", target="a", flips={"gm": ["2C", "3C", "4C"], "a": ["AS"]})
    prompts = {
        by: [each["command"]["do"] for each in table.view(by)["offers"] if each["group"] == "prompt"]
        for by in "ab"
    }
    assert prompts == {"a": ["react", "decline"], "b": []}
    assert table.refused("react", "a", by="b") == "not-allowed"


def test_npcs_react_by_themselves_if_the_gm_says_so():
    table = duel(RETORT, options={"npc_opportunity_attacks": "automatic"})
    result = table.do(
        "attack", "a", target="x", flips={"a": ["2C", "3C", "4C", "5C"], "gm": ["AS", "KC", "2D", "3D"]}
    )
    assert (result["reactions"][0]["attack"]["target"], table["waiting"], table["a"]["stun"]) == ("a", [], 43)
    # An amendment that makes it a hit takes the retort back.
    table.do("amend", modifiers=[{"name": "Luck", "shift": 20}])
    assert (table["a"]["stun"], table["x"]["stun"], table["x"]["ammo"]["pistol"]) == (50, 43, 6)


def test_a_reactions_attack_is_previewed_amended_and_undone():
    table = duel(RETORT)
    table.attack("a", "x", **MISS)
    assert table.do("preview", command={"do": "react", "actor": "x"})["attack"]["cards"] == 3
    table.do("react", "x", flips={"gm": ["9C", "2D", "3D"], "a": ["9D"]})
    assert table.do("amend", cover="soft")["attack"]["flip"]["cards"] == ["9C", "2D", "3D"]
    assert table["a"]["stun"] == 50
    for _ in range(2):
        table.do("undo")
    assert table["waiting"] == [{"actor": "x", "decision": "talent"}]


@pytest.mark.parametrize(
    "change",
    [{"actor": "x", "weapons": ["knife"]}, {"actor": "a", "hidden": True}, {"actor": "x", "stun": 0}],
)
def test_one_that_can_no_longer_be_taken_is_dropped(change):
    table = duel(RETORT)
    table.attack("a", "x", **MISS)
    table.do("set", **change)
    assert (table["waiting"], table["phase"]) == ([], 6)


@pytest.mark.parametrize("gone", ["a", "x"])
def test_removing_either_party_frees_the_clock(gone):
    table = duel(RETORT)
    table.attack("a", "x", **MISS)
    table.do("remove", gone)
    assert not table["waiting"] and table["phase"] > 1


def test_a_hidden_attacker_sets_nothing_off():
    table = duel(RETORT)
    table.do("set", "a", hidden=True)
    table.attack("a", "x", **MISS)
    assert table["waiting"] == []


@pytest.mark.parametrize(("traits", "taken"), [(1, 2), (90, limits.REACTIONS)])
def test_reactions_that_set_each_other_off_come_to_an_end(traits, taken):
    endless = {"reactions": {"after": "being-attacked", "attack": True, "automatic": True}}
    names = [f"spite-{number}" for number in range(traits)]
    fighter = {"traits": names, "weapons": ["knife"], "STUN": 9000, "LETHAL": 9000}
    table = started(
        {"a": pc(0, **fighter), "x": npc(1, **fighter)}, packs=[{"traits": dict.fromkeys(names, endless)}]
    )
    for _ in range(2):
        assert len(table.do("attack", "a", target="x")["reactions"]) == taken
    assert (table["waiting"], table["phase"]) == ([], 11)


def test_one_who_reaches_0_isnt_defeated_until_it_declines():
    table = duel(LAST_STAND)
    table.do("damage", targets=["x"], stun=60)
    assert (table["x"]["defeated"], table["victory"]) == (False, None)
    table.do("decline", "x")
    assert table["x"]["defeated"] and "x" not in table["order"]


def test_temporary_points_go_first_and_dont_outlast_the_fight():
    table = duel(LAST_STAND, holder="a")
    table.do("damage", targets=["a"], stun=60)
    table.do("react", "a")
    table.do("damage", targets=["a"], stun=3, lethal=5)
    assert (table["a"]["temporary"], table["a"]["lethal"], table["up"]) == ({"stun": 1}, 9, "a")
    assert table.do("end")["kept"]["a"]["stun"] == 0


def test_ending_the_fight_lets_a_falling_combatant_fall():
    table = duel(LAST_STAND)
    table.do("damage", targets=["x"], stun=60)
    table.do("end")
    assert table["x"]["defeated"] and table["waiting"] == []


def test_a_reaction_inside_a_paused_move_is_answered_before_the_move_goes_on():
    halt = {"reactions": {"after": "hitting", "when": {"action": "opportunity-attack"}, "halt": True}}
    for answer, ends in (("react", [3, 5]), ("decline", [0, 5])):
        table = started({"a": pc(3), "x": npc(4, traits=["talent"])}, packs=[{"traits": {"talent": halt}}])
        table.do("combat-move", "a", to=[0, 5])
        table.do("opportunity-attack", "x", flips={"gm": ["AC", "2C"], "a": ["3C"]})
        assert (table["a"]["at"], table["waiting"][0]["decision"]) == ([3, 5], "talent")
        assert table.do(answer, "x")["resumed"]["next"] == 6
        assert table["a"]["at"] == ends


def test_an_area_asks_once_for_each_target_that_it_hit():
    power = {"kind": "power", "cost": 5, "range": 9, "area": {"burst": 1}, "attack": "PA", "damage": 1}
    pack = {
        "actions": {"blast": power},
        "traits": {"talent": {"reactions": {"after": "hitting", "inflict": "dazed"}}},
    }
    table = started({"a": pc(0, traits=["talent"], powers=["blast"]), "x": npc(4), "y": npc(5)}, packs=[pack])
    table.do("blast", "a", at=[4, 5], flips={"a": ["AC", "2C"]}, modifiers=[{"name": "Sure", "shift": 1}])
    table.do("decline", "a")
    table.do("react", "a")
    assert [list(table[name]["conditions"]) for name in "xy"] == [[], ["dazed"]]


def test_a_step_needs_a_free_square_near_enough():
    table = duel({"reactions": {"after": "attacking", "step": 1}}, holder="a")
    table.attack("a", "x")
    assert (table.refused("react", "a"), table.refused("react", "a", to=[2, 5])) == ("invalid", "too-far")
    table.do("react", "a", to=[1, 6])
    assert table["a"]["at"] == [1, 6]


def stepping():
    table = duel({"reactions": {"after": "attacking", "step": 1}}, holder="a")
    table.attack("a", "x")
    return table


def test_the_gm_can_overrule_a_step_to_any_square_of_the_map():
    table = stepping()
    assert table.refused("react", "a", by="a", to=[2, 5], overrule=True) == "not-allowed"
    assert table.refused("react", "a", to=[90, 5], overrule=True) == "too-far"
    assert table.do("react", "a", to=[2, 5], overrule=True)["overruled"][0]["code"] == "too-far"
    assert table["a"]["at"] == [2, 5]


def test_only_the_gm_hears_that_someone_hidden_stopped_a_step():
    table = stepping()
    table.do("add", "lurker", **npc(1, hidden=True))
    told = table.decide("react", "a", by="a", to=[1, 5])
    assert table["a"]["at"] == [0, 5]
    assert "Lurker is in the way of the step." in lines_of(told.entry.report)
    assert "lurker" not in str([told.result, told.report, told.entry.public]).lower()
