"""What an exchange comes to."""

from typing import Literal

from phasekeeper.engine.records import Record
from phasekeeper.engine.report import Term
from phasekeeper.games.tactics.model.fighter import Declaration, Wound
from phasekeeper.games.tactics.model.pack import Cell

NoAttack = Literal["held", "no-target", "no-line-of-fire"]


class ComparedTerms(Record):
    offense: list[Term]
    cover: list[Term]
    defense: list[Term]
    #: On a hit.
    severity: list[Term] | None = None


class Comparison(Record):
    """One attack."""

    target: str
    weapon: str | None
    protagonist: str
    #: The protagonist's.
    cell: Cell
    distance: int
    #: After tactic and distance, but before `cover`.
    offense: int
    cover: int
    defense: int
    margin: int
    hit: bool
    severity: int | None
    wound: Wound | None
    #: It is `out` only because of the serious wounds before it.
    worsened: bool
    #: Of these two.
    controls_range: str | None
    terms: ComparedTerms


class UnseenHit(Record):
    target: str
    wound: Wound | None


class RangeControl(Record):
    #: In listed order.
    pair: tuple[str, str]
    #: None on a tie.
    controls_range: str | None


class Exchange(Record):
    exchange: int
    choices: dict[str, Declaration]
    dice: dict[str, list[int]]
    successes: dict[str, int]
    #: Of them all. `ranges` has each pair's.
    controls_range: str | None
    attacks: dict[str, Comparison | None]
    no_attack: dict[str, NoAttack]
    ranges: list[RangeControl] | None = None
    #: For a player: wounds from hidden fighters, with nothing of who gave them.
    unseen: list[UnseenHit] | None = None
