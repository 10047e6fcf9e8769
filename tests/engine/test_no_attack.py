"""Why a 99 Towers view says that whoever is up has no attack."""

import pytest

from phasekeeper.engine.text import english
from tests.towers.table import Table, npc, pc, started

OUT_OF_REACH = "No enemy can be attacked from here. Pick one to see why."


def why(view):
    return view["no_attack"] and english(view["no_attack"])


@pytest.mark.parametrize(
    ("mine", "theirs", "by", "said"),
    [
        ({}, {}, None, None),
        ({"weapons": []}, {}, None, "Ann has no weapon. The GM can give one in the profile."),
        ({"at": None}, {}, None, "Ann isn't on the map, so can't attack or move."),
        ({}, {"defeated": True}, None, "Ann knows of no enemy to attack."),
        ({}, {"hidden": True}, "ann", "Ann knows of no enemy to attack."),
        ({"ammo": {"pistol": 0}}, {}, None, "Ann has an empty gun, and nothing else reaches an enemy."),
        ({"weapons": ["knife"]}, {}, "ann", OUT_OF_REACH),
    ],
)
def test_there_is_a_reason_exactly_when_no_attack_is_on_offer(mine, theirs, by, said):
    table = started({"ann": pc(1), "cy": npc(8)})
    for actor, fields in (("ann", mine), ("cy", theirs)):
        if fields:
            table.do("set", actor, **fields)
    view = table.view(by)
    assert why(view) == said
    assert any(offer.get("role") == "attack" for offer in view["offers"]) is (said is None)


def test_it_is_said_only_to_whoever_can_act_now():
    cast = {"ann": pc(1, weapons=["knife"]), "bob": pc(2), "cy": npc(8)}
    assert why(Table(cast).view()) is None
    table = started(cast)
    assert (why(table.view("ann")), why(table.view("bob"))) == (OUT_OF_REACH, None)
    table.do("end-fight")
    assert why(table.view()) is None
