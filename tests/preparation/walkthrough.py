"""The walkthrough's files, and its steps on a screen. The manual's pictures are taken from these."""

import contextlib
import re
import shutil

from playwright.sync_api import expect

from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup_text import as_setup_text
from phasekeeper.preparation.changes import Draft
from tests.browser import ROOT
from tests.foundry.table.screen import press
from tests.preparation.files import choose

PAGE = (ROOT / "docs" / "walkthrough.md").read_text("utf-8")
MAP = ROOT / "docs" / "maps" / "mill.dd2vtt"
EMPTY = {"rules": "99-towers", "map": {"size": [22, 12]}, "combatants": {}}


def write_files(folder):
    """As they are once `balance` has given the count that the page says."""
    for name, block in re.findall(r"```(?:csv |yaml\n# )([\w.]+)\n(.*?)```", PAGE, re.DOTALL):
        (folder / name).write_text(block, "utf-8")
    shutil.copytree(MAP.parent, folder / "docs" / "maps")
    count = int(re.search(r"Bandit × (\d+)", PAGE)[1])
    with contextlib.chdir(folder):
        fair = Draft(load_scenario("mill.yaml").inline).changed([("bandit.count", count)])
    (folder / "tonight.yaml").write_text(as_setup_text(fair), "utf-8")


def aim_frost_burst(screen, folder):
    screen.show(load_scenario(folder / "tonight.yaml").inline | {"campaign": str(folder), "seed": 1})
    screen.send({"do": "start", "phases": {"wren": 0}})
    screen.click("Frost Burst")
    screen.page.mouse.click(*screen.pixel(12.5, 5.5))
    screen.previewed()


def go_on_to_the_chief(screen, folder):
    files = {name: (folder / name).read_bytes() for name in ("chief.yaml", "party.yaml", "gear.csv")}
    screen.click("End Fight")
    screen.click("End Fight", screen.dialog)
    screen.click("Next fight…")
    elsewhere = screen.dialog.get_by_role("button", name="Somewhere else…")
    choose(screen.page, elsewhere.click, files | {MAP.name: MAP.read_bytes()})
    screen.click("Open it", screen.dialog)
    expect(screen.page.get_by_role("heading", level=1)).to_contain_text("The chief")
    screen.click("Start")
    expect(screen.form).to_contain_text("Carry over")


def offer_to_place(gm, folder):
    gm.tool("Phasekeeper")
    tonight = {"tonight.yaml": (folder / "tonight.yaml").read_bytes()}
    choose(gm.page, lambda: press(gm.window, "Place a scenario…"), tonight)
    expect(gm.dialog).to_contain_text("Draw its")
