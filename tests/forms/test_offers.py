"""Every offer of every game, opened and filled in on the page. The offers are found by playing."""

import pytest

from phasekeeper.formats.games import GAME_NAMES
from tests.forms.following import follow
from tests.forms.touring import survey_of

pytest_plugins = ["tests.browser"]


def stop_the_clock(page):
    # Or the page would move the fight on by itself, a few seconds after it has stopped for holders.
    page.clock.install()
    page.clock.pause_at("2100-01-01")


@pytest.mark.browser
@pytest.mark.parametrize("rules", GAME_NAMES)
@pytest.mark.parametrize("later_half", [True, pytest.param(False, marks=pytest.mark.thorough)])
def test_what_is_entered_in_any_offer_arrives(screen, rules, later_half):
    survey = survey_of(rules)
    assert not survey.unmet, "No walk was offered these. Add a fight that leads to them to casts.py."
    assert not survey.met - survey.tried, "The rules took no value for these but the default."
    stop_the_clock(screen.page)
    half = len(survey.tours) // 2
    for scenario, steps in survey.tours[half:] if later_half else survey.tours[:half]:
        follow(screen, scenario, steps)


@pytest.mark.browser
def test_a_tour_notices_a_form_that_sends_a_wrong_number(screen):
    sound, faulty = "Number(entered)", "Number(entered) + 1"

    def plant(route):
        source = route.fetch().text()
        assert sound in source
        route.fulfill(body=source.replace(sound, faulty), content_type="text/javascript")

    screen.page.route("**/ui/draft.js", plant)
    stop_the_clock(screen.page)
    with pytest.raises(AssertionError, match="Entered, and what was sent"):
        for scenario, steps in survey_of("tactics").tours:
            follow(screen, scenario, steps)
