import pytest
from playwright.sync_api import expect

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def open_street_fight(screen):
    screen.page.goto(screen.service.pairing)
    screen.page.get_by_role("region", name="Examples").get_by_text("Street fight").click()
    screen.arrive()


def attack(screen, target):
    screen.token(target).click()
    screen.confirm()


def charge(screen, name, square, target, weapon):
    screen.move(name, square)
    screen.previewed()
    screen.click("Charge")
    screen.token(target).click()
    screen.previewed()
    expect(screen.form.get_by_role("button", name=weapon, pressed=True)).to_be_visible()
    screen.confirm()


def assert_the_books_ending(screen):
    screen.is_up("Galbraith")
    expect(screen.member("Galbraith")).to_contain_text("STUN 14/24 LETHAL 9/11")
    state = screen.state()
    cast = state["combatants"]
    assert [name for name in cast if cast[name]["defeated"]] == ["bandit-1", "bandit-2"]
    assert cast["smiley"]["ammo"] == {"right": 4, "left": 4}
    assert (state["phase"], cast["bandit-3"]["at"], cast["bandit-3"]["next"]) == (24, [19, 4], 29)


def test_the_street_fight_by_clicks_and_drags_then_a_second_with_its_wounds(screen):
    page = screen.page
    open_street_fight(screen)
    screen.click("Start")
    screen.is_up("Bandit 2")

    screen.move("Bandit 2", [13, 5])
    expect(screen.panel.locator(".pk-refusal").first).to_contain_text("Combat Move That is 6 spaces")
    expect(page.locator(".pk-lands")).to_have_attribute("data-phase", "13")
    screen.confirm()
    charge(screen, "Galbraith", [7, 6], "Bandit 2", "Pistol")
    expect(screen.reports.first.get_by_role("img", name="A of Clubs, kept")).to_be_visible()
    screen.does(lambda: screen.click("Bandit 3 joins"))
    screen.click("Speak")
    screen.confirm()
    screen.move("Bandit 1", [17, 8])
    screen.confirm()

    screen.token("Bandit 2").click()
    screen.click("Heavy Pistol (left)", screen.form.get_by_role("group", name="Second gun"))
    expect(screen.form).to_contain_text("Each shot")
    expect(screen.form).to_contain_text("screened by barrel")
    expect(page.locator(".pk-mark-cover")).to_have_count(1)
    # Wherever the panel is scrolled to, the bar that holds Confirm leaves More clear.
    assert screen.form.get_by_text("More", exact=True).evaluate(
        """(more) => {
          more.closest("form").scrollIntoView();
          more.closest("form").querySelector(".pk-preview").style.minHeight = "100vh";
          const {x, y, height} = more.getBoundingClientRect();
          return [y + 1, y + height - 1].every((at) => document.elementFromPoint(x + 9, at) === more);
        }"""
    )
    more = screen.form.get_by_text("More", exact=True)
    was = more.bounding_box()
    more.click()
    assert screen.button("Cancel", screen.form).bounding_box()["x"] >= was["x"] + 50
    screen.confirm()
    attack(screen, "Galbraith")
    attack(screen, "Galbraith")
    charge(screen, "Galbraith", [12, 6], "Bandit 2", "Longblade")
    # Both guns again, with no more than the target and one confirmation.
    attack(screen, "Bandit 1")

    screen.does(lambda: screen.click("Hold"))
    screen.does(lambda: screen.click("Hold"))
    screen.click("Correct Bandit 3")
    screen.does(lambda: screen.click("Reveal"))
    screen.move("Bandit 3", [19, 4])
    expect(page.get_by_role("checkbox", name="Open doors on the way")).to_be_checked()
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    screen.confirm()
    screen.does(lambda: screen.click("Act Now: Galbraith"))
    screen.does(lambda: screen.click("Act Now: Smiley"))
    screen.click("Defer")
    screen.confirm()
    assert_the_books_ending(screen)

    first = screen.encounter
    screen.click("End Fight")
    screen.click("End Fight", screen.dialog)
    screen.click("Next fight…")
    screen.dialog.get_by_text("Same place").click()
    screen.click("Start")
    expect(screen.form.get_by_role("button", name="Carry over", pressed=True)).to_be_visible()
    screen.confirm()
    assert screen.encounter != first
    expect(screen.member("Galbraith")).to_contain_text("STUN 14/24 LETHAL 9/11")
    expect(screen.member("Bandit 1")).to_contain_text("STUN 15/15")
    assert screen.state()["combatants"]["smiley"]["ammo"] == {"right": 4, "left": 4}


@pytest.mark.thorough
def test_stepping_through_the_books_version_survives_a_reload(screen):
    open_street_fight(screen)
    for step in range(1, 19):
        expect(screen.page.locator(".pk-book")).to_contain_text(f"Step {step} of 18")
        if step == 4:
            screen.page.reload()
        screen.click("Next step")
    expect(screen.page.locator(".pk-book")).to_contain_text("The book ends here")
    assert_the_books_ending(screen)
