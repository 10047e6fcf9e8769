"""What is wrong with a form is said at its field, and nothing that was typed is lost unasked."""

import pytest
from playwright.sync_api import expect

from tests.forms.filling import answered
from tests.page.playing import duel

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def assert_mistake(control, words):
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control).to_have_accessible_description(words)
    expect(control.locator("xpath=ancestor::*[contains(@class, 'pk-field-')][1]")).to_contain_text(words)


def test_the_forms_own_findings_stand_at_their_fields(screen):
    dialog = screen.show(*duel()).dialog
    screen.click("Add a combatant…")
    dialog.get_by_label("STUN", exact=True).fill("-3")
    dialog.get_by_label("Speed (SPD)").fill("2.5")
    screen.click("Add to Weapons")
    screen.click("Save")
    assert_mistake(dialog.get_by_label("Name"), "Fill this in.")
    assert_mistake(dialog.get_by_label("STUN", exact=True), "Enter 0 or more.")
    assert_mistake(dialog.get_by_label("Speed (SPD)"), "Enter a whole number.")
    assert_mistake(dialog.get_by_label("Weapon", exact=True), "Make a choice here.")
    expect(dialog.get_by_role("alert")).to_have_text("Check: Name, Speed (SPD), STUN, Weapons")
    expect(dialog.get_by_label("Name")).to_be_focused()
    dialog.get_by_label("STUN", exact=True).fill("3")
    expect(dialog.get_by_role("alert")).to_have_text("Check: Name, Speed (SPD), Weapons")
    expect(dialog.get_by_label("STUN", exact=True)).to_be_focused()


def test_the_services_findings_stand_at_their_fields_even_in_a_row_or_a_fold(screen):
    dialog = screen.show(*duel()).dialog
    screen.click("Add a combatant…")
    dialog.get_by_label("Ready-made profile").select_option(label="Bandit")
    dialog.get_by_label("Attack (PA)").fill("20000")
    dialog.get_by_label("Called").last.fill("?!")
    dialog.get_by_text("More", exact=True).click()
    dialog.get_by_label("Size").fill("11")
    dialog.get_by_text("More", exact=True).click()
    screen.click("Save")
    assert_mistake(dialog.get_by_label("Attack (PA)"), "Expected a number from 0 to 10000, not 20000.")
    assert_mistake(dialog.get_by_label("Size"), "Expected a number from -10 to 10, not 11.")
    expect(dialog.get_by_label("Size")).to_be_visible()
    expect(dialog.get_by_role("group", name="Weapons 2")).to_contain_text("Use letters and digits")
    expect(dialog.get_by_role("group", name="Weapons 1").locator(".pk-mistake")).to_have_count(0)
    expect(dialog).not_to_contain_text("stats.")


def test_an_offers_refusal_and_its_previews_stand_at_their_fields(screen):
    form = screen.show(*duel()).form
    screen.token("Bob").click()
    form.get_by_text("More").click()
    form.get_by_label("Real cards: Ann").fill("9C 11X")
    screen.click("Confirm")
    assert_mistake(form.get_by_label("Real cards: Ann"), '"11X" isn\'t a card. Write it like 9C, 10D or AH.')
    screen.click("Add to Modifiers")
    form.get_by_label("Shift").fill("1")
    form.get_by_label("Cause").fill("x" * 201)
    assert_mistake(form.get_by_label("Cause"), "This text is past the limit of 200 characters.")
    expect(form.get_by_role("alert")).to_have_text("Check: Modifiers")


def test_a_title_that_the_service_refuses_is_marked_in_a_renaming_and_in_a_new_fight(screen):
    def refused(opener, action):
        screen.click(opener)
        title = screen.dialog.get_by_label("Title")
        title.fill("x" * 201)
        screen.click(action)
        assert_mistake(title, "This text is past the limit of 200 characters.")

    screen.show(*duel())
    refused("Rename the fight", "Save")
    screen.page.goto(screen.service.pairing)
    refused("New fight…", "Create")


