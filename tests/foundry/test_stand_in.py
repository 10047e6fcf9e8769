"""The stand-in is as awkward as Foundry, or the other tests would prove nothing."""

import pytest
from playwright.sync_api import Error

from tests.foundry.world import id_of

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

LISTEN = """(window.heard = [],
  ["preUpdateToken", "preMoveToken", "moveToken"].map((hook) => Hooks.on(hook, () => void heard.push(hook))),
  Hooks.on("updateToken", (moved) => void heard.push([moved.x, moved._source.x])),
  game.socket.on("module.phasekeeper", (message, sender) => message.kind === "test" && heard.push(sender)))"""


def test_the_stand_in_keeps_foundrys_awkward_facts(foundry):
    world = foundry()
    gm, ann = world.join("gm", paired=False), world.join("ann")
    for client in (gm, ann):
        client.run(LISTEN)
    gm.drag("smiley", [1, 5])
    gm.run('game.socket.emit("module.phasekeeper", {kind: "test", sender: "me"})')
    ann.until("heard.length === 3")
    assert ann.run("heard") == [[600, 700], "moveToken", id_of("User", "gm")]
    assert gm.run("heard") == ["preMoveToken", "preUpdateToken", [600, 700], "moveToken"]

    assert gm.run('token("bandit-3").move([{x: 2500, y: 1000}])') is False, "a scripted move hits the door"
    assert (
        gm.run('[token("bandit-1").actor.id, token("bandit-2").actor.id]') == [id_of("Actor", "bandit-1")] * 2
    )
    gm.run('scene.setFlag("world", "test", {a: 1})')
    gm.run('scene.setFlag("world", "test", {"b.c": 2})')
    assert gm.run('scene.getFlag("world", "test")') == {"a": 1, "b": {"c": 2}}
    assert gm.run("[{...scene.grid}, typeof crypto.randomUUID, typeof crypto.subtle]") == [
        {},
        "undefined",
        "undefined",
    ]
    for client, call, complaint in [
        (gm, "game.user.isGm", "doesn't model"),
        (gm, 'token("smiley").update({hiden: true})', "doesn't model"),
        (gm, 'Hooks.on("updateTokens", () => {})', "doesn't model"),
        (ann, 'token("galbraith").update({hidden: true})', "lacks permission"),
    ]:
        with pytest.raises(Error, match=complaint):
            client.run(call)
