"""Three fights on three scenes, with a GM and two players. After every step, Foundry and the fight agree."""

import json
from functools import partial
from itertools import product

import pytest
import shapely
from playwright.sync_api import expect

from tests.foundry.campaign import ROOM, assert_agreement, held, party_world
from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit
from tests.foundry.world import corner, scene_export
from tests.shared_files import SHARED

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

REAL = ["scene-v12-crows-nest-tavern.json", "scene-v12-caves.json", "scene-v12-cliffside-villa.json"]


def scenes_for(generation):
    paths = [SHARED / "maps" / name for name in REAL]
    if all(path.exists() for path in paths):
        return [json.loads(path.read_text("utf-8")) for path in paths]
    walls = [[{"from": [across, 0], "to": [across, 9]}] for across in (3, 9, 12)]
    return [scene_export({"size": [20, 10], "walls": each}, generation) for each in walls]


def room_in(scene):
    """The corner of the open space nearest the scene's middle that the party fits in."""
    walls = shapely.multilinestrings([[wall["c"][:2], wall["c"][2:]] for wall in scene["walls"]])
    across, down = (
        scene[side] // scene["grid"]["size"] - room
        for side, room in zip(("width", "height"), ROOM, strict=True)
    )

    def is_clear(x, y):
        ends = [*corner(scene, (x, y)).values(), *corner(scene, (x + ROOM[0], y + ROOM[1])).values()]
        return not walls.intersects(shapely.box(*ends))

    clear = [(x, y) for x in range(across + 1) for y in range(down + 1) if is_clear(x, y)]
    return min(clear, key=lambda at: abs(2 * at[0] - across) + abs(2 * at[1] - down))


class Evening:
    def __init__(self, foundry, generation):
        scenes = scenes_for(generation)
        self.corners = [room_in(scene) for scene in scenes]
        self.world = party_world(foundry, scenes, self.corners, generation)
        self.gm, self.ann, self.bob = (sit(self.world, user) for user in ("gm", "ann", "bob"))
        self.place = 0

    def square(self, x, y):
        left, top = self.corners[self.place]
        return [left + x, top + y]

    def agree(self, **bars):
        assert_agreement(self.gm.client)
        for screen, name in product((self.gm, self.ann, self.bob), bars):
            eventually(partial(screen.client.bar, name), bars[name])
        for player in (self.ann, self.bob):
            if self.gm.client.run("combat"):
                eventually(player.client.tracker, self.gm.client.tracker())
            assert "Lurker" not in player.page.locator("body").inner_html()

    def write_on_sheet(self, name, value):
        gm = self.gm
        gm.tab("Actors")
        press(gm.sidebar, name)
        sheet = gm.page.locator("[id^=sheet]")
        sheet.get_by_label("health.value").fill(str(value))
        sheet.get_by_label("health.value").press("Tab")
        eventually(lambda: gm.client.bar(name.lower())[0], value)
        press(sheet, "Close Window")
        expect(sheet).to_have_count(0)
        gm.tab("Combat")

    def go_to(self, place):
        self.place = place
        self.gm.tab("Scenes")
        press(self.gm.sidebar, f"Activate: Act {place + 1}")
        for screen in (self.gm, self.ann, self.bob):
            screen.client.until("canvas.scene.name === arg", f"Act {place + 1}")
        self.gm.tab("Combat")

    def begin(self, *names):
        self.gm.add_to_combat(*names)
        self.gm.slip_in(seed=self.place)
        self.gm.start()

    def line_up(self, *names):
        self.gm.client.play(*({"do": "set", "actor": name, "next": 20 + at} for at, name in enumerate(names)))

    def finish(self):
        gm = self.gm
        press(gm.window, "End Fight")
        gm.act(gm.dialog, "End Fight")
        press(gm.window, "Clear the tracker")
        gm.client.until("game.combats.size === 0")


