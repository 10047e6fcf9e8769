"""A round of each of the four on the service's page, passed round with "View as"."""

import pytest
from playwright.sync_api import expect

from tests.blind.clicking import ROUNDS, Hands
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
