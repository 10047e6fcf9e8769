"""From a bare world to a first fight: pairing, profiles, token bars and Start."""

import json

import pytest
from playwright.sync_api import expect

from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_the_first_run_asks_for_the_pairing_string_and_says_what_is_wrong(foundry):
    world = foundry()
    world.expect_a_broken_link()
    world.tabs.allow("401")
    gm = sit(world, "gm", paired=False)
    window = gm.page.locator("#phasekeeper-pairing")
    expect(gm.dock).to_contain_text("Offline")

    def paste(text, reason):
        window.get_by_label("Pairing string").fill(text)
        press(window, "Connect")
        expect(window.get_by_role("alert")).to_contain_text(reason)

    paste("localhost", "isn't a pairing string")
    paste(world.pairing + "x", "refused the key")
    world.link.cut()
    paste(world.pairing, "Start the service")
    world.link.mend()
    expect(gm.dock).to_contain_text("Connected")
    expect(window.get_by_label("Pairing string")).to_have_value("")
    press(window, "Done")
    assert world.service.key not in json.dumps(world.data)

    gm.tab("Settings")
    press(gm.sidebar, "Pair with the service")
    expect(window).to_contain_text("Connected")


def test_tokens_without_a_profile_are_named_and_mended_before_the_start(foundry):
    gm = sit(foundry(profiles=False), "gm")
    profile, bars = (gm.page.locator(f"#phasekeeper-{name}") for name in ("profile", "fields"))
    gm.add_to_combat()
    press(gm.sidebar, "Begin Combat")
    lacking = gm.window.get_by_role("listitem").filter(has_text="No profile").locator("b")
    expect(lacking).to_have_text(["Bandit 1", "Bandit 2", "Bandit 3", "Smiley", "Galbraith"])
    expect(gm.window.get_by_role("button", name="Start", exact=True)).to_be_disabled()
    gm.client.run('combat.createEmbeddedDocuments("Combatant", [{name: "Rockslide"}])')
    expect(gm.window).to_contain_text("Rockslide has no token")

    # The three bandits are tokens of one actor.
    gm.window.get_by_label("Ready-made profile for Bandit 1").select_option(label="Bandit")
    expect(lacking).to_have_text(["Smiley", "Galbraith"])
    press(gm.window, "One for them all…")
    profile.get_by_label("Ready-made profile").select_option(label="Knight")
    press(profile, "Save")
    expect(profile).to_be_hidden()
    expect(lacking).to_have_count(0)

    gm.tab("Actors")
    press(gm.sidebar, "Smiley")
    press(gm.page.locator("[id^=sheet]"), "Profile")
    profile.get_by_label("Ready-made profile").select_option(label="Gunslinger")
    press(profile, "New weapon…")
    for label, typed in {"Name": "Long Tom", "Damage": "9", "Range increment": "20", "Shots": "2"}.items():
        gm.dialog.get_by_label(label, exact=True).fill(typed)
    press(gm.dialog, "Save")
    expect(gm.dialog).to_be_hidden()
    profile.get_by_label("Copy a weapon…").select_option(label="Long Tom")
    press(gm.dialog, "Save")
    copied = profile.get_by_label("Copy a weapon…").get_by_role("option", name="Copy of Long Tom")
    expect(copied).to_have_count(1)
    profile.get_by_text("Made in this world").click()
    press(profile, "Delete Copy of Long Tom")
    press(gm.dialog, "Delete")
    expect(copied).to_have_count(0)
    profile.get_by_label("Weapon", exact=True).first.select_option(label="Long Tom")
    press(profile, "Save")
    expect(profile).to_be_hidden()
    press(gm.page.locator("[id^=sheet]"), "Close Window")
    expect(gm.page.locator("[id^=sheet]")).to_be_hidden()

    gm.select("bandit-1", "bandit-2")
    gm.tool("Profile for the selected tokens")
    expect(profile.get_by_role("button", name="These tokens only")).to_have_attribute("aria-pressed", "true")
    profile.get_by_label("STUN", exact=True).fill("-3")
    press(profile, "Save")
    expect(profile).to_contain_text("Enter 0 or more.")
    profile.get_by_label("STUN", exact=True).fill("99999")
    press(profile, "Save")
    expect(profile).to_be_hidden()
    press(gm.window, "Start")
    faulty = gm.window.get_by_role("listitem").filter(has_text="STUN")
    expect(faulty.locator("b")).to_have_text(["Bandit 1", "Bandit 2"])
    expect(faulty.locator("small").first).to_have_text(
        "Bandit 1: STUN: Expected a number from 0 to 10000, not 99999."
    )
    gm.hud("bandit-1", "Phasekeeper profile")
    profile.get_by_label("STUN", exact=True).fill("7")
    press(profile, "Save")
    expect(faulty).to_have_count(0)

    press(gm.window, "Token bars…")
    bars.get_by_label("STUN").select_option(label="Not shown")
    bars.get_by_label("LETHAL").select_option(label="system.health.value")
    press(bars, "Save")
    press(gm.window, "Options")
    press(gm.dialog, "The defender")
    press(gm.dialog, "Save")
    expect(gm.dialog).to_be_hidden()
    gm.start()

    view = gm.client.view()
    fighters = view["combatants"]
    assert [fighters[f"bandit-{number}"]["stun"] for number in (1, 2, 3)] == [7, 7, 15]
    assert fighters["smiley"]["ammo"] == {"right": 2, "left": 6}
    assert (fighters["galbraith"]["side"], fighters["bandit-1"]["side"]) == ("players", "opposition")
    assert view["options"]["attack_tie"] == "defender"
    eventually(
        lambda: gm.client.actor("galbraith")["system"],
        {"health": {"value": 11, "max": 11}, "power": {"value": 5, "max": 5}},
    )

    gm.client.run('combatant("bandit-3").delete()')
    gm.client.until('!seat.state.combatants["bandit-3"]')
    gm.hud("bandit-3", "Phasekeeper profile")
    profile.get_by_label("Attack (PA)").fill("99999")
    press(profile, "Save")
    expect(profile).to_be_hidden()
    gm.add_to_combat("bandit-3")
    expect(gm.window).to_contain_text("Bandit 3: Attack (PA): Expected a number")


