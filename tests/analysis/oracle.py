"""The slow, obvious way to an attack's odds: play it through the rules with every order of the cards."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.engine.chance import Chance
from phasekeeper.engine.records import clone, plain
from tests.towers.table import GAME


class Unscripted(Exception):
    """A shuffle was asked for that the script doesn't have."""


class Scripted(Chance):
    def __init__(self, orders):
        super().__init__()
        self.orders = list(orders)

    def shuffled(self, cards):
        if not self.orders:
            raise Unscripted(cards)
        return list(self.orders.pop(0))


def deck_with(left, deck=FULL_DECK):
    gone = [card for card in deck if card not in left]
    return {"order": [*gone, *left], "drawn": len(gone)}


def _results(fight, state, command, shuffles, script=(), weight=Fraction(1)):
    try:
        play = fight.seen_by(None, clone(state))
        play.chance = Scripted(script)
        yield plain(play.read_command(command).run(play)), weight
    except Unscripted as need:
        orders = list(shuffles(need.args[0]))
        for order in orders:
            yield from _results(fight, state, command, shuffles, (*script, order), weight / len(orders))


def outcomes(encounter, command, left, deck=FULL_DECK, shuffles=permutations):
    """Each result with its chance. `left` has the cards in each deck, and `shuffles` a reshuffle's orders."""
    starts = list(product(*map(permutations, left.values())))
    for orders in starts:
        decks = {name: deck_with(order, deck) for name, order in zip(left, orders, strict=True)}
        state = encounter.state | {"decks": encounter.state["decks"] | decks}
        for result, weight in _results(encounter.context(), GAME.rules.read_state(state), command, shuffles):
            yield result, weight / len(starts)


def played_out(encounter, command, left, deck=FULL_DECK, shuffles=permutations):
    sums = Counter()
    for result, share in outcomes(encounter, command, left, deck, shuffles):
        shots = result["attack"]["shots"]
        sums["defeat"] += share * result["attack"]["defeated"]
        for key in ("hit", "critical"):
            sums[key] += share * any(shot[key] for shot in shots)
            for number, shot in enumerate(shots):
                sums[key, number] += share * shot[key]
        for key in ("stun", "lethal"):
            sums[key] += share * sum(shot[key] for shot in shots)
    return +sums


def as_sums(odds):
    """Odds in the shape that `played_out` gives."""
    sums = Counter({key: Fraction(value) for key, value in odds.items() if key != "shots"})
    for number, shot in enumerate(odds["shots"]):
        sums.update({(key, number): Fraction(value) for key, value in shot.items()})
    return +sums
