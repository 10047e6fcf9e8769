"""The blind games on the service's page. A round of each of the four is passed round with "View as"."""

import pytest
from playwright.sync_api import expect

from tests.blind.clicking import ROUNDS, Hands
from tests.blind.fights import npc, pc
from tests.page.playing import Screen

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


@pytest.mark.parametrize("name", ROUNDS)
def test_a_round_by_clicks(tabs, foundry_service, name):
    scenario, play, told, hurt = ROUNDS[name]
    screen = Screen(tabs.open(), foundry_service).show(scenario)
    viewing = [None]

    def seat(player=None):
        if viewing != [player]:
            viewing[:] = [player]
            screen.view_as(player or "GM")
        return Hands(screen.page)

    play(seat)
    expect(screen.reports.filter(has_text=told)).to_have_count(1)
    assert {name: each["gauges"][0]["value"] for name, each in screen.state()["combatants"].items()} == hurt


def test_correct_swaps_a_weapon_with_the_whole_form_in_sight(tabs, foundry_service):
    weapons = {"sword": None, "heirloom": {"damage": 9}, "club": None}
    fighters = {"ann": pc(weapons=weapons, at=[1, 1], wounds={"serious": 3}), "bob": npc(at=[3, 1])}
    screen = Screen(tabs.open(), foundry_service).show({"rules": "tactics", "combatants": fighters})
    screen.page.set_viewport_size({"width": 1500, "height": 1100})
    expect(screen.page.locator(".pk-gauge").first).to_have_text("Serious wounds 3 (limit 2)")
    screen.click("Correct Ann")
    screen.click("Correct Ann", screen.page.locator(".pk-member-more"))
    for end in ("Name", "Hidden"):
        expect(screen.form.get_by_label(end, exact=True)).to_be_in_viewport()
    types = screen.form.get_by_label("Weapon", exact=True)
    expect(types.locator("option:checked")).to_have_text(["Sword", "Custom", "Club"])
    types.nth(0).select_option(label="Rifle")
    types.nth(1).select_option(label="Pistol")
    screen.form.get_by_label("Damage").nth(2).fill("+1")
    screen.click("Confirm")
    expect(screen.reports).to_have_count(1)
    assert screen.state()["combatants"]["ann"]["weapons"] == {
        "rifle": {"damage": 4, "ranged": True},
        "heirloom": {"damage": 2, "ranged": True},
        "club": {"damage": 3, "ranged": False},
    }


def test_breaking_and_following_are_never_folded_away(tabs, foundry_service):
    players = {name: npc(side=name, budget=1) for name in ("ann", "bob", "cat", "dan", "eve")}
    screen = Screen(tabs.open(), foundry_service).show(
        {"rules": "battle-moves", "combatants": players},
        {"do": "begin", "move": "cat-and-mouse", "roles": list(players)},
        {"do": "terrain", "features": ["wall"]},
        {"do": "set", "actor": "eve", "position": 2},
        *({"do": "spend", "actor": name, "points": ["hide"]} for name in players),
        {"do": "reveal"},
        {"do": "leave", "actor": "ann", "how": "break"},
    )
    # A role is found only where it can be seen.
    expect(screen.button("Follow Ann")).to_have_count(4)
    expect(screen.button("Make a break")).to_have_count(3)
