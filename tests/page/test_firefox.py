"""One whole fight in Firefox, from a new weapon to the next fight."""

import re

import pytest
from marionette_driver.keys import Keys

from tests.firefox import running_firefox

pytestmark = pytest.mark.firefox

DIALOG, PANEL = "(//dialog[@open])[last()]", "//phasekeeper-panel"
_PIXEL = """const matrix = document.querySelector(".pk-world").getScreenCTM();
  const { x, y } = new DOMPoint(...arguments).matrixTransform(matrix);
  return [x, y];"""
_SHOWN = """const { seat, intent } = document.querySelector("phasekeeper-panel") ?? {};
  return seat?.state && !intent.busy && !document.querySelector("dialog") ? seat.seq : -1;"""


def test_a_fight_from_a_new_weapon_to_the_next_fight(page_service, tmp_path):
    with running_firefox(tmp_path) as firefox:

        def state():
            encounter = re.search("fight=([^&]+)", firefox.driver.get_url())[1]
            return page_service.post("view", {"encounter": encounter})["state"]

        def does(act):
            """Waits until the page shows what it did."""
            before = firefox.run(_SHOWN)
            act()
            firefox.until(lambda: firefox.run(_SHOWN) > before, "the fight to move on")

        def choose(words):
            firefox.click(f'{DIALOG}//option[.="{words}"]')

        def token(name):
            return f'//*[contains(@class, "pk-canvas")]//*[@role="button"][@aria-label="{name}"]'

        def add(profile, weapon=None, **typed):
            firefox.press("Add a combatant…")
            choose(profile)
            if weapon:
                choose(weapon)
            for label, text in typed.items():
                firefox.type(label, text, DIALOG)
            firefox.press("Save", DIALOG)

        firefox.open(page_service.pairing)
        firefox.press("99 Towers")
        firefox.press("New weapon…")
        # Firefox lets letters into a number box, where Chromium doesn't.
        for label, text in {"Name": "Cannon", "Attack bonus": "lots", "Damage": "40"}.items():
            firefox.type(label, text, DIALOG)
        firefox.press("Save", DIALOG)
        assert firefox.run("return document.activeElement.ariaLabel") == "Attack bonus"
        firefox.type("Attack bonus", "9", DIALOG)
        firefox.type("Range increment", "30" + Keys.ENTER, DIALOG)
        firefox.find('//button[@aria-label="Delete Cannon"]')
        firefox.press("Close", DIALOG)
        firefox.press("New fight…")
        does(lambda: firefox.press("Create", DIALOG))

        does(lambda: add("Gunslinger", "Cannon", Name="Ann", STUN="500", LETHAL="500"))
        does(lambda: add("Bandit", Name="Bob"))
        does(lambda: firefox.drag(token("Bob"), firefox.run(_PIXEL, 16.5, 8.5)))
        ann, bob = state()["combatants"].values()
        assert (ann["weapons"]["right"]["damage"], bob["at"]) == (40, [16, 8])
        does(lambda: firefox.press("Start", PANEL))

        # The cards are truly random, but the cannon seldom misses and one hit is enough.
        for _ in range(40):
            if (view := state())["victory"]:
                break
            if view["up"] == "bob":
                does(lambda: firefox.press("Full Defense", PANEL))
                continue
            firefox.tap(token("Bob"))
            firefox.press("Cannon (right)", PANEL)
            firefox.find('//*[contains(@class, "pk-preview")][@aria-busy="false"]')
            does(lambda: firefox.press("Confirm", PANEL))
        assert view["victory"]["winner"] == "players"
        firefox.find('//*[contains(@class, "pk-log")]//*[contains(@class, "pk-card")]')
        does(lambda: [firefox.press("End it…", PANEL), firefox.press("End Fight", DIALOG)])
        assert state()["ended"]

        firefox.press("Next fight…")
        firefox.press("Same place", DIALOG)
        firefox.find(f'{PANEL}//button[text()="Start"]')
        assert state()["combatants"]["ann"]["weapons"]["right"]["damage"] == 40
