"""The walkthrough's steps on a screen. Its commands are run with the rest of the manual's."""

import pytest
from playwright.sync_api import expect

from tests.foundry.table.screen import press, sit
from tests.preparation import walkthrough
from tests.preparation.files import choose

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_on_the_page_wren_brings_her_spent_mana_to_the_next_fight(screen, tmp_path):
    walkthrough.write_files(tmp_path)
    walkthrough.aim_frost_burst(screen, tmp_path)
    screen.click("Confirm")
    expect(screen.reports.first).to_contain_text("Frost Burst")
    walkthrough.go_on_to_the_chief(screen, tmp_path)
    everyone = screen.state()["combatants"]
    assert (everyone["wren"]["mana"], everyone["chief"]["notes"]) == (4, "Knows who paid him.")


def test_in_foundry_the_party_keeps_its_tokens_and_wounds_for_the_next_fight(foundry, tmp_path):
    walkthrough.write_files(tmp_path)
    gm = sit(foundry(walkthrough.EMPTY), "gm")
    walkthrough.offer_to_place(gm, tmp_path)
    press(gm.dialog, "Place")
    rows = gm.window.get_by_role("list", name="Tokens").get_by_role("listitem")
    expect(rows).to_have_count(8)
    gm.page.set_viewport_size({"width": 1360, "height": 700})
    expect(gm.window.get_by_role("button", name="Start", exact=True)).to_be_in_viewport(ratio=1)
    gm.start()
    gm.client.run("bridge.fight().do('set', {actor: 'osk', stun: 5})")
    press(gm.window, "End Fight")
    press(gm.dialog, "End Fight")
    gm.client.run("void scene.tokens.find(({name}) => name === 'Bandit 1').delete()")
    press(gm.window, "New fight…")
    files = {name: (tmp_path / name).read_bytes() for name in ("chief.yaml", "party.yaml", "gear.csv")}
    choose(gm.page, lambda: press(gm.window, "Place a scenario…"), files)
    press(gm.dialog, "Place")
    expect(rows.locator("b")).to_have_text(["Ada", "Osk", "Wren", "Chief"])
    assert gm.client.run("game.combat.combatants.size") == 4
    ended = gm.client.run("seat.encounter")
    press(gm.window, "Start")
    gm.client.until("seat?.state && seat.encounter !== arg", ended)
    expect(gm.form).to_contain_text("Carry over")
    osk = gm.client.run("seat.state.combatants.osk")
    assert (osk["stun"], osk["at"]) == (5, [13, 5])
