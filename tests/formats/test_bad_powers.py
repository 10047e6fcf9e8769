import pytest

from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.packs import merged_pack
from tests.towers.table import GAME, Table, pc

POWER = {"kind": "power", "cost": 5}


def power(**keys):
    return {"actions": {"zap": POWER | keys}}


def reaction(**keys):
    return {"traits": {"talent": {"reactions": [{"after": "hitting"} | keys]}}}


@pytest.mark.parametrize(
    ("pack", "key", "message"),
    [
        (power(attack="SAA"), "attack", 'There is no stat "SAA". Did you mean "SA"?'),
        (power(damage=3, resisted_by="armour"), "resisted_by", 'There is no stat "ARMOR"'),
        (power(area={"burst": 41}), "burst", "from 0 to 40, not 41"),
        (power(area={"burst": 1, "cone": 2}), "area", "An area is one of"),
        (power(target="area"), "area", "An area is one of"),
        (power(target="enemy", area={"line": 2}), "target", "has target: area"),
        (power(inflict="burnning"), "inflict", 'Did you mean "burning"?'),
        (power(keywords=["fire"]), "keywords", 'needs the pack "House powers"'),
        (power(keywords=["soggy"]), "keywords", 'There is no keyword "soggy"'),
        (power(mana_type="ice"), "mana_type", "isn't known here"),
        (power(uses={"stat": "luck"}), "uses", 'There is no stat "LUCK"'),
        ({"actions": {"zap": {"cost": 5, "damage": 3}}}, "damage", "Only a power has this"),
        (reaction(), 0, "does nothing"),
        (reaction(after="falling", attack=True), "after", "nobody else"),
        (reaction(step=1, automatic=True), "automatic", "can't be automatic"),
        (reaction(push=1, when={"target": "sleepy"}), "target", 'no condition or state "sleepy"'),
        ({"stats": {"pa": {}}}, "PA", "has a meaning already"),
        ({"classes": {"bard": {"talents": ["song"]}}}, "talents", 'There is no trait "song"'),
        ({"builtin": "clases"}, "builtin", 'Did you mean "classes"?'),
    ],
)
def test_a_fault_is_named_at_its_key(pack, key, message):
    with pytest.raises(InvalidInput) as caught:
        merged_pack(GAME, [pack])
    (fault,) = caught.value.faults
    assert (fault.path[-1], message in fault.message) == (key, True), fault


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"powers": ["attack"]}, 'There is no power "attack"'),
        ({"class": "gunslinger"}, "builtin: classes"),
        ({"stats": {"SAA": 1}}, 'Did you mean "SA"'),
        ({"skills": {"ride": {"rank": 1, "aspect": "QQ"}}}, 'There is no Aspect "QQ"'),
    ],
)
def test_a_profile_that_names_what_isnt_there_is_refused(fields, message):
    with pytest.raises(InvalidInput, match=message):
        Table({"a": pc(0) | fields})


def test_an_optional_pack_adds_only_free_names_and_a_later_pack_can_amend_it():
    own, amendment = {"actions": {"Trip": {"cost": 1}}}, {"actions": {"bolt": {"damage": 1}}}
    actions = merged_pack(GAME, [own, {"builtin": "Powers"}, amendment])["actions"]
    assert actions["trip"] == {"cost": 1}
    assert (actions["bolt"]["damage"], actions["bolt"]["kind"]) == (1, "power")


def test_a_declared_stat_is_typed_corrected_and_shown_like_any_other():
    table = Table(
        {"a": pc(0) | {"stats": {"luck": 4}}, "b": pc(1)}, packs=[{"stats": {"Luck": {"default": 2}}}]
    )
    table.do("set", "a", stats={"LUCK": "+1", "SA": "+1"})
    assert [table[name]["stats"][stat] for name in "ab" for stat in ("LUCK", "SA")] == [5, 1, 2, 0]
