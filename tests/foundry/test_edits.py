"""What people do with Foundry's own tools during a fight."""

import pytest

from phasekeeper.engine.text import english
from tests.foundry import street
from tests.foundry.session import eventually
from tests.foundry.world import corner

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MOVE = street.STEPS[0]
SAVE = '(await import("/modules/phasekeeper/bridge/profiles.js")).saveProfile(token(arg[0]), "99-towers", arg[1])'


def held(gm, name, field):
    return lambda: gm.view()["combatants"].get(name, {}).get(field)


def elsewhere(world, command):
    ack = world.service.post(
        "command", {"encounter": world.encounter, "id": str(command), "command": command}
    )
    assert ack["ok"], ack


def test_a_drag_is_a_proposal_for_whoever_is_up_and_a_correction_for_others(foundry):
    gm = foundry().join("gm").begin()
    gm.drag("smiley", [2, 2])
    eventually(held(gm, "smiley", "at"), [2, 2])
    assert gm.view()["combatants"]["smiley"]["next"] == 11
    gm.drag("smiley", [-3, 2])
    eventually(lambda: gm.cell("smiley"), [2, 2])
    assert "off the map" in gm.notices()[-1]

    gm.drag("bandit-2", [19, 6], [17, 6])
    assert gm.proposed()["combat-move"]["command"]["path"] == [[19, 6], [17, 6]]
    gm.drag("bandit-2", [16, 6])
    gm.until("intent.proposal?.query.to?.[0] === 16")
    assert held(gm, "bandit-2", "at")() == [19, 4]
    assert "combat-move" in gm.load().proposed(), "it is still a proposal after a reload"

    gm.play({"do": "delay", "actor": "bandit-2"})
    assert gm.cell("bandit-2") == held(gm, "bandit-2", "at")() == [19, 4]
    assert gm.run("[intent.proposal, seat.questions]") == [None, []]
    assert len(gm.cards()) == 2


def test_a_gms_edits_are_corrections(foundry):
    gm = foundry().join("gm").begin()
    gm.run('token("bandit-1").actor.update({"system.health.value": 3})')
    eventually(held(gm, "bandit-1", "stun"), 3)
    gm.run('token("smiley").actor.setFlag("phasekeeper", "values.ammo.left", 1)')
    eventually(held(gm, "smiley", "ammo"), {"right": 6, "left": 1})
    gm.run('token("bandit-1").actor.update({"system.health.value": -4})')
    eventually(lambda: gm.actor("bandit-1")["system"]["health"]["value"], 0)
    assert held(gm, "bandit-1", "stun")() == 0
    gm.play({"do": "undo"})

    gm.run('combatant("bandit-1").update({defeated: true})')
    gm.until('token("bandit-1").actor.statuses.has("dead")')
    gm.settle()
    gm.run('token("bandit-1").actor.toggleStatusEffect("dead")')
    gm.until('!combatant("bandit-1").defeated')
    assert held(gm, "bandit-1", "defeated")() is False

    name = "<img src=x onerror=console.error(1)>"
    gm.run('token("bandit-2").update({name: arg, elevation: 10, width: 2, height: 2})', name)
    eventually(
        lambda: [held(gm, "bandit-2", field)() for field in ("name", "elevation", "span")], [name, 2, [2, 2]]
    )
    gm.drag("bandit-2", [40, 4])
    gm.play({"do": "delay", "actor": "bandit-2"})
    gm.run(SAVE, ["bandit-2", {"profile": "bandit", "weapons": ["blunderbuss"]}])
    eventually(lambda: name in gm.notices()[-1])
    assert name in gm.cards()[-1]["title"]
    gm.play({"do": "undo"}, {"do": "undo"})
    assert gm.run('["name", "elevation", "width"].map((key) => token("bandit-2")[key])') == ["Bandit 2", 0, 1]

    gm.run(SAVE, ["smiley", {"profile": "gunslinger", "side": "strangers", "stats": {"PD": 7}, "traits": []}])
    eventually(held(gm, "smiley", "traits"), [])
    assert (held(gm, "smiley", "stats")()["PD"], held(gm, "smiley", "ammo")()["left"]) == (7, 1)


def test_edits_that_outrun_their_stamps_are_no_conflict(foundry):
    world = foundry()
    gm = world.join("gm").begin()
    gm.run(
        """(async () => {
          for (let step = 1; step <= 8; step++) {
            await token("smiley").move({x: token("smiley")._source.x + 100, y: token("smiley")._source.y});
            await token("smiley").actor.update({"system.health.value": 20 - step});
            await scene.walls.get(arg).update({ds: step % 2});
          }
        })()""",
        street.DOOR,
    )
    gm.settle()
    assert gm.run("seat.questions") == []
    assert (held(gm, "smiley", "at")(), held(gm, "smiley", "stun")()) == ([8, 5], 12)
    assert gm.view()["doors"][street.DOOR] == "closed"

    # The edit is taken, and undone elsewhere before its stamp can be written.
    world.expect_a_broken_link()
    world.link.drop_at, world.link.stays_down = b'"writes":{', True
    gm.run('token("smiley").actor.update({"system.health.value": 1})')
    gm.until("!bridge.isWriter")
    elsewhere(world, {"do": "undo"})
    world.link.mend()
    eventually(lambda: gm.actor("smiley")["system"]["health"]["value"], 12)


