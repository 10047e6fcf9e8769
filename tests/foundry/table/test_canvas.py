"""What is drawn on Foundry's canvas, and what is done there."""

import pytest
from playwright.sync_api import expect

from tests.foundry.session import eventually
from tests.foundry.street import DOOR
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def targets(screen):
    return screen.client.run("[...game.user.targets].map((each) => each.document.name)")


def test_overlays_targets_and_drags_follow_the_intent(foundry):
    gm = sit(foundry(), "gm")
    gm.client.begin()
    reach = {"Combat Move", "Reckless Move", "Band 1"}
    eventually(lambda: reach <= set(gm.lettering()))
    gm.client.run("standIn.drawScene()")
    eventually(lambda: reach <= set(gm.lettering()) and gm.badges()["Bandit 2"], "▸ 6")

    press(gm.panel.get_by_role("region", name="Targets"), "Smiley", exact=False)
    eventually(lambda: targets(gm), ["Smiley"])
    gm.target("galbraith")
    expect(gm.form.get_by_label("Target").locator("option:checked")).to_have_text("Galbraith")
    expect(gm.form.locator(".pk-blocks")).to_be_in_viewport(ratio=1)
    assert "Combat Move" not in gm.lettering()
    gm.page.keyboard.press("Escape")
    eventually(lambda: targets(gm), [])
    expect(gm.form).to_be_hidden()

    gm.page.keyboard.press("k")
    expect(gm.window).to_be_hidden()
    gm.drag("bandit-2", [17, 6])
    expect(gm.form).to_have_attribute("aria-label", "Combat Move")
    gm.page.keyboard.press("Escape")
    eventually(lambda: gm.client.cell("bandit-2"), [19, 4])
    expect(gm.window).to_be_visible()

    # A click that picks a square isn't also a click on the token there.
    press(gm.panel, "Combat Move")
    gm.click("bandit-1")
    expect(gm.form.get_by_label("To: column")).to_have_value("18")
    assert gm.client.run("canvas.tokens.controlled.map((each) => each.document.name)") == ["Bandit 2"]
    press(gm.form, "Cancel")

    # Foundry takes Tab and Space for itself, unless the window keeps them.
    gm.window.get_by_role("button", name="Pairing…").focus()
    gm.page.keyboard.press("Shift+Tab")
    gm.page.keyboard.press("Tab")
    gm.page.keyboard.press("Shift+Tab")
    gm.page.keyboard.press("Space")
    expect(gm.dock.locator(".pk-square")).to_have_count(30)
    expect(gm.window.locator(".pk-square")).to_have_count(0)
    gm.hud("bandit-3", "Ambush")
    eventually(lambda: gm.badges().get("Bandit 3"), "▸ 6")
    gm.client.until('!token("bandit-3").hidden')
    gm.page.mouse.move(*gm.spot([5, 8]))
    gm.page.keyboard.press("Shift+Z")
    gm.client.until('token("bandit-3").hidden')
    gm.tab("Chat")
    expect(gm.sidebar.locator(".pk-undone")).to_have_count(1)


def test_a_target_chosen_in_the_panel_is_brought_into_sight(foundry):
    gm = sit(foundry(), "gm")
    gm.client.begin()
    panel, where = gm.panel.get_by_role("region", name="Targets"), gm.spot("smiley")
    press(panel, "Smiley", exact=False)
    eventually(lambda: targets(gm), ["Smiley"])
    assert gm.spot("smiley") == where
    press(gm.form, "Cancel")
    gm.client.run("canvas.animatePan({x: 9000, y: 0})")
    assert gm.spot("smiley")[0] < 0
    press(panel, "Smiley", exact=False)
    eventually(lambda: 0 < gm.spot("smiley")[0] < gm.page.viewport_size["width"])


