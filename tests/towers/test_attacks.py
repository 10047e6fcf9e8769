import pytest

from phasekeeper.engine.cards import FULL_DECK
from tests.towers.table import Table, npc, pc, started

GUNS = {"right": "heavy-pistol", "left": {"type": "pistol", "off_hand": True}}


def duel(distance=4, me=None, them=None, **scenario):
    return started({"a": pc(0, **me or {}), "x": npc(distance, **them or {})}, **scenario)


@pytest.mark.parametrize(
    ("distance", "band", "cards", "value"), [(8, 1, 3, 13), (9, 2, 3, 12), (17, 3, 2, 13), (32, 4, 2, 12)]
)
def test_range_bands(distance, band, cards, value):
    attack = duel(distance).attack("a", "x", " ".join(["KC", "2C", "3C"][:cards]), weapon="pistol")
    assert (attack["band"], attack["cards"], attack["shots"][0]["attack"]) == (band, cards, value)


def test_past_the_last_band_only_the_gm_can_allow_it():
    table = duel(33)
    assert table.refused("attack", "a", target="x", weapon="pistol") == "out-of-range"
    assert table.refused("attack", "a", by="a", target="x", weapon="pistol", overrule=True) == "not-allowed"
    result = table.do("attack", "a", target="x", weapon="pistol", overrule=True)
    assert (result["overruled"][0]["code"], result["attack"]["cards"]) == ("out-of-range", 2)


def test_the_refusals_of_an_attack():
    wall = {"from": [2, 0], "to": [2, 12]}
    assert duel(2).refused("attack", "a", target="x", weapon="knife") == "out-of-reach"
    assert duel(walls=[wall]).refused("attack", "a", target="x", weapon="pistol") == "no-line-of-fire"
    assert (
        duel(me={"ammo": {"pistol": 0}}).refused("attack", "a", target="x", weapon="pistol") == "out-of-ammo"
    )
    assert duel().refused("attack", "a", target="x", weapon="bow") == "invalid"
    assert duel().refused("attack", "a", target="a") == "invalid"
    assert duel().refused("attack", "x", target="a") == "not-your-turn"


@pytest.mark.parametrize(("options", "hit"), [({}, True), ({"attack_tie": "defender"}, False)])
def test_a_tie(options, hit):
    assert duel(options=options).attack("a", "x", "9C 2C 3C", "9D")["shots"][0]["hit"] is hit


@pytest.mark.parametrize(
    ("options", "stun", "lethal"), [({}, 0, 2), ({"hearts": "once"}, 0, 1), ({"stun_per_heart": 2}, 2, 2)]
)
def test_hearts_deal_lethal_whatever_the_resilience(options, stun, lethal):
    table = duel(them={"ER": 9}, options=options)
    shot = table.attack("a", "x", "KC 2H 3H", "4H")["shots"][0]
    assert (shot["critical"], shot["stun"], shot["lethal"]) == (True, stun, lethal)
    assert (table["x"]["stun"], table["x"]["lethal"]) == (50 - stun, 10 - lethal)


def test_a_miss_spends_a_shot_and_its_hearts_do_nothing():
    table = duel()
    shot = table.attack("a", "x", "2H 3H 4H", "AS")["shots"][0]
    assert (shot["critical"], shot["lethal"], table["a"]["ammo"]) == (False, 0, {"pistol": 5})
    table.do("reload", "a")
    assert (table["a"]["ammo"], table["a"]["next"]) == ({"pistol": 6}, 11)


@pytest.mark.parametrize(
    ("flip", "cards", "options", "value", "lethal"),
    [
        (-3, "KH 5C", {}, 5, 0),
        (-3, "KC 5H", {}, 5, 1),
        (-4, "KH 5C 4C", {}, 4, 0),
        (-3, "KH 5C", {"zero_card_hearts": "any"}, 5, 1),
        (-4, "KH", {"zero_cards": "one-card"}, 13, 1),
    ],
)
def test_a_flip_of_no_cards(flip, cards, options, value, lethal):
    attack = duel(options=options).attack("a", "x", cards, "2D", modifiers=[{"name": "Fog", "flip": flip}])
    assert (attack["cards"], attack["shots"][0]["attack"], attack["shots"][0]["lethal"]) == (
        3 + flip,
        value,
        lethal,
    )


@pytest.mark.parametrize(("lost", "cards"), [("all", 1), ("half", 3), ("none", 4)])
def test_flat_footed_loses_soft_strength(lost, cards):
    table = duel(them={"PD": 4, "SS": 3, "flat_footed": True}, options={"flat_footed": lost})
    assert table.attack("a", "x")["shots"][0]["defense_cards"] == cards


def test_size_and_the_gms_cover_and_modifiers_each_keep_their_cause():
    table = duel(me={"size": "small"}, them={"size": 1})
    mud = {"name": "Mud", "on": "defense", "shift": -3}
    attack = table.attack("a", "x", "9C 2C 3C", "8D 2D", cover="hard", modifiers=[mud])
    assert attack["shots"][0]["shifts"] == [{"amount": 2, "cause": "Size", "house": True}]
    assert attack["defense_shifts"] == [
        {"amount": -3, "cause": "Mud (GM)"},
        {"amount": 1, "cause": "Hard cover (GM)"},
    ]
    assert (attack["shots"][0]["attack"], attack["shots"][0]["defense"]) == (11, 6)