def test_the_gm_is_asked_when_both_sides_changed_or_nobody_was_watching(foundry):
    world = foundry()
    world.expect_a_broken_link()
    gm = world.join("gm").begin()
    world.link.cut()
    gm.until("!bridge.isWriter")
    for name in ("smiley", "galbraith"):
        gm.run('token(arg).actor.update({"system.health.value": 5})', name)
        elsewhere(world, {"do": "set", "actor": name, "stun": 8})
    world.link.mend()
    gm.until("seat.questions.length === 2")
    first, second = gm.run("seat.questions")
    assert (first["kind"], first["foundry"]["values"], first["service"]["values"]) == (
        "conflict",
        {"value": "5"},
        {"value": "8"},
    )
    assert (gm.actor("smiley")["system"]["health"]["value"], held(gm, "smiley", "stun")()) == (5, 8)
    gm.run('seat.answer([arg], "foundry")', first["key"])
    gm.run('seat.answer([arg], "service")', second["key"])
    assert [gm.actor(name)["system"]["health"]["value"] for name in ("smiley", "galbraith")] == [5, 8]
    assert [held(gm, name, "stun")() for name in ("smiley", "galbraith")] == [5, 8]

    ann = world.join("ann")
    gm.page.goto("about:blank")
    ann.drag("smiley", [5, 1])
    elsewhere(world, MOVE)
    gm.load().until("seat.questions.length === 1 && seat.resumed")
    [question] = gm.run("seat.questions")
    assert question["kind"] == "away"
    assert [english(each) for each in gm.run("seat.differences")] == [
        "Bandit 2 was moved 6 left and 1 down on the map."
    ]
    assert english(question["service"]) == "Put it back, 5 left and 4 down on the map"
    assert question["squares"] == {"foundry": [5, 1], "service": [0, 5]}
    gm.run('seat.answer([arg], "service")', question["key"])
    assert (gm.cell("smiley"), gm.cell("bandit-2"), gm.run("seat.questions")) == ([0, 5], [13, 5], [])


def test_walls_doors_props_and_the_grid_follow_the_scene(foundry):
    world = foundry()
    gm = world.join("gm").begin()

    def cover(start, goal):
        return lambda: gm.send({"do": "measure", "from": start, "to": goal})["result"]["cover"]

    assert cover([19, 7], [19, 2])() == "total"
    gm.run("scene.walls.get(arg).update({ds: 1})", street.DOOR)
    assert cover([19, 7], [19, 2])() == "none"
    gm.play({"do": "undo"})
    assert gm.run("scene.walls.get(arg).ds", street.DOOR) == 0

    scene = world.data["documents"]["Scene"][0]
    ends = [*corner(scene, [4, 0]).values(), *corner(scene, [4, 10]).values()]
    gm.run('scene.createEmbeddedDocuments("Wall", [{c: arg}])', ends)
    assert cover([1, 1], [8, 1])() == "total"
    gm.run('scene.walls.contents.at(-1).setFlag("phasekeeper", "cover", "soft")')
    assert cover([1, 1], [8, 1])() == "soft"
    gm.run("scene.walls.contents.at(-1).delete()")
    assert cover([1, 1], [8, 1])() == "none"
    gm.run('scene.setFlag("phasekeeper", "props", [{at: [7, 1], cover: "hard"}])')
    assert cover([1, 1], [8, 1])() == "hard"
    [ruler] = [notice for notice in gm.notices() if "ruler counts diagonals" in notice]
    assert 'Square Grid Diagonals to "Alternating (1/2/1)"' in ruler
    assert 'set Diagonals to "Always 1"' in ruler

    gm.load().play(MOVE)
    assert gm.notices() == [], "the ruler is mentioned once, even across a reload"
    gm.run("scene.update({padding: 0.2})")
    eventually(held(gm, "galbraith", "at"), [2, 7])
    assert "square was read again" in gm.notices()[-1]
    assert gm.run("[intent.proposal, seat.questions]") == [None, []]
    gm.run('scene.update({"grid.size": 50})')
    eventually(held(gm, "galbraith", "at"), [4, 14])
    gm.play({"do": "set", "actor": "smiley", "at": [40, 15]})
    assert gm.cell("smiley") == [40, 15]


