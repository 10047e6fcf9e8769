"""The odds of a 99 Towers attack, from the cards that the viewer knows to be left."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import NamedTuple

from phasekeeper.analysis.contest import Contest, Turning, tally
from phasekeeper.analysis.exact import fraction
from phasekeeper.analysis.piles import WHOLE_DECK, Pile, pile_of
from phasekeeper.engine.context import Context
from phasekeeper.engine.report import total
from phasekeeper.engine.ruleset import RuleSet
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.towers.attack import counted_hearts, hits
from phasekeeper.games.towers.attack_plan import AttackPlan
from phasekeeper.games.towers.flips import cards_turned, keeps_worst
from phasekeeper.games.towers.queries import query_commands
from phasekeeper.games.towers.state import Combatant, Fight, deck_of, fight_of
from phasekeeper.games.towers.view import seen_discards
from phasekeeper.games.towers.wounds import is_beaten

#: The options that say what a hit comes to, once the cards have fallen.
_SCORING = ("hearts", "stun_per_heart", "second_shot", "two_gun_hearts")


class Outcome(NamedTuple):
    ways: int
    hits: tuple[bool, ...]
    #: By shot.
    lethal: tuple[int, ...]
    stun: int


class Stakes(NamedTuple):
    """All that an attack's odds depend on, but for the target's wounds."""

    contest: Contest
    damage: tuple[int, ...]
    scoring: tuple[object, ...]


def stakes_of(
    options: Json,
    cards: tuple[int, int],
    shots: Sequence[tuple[int, int]],
    piles: tuple[Pile, Pile | None] = (WHOLE_DECK, WHOLE_DECK),
) -> Stakes:
    """`cards` and `piles` are the attack's and the defense's. A shot is its net shift and its damage."""
    attack, defense = (Turning(cards_turned(options, count), keeps_worst(options, count)) for count in cards)
    tie = 0 if hits(options, 0, 0) else -1
    edges = tuple([shift + tie for shift, _ in shots])
    contest = Contest(attack, defense, edges, *piles, options["zero_card_hearts"] == "kept")
    return Stakes(
        contest, tuple([damage for _, damage in shots]), tuple([options[name] for name in _SCORING])
    )


def planned_stakes(options: Json, plan: AttackPlan, piles: tuple[Pile, Pile | None]) -> Stakes:
    against = total(plan.defense_shifts)
    shots = [(total(shot.shifts) - against, total(shot.damage)) for shot in plan.shots]
    return stakes_of(options, (total(plan.flips), total(plan.defense_flips)), shots, piles)


_tally = lru_cache(maxsize=512)(tally)


@lru_cache(maxsize=512)
def outcomes(stakes: Stakes) -> list[Outcome]:
    options: Json = dict(zip(_SCORING, stakes.scoring, strict=True))
    found = []
    for (landed, hearts), ways in _tally(stakes.contest).ways.items():
        if options["second_shot"] == "after-hit" and not landed[0]:
            landed = (False,) * len(landed)
        hearts, lethal, stun = counted_hearts(options, hearts), [], 0
        for hit, damage in zip(landed, stakes.damage, strict=True):
            lethal.append(hearts if hit else 0)
            if hit:
                stun += max(damage + hearts * options["stun_per_heart"], 0)
                if options["two_gun_hearts"] == "first-hit":
                    hearts = 0
        found.append(Outcome(ways, landed, tuple(lethal), stun))
    return found


@lru_cache(maxsize=512)
def figures(stakes: Stakes) -> Json:
    """`hit` and `critical` are of any shot. `stun` and `lethal` are the mean dealt, misses included."""
    every = hit = critical = stun = lethal = 0
    shots = [[0, 0] for _ in stakes.damage]
    for outcome in outcomes(stakes):
        every += outcome.ways
        if any(outcome.hits):
            hit += outcome.ways
            critical += outcome.ways * any(outcome.lethal)
            stun += outcome.ways * outcome.stun
            lethal += outcome.ways * sum(outcome.lethal)
            for shot, landed, dealt in zip(shots, outcome.hits, outcome.lethal, strict=True):
                shot[0] += outcome.ways * landed
                shot[1] += outcome.ways * (dealt > 0)
    return {
        "hit": fraction(hit, every),
        "critical": fraction(critical, every),
        "stun": fraction(stun, every),
        "lethal": fraction(lethal, every),
        "shots": [{"hit": fraction(hit, every), "critical": fraction(each, every)} for hit, each in shots],
    }


@lru_cache(maxsize=512)
def defeat(stakes: Stakes, stun: float, lethal: float) -> str:
    """The chance of a hit that deals that much STUN, or that much LETHAL."""
    every = enough = 0
    for outcome in outcomes(stakes):
        every += outcome.ways
        if any(outcome.hits) and (outcome.stun >= stun or sum(outcome.lethal) >= lethal):
            enough += outcome.ways
    return fraction(enough, every)


def _enough(fight: Fight, target: Combatant) -> tuple[float, float]:
    """The STUN that would defeat it, and the LETHAL."""
    by_stun = is_beaten(fight, {**target, "stun": 0, "lethal": 1})
    by_lethal = is_beaten(fight, {**target, "stun": 1, "lethal": 0})
    return target["stun"] if by_stun else inf, target["lethal"] if by_lethal else inf


@lru_cache(maxsize=64)
def _left_after(discards: tuple[str, ...]) -> Pile:
    return WHOLE_DECK.without(pile_of(discards))


def attack_odds(context: Context, plan: AttackPlan) -> Json:
    """To a player, a card turned out of sight is still in the deck."""
    fight = fight_of(context)
    mine, theirs = deck_of(fight, plan.actor), deck_of(fight, plan.target)
    pile = _left_after(tuple(seen_discards(context, mine)))
    defense_pile = None if theirs == mine else _left_after(tuple(seen_discards(context, theirs)))
    stakes = planned_stakes(fight["options"], plan, (pile, defense_pile))
    if not knows_values(context, plan.target):
        # The chance of a defeat would tell how much STUN is left.
        return dict(figures(stakes))
    target = fight["combatants"][plan.target]
    beaten = "1/1" if target["defeated"] else defeat(stakes, *_enough(fight, target))
    return figures(stakes) | {"defeat": beaten}


def with_odds(rules: RuleSet) -> RuleSet:
    """99 Towers, with odds in its previews and surveys."""
    return replace(rules, commands={**rules.commands, **query_commands(attack_odds)})
