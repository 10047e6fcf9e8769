import pytest

from phasekeeper.engine.text import english
from tests.towers.table import lines_of, npc, pc, started

BOLT = {"kind": "power", "cost": 5, "range": 8, "attack": "SA", "damage": 6}
BURST = BOLT | {"area": {"burst": 1}}
WALL = {"from": [5, 0], "to": [5, 12]}


def casting(power, others, mage=(), pack=(), **scenario):
    """The mage is at [0, 5], and flips one card."""
    packs = [{"actions": {"spell": power}, "keywords": {"fire": {}}, **dict(pack)}]
    return started(
        {"mage": pc(0, **{"SA": 1, "powers": ["spell"], **dict(mage)}), **others}, packs=packs, **scenario
    )


def cast(table, cards=None, against=None, **fields):
    flips = {name: typed.split() for name, typed in (("mage", cards), ("gm", against)) if typed}
    return {
        each["target"]: each for each in table.do("spell", "mage", flips=flips, **fields)["power"]["targets"]
    }


def test_only_its_owner_has_it_and_mana_and_a_use_go_on_a_miss_too():
    table = casting(BOLT | {"mana": 2, "uses": 1}, {"x": npc(3), "friend": pc(1)}, {"MANA": 5})
    assert not cast(table, "2C", "AS", target="x")["x"]["hit"]
    assert (table["mage"]["mana"], table["mage"]["next"], table["x"]["stun"]) == (3, 6, 50)
    assert table.refused("spell", "mage", target="x") == "not-allowed"
    table.do("set", "mage", next=900)
    table.do("set", "x", next=900, stats={"MANA": 9})
    assert table["up"] == "friend" and "spell" not in [each["command"]["do"] for each in table["offers"]]
    assert table.refused("spell", "friend", target="x") == "not-allowed"


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [("self", {"mage"}), ("ally", {"mage", "friend"}), ("enemy", {"x"}), ("anyone", {"mage", "friend", "x"})],
)
def test_whom_it_can_target(kind, allowed):
    table = casting(BOLT | {"target": kind}, {"x": npc(3), "friend": pc(1)})
    (offer,) = [each for each in table["offers"] if each["command"]["do"] == "spell"]
    offered = [each["options"] for each in offer["fields"] if each["name"] == "target"] or [
        [{"value": "mage"}]
    ]
    assert {each["value"] for each in offered[0]} == allowed
    for name in {"mage", "friend", "x"} - allowed:
        assert table.refused("spell", "mage", target=name) == "not-allowed"


def test_range_has_no_bands_and_walls_bar_the_way():
    table = casting(BOLT, {"edge": npc(8), "far": npc(9)})
    assert table.refused("spell", "mage", target="far") == "out-of-range"
    assert cast(table, "9C", "9D", target="edge")["edge"]["defense"]["attack"] == 9
    for power, aim in ((BOLT, {"target": "x"}), (BURST, {"at": [7, 5]})):
        assert (
            casting(power, {"x": npc(7)}, walls=[WALL]).refused("spell", "mage", **aim) == "no-line-of-fire"
        )


@pytest.mark.parametrize(("against", "cards"), [("PD", 3), ("ID", 2)])
def test_armor_and_flat_footedness_count_only_against_pd(against, cards):
    table = casting(
        BOLT | {"against": against}, {"x": npc(3, PD=4, ID=2, SS=2, armor="light", flat_footed=True)}
    )
    assert len(cast(table, target="x")["x"]["defense"]["flip"]["cards"]) == cards


@pytest.mark.parametrize(("stat", "stun"), [(None, 1), ("IR", 5), ("none", 6), ("grit", 3)])
def test_what_resists_it(stat, stun):
    pack = {"stats": {"grit": {"default": 3}}, "armor": {"plate": {"resilience": 3}}}
    power = BOLT | ({"resisted_by": stat} if stat else {})
    table = casting(power, {"x": npc(3, ER=2, IR=1, armor="plate")}, pack=pack)
    assert cast(table, "AC", "2C", target="x")["x"]["stun"] == stun


def test_with_no_attack_it_simply_works_and_turns_no_card():
    table = casting({"kind": "power", "cost": 2, "range": 5, "damage": 4, "inflict": "dazed"}, {"x": npc(3)})
    cast(table, target="x")
    assert (table["x"]["stun"], list(table["x"]["conditions"])) == (46, ["dazed"])
    assert {deck["left"] for deck in table["decks"].values()} == {52}


def test_end_takes_a_condition_from_the_target_and_not_from_the_caster():
    ill = {"conditions": ["dazed"]}
    table = casting(
        {"kind": "power", "cost": 2, "target": "ally", "end": "dazed"}, {"friend": pc(1, **ill)}, ill
    )
    cast(table, target="friend")
    assert (list(table["mage"]["conditions"]), list(table["friend"]["conditions"])) == (["dazed"], [])