def two_guns(*traits, options=None, **me):
    return duel(
        me={"weapons": GUNS, "traits": ["two-guns-blazing", *traits], "SS": 2, **me}, options=options or {}
    )


@pytest.mark.parametrize(
    ("against", "options", "dealt"),
    [
        ("2D 3D", {}, [(8, 1), (7, 0)]),
        ("AD 3D", {}, [(0, 0), (7, 1)]),
        ("2D 3D", {"two_gun_hearts": "each-hit"}, [(8, 1), (7, 1)]),
        ("AD", {"second_shot": "after-hit"}, [(0, 0)]),
    ],
)
def test_two_guns_deal_their_own_damage_and_hearts_count_on_the_first_hit(against, options, dealt):
    attack = two_guns(options=options).attack("a", "x", "KC 9H", against, weapon="right", second="left")
    assert [(shot["stun"], shot["lethal"]) for shot in attack["shots"]] == dealt


def test_two_guns_with_one_card_fire_one_shot():
    table = two_guns(PA=1)
    assert len(table.attack("a", "x", weapon="right", second="left")["shots"]) == 1
    assert table["a"]["ammo"] == {"right": 5, "left": 6}


def test_two_guns_need_the_trait_and_its_soft_strength():
    for table in (duel(me={"weapons": GUNS}), two_guns(SS=1)):
        assert table.refused("attack", "a", target="x", weapon="right", second="left") == "missing-trait"


def test_ambidexterity_lifts_both_penalties():
    assert two_guns().attack("a", "x", weapon="left")["cards"] == 2
    assert two_guns("ambidexterity").attack("a", "x", weapon="left")["cards"] == 3
    assert two_guns("ambidexterity").attack("a", "x", weapon="right", second="left")["cards"] == 3


@pytest.mark.parametrize(
    ("kind", "options", "defeated"),
    [("npc", {}, True), ("major", {}, True), ("major", {"defeat": "npcs-only"}, False)],
)
def test_defeat_stops_at_zero_and_leaves_the_clock(kind, options, defeated):
    table = duel(them={"kind": kind, "stun": 3}, options=options)
    table.attack("a", "x", "KC 2C 3C", "2D")
    assert (table["x"]["stun"], table["x"]["defeated"], "x" not in table["order"]) == (0, defeated, defeated)


def test_a_player_may_tell_the_fate_of_an_npc_but_not_of_a_major_one():
    table = started({"a": pc(0), "x": npc(4, stun=0), "boss": npc(6, kind="major", lethal=0)}, {"a": 1})
    assert table.refused("fate", by="a", target="boss", fate="dead") == "not-allowed"
    table.do("fate", by="a", target="x", fate="dead")
    assert table["x"]["fate"] == "dead"


def test_an_empty_deck_is_reshuffled_without_the_flip_in_progress():
    table = Table({"a": pc(0, N=25), "x": npc(4, LETHAL=99)}, decks={"a": list(FULL_DECK)})
    table.do("start", phases={"a": 0, "x": 99})
    table.attack("a", "x", modifiers=[{"name": "Many", "flip": 22}])
    flip = table.attack("a", "x")["flip"]
    assert (flip["cards"][:2], flip["reshuffled"], len(set(flip["cards"]))) == (["KS", "AS"], True, 3)
    assert table["decks"]["a"] == {"left": 49, "discards": flip["cards"]}


def test_a_table_can_reshuffle_after_every_action():
    table = duel(options={"reshuffle": "every-action"})
    table.attack("a", "x")
    assert [deck["left"] for deck in table["decks"].values()] == [52, 52]


def test_real_cards_must_fit_the_flip_and_the_deck():
    table = duel()
    for flips in (
        {"a": ["2C"]},
        {"a": ["2C", "3C", "4C", "5C"]},
        {"a": ["2C", "2C", "3C"]},
        {"nobody": ["2C"]},
    ):
        assert table.refused("attack", "a", target="x", flips=flips) == "invalid"
    attack = table.do("attack", "a", target="x", flips=[["2C", "3C", "4C"], ["5C"]])["attack"]
    assert (attack["shots"][0]["attack"], attack["shots"][0]["defense"]) == (4, 5)
    assert table.refused("attack", "a", target="x", flips={"a": ["2C", "9C", "10C"]}) == "invalid"


def test_a_player_enters_only_their_own_cards_and_only_if_allowed():
    own = {"a": ["2C", "3C", "4C"]}
    assert duel().refused("attack", "a", by="a", target="x", flips=own) == "not-allowed"
    table = duel(options={"players_enter_cards": True})
    assert table.refused("attack", "a", by="a", target="x", flips={"gm": ["2C"]}) == "not-allowed"
    assert table.do("attack", "a", by="a", target="x", flips=own)["attack"]["flip"]["cards"] == own["a"]


def test_a_flip_past_the_limit_is_refused():
    assert duel().refused("attack", "a", target="x", modifiers=[{"name": "Lots", "flip": 30}]) == "invalid"
