"""The parts of a result that several commands share. A field that is None is left out of the JSON."""

from collections.abc import Mapping, Sequence

from msgspec import field

from phasekeeper.engine.declaring import Amount, Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.report import Term
from phasekeeper.engine.text import Text
from phasekeeper.games.shared.cover import CoverCause
from phasekeeper.games.towers.model.notes import Note
from phasekeeper.games.towers.model.specs import PoolType


class Flip(Record):
    deck: str
    #: The number of cards after all modifiers, which can be 0 or less.
    count: int
    cards: Sequence[str]
    #: The cards that count, best first.
    kept: Sequence[str]
    reshuffled: bool = False
    entered: bool = False
    #: Turned before an amendment lowered the count.
    spare: Sequence[str] | None = None


class Shot(Record):
    weapon: str
    card: str
    shifts: Sequence[Term]
    attack: int
    defense_cards: int
    defense_flip: Flip
    defense: int
    hit: bool
    critical: bool
    damage: Sequence[Term]
    stun: int
    lethal: int
    #: What made the target immune, so that it turned no card.
    immune: str | None = None
    #: The talents that made its Hearts count for more.
    heart_causes: Sequence[str] = ()


class Setting(Record):
    """What both a preview and a result say of an attack."""

    actor: str
    target: str
    #: Their names.
    weapons: Sequence[str]
    distance: Amount
    #: None in melee.
    band: int | None
    cover: str
    causes: Sequence[CoverCause]
    cards: int
    flips: Sequence[Term]
    defense_flips: Sequence[Term]
    defense_shifts: Sequence[Term]


class AttackMade(Setting):
    flip: Flip
    shots: Sequence[Shot]
    defeated: bool
    thrown: bool = False


class Defense(Record):
    """A target's flip against a power."""

    cover: str
    causes: Sequence[CoverCause]
    #: The attack's value against this target, and the shifts in it.
    attack: int
    shifts: Sequence[Term]
    flips: Sequence[Term]
    flip: Flip
    defense: int
    defense_shifts: Sequence[Term]


class Affected(Record, kw_only=True):
    """What a power, or the GM's `damage` or `heal`, did to one target."""

    target: str
    hit: bool
    immune: str | None = None
    defense: Defense | None = None
    #: None for what does no damage.
    damage: Sequence[Term] | None = None
    stun: int = 0
    lethal: int = 0
    heart_causes: Sequence[str] = ()
    #: The STUN and LETHAL regained, for those who may know its values.
    healed: tuple[int, int] | None = None
    gained: Sequence[str] = ()
    ended: Sequence[str] = ()
    pushed: Sequence[Square] = ()
    marked: bool = False
    defeated: bool = False


class PowerUsed(Record, kw_only=True):
    targets: Sequence[Affected]
    at: Square | None = None
    area: Sequence[Square] | None = None
    #: For one that has an `attack`.
    flips: Sequence[Term] | None = None
    flip: Flip | None = None
    #: Those whom the GM ruled to be out of the area.
    left_out: Sequence[str] | None = None
    #: Of a burst's centre, if that isn't its user's.
    elevation: Amount | None = None


class Reacted(Record, kw_only=True):
    actor: str
    reaction: str
    label: str
    other: str | None = None
    attack: AttackMade | None = None
    affected: Affected | None = None
    halted: bool = False
    stepped: Square | None = None
    #: For the GM: who stood on the square that it chose to step to.
    stopped_by: str | None = None
    temporary: int = 0
    #: Its price, and mana given back.
    mana: int = 0
    fate_cards: int = 0
    refunded: int = 0


class AttackLost(Record):
    """It became impossible on the way."""

    code: str
    reason: Text
    target: str


class Overruled(Record):
    code: str
    #: For the GM.
    reason: Text | None = None


class Result(Record, kw_only=True):
    """A player is told no more than this of a hidden combatant's command."""

    #: A paused action that this command let go on.
    resumed: "Acted | None" = None
    #: Those taken in its course, asked for or automatic.
    reactions: Sequence[Reacted] | None = None
    notes: Sequence[Note] | None = None
    #: What happened while somebody hidden was up, which players may know now.
    disclosed: Sequence[Note] | None = None
    overruled: Sequence[Overruled] | None = None


class About(Result, kw_only=True):
    actor: str


class Deed(About, kw_only=True):
    """An action, or an answer to a decision owed."""

    attack: AttackMade | None = None
    power: PowerUsed | None = None
    #: The name of the reaction that it answers.
    reaction: str | None = None
    moved: Amount | None = None
    #: For an amendment: the `seq` that it replaces, and that one's `do`.
    amends: int | None = None
    amended: str | None = None


class Acted(Deed, kw_only=True):
    action: str
    label: str
    phase: int
    cost: int
    costs: Sequence[Term]
    text: str | None = None
    weapon: str | None = None
    mana: int | None = None
    #: Of that, what paid for the action itself, by type.
    mana_paid: Mapping[PoolType, int] | None = None
    fate_cards: int | None = None
    #: The names of the traits called on.
    called_on: Sequence[str] | None = None
    start: Square | None = field(default=None, name="from")
    path: Sequence[Square] | None = None
    #: Where the move changed it.
    elevation: Amount | None = None
    stopped_by: str | None = None
    opportunity_attacks: Sequence[AttackMade] | None = None
    paused: bool = False
    provokes: Sequence[str] | None = None
    lost: AttackLost | None = None
    #: Its actor was defeated on the way.
    fell: bool = False
    next: int | None = None


class InitiativeFlip(Record):
    actors: Sequence[str]
    flip: Flip
    flips: Sequence[Term]
    bonus: int
    initiative: int


class TieFlip(Record):
    actors: Sequence[str]
    flip: Flip
    #: For the GM: it was a tie with someone hidden.
    secret: bool | None = None


class Scheduled(Result, kw_only=True):
    """Of a command that can put people on the clock."""

    initiative: Sequence[InitiativeFlip] | None = None
    ties: Sequence[TieFlip] | None = None
    phases: Mapping[str, int] | None = None


class Entered(Scheduled, kw_only=True):
    actor: str