@pytest.mark.parametrize(
    ("affects", "caught"),
    [("all", ["mage", "x", "friend"]), ("enemies", ["x"]), ("allies", ["mage", "friend"])],
)
def test_whom_an_area_affects_in_listed_order(affects, caught):
    others = {"x": npc(2), "friend": pc(1, 4), "down": npc(1, 6, stun=0), "late": npc(2, 4, reserve=True)}
    table = casting(BURST | {"affects": affects}, others)
    preview = table.do("preview", command={"do": "spell", "actor": "mage", "at": [1, 5]})["power"]
    assert ("warning" in preview) == (affects != "enemies")
    assert [each["target"] for each in preview["targets"]] == list(cast(table, at=[1, 5])) == caught


def test_a_large_token_is_hit_once_and_every_hit_gets_the_hearts():
    table = casting(BURST, {"ogre": npc(4, 4, span=[2, 2]), "x": npc(3)}, {"SA": 2})
    cast(table, "KH 2H", "2C 3C", at=[4, 5])
    assert [(table[name]["stun"], table[name]["lethal"]) for name in ("ogre", "x")] == [(44, 8), (44, 8)]


@pytest.mark.parametrize(("at", "cover"), [([5, 5], "none"), ([1, 5], "hard")])
def test_cover_is_measured_from_a_bursts_centre(at, cover):
    crate = {"name": "crate", "at": [3, 5], "cover": "hard"}
    table = casting(BOLT | {"area": {"burst": 3}, "affects": "enemies"}, {"x": npc(4)}, props=[crate])
    assert cast(table, at=at)["x"]["defense"]["cover"] == cover


@pytest.mark.parametrize(("area", "caught"), [({"cone": 4}, ["ahead", "edge"]), ({"line": 4}, ["ahead"])])
def test_a_cone_or_a_line_is_only_aimed(area, caught):
    others = {"ahead": npc(4), "edge": npc(2, 7), "wide": npc(1, 8), "far": npc(5)}
    table = casting(BOLT | {"area": area, "range": 1}, others)
    assert table.refused("spell", "mage", at=[0, 5]) == "invalid"
    assert list(cast(table, at=[40, 5])) == caught


@pytest.mark.parametrize(
    ("ground", "lands"),
    [
        ({}, [6, 5]),
        ({"walls": [WALL]}, [4, 5]),
        ({"props": [{"name": "cart", "at": [6, 5], "cover": "soft"}]}, [5, 5]),
    ],
)
def test_a_push_stops_short_and_provokes_nothing(ground, lands):
    table = casting(
        {"kind": "power", "cost": 2, "range": 5, "push": 3}, {"x": npc(3), "friend": pc(3, 4)}, **ground
    )
    cast(table, target="x")
    assert (table["x"]["at"], table["waiting"]) == (lands, [])


def test_healing_stops_at_the_maximum_and_leaves_getting_up_to_the_gm():
    power = {"kind": "power", "cost": 2, "heal": 8, "heal_lethal": 5}
    table = casting(power, {"friend": pc(1, stun=0, lethal=9), "x": npc(9)})
    assert not [each for each in table["offers"] if each["command"].get("defeated") is False]
    assert cast(table, target="friend")["friend"]["healed"] == [8, 1]
    assert table["friend"]["defeated"]
    (offer,) = [each for each in table["offers"] if each["command"].get("defeated") is False]
    table.do(**offer["command"])
    assert "friend" in table["order"] and offer not in table["offers"]


def test_immunity_to_a_weapon_and_to_a_condition():
    pack = {"traits": {"stone": {"effects": {"immune": ["fire", "dazed"]}}}}
    mage = {"weapons": {"flamer": {"type": "pistol", "keywords": ["fire"]}}}
    table = casting(BOLT | {"inflict": ["dazed", "prone"]}, {"x": npc(3, traits=["stone"])}, mage, pack)
    assert table.attack("mage", "x", "AH KC QC")["shots"][0]["immune"] == "Stone"
    assert (table["x"]["stun"], table["decks"]["gm"]["left"], table["mage"]["ammo"]) == (
        50,
        52,
        {"flamer": 5},
    )
    assert cast(table, "AS", "2C", target="x")["x"]["gained"] == ["prone"]
    table.do("add-condition", "x", condition="dazed")
    assert "dazed" not in table["x"]["conditions"]
    table.do("add-condition", "x", condition="dazed", overrule=True)
    assert "dazed" in table["x"]["conditions"]


