"""Each target's odds in an area, against playing the power with every order of the cards."""

import random
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from tests.analysis.oracle import as_sums, outcomes, played_out
from tests.analysis.test_attack_odds import CHOICES, CLOSE_CARDS, SHOT, leave
from tests.towers.table import npc, pc, started

CAST = {"do": "blast", "actor": "ann", "at": [3, 5]}


def blast(chance):
    """Three targets, who may draw on the caster's deck or on their own."""
    power = {"kind": "power", "cost": 5, "range": 9, "area": {"burst": 1}, "attack": "SA", "keywords": "fire"}
    power |= {"damage": 7} if chance.random() < 0.8 else {"inflict": "dazed"}
    traits = {
        "fireproof": {"effects": {"immune": "fire"}},
        "nimble": {"effects": {"defense_shift": 1}},
        "vicious": {"effects": {"heart_pairs": 1, "extra_hearts": 1}},
    }
    ann = pc(0, SA=chance.randint(0, 2), powers=["blast"], kind=chance.choice(("pc", "npc")))
    cast = {"ann": ann | {"traits": ["vicious"][: chance.randint(0, 1)]}}
    for place, name in enumerate("xyz"):
        figures = {"PD": chance.randint(0, 2), "STUN": chance.choice((1, 8)), "LETHAL": chance.randint(1, 3)}
        cast[name] = npc(3, 4 + place, traits=chance.choice([[], [], ["nimble"], ["fireproof"]]), **figures)
    options = {name: chance.choice(values) for name, values in CHOICES.items()}
    pack = {"actions": {"blast": power}, "traits": traits, "keywords": {"fire": {}}}
    return started(cast, options=options, packs=[pack])


def by_target(table, left, deck):
    sums = defaultdict(Counter)
    for result, share in outcomes(table.encounter, CAST, left, deck):
        for each in (each for each in result["power"]["targets"] if "defense" in each):
            found = sums[each["target"]]
            for key, value in (("hit", each["hit"]), ("critical", bool(each.get("lethal")))):
                found[key] += share * value
                found[key, 0] += share * value
            for key, field in (("stun", "stun"), ("lethal", "lethal"), ("defeat", "defeated")):
                found[key] += share * each.get(field, 0)
    return {name: +found for name, found in sums.items()}


@pytest.mark.parametrize("seed", range(30))
def test_each_targets_odds_hold_over_every_order_and_reshuffle(seed, small_deck):
    chance = random.Random(seed)
    table, deck = blast(chance), tuple(chance.sample(CLOSE_CARDS, 4))
    left = {name: chance.sample(deck, chance.randint(1, 3)) for name in table.encounter.state["decks"]}
    leave(table, left, deck)
    small_deck(deck)
    targets = table.do("preview", command=CAST)["power"]["targets"]
    told = {each["target"]: as_sums(each["odds"]) for each in targets if "odds" in each}
    assert told == by_target(table, left, deck)


def test_a_later_target_meets_the_reshuffled_deck_and_not_the_cards_now_left():
    power = {"kind": "power", "cost": 5, "range": 9, "area": {"burst": 1}, "attack": "SA", "damage": 7}
    cast = {"ann": pc(0, SA=1, powers=["blast"]), "x": npc(3, 4), "y": npc(3, 5)}
    table = started(cast, packs=[{"actions": {"blast": power}}])
    leave(table, {"ann": ["8C"], "gm": ["AS"]})
    first, second = table.do("preview", command=CAST)["power"]["targets"]
    # Seven values of four suits are 8 or less.
    assert (Fraction(first["odds"]["hit"]), Fraction(second["odds"]["hit"])) == (0, Fraction(28, 52))


@pytest.mark.parametrize("effect", [{"heart_pairs": 1}, {"extra_hearts": 2}, {"pierce": 2}])
@pytest.mark.parametrize("immune", [[], ["fire"]])
def test_a_weapons_odds_count_talents_and_immunity(effect, immune):
    pack = {
        "keywords": {"fire": {}},
        "traits": {"mine": {"effects": effect}, "his": {"effects": {"immune": immune}}},
    }
    guns = {"right": {"type": "pistol", "keywords": ["fire"]}, "left": "pistol"}
    ann = pc(0, SS=2, weapons=guns, traits=["mine", "two-guns-blazing", "ambidexterity"])
    table = started({"ann": ann, "bob": npc(4, ER=3, LETHAL=3, traits=["his"])}, packs=[pack])
    left, command = {"ann": ["5H", "6H", "7D", "8H"], "gm": ["5C", "7S", "KS"]}, SHOT | {"second": "left"}
    leave(table, left)
    assert as_sums(table.do("preview", command=command)["odds"]) == played_out(table.encounter, command, left)
