"""Powers, reactions and doors, as players use them in Foundry."""

import pytest
from playwright.sync_api import expect

from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit
from tests.foundry.world import id_of
from tests.page.mages import START, mages

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_players_cast_react_and_use_a_door_and_foundry_follows(foundry):
    world = foundry(mages())
    gm = world.join("gm").begin()
    gm.play(*({"do": "set", "actor": actor, "next": 40 + phase} for actor, phase in START["phases"].items()))
    mira = sit(world, "ann")
    lines, warning = mira.form.locator(".pk-detailed > summary"), mira.form.get_by_role("status")

    press(mira.panel, "Fire Burst")
    mira.page.mouse.move(*mira.spot([7, 3]))
    expect(lines).to_contain_text(["Tom", "Orc", "Imp"])
    expect(warning).to_contain_text("Tom")
    assert any("ally!" in text for text in mira.lettering())
    mira.client.run('["tom", "imp"].forEach((name) => (token(name)._inSight = false))')
    mira.click([7, 4])
    expect(lines).to_have_count(1)
    expect(lines).to_contain_text(["Orc"])
    expect(warning).to_have_count(0)
    assert not any("ally!" in text for text in mira.lettering())
    mira.page.keyboard.press("Escape")

    # A click in the dark finds nobody, and one on her own token is hers to aim with.
    press(mira.panel, "Ward")
    mira.click("mira")
    mira.click("tom")
    expect(mira.form.get_by_label("Target").locator("option:checked")).to_have_text("Mira")
    mira.target("orc")
    expect(mira.form.get_by_role("alert")).to_have_text("Ward works only on an ally.")
    mira.page.keyboard.press("Escape")
    mira.client.until("game.user.targets.size === 0")
    mira.client.run('["tom", "imp"].forEach((name) => (token(name)._inSight = true))')

    press(mira.panel, "Use a Door")
    mira.act(mira.form, "Confirm")
    gm.until("scene.walls.get(arg).ds === 1", id_of("Wall", "gate"))

    mira.panel.get_by_text("More powers").click()
    press(mira.panel, "Gust")
    mira.click([7, 4])
    mira.page.keyboard.press("Enter")
    pushed = {"tom": [4, 4], "orc": [10, 4], "spy": [10, 7]}
    eventually(lambda: {name: gm.cell(name) for name in pushed}, pushed)
    mira.tab("Chat")
    card = mira.sidebar.locator(".pk-report").last
    expect(card.locator("summary")).to_contain_text(["Tom", "Orc"])
    expect(card).not_to_contain_text("Spy")
    card.get_by_text("Orc: ").click()
    expect(card.get_by_text("Orc defends")).to_be_visible()

    gm.play({"do": "undo"})
    eventually(lambda: [gm.cell(name) for name in pushed], [[6, 4], [8, 4], [8, 5]])

    gm.play(*({"do": "set", "actor": actor, "next": 90} for actor in ("mira", "tom")))
    gm.play({"do": "gust", "actor": "orc", "at": [6, 4]})
    tom = sit(world, "bob")
    expect(tom.form).to_contain_text("Step away when hit.")
    tom.click("tom")
    assert tom.client.run("canvas.tokens.controlled.length") == 1
    tom.click([5, 5])
    tom.act(tom.form, "Confirm")
    eventually(lambda: gm.cell("tom"), [5, 5])
