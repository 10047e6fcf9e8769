"""The clock, the panel and the map, beyond what the street fight uses."""

from itertools import takewhile

import pytest
from playwright.sync_api import expect

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.scenario import load_scenario
from tests.page.playing import duel, example

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def square(screen, phase):
    return screen.page.locator(f".pk-square[data-phase='{phase}']")


def test_the_gm_moves_portraits_by_pointer_and_by_keys_and_sees_where_an_action_lands(screen):
    screen.show(*duel())
    screen.button("Recover").hover()
    expect(screen.page.locator(".pk-lands")).to_have_attribute("data-phase", "10")
    screen.button("Delay").dblclick(delay=150)
    expect(screen.button("Ann, phase 2")).to_be_visible()
    box = square(screen, 37).bounding_box()
    screen.drag(screen.button("Cy, phase 14"), (box["x"] + 9, box["y"] + 9))
    expect(screen.button("Cy, phase 37", square(screen, 37))).to_be_focused()
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        screen.page.keyboard.press(key)
    expect(screen.button("Cy, phase 26", square(screen, 26))).to_be_visible()

    assert screen.state()["combatants"]["ann"]["next"] == 2

    # Only the picture wraps.
    for actor, phase in {"ann": 135, "bob": 204, "cy": 140}.items():
        screen.send({"do": "set", "actor": actor, "next": phase})
    expect(screen.page.locator(".pk-square").nth(35)).to_have_attribute("aria-current", "time")
    expect(screen.button("Bob, phase 204", screen.page.locator(".pk-square").nth(4))).to_be_visible()


def test_the_clock_moves_on_after_a_grace_unless_the_gm_waits_or_has_undone(screen):
    screen.page.clock.install()
    screen.show(*duel(), {"do": "hold", "actor": "ann"})
    screen.page.clock.pause_at("2100-01-01")
    screen.send({"do": "other", "actor": "bob", "cost": 9})
    expect(screen.button("Wait")).to_be_visible()
    screen.page.clock.run_for(3900)
    assert screen.state()["stopped"]
    screen.page.clock.run_for(200)
    expect(screen.page.locator(".pk-phase b")).to_have_text("14")

    screen.click("Undo")
    assert_it_waits(screen)
    screen.click("Move on")
    expect(screen.button("Move on")).to_have_count(0)
    screen.send({"do": "delay", "actor": "cy"})
    screen.click("Wait")
    assert_it_waits(screen)


def assert_it_waits(screen):
    expect(screen.button("Move on")).to_be_visible()
    expect(screen.button("Wait")).to_have_count(0)
    screen.page.clock.run_for(60_000)
    assert screen.state()["stopped"]


def test_a_move_names_whom_it_provokes_and_cancelling_puts_the_token_back(screen):
    screen.show(*duel(), {"do": "set", "actor": "bob", "flat_footed": False})
    home = screen.token("Ann").get_attribute("style")
    screen.move("Ann", [0, 4])
    expect(screen.form).to_contain_text("Provokes Bob")
    screen.page.keyboard.press("Escape")
    expect(screen.token("Ann")).to_have_attribute("style", home)

    screen.token("Ann").focus()
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        screen.page.keyboard.press(key)
    screen.previewed()
    screen.page.keyboard.press("Enter")
    expect(screen.form).to_have_accessible_name("Bob strikes Ann")
    expect(screen.form.locator("details")).to_have_js_property("open", False)
    screen.does(lambda: screen.click("Bob declines"))
    screen.move("Cy", [10, 4])
    expect(screen.reports.first).to_contain_text("The GM corrects Cy")
    cast = screen.state()["combatants"]
    assert (cast["ann"]["at"], cast["cy"]["at"], cast["cy"]["next"]) == ([0, 2], [10, 4], 14)

    screen.move("Ann", [11, 0])
    screen.click("Allow anyway")
    screen.confirm()
    assert screen.state()["combatants"]["ann"]["at"] == [11, 0]


