"""Unarmed, reach and thrown attacks, and spare ammunition."""

from tests.towers.table import npc, pc, started

AXE = {"axe": {"damage": 3, "thrown": 2}}


def test_anyone_strikes_unarmed_for_px_and_no_lethal():
    for fields, weapons in (({}, []), ({"weapon": "unarmed"}, ["pistol"])):
        table = started({"a": pc(0, PX=3, weapons=weapons), "x": npc(1, ER=1)})
        assert not table.attack("a", "x", "AH KH", "2C", **fields)["shots"][0]["critical"]
        assert (table["x"]["stun"], table["x"]["lethal"]) == (48, 10)


def test_fists_are_offered_to_one_whose_gun_is_empty_but_give_no_opportunity_attack():
    table = started({"a": pc(0, weapons=["pistol"], ammo={"pistol": 0}), "x": npc(1, weapons=[])})
    (offer,) = [each for each in table["offers"] if each.get("role") == "attack"]
    assert offer["fields"][1]["default"] == "unarmed"
    assert table.refused("attack", "a", target="x") == "out-of-ammo"
    assert not table.do("reload", "a").get("paused")


def test_a_pack_can_change_the_fists():
    table = started({"a": pc(0, weapons=[]), "x": npc(1)}, packs=[{"weapons": {"unarmed": {"damage": 2}}}])
    assert table.attack("a", "x", "AH KC", "2C")["shots"][0]["lethal"] == 1
    assert table["x"]["stun"] == 47


def test_reach_serves_attacks_and_charges_but_not_through_a_wall():
    spear, others = (
        pc(0, weapons={"spear": {"damage": 3, "reach": 2}}),
        {"x": npc(2), "y": npc(0, 8), "z": npc(7, 5)},
    )
    table = started({"a": spear, **others})
    assert table.refused("attack", "a", target="y") == "out-of-reach"
    assert table.attack("a", "x", "AC KC", "2C")["band"] is None
    table.do("remove", "x")
    assert table.do("charge", "a", target="z")["attack"]["distance"] == 2
    walled = started({"a": spear, **others}, walls=[{"from": [1, 0], "to": [1, 12]}])
    assert walled.refused("attack", "a", target="x") == "no-line-of-fire"


def test_a_thrown_weapon_has_bands_adds_px_and_is_gone_until_it_is_taken_up():
    table = started({"a": pc(0, PX=2, weapons=AXE), "near": npc(1, weapons=[]), "far": npc(4)})
    table.attack("a", "near")
    assert table["a"]["ammo"] == {"axe": 1}
    table.do("reshuffle")
    attack = table.attack("a", "far", "AC KC", "2C")
    assert (attack["band"], attack["shots"][0]["stun"], table["a"]["ammo"]) == (2, 5, {"axe": 0})
    assert table.refused("attack", "a", target="near", weapon="axe") == "out-of-ammo"
    table.do("reload", "a")
    assert table["a"]["ammo"] == {"axe": 1}


def test_a_gun_is_tried_before_a_weapon_is_thrown_away():
    table = started({"a": pc(0, weapons=AXE | {"pistol": "pistol"}), "x": npc(3)})
    assert table.attack("a", "x")["weapons"] == ["Pistol"]


def test_one_who_has_thrown_its_only_blade_threatens_nobody():
    table = started({"a": pc(0), "x": npc(1, weapons=AXE, ammo={"axe": 0})})
    assert not table.do("combat-move", "a", to=[0, 8]).get("paused")


def test_a_reload_takes_what_spare_rounds_there_are():
    table = started(
        {"a": pc(0, weapons={"gun": {"type": "pistol", "spare": 7}}, ammo={"gun": 1}), "x": npc(9)}
    )
    for loaded, spare in ((6, 2), (3, 0)):
        table.do("reload", "a")
        assert (table["a"]["ammo"], table["a"]["spare"]) == ({"gun": loaded}, {"gun": spare})
        table.do("set", "a", ammo={"gun": 1})
    assert table.refused("reload", "a") == "out-of-ammo"
    assert "reload" not in [each["command"]["do"] for each in table["offers"]]
