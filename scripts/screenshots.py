"""Regenerates the pictures of the page and the stand-in in docs/images: `python -m scripts.screenshots`.

It needs Chromium.
"""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import expect, sync_playwright

from phasekeeper.cli import main as main_command
from tests.browser import ROOT, Tabs, launch
from tests.foundry import street, world
from tests.foundry.server import Background
from tests.foundry.session import World
from tests.foundry.table.screen import press, sit
from tests.page.mages import START, mages
from tests.page.playing import Screen, example
from tests.preparation import walkthrough
from tests.serving import ServiceProcess

VIEWPORT = {"width": 1360, "height": 800}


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


@contextmanager
def stand_in(tabs, service, scenario, **options):
    """The GM's screen in the stand-in for Foundry."""
    background = Background()
    data = world.make_world(uuid4().hex, scenario, 13, "worldbuilding", True, None)
    # The stand-in gives every token one blank picture. With none, the clock shows initials.
    for token in data["documents"]["Scene"][0]["tokens"]:
        token["texture"]["src"] = ""
    table = World(tabs, None, background, service, scenario, data)
    gm = sit(table, "gm", color_scheme="dark", **options)
    yield gm
    gm.page.context.close()
    table.close()
    background.close()


def street_in_foundry(gm, folder):
    """The demo's moment again, and then the bandit's wound."""
    gm.slip_in(decks=gm.client.world.scenario["decks"])
    gm.add_to_combat()
    gm.start()
    first_shot = next(place for place, step in enumerate(street.STEPS) if step.get("actor") == "smiley")
    street.play(gm.client, street.STEPS[:first_shot])
    press(gm.window, "Dock the board")
    gm.tab("Chat")
    gm.target("bandit-2")
    expect(gm.form.locator(".pk-blocks")).to_be_visible()
    gm.client.until("canvas.interface.children.every((each) => each.zIndex !== 1000)")
    gm.picture(folder / "foundry-stand-in.png")
    gm.client.run("canvas.tokens.setTargets([])")
    gm.client.run("bridge.fight().do('add-condition', {actor: 'bandit-2', condition: 'bleeding'})")
    gm.client.run("standIn.paint()")
    gm.client.run("bridge.fight().do('damage', {targets: ['bandit-2'], stun: 6})")
    gm.client.until("standIn.floated.at(-1)[0] === '−5 STUN'")
    gm.client.run("standIn.paint()")
    x, y = gm.spot("bandit-2")
    clip = {"x": x - 90, "y": y - 60, "width": 180, "height": 100}
    gm.page.screenshot(path=folder / "on-the-token.png", clip=clip)


def the_walkthrough(tabs, service, files, folder):
    walkthrough.write_files(files)
    main_command(["map", str(walkthrough.MAP), "--svg", str(files / "map.svg")], standalone_mode=False)
    shutil.copy(files / "map.svg", folder / "walkthrough-map.svg")
    screen = Screen(tabs.open(color_scheme="light", reduced_motion="reduce", viewport=VIEWPORT), service)
    walkthrough.aim_frost_burst(screen, files)
    screen.page.screenshot(path=folder / "walkthrough-cast.png")
    screen.click("Confirm")
    screen.send({"do": "set", "actor": "osk", "stun": 9})
    expect(screen.member("Osk")).to_contain_text("9/24")
    walkthrough.go_on_to_the_chief(screen, files)
    screen.page.screenshot(path=folder / "walkthrough-next.png")
    with stand_in(tabs, service, walkthrough.EMPTY) as gm:
        walkthrough.offer_to_place(gm, files)
        gm.dialog.screenshot(path=folder / "walkthrough-place.png")


def main():
    folder = ROOT / "docs" / "images"
    folder.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        tempfile.TemporaryDirectory() as files,
        ServiceProcess(data) as service,
        sync_playwright() as playwright,
    ):
        tabs = Tabs(launch(playwright))
        for name, (arrange, scheme) in PICTURES.items():
            page = tabs.open(color_scheme=scheme, reduced_motion="reduce", viewport=VIEWPORT)
            arrange(Screen(page, service))
            expect(page.locator("phasekeeper-log section")).to_be_visible()
            page.mouse.move(0, 0)
            page.screenshot(path=folder / f"{name}.png")
        with stand_in(tabs, service, world.example("street-fight").inline, device_scale_factor=2) as gm:
            street_in_foundry(gm, folder)
        the_walkthrough(tabs, service, Path(files), folder)
        tabs.close()


if __name__ == "__main__":
    main()
