from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from phasekeeper.engine.text import english
from phasekeeper.formats.games import game_named
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.games.battle_moves.analysis.odds import band_chances
from phasekeeper.games.tactics.analysis.dice_odds import hit_chance, wound_chances

ANN = frozenset(["ann"])


def opened(rules, combatants, **options):
    return open_encounter(read_setup({"rules": rules, "combatants": combatants, "options": options}))


def give(encounter, **command):
    return encounter.apply(game_named(encounter.rules.name).read_command(command, encounter.state["pack"]))


def exchange(**options):
    ann = {"kind": "pc", "pool": 2, "weapons": ["pistol"], "at": [0, 0]}
    return opened("tactics", {"ann": ann, "bob": {"pool": 2, "weapons": ["club"], "at": [5, 0]}}, **options)


def hints(encounter, field, viewer=None):
    offer = next(each for each in encounter.view(viewer)["offers"] if each["command"].get("actor") == "ann")
    options = next(each for each in offer["fields"] if each["name"] == field)["options"]
    return {option["value"]: english(option.get("hint", "")) for option in options}


@pytest.mark.parametrize(("pools", "needed", "net"), [((6, 4), 5, -1), ((0, 3), 4, 2), ((9, 12), 6, 0)])
def test_pools_agree_with_icepool(pools, needed, net):
    mine, theirs = (pool @ (icepool.d6 >= needed) for pool in pools)
    assert Fraction(hit_chance(pools, needed, net)) == (mine + net >= theirs).probability(True)


def test_hits_and_wounds_are_what_the_rules_give_over_every_roll():
    encounter, wounds, struck = exchange(), Counter(), 0
    give(encounter, do="declare", actor="ann", tactic="overwhelming-offense")
    give(encounter, do="declare", actor="bob", tactic="direct")
    # One face in three of these is a success, as on a whole die.
    for faces in product((1, 3, 5), repeat=4):
        dice = {"ann": list(faces[:2]), "bob": list(faces[2:])}
        attacks = encounter.decide({"do": "reveal", "dice": dice}).result["attacks"]
        wounds[attacks["ann"]["wound"]] += Fraction(1, 81)
        struck += Fraction(attacks["bob"]["hit"], 81)
    chances = wound_chances(encounter.context().state.options, (2, 2), net=1, damage=2)
    assert {wound: Fraction(chance) for wound, chance in chances.items()} | {None: Fraction(4, 81)} == wounds
    assert Fraction(hit_chance((2, 2), 5, 2)) == struck


@pytest.mark.parametrize(
    ("modifier", "bands"),
    [(0, "1/6 5/12 5/12"), (2, "5/12 5/12 1/6"), (-3, "0/1 1/6 5/6"), (8, "1/1 0/1 0/1")],
)
def test_2d6_bands(modifier, bands):
    assert list(band_chances(modifier).values()) == bands.split()


def test_the_declaration_form_has_the_odds_with_the_maps_distance():
    encounter = exchange()
    assert hints(encounter, "target")["bob"].endswith("Tactics aside, hits 30%; is hit 70%.")
    assert hints(encounter, "tactic")["direct"].endswith("Against Bob: hits 0% to 95%; is hit 5% to 100%.")
    assert "%" not in str(hints(encounter, "tactic", ANN))


def test_the_odds_are_the_same_whatever_was_declared():
    seen = set()
    for tactic in ("direct", "defensive", "overwhelming-offense"):
        encounter = exchange(players_see_odds=True)
        give(encounter, do="declare", actor="bob", tactic=tactic)
        seen |= {str(hints(encounter, "tactic", viewer)) for viewer in (None, ANN)}
    assert len(seen) == 1
    assert "Against Bob" in seen.pop()


def test_the_roll_on_offer_has_its_bands_with_the_bonuses():
    encounter = opened("battle-moves", {"ann": {"kind": "pc", "stats": {"sharp": 1}}, "bob": {}})
    give(encounter, do="begin", move="cat-and-mouse", roles={"players": ["ann", "bob"]})
    give(encounter, do="terrain", features=["wall"], description="A yard")
    give(encounter, do="bonus", actor="ann", bonus="roll")
    roll = next(each for each in encounter.view()["offers"] if each["command"]["do"] == "roll")
    assert english(roll["hint"]).endswith("3 points: 42%. 2 points: 42%. 1 point: 17%.")


def test_in_a_crowd_only_the_nearest_targets_have_odds():
    crowd = {f"thug-{number}": {"at": [number + 1, 0]} for number in range(40)}
    shown = hints(opened("tactics", {"ann": {"kind": "pc", "at": [0, 0]}, **crowd}), "target")
    assert "%" in shown["thug-0"]
    assert shown["thug-39"] == ""
