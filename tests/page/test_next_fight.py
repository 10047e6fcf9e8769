"""Making fights, naming them, and going on from one to the next."""

import pytest
from playwright.sync_api import expect

from tests.page.playing import duel
from tests.page.test_own_fight import scene

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

ELSEWHERE = "Somewhere else… Open a scenario or a map file."
HURT = {
    "99-towers": ({"stats": {"PD": 7}}, {"stun": 3}),
    "tactics": ({"pool": 9}, {"wounds": {"serious": 1}}),
    "battle-moves": ({"armor": 2}, {"harm": 2}),
}


def count(screen):
    return len(screen.service.post("list")["encounters"])


def press_twice(button):
    """Both before the service can answer."""
    button.evaluate("(button) => { button.click(); button.click(); }")


def test_a_double_click_makes_one_of_anything(screen):
    page, before = screen.page, count(screen)
    page.goto(screen.service.pairing)
    page.get_by_role("region", name="Examples").get_by_text("Street fight").dblclick(delay=30)
    screen.arrive()
    page.get_by_role("link", name="All fights").click()
    screen.click("New fight…")
    press_twice(screen.button("Create"))
    screen.arrive()
    press_twice(screen.button("Add a combatant…"))
    screen.dialog.get_by_label("Ready-made profile").select_option(label="Bandit")
    press_twice(screen.button("Save"))
    expect(page.locator("dialog")).to_have_count(0)
    assert list(screen.state()["combatants"]) == ["bandit"]
    screen.send({"do": "end-fight"})
    press_twice(screen.button("Next fight…"))
    press_twice(page.get_by_role("button", name="Same place"))
    expect(screen.button("Start")).to_be_visible()
    assert count(screen) == before + 3


def test_a_fight_is_renamed_on_its_screen_and_in_the_list(screen):
    page = screen.show(*duel()).page
    screen.click("Rename the fight")
    page.keyboard.type("At <b>noon")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("At <b>noon")
    page.get_by_role("link", name="All fights").click()
    screen.click("Rename At <b>noon")
    screen.dialog.get_by_label("Title").fill("At dusk")
    screen.click("Save")
    expect(page.get_by_role("link", name="At dusk")).to_be_visible()


@pytest.mark.parametrize("rules", HURT)
def test_packs_options_profiles_and_wounds_go_to_a_map_to_a_scenario_and_round_again(screen, rules):
    correction, wound = HURT[rules]
    pack = {"profiles": {"marshal": {"kind": "pc"}, "rat": {"kind": "npc"}}}
    screen.show(
        {"rules": rules, "packs": [pack], "combatants": {"ann": {"profile": "marshal"}}},
        {"do": "options", "players_undo": True},
        {"do": "set", "actor": "ann", **correction, **wound},
    )
    ann = screen.state()["combatants"]["ann"]

    def to_a_map():
        screen.upload(ELSEWHERE, "yard.json", scene(("Ann", 6, 1), ("Thief", 2, -1)))
        screen.page.get_by_label("Profile of Thief").select_option(label="Rat")
        screen.click("Create")

    def to_a_scenario():
        screen.upload(ELSEWHERE, "den.yaml", f"rules: {rules}\ncombatants: {{boss: {{}}}}".encode())

    for go in (to_a_map, to_a_scenario, screen.page.get_by_text("Same place").click):
        screen.send({"do": "end-fight"})
        screen.click("Next fight…")
        go()
        expect(screen.button("End Fight")).to_be_visible()
        if rules == "99-towers":
            screen.send({"do": "start"})
        state = screen.state()
        now = state["combatants"]["ann"]
        assert (now["profile"], now["gauges"]) == (ann["profile"], ann["gauges"])
        assert state["options"]["players_undo"]
