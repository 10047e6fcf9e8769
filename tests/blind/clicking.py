"""A round of each of the four, by clicks alone. `seat(name)` gives the screen of that PC's player, or the GM's."""

import re

from playwright.sync_api import expect

from tests.blind.fights import npc, pc

ODD_NAME = "<img src=x onerror=alert(1)>"
_PISTOL = {"pistol": {"damage": 2, "ranged": True}}
_TACTICS = {
    "rules": "tactics",
    "combatants": {
        "nick": pc(side="police", pool=6, weapons=_PISTOL, at=[1, 1]),
        "rosa": pc(side="police", pool=5, weapons=_PISTOL, at=[1, 3]),
        "henchman": npc(side="dealers", pool=4, armor=1, weapons=_PISTOL, at=[7, 1]),
    },
}
_MOVES = {
    "rules": "battle-moves",
    "options": {"players_enter_cards": True},
    "combatants": {
        "gang": npc(side="raiders", weapon_harm=2, harm_limit=9),
        "nick": pc(side="town", stats={"hard": 1, "sharp": 2}, weapon_harm=3),
        "rosa": pc(side="town", armor=1, weapon_harm=2),
    },
}


class Hands:
    """Works the panel on one screen."""

    def __init__(self, page):
        self.page = page
        self.panel = page.locator("phasekeeper-panel")
        self.form = self.panel.locator(".pk-form")
        self.board = page.locator(".pk-blind").first

    def press(self, label, actor=None):
        within = self.panel.locator(f"section[aria-label='{actor}']") if actor else self.panel
        within.get_by_role("button", name=label, exact=True).click()
        return self

    def open(self, label, actor=None):
        """A lone prompt's form may be open already."""
        within = self.panel.locator(f"section[aria-label='{actor}']") if actor else self.panel
        button = within.get_by_role("button", name=label, exact=True)
        if button.get_attribute("aria-expanded") != "true":
            button.click()
        return self

    def pick(self, field, *options):
        for label in options:
            group = self.form.get_by_role("group", name=field, exact=True)
            group.locator("button", has=self.page.get_by_text(label, exact=True)).click()
        return self

    def select(self, field, label):
        self.form.get_by_label(field, exact=True).select_option(label=label)
        return self

    def type(self, field, text):
        self.form.get_by_label(field, exact=True).fill(str(text))
        return self

    def spend(self, *points):
        for point in points:
            self.form.get_by_role("button", name=f"More {point}", exact=True).click()
        return self

    def send(self):
        key = self.form.get_attribute("data-key")
        self.form.locator("[type=submit]").click()
        self.page.wait_for_function(
            "(key) => document.querySelector('phasekeeper-panel .pk-form')?.dataset.key !== key", arg=key
        )

    def roll(self, actor, stat, *dice):
        self.press(f"More for Roll + {stat}", actor)
        for place, die in enumerate(dice, 1):
            self.type(f"Real dice {place}", die)
        self.send()
        return self

    def shows(self, *texts):
        for text in texts:
            expect(self.board).to_contain_text(text)

    def stands(self, name, position):
        expect(self.board.locator(f"[data-position='{position}']").get_by_title(name)).to_be_visible()


def _terrain(seat):
    seat().open("Describe the terrain").pick("Features", "Wall", "Overhang").type(
        "Description", ODD_NAME
    ).send()
    seat("Nick").shows("Wall · Overhang", ODD_NAME)


def exchange(seat):
    seat("Nick").open("Declare a tactic", "Nick").pick("Tactic", "Overwhelming Offense").send()
    seat("Rosa").open("Declare a tactic", "Rosa").pick("Tactic", "Defensive").send()
    gm = seat()
    gm.shows("2 of 3 ready")
    gm.open("Declare a tactic", "Henchman").pick("Tactic", "Direct").select("Target", "Nick").send()
    gm.press("More for Reveal")
    for name, successes in (("Nick", 4), ("Rosa", 0), ("Henchman", 3)):
        gm.type(f"Successes on real dice: {name}", successes)
    gm.send()
    seat("Rosa").shows("Exchange 2", "Last: Overwhelming Offense")
    expect(seat("Rosa").board.locator("td.pk-played")).to_have_count(3)


def massacre(seat):
    seat().open("Begin: Massacre").send()
    seat("Nick").open("Choose", "Nick").pick("What you do", "Fight back").send()
    seat("Rosa").open("Choose", "Rosa").pick("What you do", "Hole up").send()
    gm = seat()
    gm.open("Choose", "Gang").pick("What you want them to do", "Disperse")
    gm.pick("What you dread they'll do", "Fight back").send()
    gm.press("Reveal")
    seat("Nick").open("Shield another victim", "Nick").send()
    seat("Rosa").shows("The round is over")


def cat_and_mouse(seat):
    seat().open("Begin: Cat and mouse").send()
    _terrain(seat)
    nick = seat("Nick").roll("Nick", "Sharp", 4, 5)
    nick.open("Spend points", "Nick").spend("Hide", "High ground", "Shoot").send()
    rosa = seat("Rosa").roll("Rosa", "Sharp", 3, 4)
    rosa.open("Spend points", "Rosa").spend("High ground", "High ground").send()
    gm = seat()
    gm.open("Grant a bonus").select("Who uses the terrain", "Nick").select("Bonus", "+1 position").send()
    gm.open("Spend points", "Gang").spend("Shoot", "Shoot").select("Target, if you shoot", "Rosa").send()
    gm.press("Reveal")
    seat("Nick").press("Pay 2 position to stay hidden", "Nick")
    rosa = seat("Rosa")
    rosa.stands("Nick, out of sight", 0)
    rosa.stands("Rosa", 2)


def chase(seat):
    seat().open("Begin: Hunter's chase").send()
    _terrain(seat)
    nick = seat("Nick").roll("Nick", "Hard", 3, 3)
    nick.open("Spend points", "Nick").spend("Tooth and claw", "Take cover").send()
    rosa = seat("Rosa").press("Roll + Hard", "Rosa").open("Spend points", "Rosa")
    points = int(re.search(r"of (\d) left", rosa.form.inner_text())[1])
    rosa.spend(*["Ground"] * points).send()
    gm = seat()
    gm.open("Spend points", "Gang").spend("Shoot to kill", "Shoot to kill").send()
    gm.press("Reveal")
    seat("Nick").open("Drop back 1 and strike", "Nick").send()
    rosa = seat("Rosa")
    rosa.stands("Nick", 0)
    rosa.shows(f"Rosa is {1 + points} ahead.")


#: The set-up, the clicks, a line of the reveal's card, and the harm or the serious wounds that it leaves.
ROUNDS = {
    "tactics": (_TACTICS, exchange, "Nick hits Henchman: 5 against 3", {"nick": 0, "rosa": 0, "henchman": 1}),
    "massacre": (_MOVES, massacre, "Rosa: Hole up.", {"gang": 0, "nick": 4, "rosa": 1}),
    "cat-and-mouse": (_MOVES, cat_and_mouse, "Gang: Shoot ×2 at Rosa.", {"gang": 3, "nick": 0, "rosa": 2}),
    "hunters-chase": (_MOVES, chase, "Gang: Shoot to kill ×2.", {"gang": 3, "nick": 3, "rosa": 2}),
}
