"""What the results of the commands have in common."""

from typing import Literal, TypedDict

from msgspec import UNSET, UnsetType

from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.report import Term
from phasekeeper.games.battle_moves.model.moves import Move

BeatKind = Literal[
    "gained", "action", "new-points", "spend-again", "harm", "best-harm", "unseen-harm",
    "owes-perk", "shields", "dies", "fought-back",
    "missed", "together", "shot-lost", "target-gone", "owes-pay", "cannot-pay", "exposed", "paid", "escaped",
    "owes-strike", "strike-lost", "strike-declined", "dropped-back", "no-hunters",
    "over", "cut-short", "deserted",
]  # fmt: skip


class Beat(Frozen, frozen=True):
    """One thing that happened."""

    kind: BeatKind
    actor: str | None = None
    #: None for a viewer who can't see it.
    target: str | UnsetType | None = UNSET
    amount: int | None = None
    #: Where the actor then stands.
    position: int | None = None
    terms: list[Term] | None = None
    #: The harm put its target out.
    out: bool | None = None
    description: str | UnsetType | None = UNSET
    #: Of a beat about a volley, or the whole battle.
    members: list[str] | None = None


class Beats(Record):
    beats: list[Beat]


class BattleResult(Beats):
    battle: str
    move: Move
    #: As the command found them.
    members: list[str]


class ActorResult(BattleResult):
    actor: str


class OfBattle(TypedDict):
    """The arguments that make a `BattleResult`."""

    beats: list[Beat]
    battle: str
    move: Move
    members: list[str]
