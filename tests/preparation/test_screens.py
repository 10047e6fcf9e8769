"""From a GM's files to the table, and back: on the page and in the stand-in."""

import json
import re

import pytest
from playwright.sync_api import expect

from phasekeeper import simulate
from phasekeeper.formats.games import game_named
from phasekeeper.formats.pack_file import read_pack_file
from phasekeeper.formats.packs import merged_pack
from phasekeeper.formats.scenario import load_scenario, parse_scenario
from tests.foundry.table.screen import press, sit
from tests.foundry.world import scene_export
from tests.preparation.files import AMBUSH_FILES, PARTY, WEAPONS, choose, downloaded, write
from tests.shared_files import SHARED, needs_shared

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

TOWERS = game_named("99-towers")
YARD = {"size": [20, 10], "walls": [{"from": [9, 0], "to": [9, 3]}]}


def pack_in(content, name):
    return merged_pack(TOWERS, [read_pack_file(content, name, TOWERS).data])


def test_the_page_imports_a_spreadsheet_after_a_question_and_exports_it(screen):
    page, dialog = screen.page, screen.dialog
    page.goto(screen.service.pairing)
    screen.click("99 Towers")

    def offer(table):
        choose(page, lambda: screen.click("Import a pack…"), {"weapons.csv": table})

    offer(WEAPONS + "Axe,1,lots,,,")
    expect(dialog).to_contain_text('Row 5, column C (Damage): Expected a number, not "lots"')
    screen.click("Close", dialog)
    expect(screen.button("Export a pack…")).to_be_disabled()
    offer("Weapon,Damage,Price,Weight,Rarity\n" + "".join(f"Gun {number},3\n" for number in range(40)))
    notices = dialog.get_by_role("list", name="Notices")
    assert notices.evaluate("(list) => list.scrollHeight <= list.clientHeight")
    screen.click("Cancel", dialog)
    offer(WEAPONS.encode("cp1252"))
    expect(dialog).to_contain_text('the column "Cost" means nothing here')
    expect(dialog.get_by_role("cell")).to_contain_text(["Addedattack: 1; damage: 9", "Added", "Added"])
    screen.click("Import", dialog)
    expect(screen.button("Edit Épée")).to_be_visible()
    offer(WEAPONS.replace("+1,9", "+1,10"))
    expect(dialog.get_by_role("cell")).to_have_text(["Replaces yoursdamage: 9 → 10"])
    screen.click("Cancel", dialog)
    screen.click("Export a pack…")
    book = downloaded(page, lambda: dialog.get_by_role("button", name="Excel workbook").click())
    assert pack_in(book, "mine.xlsx") == pack_in(WEAPONS.encode(), "weapons.csv")


def test_the_page_opens_a_scenario_with_its_files_and_makes_it_an_even_fight(screen):
    page, dialog = screen.page, screen.dialog
    files = AMBUSH_FILES | {"party.yaml": PARTY.replace("knight,", "knight, notes: <b>Afraid of rats,")}
    page.goto(screen.service.pairing)
    choose(page, lambda: screen.click("Open a scenario or map…"), {"ambush.yaml": files["ambush.yaml"]})
    expect(dialog).to_contain_text('This needs the file "party.yaml"')
    screen.click("Close", dialog)
    choose(page, lambda: screen.click("Open a scenario or map…"), files)
    expect(dialog).to_contain_text('the column "Cost"')
    screen.click("Open it", dialog)
    screen.arrive()
    expect(screen.member("Bo")).to_contain_text("<b>Afraid of rats")

    screen.click("Balance")
    dialog.get_by_label("Chance to win, in %").fill("10")
    screen.click("Find out", dialog)
    nearest = dialog.get_by_role("rowheader", name="nearest")
    expect(nearest).to_be_visible(timeout=60_000)
    count = int(nearest.inner_text().split()[0])
    saved = parse_scenario(downloaded(page, lambda: screen.click("Save as a scenario", dialog)), "saved.yaml")
    screen.click("Make it so", dialog)
    expect(page.locator(".pk-member")).to_have_count(count + 2)
    assert count > 2
    squares = {name: each["at"] for name, each in screen.state()["combatants"].items()}
    assert squares == {name: each["at"] for name, each in saved.setup["combatants"].items()}


def _real_scene():
    return json.loads((SHARED / "maps" / "scene-v12-cliffside-villa.json").read_text("utf-8"))


def _real_squares():
    everyone = load_scenario(SHARED / "cases" / "real-fight-villa.yaml").setup["combatants"].values()
    return [each["at"] for each in everyone]