def test_painted_cover_overrides_and_real_cards_reach_the_attack_and_undo_strikes_it_out(screen):
    page = screen.page
    screen.show(*duel(opportunity_attacks=False))
    screen.click("Hard cover")
    page.mouse.move(*screen.pixel(8.5, 1.5))
    page.mouse.down()
    page.mouse.move(*screen.pixel(8.5, 3.5))
    page.mouse.up()
    target = page.locator(".pk-target", has_text="Cy")
    expect(target).to_contain_text("7 away · hard cover")
    expect(target).to_contain_text("%")
    screen.click("Move")

    target.click()
    screen.form.get_by_text("More").click()
    screen.click("Soft", screen.form)
    screen.click("Add to Modifiers")
    screen.form.get_by_label("Cause").fill("High ground")
    screen.form.get_by_label("Shift").fill("2")
    expect(screen.form.locator(".pk-preview")).to_contain_text("High ground")
    count = int(screen.form.locator(".pk-sum", has_text="Attack cards").locator("> b").inner_text())
    screen.form.get_by_label("Real cards: Ann").fill(", ".join(["ks", "3 of clubs", "2c", "4C"][:count]))
    screen.confirm()
    card = screen.reports.first
    expect(card.get_by_role("img", name="K of Spades, kept")).to_be_visible()
    expect(card).to_contain_text("Attack 15")
    expect(card).to_contain_text("Soft cover")

    screen.click("Undo")
    expect(card).to_contain_text("Cards that everyone has seen are back on top")
    expect(page.locator(".pk-undone")).to_contain_text("Attack 15")
    expect(screen.panel.get_by_role("button", name="Shuffle the cards left")).to_be_visible()
    page.keyboard.press("Control+Shift+Z")
    expect(page.locator(".pk-undone")).to_contain_text("Cards that everyone has seen")


def test_view_as_a_player_shows_nothing_hidden_and_says_who_is_up(screen):
    screen.show(example("street-fight"), {"do": "start"}, {"do": "join", "actor": "bandit-3"})
    expect(screen.token("Bandit 3")).to_be_visible()
    screen.view_as("Galbraith")
    expect(screen.panel).to_contain_text("Waiting for Bandit 2")
    screen.send({"do": "other", "actor": "bandit-2", "cost": 9})
    expect(screen.page.get_by_role("alert")).to_have_text("You're up, Galbraith.")
    expect(screen.page.locator(".pk-target").first).to_contain_text("away")
    expect(screen.panel).not_to_contain_text("%")
    expect(screen.member("Bandit 1")).not_to_contain_text("STUN")
    assert "bandit-3" not in screen.page.content().lower().replace(" ", "-")


def test_a_sealed_form_outlasts_another_players_choice_and_leaves_the_screen_once_sent(screen):
    screen.show(example("hallway"))
    screen.view_as("Nick")
    tactic = screen.form.locator(".pk-option", has=screen.page.get_by_text("Defensive", exact=True))
    tactic.click()
    screen.send({"do": "declare", "actor": "henchman", "tactic": "direct", "target": "nick"})
    expect(screen.reports.first).to_have_text("Henchman is ready")
    expect(tactic).to_have_attribute("aria-pressed", "true")
    expect(tactic).to_be_focused()
    screen.confirm("Seal")
    expect(screen.form).to_have_count(0)
    screen.click("Change the tactic")
    expect(tactic).to_have_attribute("aria-pressed", "false")

    screen.view_as("GM")
    screen.does(lambda: screen.click("Reveal"))
    expect(screen.reports.first).to_contain_text("Nick: Defensive")


def test_real_dice_and_points_go_into_a_round_of_cat_and_mouse(screen):
    def before_a_roll(step):
        return step.command["do"] != "roll"

    scenario = load_scenario(EXAMPLES / "cat-and-mouse.yaml")
    screen.show(scenario.inline, *(step.command for step in takewhile(before_a_roll, scenario.steps)))
    vega = screen.panel.get_by_role("region", name="Vega")
    vega.get_by_role("button", name="More for Roll").click()
    for die in screen.form.get_by_role("spinbutton").all()[:2]:
        die.fill("6")
    screen.confirm()
    expect(screen.reports.first.get_by_role("img", name="Die: 6, counted")).to_have_count(2)
    screen.click("Spend points", vega)
    for _ in range(3):
        screen.click("More High ground")
    expect(screen.button("More Hide")).to_be_disabled()
    screen.confirm("Seal")
    assert screen.state(**{"as": ["vega"]})["combatants"]["vega"]["choice"]["points"] == {"high-ground": 3}