def test_combatants_come_and_go_with_the_tracker(foundry):
    world = foundry()
    gm = world.join("gm")
    gm.add_to_combat("bandit-2", "bandit-3", "smiley", "galbraith")
    gm.begin(decks={"gm": ["QS", "3S", "2C", "3C"], "smiley": ["7C", "4S"], "galbraith": ["9C", "3C", "4D"]})
    gm.run('(window.turns = 0, Hooks.on("combatTurnChange", () => window.turns++))')
    gm.add_to_combat("bandit-1")
    eventually(
        gm.tracker, {"order": ["Bandit 2", "Galbraith", "Smiley", "Bandit 1"], "up": "Bandit 2", "round": 1}
    )
    gm.settle()
    assert gm.run("window.turns") == 0
    gm.play({"do": "undo"})
    assert gm.run("combat.combatants.size") == 4
    gm.play({"do": "redo"})
    eventually(lambda: gm.tracker()["order"][-1], "Bandit 1")

    gm.drag("galbraith", [19, 5])
    eventually(held(gm, "galbraith", "at"), [19, 5])
    gm.play({"do": "set", "actor": "galbraith", "flat_footed": False})
    gm.drag("bandit-2", [22, 6])
    gm.confirm({"do": "combat-move"})
    assert gm.view()["waiting"] == [{"actor": "galbraith", "decision": "opportunity-attack"}]
    gm.run('token("galbraith").delete()')
    eventually(lambda: gm.cell("bandit-2"), [22, 6])
    view = gm.view()
    assert (view["waiting"], view["up"], "galbraith" in view["combatants"]) == ([], "bandit-2", False)
    gm.play({"do": "undo"})
    gm.settle()
    assert gm.view()["waiting"]
    assert (gm.cell("galbraith"), gm.run("seat.questions")) == ([19, 5], []), "its token is back too"


def test_foundrys_own_buttons_lead_to_the_clock(foundry):
    world = foundry()
    gm = world.join("gm").begin()
    gm.run('(window.clocks = 0, bridge.addEventListener("clock", () => window.clocks++))')
    gm.run("combat.nextTurn()")
    gm.run('combat.rollInitiative([combatant("smiley").id, combatant("bandit-3").id])')
    eventually(held(gm, "bandit-3", "reserve"), False)
    assert gm.tracker() == {
        "order": ["Bandit 2", "Galbraith", "Bandit 1", "Smiley"],
        "up": "Bandit 2",
        "round": 1,
    }
    assert gm.run("window.clocks") == 3

    gm.run('game.settings.set("phasekeeper", "grace", 0)')
    gm.play({"do": "hold", "actor": "bandit-2"}, {"do": "delay", "actor": "galbraith"})
    assert gm.tracker()["up"] is None
    gm.run("combat.nextTurn()")
    eventually(lambda: gm.tracker()["up"], "Bandit 1")

    gm.run('game.settings.set("phasekeeper", "mirrorTurns", false)')
    before = gm.tracker()
    gm.play({"do": "set", "actor": "smiley", "next": 40})
    assert gm.tracker() == before

    world.expect_a_broken_link()
    world.link.cut()
    gm.run("combat.delete()")
    world.link.mend()
    eventually(lambda: world.service.post("view", {"encounter": world.encounter})["state"]["ended"])
    assert gm.run("seat") is None


def test_profiles_packs_and_wounds_carried_to_a_second_fight(foundry):
    world = foundry(profiles=False)
    gm = world.join("gm")
    gm.add_to_combat("smiley", "bandit-1", "bandit-2")
    gm.run(SAVE, ["smiley", {"profile": "gunslinger"}])
    gm.run(SAVE, ["bandit-2", {"profile": "bandit", "weapons": ["rifle"]}])
    problems = gm.try_to_begin(decks={})["error"]["details"]["problems"]
    assert [(each["name"], each["missing"]) for each in problems] == [("Bandit 1", True), ("Bandit 2", False)]
    assert 'no weapon "rifle"' in english(problems[1]["reason"])

    save_rifle = 'bridge.savePack("99-towers", "weapons", "rifle", arg)'
    assert 'not "lots"' in gm.run(save_rifle, {"damage": "lots"})
    assert gm.run(save_rifle, {"attack": 1, "damage": 9, "increment": 12, "shots": 4}) is None
    assert gm.run("bridge.catalog()")["games"][0]["pack"]["weapons"]["rifle"]["shots"] == 4
    gm.run(SAVE, ["bandit-1", {"profile": "bandit"}])
    gm.run(
        'game.settings.set("phasekeeper", "fields", {"99-towers": {lethal: "", "ammo.rifle": "power.value"}})'
    )
    gm.begin(decks={})
    assert gm.actor("bandit-2")["system"]["power"] == {"value": 4, "max": 4}
    assert [held(gm, name, "side")() for name in ("smiley", "bandit-1")] == ["players", "opposition"]

    gm.add_to_combat("galbraith")
    gm.until('seat.problems[0]?.name === "Galbraith"')
    gm.run(SAVE, ["galbraith", {"stats": {"STUN": 24}}])
    eventually(held(gm, "galbraith", "kind"), "pc")

    gm.play({"do": "set", "actor": "smiley", "stun": 7}, {"do": "end-fight"})
    gm.run('token("smiley").update({name: "Old Smiley"})')
    gm.begin(decks={})
    [start] = [offer for offer in gm.view()["offers"] if offer["command"]["do"] == "start"]
    gm.play({"do": "start", start["fields"][0]["name"]: start["fields"][0]["default"]})
    assert held(gm, "old-smiley", "stun")() == gm.actor("smiley")["system"]["health"]["value"] == 7
