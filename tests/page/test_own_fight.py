"""A GM's own fight: from a map's tokens to the last one standing."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.playing import duel

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def scene(*tokens):
    placed = [{"name": name, "x": x * 100, "y": 100, "disposition": stance} for name, x, stance in tokens]
    fields = {"name": "Inn", "width": 900, "height": 400, "grid": 100, "padding": 0, "walls": []}
    return json.dumps({**fields, "tokens": placed}).encode()


def test_a_maps_tokens_are_cast_at_once_and_the_party_takes_its_places_on_the_next(screen):
    page = screen.page
    page.goto(screen.service.pairing)
    inn = scene(("Ann", 0, 0), ("Guard", 3, 0), ("Guard", 4, 0), ("Cat", 5, 0))
    screen.upload("Open a scenario or map…", "inn.json", inn)
    page.get_by_label("Role of All tokens").select_option(label="Enemy")
    page.get_by_label("Profile of All tokens").select_option(label="Knight")
    page.get_by_label("Role of Ann").select_option(label="PC")
    page.get_by_label("Profile of Ann").select_option(label="Gunslinger")
    page.get_by_label("Role of Cat").select_option(label="Left out")
    screen.click("Create")
    screen.arrive()
    cast = screen.state()["combatants"]
    assert {name: (one["kind"], one["side"], one["stats"]["STUN"]) for name, one in cast.items()} == {
        "ann": ("pc", "players", 20),
        "guard": ("npc", "opposition", 24),
        "guard-2": ("npc", "opposition", 24),
    }

    for command in ({"do": "start"}, {"do": "set", "actor": "ann", "stun": 7}, {"do": "end-fight"}):
        screen.send(command)
    screen.click("Next fight…")
    yard = scene(("ANN", 6, 1), ("Thief", 2, -1))
    screen.upload("Somewhere else… Open a scenario or a map file.", "yard.json", yard)
    screen.click("Create")
    expect(screen.token("Thief")).to_be_visible()
    screen.send({"do": "start"})
    ann, thief = screen.state()["combatants"].values()
    assert (ann["at"], ann["stun"], list(thief["weapons"])) == ([6, 1], 7, ["pistol", "knife"])


def test_the_panel_says_why_there_is_no_attack_and_when_one_side_is_left(screen):
    scenario, start = duel()
    screen.show(scenario, start, {"do": "set", "actor": "bob", "defeated": True})
    expect(screen.button("Attack")).to_be_visible()
    expect(screen.panel).not_to_contain_text("left standing")
    screen.send({"do": "set", "actor": "ann", "ammo": {"pistol": 0}})
    expect(screen.panel).to_contain_text("Ann has an empty gun")
    screen.token("Cy").click()
    screen.panel.get_by_role("button", name="Attack, overruling the rules").click()
    expect(screen.form.get_by_label("Target")).to_have_value("0")
    screen.click("Cancel", screen.form)
    screen.send({"do": "set", "actor": "ann", "weapons": {}})
    expect(screen.panel).to_contain_text("Ann has no weapon")

    # A player who sees no enemy mustn't be told that there is none.
    screen.send({"do": "set", "actor": "cy", "hidden": True})
    screen.view_as("Ann")
    screen.is_up("Ann")
    expect(screen.panel).not_to_contain_text("left standing")
    screen.view_as("GM")
    screen.send({"do": "set", "actor": "cy", "reserve": True})
    expect(screen.panel).to_contain_text("Only one side is left standing: Ann. Still in reserve: Cy.")
    screen.click("End it…")
    screen.click("End Fight", screen.dialog)
    expect(screen.panel).to_have_text("This fight has ended.")


def test_the_level_shown_follows_the_turn_and_takes_newcomers_and_cover(screen):
    scenario, start = duel()
    wall = {"from": [6, 0], "to": [6, 3], "levels": ["loft"]}
    scenario["map"] |= {"levels": ["ground", "loft"], "walls": [wall]}
    scenario["map"]["props"] = [{"name": "crate", "at": [8, 4], "cover": "hard", "levels": ["ground"]}]
    scenario["combatants"]["ann"]["level"] = "loft"
    page = screen.show(scenario, start).page
    expect(screen.token("Ann")).to_be_visible()
    expect(screen.token("Bob")).to_have_count(0)
    expect(page.locator(".pk-wall-solid")).to_have_attribute("d", "M6 0L6 3")
    screen.click("Add a combatant…")
    screen.dialog.get_by_label("Ready-made profile").select_option(label="Bandit")
    screen.click("Save")
    expect(screen.token("Bandit")).to_be_visible()
    screen.click("Soft cover")
    page.mouse.click(*screen.pixel(8.5, 4.5))
    painted = page.locator(".pk-layer-things > [aria-label*='soft cover']")
    expect(painted).to_have_count(1)

    page.get_by_label("Level", exact=True).select_option(label="Level 1")
    expect(screen.token("Bob")).to_be_visible()
    expect(screen.token("Bandit")).to_have_count(0)
    expect(page.get_by_role("img", name="crate: hard cover")).to_be_visible()
    expect(painted).to_have_count(0)
    expect(page.locator(".pk-wall-solid[d='M6 0L6 3']")).to_have_count(0)


def test_the_book_names_the_step_that_it_will_take(screen):
    screen.page.goto(screen.service.pairing)
    screen.click("Stalking through the refinery Battle moves")
    expect(screen.page.locator(".pk-book")).to_contain_text("Begin: Cat and mouse")
