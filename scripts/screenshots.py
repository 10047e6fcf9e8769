"""Regenerates the page's pictures in docs/images: `python -m scripts.screenshots`. It needs Chromium."""

import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.browser import ROOT, Tabs, launch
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
        tabs.close()


if __name__ == "__main__":
    main()
