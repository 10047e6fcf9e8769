"""The autopilot on the page: a suggestion, one key to take it, and runs of the NPCs' turns."""

import pytest
from playwright.sync_api import expect

from tests.blind.fights import npc, pc
from tests.foundry.session import eventually
from tests.page.playing import Screen

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

_TOUGH = {"stats": {"STUN": 200, "LETHAL": 200}, "weapons": ["pistol"]}


def gang(phases=(), **changes):
    """Bob, Cy and Dee are up in turn, and then Ann, the only PC."""
    cast = {"ann": pc(at=[1, 2]), "bob": npc(at=[8, 1]), "cy": npc(at=[8, 3]), "dee": npc(at=[9, 5])}
    cast = {name: each | _TOUGH | changes.get(name, {}) for name, each in cast.items()}
    start = {"do": "start", "phases": {"bob": 0, "cy": 1, "dee": 2, "ann": 3} | dict(phases)}
    return {"rules": "99-towers", "seed": 1, "map": {"size": [12, 6]}, "combatants": cast}, start


def suggestion(screen):
    return screen.page.locator(".pk-suggestion")


def news(screen):
    return screen.page.locator(".pk-autopilot-news")


def pace(screen, seconds):
    screen.click("Autopilot settings")
    screen.page.get_by_label("Seconds between the NPCs' actions").select_option(label=str(seconds))
    screen.click("Autopilot settings")


def seq(screen):
    return screen.service.post("view", {"encounter": screen.encounter})["seq"]


def stop_the_clock(screen):
    screen.page.clock.install()
    screen.page.clock.pause_at("2100-01-01")


def wait(screen, seconds):
    screen.page.clock.run_for(int(seconds * 1000))


def test_a_suggestion_is_drawn_with_its_reason_and_one_key_takes_it(screen):
    screen.show(*gang(bob={"weapons": ["knife"]}))
    made = screen.send({"do": "suggest"})
    expect(suggestion(screen).locator("b")).to_contain_text("Bob")
    expect(suggestion(screen).locator("small")).to_contain_text("Ann")
    expect(screen.page.locator(".pk-mark-suggestion").first).to_be_attached()
    assert seq(screen) == 1

    screen.does(lambda: screen.page.keyboard.press("g"))
    assert screen.state()["combatants"]["bob"]["at"] == made["path"][-1]
    expect(suggestion(screen)).to_contain_text("Cy")
    screen.page.keyboard.press("Control+z")
    expect(suggestion(screen).locator("b")).to_contain_text("Bob")
    assert screen.state()["combatants"]["bob"]["at"] == [8, 1]


def test_doing_anything_else_ignores_it_and_it_can_be_switched_off(screen):
    screen.show(*gang())
    expect(suggestion(screen)).to_be_visible()
    screen.token("Ann").click()
    expect(suggestion(screen)).to_have_count(0)
    expect(screen.page.locator(".pk-mark-suggestion")).to_have_count(0)
    screen.page.keyboard.press("g")
    screen.page.keyboard.press("Escape")
    screen.does(lambda: screen.click("Hold", screen.panel))
    assert (seq(screen), screen.state()["holding"]) == (2, ["bob"])

    expect(suggestion(screen)).to_be_visible()
    screen.click("Autopilot settings")
    screen.page.get_by_label("Suggest what NPCs do").uncheck()
    expect(suggestion(screen)).to_have_count(0)


def test_a_run_keeps_its_pace_and_stops_at_a_key_at_an_undo_and_at_a_pc(screen):
    stop_the_clock(screen)
    screen.show(*gang())

    def begin_and_wait_for(name):
        screen.page.keyboard.press("p")
        eventually(lambda: (wait(screen, 0.001), screen.state()["up"])[1], name.lower())
        expect(suggestion(screen)).to_contain_text(name)

    begin_and_wait_for("Cy")
    wait(screen, 1)
    screen.page.keyboard.press("Escape")
    expect(news(screen)).to_have_text("Stopped. You stopped it.")
    wait(screen, 5)
    assert seq(screen) == 2

    begin_and_wait_for("Dee")
    screen.page.keyboard.press("Control+z")
    screen.is_up("Cy")
    expect(news(screen)).to_have_text("Stopped. An action was undone.")
    wait(screen, 5)
    assert seq(screen) == 4

    begin_and_wait_for("Dee")
    wait(screen, 1.5)
    expect(news(screen)).to_have_text("Stopped. Ann is up.")
    expect(suggestion(screen)).to_have_count(0)
    assert seq(screen) == 6


