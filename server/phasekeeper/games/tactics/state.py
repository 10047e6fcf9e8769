"""What a fight of tactical exchanges keeps, and what an exchange comes to."""

from typing import Literal, TypedDict

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Term
from phasekeeper.games.shared.roster import Identity

Wound = Literal["shaken", "serious", "out"]
Basis = Literal["source", "inferred", "house"]


class Weapon(TypedDict):
    damage: int
    ranged: bool


class Wounds(TypedDict):
    shaken: int
    serious: int


class Declaration(TypedDict):
    tactic: str
    target: str | None
    attack: bool
    #: None for bare hands.
    weapon: str | None


class Fighter(Identity):
    pool: int
    armor: int
    weapons: dict[str, Weapon]
    wounds: Wounds
    out: bool
    #: What it declared in the last exchange.
    revealed: Declaration | None


class Cell(TypedDict):
    """The net modifiers of one tactic against another."""

    offense: int
    defense: int
    basis: Basis


class Attack(TypedDict):
    target: str
    weapon: str | None
    protagonist: str
    #: The protagonist's.
    cell: Cell
    distance: int
    #: After tactic and distance; `cover` stands beside it.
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
    #: The causes of `offense`, `cover`, `defense` and, on a hit, `severity`.
    terms: dict[str, list[Term]]


def fighters_of(context: Context) -> dict[str, Fighter]:
    found: dict[str, Fighter] = context.state["combatants"]
    return found


def standing(context: Context) -> list[str]:
    return [name for name, fighter in fighters_of(context).items() if not fighter["out"]]
