"""Odds at the table for the blind games, as hints on their offers. They never read a sealed choice."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from phasekeeper.analysis.dice_odds import band_chances, hit_chance
from phasekeeper.analysis.exact import percent
from phasekeeper.core.context import Context
from phasekeeper.core.offers import Field, Offer, Option
from phasekeeper.core.report import total
from phasekeeper.core.ruleset import RuleSet
from phasekeeper.core.text import Text, say
from phasekeeper.rules.battle_moves.budget import roll_terms
from phasekeeper.rules.battle_moves.play import play_with
from phasekeeper.rules.tactics import chart, ranges
from phasekeeper.rules.tactics.state import fighters_of

Hinted = TypeVar("Hinted", Offer, Option)


def _hinted(shown: Hinted, odds: Text) -> Hinted:
    copy = shown.copy()
    copy["hint"] = say("{hint} {odds}", hint=shown["hint"], odds=odds) if "hint" in shown else odds
    return copy


def _chances(context: Context, attacker: str, target: str, nets: list[int]) -> Text:
    """To hit with its first weapon, from the worst to the best that these `nets` of tactics allow."""
    fighters = fighters_of(context)
    weapon, lost = next(iter(fighters[attacker]["weapons"].values()), None), 0
    if weapon and weapon["ranged"]:
        cover = ranges.cover_terms(context, attacker, target)
        if cover is None:
            return percent(0)
        lost = total(cover) - total(ranges.distance_terms(context, attacker, target))
    pools, needed = (
        (fighters[attacker]["pool"], fighters[target]["pool"]),
        context.state["options"]["success_on"],
    )
    low, high = (percent(hit_chance(pools, needed, net - lost)) for net in (min(nets), max(nets)))
    return low if low == high else say("{low} to {high}", low=low, high=high)


def _tactic_odds(context: Context, actor: str, target: str, tactic: str) -> Text:
    pack = context.state["pack"]
    cells = [chart.cell(pack, tactic, theirs) for theirs in pack["tactics"]]
    return say(
        "Hits {name} {hits}; is hit {suffers}.",
        name=context.name(target),
        hits=_chances(context, actor, target, [cell["offense"] for cell in cells]),
        suffers=_chances(context, target, actor, [-cell["defense"] for cell in cells]),
    )


def _target_odds(context: Context, actor: str, target: str) -> Text:
    hits, suffers = _chances(context, actor, target, [0]), _chances(context, target, actor, [0])
    return say("Tactics aside, hits {hits}; is hit {suffers}.", hits=hits, suffers=suffers)


def _declare(context: Context, offer: Offer) -> Offer:
    actor, fields = offer["command"]["actor"], {field["name"]: field for field in offer["fields"]}
    if "target" not in fields:
        return offer

    def hint_options(field: Field, odds: Callable[[str], Text]) -> None:
        fields[field["name"]] = {
            **field,
            "options": [_hinted(each, odds(each["value"])) for each in field["options"]],
        }

    first = fields["target"]["options"][0]["value"]
    hint_options(fields["tactic"], lambda tactic: _tactic_odds(context, actor, first, tactic))
    hint_options(fields["target"], lambda target: _target_odds(context, actor, target))
    return {**offer, "fields": list(fields.values())}


def _roll(context: Context, offer: Offer) -> Offer:
    actor = offer["command"]["actor"]
    play = play_with(context, actor)
    assert play
    three, two, one = map(percent, band_chances(total(roll_terms(play, actor))).values())
    return _hinted(
        offer, say("3 points: {three}. 2 points: {two}. 1 point: {one}.", three=three, two=two, one=one)
    )


def _with_odds(rules: RuleSet, do: str, add: Callable[[Context, Offer], Offer]) -> RuleSet:
    def offers(context: Context) -> list[Offer]:
        found = rules.offers(context)
        if not (context.is_gm or context.state["options"]["players_see_odds"]):
            return found
        return [add(context, offer) if offer["command"]["do"] == do else offer for offer in found]

    return replace(rules, offers=offers)


def with_exchange_odds(rules: RuleSet) -> RuleSet:
    return _with_odds(rules, "declare", _declare)


def with_roll_odds(rules: RuleSet) -> RuleSet:
    return _with_odds(rules, "roll", _roll)
