"""What an encounter of battle moves keeps."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType, field

from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.state import State
from phasekeeper.games.battle_moves.model.combatant import Battler, MovesPack
from phasekeeper.games.battle_moves.model.moves import (
    ROLLED,
    BonusKind,
    Feature,
    Move,
    Point,
    Role,
    Stage,
    VictimOutcome,
)
from phasekeeper.games.battle_moves.model.options import MovesOptions
from phasekeeper.games.shared.arena import Arena


class SealedChoice(Frozen, frozen=True):
    """An attacker's `want` and `dread`, a victim's `outcome`, or else `points` with what they need."""

    want: VictimOutcome | None = None
    dread: VictimOutcome | None = None
    outcome: VictimOutcome | None = None
    points: Mapping[Point, int] | None = None
    #: None for a viewer who can't see it.
    target: str | UnsetType | None = UNSET
    description: str | None = None


class Terrain(Frozen, frozen=True):
    features: Sequence[Feature]
    description: str | None


class Bonus(Frozen, frozen=True):
    actor: str
    bonus: BonusKind
    target: str | None
    description: str | None


class BattleState(Record, omit_defaults=False):
    """The fields from `terrain` on last one round."""

    move: Move
    round: int
    roles: Mapping[Role, Sequence[str]]
    stage: Stage
    #: NPCs with one choice, one budget and one position. The first of each who stands chooses.
    squads: Sequence[Sequence[str]] = []
    terrain: Terrain | None = None
    bonuses: Sequence[Bonus] = []
    dice: Mapping[str, Sequence[int]] = {}
    #: Empty until the reveal.
    choices: Mapping[str, SealedChoice] = {}
    #: Massacre: who was given armor by a perk, the MC's open prompts, and whose deaths are to confirm.
    shielded: Sequence[str] = []
    complications: Mapping[str, VictimOutcome] = {}
    dying: Sequence[str] = []
    #: Cat and mouse: shooters yet to fire, each breaker's followers, and the best position that withdrew.
    volleys: Sequence[Sequence[str]] = []
    breaks: Mapping[str, Sequence[str]] = {}
    withdrawn: int | None = None


def new_round(
    move: Move, number: int, roles: Mapping[Role, Sequence[str]], squads: Sequence[Sequence[str]]
) -> BattleState:
    return BattleState(move, number, roles, "terrain" if move in ROLLED else "choosing", squads)


class MovesState(State, kw_only=True):
    options: MovesOptions
    combatants: dict[str, Battler] = field(default_factory=dict)
    sealed: Mapping[str, SealedChoice] = {}
    battles: dict[str, BattleState] = field(default_factory=dict)


class MovesContext(Arena):
    __slots__ = ()
    state: MovesState
    pack: MovesPack