def test_a_number_box_that_holds_no_number_is_not_sent_as_empty(screen):
    dialog = screen.show(*duel()).dialog
    screen.click("Add a combatant…")
    stun = dialog.get_by_label("STUN", exact=True)
    stun.press_sequentially("2e")
    screen.click("Save")
    assert_mistake(stun, "Enter a whole number.")
    expect(dialog.get_by_role("alert")).to_have_text("Check: Name, STUN")
    dialog.get_by_label("Name").fill("Dee")
    stun.fill("21")
    assert answered(screen.page, "command", lambda: screen.click("Save"))["command"]["stats"]["STUN"] == 21


def test_what_a_scenario_set_beyond_a_forms_bounds_does_not_block_the_form(screen):
    scenario, _ = duel()
    scenario["combatants"]["ann"]["weapons"] = {"anvil": {"damage": 9}}
    screen.show(scenario).click("Correct Ann")
    screen.click("Profile…")
    screen.dialog.get_by_label("Attack (PA)").fill("4")
    screen.does(lambda: screen.click("Save"))
    ann = screen.state()["combatants"]["ann"]
    assert (ann["stats"]["PA"], ann["weapons"]["anvil"]["damage"]) == (4, 9)


def test_a_form_with_entries_asks_before_it_closes_or_starts_afresh(screen):
    page = screen.show(*duel()).page
    dialogs, attack = page.locator("dialog[open]"), page.get_by_label("Attack (PA)")
    screen.click("Add a combatant…")
    expect(attack).to_be_visible()
    page.keyboard.press("Escape")
    expect(dialogs).to_have_count(0)

    screen.click("Add a combatant…")
    attack.fill("9")
    page.get_by_label("Ready-made profile").select_option(label="Knight")
    screen.click("Cancel", screen.dialog)
    expect(page.get_by_label("Ready-made profile")).to_have_value("")
    for _ in range(2):
        attack.press("Escape")
        expect(screen.dialog).to_contain_text("isn't saved")
        page.keyboard.press("Escape")
        expect(dialogs).to_have_count(1)
    expect(attack).to_have_value("9")
    screen.click("Close")
    screen.click("Discard", screen.dialog)
    expect(dialogs).to_have_count(0)


@pytest.mark.parametrize(("condition", "amount"), [("Bleeding", 3), ("Aiming", 3), ("Prone", None)])
def test_an_amount_is_asked_only_of_a_condition_that_has_one(screen, condition, amount):
    form = screen.show(*duel()).form
    screen.panel.get_by_text("Corrections").click()
    screen.click("Give a condition")
    form.get_by_label("Who").select_option(label="Bob")
    form.get_by_label("Condition").select_option(label="Burning")
    form.get_by_label("Amount").fill("3")
    form.get_by_label("Condition").select_option(label=condition)
    expect(form.get_by_label("Amount")).to_have_count(1 if amount else 0)
    screen.confirm()
    assert screen.state()["combatants"]["bob"]["conditions"][condition.lower()]["amount"] == (amount or 1)


@pytest.mark.parametrize(
    ("sides", "joined"),
    [
        (["neutral", "players", "wolves", "raiders", "raiders"], "raiders"),
        (["neutral", "neutral", "players"], "opposition"),
    ],
)
def test_an_npc_added_with_no_side_joins_the_enemies(screen, sides, joined):
    npcs = {f"npc-{place}": {"side": side} for place, side in enumerate(sides)}
    screen.show({"rules": "99-towers", "combatants": {**npcs, "ann": {"kind": "pc"}}}, {"do": "start"})
    screen.click("Add a combatant…")
    screen.dialog.get_by_label("Ready-made profile").select_option(label="Bandit")
    screen.does(lambda: screen.button("Save").dblclick())
    cast = screen.state()["combatants"]
    assert [each["side"] for name, each in cast.items() if name.startswith("bandit")] == [joined]
