"""Whole fights, played with the mouse and the keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.foundry.session import eventually
from tests.foundry.street import assert_the_books_ending
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def up(screen, name):
    expect(screen.panel.locator(".pk-section-turn")).to_have_attribute("aria-label", name)


def choose(screen, field, option):
    press(screen.form.get_by_role("group", name=field, exact=True), option)


def move(screen, token, to, action):
    screen.drag(token, to)
    expect(screen.form).to_be_visible()
    press(screen.panel, action)
    expect(screen.form).to_have_attribute("aria-label", action)


def charge(screen, token, to, target, weapon):
    move(screen, token, to, "Charge")
    screen.target(target)
    if screen.form.get_by_role("button", name=weapon).get_attribute("aria-pressed") != "true":
        choose(screen, "Weapon", weapon)
    screen.act(screen.form, "Confirm")


@pytest.mark.thorough
def test_the_street_fight_and_then_another_with_the_wounds_carried_over(foundry):
    world = foundry(generation=14)
    gm, ann, bob = (sit(world, user) for user in ("gm", "ann", "bob"))
    gm.slip_in(decks=gm.client.world.scenario["decks"])
    # Otherwise the clock would race the holders on a slow machine.
    gm.client.run('game.settings.set("phasekeeper", "grace", 0)')
    gm.add_to_combat()
    gm.start()
    eventually(ann.badges, {"Bandit 1": "9", "Bandit 2": "▸ 6", "Smiley": "11", "Galbraith": "8"})
    expect(ann.sidebar.locator(".pk-tracker-badge")).to_have_text(["▸ 6", "8", "9", "11"])
    expect(ann.panel).to_contain_text("Waiting for Bandit 2.")
    press(bob.window, "Close Window")

    move(gm, "bandit-2", [13, 5], "Reckless Move")
    gm.act(gm.form, "Confirm")
    expect(bob.dock).to_contain_text("You're up, Galbraith.")
    up(bob, "Galbraith")
    charge(bob, "galbraith", [7, 6], "bandit-2", "Pistol")

    up(gm, "Bandit 1")
    gm.act(gm.sidebar.locator(".combatant", has_text="Bandit 3"), "Roll Initiative")
    eventually(lambda: gm.badges().get("Bandit 3"), "24")
    press(gm.panel, "Speak")
    gm.form.get_by_label("Words").fill("Help, out here!")
    gm.act(gm.form, "Confirm")
    move(gm, "bandit-1", [17, 8], "Combat Move")
    gm.act(gm.form, "Confirm")

    up(ann, "Smiley")
    ann.target("bandit-2")
    ann.form.get_by_role("group", name="Second gun").get_by_role("button").last.click()
    ann.act(ann.form, "Confirm")
    for bandit in ("Bandit 2", "Bandit 1"):
        up(gm, bandit)
        gm.shoot("galbraith")
    up(bob, "Galbraith")
    charge(bob, "galbraith", [12, 6], "bandit-2", "Longblade")
    up(ann, "Smiley")
    ann.shoot("bandit-1")
    ann.act(ann.panel, "Hold")
    bob.act(bob.panel, "Hold")

    up(gm, "Bandit 3")
    for player in (ann, bob):
        player.client.catch_up()
        assert "Bandit 3" not in player.page.locator("body").inner_html()
    gm.hud("bandit-3", "Toggle Visibility State")
    expect(ann.window).to_contain_text("Bandit 3")
    press(gm.panel, "Combat Move")
    gm.click([19, 4])
    gm.form.get_by_text("More", exact=True).click()
    gm.form.get_by_label("Open doors on the way").check()
    gm.act(gm.form, "Confirm")

    bob.act(bob.window, "Act Now: Galbraith")
    ann.client.catch_up()
    ann.page.keyboard.press("n")
    up(ann, "Smiley")
    press(ann.panel, "Defer")
    ann.act(ann.form, "Confirm")
    for screen in (gm, ann):
        assert_the_books_ending(screen.client)

    press(gm.window, "End Fight")
    gm.act(gm.dialog, "End Fight")
    eventually(ann.badges, {})
    press(gm.window, "Clear the tracker")
    expect(bob.window).to_be_hidden()
    gm.add_to_combat("smiley", "galbraith", "bandit-3")
    gm.start()
    expect(gm.form).to_contain_text("Carry over")
    gm.act(gm.form, "Confirm")
    galbraith = bob.client.view()["combatants"]["galbraith"]
    assert (galbraith["stun"], galbraith["lethal"], galbraith["ammo"]) == (14, 9, {"pistol": 5})
    expect(bob.window.locator(".pk-member", has_text="Galbraith")).to_contain_text("14")
