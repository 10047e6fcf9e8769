"""A GM's own weapons and profiles are deleted or replaced only after a question, on either screen."""

import pytest
from playwright.sync_api import expect

from phasekeeper.service.catalog import catalog
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


class Library:
    def __init__(self, page, stored):
        self.page, self.stored = page, stored
        self.editor = page.locator("phasekeeper-profile")
        self.dialog = page.locator("dialog[open]").last
        self._depth = page.locator("dialog[open]").count()

    def save(self, button, **typed):
        press(self.editor, button)
        for label, text in typed.items():
            self.dialog.get_by_label(label, exact=True).fill(text)
        press(self.dialog, "Save")

    def pack(self):
        """As a new fight would have it, once every question has been answered."""
        expect(self.page.locator("dialog[open]")).to_have_count(self._depth)
        return catalog("99-towers", [self.page.evaluate(self.stored), {"builtin": "powers"}])["games"][0][
            "pack"
        ]

    def press(self, name):
        for fold in self.page.locator("details:not([open]) > summary", has_text="Made in this world").all():
            fold.click()
        press(self.page, name)

    def delete(self, name):
        self.press(f"Delete {name}")


@pytest.fixture(params=["page", "stand-in"])
def library(request):
    if request.param == "page":
        screen = request.getfixturevalue("screen")
        screen.page.goto(screen.service.pairing)
        screen.click("99 Towers")
        expect(screen.dialog).to_be_visible()
        return Library(screen.page, 'JSON.parse(localStorage["phasekeeper.pack.99-towers"])')
    gm = sit(request.getfixturevalue("foundry")(), "gm")
    gm.hud("smiley", "Phasekeeper profile")
    return Library(gm.page, 'game.settings.get("phasekeeper", "packs")["99-towers"]')


def test_replacing_and_deleting_ask_first(library):
    dialog = library.dialog
    library.save("New weapon…", Name="Long Tom", Damage="9")
    assert library.pack()["weapons"]["long-tom"]["damage"] == 9

    library.save("New weapon…", Name="long  tom", Damage="3")
    expect(dialog).to_contain_text("There is already one called Long Tom.")
    press(dialog, "Cancel")
    expect(dialog).to_contain_text("Give it another name")
    dialog.get_by_label("Name").fill("Short Tom")
    press(dialog, "Save")
    weapons = library.pack()["weapons"]
    assert (weapons["long-tom"]["damage"], weapons["short-tom"]["damage"]) == (9, 3)

    # Nothing of a built-in one shows through what replaces it.
    library.save("New weapon…", Name="Pistol", Damage="1")
    press(dialog, "Replace")
    assert library.pack()["weapons"]["pistol"] == {"name": "Pistol", "attack": 0, "damage": 1}

    library.editor.get_by_label("Ready-made profile").select_option(label="Bandit")
    press(library.editor.get_by_role("group", name="Weapons 2"), "Remove")
    library.editor.get_by_label("Weapon", exact=True).select_option(label="Long Tom")
    library.save("Save as ready-made…", Name="Bandit")
    press(dialog, "Replace")
    # Its key has followed its type.
    assert library.pack()["profiles"]["bandit"]["weapons"] == {
        "long-tom": {"type": "long-tom", "keywords": ["cheap"]}
    }

    library.press("Edit Long Tom")
    expect(dialog.get_by_label("Damage")).to_have_value("9")
    dialog.get_by_label("Name").fill("Short Tom")
    press(dialog, "Save")
    expect(dialog).to_contain_text("Another is called that.")
    dialog.get_by_label("Name").fill("Old Tom")
    press(dialog, "Save")
    assert library.pack()["weapons"]["long-tom"] == {"name": "Old Tom", "attack": 0, "damage": 9}

    library.delete("Short Tom")
    press(dialog, "Cancel")
    assert "short-tom" in library.pack()["weapons"]
    library.delete("Old Tom")
    expect(dialog).to_contain_text("It is used by Bandit.")
    press(dialog, "Close")
    for name in ("Bandit", "Old Tom", "Pistol"):
        library.delete(name)
        press(dialog, "Delete")
        expect(library.page.get_by_role("button", name=f"Delete {name}")).to_have_count(0)
    weapons = library.pack()["weapons"]
    assert ("long-tom" in weapons, weapons["pistol"]["shots"]) == (False, 6)


def test_one_profile_for_tokens_that_differ_asks_first(foundry):
    gm = sit(foundry(), "gm")
    window = gm.page.locator("#phasekeeper-profile")
    saved = 'JSON.parse(token("galbraith").actor.getFlag("phasekeeper", "profiles.99-towers"))'
    before = gm.client.run(saved)
    gm.select("smiley", "galbraith")
    gm.tool("Profile for the selected tokens")
    press(window, "Save")
    expect(gm.dialog).to_contain_text("a different profile on: Galbraith.")
    press(gm.dialog, "Cancel")
    assert gm.client.run(saved) == before
    press(window, "Save")
    press(gm.dialog, "Replace")
    expect(window).to_be_hidden()
    assert gm.client.run(saved) != before
