"""Getting to a fight: the key, files, one's own combatants, and translations."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.playing import Screen, duel

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_wrong_key_is_explained_and_the_right_one_leaves_the_address(screen, tabs):
    tabs.allow("401")
    screen.page.goto(f"{screen.service.url}/#key=wrong")
    expect(screen.page.get_by_role("alert")).to_contain_text("key")
    assert "key" not in screen.page.url
    screen.page.get_by_label("Pairing string or key").fill(f" {screen.service.pairing} ")
    screen.click("Connect")
    expect(screen.button("New fight…")).to_be_visible()


def test_a_gm_makes_a_weapon_and_a_profile_and_fights_with_them_on_hexes(screen):
    page = screen.page
    page.goto(screen.service.pairing)
    screen.click("99 Towers")
    page.get_by_label("Copy a weapon…").select_option(label="Pistol")
    screen.dialog.get_by_label("Name").fill("Carbine")
    screen.dialog.get_by_label("Damage").fill("11")
    screen.click("Save", screen.dialog)
    expect(screen.button("Delete Carbine")).to_be_visible()
    screen.click("Add to Weapons")
    screen.dialog.get_by_label("Weapon", exact=True).select_option(label="Carbine")
    screen.dialog.get_by_label("Attack (PA)").fill("5")
    screen.click("Save as ready-made…")
    screen.dialog.get_by_label("Name").fill("Marshal")
    screen.click("Save", screen.dialog)
    expect(screen.button("Delete Marshal")).to_be_visible()
    screen.click("Close")

    screen.click("New fight…")
    screen.click("Hexes")
    screen.click("Create")
    screen.arrive()
    for kind in ("PC", "NPC"):
        screen.click("Add a combatant…")
        screen.dialog.get_by_label("Ready-made profile").select_option(label="Marshal")
        screen.click(kind)
        screen.does(lambda: screen.click("Save"))
    screen.does(lambda: screen.drag(screen.token("Marshal 2"), screen.pixel(3.5, 1.45)))
    screen.click("Correct Marshal 2")
    screen.click("Profile…")
    screen.dialog.get_by_label("Defense (PD)").fill("7")
    screen.click("Remove", screen.dialog)
    screen.does(lambda: screen.click("Save"))
    first, second = screen.state()["combatants"].values()
    assert (first["stats"]["PA"], first["weapons"]["carbine"]["damage"]) == (5, 11)
    assert (second["at"], second["stats"]["PD"], second["weapons"]) == ([3, 1], 7, {})
    assert first["side"] != second["side"]


def test_files_open_and_a_fight_is_exported_deleted_and_imported(screen):
    page = screen.page
    page.goto(screen.service.pairing)
    screen.upload("Open a scenario or map…", "bad.yaml", "rules: 99-towers\ncombaténts: {}".encode("cp1252"))
    expect(screen.dialog).to_contain_text('combaténts: Unknown key. Did you mean "combatants"?')
    screen.click("Close")

    wall = [{"x": 2, "y": 0}, {"x": 2, "y": 3}]
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 70}
    cellar = {"format": 0.3, "resolution": resolution, "line_of_sight": [wall], "image": "A" * 100_000}
    with page.expect_request("**/api/open") as sent:
        screen.upload("Open a scenario or map…", "cellar.dd2vtt", json.dumps(cellar).encode("utf-16"))
    assert len(sent.value.post_data) < 1000
    screen.dialog.get_by_label("Title").fill("The cellar")
    screen.click("Create")
    expect(page.locator(".pk-wall-solid")).to_have_attribute("d", "M2 0L2 3")

    screen.click("Options")
    screen.dialog.get_by_label("Players may undo").check()
    screen.does(lambda: screen.click("Save"))
    screen.click("Export")
    with page.expect_download() as download:
        screen.dialog.get_by_text("Archive").click()
    page.get_by_role("link", name="All fights").click()
    screen.click("Delete The cellar")
    screen.click("Delete", screen.dialog)
    expect(page.get_by_role("link", name="The cellar")).to_have_count(0)
    screen.upload("Import an archive…", "kept.json", download.value.path().read_bytes())
    expect(screen.reports.first).to_contain_text("The GM changes the options")
    assert screen.state()["options"]["players_undo"]


def test_markup_in_anyones_text_stays_text(screen):
    scenario, start = duel(opportunity_attacks=False)
    for combatant in scenario["combatants"].values():
        combatant["name"] = MARKUP
    speech = {"do": "speak", "actor": "ann", "text": MARKUP}
    screen.show({**scenario, "title": MARKUP}, start, speech)
    page = screen.page

    def assert_text_in(*places):
        for place in places:
            expect(page.locator(place).first).to_contain_text(MARKUP)
        assert page.locator("img:not(.pk-emblem), [onerror]").count() == 0

    assert_text_in(
        "h1", ".pk-clock", ".pk-roster", ".pk-targets", ".pk-deck >> nth=-1", ".pk-token", ".pk-log"
    )
    page.locator(".pk-target").last.click()
    screen.form.get_by_text("More").click()
    screen.click("Add to Modifiers")
    screen.form.get_by_label("Cause").fill(MARKUP)
    screen.form.get_by_label("Shift").fill("1")
    assert_text_in(".pk-preview")
    screen.confirm()
    screen.does(lambda: screen.click("Hold"))
    assert_text_in(".pk-sums", ".pk-holder")
    screen.click("Simulate")
    assert_text_in("dialog")
    screen.click("Close")
    page.get_by_role("link", name="All fights").click()
    screen.click(f"Delete {MARKUP}")
    assert_text_in(".pk-fights", "dialog")


def test_a_translation_shows_for_the_pages_words_and_the_services(tabs, page_service):
    screen = Screen(tabs.open(locale="de-AT"), page_service)
    german = {
        "End Fight": "Kampf beenden",
        "Hold": "Abwarten",
        "{distance} away": "Abstand {distance}",
        "Undo": "",
    }
    screen.page.route("**/lang/languages.json", lambda route: route.fulfill(json=["en", "de"]))
    screen.page.route("**/lang/de.json", lambda route: route.fulfill(json=german))
    screen.show(*duel())
    for name in ("Kampf beenden", "Abwarten", "Undo", "Cy · Abstand 7"):
        expect(screen.page.get_by_role("button", name=name).first).to_be_visible()
    expect(screen.page.locator("html")).to_have_attribute("lang", "de")


def test_a_lost_answer_counts_once_and_a_lost_link_is_shown(screen, tabs):
    tabs.allow("ERR_FAILED")
    page = screen.show(*duel()).page

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    expect(page.locator(".pk-target").first).to_contain_text("away")
    page.route("**/api/command", lose_the_answer, times=1)
    screen.click("Delay")
    expect(screen.button("Ann, phase 2")).to_be_visible()
    assert screen.state()["combatants"]["ann"]["next"] == 2

    page.route("**/api/view", lambda route: route.abort())
    screen.send({"do": "delay", "actor": "ann"})
    expect(page.locator(".pk-status")).to_contain_text("Offline")
    expect(screen.button("Delay")).to_be_disabled()
    page.unroute("**/api/view")
    expect(screen.button("Ann, phase 4")).to_be_visible()
    expect(screen.button("Delay")).to_be_enabled()