def test_a_reload_ends_a_run_and_two_gms_never_act_twice(screen, tabs):
    screen.show(*gang())
    pace(screen, 5)
    screen.page.keyboard.press("p")
    screen.is_up("Cy")
    screen.page.reload()
    expect(screen.button("Play the NPCs")).to_be_visible()
    expect(suggestion(screen)).to_contain_text("Cy")

    other = Screen(tabs.open(), screen.service)
    other.page.goto(f"{screen.service.pairing}&fight={screen.encounter}")
    expect(suggestion(other)).to_contain_text("Cy")
    # Both have sent Cy's action before the service hears of either.
    held = []
    for each in (screen, other):
        pace(each, 0)
        each.page.route(
            "**/api/command",
            lambda route: (
                held.append(route)
                if route.request.post_data_json.get("strict") and len(held) < 2
                else route.continue_()
            ),
        )
        each.page.keyboard.press("p")
    eventually(lambda: (other.page.evaluate("0"), len(held))[1], 2)
    tabs.allow("409")
    for route in held:
        route.continue_()
    for each in (screen, other):
        expect(news(each)).to_have_text("Stopped. Ann is up.")
        expect(each.page.get_by_role("alert")).to_have_count(0)
    assert seq(screen) == 4


def test_a_run_stops_for_one_played_by_hand_and_a_group_is_given_a_behavior(screen):
    screen.show(*gang(cy={"group": "posse"}, dee={"group": "posse"}))
    pace(screen, 0)
    screen.does(lambda: screen.click("Play by hand", suggestion(screen)))
    screen.page.keyboard.press("p")
    expect(news(screen)).to_have_text("Stopped. Bob is played by hand.")
    assert seq(screen) == 2

    screen.click("Behavior…", suggestion(screen))
    screen.dialog.get_by_role("group", name="Who").get_by_role("button", name="Bob").click()
    screen.click("Posse", screen.dialog)
    screen.dialog.get_by_text("Sentry", exact=True).click()
    screen.dialog.locator("button.pk-primary").click()
    expect(screen.reports.first).to_contain_text("How to play Cy")
    profiles = {name: each["profile"].get("behavior") for name, each in screen.state()["combatants"].items()}
    assert [name for name, behavior in profiles.items() if behavior == "sentry"] == ["cy", "dee"]

    screen.page.keyboard.press("g")
    screen.is_up("Cy")
    screen.page.keyboard.press("p")
    expect(news(screen)).to_have_text("Stopped. Ann is up.")


def test_a_player_who_is_holding_has_their_seconds_and_then_the_run_goes_on(screen):
    stop_the_clock(screen)
    screen.show(*gang({"ann": 0, "bob": 1, "cy": 2, "dee": 3}), {"do": "hold", "actor": "ann"})
    pace(screen, 0)
    screen.page.keyboard.press("p")

    def has_acted(name):
        wait(screen, 0.5)
        return screen.state()["combatants"][name]["next"] > 3

    eventually(lambda: has_acted("dee"))
    expect(news(screen)).to_have_text("Playing the NPCs…")
    assert screen.state()["holding"] == ["ann"]


def test_a_slow_run_lets_its_own_holder_act_before_the_clock_moves_on(screen):
    stop_the_clock(screen)
    screen.show(*gang({"ann": 9, "dee": 9}), {"do": "hold", "actor": "bob"})
    pace(screen, 5)
    while screen.state()["up"] != "cy":
        screen.send({"do": "advance"})
    screen.is_up("Cy")
    screen.page.keyboard.press("p")
    eventually(lambda: (wait(screen, 0.001), screen.state()["stopped"])[1])
    expect(suggestion(screen)).to_contain_text("Bob acts now")
    stopped_at = seq(screen)
    wait(screen, 4.5)
    assert seq(screen) == stopped_at
    wait(screen, 0.5)
    screen.is_up("Bob")


def test_a_group_springs_its_ambush_with_one_press(screen):
    lurking = {"hidden": True, "group": "posse"}
    screen.show(*gang(cy=lurking, dee=lurking))
    screen.does(lambda: screen.click("Ambush: the whole group Posse"))
    state = screen.state()
    assert (state["order"][:2], seq(screen)) == (["cy", "dee"], 2)
    assert not any(each["hidden"] for each in state["combatants"].values())


def test_a_player_sees_no_suggestion_and_their_keys_do_nothing(screen):
    screen.show(*gang())
    expect(suggestion(screen)).to_be_visible()
    screen.view_as("Ann")
    expect(screen.page.locator(".pk-autopilot, .pk-mark-suggestion")).to_have_count(0)
    for key in "gp":
        screen.page.keyboard.press(key)
    asked = {"encounter": screen.encounter, "id": "mine", "as": ["ann", "bob"], "command": {"do": "suggest"}}
    assert screen.service.post("command", asked)["error"]["code"] == "not-allowed"
    assert seq(screen) == 1


@pytest.mark.parametrize("rules", ["tactics", "battle-moves"])
def test_one_press_seals_for_all_the_npcs_of_a_blind_game(screen, rules):
    cast = {"ann": pc(), "bob": npc(), "cy": npc(), "dee": npc()}
    opening = [
        {"do": "begin", "move": "cat-and-mouse", "roles": {"players": list(cast)}},
        {"do": "terrain", "features": ["wall"]},
    ]
    screen.show({"rules": rules, "seed": 1, "combatants": cast}, *(opening if rules != "tactics" else ()))
    pace(screen, 5)
    screen.click("Play the NPCs")
    expect(news(screen)).to_have_text("Stopped. Ann has a decision to make.")
    ready = {name: each["ready"] for name, each in screen.state()["combatants"].items()}
    assert ready == {"ann": False, "bob": True, "cy": True, "dee": True}
