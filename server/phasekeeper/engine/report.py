"""What a command did, for people. The chat card, the play-by-play and the battle report all draw this."""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from phasekeeper.engine.text import Text, say

Tone = Literal["plain", "hit", "critical", "miss", "note", "speech", "gm"]


class Term(TypedDict):
    """One number in a sum, with its cause."""

    amount: int
    cause: Text
    house: NotRequired[bool]


class Cue(TypedDict):
    """A word or a number for a virtual tabletop to float over a combatant. It says no more than its block does."""

    on: str
    kind: Literal["harm", "heal", "miss"]
    text: Text


class Line(TypedDict):
    kind: Literal["line"]
    text: Text
    tone: Tone
    #: How it came about, folded away under it, and the combatant that it tells of.
    details: NotRequired[list["Block"]]
    about: NotRequired[str]
    cue: NotRequired[Cue]


class Sum(TypedDict):
    kind: Literal["sum"]
    label: Text
    terms: list[Term]
    total: int
    cue: NotRequired[Cue]


class Cards(TypedDict):
    """`kept` lists the cards that count. `sums` explain how many were turned, and their value."""

    kind: Literal["cards"]
    label: Text
    cards: list[str]
    kept: list[str]
    sums: list[Sum]


class Dice(TypedDict):
    """`kept` lists the places of the dice that count."""

    kind: Literal["dice"]
    label: Text
    dice: list[int]
    kept: list[int]


Block: TypeAlias = Line | Sum | Cards | Dice


class Report(TypedDict):
    title: Text
    actor: str | None
    blocks: list[Block]


def term(amount: int, cause: Text, house: bool = False) -> Term:
    return {"amount": amount, "cause": cause, "house": True} if house else {"amount": amount, "cause": cause}


def total(terms: Iterable[Term]) -> int:
    amount = 0
    for each in terms:
        amount += each["amount"]
    return amount


def line(text: Text, tone: Tone = "plain", cue: Cue | None = None) -> Line:
    found: Line = {"kind": "line", "text": text, "tone": tone}
    return {**found, "cue": cue} if cue else found


def missed(combatant: str) -> Cue:
    return Cue(on=combatant, kind="miss", text=say("Miss"))


def summed(label: Text, terms: Sequence[Term], result: int | None = None) -> Sum:
    """`result` is for a sum that was then clamped."""
    return {
        "kind": "sum",
        "label": label,
        "terms": list(terms),
        "total": total(terms) if result is None else result,
    }


def report(title: Text, *blocks: Block, actor: str | None = None) -> Report:
    return {"title": title, "actor": actor, "blocks": list(blocks)}
