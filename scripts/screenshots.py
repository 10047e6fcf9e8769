"""Regenerates the pictures of the page and the stand-in in docs/images: `python -m scripts.screenshots`.

It needs Chromium.
"""

import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.browser import ROOT, Tabs, launch
from tests.foundry import street, world
from tests.foundry.server import Background
from tests.foundry.session import World
from tests.foundry.table.screen import press, sit
from tests.page.mages import START, mages
from tests.page.playing import Screen, example
from tests.serving import ServiceProcess


def demo(screen):
    screen.show(
        example("street-fight"),
        {"do": "start"},
        {"do": "reckless-move", "actor": "bandit-2", "to": [13, 5]},
        {"do": "charge", "actor": "galbraith", "to": [7, 6], "target": "bandit-2", "weapon": "pistol"},
        {"do": "combat-move", "actor": "bandit-1", "to": [17, 8]},
    )
    screen.token("Bandit 2").click()
    screen.click("Heavy Pistol (left)", screen.form.get_by_role("group", name="Second gun"))
    expect(screen.form).to_contain_text("Each shot")
    screen.previewed()


def move(screen):
    screen.show(example("street-fight"), {"do": "start"})
    screen.move("Bandit 2", [13, 5])
    screen.previewed()


def sealed(screen):
    screen.show(example("hallway")).view_as("Nick")
    screen.form.get_by_text("Cover and Move", exact=True).click()


def power(screen):
    screen.show(mages(), START).click("Grenade")
    screen.page.mouse.click(*screen.pixel(7.5, 4.5))
    screen.form.get_by_text("Orc: ").click()
    screen.previewed()


PICTURES = {
    "demo": (demo, "dark"),
    "page-move": (move, "light"),
    "page-sealed": (sealed, "light"),
    "page-power": (power, "light"),
}


def stand_in(tabs, service, path):
    """The demo's moment again, in the stand-in for Foundry."""
    background, scenario = Background(), world.example("street-fight").inline
    data = world.make_world("manual", scenario, 13, "worldbuilding", True, None)
    # The stand-in gives every token one blank picture. With none, the clock shows initials.
    for token in data["documents"]["Scene"][0]["tokens"]:
        token["texture"]["src"] = ""
    table = World(tabs, None, background, service, scenario, data)
    gm = sit(table, "gm", color_scheme="dark", reduced_motion="reduce")
    gm.slip_in(decks=scenario["decks"])
    gm.add_to_combat()
    gm.start()
    first_shot = next(place for place, step in enumerate(street.STEPS) if step.get("actor") == "smiley")
    street.play(gm.client, street.STEPS[:first_shot])
    press(gm.window, "Dock the board")
    gm.tab("Chat")
    gm.target("bandit-2")
    expect(gm.form.locator(".pk-blocks")).to_be_visible()
    gm.picture(path)
    gm.page.context.close()
    table.close()
    background.close()


def main():
    folder = ROOT / "docs" / "images"
    folder.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        ServiceProcess(data) as service,
        sync_playwright() as playwright,
    ):
        tabs = Tabs(launch(playwright))
        for name, (arrange, scheme) in PICTURES.items():
            page = tabs.open(
                color_scheme=scheme, reduced_motion="reduce", viewport={"width": 1360, "height": 800}
            )
            arrange(Screen(page, service))
            expect(page.locator("phasekeeper-log section")).to_be_visible()
            page.mouse.move(0, 0)
            page.screenshot(path=folder / f"{name}.png")
        stand_in(tabs, service, folder / "foundry-stand-in.png")
        tabs.close()


if __name__ == "__main__":
    main()
