"""Plays on the service's page as a person does: by clicks, drags and keys."""

import re
import uuid

from playwright.sync_api import expect

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.scenario import load_scenario


def example(name):
    return load_scenario(EXAMPLES / f"{name}.yaml").inline


class Screen:
    def __init__(self, page, service):
        self.page, self.service = page, service
        self.panel = page.locator("phasekeeper-panel")
        self.form = page.locator(".pk-form")
        self.dialog = page.locator("dialog[open]").last
        self.reports = page.locator(".pk-log .pk-report")

    def show(self, scenario, *commands):
        """Opens a fight that was set up through the API."""
        ack = self.service.post("create", {"scenario": scenario})
        assert ack["ok"], ack
        for command in commands:
            self.send(command, ack["encounter"])
        self.page.goto(f"{self.service.pairing}&fight={ack['encounter']}")
        self.arrive()
        return self

    def arrive(self):
        self.page.wait_for_url(re.compile("#fight=[^&]+$"))
        expect(self.page.locator(".pk-fight")).to_be_visible()

    @property
    def encounter(self):
        return re.search("fight=([^&]+)", self.page.url)[1]

    def send(self, command, encounter=None, **more):
        """As somebody at another screen."""
        about = {"encounter": encounter or self.encounter, "id": uuid.uuid4().hex}
        ack = self.service.post("command", {**about, "command": command, **more})
        assert ack["ok"], ack
        return ack["result"]

    def state(self, **more):
        return self.service.post("view", {"encounter": self.encounter, **more})["state"]

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def click(self, name, within=None):
        self.button(name, within).click()

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.click(button)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def token(self, name):
        return self.button(name, self.page.locator(".pk-canvas"))

    def member(self, name):
        return self.page.locator(".pk-member").filter(has=self.page.get_by_text(name, exact=True))

    def pixel(self, x, y):
        """Of a point in the map's own units."""
        script = "(world, [x, y]) => new DOMPoint(x, y).matrixTransform(world.getScreenCTM()).toJSON()"
        point = self.page.locator(".pk-world").evaluate(script, [x, y])
        return point["x"], point["y"]

    def drag(self, handle, pixel):
        handle.hover()
        self.page.mouse.down()
        self.page.mouse.move(*pixel, steps=2)
        self.page.mouse.up()

    def move(self, name, square):
        self.drag(self.token(name), self.pixel(square[0] + 0.5, square[1] + 0.5))

    def previewed(self):
        expect(self.form.locator(".pk-preview[aria-busy=false]")).to_be_visible()

    def confirm(self, name="Confirm"):
        self.does(lambda: self.click(name, self.form))

    def does(self, act):
        """Waits until the act has put a new report at the top of the log."""
        newest = "() => document.querySelector('.pk-log > li')?.dataset.key ?? ''"
        before = self.page.evaluate(newest)
        act()
        expect(self.page.locator(f".pk-log > li:first-child:not([data-key='{before}'])")).to_be_attached()

    def is_up(self, name):
        expect(self.panel.locator(".pk-section-turn .pk-who > span:last-child")).to_have_text(name)

    def view_as(self, name):
        self.page.get_by_label("View as").select_option(label=name)
        expect(self.page.locator(".pk-fight")).to_be_visible()


def crowd(count=30):
    """The street fight with more bandits."""
    scenario = example("street-fight")
    cast = scenario["combatants"]
    names = ["Bandit", "Rifleman", "Blood Hawk Lieutenant with a Long Name"]
    for number in range(len(cast), count):
        at = [5 + number % 9 * 2 + number // 9 % 2, 6 + number // 9]
        side = "blood-hawks" if number % 4 else "town-watch"
        name = f"{names[number % 7 // 3] if number % 4 else 'Deputy'} {number}"
        cast[f"extra-{number}"] = {**cast["bandit-1"], "name": name, "side": side, "at": at}
    return {**scenario, "seed": 1, "decks": {}}


def duel(**options):
    """Ann is up on phase 0, next to Bob. Cy is across the room."""
    stats = {"STUN": 60, "LETHAL": 30}
    fighter = {"stats": stats, "weapons": {"pistol": "pistol", "knife": "knife"}}
    cast = {
        "ann": {**fighter, "kind": "pc", "at": [2, 2]},
        "bob": {**fighter, "at": [3, 2]},
        "cy": {**fighter, "at": [9, 2]},
    }
    scenario = {"rules": "99-towers", "title": "Duel", "seed": 1, "map": {"size": [12, 6]}}
    start = {"do": "start", "phases": {"ann": 0, "bob": 12, "cy": 14}}
    return {**scenario, "options": options, "combatants": cast}, start
