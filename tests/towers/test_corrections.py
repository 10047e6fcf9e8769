import pytest

from phasekeeper.engine.records import plain
from phasekeeper.engine.text import english
from tests.towers.table import Table, npc, pc, started


@pytest.fixture
def table():
    return started({"a": pc(0), "x": npc(4), "y": npc(8)}, {"a": 1, "x": 20, "y": 30})


def test_the_log_uses_the_forms_labels_and_the_packs_names(table):
    def logged(*command, **fields):
        return [english(block["text"]) for block in table.decide(*command, **fields).report["blocks"]]

    gear = {"weapons": {"left": "heavy-pistol"}, "armor": "light", "traits": ["two-guns-blazing"]}
    assert {*logged("set", "x", kind="major", stats={"STUN": 60}, **gear)} >= {
        "Kind: NPC → Major NPC",
        "Maximum STUN: 50 → 60",
        "Armor: none → Light Armor",
        "Traits: none → Two Guns Blazing",
        "Ammunition: Pistol 6 → Heavy Pistol (left) 6",
    }
    assert logged("options", npc_opportunity_attacks="automatic") == [
        "NPCs' opportunity attacks and reactions: Ask the GM → Automatic"
    ]
    assert english(table.decide("reshuffle", deck="gm").report["title"]) == "The GM reshuffles: the GM's deck"


def test_set_changes_any_value_and_is_logged_as_the_gms(table):
    decision = table.decide("set", "a", stun=9, ammo={"pistol": 1}, stats={"PA": 6}, at=[2, 2])
    assert (table["a"]["stun"], table["a"]["stats"]["PD"], table["a"]["next"], table["up"]) == (9, 1, 1, "a")
    assert english(decision.report["title"]) == "The GM corrects A"
    assert [english(block["text"]) for block in decision.report["blocks"]] == [
        "Square: [0, 5] → [2, 2]",
        "Attack (PA): 2 → 6",
        "STUN: 50 → 9",
        "Ammunition, Pistol: 6 → 1",
    ]
    assert table.attack("a", "x")["cards"] == 7
    assert table.refused("set", "a", by="a", stun=50) == "not-allowed"
    for wrong in ({"at": [99, 0]}, {"traits": ["flying"]}, {"ammo": {"knife": 1}}, {"next": 0}):
        assert table.refused("set", "a", **wrong) == "invalid"


def test_moving_people_on_the_clock(table):
    table.do("set", "y", next=1)
    assert table["order"] == ["a", "y", "x"]
    table.do("set", "a", next=25)
    assert (table["up"], table["order"]) == ("y", ["y", "x", "a"])


def test_setting_stun_defeats_and_revives(table):
    table.do("set", "a", stun=0)
    assert (table["a"]["defeated"], table["up"], table["phase"]) == (True, "x", 20)
    table.do("set", "a", stun=4)
    assert (table["a"]["defeated"], table["order"]) == (False, ["x", "a", "y"])


def test_adding_and_removing_mid_fight(table):
    table.do("add", "z", profile="bandit", at=[9, 9], next=3, stats={"STUN": 4})
    assert (table["order"], table["z"]["stun"], table["z"]["stats"]["PA"]) == (["a", "z", "x", "y"], 4, 3)
    assert table.refused("add", "z") == "invalid"
    table.do("remove", "a")
    assert table["up"] == "z"


def test_a_profile_from_the_view_sets_the_same_combatant_again():
    weapons = {"club": {"damage": 3}, "old": {"type": "pistol", "damage": 5, "keywords": ["cheap"]}}
    table = started({"a": pc(0, weapons=weapons, armor="light")})
    assert table.do("set", "a", **table["a"]["profile"])["changes"] == []


def test_acting_out_of_turn_by_the_gms_leave(table):
    table.do("delay", "y", overrule=True)
    assert (table["up"], table["y"]["next"]) == ("a", 32)


def test_undo_brings_back_the_same_cards_unless_it_reshuffles(table):
    before = table.encounter.state
    cards = table.attack("a", "x")["flip"]["cards"]
    table.do("undo")
    assert table.encounter.state == before
    assert table.attack("a", "x")["flip"]["cards"] == cards
    second = table.attack("a", "x")["flip"]["cards"]
    table.do("undo", reshuffle=True)
    assert table["decks"]["a"]["discards"] == cards
    assert table.attack("a", "x")["flip"]["cards"] != second


def test_amend_works_the_attack_out_again_with_the_same_cards(table):
    table.attack("a", "x", "9C 2H 3C", "9D")
    hit = table.encounter.state
    shot = table.do("amend", cover="soft")["attack"]["shots"][0]
    assert (shot["attack"], shot["defense"], table["x"]["stun"], table["x"]["lethal"]) == (9, 10, 50, 10)
    assert (table["a"]["ammo"], table["a"]["next"]) == ({"pistol": 5}, 6)
    assert table.encounter.state["decks"] == hit["decks"]
    table.do("undo")
    assert table.encounter.state == hit


def test_amendments_add_up_and_turn_more_cards_only_when_needed(table):
    table.attack("a", "x", "9C 2H KC", "5D")
    fewer = table.do("amend", modifiers=[{"name": "Smoke", "flip": -2}], cover="soft")["attack"]
    assert (fewer["flip"]["cards"], table["x"]["lethal"]) == (["9C"], 10)
    more = table.do("amend", modifiers=[{"name": "Luck", "flip": 1}], flips={"a": ["AS"]})["attack"]
    assert (more["flip"]["cards"], more["cover"]) == (["9C", "2H", "KC", "AS"], "soft")
    assert (table["x"]["stun"], table["x"]["lethal"]) == (43, 9)
    table.do("delay", "a")
    assert table.refused("amend", cover="none") == "not-allowed"


