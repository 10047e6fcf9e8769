"""The fight's window among Foundry's own: the focus, downloads, other scenes, and questions on the map."""

import pytest
from playwright.sync_api import expect

from tests.foundry.campaign import assert_agreement, fight, held, party_world
from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


@pytest.fixture
def gm(foundry):
    screen = sit(party_world(foundry), "gm")
    fight(screen.client, "thug", "ada", "kit")
    return screen


def test_t_and_enter_work_after_a_dropdown_and_foundrys_dialogs_keep_the_focus(gm):
    def use_a_dropdown():
        gm.target("ada")
        dropdown = gm.form.get_by_label("Target")
        dropdown.hover()
        dropdown.focus()
        dropdown.select_option(label="Kit")

    seq = gm.client.run("seat.seq")
    use_a_dropdown()
    gm.target("ada")
    gm.client.until('intent.target === "ada"')
    gm.page.keyboard.press("Enter")
    gm.client.until("seat.seq > arg && !intent.busy", seq)
    gm.client.play({"do": "undo"})
    use_a_dropdown()
    gm.page.keyboard.press("Enter")
    gm.client.until("seat.seq === arg + 3", seq)

    gm.client.run('void (window.answered = standIn.askYesOrNo("Delete it?"))')
    gm.page.mouse.move(*gm.spot("ada"))
    gm.page.keyboard.press("Enter")
    assert gm.client.run("answered") is True


def test_the_logs_entries_keep_their_height_and_the_list_scrolls(gm):
    gm.shoot("ada")
    log = gm.window.locator(".pk-log")
    expect(log).to_contain_text("Attack at Ada")
    assert log.evaluate("(list) => list.scrollHeight > list.clientHeight")
    assert log.evaluate(
        "(list) => [...list.children].every((each) => each.scrollHeight <= each.clientHeight + 1)"
    )


def test_an_enemy_given_a_pcs_ready_made_profile_is_an_npc(foundry):
    gm = sit(foundry(profiles=False), "gm")
    gm.add_to_combat("bandit-1", "smiley")
    press(gm.sidebar, "Start with Phasekeeper")
    # Only the dice games can do without the map.
    rules, on_map = (gm.window.get_by_label(label) for label in ("Rule set", "Take distance and cover"))
    rules.select_option(label="Battle moves")
    on_map.uncheck()
    rules.select_option(label="99 Towers")
    expect(on_map).to_have_count(0)
    for name in ("Bandit 1", "Smiley"):
        gm.window.get_by_label(f"Ready-made profile for {name}").select_option(label="Gunslinger")
    gm.start()
    assert [held(gm.client, name)["kind"] for name in ("bandit-1", "smiley")] == ["npc", "pc"]
    assert held(gm.client, "smiley")["at"] == [0, 5]


def test_export_saves_a_file_although_foundry_catches_links(gm):
    press(gm.window, "Export")
    with gm.page.expect_download() as download:
        press(gm.dialog, "Battle report", exact=False)
    assert "Initiative" in download.value.path().read_text("utf-8")


def test_escape_closes_only_the_dialog_although_that_has_lost_the_focus(gm):
    press(gm.window, "Export")
    # As when the button that was pressed is disabled while the service works.
    gm.dialog.locator(":focus").evaluate("(button) => button.remove()")
    gm.page.evaluate("addEventListener('keydown', () => (globalThis.leaked = true))")
    gm.page.keyboard.press("Escape")
    expect(gm.dialog).to_have_count(0)
    assert not gm.page.evaluate("globalThis.leaked")
    gm.page.keyboard.press("Escape")
    expect(gm.window).to_be_hidden()


