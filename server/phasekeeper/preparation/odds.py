"""The exact odds of each game, away from any fight. Each takes what its command's flags give."""

from collections.abc import Sequence

from phasekeeper.engine import limits
from phasekeeper.engine.records import plain, typed
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import Anything, Flag, Whole, Word, cards
from phasekeeper.formats.games import game_named
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.formats.schema import Shape
from phasekeeper.games.battle_moves.analysis.odds import band_chances
from phasekeeper.games.shared.exact import fraction
from phasekeeper.games.shared.packs import entry_in
from phasekeeper.games.tactics.analysis.dice_odds import hit_chance, wound_chances
from phasekeeper.games.tactics.analysis.strategy import best_mix
from phasekeeper.games.tactics.game import GAME as TACTICS
from phasekeeper.games.tactics.model.options import TacticsOptions
from phasekeeper.games.tactics.model.pack import Cell, ChartedPack
from phasekeeper.games.towers.analysis.odds import defeat, figures, stakes_of
from phasekeeper.games.towers.analysis.piles import WHOLE_DECK, Pile, pile_of
from phasekeeper.games.towers.model.options import TowersOptions

FEWEST_CARDS = 2 - limits.CARDS_IN_A_FLIP
_BANDS = {3: "10+", 2: "7-9", 1: "6-"}


class _Attack(Shape):
    attack = Whole(FEWEST_CARDS, limits.CARDS_IN_A_FLIP, required=True)
    defense = Whole(FEWEST_CARDS, limits.CARDS_IN_A_FLIP, required=True)
    attack_shift = Whole(load_default=0)
    defense_shift = Whole(load_default=0)
    two_guns = Flag(load_default=False)
    damage = Whole(load_default=None)
    stun = Whole(1, 10**18, load_default=None)
    lethal = Whole(1, 10**18, load_default=None)
    attack_discards = cards(load_default=None)
    defense_discards = cards(load_default=None)
    one_deck = Flag(load_default=False)
    options = Anything(load_default=dict)


class _Exchange(Shape):
    pool = Whole(0, limits.DICE_IN_A_ROLL, required=True)
    their_pool = Whole(0, limits.DICE_IN_A_ROLL, required=True)
    tactic = Word(load_default="direct")
    their_tactic = Word(load_default="direct")
    penalty = Whole(load_default=0)
    their_penalty = Whole(load_default=0)
    damage = Whole(load_default=None)
    options = Anything(load_default=dict)


class _Roll(Shape):
    modifier = Whole(load_default=0)


_ATTACK, _EXCHANGE, _ROLL = _Attack(), _Exchange(), _Roll()


def _options(rules: str, given: Json) -> Json:
    game = game_named(rules)
    return game.default_options | game.options.check(given["options"], ("options",))


def _left_after(discards: Sequence[str] | None) -> Pile:
    return WHOLE_DECK.without(pile_of(discards)) if discards else WHOLE_DECK


def attack_odds(asked: Json) -> Json:
    given = _ATTACK.check(asked)
    if given["one_deck"] and given["defense_discards"]:
        raise InvalidInput([Fault((), "With one deck, give its discards as the attack's.")])
    if given["stun"] and given["damage"] is None:
        raise InvalidInput([Fault((), "The target's STUN counts only if the damage is given too.")])
    shot = (given["attack_shift"] - given["defense_shift"], given["damage"] or 0)
    stakes = stakes_of(
        typed(_options("99-towers", given), TowersOptions),
        (given["attack"], given["defense"]),
        [shot] * (2 if given["two_guns"] and given["attack"] >= 2 else 1),
        (
            _left_after(given["attack_discards"]),
            None if given["one_deck"] else _left_after(given["defense_discards"]),
        ),
    )
    found: Json = plain(figures(stakes))
    if given["damage"] is None:
        del found["stun"]
    if given["stun"] or given["lethal"]:
        found["defeat"] = defeat(stakes, given["stun"] or float("inf"), given["lethal"] or float("inf"))
    return found


def usual_chart() -> ChartedPack:
    return TACTICS.compile(builtin_pack("tactics"))


def exchange_odds(asked: Json) -> Json:
    given, pack = _EXCHANGE.check(asked), usual_chart()
    options = typed(_options("tactics", given), TacticsOptions)
    pools, penalties = (given["pool"], given["their_pool"]), (given["penalty"], given["their_penalty"])

    def pair(cell: Cell) -> Json:
        net, their_net = cell.offense - penalties[0], -cell.defense - penalties[1]
        found = {
            "hit": hit_chance(pools, options.success_on, net),
            "be_hit": hit_chance((pools[1], pools[0]), options.success_on, their_net),
        }
        return (
            found if given["damage"] is None else found | wound_chances(options, pools, net, given["damage"])
        )

    for key in ("tactic", "their_tactic"):
        entry_in(pack.tactics, given[key], say("tactic"))
    grid = {mine: {theirs: pair(cell) for theirs, cell in row.items()} for mine, row in pack.chart.items()}
    mix = best_mix(pack, pools, options.success_on, penalties)
    return grid[given["tactic"]][given["their_tactic"]] | {
        "grid": grid,
        "strategy": {tactic: fraction(*share.as_integer_ratio()) for tactic, share in mix.shares.items()},
        "advantage": fraction(*mix.advantage.as_integer_ratio()),
    }


def roll_odds(asked: Json) -> Json:
    return {_BANDS[points]: chance for points, chance in band_chances(_ROLL.check(asked)["modifier"]).items()}
