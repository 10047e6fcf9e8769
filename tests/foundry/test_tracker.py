"""Foundry's own turn logic, trails, Ctrl+Z and pause, while the fight drives its tracker."""

import pytest

from tests.foundry import street
from tests.foundry.campaign import assert_agreement, fight, held, party_world
from tests.foundry.session import eventually

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

STEP = {"do": "combat-move", "actor": "ada", "to": [3, 1]}


def events_of(gm, *commands):
    gm.run("void (combat._turnEvents.length = 0)")
    gm.play(*commands)
    assert_agreement(gm)
    return gm.run("combat._turnEvents")


def trail(gm, name):
    return gm.run("token(arg)._source._movementHistory.length", name)


@pytest.mark.parametrize("generation", [13, 14])
def test_each_turn_starts_once_and_its_trail_is_cleared(foundry, generation):
    gm = fight(party_world(foundry, generation=generation).join("gm"), "ada", "thug", "kit", "lurker")

    def wait(name, cost):
        return {"do": "other", "actor": name, "cost": cost}

    assert events_of(gm, STEP) == ["end Ada", "start Thug"]
    assert trail(gm, "ada") == 1
    assert events_of(gm, {"do": "set", "actor": "kit", "stun": 4}) == []
    assert events_of(gm, wait("thug", 30)) == ["end Thug", "start Kit"]
    assert events_of(gm, {"do": "undo"}) == []
    assert events_of(gm, wait("thug", 30), wait("kit", 30)) == ["end Thug", "start Kit"]
    assert events_of(gm, wait("lurker", 30)) == ["start Ada"]
    assert trail(gm, "ada") == 0
    assert events_of(gm, wait("ada", 12)) == ["start Ada"], "up twice running, and in a new round"


def test_a_token_that_is_put_back_has_no_trail_and_pbta_has_none_at_a_turn(foundry):
    gm = fight(party_world(foundry).join("gm"), "ada", "thug")
    gm.play(STEP, {"do": "undo"})
    assert (gm.cell("ada"), trail(gm, "ada")) == ([1, 1], 0)

    gm = foundry(system="pbta").join("gm").begin()
    gm.play(street.STEPS[0])
    assert trail(gm, "bandit-2") > 0
    gm.play(*({"do": "set", "actor": name, "next": 40} for name in ("galbraith", "bandit-1", "smiley")))
    assert (gm.tracker()["up"], trail(gm, "bandit-2")) == ("Bandit 2", 0)


def test_ctrl_z_undoes_the_gms_own_last_edit(foundry):
    world = foundry()
    world.data["documents"]["Scene"][0]["tokens"][0] |= {
        "actorId": None,
        "flags": {"phasekeeper": {"profiles": {"99-towers": '{"profile": "bandit"}'}}},
    }
    gm = world.join("gm").begin()
    gm.drag("smiley", [2, 2])
    gm.run("scene.walls.get(arg).update({ds: 1})", street.DOOR)
    gm.settle()
    gm.play(street.STEPS[0], {"do": "set", "actor": "bandit-1", "stun": 3, "name": "Lefty"})
    gm.play({"do": "door", "wall": street.DOOR, "state": "locked"})
    assert gm.run("[canvas.tokens.history.length, canvas.walls.history.length]") == [1, 1]
    gm.run("standIn.undoHistory()")
    eventually(lambda: held(gm, "smiley")["at"], [0, 5])

    flags_alone = [
        item["_id"]
        for each in world.written()
        if each["type"] in ("Token", "Wall")
        for item in each["items"]
        if item.keys() == {"_id", "flags"}
    ]
    assert set(flags_alone) == {world.tokens["bandit-1"]}, "only a token with no actor is its own sheet"


def test_another_modules_write_of_turn_is_not_next_turn(foundry):
    gm = fight(party_world(foundry).join("gm"), "ada", "thug", "kit")
    gm.run('game.settings.set("phasekeeper", "grace", 0)')
    gm.play({"do": "hold", "actor": "ada"}, {"do": "delay", "actor": "thug"})
    gm.run('(window.clocks = 0, bridge.addEventListener("clock", () => window.clocks++))')
    seq = gm.run("seat.seq")
    gm.run("combat.update({turn: 1})")
    assert_agreement(gm)
    assert (gm.catch_up().run("seat.seq"), gm.run("clocks")) == (seq, 0)
    gm.run("combat.nextTurn()")
    gm.until("seat.seq > arg", seq)


def test_while_paused_a_player_can_act_but_not_move(foundry):
    gm = fight(party_world(foundry).join("gm"), "kit", "thug")
    bob = gm.world.join("bob")
    gm.play({"do": "options", "players_undo": True})
    gm.run("game.togglePause(true)")
    charge = {"do": "charge", "actor": "kit", "target": "thug", "to": [5, 1]}
    for move in (STEP | {"actor": "kit"}, charge, {"DO": "Combat Move", "actor": "kit", "To": [3, 1]}):
        assert "paused" in bob.send(move)["error"]["message"]
    assert gm.cell("kit") == [1, 3]
    bob.play({"do": "attack", "actor": "kit", "target": "thug", "weapon": "pistol"})
    assert "paused" in bob.send({"do": "undo"})["error"]["message"]
    gm.play({"do": "undo"})
    gm.run("game.togglePause(false)")
    bob.play(charge)


@pytest.mark.parametrize(("turning", "rotation"), [(True, 270), (False, 0)])
def test_a_scripted_move_follows_the_worlds_rotation_setting(foundry, turning, rotation):
    gm = fight(party_world(foundry).join("gm"), "ada", "thug")
    gm.run('game.settings.set("core", "tokenAutoRotate", arg)', turning)
    gm.play(STEP | {"to": [2, 1]})
    assert gm.run('token("ada").rotation') == rotation
