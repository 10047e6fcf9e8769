"""What the GM's Amend form shows and sends."""

import pytest

from phasekeeper.engine.refusal import Refusal
from phasekeeper.formats.export import as_battle_report
from tests.towers.table import npc, pc, started

SMOKE = {"name": "Smoke", "shift": -1}
LUCK = {"name": "Luck", "flip": 2}


@pytest.fixture
def table():
    return started({"a": pc(0), "x": npc(3)})


def form(table):
    [offer] = [each for each in table["offers"] if each["command"]["do"] == "amend"]
    return {each["name"]: each for each in offer["fields"]}


def shown(table):
    return {name: each["default"] for name, each in form(table).items() if "default" in each}


def test_the_form_opens_with_the_rulings_so_far_and_can_take_them_back(table):
    table.attack("a", "x", cover="soft", modifiers=[SMOKE])
    assert shown(table) == {"cover": "soft", "modifiers": [SMOKE]}
    table.do("amend", modifiers=[SMOKE, LUCK])
    assert shown(table) == {"cover": "soft", "modifiers": [SMOKE, LUCK]}
    attack = table.do("amend", cover="map", modifiers=[])["attack"]
    assert (attack["cover"], attack["cards"], attack["shots"][0]["shifts"]) == ("none", 3, [])
    assert shown(table) == {"cover": "map", "modifiers": []}
    assert table.do("amend", modifiers=[SMOKE])["attack"]["cover"] == "none"


def test_the_form_has_the_rulings_of_an_attack_that_was_paused():
    table = started({"a": pc(0), "x": npc(1)})
    table.do("attack", "a", target="x", weapon="pistol", cover="hard", modifiers=[SMOKE])
    table.do("decline", "x")
    assert shown(table) == {"cover": "hard", "modifiers": [SMOKE]}
    assert table.do("amend", cover="map")["attack"]["cover"] == "none"


def test_a_table_that_flips_real_cards_is_asked_for_the_extra_ones(table):
    table.attack("a", "x", "9C 2D 3C", "5D")
    table.do("amend", modifiers=[SMOKE], ask_for_cards=True)
    assert shown(table)["ask_for_cards"] and not form(table)["flips.a"]["advanced"]
    with pytest.raises(Refusal, match="Flip 2 more from A's deck, and enter"):
        table.do("amend", modifiers=[LUCK], ask_for_cards=True)
    attack = table.do("amend", modifiers=[LUCK], ask_for_cards=True, flips={"a": ["AS", "4C"]})["attack"]
    assert attack["flip"]["cards"] == table["decks"]["a"]["discards"] == ["9C", "2D", "3C", "AS", "4C"]


def test_a_deck_that_phasekeeper_flipped_is_still_drawn_from(table):
    table.attack("a", "x", against="5D")
    assert len(table.do("amend", modifiers=[LUCK], ask_for_cards=True)["attack"]["flip"]["cards"]) == 5


def holding(**target):
    table = started({"h": pc(0, 0), "a": pc(0), "x": npc(3, **target)}, {"h": 0, "a": 1, "x": 3})
    table.do("hold", "h")
    table.attack("a", "x", "9C 2D 3C", "8D")
    table.do("advance")
    return table


def test_an_attack_is_amended_after_the_clock_has_moved_on_past_a_holder():
    table = holding()
    table.do("release", "h")
    hit = table.encounter.state
    assert table["x"]["stun"] < 50 and "cover" in form(table)
    for cover, stun in [("hard", 50), ("none", table["x"]["stun"])]:
        table.do("amend", cover=cover, modifiers=[SMOKE] * 2 if cover == "hard" else [])
        assert (table["x"]["stun"], table["phase"], table["order"]) == (stun, 3, ["h", "x", "a"])
    table.do("undo")
    table.do("undo")
    assert table.encounter.state == hit


def test_a_target_whom_the_amendment_saves_gets_its_turn():
    table = holding(stun=1)
    assert (table["up"], table["phase"]) == ("a", 6)
    table.do("hold", "a")
    assert table.refused("amend", modifiers=[SMOKE] * 2) == "not-allowed"
    table.do("undo")
    table.do("amend", modifiers=[SMOKE] * 2)
    assert (table["up"], table["phase"], table["holding"]) == ("x", 3, ["h"])


def test_the_battle_report_has_only_the_attack_as_it_stands(table):
    table.attack("a", "x", "9C 2D 3C", "8D")
    table.do("amend", modifiers=[{"name": "Dust", "damage": 1}])
    table.do("amend", modifiers=[SMOKE] * 2)
    report = as_battle_report(table.encounter)
    assert (report.count("A: Attack at X"), "Smoke" in report, "Dust" in report) == (1, True, False)
    table.do("undo")
    report = as_battle_report(table.encounter)
    assert (report.count("A: Attack at X"), "Smoke" in report, "Dust" in report) == (1, False, True)
