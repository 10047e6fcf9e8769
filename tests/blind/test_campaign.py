"""From an empty fight to its end and into the next, by the offers and the forms."""

from random import Random

import pytest

from phasekeeper.engine.text import english
from phasekeeper.service.catalog import catalog
from tests.blind.fights import BlindFight, npc, pc
from tests.blind.random_play import filled_in
from tests.store.conftest import folder, store
from tests.store.tables import played

__all__ = ["folder", "store"]


class StoredFight(BlindFight):
    def __init__(self, store, rules, combatants):
        self.table = played(store, {"rules": rules, "campaign": "ours", "seed": 1, "combatants": combatants})
        self.encounter = self.table.encounter

    def send(self, command, player=None):
        self.table.command(command)


def play_until_won(fight, luck):
    """Nobody leaves or ends a battle, so only a side's fall stops it. Gives whether it came to that."""
    for _ in range(400):
        view = fight.view()
        if view["victory"]:
            return True
        offers = [each for each in view["offers"] if each["group"] in ("prompt", "turn", "flow")]
        offer = luck.choice([each for each in offers if each["command"]["do"] != "end"])
        if offer["command"]["do"] == "begin":
            return False
        fight.send(filled_in(offer, luck))
    return False


@pytest.mark.parametrize("move", [None, "Massacre", "Cat and mouse", "Hunter's chase"])
def test_each_game_goes_from_an_empty_fight_into_the_next(store, move):
    rules, ours, theirs = ("battle-moves", "survivor", "veteran") if move else ("tactics", "thug", "soldier")
    fight, luck, hurt = StoredFight(store, rules, {}), Random(1), "harm" if move else "wounds"
    for name in ("Raider", "Reaver"):
        fight.submit("Add a combatant", actor=name, profile=theirs)
    fight.submit("Add a combatant", actor="Ann", profile=ours, kind="pc")
    fresh = fight.each(hurt)
    for _ in range(5):
        if move:
            fight.submit(f"Begin: {move}")
        if play_until_won(fight, luck):
            break
    assert fight.each("out")["ann"]
    left, cast = fight.each(hurt)["ann"], fight.each("profile")
    fight.submit("End the fight")

    after = StoredFight(store, rules, cast)
    assert after.each(hurt) == fresh | {"ann": left}
    assert after.each("out") == {"raider": False, "reaver": False, "ann": True}
    after.submit("Rest")
    assert (after.each(hurt), after.each("out")["ann"]) == (fresh, False)
    after.submit("End the fight")
    assert StoredFight(store, rules, cast).each(hurt) == fresh


def test_the_dead_stay_dead_and_no_rest_raises_them(store):
    fight = StoredFight(store, "battle-moves", {"ann": pc(), "bob": pc()})
    fight.do("set", "ann", dead=True, harm=1)
    fight.do("end-fight")
    after = StoredFight(store, "battle-moves", {"ann": pc(), "bob": pc()})
    assert (after.each("dead"), after.offers("rest")) == ({"ann": True, "bob": False}, [])


def test_what_the_last_fight_left_replaces_the_scenarios_wounds(store):
    cast = {"ann": pc(wounds=["serious"], character="Annie")}
    fight = StoredFight(store, "tactics", cast)
    fight.do("set", "ann", wounds=["shaken", "shaken"])
    fight.do("end-fight")
    after = StoredFight(store, "tactics", {"renamed": cast["ann"]})
    assert after.each("wounds") == {"renamed": {"shaken": 2, "serious": 0}}


def test_a_rest_says_whom_it_heals_and_heals_only_those_ticked():
    cast = {"ann": pc(harm=6), "bob": pc(harm=2), "cy": pc(), "thug": npc(harm=1)}
    fight = BlindFight("battle-moves", cast)
    offer = fight.offer("Rest")
    assert english(offer["hint"]) == "Heals Ann, Bob in full."
    hints = [english(each["hint"]) for each in offer["fields"][0]["options"]]
    assert hints == ["Harm 6 → 0, no longer out", "Harm 2 → 0"]
    assert fight.offers("rest", "ann") == []
    assert fight.refused("rest", player=["ann"]) == fight.refused("rest", actors=["thug"]) == "not-allowed"
    fight.submit("Rest", actors=["ann"])
    assert fight.each("harm") == {"ann": 0, "bob": 2, "cy": 0, "thug": 1}
    assert "Ann: Harm 6 → 0" in fight.card()
    fight.do("begin", move="cat-and-mouse", roles=["bob", "thug"])
    assert fight.refused("rest") == "not-allowed"


def test_nobody_rests_once_the_exchanges_have_begun():
    fight = BlindFight("tactics", {"ann": pc(wounds=["shaken"])})
    fight.do("declare", "ann", tactic="direct", attack=False)
    assert fight.offers("rest")
    fight.do("reveal")
    assert fight.refused("rest") == "not-allowed"


def test_a_weapon_from_the_form_is_saved_with_its_name_and_can_be_given():
    pack = {"weapons": {"old-bow": {"name": "Old bow!", "damage": 3, "ranged": True}}}
    (game,) = catalog("tactics", [pack])["games"]
    (table,) = (each for each in game["forms"]["profile"] if each["name"] == "weapons")
    assert {"value": "old-bow", "label": "Old bow!"} in table["fields"][0]["options"]
    rows = {
        "old-bow": {"type": "old-bow"},
        "butt": {"type": "rifle", "ranged": False, "damage": 1},
        "pistol": {"damage": 5},
    }
    fight = BlindFight("tactics", {}, packs=[pack])
    fight.submit("Add a combatant", actor="ann", weapons=rows)
    assert fight.each("weapons")["ann"] == {
        "old-bow": {"damage": 3, "ranged": True},
        "butt": {"damage": 1, "ranged": False},
        "pistol": {"damage": 5, "ranged": False},
    }
    assert fight.refused("set", "ann", weapons={"bow": {"type": "new-bow"}}) == "invalid"


@pytest.mark.parametrize("rules", ["tactics", "battle-moves"])
def test_what_the_profile_form_gives_is_a_ready_made_profile_and_comes_back_in_the_gms_view(rules):
    (game,), luck = catalog(rules, [])["games"], Random(2)
    fields = [each | {"required": True} for each in game["forms"]["profile"] if each["name"] != "profile"]
    values = filled_in({"command": {}, "fields": fields}, luck)
    pack = {"profiles": {"ours": values | {"name": "Ours"}}}
    fight = BlindFight(rules, {"ann": {"profile": "ours"}}, packs=[pack])
    assert fight.each("profile")["ann"] | {"notes": fight.each("notes")["ann"]} == values
    assert "profile" not in fight.view("ann")["combatants"]["ann"]
