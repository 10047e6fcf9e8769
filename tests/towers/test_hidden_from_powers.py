"""A hidden combatant in an area is hit like any other, and players get the same as if it weren't there."""

import json
from random import Random

import pytest

from phasekeeper.engine.public_log import PublicLog
from phasekeeper.engine.refusal import Refusal
from tests.towers.table import npc, pc, started

BLAST = {
    "kind": "power",
    "cost": 3,
    "mana": 1,
    "range": 9,
    "attack": "SA",
    "damage": 30,
    "inflict": "burning",
}
PACK = {
    "actions": {
        "burst": BLAST | {"area": {"burst": 2}},
        "cone": BLAST | {"area": {"cone": 6}},
        "bolt": BLAST,
    },
    "traits": {
        "gloat": {
            "reactions": [{"after": "hitting", "mark": "for-the-fight"}, {"after": "felling", "spill": True}]
        },
        "thrift": {"reactions": {"after": "missing", "refund_mana": True, "automatic": True}},
        "pack-hunter": {"effects": {"attack_shift": 3, "when": {"target": "outnumbered"}}},
        "banner": {"aura": {"gives": "heartened", "within": 9}},
        "heartened": {"effects": {"defense_shift": 2}},
    },
}


def fight(lurker):
    mage = pc(0, SA=1, MANA=9, powers=list(PACK["actions"]), traits=["gloat", "thrift", "pack-hunter"])
    cast = {"mage": mage, "friend": pc(4, 6), "x": npc(4, STUN=20)}
    places = {name: 100 * place + 1 for place, name in enumerate([*cast, *lurker])}
    return started(lurker | cast, places, packs=[PACK], options={"players_see_odds": True})


def received(table, command, flips):
    def answer(**given):
        try:
            return table.do(by="mage", **given)
        except Refusal as refusal:
            return refusal.to_json()

    found = [
        answer(do="preview", command=each)
        for each in (command, {"do": "bolt", "actor": "mage", "target": "lurker"})
    ]
    caught = [each["target"] for each in found[0]["power"]["targets"]]
    table.do(
        **command, flips={name: cards for name, cards in flips.items() if name in ("mage", "lurker", *caught)}
    )
    encounter = table.encounter
    public = PublicLog(encounter.context(), encounter.state["pack"], encounter.log)
    return [*found, public.report(encounter.log[-1]), table.view("mage"), table.view("friend")]


@pytest.mark.parametrize("seed", range(12))
def test_players_get_the_same_with_or_without_it(seed):
    random = Random(seed)
    side = random.choice(["them", "us"])
    lurker = npc(*random.choice([(3, 5), (5, 5), (4, 4), (3, 4)]), hidden=True, side=side, traits=["banner"])
    command = {"do": random.choice(["burst", "cone"]), "actor": "mage", "at": [4, 5]}
    flips = {"mage": ["10H"], "friend": ["KC"], "x": [random.choice(["3D", "AD"])]}
    with_it, without = fight({"lurker": lurker}), fight({})
    told = received(with_it, command, flips | {"lurker": ["2C"]})
    assert (with_it["lurker"]["stun"], list(with_it["lurker"]["conditions"])) == (20, ["burning"])
    expected = received(without, command, flips)
    # The two fights' initiative flips differ.
    for view in (*told[-2:], *expected[-2:]):
        for each in view["combatants"].values():
            del each["initiative"]
    assert json.dumps(told) == json.dumps(expected)