def test_painted_cover_and_a_walls_override_reach_the_fight(foundry):
    gm = sit(foundry(generation=14), "gm")
    brush = gm.page.locator("#phasekeeper-brush")

    def props():
        found = gm.client.run('scene.getFlag("phasekeeper", "props")')
        return {tuple(prop["at"]): (prop["cover"], prop.get("name")) for prop in found}

    def cover(target):
        return gm.client.send({"do": "measure", "from": "smiley", "to": target})["result"]["cover"]

    gm.tool("Cover brush")
    expect(brush).to_contain_text("Click or drag")
    press(brush, "Hard")
    brush.get_by_role("textbox").fill("Ore cart")
    gm.drag([17, 7], [17, 11])
    press(brush, "Erase")
    gm.click([12, 5])
    cart = {(17, row): ("hard", "ore-cart") for row in (7, 8, 9)}
    eventually(props, {(16, 8): ("hard", "post")} | cart)
    assert gm.lettering() == ["Hard"] * 4

    # A stroke gives the pointer back, and can be undone.
    painted = props()
    gm.click("smiley")
    assert gm.client.run("canvas.tokens.controlled.map((each) => each.document.name)") == ["Smiley"]
    press(brush, "Soft")
    gm.page.keyboard.down("Shift")
    gm.click([17, 8])
    gm.page.keyboard.up("Shift")
    eventually(lambda: props()[17, 8][0], "soft")
    gm.click([15, 8])
    eventually(lambda: (15, 8) in props())
    press(brush, "Undo stroke")
    eventually(lambda: (15, 8) not in props())
    press(brush, "Undo stroke")
    eventually(props, painted)

    gm.client.begin()
    assert cover("bandit-1") == "none"
    press(brush, "Soft")
    gm.drag([17, 4], [17, 5])
    eventually(lambda: cover("bandit-1"), "soft")
    press(brush, "Done")
    expect(brush).to_be_hidden()
    gm.click("bandit-1")
    assert gm.client.run("canvas.tokens.controlled.length") == 1

    def through_the_door():
        return gm.client.send({"do": "measure", "from": [19, 6], "to": [19, 2]})["result"]["cover"]

    for label, level in [("Soft", "soft"), ("By its kind", "total")]:
        gm.client.run("void standIn.editWall(arg)", DOOR)
        sheet = gm.page.locator("[id^=sheet]")
        sheet.get_by_label("Cover").select_option(label=label)
        press(sheet, "Update Wall")
        expect(sheet).to_be_hidden()
        eventually(through_the_door, level)


def test_rough_ground_is_painted_under_cover_and_shortens_reach(foundry):
    gm = sit(foundry(generation=14), "gm")
    brush = gm.page.locator("#phasekeeper-brush")

    def painted():
        flags = gm.client.run("scene.flags.phasekeeper")
        return [sum(each["at"] == [18, 4] for each in flags.get(key, ())) for key in ("props", "rough")]

    def reach():
        return gm.client.run('intent.survey.result?.reach["combat-move"].length')

    gm.tool("Cover brush")
    expect(brush).to_contain_text("Click or drag")
    bare = gm.shapes("polygon")
    press(brush, "Rough")
    gm.drag([18, 3], [18, 6])
    eventually(lambda: gm.shapes("polygon"), bare + 4)
    gm.client.begin().until("intent.survey.result")
    slowed = reach()
    for tool, wanted in (("Soft", [1, 1]), ("Erase", [0, 0])):
        press(brush, tool)
        gm.click([18, 4])
        eventually(painted, wanted)
    for wanted in ([1, 1], [0, 1], [0, 0]):
        press(brush, "Undo stroke")
        eventually(painted, wanted)
    eventually(lambda: (reach() or 0) > slowed)


def test_a_token_mounts_and_dismounts_from_its_hud(foundry):
    gm = sit(foundry(), "gm")
    gm.client.begin()
    gm.hud("bandit-1", "Mount…")
    # The nearest is chosen already.
    press(gm.dialog, "Mount")
    eventually(lambda: gm.client.cell("bandit-1"), [19, 4])
    gm.client.drag("bandit-2", [17, 6])
    gm.client.confirm({"do": "combat-move"})
    eventually(lambda: gm.client.cell("bandit-1"), [17, 6])
    gm.act(gm.page.locator("#token-hud"), "Dismount")
    assert "rides" not in gm.client.view()["combatants"]["bandit-1"]
    expect(gm.page.locator("#token-hud").get_by_role("button", name="Mount…")).to_be_visible()
