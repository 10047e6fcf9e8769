"""Each of the four from a new fight into the next, with its characters made in the forms."""

import pytest
from playwright.sync_api import expect

from tests.blind.evenings import InFoundry, OnThePage
from tests.foundry.session import eventually

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

FIGHTERS = {
    "Nick": ("Player character", {"Dice pool": 6}, ["Knife", "Old sabre"]),
    "Rosa": ("Player character", {"Dice pool": 5, "Armor": 1}, ["Club"]),
    "Boss": ("NPC", {"Dice pool": 5}, ["Knife", "Old sabre"]),
    "Lookout": ("NPC", {"Dice pool": 3}, ["Club"]),
}
BATTLERS = {
    "Nick": ("Player character", {"Hard": 1, "Sharp": 1, "Weapon's harm": 3}),
    "Rosa": ("Player character", {"Hard": 1, "Sharp": 1, "Weapon's harm": 2}),
    "Boss": ("NPC", {"Weapon's harm": 1, "Armor": 2}),
    "Lookout": ("NPC", {"Weapon's harm": 2}),
}


@pytest.fixture(params=["page", pytest.param("foundry", marks=pytest.mark.thorough)])
def table(request, tabs):
    def set_up(title, cast, weapon=None):
        if request.param == "page":
            place = OnThePage(tabs, request.getfixturevalue("foundry_service"))
        else:
            system = "pbta" if cast is BATTLERS else "worldbuilding"
            place = InFoundry(request.getfixturevalue("foundry"), cast, system)
        place.set_up(title, cast, weapon)
        return place

    return set_up


def has(place, key, *values):
    eventually(lambda: [place.combatants()[name.lower()][key] for name in FIGHTERS], list(values))


def begin_against_the_pcs(place, move, first, second):
    """The form gives the first role to the first side."""
    place.seat().open(f"Begin: {move}").press(f"Swap {first} and {second}").send()
    has(place, "role", *[second.lower()] * 2, *[first.lower()] * 2)


def terrain_and_rolls(place, stat):
    """Each PC gets 2 points."""
    gm = place.seat()
    gm.open("Describe the terrain").pick("Features", "Wall").send()
    gm.roll("Nick", stat, 3, 3).roll("Rosa", stat, 3, 3)


def chase_round(place):
    terrain_and_rolls(place, "Hard")
    place.seat("Nick").open("Spend points", "Nick").spend("Ground", "Ground").send()
    place.seat("Rosa").open("Spend points", "Rosa").spend("Ground", "Ground").send()
    gm = place.seat()
    gm.open("Spend points", "Boss").spend("Ground", "Shoot to kill").send()
    gm.press("Reveal").press("Break off", "Boss")
    expect(gm.page.get_by_text("No battle is running").first).to_be_visible()


def test_a_tactical_exchange(table):
    place = table("Tactical exchanges", FIGHTERS, ("Old sabre", 3))
    for player, name, target in (("Nick", "Nick", "Lookout"), (None, "Boss", "Rosa")):
        hands = place.seat(player).open("Declare a tactic", name).pick("Tactic", "Defensive")
        hands.select("Target", target).pick("Weapon", "Old Sabre").send()
        hands.open("Change the tactic", name).pick("Tactic", "Direct").send()
    place.seat("Rosa").open("Declare a tactic", "Rosa").pick("Tactic", "Direct").select(
        "Target", "Boss"
    ).send()
    gm = place.seat()
    gm.open("Declare a tactic", "Lookout").pick("Tactic", "Direct").select("Target", "Nick").send()
    target = gm.open("Change the tactic", "Rosa").form.get_by_label("Target", exact=True)
    expect(target.locator("option:checked")).to_have_text("As declared")
    gm.press("More for Reveal")
    for name, successes in {"Nick": 4, "Rosa": 1, "Boss": 2, "Lookout": 2}.items():
        gm.type(f"Successes on real dice: {name}", successes)
    gm.send()
    place.told("Nick controls the range to Lookout")
    place.told("Boss controls the range to Rosa")
    has(place, "out", False, False, False, True)
    place.tool("Undo")
    place.tool("Redo")
    place.told("The reveal stands again")

    place.next_fight()
    unhurt = {"shaken": 0, "serious": 0}
    assert place.combatants()["rosa"]["wounds"] == {"shaken": 0, "serious": 1}
    assert place.combatants()["nick"]["weapons"]["old-sabre"] == {"damage": 3, "ranged": False}
    place.seat().open("Rest").send()
    has(place, "wounds", *[unhurt] * 4)


def test_a_massacre(table):
    place = table("Battle moves", BATTLERS)
    begin_against_the_pcs(place, "Massacre", "Attackers", "Victims")
    for name in ("Nick", "Rosa"):
        place.seat(name).open("Choose", name).pick("What you do", "Die").send()
    gm = place.seat()
    gm.open("Choose", "Boss").pick("What you want them to do", "Disperse")
    gm.pick("What you dread they'll do", "Fight back").send()
    gm.press("Reveal")
    gm.open("Confirm the deaths").pick("Who dies", "Nick").send()
    has(place, "dead", True, False, False, False)

    place.next_fight()
    has(place, "harm", 2, 2, 0, 0)
    has(place, "dead", True, False, False, False)
    place.seat().open("Rest").send()
    has(place, "harm", 2, 0, 0, 0)


def test_cat_and_mouse_that_two_flee(table):
    place = table("Battle moves", BATTLERS)
    place.seat().open("Begin: Cat and mouse").send()
    terrain_and_rolls(place, "Sharp")
    for name, target in (("Nick", "Boss"), ("Rosa", "Lookout")):
        hands = place.seat(name).open("Spend points", name).spend("Hide", "Shoot")
        hands.select("Target, if you shoot", target).send()
    gm = place.seat()
    gm.open("Spend points", "Boss").spend("High ground", "High ground").send()
    gm.press("Reveal")
    has(place, "harm", 0, 0, 1, 2)
    for name in ("Nick", "Rosa"):
        place.seat(name).press("Make a break", name)
        place.told(f"{name} makes a break")
    gm = place.seat().press("Follow Nick", "Boss").press("Follow Rosa too", "Boss")
    gm.shows("Follows Nick, Rosa", "With Boss")
    gm.open("Chase Nick, Rosa").send()
    has(place, "role", "prey", "prey", "hunters", "hunters")
    chase_round(place)

    place.next_fight()
    assert [place.combatants()[name]["harm"] for name in ("nick", "rosa")] == [3, 3]


def test_a_hunters_chase(table):
    place = table("Battle moves", BATTLERS)
    begin_against_the_pcs(place, "Hunter's chase", "Hunters", "Prey")
    chase_round(place)

    place.next_fight()
    has(place, "harm", 3, 3, 0, 0)
    place.seat().open("Rest").pick("Who rests", "Rosa").send()
    has(place, "harm", 0, 3, 0, 0)
