import random
from fractions import Fraction

import icepool
import pytest

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.games.shared.exact import fraction, percent
from phasekeeper.games.towers.analysis import contest
from phasekeeper.games.towers.analysis.odds import figures, stakes_of
from phasekeeper.games.towers.analysis.piles import pile_of
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.rules import flips
from scripts.benchmarks.odds import with_icepool
from tests.analysis.oracle import as_sums, deck_with, played_out
from tests.towers.table import npc, pc, started

SHOT = {"do": "attack", "actor": "ann", "target": "bob", "weapon": "right"}
CHOICES = {
    "attack_tie": ("attacker", "defender"),
    "hearts": ("each", "once"),
    "stun_per_heart": (0, 2),
    "zero_cards": ("keep-worst", "keep-worst", "one-card"),
    "zero_card_hearts": ("kept", "any"),
    "second_shot": ("always", "after-hit"),
    "two_gun_hearts": ("first-hit", "each-hit"),
    "defeat": ("anyone", "npcs-only"),
}


def duel(one_deck=False, options=None, **bob):
    """Ann flips 3 cards with one gun or both, and her left gun is cheap. Bob flips 1."""
    guns = {"right": "heavy-pistol", "left": {"type": "pistol", "keywords": ["cheap"]}}
    ann = pc(0, SS=2, weapons=guns, traits=["two-guns-blazing", "ambidexterity"])
    ann["kind"] = "npc" if one_deck else "pc"
    return started({"ann": ann, "bob": npc(4, **bob)}, options=options or {})


def leave(table, left, deck=FULL_DECK):
    state = table.encounter.state
    decks = {name: deck_with(each, deck) for name, each in left.items()}
    table.encounter.state = state | {"decks": state["decks"] | decks}


def odds(table, command=SHOT, by=None):
    return table.do("preview", by=by, command=command).get("odds")


def flipping(attack, defense, shift=0, two_guns=False):
    modifiers = [
        {"name": "Test", "flip": attack - 3, "shift": shift},
        {"name": "Test", "flip": defense - 1, "on": "defense"},
    ]
    return SHOT | {"modifiers": modifiers} | ({"second": "left"} if two_guns else {})


def random_case(chance):
    options = {name: chance.choice(values) for name, values in CHOICES.items()}
    bob = {"ER": chance.choice((0, 7, 9)), "STUN": chance.choice((1, 8, 15)), "LETHAL": chance.randint(1, 3)}
    one_deck = chance.random() < 0.5
    return one_deck, duel(one_deck, options, kind=chance.choice(("npc", "major")), **bob)


CLOSE_CARDS = ("5C", "5H", "6H", "6S", "7D", "7H", "8H", "KS", "AH")


@pytest.mark.parametrize("seed", range(60))
def test_odds_are_what_the_rules_give_over_every_order_and_reshuffle(seed, small_deck):
    chance = random.Random(seed)
    one_deck, table = random_case(chance)
    deck = tuple(chance.sample(CLOSE_CARDS, 4))
    left = {name: chance.sample(deck, chance.randint(0, 3)) for name in ("gm", "ann")[: 2 - one_deck]}
    attack = chance.choice((-1, 0, 0, 1, 2, 2, 3, 3))
    command = flipping(attack, chance.randint(0, 2), chance.randint(-2, 2), chance.random() < 0.7)
    leave(table, left, deck)
    small_deck(deck)
    assert as_sums(odds(table, command)) == played_out(table.encounter, command, left, deck)


@pytest.mark.parametrize(
    ("attack", "defense", "shift", "two_guns"), [(3, 1, -1, True), (3, 2, 0, False), (-1, 0, 1, False)]
)
def test_one_deck_with_the_last_five_cards(attack, defense, shift, two_guns):
    table, left = duel(one_deck=True, STUN=9), {"gm": ["5C", "5H", "6H", "7D", "8H"]}
    leave(table, left)
    command = flipping(attack, defense, shift, two_guns)
    assert as_sums(odds(table, command)) == played_out(table.encounter, command, left)


def test_only_the_flip_in_progress_stays_out_of_a_whole_decks_reshuffle():
    table, left = duel(), {"ann": ["9H", "2C"], "gm": ["10S", "AS"]}
    leave(table, left)

    def each_on_top(shuffled):
        return [shuffled[place:] + shuffled[:place] for place in range(len(shuffled))]

    found = odds(table)
    assert as_sums(found) == played_out(table.encounter, SHOT, left, shuffles=each_on_top)
    # Of the 50 others, 20 match the ten and 4 the ace. The nine makes every hit critical.
    assert found["hit"] == found["critical"] == "6/25"


def test_hit_with_each_number_of_hearts_agrees_with_icepool():
    counted = contest.tally(stakes_of(TowersOptions(), (4, 3), [(0, 0)]).contest)
    ours = {(hits[0], hearts): Fraction(ways, counted.total) for (hits, hearts), ways in counted.ways.items()}
    assert ours == with_icepool()


@pytest.mark.parametrize(("attack", "defense", "shift"), [(1, 1, 0), (5, 0, -3), (-2, 2, 4), (26, 26, -1)])
def test_hit_from_part_used_decks_agrees_with_icepool(attack, defense, shift):
    chance = random.Random(attack)
    left = [chance.sample(FULL_DECK, 30) for _ in range(2)]

    def kept(pile, count):
        deck = icepool.Deck([flips.VALUES[card] for card in pile])
        return (deck.deal(count).highest(1) if count > 0 else deck.deal(2 - count).lowest(1)).sum()

    expected = (kept(left[0], attack) + shift >= kept(left[1], defense)).probability(True)
    stakes = stakes_of(TowersOptions(), (attack, defense), [(shift, 0)], tuple(map(pile_of, left)))
    assert Fraction(figures(stakes).hit) == expected


def test_the_largest_flips_on_one_deck_count_every_way_once():
    stakes = stakes_of(TowersOptions(), (26, 26), [(100, 1), (100, 1)], (pile_of(FULL_DECK[:51]), None))
    assert figures(stakes).stun == "2/1"
    assert figures(stakes).lethal == fraction(26 * 13, 51)


def test_players_get_odds_only_if_allowed_and_no_chance_of_defeat_from_hidden_wounds():
    table = duel()
    assert odds(table, by="ann") is None
    assert "odds" not in table.do("survey", "ann", by="ann")["targets"]["bob"]["weapons"]["right"]
    table.do("options", players_see_odds=True)
    assert odds(table, by="ann") == {key: value for key, value in odds(table).items() if key != "defeat"}
    table.do("options", players_see_npc_values=True)
    assert odds(table, by="ann") == odds(table)
    assert table.do("survey", "ann")["targets"]["bob"]["weapons"]["right"]["odds"] == odds(table)


def test_a_players_odds_say_nothing_of_cards_turned_out_of_sight():
    table = duel(options={"players_see_odds": True})
    for_player, for_gm = odds(table, by="ann"), odds(table)
    table.do("add", "lurker", **npc(20, hidden=True, reserve=True, N=2))
    table.do("join", "lurker", flips={"gm": ["AS", "AC"]})
    assert odds(table, by="ann") == for_player
    assert Fraction(odds(table)["hit"]) > Fraction(for_gm["hit"])


def test_certainty_is_a_fraction_too_and_nothing_else_is_shown_as_it():
    assert [fraction(0, 7), fraction(7, 7), fraction(6, 8)] == ["0/1", "1/1", "3/4"]
    shown = [percent(each) for each in ("0/1", "1/200", "1/3", "199/200", "1/1")]
    assert shown == ["0%", "<1%", "33%", ">99%", "100%"]
