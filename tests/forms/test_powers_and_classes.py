"""A GM's own powers, a profile's class, and the optional packs, on the page and in the stand-in for Foundry."""

import pytest
from playwright.sync_api import expect

from tests.forms.test_own_pack import library  # noqa: F401
from tests.foundry.table.screen import press, sit
from tests.page.playing import duel

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

CLASSES, POWERS = "Classes and talents", "House powers"
NEEDS_CLASSES = f'This needs the pack "{CLASSES}"'


def enter(scope, values):
    """By label, in order. Each is typed, or picked from a dropdown."""
    for label, value in values.items():
        control = scope.get_by_label(label, exact=True)
        if control.evaluate("(control) => control.localName") == "select":
            control.select_option(label=value)
        else:
            control.fill(str(value))


def asks(dialog, *labels):
    return [bool(dialog.get_by_label(label, exact=True).count()) for label in labels]


def test_a_power_is_made_copied_changed_and_deleted(library):  # noqa: F811
    dialog, editor = library.dialog, library.editor

    def own():
        library.pack()
        return library.page.evaluate(library.stored)["actions"]

    press(editor, "New power…")
    assert asks(dialog, "Shape", "Against", "Resisted by") == [False] * 3
    enter(dialog, {"Name": "Start", "Phases": 6, "Target": "An area", "Shape": "Cone", "Length": 999})
    assert asks(dialog, "Range", "Radius") == [False] * 2
    enter(dialog, {"Damage": 5, "Resisted by": "Nothing", "Add to Conditions given": "Prone"})
    press(dialog, "Save")
    expect(dialog.locator("[data-key='area.cone']")).to_contain_text("Enter a number from 1 to")
    enter(dialog, {"Length": 4, "Description": "x" * 501})
    press(dialog, "Save")
    expect(dialog.locator("[data-key=text] .pk-mistake")).to_contain_text("500")
    enter(dialog, {"Description": "<b>Boo"})
    press(dialog, "Save")
    # `start` is a command, so the power has another key.
    start = {"kind": "power", "name": "Start", "cost": 6, "damage": 5, "resisted_by": "NONE"}
    start |= {"inflict": ["prone"], "text": "<b>Boo"}
    assert own() == {"start-2": start | {"target": "area", "area": {"cone": 4}, "affects": "all"}}

    library.press("Edit Start")
    expect(dialog.get_by_label("Length")).to_have_value("4")
    enter(dialog, {"Target": "An enemy", "Range": 3})
    press(dialog, "Save")
    assert own() == {"start-2": start | {"target": "enemy", "range": 3}}

    enter(editor, {"Copy a power…": "Fire Burst"})
    enter(dialog, {"Name": "Mage Armour", "Shape": "Line", "Length": 6})
    press(dialog, "Save")
    copy = own()["mage-armor"]
    assert (copy["area"], copy["mana_type"], "house" in copy) == ({"line": 6}, "fire", False)

    press(editor, "New power…")
    enter(dialog, {"Name": "Trip", "Phases": 1, "Target": "Oneself"})
    press(dialog, "Save")
    expect(dialog).to_contain_text("There is already one called Trip.")
    press(dialog, "Replace")
    assert own()["trip"] == {"kind": "power", "name": "Trip", "cost": 1, "target": "self"}

    enter(editor, {"Add to Powers": "Start"})
    library.save("Save as ready-made…", Name="Witch")
    library.pack()
    library.delete("Start")
    expect(dialog).to_contain_text("It is used by Witch.")
    press(dialog, "Close")
    library.delete("Mage Armour")
    press(dialog, "Delete")
    expect(library.page.get_by_role("button", name="Delete Mage Armour")).to_have_count(0)
    assert list(own()) == ["start-2", "trip"]


def pack_of(screen):
    return screen.service.post("catalog", {"encounter": screen.encounter})["games"][0]["pack"]


def test_the_page_offers_the_packs_remembers_the_choice_and_says_who_needs_one(screen):
    page, dialog = screen.page, screen.dialog
    page.goto(screen.service.pairing)
    # As a GM of the first release may have it, with a name that the house powers have too.
    mine = {"weapons": {"shortblade": {"damage": 1}}, "actions": {"trip": {"cost": 9}}}
    mine["profiles"] = {"kid": {"class": "gunslinger"}}
    page.evaluate("(pack) => localStorage['phasekeeper.pack.99-towers'] = JSON.stringify(pack)", mine)
    screen.click("New fight…")
    dialog.get_by_label(CLASSES).uncheck()
    screen.click("Create")
    expect(dialog).to_contain_text(f"Profiles › Kid › Class: {NEEDS_CLASSES}")
    page.reload()
    # Nobody is asked about an example's packs, so it gets what the library needs.
    page.get_by_role("region", name="Examples").get_by_text("Street fight").click()
    screen.arrive()
    page.get_by_role("link", name="All fights").click()
    screen.click("New fight…")
    expect(dialog.get_by_label(CLASSES)).not_to_be_checked()
    expect(dialog.get_by_label(POWERS)).to_be_checked()
    dialog.get_by_label(CLASSES).check()
    screen.click("Create")
    screen.arrive()
    pack = pack_of(screen)
    assert (pack["weapons"]["shortblade"], pack["actions"]["trip"]) == ({"damage": 1}, {"cost": 9})
    assert pack["actions"]["bolt"]["kind"] == "power"


def test_an_older_fights_sequel_gains_classes_and_a_rank_raises_mana(screen):
    dialog = screen.show(duel()[0], {"do": "end-fight"}).dialog
    screen.click("Next fight…")
    dialog.get_by_label(POWERS).uncheck()
    screen.page.get_by_text("Same place").click()
    expect(screen.button("Start")).to_be_visible()
    assert "bolt" not in pack_of(screen)["actions"]

    def correct(values):
        screen.click("Profile…")
        enter(dialog, values)
        talents = dialog.locator(".pk-gifts > li")
        expect(talents.filter(has_not_text="Not yet")).to_have_count(values["Rank"])
        screen.does(lambda: screen.click("Save"))
        return screen.state()["combatants"]["ann"]["stats"]["MANA"]

    screen.click("Correct Ann")
    first = correct({"Class": "Grailwarden", "Rank": 1})
    assert 0 < first < correct({"Rank": 5, "Defense (PD)": 4})


def test_foundry_names_the_token_that_needs_an_unticked_pack(foundry):
    gm = sit(foundry(), "gm")
    profile = gm.page.locator("#phasekeeper-profile")
    gm.add_to_combat("smiley", "galbraith")
    press(gm.sidebar, "Begin Combat")
    gm.window.get_by_label(CLASSES).click()
    gm.client.until('game.settings.get("phasekeeper", "unticked")["99-towers"]?.length === 1')
    press(gm.window, "Profile of Smiley")
    enter(profile, {"Class": "Gunslinger", "Rank": 2, "Add to Powers": "Grenade"})
    press(profile, "Save")
    press(gm.window, "Start")
    expect(gm.window.get_by_role("listitem").first).to_contain_text(f"Smiley: Class: {NEEDS_CLASSES}")
    gm.window.get_by_label(CLASSES).click()
    expect(gm.window).not_to_contain_text(NEEDS_CLASSES)
    press(gm.window, "Start")
    gm.client.until("seat?.state?.started")
    smiley = gm.client.view()["combatants"]["smiley"]["profile"]
    assert (smiley["class"], smiley["rank"], smiley["powers"]) == ("gunslinger", 2, ["grenade"])
