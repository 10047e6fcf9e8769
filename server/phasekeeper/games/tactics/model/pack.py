"""A pack, as it is written and as the rules read it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Spelling, Word
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import ready_made
from phasekeeper.games.tactics.model.fighter import TRAITS, FighterSpec, PackWeapon

Basis = Literal["source", "inferred", "house"]
StatedBasis = Literal["source", "house"]


class Modifiers(Frozen, frozen=True):
    offense: int = 0
    defense: int = 0


class Tactic(Modifiers, frozen=True):
    name: str | None = None
    hint: Annotated[str, Spelling("text", limits.TEXT_LENGTH)] | None = None
    basis: StatedBasis = "house"


#: One tactic's cells, by the opposing tactic.
WrittenRow = Mapping[Word, Modifiers | None]


class TacticsPack(Record):
    tactics: Mapping[Word, Tactic] = {}
    #: By the tactic that has the edge, then the one that it has it over.
    edges: Mapping[Word, Mapping[Word, StatedBasis | None]] = {}
    cells: Mapping[Word, WrittenRow] = {}
    attested: Mapping[Word, WrittenRow] = {}
    weapons: Mapping[Word, PackWeapon] = {}
    profiles: Mapping[Word, Annotated[Json, ready_made(FighterSpec, "name", *TRAITS)]] = {}


class Cell(Frozen, frozen=True):
    """The net modifiers of one tactic against another."""

    offense: int
    defense: int
    basis: Basis


class ChartedPack(Frozen, frozen=True):
    tactics: Mapping[str, Tactic]
    labels: Mapping[str, str]
    #: By my tactic, then theirs.
    chart: Mapping[str, Mapping[str, Cell]]
    weapons: Mapping[str, PackWeapon]
    profiles: Mapping[str, Json]
