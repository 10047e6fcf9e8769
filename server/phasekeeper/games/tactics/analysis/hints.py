"""The odds, as hints on the offer to declare. They never read a sealed choice."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from phasekeeper.engine.offers import Offer, Option
from phasekeeper.engine.report import total
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.blind.showing import hinted
from phasekeeper.games.shared.exact import percent
from phasekeeper.games.tactics.actions.declare import explained_targets
from phasekeeper.games.tactics.analysis.dice_odds import hit_chance
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules import ranges


@lru_cache(maxsize=1024)
def _span(pools: tuple[int, int], success_on: int, worst: int, best: int) -> Text:
    low, high = (percent(hit_chance(pools, success_on, net)) for net in (worst, best))
    return low if low == high else say("{low} to {high}", low=low, high=high)


def _aim(context: TacticsContext, attacker: str, target: str) -> Callable[[list[int]], Text]:
    """Words the chance to hit with its first weapon, given what the tactics might add."""
    fighters = context.state.combatants
    weapon, lost = next(iter(fighters[attacker].weapons.values()), None), 0
    if weapon and weapon.ranged:
        cover = ranges.cover_terms(context, attacker, target)
        if cover is None:
            return lambda nets: percent(0)
        lost = total(cover) - total(ranges.distance_terms(context, attacker, target))
    pools, needed = (fighters[attacker].pool, fighters[target].pool), context.state.options.success_on
    return lambda nets: _span(pools, needed, min(nets) - lost, max(nets) - lost)


def _tactics(context: TacticsContext, actor: str, target: str, options: list[Option]) -> Iterator[Option]:
    mine, theirs, name = _aim(context, actor, target), _aim(context, target, actor), context.name(target)
    for option in options:
        row = context.pack.chart[option["value"]].values()
        hits, suffers = mine([cell.offense for cell in row]), theirs([-cell.defense for cell in row])
        odds = say("Against {name}: hits {hits}; is hit {suffers}.", name=name, hits=hits, suffers=suffers)
        yield hinted(option, odds)


def _target(context: TacticsContext, actor: str, option: Option) -> Option:
    target = option["value"]
    hits, suffers = _aim(context, actor, target)([0]), _aim(context, target, actor)([0])
    return hinted(option, say("Tactics aside, hits {hits}; is hit {suffers}.", hits=hits, suffers=suffers))


def with_odds(context: TacticsContext, offer: Offer) -> Offer:
    command, fields = offer["command"], offer["fields"]
    if command["do"] != "declare" or len(fields) == 1:
        return offer
    actor, (tactic, target, *rest) = command["actor"], fields
    # Odds for every pair of a crowd would make its view slow, and the nearest targets come first.
    targets, explained = target["options"], explained_targets(context)
    near = [_target(context, actor, option) for option in targets[:explained]]
    against = target.get("default", targets[0]["value"])
    tactic = {**tactic, "options": list(_tactics(context, actor, against, tactic["options"]))}
    return {**offer, "fields": [tactic, {**target, "options": near + targets[explained:]}, *rest]}