def test_a_scenario_named_as_its_scene_is_placed_without_the_name_twice(foundry):
    gm = sit(party_world(foundry), "gm")
    gm.tool("Phasekeeper")
    with gm.page.expect_file_chooser() as chooser:
        press(gm.window, "Place a scenario…")
    scenario = b"rules: 99-towers\ntitle: Act 1\ncombatants: {}"
    chooser.value.set_files({"name": "act.yaml", "mimeType": "text/plain", "buffer": scenario})
    expect(gm.dialog).to_have_accessible_name("Place the fight on Act 1")


def test_a_question_about_a_square_points_at_it(gm):
    ann = gm.client.world.join("ann")
    gm.page.goto("about:blank")
    ann.drag("ada", [4, 2])
    gm.client.load()
    expect(gm.window.get_by_role("button", name="Put it back, 3 left and 1 up")).to_be_visible()
    eventually(lambda: {"Now", "In the fight"} <= set(gm.lettering()))
    before = gm.spot([1, 1])
    press(gm.window, "Show me")
    assert gm.spot([1, 1]) != before
    press(gm.window, "Put it back", exact=False)
    eventually(lambda: "Now" in gm.lettering(), False)
    assert gm.client.cell("ada") == [1, 1]


def test_the_fight_goes_on_while_the_gm_views_another_scene_and_can_be_moved_there(gm):
    ann = sit(gm.client.world, "ann")
    gm.client.look_at(1)
    expect(gm.window).to_contain_text("This fight is on the scene Act 1.")
    expect(gm.window.get_by_role("button", name="Move the fight to this scene")).to_have_count(0)
    press(gm.panel, "Delay", exact=False)
    ann.shoot("thug")
    ann.client.set_bar("ada", 4)
    press(gm.window, "Use Foundry's: 4")
    assert_agreement(gm.client)
    press(gm.window, "View that scene")
    expect(gm.window).not_to_contain_text("This fight is on")

    gm.client.run('token("ada")._teleport(game.scenes.contents[1], {x: 800, y: 600})')
    gm.client.look_at(1)
    press(gm.window, "Move the fight to this scene")
    eventually(lambda: [held(gm.client, name)["at"] for name in ("ada", "thug")], [[5, 4], None])


def test_a_question_in_the_other_fight_is_not_missed(gm):
    fight(gm.client.look_at(1), "mook", "kit")
    gm.client.world.join("ann").set_bar("ada", 3)
    press(gm.window.get_by_role("region", name="Which is right, in Act 1?"), "Keep the fight's: 20")
    eventually(lambda: gm.client.bar("ada"), (20, 20))


def test_what_is_hidden_again_leaves_the_players_log_and_chat(gm):
    ann = sit(gm.client.world, "ann")
    page = ann.page.locator("body")
    gm.client.add_to_combat("mook", "lurker")
    expect(ann.window.locator(".pk-log")).to_contain_text("The GM adds Mook")
    gm.hud("mook", "Toggle Visibility State")
    press(gm.sidebar, "Toggle Visibility: Mook")
    expect(page).not_to_contain_text("Mook")

    gm.client.settle()
    gm.client.play({"do": "ambush", "actor": "lurker"})
    expect(ann.window.locator(".pk-log")).to_contain_text("Lurker")
    gm.client.play({"do": "undo"})
    expect(page).not_to_contain_text("Lurker")
    assert "Lurker" not in ann.client.run("JSON.stringify(game.messages.map((each) => each.toObject()))")
    gm.client.play({"do": "redo"})
    expect(ann.page.locator("#chat")).to_contain_text("Lurker")


def test_the_trackers_round_waits_while_somebody_hidden_is_up(gm):
    gm.client.add_to_combat("lurker")
    gm.client.until("seat.state.combatants.lurker")
    phases = {"lurker": 41, "ada": 60, "kit": 61}
    gm.client.play(*({"do": "set", "actor": name, "next": phase} for name, phase in phases.items()))
    gm.client.play({"do": "other", "actor": "thug", "cost": 50})
    assert (gm.client.view()["round"], gm.client.tracker()["round"], gm.client.tracker()["up"]) == (
        5,
        3,
        None,
    )
