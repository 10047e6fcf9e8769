"""Status icons, floating numbers, sounds, dice, hooks, macros and the sample scene."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import ROOT
from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MACROS = dict(
    re.findall(r"```js\n// (.+?)\n(.*?)```", (ROOT / "docs" / "macros.md").read_text("utf-8"), re.DOTALL)
)
DUEL = {
    "rules": "99-towers",
    "map": {"size": [12, 6]},
    "combatants": {
        "ada": {"profile": "gunslinger", "kind": "pc", "at": [1, 2], "next": 0},
        "bandit": {"profile": "bandit", "at": [6, 2], "next": 20},
        "lurker": {"profile": "bandit", "at": [9, 4], "next": 90, "hidden": True},
    },
    # After initiative: Ada hits for 8, and then misses.
    "decks": {
        "ada": ["5C", "5D", "KS", "4D", "7C", "QS", "5S", "2C", "2D", "3C", "3D", "2S"],
        "gm": ["6C", "6D", "7D", "7S", "3S", "4C", "4S", "AS", "AC"],
    },
}
LISTEN = """void (globalThis.told = [], ["turn", "outcome", "defeat", "end"].map((hook) =>
  Hooks.on(`phasekeeper.${hook}`, (it) =>
    told.push([hook, it.name ?? it.title, ...(it.effects ?? []).map(({text}) => text)]))))"""


def macro(screen, name):
    return screen.client.run(f"(async () => {{ {MACROS[name]} }})()")


def command(screen, do, **fields):
    return screen.client.run("bridge.fight().do(arg.do, arg.fields)", {"do": do, "fields": fields})


def icons(screen, name):
    return sorted(screen.client.run("[...token(arg).actor.statuses]", name))


def conditions(screen, name):
    return sorted(screen.client.catch_up().run("seat.state.combatants[arg].conditions", name))


def toggle(screen, name, status):
    screen.click(name, button="right")
    press(screen.page.locator("#token-hud"), "Assign Status Effects")
    press(screen.page.locator("#token-hud"), f"Status: {status}")


@pytest.mark.parametrize("generation", [13, 14])
def test_conditions_and_icons_follow_each_other(foundry, generation):
    gm = sit(foundry(DUEL, generation), "gm")
    gm.client.run("token('bandit').actor.toggleStatusEffect('prone')")
    gm.client.begin().settle()
    assert conditions(gm, "bandit") == ["prone"]
    for name, condition in (("ada", "dazed"), ("ada", "bleeding"), ("lurker", "burning")):
        command(gm, "add-condition", actor=name, condition=condition)
    assert (icons(gm, "ada"), icons(gm, "lurker")) == (["phasekeeper-bleeding", "stun"], [])

    toggle(gm, "ada", "Bleeding")
    eventually(lambda: conditions(gm, "ada"), ["dazed"])
    command(gm, "undo")
    assert icons(gm, "ada") == ["phasekeeper-bleeding", "stun"]
    toggle(gm, "bandit", "Entangled")
    eventually(lambda: conditions(gm, "bandit"), ["entangled", "prone"])
    command(gm, "set", actor="lurker", hidden=False)
    assert icons(gm, "lurker") == ["phasekeeper-burning"]

    gm.client.run("game.settings.set('phasekeeper', 'icons', false)")
    eventually(lambda: icons(gm, "ada"), [])
    gm.client.run("game.settings.set('phasekeeper', 'icons', true)")
    eventually(lambda: icons(gm, "ada"), ["phasekeeper-bleeding", "stun"])
    assert conditions(gm, "ada") == ["bleeding", "dazed"]
    gm.client.run("combat.delete()" if generation == 13 else "bridge.fight().do('end-fight')")
    eventually(lambda: [icons(gm, name) for name in DUEL["combatants"]], [[], [], []])


def test_a_players_toggle_is_put_to_the_gm(foundry):
    world = foundry(DUEL)
    gm, ann = sit(world, "gm"), sit(world, "ann")
    gm.client.begin()
    command(gm, "add-condition", actor="ada", condition="dazed")
    for answer, left in (("Put the icon back as it was", ["dazed"]), ("End the condition", [])):
        eventually(lambda: icons(ann, "ada"), ["stun"])
        gm.client.settle()
        toggle(ann, "ada", "stun")
        expect(gm.window).to_contain_text("The icon for Dazed was taken off Ada's token")
        assert conditions(gm, "ada") == ["dazed"]
        press(gm.window, answer)
        expect(gm.window).not_to_contain_text("The icon for")
        eventually(lambda: conditions(gm, "ada"), left)


def test_a_fight_by_macros_is_seen_and_heard_by_each_as_far_as_they_may(foundry):
    world = foundry(DUEL)
    gm, ann, bob = sit(world, "gm"), sit(world, "ann"), sit(world, "bob", reduced_motion="reduce")
    for screen in (gm, ann, bob):
        screen.client.run(LISTEN)
    ann.client.run(
        "Promise.all(['upSound', 'hitSound'].map((key) => game.settings.set('phasekeeper', key, true)))"
    )
    macro(gm, "Announce the fallen")
    macro(gm, "Set the selected tokens alight")
    assert gm.client.notices() == ["Start a fight first."]
    gm.client.begin()
    for screen in (ann, bob):
        screen.client.catch_up()
        screen.target("bandit")
        screen.client.until("game.user.targets.size === 1")
    macro(bob, "Attack my target")
    assert bob.client.run("seat.seq") == gm.client.run("seat.seq") == 1
    assert bob.client.notices() == ["Target a token, on your turn."]

    macro(ann, "Attack my target")
    expect(ann.page.locator(".chat-message").last.locator(".pk-turning")).to_have_count(6)
    ann.client.run("canvas.tokens.setTargets([token('bandit').id])")
    macro(ann, "Attack my target")
    command(gm, "damage", targets=["lurker"], stun=4)
    command(gm, "heal", targets=["bandit"], stun=2)
    gm.select("bandit")
    macro(gm, "Set the selected tokens alight")
    assert icons(gm, "bandit") == ["phasekeeper-burning"]
    command(gm, "set", actor="bandit", defeated=True)
    expect(gm.page.locator(".chat-message", has_text="Bandit falls!")).to_have_count(1)
    command(gm, "end-fight")
    for screen in (gm, ann, bob):
        screen.client.until("told.at(-1)?.[0] === 'end'")

    floated = {
        screen: [text for text, *_ in screen.client.run("standIn.floated")] for screen in (gm, ann, bob)
    }
    assert floated == {
        gm: ["−8 STUN", "Miss", "−3 STUN", "+2 STUN"],
        ann: ["−8 STUN", "Miss"],
        bob: [],
    }
    assert bob.page.locator(".pk-turning").count() == 0
    eventually(
        lambda: [name.rpartition("/")[2] for name in sorted(ann.client.run("standIn.heard"))],
        ["hit.wav", *["up.wav"] * 3],
    )
    assert gm.client.run("standIn.heard") == []
    told = ann.client.run("told")
    assert [each[1] for each in told if each[0] != "outcome"] == ["Ada", "Ada", "Ada", "Bandit", "Red Veil"]
    assert ["outcome", "Ada: Attack at Bandit", "−8 STUN"] in told
    assert "Lurker" not in str(told)

    ann.client.load().run(LISTEN)
    assert ann.client.catch_up().run("[told, standIn.floated]") == [[], []]


def test_the_real_dice_are_thrown_and_the_wound_floats(foundry):
    cast = {
        name: {"profile": "duelist", "side": name, "at": [place, 1]}
        for place, name in enumerate(("al", "bo"))
    }
    gm = sit(foundry({"rules": "tactics", "map": {"size": [6, 4]}, "combatants": cast, "seed": 1}), "gm")
    gm.client.run("void (globalThis.thrown = [], game.dice3d = {show: async (data) => thrown.push(data)})")
    gm.client.begin()
    for name, other in (("al", "bo"), ("bo", "al")):
        command(gm, "declare", actor=name, tactic="direct", target=other)
    dice = {"al": [6, 6, 6, 6, 1, 2], "bo": [1, 2, 1, 2, 1, 2]}
    command(gm, "reveal", dice=dice)
    gm.client.until("thrown.length === 1 && standIn.floated.length === 2")
    [throw] = gm.client.run("thrown[0].throws")
    assert sorted(die["result"] for die in throw["dice"]) == sorted(dice["al"] + dice["bo"])
    assert {text for text, *_ in gm.client.run("standIn.floated")} == {"out", "Miss"}

    gm.client.run("""void (globalThis.fetched = 0, seat.log = function (after) {
      fetched += new Error().stack.includes("happenings.js");
      return seat.constructor.prototype.log.call(this, after); })""")
    gm.client.run(
        "Promise.all(['floats', 'dice'].map((key) => game.settings.set('phasekeeper', key, false)))"
    )
    command(gm, "undo")
    assert gm.client.catch_up().run("fetched") == 0, "nothing listens"
    gm.client.run(LISTEN)
    command(gm, "redo")
    gm.client.until("fetched === 1 && told.some(([hook]) => hook === 'outcome')")


@pytest.mark.parametrize("generation", [13, 14])
def test_a_new_gm_goes_from_pairing_to_an_attack_on_the_sample_scene(foundry, generation):
    world = foundry(generation=generation)
    gm = sit(world, "gm", paired=False)
    own = "[game.scenes.contents[0].toObject(), game.actors.contents.slice(0, arg).map((each) => each.toObject())]"
    actors = gm.client.run("game.actors.size")
    before = gm.client.run(own, actors)
    window = gm.page.locator("#phasekeeper-pairing")
    window.get_by_label("Pairing string").fill(world.pairing)
    press(window, "Connect")
    press(window, "Make a sample scene")
    expect(gm.window.get_by_role("list", name="Tokens").get_by_role("listitem")).to_have_count(5)
    assert gm.client.run("[scene.name, scene.walls.size, scene.flags.phasekeeper.props.length]") == [
        "Phasekeeper sample",
        6,
        2,
    ]
    gm.start()
    world.encounter = gm.client.run("seat.encounter")
    world.tokens = gm.client.run("Object.fromEntries(scene.tokens.map((each) => [seat.idOf(each), each.id]))")
    gm.client.until("seat.state.up")
    gm.shoot("smiley" if gm.client.run("seat.state.up").startswith("bandit") else "bandit-1")
    expect(gm.page.locator(".chat-message").last).to_contain_text("Attack at")
    assert gm.client.run(own, actors) == before