def test_the_profile_window_asks_before_it_loses_what_was_typed(foundry):
    gm = sit(foundry(), "gm")
    profile = gm.page.locator("#phasekeeper-profile")
    stun, rules = profile.get_by_label("STUN", exact=True), profile.get_by_label("Rule set")
    gm.add_to_combat("bandit-1")
    press(gm.sidebar, "Start with Phasekeeper")
    press(gm.window, "Profile of Bandit 1")
    stun.fill("7")

    def escape():
        stun.blur()
        gm.page.keyboard.press("Escape")

    gm.window.get_by_label("Rule set").select_option(label="Battle moves")
    expect(gm.window).to_contain_text("No profile")
    expect(stun).to_have_value("7")
    gm.window.get_by_label("Rule set").select_option(label="99 Towers")
    for lose in (
        lambda: press(profile, "Close Window"),
        lambda: rules.select_option(label="Battle moves"),
        lambda: press(gm.window, "Profile of Bandit 1"),
        escape,
    ):
        lose()
        expect(gm.dialog).to_contain_text("isn't saved")
        press(gm.dialog, "Cancel")
        expect(rules.locator("option:checked")).to_have_text("99 Towers")
        expect(stun).to_have_value("7")

    press(profile, "Close Window")
    press(gm.dialog, "Discard")
    expect(profile).to_be_hidden()
    gm.hud("bandit-1", "Phasekeeper profile")
    expect(stun).to_have_value("15")
    stun.fill("8")
    rules.select_option(label="Battle moves")
    press(gm.dialog, "Discard")
    expect(profile.get_by_label("Weapon's harm")).to_be_visible()
    press(profile, "Close Window")
    expect(profile).to_be_hidden()
