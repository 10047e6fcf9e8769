"""What `suggest` shares in the blind games. It may know that a choice is in, and never what it is."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import TypeVar

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.suggesting import Suggestion

T = TypeVar("T")


def luck_for(context: Context, purpose: str) -> Chance:
    return context.chance.apart(f"suggest {purpose}")


def drawn(luck: Chance, weights: Mapping[T, float | Fraction]) -> T:
    """One key, each as often as its share of the weights."""
    possible = [key for key, weight in weights.items() if weight > 0]
    marks = list(accumulate(Fraction(weights[key]) for key in possible))
    return possible[bisect(marks, Fraction(luck.fraction()) * marks[-1])]


def knows_of(context: Context, actor: str, other: str) -> bool:
    """The autopilot plays fair: another side's hidden combatants aren't there."""
    own, found = context.state.combatants[actor], context.state.combatants[other]
    return not found.hidden or found.side == own.side


def foes_of(context: Context, actor: str, among: Iterable[str]) -> list[str]:
    """Those whom it knows of, and would fight."""
    everyone = context.state.combatants
    if (side := everyone[actor].side) == "neutral":
        return []
    standing = (each for each in among if not everyone[each].is_down and knows_of(context, actor, each))
    return [each for each in standing if everyone[each].side not in (side, "neutral")]


def is_contested(context: Context, among: Iterable[str], fallen_too: bool = False) -> bool:
    """Whether two sides have someone standing."""
    found = (context.state.combatants[each] for each in among)
    return len({each.side for each in found if fallen_too or not each.is_down} - {"neutral"}) > 1


def ending(context: Context, why: Text | None = None) -> Suggestion:
    if why is None:
        victory = context.game.victory(context)
        why = victory.text if victory else say("Nobody has anyone left to fight.")
    return Suggestion(command={"do": "end-fight"}, label=say("End the fight"), why=why, automatic=False)


def nothing_to_decide(context: Context, actor: str) -> Refusal:
    return Refusal("not-allowed", say("{name} has nothing to decide now.", name=context.name(actor)))