def test_effects_match_a_powers_keywords_and_dazed_costs_it_a_card():
    pack = {"traits": {"pyro": {"effects": {"damage": 2, "when": {"weapon": "fire"}}}}}
    mage = {"SA": 2, "traits": ["pyro", "pistol-mastery"], "conditions": ["dazed"]}
    assert (
        cast(casting(BOLT | {"keywords": "fire"}, {"x": npc(3)}, mage, pack), "AC", "2C", target="x")["x"][
            "stun"
        ]
        == 8
    )


def test_one_that_provokes_waits_and_can_then_be_amended():
    table = casting(BOLT | {"provokes": True}, {"x": npc(1)})
    assert table.do("spell", "mage", target="x")["paused"]
    assert table.do("decline", "x", flips={"mage": ["9C"], "gm": ["9D"]})["power"]["targets"][0]["hit"]
    table.do("amend", cover="soft")
    assert table["x"]["stun"] == 50


def test_amending_an_area_keeps_each_targets_own_cards():
    table = casting(BURST | {"mana": 1}, {"x": npc(4), "y": npc(5), "z": npc(4, 6)}, {"MANA": 3})
    cast(table, "9C", "2C 10C 3C", at=[4, 5])
    result = table.do("amend", leave_out=["x"], modifiers=[{"name": "Rage", "shift": 1}])
    assert [each["defense"]["flip"]["cards"] for each in result["power"]["targets"]] == [["10C"], ["3C"]]
    assert [table[name]["stun"] for name in "xyz"] == [50, 44, 44]
    assert (table["mage"]["mana"], table["decks"]["gm"]["left"]) == (2, 49)
    table.do("undo")
    assert [table[name]["stun"] for name in "xyz"] == [44, 50, 44]


def test_its_report_is_one_card_with_a_line_for_each_target():
    table = casting(BURST | {"inflict": "burning"}, {"x": npc(4, STUN=5), "y": npc(5)})
    report = table.decide("spell", "mage", at=[4, 5], flips={"mage": ["9H"], "gm": ["2C", "KC"]}).report
    assert [english(block["text"]) for block in report["blocks"] if block["kind"] == "line"] == [
        "Aimed at [4, 5].",
        "Entered from real cards.",
        "X: hit, 9 against 2, loses 6 STUN, 1 LETHAL, gains Burning, is defeated.",
        "Y: missed, 9 against 13.",
        "5 phases: next up on phase 6.",
    ]
    (hit,) = [block for block in report["blocks"] if block.get("about") == "x"]
    assert {"kind": "sum", "label": "STUN", "total": 6}.items() <= hit["details"][-2].items()


def test_a_player_may_not_leave_anyone_out():
    table = casting(BURST, {"x": npc(4)})
    assert table.refused("spell", "mage", by="mage", at=[4, 5], leave_out=["x"]) == "not-allowed"


def test_an_npcs_healing_doesnt_tell_players_how_hurt_it_was():
    table = casting({"kind": "power", "cost": 2, "target": "anyone", "heal": 8}, {"x": npc(1, stun=47)})
    told = table.do("spell", "mage", by="mage", target="x")
    assert (told["power"]["targets"], "notes" in told) == ([{"target": "x", "hit": True}], False)
    assert table["x"]["stun"] == 50


def test_a_burst_can_be_aimed_at_a_flyer_and_its_preview_says_whom_height_keeps_out():
    others = {"bat": npc(4, elevation=3), "rat": npc(4, 6), "shade": npc(5, elevation=3, hidden=True)}
    table = casting(BURST, others)
    command = {"do": "spell", "actor": "mage", "at": [4, 5]}
    assert "Too far above or below it: Bat." in lines_of(table.do("preview", by="mage", command=command))
    assert table.refused("spell", "mage", at=[4, 5], elevation=9) == "out-of-range"
    assert set(cast(table, at=[4, 5], elevation=3)) == {"bat", "shade"}
    table.do("undo")
    assert "It bursts at elevation 3." in lines_of(table.decide(**command, elevation=3).report)


def test_a_cone_has_no_elevation_of_its_own():
    table = casting(BOLT | {"area": {"cone": 3}}, {"x": npc(2)})
    assert table.refused("spell", "mage", at=[2, 5], elevation=3) == "invalid"


@pytest.mark.parametrize("stun", [20, 50])
def test_players_read_that_an_npc_is_healed_however_hurt_it_was(stun):
    table = casting({"kind": "power", "cost": 2, "target": "anyone", "heal": 8}, {"x": npc(1, stun=stun)})
    for told in (table.decide("spell", "mage", target="x"), table.decide("heal", targets=["x"], stun=3)):
        assert lines_of(told.entry.public)[0] == "X: is healed."


def test_healing_doesnt_reach_one_who_has_fled():
    table = casting({"kind": "power", "cost": 2, "heal": 8}, {"friend": pc(1, stun=9), "x": npc(9)})
    table.do("give-up", "friend", fate="fled")
    assert table.refused("spell", "mage", target="friend") == "not-allowed"
