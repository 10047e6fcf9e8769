"""What each behavior chooses. Its player is always `x`, who is up."""

import pytest

from phasekeeper.engine.text import english
from tests.analysis.following import follow, suggested
from tests.towers.table import npc, pc, started

POWERS = {
    "blast": {
        "kind": "power",
        "cost": 5,
        "range": 8,
        "attack": "SA",
        "damage": 12,
        "area": {"burst": 1},
        "mana": 1,
    },
    "mend": {"kind": "power", "cost": 4, "range": 1, "heal": 25, "target": "ally", "mana": 1},
}
BOTH = pytest.mark.parametrize("behavior", ["plain", "cunning"])


def caster(x, *powers, **fields):
    return npc(x, SA=4, MANA=5, powers=list(powers), **fields)


def table_of(x, wounds=(), **others):
    table = started({"x": x, **others}, packs=[{"actions": POWERS}])
    for name, stun in dict(wounds).items():
        table.do("set", name, stun=stun)
    for name in others:
        table.do("set", name, next=4)
    return table


def own_turns(table, most):
    """Its next few commands, while the others only wait."""
    found = []
    while len(found) < most:
        if table["up"] == "x":
            found.append(suggested(table.encounter)["command"])
            table.do(**found[-1])
        else:
            table.do("delay", table["up"])
    return found


@BOTH
def test_a_burst_catches_both_foes_and_no_friend(behavior):
    table = table_of(caster(0, "blast", behavior=behavior), a=pc(6), b=pc(6, 6), friend=npc(5, 4))
    suggestion = suggested(table.encounter)
    assert (suggestion["command"]["do"], sorted(suggestion["targets"])) == ("blast", ["a", "b"])


@BOTH
def test_with_no_mana_it_uses_its_weapons(behavior):
    table = table_of(caster(0, "blast", behavior=behavior), a=pc(6), b=pc(6, 6))
    table.do("set", "x", mana=0)
    assert suggested(table.encounter)["command"]["do"] in ("attack", "aim", "charge")


@BOTH
def test_a_caster_walks_only_until_it_is_in_range(behavior):
    table = table_of(caster(0, "blast", behavior=behavior, weapons=[]), a=pc(11, weapons=["knife"]))
    assert [each["do"] for each in own_turns(table, 2)] == ["combat-move", "blast"]
    assert table["x"]["at"][0] <= 4


@BOTH
def test_a_healer_goes_to_a_friend_who_is_nearly_down(behavior):
    table = table_of(caster(0, "mend", behavior=behavior, weapons=[]), {"friend": 4}, friend=npc(4), a=pc(14))
    assert [each["do"] for each in own_turns(table, 2)] == ["combat-move", "mend"]
    assert table["friend"]["stun"] == 29


def test_cunning_finishes_the_wounded_though_another_is_nearer():
    table = table_of(npc(0, behavior="cunning"), {"b": 5}, a=pc(4), b=pc(6, 7))
    assert suggested(table.encounter)["command"]["target"] == "b"


def test_a_sentry_walks_back_to_its_post_and_gives_no_chase():
    table = table_of(npc(10, behavior="sentry", post=[2, 5], weapons=["knife"]), a=pc(30, weapons=["knife"]))
    assert english(suggested(table.encounter)["why"]) == "It keeps to its post."
    own_turns(table, 30)
    assert abs(table["x"]["at"][0] - 2) <= 2


def test_a_bodyguard_keeps_up_with_its_ward():
    table = table_of(npc(10, behavior="bodyguard", guards="boss"), boss=npc(2), a=pc(16))
    assert english(suggested(table.encounter)["why"]) == "It keeps near Boss."
    own_turns(table, 4)
    assert table.do("measure", **{"from": "x", "to": "boss"})["distance"] <= 2


def test_a_witch_hunter_passes_over_a_nearer_gunman():
    def target(behavior):
        mage = pc(7, 7, MANA=5, powers=["blast"])
        return suggested(table_of(npc(0, behavior=behavior), {"a": 35}, a=pc(4), mage=mage).encounter)[
            "targets"
        ]

    assert (target("cunning"), target("witch-hunter")) == (["a"], ["mage"])


@pytest.mark.parametrize(
    ("behavior", "fallen", "fate"), [("coward", 2, "fled"), ("mercenary", 3, "surrendered")]
)
def test_it_gives_up_only_when_its_side_is_breaking(behavior, fallen, fate):
    mates = {f"m{y}": npc(12, y) for y in range(3)}
    table = table_of(npc(10, behavior=behavior), a=pc(4, PA=0, SPD=1), **mates)
    for name in list(mates)[:fallen]:
        assert "breaking" not in english(suggested(table.encounter)["why"])
        table.do("set", name, defeated=True)
    giving_up = (each["command"] for each in follow(table.encounter) if each["command"]["do"] == "give-up")
    assert next(giving_up) == {"do": "give-up", "actor": "x", "fate": fate}


@pytest.mark.parametrize("behavior", ["cunning", "sentry"])
@pytest.mark.parametrize("stun", [3, 10, 25])
def test_under_fire_it_neither_waits_nor_recovers(behavior, stun):
    table = table_of(npc(0, behavior=behavior, PA=0, SS=9), {"x": stun}, a=pc(9, PD=5))
    table.do("delay", "x")
    table.do("delay", "x")
    table.attack("a", "x", "2C 3C 4C", "AS")
    assert table["up"] == "x"
    assert suggested(table.encounter)["command"]["do"] not in ("delay", "recover")
