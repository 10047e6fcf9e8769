"""The main job: the book's fight, from a stand-in world through the real service and back."""

import json

import jsonschema
import pytest

from tests.browser import ROOT
from tests.foundry import street
from tests.foundry.session import eventually
from tests.shared_files import SHARED, needs_shared

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_the_books_fight_in_v14_sends_only_what_the_schemas_allow(foundry):
    world = foundry(generation=14, windows=True)
    gm, frames = world.join("gm", paired=False), []
    gm.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: frames.append(frame)))
    assert gm.run("bridge.pair(arg)", world.pairing) == {"state": "connected"}
    gm.until("bridge.isWriter")
    street.play(gm.begin(), street.STEPS)
    street.assert_the_books_ending(gm)
    street.assert_the_books_ending(world.join("cat"))
    gm.run("combat.delete()")
    gm.until('game.settings.get("phasekeeper", "running").length === 0')

    validators = {}
    for name in ("messages", "foundry-messages"):
        schema = json.loads((ROOT / "schemas" / f"{name}.json").read_text("utf-8"))
        validators |= dict.fromkeys(schema["properties"], jsonschema.Draft7Validator(schema))
    sent = [json.loads(frame[frame.index("[") :]) for frame in frames if frame.startswith("42")]
    for event, payload in sent:
        validators[event].validate({event: payload})
    assert {event for event, _ in sent} >= {
        "foundry-lease",
        "foundry-begin",
        "foundry-sync",
        "foundry-archive",
        "command",
        "view",
    }


@pytest.mark.thorough
def test_the_books_fight_in_v13_is_undone_and_redone_step_by_step(foundry):
    gm = foundry(generation=13).join("gm").begin()
    seen = [street.documents(gm)]
    for step in street.STEPS:
        street.play(gm, [step])
        gm.settle()
        seen.append(street.documents(gm))
    street.assert_the_books_ending(gm)

    for wanted in reversed(seen[:-1]):
        gm.play({"do": "undo"})
        assert street.documents(gm) == wanted
    assert [card["struck"] for card in gm.cards()] == [False] + [True] * (len(gm.cards()) - 1)
    gm.play(*[{"do": "redo"}] * (len(seen) - 1))
    street.assert_the_books_ending(gm)


def test_a_hit_lands_on_one_unlinked_token_and_its_card_stays_deleted(foundry):
    gm = foundry().join("gm").begin()
    street.play(gm, street.STEPS[:2])
    assert [gm.actor(name)["system"]["health"]["value"] for name in ("bandit-2", "bandit-1")] == [9, 15]
    assert gm.run('token("bandit-1").baseActor.system.health.value') == 10
    assert gm.actor("bandit-1")["_id"] == gm.actor("bandit-2")["_id"]

    gm.play({"do": "amend", "cover": "hard"})
    assert [card["struck"] for card in gm.cards()] == [False, False, True, False]
    gm.play({"do": "undo"})
    assert [card["struck"] for card in gm.cards()] == [False, False, False, True]

    gm.run("game.messages.contents[2].delete()")
    gm.play({"do": "undo"}, {"do": "redo"})
    gm.load().catch_up().settle()
    assert len(gm.cards()) == 3


@needs_shared
def test_a_real_scenes_walls_doors_and_padding_are_read_live(foundry):
    scene = json.loads((SHARED / "maps" / "scene-v12-crows-nest-tavern.json").read_text("utf-8"))
    world = foundry(scene=scene)
    gm = world.join("gm").begin()
    assert gm.view()["combatants"]["galbraith"]["at"] == [1, 6]
    live = gm.send({"do": "view-map"})["result"]["map"]
    opened = world.service.post("open", {"text": json.dumps(scene), "name": "tavern.json"})
    assert live["walls"] == opened["scenario"]["map"]["walls"]

    door = next(wall for wall in scene["walls"] if wall["door"] and wall["ds"] == 0)["_id"]
    gm.run("scene.walls.get(arg).update({ds: 1})", door)
    eventually(lambda: gm.view()["doors"][door], "open")
    gm.play({"do": "set", "actor": "smiley", "at": [30, 20]})
    assert gm.cell("smiley") == [30, 20]
    seq = gm.run("seat.seq")
    assert gm.load().catch_up().run("seat.seq") == seq, "sending the same scene again changes nothing"
