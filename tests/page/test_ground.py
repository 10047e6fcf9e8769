"""Rough ground, riders, heights, hex shapes and gridless places on the page."""

from typing import get_args

import pytest
from playwright.sync_api import expect

from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Shape
from tests.page.playing import duel

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def apart(**ground):
    scenario, start = duel()
    scenario["map"] |= ground
    scenario["combatants"]["bob"]["at"] = [10, 5]
    return scenario, start


def held(screen, name, *keys):
    return [screen.state()["combatants"][name].get(key) for key in keys]


def test_rough_ground_is_painted_drawn_counted_and_taken_back(screen):
    page = screen.show(*apart(rough=[{"name": "bog", "at": [8, 0], "span": [3, 2], "cost": 3}])).page
    painted, reach = page.locator(".pk-layer-rough").get_by_label("rough ground, costs × 2"), ".pk-mark-reach"
    bog = page.get_by_role("img", name="bog: rough ground, costs × 3")

    def squares(path):
        return path.first.get_attribute("d").count("M")

    def cost(square):
        move = {"do": "combat-move", "actor": "ann", "to": square, "overrule": True}
        return screen.send({"do": "preview", "command": move})["moved"]

    smooth = page.locator(reach).first.get_attribute("d")
    screen.click("Rough")
    page.mouse.move(*screen.pixel(3.5, 0.5))
    page.mouse.down()
    page.mouse.move(*screen.pixel(3.5, 5.5))
    page.mouse.up()
    expect(painted).to_be_visible()
    expect(page.locator(reach).first).not_to_have_attribute("d", smooth)
    assert (squares(painted), cost([4, 2])) == (6, 3)

    through, whole = cost([9, 0]), bog.get_attribute("d")
    screen.click("Erase")
    page.mouse.click(*screen.pixel(9.5, 0.5))
    expect(bog).not_to_have_attribute("d", whole)
    assert cost([9, 0]) < through
    screen.click("Undo stroke")
    expect(page.locator(".pk-rough[aria-label^=bog][d*='M9 0']")).to_be_visible()
    assert cost([9, 0]) == through
    screen.click("Undo stroke")
    expect(painted).to_have_count(0)
    expect(page.locator(reach).first).to_have_attribute("d", smooth)


def test_a_drag_is_given_an_elevation_and_a_rider_goes_along(screen):
    scenario, start = apart()
    scenario["combatants"]["cy"] |= {"kind": "pc", "at": [1, 2]}
    page = screen.show(scenario, start).page
    screen.click("Correct Cy")
    screen.click("Mount…")
    screen.does(lambda: screen.click("Mount", screen.dialog))
    assert held(screen, "cy", "at", "rides") == [[2, 2], "ann"]

    # The mount is held by the rim that shows round its rider.
    page.mouse.move(*screen.pixel(2.12, 2.5))
    page.mouse.down()
    page.mouse.move(*screen.pixel(4.5, 2.5), steps=2)
    page.mouse.up()
    screen.form.get_by_text("More").click()
    screen.form.get_by_label("Ends at elevation").fill("2")
    expect(screen.form).to_contain_text("Spaces: 3")
    screen.confirm()
    assert [held(screen, name, "at", "elevation") for name in ("ann", "cy")] == [[[4, 2], 2]] * 2
    expect(screen.token("Ann")).to_contain_text("↑2")
    screen.does(lambda: screen.click("Dismount"))
    assert held(screen, "cy", "at", "rides") == [[4, 2], None]

    screen.does(lambda: screen.send({"do": "set", "actor": "cy", "at": [1, 2]}))
    screen.click("Combat Move")
    screen.token("Ann").click()
    screen.form.get_by_text("More").click()
    screen.form.get_by_label("Ends at elevation").fill("4")
    screen.confirm()
    assert held(screen, "ann", "at", "elevation") == [[4, 2], 4], "straight up, by a click on her own token"


def test_with_no_grid_a_token_stays_where_it_is_dropped(screen):
    screen.show(*apart(grid="gridless"))
    screen.does(lambda: screen.drag(screen.token("Bob"), screen.pixel(7.8, 3.3)))
    screen.drag(screen.token("Ann"), screen.pixel(4.2, 2.9))
    screen.previewed()
    screen.confirm()
    for name, place in (("bob", [7.8, 3.3]), ("ann", [4.2, 2.9])):
        at, offset = held(screen, name, "at", "offset")
        assert [sum(parts) + 0.5 for parts in zip(at, offset, strict=True)] == pytest.approx(place, abs=0.03)
    box = screen.token("Bob").locator(".pk-disc").bounding_box()
    assert box["x"] + box["width"] / 2 == pytest.approx(screen.pixel(7.8, 3.3)[0], abs=2)


def test_the_page_draws_a_token_on_the_cells_that_the_rules_give_it(screen):
    screen.show(*apart())
    cases = [
        (grid, (4, line), (wide, tall), shape)
        for grid in GRIDS
        for line in (4, 5)
        for wide in range(1, 5)
        for tall in range(1, 5)
        for shape in get_args(Shape)
    ]
    drawn = screen.page.evaluate(
        """async (cases) => {
        const { cellsOf } = await import(new URL("../ui/grid.js", document.querySelector("script[src]").src));
        return cases.map((each) => cellsOf(...each)); }""",
        cases,
    )
    for (grid, *body), cells in zip(cases, drawn, strict=True):
        assert {*map(tuple, cells)} == {*GRIDS[grid].cells(*body)}, (grid, body)


def test_a_height_is_given_and_taken_back_in_the_profile(screen):
    screen.show(*apart()).click("Correct Bob")
    for typed, height in (("0.5", 0.5), ("", None)):
        screen.click("Profile…")
        box = screen.dialog.get_by_label("Height", exact=True)
        box.evaluate("(box) => void (box.closest('details').open = true)")
        box.fill(typed)
        screen.does(lambda: screen.click("Save", screen.dialog))
        assert held(screen, "bob", "height") == [height]
