"""The odds of an attack, from the cards that the viewer knows to be left."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from phasekeeper.engine.records import Frozen
from phasekeeper.games.shared.exact import fraction
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.towers.analysis.contest import Contest, Tally, Turning, tally
from phasekeeper.games.towers.analysis.later_defense import tally_after
from phasekeeper.games.towers.analysis.piles import WHOLE_DECK, Pile, pile_of
from phasekeeper.games.towers.model.attack_sums import HeartRule, Sums
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.rules.attack_cards import counted_hearts, wins_ties
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import cards_turned, keeps_worst, seen_discards
from phasekeeper.games.towers.rules.wounds import is_beaten


class Fall(NamedTuple):
    """One way that an attack can turn out, and in how many ways the cards can fall so."""

    ways: int
    hits: tuple[bool, ...]
    #: By shot.
    lethal: tuple[int, ...]
    stun: int


class Stakes(NamedTuple):
    """All that an attack's odds depend on, but for the target's wounds."""

    contest: Contest
    damage: tuple[int, ...]
    options: TowersOptions
    #: By shot, where Hearts don't count as usual, and whether the target is immune.
    hearts: tuple[HeartRule | None, ...] = ()
    immune: tuple[bool, ...] = ()
    #: The cards of each defense that is flipped first from the same deck, if that deck may run out.
    before: tuple[int, ...] = ()


class ShotOdds(Frozen, frozen=True):
    hit: str
    critical: str


class Odds(Frozen, frozen=True):
    """As exact fractions. `hit` and `critical` are of any shot. `stun` and `lethal` are means, misses included."""

    hit: str
    critical: str
    stun: str
    lethal: str
    shots: Sequence[ShotOdds]
    #: For those who may know the target's wounds.
    defeat: str | None = None


def stakes_of(
    options: TowersOptions,
    cards: tuple[int, int],
    shots: Sequence[tuple[int, int]],
    piles: tuple[Pile, Pile | None] = (WHOLE_DECK, WHOLE_DECK),
) -> Stakes:
    """`cards` and `piles` are the attack's and the defense's. A shot is its net shift and its damage."""
    attack, defense = (Turning(cards_turned(options, count), keeps_worst(options, count)) for count in cards)
    tie = 0 if wins_ties(options) else -1
    edges = tuple([shift + tie for shift, _ in shots])
    contest = Contest(attack, defense, edges, *piles, options.zero_card_hearts == "kept")
    return Stakes(contest, tuple([damage for _, damage in shots]), options)


def stakes_in(
    options: TowersOptions, cards: int, sums: Sums, piles: tuple[Pile, Pile | None] = (WHOLE_DECK, WHOLE_DECK)
) -> Stakes:
    shots = [(shot.shift - sums.defense_shift, shot.stun) for shot in sums.shots]
    return stakes_of(options, (cards, sums.defense_cards), shots, piles)._replace(
        hearts=tuple([shot.hearts for shot in sums.shots]),
        immune=tuple([bool(shot.immunity) for shot in sums.shots]),
    )


@lru_cache(maxsize=512)
def _tally(contest: Contest, before: tuple[int, ...]) -> Tally:
    return tally_after(contest, before) if before else tally(contest)


@lru_cache(maxsize=512)
def falls(stakes: Stakes) -> list[Fall]:
    options, found = stakes.options, []
    for (landed, hearts), ways in _tally(stakes.contest, stakes.before).ways.items():
        if any(stakes.immune):
            landed = tuple([hit and not immune for hit, immune in zip(landed, stakes.immune, strict=True)])
        if options.second_shot == "after-hit" and not landed[0]:
            landed = (False,) * len(landed)
        lethal, stun = [], 0
        for hit, damage, rule in zip(landed, stakes.damage, stakes.hearts or repeat(None), strict=False):
            lethal.append(counted_hearts(options, hearts, rule) if hit else 0)
            if hit:
                stun += max(damage + lethal[-1] * options.stun_per_heart, 0)
                if options.two_gun_hearts == "first-hit":
                    hearts = 0
        found.append(Fall(ways, landed, tuple(lethal), stun))
    return found


@lru_cache(maxsize=512)
def figures(stakes: Stakes) -> Odds:
    every = hit = critical = stun = lethal = 0
    shots = [[0, 0] for _ in stakes.damage]
    for fall in falls(stakes):
        every += fall.ways
        if any(fall.hits):
            hit += fall.ways
            critical += fall.ways * any(fall.lethal)
            stun += fall.ways * fall.stun
            lethal += fall.ways * sum(fall.lethal)
            for shot, landed, dealt in zip(shots, fall.hits, fall.lethal, strict=True):
                shot[0] += fall.ways * landed
                shot[1] += fall.ways * (dealt > 0)
    each = [ShotOdds(fraction(landed, every), fraction(criticals, every)) for landed, criticals in shots]
    return Odds(
        fraction(hit, every), fraction(critical, every), fraction(stun, every), fraction(lethal, every), each
    )


@lru_cache(maxsize=512)
def defeat(stakes: Stakes, stun: float, lethal: float) -> str:
    """The chance of a hit that deals that much STUN, or that much LETHAL."""
    every = enough = 0
    for fall in falls(stakes):
        every += fall.ways
        if any(fall.hits) and (fall.stun >= stun or sum(fall.lethal) >= lethal):
            enough += fall.ways
    return fraction(enough, every)


@lru_cache(maxsize=64)
def _left_after(discards: tuple[str, ...]) -> Pile:
    return WHOLE_DECK.without(pile_of(discards))


def odds_seen(play: Play, plan: AttackPlan) -> Odds | None:
    return odds_against(play, plan.actor, plan.target, plan.sums.cards, plan.sums)


def odds_against(
    play: Play,
    actor: str,
    name: str,
    cards: int,
    sums: Sums,
    before: tuple[int, ...] = (),
    damages: bool = True,
) -> Odds | None:
    """If the viewer may see them. To a player, a card turned out of sight is still in the deck.

    In an area, `before` is how many cards each earlier target takes from this one's deck.
    """
    state, options = play.state, play.state.options
    if not (play.is_gm or options.players_see_odds):
        return None
    mine, theirs = state.deck_of(actor), state.deck_of(name)
    pile = _left_after(tuple(seen_discards(play, mine)))
    defense_pile = None if theirs == mine else _left_after(tuple(seen_discards(play, theirs)))
    stakes = stakes_in(options, cards, sums, (pile, defense_pile))
    left = defense_pile.size if defense_pile else pile.size - stakes.contest.attack.cards
    if before and sum(before) + stakes.contest.defense.cards > left:
        stakes = stakes._replace(before=before)
    if not damages:
        return figures(stakes._replace(damage=(0,)))
    if not knows_values(play, name):
        # The chance of a defeat would tell how much STUN is left.
        return figures(stakes)
    target = state.combatants[name]
    stun = target.left[0] if is_beaten(options, target.kind, 0, 1) else inf
    lethal = target.left[1] if is_beaten(options, target.kind, 1, 0) else inf
    return replace(figures(stakes), defeat="1/1" if target.defeated else defeat(stakes, stun, lethal))
