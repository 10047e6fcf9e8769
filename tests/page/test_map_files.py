"""Compendiums, and the map's picture."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.maps.compendiums import TOKEN, lines, scene, write_folder
from tests.maps.pictures import png

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_a_scene_is_chosen_from_a_compendium_and_its_spare_token_stays_off_the_map(screen, tmp_path):
    page = screen.page
    page.goto(screen.service.pairing)
    write_folder(tmp_path / "module" / "packs" / "maps")
    with page.expect_file_chooser() as chooser:
        screen.click("Open a compendium's folder…")
    chooser.value.set_files(tmp_path / "module")
    screen.click("Hall")
    expect(screen.dialog.get_by_label("Role of Ann")).to_be_visible()
    screen.click("Close")

    tokens = [
        TOKEN | {"x": 225, "disposition": 1},
        {"name": "Bob", "x": 400, "y": 100},
        {"name": "Spare", "x": 0, "y": 0},
    ]
    field = scene("Field", padding=0.2, grid={"type": 0}, shiftX=30, tokens=tokens)
    screen.upload("Open a scenario or map…", "maps.db", lines(scene("Yard"), field).encode())
    screen.click("Field")
    expect(screen.dialog).to_contain_text("Spare Off the map")
    screen.click("Create")
    screen.arrive()
    screen.send({"do": "start"})
    ann, _, spare = screen.state()["combatants"].values()
    assert (ann["at"], ann["offset"], spare.get("at")) == ([1, 0], [0.25, 0], None)

    screen.click("Picture")
    screen.upload("Choose a picture…", "field.png", png(50, 50))
    expect(page.locator(".pk-layer-picture image")).to_have_attribute("x", "-0.3")


def test_a_files_picture_is_shown_lined_up_kept_and_replaced_only_after_a_question(screen):
    page, image = screen.page, screen.page.locator(".pk-layer-picture image")

    def kept():
        return screen.service.post("picture", {"encounter": screen.encounter})["picture"]

    resolution = {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 10}
    cellar = {"resolution": resolution, "image": base64.b64encode(png(60, 40)).decode()}
    page.goto(screen.service.pairing)
    screen.upload("Open a scenario or map…", "cellar.dd2vtt", json.dumps(cellar).encode())
    screen.click("Create")
    expect(image).to_have_attribute("width", "6")
    drawn = image.bounding_box()
    assert (drawn["x"], drawn["y"]) == pytest.approx(screen.pixel(0, 0), abs=1)
    assert (drawn["x"] + drawn["width"], drawn["y"] + drawn["height"]) == pytest.approx(
        screen.pixel(6, 4), abs=1
    )

    screen.click("Picture")
    page.get_by_label("Shift right").fill("0.5")
    page.keyboard.press("Tab")
    expect(image).to_have_attribute("x", "0.5")
    page.reload()
    expect(image).to_have_attribute("x", "0.5")

    first = kept()
    screen.click("Picture")
    screen.upload("Replace…", "other.png", png(30, 20))
    screen.click("Cancel")
    screen.upload("Replace…", "broken.png", png(30, 20)[:20])
    screen.click("Replace")
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    assert kept() == first
    screen.upload("Replace…", "other.png", png(30, 20))
    screen.click("Replace")
    expect(image).to_have_attribute("x", "0")
    assert kept()["id"] != first["id"]
    screen.click("Remove…")
    screen.click("Remove")
    expect(image).to_have_count(0)
    assert kept() is None
