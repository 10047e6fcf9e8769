"""The window opens for whoever has something to decide, and shows names as text."""

import copy

import pytest
from playwright.sync_api import expect

from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit
from tests.foundry.world import example

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def test_resume_lists_what_differs_and_a_latecomer_can_be_given_a_profile(foundry):
    world = foundry()
    gm, ann = sit(world, "gm"), sit(world, "ann")
    gm.client.add_to_combat("bandit-1", "bandit-2", "smiley", "galbraith")
    gm.client.begin().settle()
    expect(gm.panel).to_be_visible()
    expect(gm.window).not_to_contain_text("under way")

    gm.page.goto("about:blank")
    expect(ann.dock).to_contain_text("Paused")
    expect(ann.window).to_contain_text("No GM is connected.")
    ann.client.run('token("smiley").actor.update({"system.health.value": 3})')
    hurt = {"do": "set", "actor": "galbraith", "stun": 9}
    assert world.service.post("command", {"encounter": world.encounter, "id": "away", "command": hurt})["ok"]

    gm.client.load()
    resume = gm.window.get_by_role("region", name="A fight is under way")
    expect(resume.locator(".pk-differences")).to_contain_text("Galbraith")
    expect(resume.locator(".pk-questions")).to_contain_text("Smiley")
    press(resume, "Use Foundry's: 3")
    expect(resume.locator(".pk-questions")).to_have_count(0)
    press(resume, "Resume")
    expect(resume).to_be_hidden()
    assert gm.client.view()["combatants"]["smiley"]["stun"] == 3

    press(gm.window, "Close Window")
    expect(gm.window).to_be_hidden()
    ann.client.run('token("smiley").actor.update({"system.health.value": 20})')
    press(gm.window.get_by_role("region", name="Which is right?"), "Keep the fight's: 3")
    eventually(lambda: ann.client.actor("smiley")["system"]["health"]["value"], 3)

    gm.client.run('token("bandit-3").setFlag("phasekeeper", "profiles.99-towers", \'{"profile": "nobody"}\')')
    gm.add_to_combat("bandit-3")
    press(gm.window.get_by_role("region", name="Not in the fight yet"), "Profile of Bandit 3")
    profile = gm.page.locator("#phasekeeper-profile")
    profile.get_by_label("Ready-made profile").select_option(label="Bandit")
    press(profile, "Save")
    gm.client.until('seat.state.combatants["bandit-3"]')

    assert world.service.post("delete", {"encounter": world.encounter})["ok"]
    expect(gm.window).to_contain_text("The service no longer has this fight.")
    press(gm.window, "New fight…")
    gm.start()


def test_a_prompt_opens_the_players_window_and_markup_stays_text_everywhere(foundry):
    scenario = copy.deepcopy(example("street-fight").inline)
    for key, combatant in scenario["combatants"].items():
        combatant["name"] = f"{key} {MARKUP}"
    scenario["combatants"]["galbraith"]["at"] = [19, 5]
    world = foundry(scenario=scenario, generation=14)
    world.data["documents"]["Scene"][0]["name"] = MARKUP
    gm, bob = sit(world, "gm"), sit(world, "bob")

    def assert_text(screen, scope):
        expect(scope).to_contain_text(MARKUP)
        assert screen.page.locator("[onerror]").count() == 0

    gm.add_to_combat()
    press(gm.sidebar, "Start with Phasekeeper")
    assert_text(gm, gm.window)
    gm.tab("Actors")
    press(gm.sidebar, f"smiley {MARKUP}")
    press(gm.page.locator("[id^=sheet]"), "Phasekeeper profile")
    assert_text(gm, gm.page.locator("#phasekeeper-profile"))
    gm.page.mouse.move(*gm.spot([1, 1]))
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator(".application")).to_have_count(0)
    gm.client.begin(decks={})

    for name in ("bandit-1", "smiley", "galbraith"):
        actor = gm.client.run("seat.idOf(token(arg))", name)
        gm.client.play({"do": "set", "actor": actor, "next": 40, "flat_footed": False})
    bob.client.catch_up()
    press(bob.window, "Close Window")
    expect(bob.window).to_be_hidden()
    gm.drag("bandit-2", [13, 5])
    assert_text(gm, gm.form.locator(".pk-warn"))
    gm.act(gm.form, "Confirm")
    assert_text(bob, bob.dock.locator(".pk-notice"))
    assert_text(bob, bob.panel.locator(".pk-section-prompt"))
    bob.act(bob.form, "Confirm")
    for screen in (gm, bob):
        screen.tab("Chat")
        assert_text(screen, screen.sidebar.locator(".pk-report", has_text="pportunity").last)
        cards = screen.sidebar.locator(".chat-message, .pk-report")
        assert cards.evaluate_all("(cards) => cards.every((each) => each.scrollWidth <= each.clientWidth)")
    gm.client.load()
    assert_text(gm, gm.window.get_by_role("region", name="A fight is under way"))