def test_a_far_corner_of_a_large_map_comes_into_sight_with_its_turn_and_its_walls_are_explained(screen):
    scenario, start = duel()
    scenario["map"] = {"size": [200, 200], "walls": [{"from": [7, 0], "to": [7, 60]}]}
    scenario["combatants"]["bob"]["at"] = [190, 190]
    screen.show(scenario, start)
    screen.token("Cy").click()
    expect(screen.panel).to_contain_text("Cy can't be attacked from here (7 away · no line of fire).")
    screen.click("Wall")
    screen.page.mouse.click(*screen.pixel(7.1, 4))
    screen.click("Soft", screen.dialog)
    screen.click("Save")
    expect(screen.page.locator(".pk-target", has_text="Cy")).to_contain_text("soft cover")
    expect(screen.token("Bob")).not_to_be_in_viewport()
    screen.click("Hold")
    expect(screen.token("Bob")).to_be_in_viewport()


def test_a_hidden_newcomer_stays_out_of_a_players_view_through_a_reload(screen):
    page = screen.show(*duel()).page
    screen.click("Add a combatant…")
    screen.dialog.get_by_label("Hidden").check()
    screen.dialog.get_by_label("Ready-made profile").select_option(label="Bandit")
    screen.click("Save")
    expect(screen.member("Bandit")).to_contain_text("Hidden")
    for viewer in ("Ann", "An onlooker"):
        screen.view_as(viewer)
        page.reload()
        expect(screen.member("Cy")).to_be_visible()
        expect(page.get_by_label("View as").locator("option:checked")).to_have_text(viewer)
        assert "bandit" not in page.content().lower()
    screen.view_as("GM")
    page.reload()
    expect(screen.member("Bandit")).to_be_visible()


def test_a_wall_made_low_can_be_shot_over_and_raised_again(screen):
    scenario, start = duel()
    scenario["map"] = {"size": [20, 12], "walls": [{"from": [7, 0], "to": [7, 12]}]}
    screen.show(scenario, start)
    cy = screen.page.locator(".pk-target", has_text="Cy")
    for top, targets in (("0.5", 1), ("", 0)):
        screen.click("Wall")
        screen.page.mouse.click(*screen.pixel(7.1, 4))
        screen.dialog.get_by_label("The elevation of its top").fill(top)
        screen.click("Save")
        expect(cy).to_have_count(targets)
    expect(screen.reports.filter(has_text="usual cover")).to_have_count(0)


def test_a_lit_choice_stays_chosen_when_pressed_and_a_newcomer_can_be_large(screen):
    scenario, _ = duel()
    crowd = {f"p{x}-{y}": {"at": [x, y]} for x in (1, 3, 5) for y in (1, 3)}
    screen.show(scenario | {"map": {"size": [9, 5]}, "combatants": crowd})
    screen.click("Add a combatant…")
    screen.dialog.get_by_label("Ready-made profile").select_option(label="Gunslinger")
    pc = screen.dialog.get_by_role("button", name="PC", exact=True)
    pc.click()
    expect(pc).to_have_attribute("aria-pressed", "true")
    screen.dialog.get_by_role("button", name="Clear Kind").click()
    expect(pc).to_have_attribute("aria-pressed", "false")
    screen.dialog.get_by_text("More", exact=True).last.click()
    screen.dialog.get_by_label("Squares that it fills").select_option(label="2 × 2")
    screen.click("Save")
    expect(screen.token("Gunslinger")).to_be_visible()
    assert screen.state()["combatants"]["gunslinger"]["span"] == [2, 2]
    assert screen.state()["combatants"]["gunslinger"]["at"][0] >= 6
