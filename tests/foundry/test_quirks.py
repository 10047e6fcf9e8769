"""Where Foundry does something other than the obvious."""

import pytest

from tests.foundry.session import eventually
from tests.foundry.world import scene_export

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

ROUND_A_CORNER = {"do": "combat-move", "actor": "bandit-2", "path": [[19, 6], [17, 6]]}
NOTE_STEPS = """(window.steps = [], standIn.notices.length = 0,
  Hooks.on("moveToken", (_token, {passed}) => void steps.push(passed.waypoints[0].action)))"""


@pytest.mark.parametrize("generation", [13, 14])
def test_a_walk_through_checkpoints_is_waited_for(foundry, generation):
    gm = foundry(generation=generation).join("gm").begin()
    gm.settle()
    gm.run(NOTE_STEPS)
    gm.play(ROUND_A_CORNER)
    assert (gm.cell("bandit-2"), gm.run("steps"), gm.notices()) == ([17, 6], ["walk", "walk"], [])


@pytest.mark.parametrize("generation", [13, 14])
def test_a_walk_that_is_stopped_half_way_ends_in_a_jump(foundry, generation):
    gm = foundry(generation=generation).join("gm").begin()
    gm.settle()
    gm.run(NOTE_STEPS)
    gm.run('Hooks.on("preMoveToken", (_token, {chain}) => chain.length === 0)')
    gm.play(ROUND_A_CORNER)
    gm.settle()
    assert (gm.cell("bandit-2"), gm.run("steps"), gm.notices()) == ([17, 6], ["walk", "displace"], [])
    assert (gm.view()["combatants"]["bandit-2"]["at"], gm.run("seat.questions")) == ([17, 6], [])


def test_a_legacy_hex_is_converted_once(foundry):
    scene = scene_export({"size": [30, 20]}, 13)
    scene["grid"]["type"] = 2
    scene["flags"]["core"] = {"legacyHex": True}
    gm = foundry(scene=scene).join("gm").begin()
    gm.view()
    assert gm.run("seat.frame.cell") == pytest.approx(50 * 3**0.5)


def test_a_name_in_a_card_is_neither_rolled_nor_linked(foundry):
    name = "[[1d6]] @Macro[x]"
    gm = foundry().join("gm")
    gm.run('token("bandit-2").update({name: arg})', name)
    gm.begin()
    gm.play({"do": "delay", "actor": gm.view()["up"]})
    assert name in gm.cards()[-1]["text"].replace("\N{WORD JOINER}", "")


def test_a_combatant_with_no_token_is_named_once(foundry):
    gm = foundry().join("gm")
    add = 'combat.createEmbeddedDocuments("Combatant", [{name: arg}])'
    gm.add_to_combat()
    gm.run(add, "Rockslide")
    gm.begin()
    gm.run(add, "Posse")
    gm.run('token("bandit-1").delete()')
    eventually(lambda: "bandit-1" in gm.view()["combatants"], False)
    gm.settle()
    named = [notice.split(" has no token")[0] for notice in gm.notices() if "has no token" in notice]
    assert named == ["Phasekeeper: Rockslide", "Phasekeeper: Posse"]
