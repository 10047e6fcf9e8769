"""Odds at the table for the blind games, as hints on their offers. They never read a sealed choice."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias, TypeVar

from phasekeeper.analysis.dice_odds import band_chances, hit_chance
from phasekeeper.analysis.exact import percent
from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Offer, Option
from phasekeeper.engine.report import total
from phasekeeper.engine.ruleset import RuleSet
from phasekeeper.engine.text import Text, say
from phasekeeper.games.battle_moves.budget import roll_terms
from phasekeeper.games.battle_moves.play import play_with
from phasekeeper.games.tactics import chart, ranges
from phasekeeper.games.tactics.offers import explained_targets
from phasekeeper.games.tactics.state import Cell, fighters_of

Hinted = TypeVar("Hinted", Offer, Option)
#: For each tactic, its cell against every other.
_Chart: TypeAlias = dict[str, list[Cell]]


def _hinted(shown: Hinted, odds: Text) -> Hinted:
    copy = shown.copy()
    copy["hint"] = say("{hint} {odds}", hint=shown["hint"], odds=odds) if "hint" in shown else odds
    return copy


@lru_cache(maxsize=1024)
def _span(pools: tuple[int, int], success_on: int, worst: int, best: int) -> Text:
    low, high = (percent(hit_chance(pools, success_on, net)) for net in (worst, best))
    return low if low == high else say("{low} to {high}", low=low, high=high)


def _aim(context: Context, attacker: str, target: str) -> Callable[[list[int]], Text]:
    """Words the chance to hit with its first weapon, given what the tactics might add."""
    fighters = fighters_of(context)
    weapon, lost = next(iter(fighters[attacker]["weapons"].values()), None), 0
    if weapon and weapon["ranged"]:
        cover = ranges.cover_terms(context, attacker, target)
        if cover is None:
            return lambda nets: percent(0)
        lost = total(cover) - total(ranges.distance_terms(context, attacker, target))
    pools, needed = (
        (fighters[attacker]["pool"], fighters[target]["pool"]),
        context.state["options"]["success_on"],
    )
    return lambda nets: _span(pools, needed, min(nets) - lost, max(nets) - lost)


def _tactics(
    context: Context, actor: str, target: str, options: list[Option], cells: _Chart
) -> Iterator[Option]:
    mine, theirs = _aim(context, actor, target), _aim(context, target, actor)
    for option in options:
        row = cells[option["value"]]
        hits, suffers = mine([cell["offense"] for cell in row]), theirs([-cell["defense"] for cell in row])
        name = context.name(target)
        yield _hinted(
            option,
            say("Against {name}: hits {hits}; is hit {suffers}.", name=name, hits=hits, suffers=suffers),
        )


def _target(context: Context, actor: str, option: Option) -> Option:
    hits, suffers = _aim(context, actor, option["value"])([0]), _aim(context, option["value"], actor)([0])
    return _hinted(option, say("Tactics aside, hits {hits}; is hit {suffers}.", hits=hits, suffers=suffers))


def _declarations(context: Context, offers: list[Offer]) -> Iterator[Offer]:
    pack = context.state["pack"]
    cells = {mine: [chart.cell(pack, mine, theirs) for theirs in pack["tactics"]] for mine in pack["tactics"]}
    # Odds for every pair of a crowd would make its view slow, and the nearest targets come first.
    explained = explained_targets(context)
    for offer in offers:
        fields = {field["name"]: field for field in offer["fields"]}
        if offer["command"]["do"] != "declare" or "target" not in fields:
            yield offer
            continue
        actor, targets = offer["command"]["actor"], fields["target"]["options"]
        tactics = _tactics(context, actor, targets[0]["value"], fields["tactic"]["options"], cells)
        near = [_target(context, actor, option) for option in targets[:explained]]
        fields["tactic"] = {**fields["tactic"], "options": list(tactics)}
        fields["target"] = {**fields["target"], "options": near + targets[explained:]}
        yield {**offer, "fields": list(fields.values())}


def _roll(context: Context, offer: Offer) -> Offer:
    actor = offer["command"]["actor"]
    play = play_with(context, actor)
    assert play
    three, two, one = map(percent, band_chances(total(roll_terms(play, actor))).values())
    return _hinted(
        offer, say("3 points: {three}. 2 points: {two}. 1 point: {one}.", three=three, two=two, one=one)
    )


def _rolls(context: Context, offers: list[Offer]) -> Iterator[Offer]:
    return (_roll(context, offer) if offer["command"]["do"] == "roll" else offer for offer in offers)


def _with_odds(rules: RuleSet, add: Callable[[Context, list[Offer]], Iterator[Offer]]) -> RuleSet:
    def offers(context: Context) -> list[Offer]:
        allowed = context.is_gm or context.state["options"]["players_see_odds"]
        return list(add(context, rules.offers(context))) if allowed else rules.offers(context)

    return replace(rules, offers=offers)


def with_exchange_odds(rules: RuleSet) -> RuleSet:
    return _with_odds(rules, _declarations)


def with_roll_odds(rules: RuleSet) -> RuleSet:
    return _with_odds(rules, _rolls)
