"""The self-check passes on the stand-in, and reports each way in which the stand-in is made to differ."""

import pytest
from playwright.sync_api import expect

from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

ONE_WAY_WALLS = """scene.createEmbeddedDocuments("Wall",
  [{c: [700, 400, 900, 500], dir: 1}, {c: [1000, 600, 1000, 400], dir: 2},
   {c: [700, 700, 900, 700], door: 1, ds: 1}])"""

REGION = """scene.createEmbeddedDocuments("Region", [{elevation: {bottom: 20, top: 40}, behaviors: [
  {_id: "mud0000000000000", type: "modifyMovementCost", system: {difficulties: {walk: 2}}},
  {_id: "floor00000000000", type: "defineSurface", system: {placement: "bottom", move: true, sight: true}}]}])"""

MISBEHAVIOUR = """() => {
  const [region] = canvas.scene.regions;
  region.behaviors.contents[0]._source.system = { multiplier: 2 };
  Object.getPrototypeOf(canvas.scene).getSurfaces = () => [{ region, elevation: "20", sight: true }];
  const sight = CONFIG.Canvas.polygonBackends.sight, { testCollision } = sight;
  sight.testCollision = (from, to, options) => testCollision(to, from, options);
  const dimensions = { ...canvas.scene.dimensions, sceneX: 650 };
  Object.defineProperty(canvas.scene, "dimensions", { value: dimensions });
  Object.getPrototypeOf(canvas.scene.grid).getCenterPoint = ({ x, y }) => ({ x: x + 50, y });
  const { updateSource } = CONFIG.ChatMessage.documentClass.prototype;
  CONFIG.ChatMessage.documentClass.prototype.updateSource = function (changes) {
    this._source.flags = {};
    updateSource.call(this, changes);
  };
  Object.defineProperty(CONFIG, "statusEffects", { get: () => [] });
  game.dice3d = {};
  const { get } = game.settings;
  game.settings.get = (scope, key) => (key === "tokenAutoRotate" ? undefined : get(scope, key));
  game.actors.contents[0]._source.type = "shapeless";
  CONFIG.Actor.documentClass._defaults = {};
  delete canvas.tokens.setTargets;
  Object.defineProperty(foundry.applications.api.ApplicationV2.prototype, "state", { set() {} });
  game.socket.io.constructor = null;
  const [token] = canvas.scene.tokens, nowhere = { passed: { waypoints: [] }, pending: { waypoints: [] } };
  Hooks.callAll("moveToken", token, nowhere, { phasekeeper: true }, game.user);
  const ending = { id: "gone", combatants: { size: 1 } };
  Hooks.callAll("preDeleteCombat", ending);
  Hooks.callAll("deleteCombatant", { parent: ending });
}"""


def run(screen):
    """The report's facts, by verdict."""
    window = screen.page.locator("#phasekeeper-self-check")
    if window.is_visible():
        press(window, "Run again")
    else:
        screen.tab("Settings")
        press(screen.sidebar, "Self-check")
    expect(window.get_by_role("status")).to_contain_text("Nothing in the world was changed.")
    verdicts = {"OK": [], "DIFFERS": [], "Not tested": []}
    for line in window.get_by_label("Report").input_value().split("\n\n")[1].splitlines():
        verdict, fact = line[1:].split("] ", 1)
        verdicts[verdict].append(fact)
    return verdicts


def facts(lines):
    return [line.split(":")[0] for line in lines]


def test_it_agrees_with_the_stand_in_and_reports_each_misbehaviour(foundry):
    world = foundry(generation=14)
    world.data["documents"]["Scene"][0]["levels"].append({"_id": "upstairs00000000"})
    gm = sit(world, "gm")
    found = run(gm)
    assert (len(found["OK"]), found["DIFFERS"], len(found["Not tested"])) == (14, [], 8)

    sit(world, "ann")
    gm.client.run(ONE_WAY_WALLS)
    gm.client.run(REGION)
    gm.client.drag("smiley", [2, 5])
    gm.client.add_to_combat()
    gm.client.run("combat.delete()")
    before = len(world.data["operations"])
    found = run(gm)
    assert found["DIFFERS"] == []
    assert facts(found["Not tested"]) == [
        "Tokens on hexes give their shape",
        "Dice So Nice can be given dice to show",
    ]
    assert len(world.data["operations"]) == before
    assert world.service.key not in gm.page.get_by_label("Report").input_value()

    world.server.limits_delivery = False
    gm.page.evaluate(MISBEHAVIOUR)
    found = run(gm)
    assert facts(found["OK"]) == [
        "The service can be reached from this page",
        "No part of the display has failed",
        "Walls and doors block sight as Foundry says",
        "A wall that names no level is on this one",
    ]
    assert len(found["DIFFERS"]) == 17
    assert "Missing: canvas.tokens.setTargets" in " ".join(found["DIFFERS"])

    gm.client.run("void (CONFIG.Canvas.polygonBackends.sight.testCollision = () => false)")
    assert len(run(gm)["OK"]) == 2


def test_cells_and_padding_agree_on_every_hex_grid(foundry):
    gm = sit(foundry(), "gm")
    for kind, padding in [(2, 0.25), (3, 0.2), (4, 0.25), (5, 0.2), (2, 0.1), (5, 0.25)]:
        gm.client.run("scene.update(arg)", {"grid.type": kind, "padding": padding})
        found = run(gm)
        assert found["DIFFERS"] == [], kind
        assert "Cells are where Foundry has them: 16 of 16 agree." in found["OK"]
    assert "Tokens on hexes give their shape" in facts(found["OK"])
    gm.client.run('void (token("smiley")._source.shape = "round")')
    assert facts(run(gm)["DIFFERS"]) == ["Tokens on hexes give their shape"]


def test_a_part_that_fails_is_reported_and_the_fight_goes_on(foundry):
    world = foundry()
    world.tabs.allow("Phasekeeper: overlay failed", "Phasekeeper: badges failed", "Phasekeeper: brush failed")
    gm = sit(world, "gm")
    gm.client.run('void (PIXI.Graphics = class { constructor() { throw new Error("no such thing"); } })')
    gm.client.begin()
    gm.target("galbraith")
    gm.act(gm.form, "Confirm")
    eventually(lambda: len(gm.client.cards()), 2)
    expect(gm.sidebar.locator(".pk-tracker-up")).to_have_text("▸ 8")
    assert sum("The self-check says what" in notice for notice in gm.client.notices()) == 1
    assert "overlay: no such thing" in " ".join(run(gm)["DIFFERS"])
