"""The two places where an evening is played, worked by mouse and keyboard: the service's page, and Foundry."""

from playwright.sync_api import expect

from tests.blind.clicking import Hands
from tests.foundry.table.screen import press, sit
from tests.page.playing import Screen


def fill_in_profile(editor, kind, numbers, weapons=()):
    editor.get_by_role("group", name="Kind").get_by_role("button", name=kind).click()
    for label, number in numbers.items():
        editor.get_by_label(label, exact=True).fill(str(number))
    for weapon in weapons:
        press(editor, "Add to Weapons")
        editor.get_by_label("Weapon", exact=True).last.select_option(label=weapon)
    press(editor, "Save")
    expect(editor).to_be_hidden()


def make_weapon(page, name, damage):
    press(page, "New weapon…")
    dialog = page.get_by_role("dialog", name="New weapon")
    dialog.get_by_label("Name", exact=True).fill(name)
    dialog.get_by_label("Damage", exact=True).fill(str(damage))
    press(dialog, "Save")
    expect(dialog).to_be_hidden()


class OnThePage:
    """One screen, passed round with "View as"."""

    def __init__(self, tabs, service):
        self.screen, self.viewer = Screen(tabs.open(service.pairing), service), None
        self.page = self.screen.page

    def set_up(self, title, cast, weapon):
        screen = self.screen
        if weapon:
            screen.click(title)
            make_weapon(self.page, *weapon)
            self.page.keyboard.press("Escape")
        screen.click("New fight…")
        screen.click(title, screen.dialog)
        screen.click("Create")
        screen.arrive()
        for name, profile in cast.items():
            screen.click("Add a combatant…")
            screen.dialog.get_by_label("Name", exact=True).fill(name)
            fill_in_profile(self.page.locator("phasekeeper-profile"), *profile)

    def seat(self, player=None):
        if self.viewer != player:
            self.viewer = player
            self.screen.view_as(player or "GM")
        return Hands(self.page)

    def told(self, text):
        self.seat("Rosa")
        expect(self.screen.reports.filter(has_text=text)).to_have_count(1)

    def tool(self, name):
        self.seat()
        self.screen.does(lambda: self.screen.click(name))

    def next_fight(self):
        screen, ended = self.screen, self.screen.encounter
        self.seat()
        screen.click("End Fight")
        screen.click("End Fight", screen.dialog)
        screen.click("Next fight…")
        press(screen.dialog, "Same place", exact=False)
        self.page.wait_for_url(lambda url: ended not in url)
        screen.arrive()

    def combatants(self):
        return self.screen.state()["combatants"]


class InFoundry:
    """A GM and two players, in a world whose tokens have no profiles."""

    def __init__(self, foundry, cast, system):
        # NPCs that are alike would be tokens of one actor, and share a profile.
        kinds = {
            name.lower(): {"kind": "npc" if kind == "NPC" else "pc", "character": name}
            for name, (kind, *_) in cast.items()
        }
        world = foundry(scenario={"rules": "", "combatants": kinds}, system=system, profiles=False)
        users = {None: "gm", "Nick": "ann", "Rosa": "bob"}
        self.screens = {player: sit(world, user) for player, user in users.items()}
        self.gm = self.screens[None]

    def set_up(self, title, cast, weapon):
        gm, window = self.gm, self.gm.page.locator("#phasekeeper-profile")
        gm.add_to_combat()
        press(gm.sidebar, "Start with Phasekeeper")
        gm.window.get_by_label("Rule set").select_option(label=title)
        for place, (name, profile) in enumerate(cast.items()):
            press(gm.window, f"Profile of {name}")
            if weapon and place == 0:
                make_weapon(gm.page, *weapon)
            fill_in_profile(window.locator("phasekeeper-profile"), *profile)
        gm.start()

    def seat(self, player=None):
        return Hands(self.screens[player].client.catch_up().page)

    def told(self, text):
        rosa = self.screens["Rosa"]
        rosa.tab("Chat")
        expect(rosa.sidebar.locator(".pk-report").filter(has_text=text)).to_have_count(1)

    def tool(self, name):
        self.gm.act(self.gm.window, name)

    def next_fight(self):
        gm = self.gm
        press(gm.window, "End Fight")
        gm.act(gm.dialog, "End Fight")
        press(gm.window, "New fight…")
        gm.start()

    def combatants(self):
        return self.gm.client.view()["combatants"]