@pytest.mark.parametrize(
    ("generation", "scene", "squares"),
    [
        (14, lambda: scene_export(YARD, 14), lambda: [[1, 5], [1, 6], [12, 5]]),
        pytest.param(13, _real_scene, _real_squares, marks=needs_shared),
    ],
    ids=["a yard", "a real map"],
)
def test_the_whole_way_from_a_spreadsheet_and_a_map_to_game_night(
    foundry, run, home, generation, scene, squares
):
    scene, (ada, bo, *_, bandits) = scene(), squares()
    ambush = f"""\
rules: 99-towers
title: Ambush
include: party.yaml
packs: [weapons.csv]
options: {{hearts: once}}
map: {{file: scene.json, props: [{{at: [0, 0], cover: hard}}]}}
combatants:
  ada: {{at: {ada}}}
  bo: {{at: {bo}}}
  bandit: {{profile: bandit, weapons: [Long Rifle, Épée], at: {bandits}, count: 1}}
"""
    write(home, AMBUSH_FILES | {"ambush.yaml": ambush, "scene.json": json.dumps(scene)})
    printed = run("balance", "ambush.yaml", "--seed", 1, "--fights", 40, "--export", "fair.yaml", "--json")
    count = json.JSONDecoder().raw_decode(printed[printed.index("{") :])[0]["count"]
    fair = load_scenario(home / "fair.yaml")
    assert len(fair.setup["combatants"]) == count + 2 > 3

    # The world has the scene and Ada's actor, whom a player owns, and no token.
    world = foundry(
        {"rules": "99-towers", "combatants": {"ada": {"kind": "pc"}}},
        generation,
        profiles=False,
        scene=scene | {"_id": "scene00000000000"},
    )
    world.data["documents"]["Scene"][0]["tokens"] = []
    gm = sit(world, "gm")
    page, dialog = gm.page, gm.dialog.last
    gm.tool("Phasekeeper")
    choose(
        page, lambda: press(gm.window, "Place a scenario…"), {"fair.yaml": (home / "fair.yaml").read_bytes()}
    )
    expect(dialog.get_by_role("row", name="Ada")).to_contain_text("New token of Ada")
    expect(dialog.get_by_role("row", name="Long Rifle")).to_contain_text("Added")
    press(dialog, "Place")
    expect(gm.window.get_by_role("list", name="Tokens").get_by_role("listitem")).to_have_count(count + 2)

    saved = parse_scenario(downloaded(page, lambda: press(gm.window, "Save as a scenario")), "saved.yaml")
    assert "Scene." not in str(saved.inline["combatants"])
    again, first = (simulate(each.inline, fights=20, seed=1) | {"seconds": 0} for each in (saved, fair))
    assert again == first

    gm.start()
    world.encounter = gm.client.run("seat.encounter")
    view = gm.client.catch_up().run("seat.state")
    assert view["options"]["hearts"] == "once"
    assert {name: each["at"] for name, each in view["combatants"].items()} == {
        name: each["at"] for name, each in fair.setup["combatants"].items()
    }
    assert gm.client.run("scene.tokens.find(({name}) => name === 'Ada').actor.hasPlayerOwner")
    used = set()
    for _ in range(60):
        command = gm.client.run("seat.send({do: 'suggest'})")["result"]["command"]
        assert gm.client.run("seat.send(arg)", command)["ok"]
        used.add(command.get("weapon"))
        if {"colt-45", "long-rifle"} <= used or gm.client.run("seat.state.victory"):
            break
    assert used & {"colt-45", "long-rifle", "épée"}

    press(gm.window, "Pack…")
    for label, name in (("Pack file", "mine.yaml"), ("CSV", "mine.csv")):
        press(page.locator("#phasekeeper-pack"), "Export a pack…")
        content = downloaded(page, dialog.get_by_role("button", name=label).click)
        assert pack_in(content, name) == pack_in(WEAPONS.encode(), "weapons.csv")


