"""Casting on the page: choose the power, point, confirm."""

import pytest
from playwright.sync_api import expect

from tests.foundry.session import eventually
from tests.page.mages import START, mages

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def middle(screen, square):
    return screen.pixel(square[0] + 0.5, square[1] + 0.5)


def box(screen, role):
    """The left, top, width and height of what is drawn, in squares."""
    script = """(all) => all.slice(0, 1).flatMap((each) => {
      const {x, y, width, height} = each.getBBox();
      return [x, y, width, height].map(Math.round);
    })"""
    return screen.page.locator(f".pk-mark-{role}").evaluate_all(script)


def unfold_and_click(screen, power):
    screen.panel.get_by_text("More powers").click()
    screen.click(power)


def test_an_area_follows_the_pointer_until_a_click_and_is_cast_where_it_was_fixed(screen):
    screen.show(mages(), START)
    expect(screen.panel.get_by_role("list", name="Reminders")).to_have_text("Omens: Ask the GM one question.")
    screen.member("Tom").get_by_text("Talents (1)").click()
    expect(screen.member("Tom").get_by_text("Step away when hit.")).to_be_visible()
    expect(screen.button("Gust")).to_be_hidden()
    lines, warning = screen.form.locator(".pk-detailed > summary"), screen.form.get_by_role("status")

    screen.click("Fire Burst")
    screen.page.mouse.move(*middle(screen, (7, 3)))
    expect(lines).to_contain_text(["Tom", "Orc", "Imp", "Spy"])
    expect(warning).to_have_text("This catches allies: Tom.")
    expect(screen.page.locator(".pk-label-odds").first).to_contain_text("ally!")
    assert box(screen, "ally") == [6, 4, 1, 1]
    # The wall takes off its top row.
    assert box(screen, "area") == [5, 2, 5, 4]

    screen.page.mouse.move(*middle(screen, (17, 8)))
    expect(screen.form.get_by_role("alert")).to_be_visible()
    assert (box(screen, "area"), box(screen, "refused")) == ([], [17, 8, 1, 1])

    # A click on a token fixes it too, and another click moves it.
    screen.page.mouse.click(*middle(screen, (8, 4)))
    screen.page.mouse.click(*middle(screen, (10, 4)))
    screen.page.mouse.move(*middle(screen, (4, 6)))
    eventually(lambda: box(screen, "area"), [8, 2, 5, 5])
    expect(warning).to_have_count(0)
    lines.first.click()
    command = {"do": "burst", "actor": "mira", "at": [10, 4]}
    odds = screen.send({"do": "preview", "command": command})["power"]["targets"][0]["odds"]
    expect(screen.form.get_by_title(odds["hit"], exact=True).first).to_be_visible()
    expect(screen.form.get_by_text("Defense cards").first).to_be_visible()

    screen.confirm()
    card = screen.reports.first
    expect(card).to_contain_text("Aimed at [10, 4].")
    expect(card.locator("summary")).to_contain_text(["Orc", "Imp", "Spy"])
    expect(card.get_by_text("Imp defends")).to_be_hidden()
    card.get_by_text("Imp: ").click()
    expect(card.get_by_text("Imp defends")).to_be_visible()
    assert box(screen, "area") == []

    # Tom is out of reach, but the GM has the last word.
    screen.click("Healing Touch")
    screen.token("Tom").click()
    screen.confirm("Allow anyway")
    expect(screen.reports.first).to_contain_text("Tom: regains")


def test_a_slow_service_is_asked_one_thing_at_a_time_and_the_area_never_blinks(screen):
    screen.show(mages(), START).click("Fire Burst")
    screen.page.mouse.move(*middle(screen, (5, 6)))
    eventually(lambda: box(screen, "area"), [3, 4, 5, 5])
    held = []
    screen.page.route("**/api/command", lambda route: held.append(route))
    for x in (6, 7, 8, 9):
        screen.page.mouse.move(*middle(screen, (x, 6)))
    eventually(lambda: box(screen, "aim")[0], 9)
    for left in (3, 4):
        eventually(lambda: (box(screen, "area")[0], len(held)), (left, 1))
        held.pop().continue_()
    eventually(lambda: box(screen, "area"), [7, 4, 5, 5])
    assert not held


def test_a_player_casts_by_tokens_and_keys_and_uses_a_door(screen):
    screen.show(mages(), START).view_as("Mira")
    screen.click("Ward")
    expect(screen.panel.get_by_role("region", name="Targets").get_by_role("button")).to_contain_text(
        ["Mira", "Tom"]
    )
    screen.token("Orc").click()
    expect(screen.form.get_by_role("alert")).to_have_text("Ward works only on an ally.")
    screen.token("Mira").click()
    screen.confirm()
    assert "warded" in screen.state()["combatants"]["mira"]["conditions"]

    unfold_and_click(screen, "Breath")
    screen.token("Orc").press("Space")
    expect(screen.form.get_by_label("Aim at: column")).to_have_value("8")
    expect(screen.form.locator(".pk-detailed > summary")).to_contain_text(["Tom", "Orc"])
    expect(screen.form).not_to_contain_text("Spy")
    screen.page.keyboard.press("Escape")

    unfold_and_click(screen, "Rally Here")
    screen.page.mouse.move(*middle(screen, (3, 5)))
    screen.does(lambda: screen.page.keyboard.press("Enter"))
    expect(screen.page.locator(".pk-label-marked")).to_have_text("Rally")
    assert box(screen, "marked") == [3, 5, 1, 1]

    screen.page.mouse.click(*screen.pixel(2.5, 2))
    screen.confirm()
    assert (screen.state()["doors"], screen.state()["combatants"]["mira"]["next"]) == ({"gate": "open"}, 7)


def test_the_gm_picks_whom_a_trap_hurts_by_their_tokens(screen):
    screen.show(mages(), START).panel.get_by_text("Corrections").click()
    screen.click("Deal damage")
    for name in ("Orc", "Tom", "Imp", "Orc"):
        screen.token(name).click()
    screen.form.get_by_label("STUN", exact=True).fill("5")
    screen.confirm()
    assert [name for name, each in screen.state()["combatants"].items() if each["stun"] < 40] == [
        "tom",
        "imp",
    ]


def test_a_reactions_step_is_picked_on_the_map_by_its_owner(screen):
    start = START | {"phases": START["phases"] | {"mira": 9, "orc": 0}}
    screen.show(mages(), start, {"do": "gust", "actor": "orc", "at": [6, 4]}).view_as("Tom")
    expect(screen.form).to_contain_text("Step away when hit.")
    eventually(lambda: box(screen, "step"), [5, 3, 3, 3])
    for square in ((5, 5), (12, 5)):
        screen.page.mouse.click(*middle(screen, square))
    expect(screen.form.get_by_label("To: column")).to_have_value("5")
    screen.move("Tom", (7, 3))
    expect(screen.form.get_by_label("To: column")).to_have_value("7")
    screen.confirm()
    assert screen.state()["combatants"]["tom"]["at"] == [7, 3]
