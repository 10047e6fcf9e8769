"""The odds of 2d6, and the hint that they give on the offer to roll."""

from collections import Counter
from itertools import product

from phasekeeper.engine.offers import Offer
from phasekeeper.engine.report import total
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.points import points_for, roll_terms
from phasekeeper.games.shared.blind.showing import hinted
from phasekeeper.games.shared.exact import fraction, percent


def band_chances(modifier: int) -> dict[int, str]:
    """By the points that the roll gives."""
    rolls = Counter(points_for(sum(dice) + modifier) for dice in product(range(1, 7), repeat=2))
    return {points: fraction(rolls[points], rolls.total()) for points in (3, 2, 1)}


def with_odds(battle: Battle, actor: str, offer: Offer) -> Offer:
    if offer["command"]["do"] != "roll":
        return offer
    three, two, one = map(percent, band_chances(total(roll_terms(battle, actor))).values())
    return hinted(
        offer, say("3 points: {three}. 2 points: {two}. 1 point: {one}.", three=three, two=two, one=one)
    )
