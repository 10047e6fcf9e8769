"""Classes, powers, typed mana, Fate cards and spare ammunition, from week to week."""

import pytest

from tests.foundry.campaign import fight, held, party_world
from tests.foundry.session import eventually
from tests.foundry.test_saving import SAVE, end, homes

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

WARDEN = {"kind": "pc", "class": "grailwarden", "rank": 1}


def test_training_that_is_corrected_in_a_fight_is_saved_as_it_was_given(foundry):
    gm = party_world(foundry).join("gm")
    gm.run(SAVE, ["ada", WARDEN])
    fight(gm, "ada", "thug")
    first = held(gm, "ada")
    training = {"rank": 5, "powers": ["bolt"], "skills": {"climb": {"rank": 2, "aspect": "HS"}}}
    gm.play({"do": "set", "actor": "ada", **training, "stats": first["profile"]["stats"] | {"SA": 4}})
    assert held(gm, "ada")["stats"]["MANA"] > first["stats"]["MANA"]
    assert homes(gm, "ada")[0] == WARDEN | training | {"stats": {"SA": 4}}
    gm.play({"do": "set", "actor": "ada", "rank": "-4", "powers": [], "skills": {}})
    assert homes(gm, "ada")[0] == WARDEN | {"powers": [], "skills": {}, "stats": {"SA": 4}}

    # A profile that loses its class in Foundry loses it in the fight.
    gm.play({"do": "set", "actor": "ada", "rank": 3})
    gm.run(SAVE, ["ada", {"kind": "pc"}])
    eventually(lambda: [held(gm, "ada")["profile"][key] for key in ("class", "rank")], [None, 1])
    assert gm.notices() == []

    zap = {"name": "Zap", "kind": "power", "cost": 1}
    assert gm.run('bridge.savePack("99-towers", "actions", "zap", arg)', zap) is None
    refused = gm.send({"do": "set", "actor": "ada", "powers": ["zap"]})
    assert "This fight began without Zap" in refused["error"]["message"]
    gm.run(SAVE, ["ada", {"kind": "pc", "powers": ["zap"]}])
    eventually(lambda: "This fight began without Zap" in str(gm.notices()))
    end(gm)
    assert held(fight(gm, "ada", "thug"), "ada")["profile"]["powers"] == ["zap"]


def test_a_rank_raised_between_fights_raises_mana_that_a_token_bar_shows(foundry):
    gm = party_world(foundry).join("gm")
    bars = {"99-towers": {"lethal": "", "mana": "system.power.value"}}
    gm.run('game.settings.set("phasekeeper", "fields", arg)', bars)
    gm.run(SAVE, ["ada", WARDEN])
    first = held(fight(gm, "ada", "thug"), "ada")["stats"]["MANA"]
    end(gm)
    gm.run(SAVE, ["ada", WARDEN | {"rank": 5}])
    ada = held(fight(gm, "ada", "thug"), "ada")
    assert (ada["stats"]["MANA"] > first, ada["profile"]["stats"]["MANA"]) == (True, 0)
    eventually(lambda: gm.run('token("ada").actor._source.system.power.max'), ada["stats"]["MANA"])
    assert gm.questions() == []


def test_typed_mana_fate_and_spare_rounds_outlast_leaving_and_the_fights_end(foundry):
    gm = party_world(foundry).join("gm")
    caster = {"mana_pool": {"fire": 3, "air": 3}, "weapons": {"pistol": {"type": "pistol", "spare": 12}}}
    spent = {"mana_left": {"fire": 3, "air": 1}, "fate_cards": 2, "spare": {"pistol": 5}}
    for name, kind in (("ada", "pc"), ("thug", "npc")):
        gm.run(SAVE, [name, caster | {"kind": kind}])
    fight(gm, "ada", "thug", "kit")

    def left(name):
        now = gm.view()["combatants"].get(name, {})
        return {key: now.get(key) for key in spent}

    for name in ("ada", "thug"):
        gm.play({"do": "set", "actor": name, **spent})
        before = left(name)
        assert (before["mana_left"]["air"], before["fate_cards"], before["spare"]) == (1, 2, {"pistol": 5})
        gm.run("combatant(arg).delete()", name)
        eventually(lambda name=name: name in gm.view()["combatants"], False)
        gm.add_to_combat(name)
        eventually(lambda name=name: left(name), before)
    end(gm)
    gm.add_to_combat("ada", "kit")
    gm.begin()
    assert left("ada") == before
