import pytest

from phasekeeper.formats.faults import InvalidInput
from tests.towers.table import Table, lines_of, npc, pc, started

SPELLS = {
    f"{kind}-{cost}": {"kind": "power", "cost": 1, "target": "self", "mana": cost, "mana_type": kind}
    for kind in ("fire", "air", "neutral")
    for cost in (1, 2, 3)
}
PACK = {
    "actions": SPELLS,
    "traits": {"gift": {"mana_pool": {"fire": 2, "any": 1}}, "more": {"mana_pool": {"air": 2}}},
}


def mage(**fields):
    return started({"mage": pc(0, powers=list(SPELLS), **fields), "x": npc(9)}, packs=[PACK])


def test_a_typed_cost_takes_its_own_type_and_then_the_untyped():
    table = mage(MANA=5, mana_pool={"fire": 2, "air": 2})
    assert table.do("fire-3", "mage")["mana_paid"] == {"fire": 2, "any": 1}
    assert table.refused("fire-1", "mage") == "not-allowed"
    assert table.do("neutral-2", "mage")["mana_paid"] == {"air": 2}
    assert table["mage"]["mana"] == 0


def test_an_untyped_pool_pays_for_anything():
    table = mage(MANA=5)
    table.do("air-3", "mage")
    assert table["mage"]["mana"] == 2 and "mana_left" not in table["mage"]


def test_a_point_regained_goes_to_the_type_most_depleted():
    table = mage(MANA=6, mana_pool={"fire": 1, "air": 3})
    for spell in ("air-3", "fire-2"):
        table.do(spell, "mage")
    seen = []
    for _ in range(3):
        table.do("other", "mage", cost=10)
        seen.append(list(table["mage"]["mana_left"].values()))
    assert seen == [[0, 1, 1], [0, 2, 1], [1, 2, 1]]


def test_the_gm_sets_the_total_or_one_type():
    table = mage(mana_pool={"fire": 3, "air": 1})
    table.do("set", "mage", mana=2)
    assert table["mage"]["mana_left"] == {"fire": 1, "air": 1, "any": 0}
    table.do("set", "mage", mana_left={"fire": "+2", "air": 0})
    assert (table["mage"]["mana"], table["mage"]["mana_left"]["fire"]) == (3, 3)
    assert table.refused("set", "mage", mana_left={"air": 2}) == "invalid"


def test_mana_follows_the_talents_unless_the_profile_gives_its_own():
    table = mage(traits=["gift"])
    assert (table["mage"]["mana"], table["mage"]["profile"]["stats"]["MANA"]) == (3, 0)
    table.do("set", "mage", traits=["gift", "more"])
    assert table["mage"]["stats"]["MANA"] == 5
    table.do("set", "mage", stats={"MANA": 3})
    table.do("set", "mage", traits=["more", "gift"])
    assert table["mage"]["mana_left"] == {"air": 2, "fire": 1, "any": 0}


def test_a_pool_larger_than_mana_is_refused():
    with pytest.raises(InvalidInput, match="holds 4 points, but MANA is only 3"):
        mage(MANA=3, mana_pool={"fire": 4})


def test_types_fate_cards_and_spare_rounds_carry_to_the_next_fight():
    gun = {"gun": {"type": "pistol", "spare": 9}}
    spec = {"mana_pool": {"fire": 3, "air": 3}, "weapons": gun, "fate_cards": 3}
    table = mage(**spec)
    table.do("air-2", "mage")
    table.do("set", "mage", fate_cards="-1", spare={"gun": 4})
    again = Table({"mage": pc(0, **spec)}, packs=[PACK], carried=table.do("end")["kept"])["mage"]
    assert (again["mana_left"]["air"], again["fate_cards"], again["spare"]) == (1, 2, {"gun": 4})


def test_the_defeated_regain_mana_with_no_line_in_the_log():
    table = started({"a": pc(0, MANA=5, mana=0), "x": npc(9, MANA=5, mana=0, stun=0)}, {"a": 1})
    told = lines_of(table.decide("other", "a", cost=10).report)
    assert [each for each in told if "mana" in each] == ["A new round: A regains 1 mana."]
    assert table["x"]["mana"] == table["a"]["mana"]