def test_foundry_balances_before_the_start_and_placing_keeps_what_the_gm_has(foundry):
    gm = sit(foundry(), "gm")
    page, dialog = gm.page, gm.dialog.last
    gm.client.add_to_combat()
    gm.tool("Phasekeeper")
    press(gm.window, "Pack…")
    choose(page, lambda: press(page.locator("#phasekeeper-pack"), "Import a pack…"), {"weapons.csv": WEAPONS})
    press(dialog, "Import")
    expect(page.get_by_role("button", name="Edit Colt .45")).to_be_visible()
    press(page.locator("#phasekeeper-pack"), "Close Window")

    profiles = "scene.tokens.map((each) => [each.name, each.flags, each.actor.flags])"
    before = gm.client.run(profiles)
    press(gm.window, "Balance")
    dialog.get_by_label("Chance to win, in %").fill("70")
    press(dialog, "Find out")
    expect(dialog.get_by_role("rowheader", name="4 (nearest)")).to_be_visible(timeout=60_000)
    press(dialog, "Place it on the scene…")
    expect(dialog.get_by_role("row", name="Smiley")).to_contain_text("Its token stays")
    expect(dialog.get_by_role("row", name="Bandit 4")).to_contain_text("New token of Bandit")
    press(dialog, "Place")
    expect(gm.window.get_by_role("list", name="Tokens").get_by_role("listitem")).to_have_count(6)
    assert gm.client.run(profiles)[:5] == before
    press(gm.window, "Simulate")
    expect(dialog.get_by_role("row", name="Bandit 4")).to_be_visible(timeout=60_000)


def test_balancing_stun_in_foundry_gives_the_npc_that_much_to_lose(foundry):
    cast = {
        "ada": {"profile": "gunslinger", "kind": "pc", "at": [0, 1]},
        "bandit-1": {"profile": "bandit", "at": [6, 1]},
        "bandit-2": {"profile": "bandit", "at": [6, 0]},
    }
    gm = sit(foundry({"rules": "99-towers", "map": {"size": [9, 3]}, "combatants": cast}), "gm")
    dialog = gm.dialog.last
    gm.client.add_to_combat()
    gm.tool("Phasekeeper")
    press(gm.window, "Balance")
    dialog.get_by_label("What to vary").select_option(label="STUN")
    press(dialog, "Find out")
    expect(dialog.get_by_role("status")).to_contain_text("the nearest to 50%", timeout=60_000)
    stun = int(re.search(r"STUN = (\d+)", dialog.get_by_role("status").inner_text())[1])
    press(dialog, "Place it on the scene…")
    expect(dialog.get_by_role("row", name="Bandit 1")).to_contain_text("Its profile is replaced")
    press(dialog, "Place")
    expect(gm.dialog).to_have_count(0)
    press(gm.window, "Start")
    gm.client.until("seat?.state")
    bandit = gm.client.run("seat.state.combatants['bandit-2']")
    assert bandit["stun"] == bandit["stats"]["STUN"] == stun > 15


@pytest.mark.thorough
def test_balancing_a_stat_in_foundry_changes_only_that_stat_of_those_npcs(foundry):
    cast = {
        "ada": {"profile": "gunslinger", "kind": "pc", "at": [0, 1]},
        "bandit": {"profile": "bandit", "at": [6, 1]},
    }
    gm = sit(foundry({"rules": "99-towers", "map": {"size": [9, 3]}, "combatants": cast}), "gm")
    dialog = gm.dialog.last
    gm.client.add_to_combat()
    gm.tool("Phasekeeper")
    saved = """scene.tokens.map(({flags, actor}) =>
        JSON.parse((flags.phasekeeper ?? actor.flags.phasekeeper).profiles["99-towers"]))"""
    ada, _ = gm.client.run(saved)
    press(gm.window, "Balance")
    dialog.get_by_label("What to vary").select_option(label="Defense (PD)")
    press(dialog, "Find out")
    expect(dialog.get_by_role("status")).to_contain_text("Bandit's PD = ", timeout=60_000)
    press(dialog, "Place it on the scene…")
    press(dialog, "Place")
    expect(gm.dialog).to_have_count(0)
    after, bandit = gm.client.run(saved)
    assert (after, bandit["profile"], [*bandit["stats"]]) == (ada, "bandit", ["PD"])

    # An older scenario leaves the world's own newer weapon alone, unless asked.
    gm.client.run("bridge.savePack('99-towers', 'weapons', 'sling', {damage: 5})")
    older = "rules: 99-towers\ncombatants: {}\npacks: [{weapons: {sling: {damage: 1}, bow: {damage: 2}}}]"
    for ticked, damage in ((False, 5), (True, 1)):
        choose(gm.page, lambda: press(gm.window, "Place a scenario…"), {"older.yaml": older})
        dialog.get_by_label("Replace your own entries").set_checked(ticked)
        press(dialog, "Place")
        expect(gm.dialog).to_have_count(0)
        weapons = gm.client.run("game.settings.get('phasekeeper', 'packs')['99-towers'].weapons")
        assert weapons == {"sling": {"damage": damage}, "bow": {"damage": 2}}
