"""A lean view grows in step with the combatants, and gives the page the same offers."""

import json

import pytest
from playwright.sync_api import expect

from tests.service.crowds import BREAKING, CROWD_GAMES, crowd

pytest_plugins = ["tests.browser"]
SPELT_OUT = """async (text) => {
  const [{ state, parts }, { wholeView }] = [JSON.parse(text), await import("/module/ui/lean.js")];
  return JSON.stringify(wholeView(state, parts));
}"""


def about_crowd(service, rules, count):
    scenario, commands = crowd(rules, count)
    about = {"encounter": service.post("create", {"scenario": scenario})["encounter"]}
    for number, command in enumerate(commands):
        assert service.post("command", about | {"id": str(number), "command": command})["ok"]
    return about


@pytest.mark.parametrize("rules", [*CROWD_GAMES, BREAKING])
def test_ten_times_the_combatants_cost_at_most_twelve_times_the_bytes(page_service, rules):
    few, many = (
        page_service.post("view", about_crowd(page_service, rules, count) | {"lean": True})
        for count in (20, 200)
    )
    assert len(many["state"]["combatants"]) == 200
    assert len(json.dumps(many)) <= 12 * len(json.dumps(few))


def with_later_targets_sorted(view):
    for field in (each for offer in view["offers"] for each in offer["fields"] if each["kind"] == "target"):
        field["options"][12:] = sorted(field["options"][12:], key=lambda option: option["value"])
    return view


@pytest.mark.browser
@pytest.mark.parametrize("rules", CROWD_GAMES)
def test_spelt_out_it_is_the_whole_view_but_for_the_order_of_far_targets(tabs, page_service, rules):
    page, about = tabs.open(page_service.url), about_crowd(page_service, rules, 30)
    hide = {"do": "set", "actor": "npc-27", "hidden": True}
    assert page_service.post("command", about | {"id": "hide", "command": hide})["ok"]
    for asked in (about, about | {"as": ["npc-0"]}):
        lean = page_service.post("view", asked | {"lean": True})
        assert ("npc-27" in json.dumps(lean)) == ("as" not in asked)
        spelt_out = json.loads(page.evaluate(SPELT_OUT, json.dumps(lean)))
        assert with_later_targets_sorted(spelt_out) == with_later_targets_sorted(
            page_service.post("view", asked)["state"]
        )


@pytest.mark.browser
def test_the_page_asks_for_it_and_offers_every_target(screen):
    with screen.page.expect_request("**/api/view") as asked:
        screen.show(crowd("tactics", 30)[0])
    assert asked.value.post_data_json["lean"]
    screen.page.get_by_role("button", name="Declare a tactic").first.click()
    expect(screen.form.get_by_label("Target").locator("option")).to_have_count(29)


@pytest.mark.browser
def test_many_breaks_are_followed_from_one_list(screen):
    scenario, commands = crowd(BREAKING, 12)
    screen.show(scenario, *commands)
    # The second of those who could follow is Npc 2, who is after Npc 1 already.
    screen.button("Follow").nth(1).click()
    screen.click("Npc 7", screen.form)
    screen.form.get_by_label("Go on following the others too").check()
    screen.confirm()
    expect(screen.reports.first).to_contain_text("Npc 2 follows Npc 7 too")
    breaks = screen.state()["battles"][0]["breaks"]
    assert (breaks["npc-1"], breaks["npc-7"]) == (["npc-2"], ["npc-8", "npc-2"])
    screen.send({"do": "follow", "actor": "npc-2", "target": "npc-4"})
    expect(screen.reports.first).to_contain_text("Npc 2 follows Npc 4 instead")