def test_amending_an_opportunity_attack_can_let_the_mover_go_on():
    table = started({"a": pc(5, stun=1), "x": npc(6)})
    table.do("combat-move", "a", to=[2, 5])
    table.do("opportunity-attack", "x", flips={"gm": ["5C", "2C"], "a": ["5D"]})
    assert table["a"]["defeated"]
    table.do("amend", cover="soft")
    assert (table["a"]["defeated"], table["a"]["at"]) == (False, [2, 5])


@pytest.mark.parametrize(
    ("carry", "stun", "ammo", "left", "conditions"),
    [("carry", 9, 5, 48, ["dazed"]), ("reshuffle", 9, 5, 51, ["dazed"]), ("rest", 50, 6, 51, [])],
)
def test_from_fight_to_fight(table, carry, stun, ammo, left, conditions):
    table.attack("a", "x")
    table.do("set", "a", stun=9, conditions={"dazed": {"phases": 30}, "reckless": 1})
    table.do("end")
    assert (table.refused("delay", "a"), table["up"]) == ("not-allowed", None)
    kept = plain(table.encounter.rules.keepsakes(table.encounter.context()))
    assert list(kept) == ["a"] and kept["a"]["conditions"]["dazed"]["until"] == 30

    second = Table({"hero": pc(0, N=2 if conditions else 1, character="a")}, carried=kept)
    second.do("start", carry=carry)
    hero = second["hero"]
    assert (hero["stun"], hero["ammo"]["pistol"], list(hero["conditions"])) == (stun, ammo, conditions)
    assert second["decks"]["hero"]["left"] == left


def test_someone_sent_back_to_reserve_stays_off_the_clock_until_brought_back(table):
    table.do("set", "y", reserve=True, next=3)
    table.do("other", "a", cost=9)
    assert (table["order"], table["phase"]) == (["a", "x"], 10)
    table.do("set", "y", reserve=False)
    assert (table["order"], table["y"]["next"]) == (["a", "y", "x"], 10)


def test_an_undo_of_cards_that_were_seen_says_so_and_offers_a_shuffle(table):
    def offered():
        return [each["command"] for each in table["offers"] if each["command"].get("keep_discards")]

    table.attack("a", "x", "KC 2D 3D")
    table.do("set", "a", stun=9)
    table.do("attack", "a", target="x", overrule=True)
    assert (table.do("undo")["cards_seen"], table.do("undo")["cards_seen"]) == (True, False)
    table.do("set", "x", stun=9)
    [shuffle] = offered()
    before = table.encounter.state["decks"]["a"]
    table.do(**shuffle)
    after = table.encounter.state["decks"]["a"]
    assert (after["order"][:3], after["drawn"], offered()) == (["KC", "2D", "3D"], 3, [])
    assert after["order"] != before["order"]


def test_a_weapon_keeps_its_own_name_when_its_profile_is_saved_again():
    weapons = {"right": {"type": "pistol", "name": "Old Bess"}, "left": "pistol", "cudgel": {"damage": 3}}
    table = started({"a": pc(0, weapons=weapons)})
    before = table["a"]["weapons"]
    table.do("set", "a", weapons=table["a"]["profile"]["weapons"])
    assert table["a"]["weapons"] == before
    assert [each["name"] for each in before.values()] == ["Old Bess", "Pistol (left)", "Cudgel"]


def test_carried_wounds_show_before_the_start_and_a_correction_to_them_stands():
    carried = {"a": {"stun": 5, "ammo": {"pistol": 2}}, "b": {"stun": 0}}
    table = Table({"a": pc(0), "b": pc(1), "x": npc(9)}, carried=carried)
    assert (table["a"]["stun"], table["a"]["ammo"], table["b"]["defeated"]) == (5, {"pistol": 2}, True)
    table.do("set", "a", stun=12)
    table.do("set", "b", stun="+8")
    table.do("start")
    assert (table["a"]["stun"], table["b"]["stun"], table["b"]["defeated"]) == (12, 8, False)


def test_a_fallen_party_has_not_lost_before_it_can_rest():
    table = Table({"a": pc(0), "x": npc(9)}, carried={"a": {"stun": 0}})
    assert table["victory"] is None
    table.do("start", carry="rest")
    assert (table["a"]["stun"], table["a"]["defeated"], table["victory"]) == (50, False, None)
    table.do("undo")
    table.do("start")
    assert table["victory"]["winner"] == "them"


def test_one_who_fled_isnt_dead_and_a_prisoners_fate_is_the_gms(table):
    table.do("give-up", "x", fate="fled")
    table.do("give-up", "y", fate="surrendered")
    assert table.refused("fate", target="x", fate="dead") == "not-allowed"
    assert table.refused("fate", by="a", target="y", fate="dead") == "not-allowed"
    table.do("fate", target="y", fate="dead")
    assert (table["x"]["fate"], table["y"]["fate"]) == ("fled", "dead")


def test_one_who_gets_back_up_is_no_longer_dead_and_is_asked_about_afresh(table):
    table.do("set", "x", stun=0)
    table.do("fate", target="x", fate="dead")
    table.do("set", "x", stun=5)
    table.do("damage", targets=["x"], stun=5)
    assert table["x"]["fate"] is None
    assert "fate" in [each["command"]["do"] for each in table["offers"]]
