"""The stand-in is as awkward as Foundry, or the other tests would prove nothing."""

import pytest
from playwright.sync_api import Error

from tests.foundry.campaign import party_world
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


def test_the_stand_ins_tracker_canvas_and_pause_are_as_awkward(foundry):
    world = party_world(foundry)
    gm, ann = world.join("gm", paired=False), world.join("ann")
    gm.add_to_combat("ada", "kit", "thug")

    def rank(**ranks):
        rows = "Object.entries(arg).map(([name, initiative]) => ({_id: combatant(name).id, initiative}))"
        gm.run(f'combat.updateEmbeddedDocuments("Combatant", {rows})', ranks)

    def events(call):
        return gm.run(f"(combat._turnEvents.length = 0, await {call}, combat._turnEvents)")

    rank(ada=3, kit=2, thug=1)
    assert events("combat.startCombat()") == ["start Ada"]
    gm.drag("kit", [2, 3])
    rank(ada=0)
    assert gm.run("[combat.turn, combat.combatant.name]") == [2, "Ada"]
    assert events("combat.update({turn: 0})") == []
    assert gm.run('token("kit")._source._movementHistory.length') == 1
    assert events("combat.update({turn: 2})") == ["end Kit", "start Thug", "end Thug", "start Ada"]
    assert events("combat.update({round: 2}, {turnEvents: false})") == []
    assert events("combat.nextTurn()") == ["end Ada", "start Kit"]
    assert gm.run('token("kit")._source._movementHistory.length') == 0

    gm.run('token("kit").setFlag("world", "note", 1)')
    gm.run("standIn.undoHistory()")
    assert gm.cell("kit") == [2, 3], "Ctrl+Z undid the flag, and not the drag"

    link = 'document.body.appendChild(Object.assign(document.createElement("a"), {href: "#", download: "x"}))'
    assert not gm.run(f'{link}.dispatchEvent(new MouseEvent("click", {{bubbles: true, cancelable: true}}))')

    gm.run("game.togglePause(true)")
    ann.until("game.paused")
    ann.drag("ada", [2, 1])
    assert ann.cell("ada") == [1, 1]

    gm.look_at(1)
    assert gm.run("[combat, game.scenes.contents[0].tokens.contents[0].object]") == [None, None]
    assert ann.run("Boolean(combat)")
