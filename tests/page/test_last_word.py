"""The GM's corrections, from the page."""

import pytest
from playwright.sync_api import expect

from tests.page.playing import duel, example

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_amend_opens_with_the_rulings_past_a_holder_and_asks_for_real_cards(screen):
    scenario, start = duel(opportunity_attacks=False)
    attack = {"do": "attack", "actor": "bob", "target": "cy", "weapon": "pistol", "cover": "soft"}
    attack |= {"modifiers": [{"name": "Smoke", "shift": -1}], "flips": {"bob": ["9C", "2D", "3C"]}}
    screen.show(scenario, start, {"do": "hold", "actor": "ann"}, attack, {"do": "advance"})
    screen.panel.get_by_text("Corrections").click()
    screen.click("Amend the last attack")
    expect(screen.form.get_by_role("button", name="Soft", pressed=True)).to_be_visible()
    expect(screen.form.get_by_label("Cause")).to_have_value("Smoke")
    screen.click("Add to Modifiers")
    luck = screen.form.get_by_role("group", name="Modifiers 2")
    luck.get_by_label("Cause").fill("Luck")
    luck.get_by_label("Flip").fill("1")
    screen.click("Confirm", screen.form)
    expect(screen.form.get_by_role("alert")).to_contain_text("Flip 1 more from the GM's deck")
    screen.form.get_by_label("Real cards").fill("KS")
    screen.confirm()
    for words in ("Amended", "Smoke", "Luck", "Soft cover"):
        expect(screen.reports.first).to_contain_text(words)
    expect(screen.reports.first.get_by_role("img", name="K of Spades, kept")).to_be_visible()


def test_a_sign_in_a_form_is_a_change(screen):
    screen.show(*duel())
    screen.click("Correct Bob")
    screen.click("Values…")
    screen.dialog.get_by_label("STUN").fill("-13")
    screen.does(lambda: screen.click("Save"))
    screen.panel.get_by_text("Corrections").click()
    screen.click("Correct a combatant")
    screen.form.get_by_label("Who").select_option(label="Bob")
    screen.form.get_by_label("STUN").press_sequentially("+8")
    screen.confirm()
    expect(screen.member("Bob")).to_contain_text("STUN 55/60 LETHAL 30/30")
    screen.click("Profile…")
    screen.dialog.get_by_label("LETHAL").fill("+5")
    screen.click("Save")
    expect(screen.member("Bob")).to_contain_text("STUN 55/60 LETHAL 35/35")

    screen.show({"rules": "battle-moves", "combatants": {"vega": {"kind": "pc", "harm": 2}}})
    screen.click("Correct Vega")
    screen.page.locator(".pk-member-more").get_by_role("button", name="Correct Vega").click()
    screen.form.get_by_label("Harm", exact=True).fill("+1")
    screen.confirm()
    assert screen.state()["combatants"]["vega"]["harm"] == 3


def test_a_condition_is_ended_where_it_is_shown(screen):
    screen.show(*duel(), {"do": "set", "actor": "bob", "conditions": {"prone": 1, "bleeding": 2}})
    assert screen.member("Bob").inner_text().count("Prone") == 1
    screen.button("End Prone on Bob").dblclick(delay=150)
    expect(screen.button("End Prone on Bob")).to_have_count(0)
    assert list(screen.state()["combatants"]["bob"]["conditions"]) == ["bleeding"]
    screen.view_as("Ann")
    expect(screen.member("Bob")).to_contain_text("Bleeding 2")
    expect(screen.member("Bob")).not_to_contain_text("×")


def test_the_brush_is_put_down_after_a_stroke_and_strokes_are_taken_back(screen):
    scenario, start = duel()
    scenario["map"]["props"] = [{"name": "crate", "at": [6, 4], "cover": "hard"}]
    page = screen.show(scenario, start).page
    props, move = page.locator(".pk-layer-things > [role=img]"), screen.button("Move")
    crate = page.get_by_role("img", name="crate: hard cover")
    screen.click("Soft cover")
    page.keyboard.down("Shift")
    page.mouse.click(*screen.pixel(6.5, 4.5))
    page.keyboard.up("Shift")
    expect(crate).to_have_count(0)
    page.mouse.click(*screen.pixel(7.5, 4.5))
    expect(props).to_have_count(2)
    expect(move).to_have_attribute("aria-pressed", "true")

    page.keyboard.press("Control+Z")
    expect(props).to_have_count(1)
    page.keyboard.press("Control+Z")
    expect(crate).to_be_visible()
    assert screen.state()["started"]

    screen.click("Erase")
    page.mouse.click(*screen.pixel(6.5, 4.5))
    expect(props).to_have_count(0)
    screen.does(lambda: screen.click("Delay"))
    screen.click("Undo stroke")
    expect(crate).to_be_visible()
    expect(screen.button("Undo stroke")).to_have_count(0)
    screen.click("Hard cover")
    page.keyboard.press("Escape")
    expect(move).to_have_attribute("aria-pressed", "true")


def test_the_newest_report_and_a_far_target_are_brought_into_sight(screen):
    scenario, start = duel()
    scenario["map"] = {"size": [200, 200]}
    scenario["combatants"]["cy"] |= {"at": [2, 32], "name": "Bandit 2"}
    screen.show(scenario, start, *({"do": "set", "actor": "bob", "stun": stun} for stun in range(9, 20)))
    screen.reports.last.scroll_into_view_if_needed()
    expect(screen.reports.first).not_to_be_in_viewport()
    screen.does(lambda: screen.send({"do": "set", "actor": "bob", "stun": 5}))
    expect(screen.reports.first).to_be_in_viewport(ratio=1)

    expect(screen.token("Bandit 2")).not_to_be_in_viewport()
    screen.page.locator(".pk-target", has_text="Bandit 2 · 30 away").click()
    expect(screen.token("Bandit 2")).to_be_in_viewport()
    screen.page.keyboard.press("Escape")
    expect(screen.token("Ann")).to_be_in_viewport()


def test_a_simulation_says_what_its_figures_are_and_what_it_assumes(screen):
    screen.show(example("street-fight"))
    screen.click("Simulate")
    expect(screen.dialog.get_by_role("columnheader", name="Mean STUN lost")).to_be_visible()
    expect(screen.dialog).to_contain_text("Each mean is for one fight")
    expect(screen.dialog.get_by_role("region", name="What it assumes")).to_contain_text("their behavior")