@pytest.mark.parametrize("generation", [13, 14])
def test_an_evening(foundry, generation):
    evening = Evening(foundry, generation)
    gm, ann, bob, world, agree = evening.gm, evening.ann, evening.bob, evening.world, evening.agree

    # The first fight, with somebody hidden in it.
    evening.begin("ada", "kit", "thug", "lurker")
    agree(ada=(20, 20), kit=(24, 24))
    evening.line_up("ada", "kit", "thug", "lurker")
    agree()
    ann.shoot("thug")
    agree()
    bob.drag("kit", evening.square(3, 3))
    bob.act(bob.form, "Confirm")
    agree()
    gm.shoot("kit")
    agree()
    expect(ann.window.locator("phasekeeper-clock")).not_to_contain_text("Phase 23")
    gm.shoot("ada")
    expect(gm.window.locator(".pk-log > li").first).to_contain_text("Only the GM sees this")
    expect(gm.window.locator(".pk-log > li").first).to_contain_text("Lurker: Attack at Ada")
    agree()
    evening.write_on_sheet("Ada", 11)
    agree(ada=(11, 20))
    kit, ammo = held(gm.client, "kit")["stun"], held(gm.client, "ada")["ammo"]
    discards = gm.client.view()["decks"]["kit"]["discards"]
    evening.finish()
    agree(ada=(11, 20), kit=(kit, 24))

    # A heal, and a trap on the way.
    evening.write_on_sheet("Ada", 18)
    evening.write_on_sheet("Kit", kit - 5)
    evening.go_to(1)
    evening.begin("ada", "thug", "mook")
    agree(ada=(18, 20), kit=(kit - 5, 24))
    gm.act(gm.form, "Confirm")
    evening.line_up("thug", "ada", "mook")
    agree(ada=(18, 20))
    assert held(gm.client, "ada")["ammo"] == ammo != {"right": 6, "left": 6}

    gm.add_to_combat("kit")
    gm.client.until("seat.state.combatants.kit")
    evening.line_up("thug", "ada", "mook", "kit")
    agree(kit=(kit - 5, 24))
    assert gm.client.view()["decks"]["kit"]["discards"][: len(discards)] == discards

    # The service goes down, and the table plays on by Foundry's tracker.
    world.expect_a_broken_link()
    world.link.cut()
    expect(ann.dock).to_contain_text("Paused")
    press(gm.sidebar, "Next Turn")
    ann.client.until('combat.combatant.name === "Ada"')
    ann.drag("ada", evening.square(3, 1))
    gm.client.until('token("ada")._source._movementHistory.length')
    gm.client.load()
    expect(gm.sidebar.get_by_role("button", name="Open the fight")).to_be_visible()
    world.link.mend()
    expect(gm.window).to_contain_text("Ada was moved while Phasekeeper wasn't watching.")
    press(gm.window, "Leave it where it is")
    press(gm.window, "Resume")
    agree(ada=(18, 20))
    assert held(gm.client, "ada")["at"] == evening.square(3, 1)

    gm.shoot("ada")
    agree()
    ann.drag("ada", evening.square(3, 0))
    expect(ann.form).to_be_visible()
    gm.client.settle()
    gm.client.load().catch_up()
    ann.client.catch_up()
    expect(ann.form).to_be_visible()
    ann.act(ann.form, "Confirm")
    agree()
    ada = gm.client.bar("ada")
    press(gm.sidebar, "End Combat")

    # A night's rest, and the last fight.
    evening.go_to(2)
    evening.begin("ada", "kit", "mook")
    agree(ada=ada, kit=(kit - 5, 24))
    rest = gm.form.locator(".pk-option", has_text="Heals")
    expect(rest).to_contain_text(f"Kit (STUN {kit - 5} → 24")
    rest.click()
    gm.act(gm.form, "Confirm")
    agree(ada=(20, 20), kit=(24, 24))
    evening.line_up("kit", "mook", "ada")
    bob.shoot("mook")
    agree()
    evening.finish()
    agree(ada=(20, 20), kit=(24, 24))
