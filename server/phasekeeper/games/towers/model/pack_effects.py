"""The closed vocabulary of effects, and of when they apply."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import field

from phasekeeper.engine.declaring import Amount, Ask, Bounds, Count, Items, Spelling, Word, Words
from phasekeeper.engine.records import Record
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.specs import ManaType
from phasekeeper.games.towers.model.stats import Figure, StatName

Allowance = Literal["ranged-charge", "two-guns", "ranged-opportunity-attack", "unlearned-power"]
Waiver = Literal["off-hand", "two-guns", "opportunity-attack", "skill-penalties", "armor-skill-penalties"]
Multiple = Annotated[Amount, Bounds(0, 10)]
_ManaTypes = Annotated[Sequence[ManaType], Items(single=True)]
#: What `when: {target: …}` can say of the other party, besides a condition.
STATES = ("wounded", "outnumbered", "flat-footed")
#: What `when: {action: …}` can name, besides an action or its kind.
ACTION_CLASSES = ("opportunity-attack", "reaction", "spell", "attack-power", "no-phases")


class When(Record):
    action: Words | None = None
    weapon: Words | None = None
    range: Literal["melee", "ranged"] | None = None
    #: Conditions of its holder's.
    own: Words | None = field(default=None, name="self")
    #: These depend on more than the holder's profile and conditions.
    target: Words | None = None
    marked: Words | None = None
    holding_only: Words | None = None
    skill: Words | None = None
    school: _ManaTypes | None = None
    paid: _ManaTypes | None = None


class Bonuses(Record):
    attack_flip: int = 0
    attack_shift: int = 0
    defense_flip: int = 0
    defense_shift: int = 0
    damage: int = 0
    house: bool = False


class Effect(Bonuses):
    when: When | None = None
    unless: When | None = None
    #: Multiplies its numbers.
    per: Figure | None = None
    #: It holds even while its trait isn't called on.
    always: bool = False
    initiative_flip: int = 0
    skill_flip: int = 0
    skill_shift: int = 0
    resilience: int = 0
    resist: Mapping[StatName, int] = {}
    pierce: Count = 0
    pierced: Count = 0
    heart_pairs: Annotated[int, Bounds(0, 10)] = 0
    extra_hearts: Annotated[int, Bounds(0, 10)] = 0
    cost: int = 0
    increment: int = 0
    band: int = 0
    range: int = 0
    speed: int = 0
    speed_times: Multiple | None = None
    speed_at_most: Count | None = None
    cover_at_least: Literal["soft", "hard"] | None = None
    soft_props_are_hard: bool = False
    ignore_cover: bool = False
    allow: Annotated[Sequence[Allowance], Items(single=True)] = ()
    waive: Annotated[Sequence[Waiver], Items(single=True)] = ()
    immune: Words = ()
    gain: Words = ()
    inflict: Words = ()
    lose_stun: Count | None = None
    lose_lethal: Count | None = None
    #: Of the effects that share this name, only the first that applies counts.
    once: Word | None = None


SomeEffects = Annotated[Sequence[Effect], Items(most=50, single=True)]


class PackEntry(Record):
    name: Annotated[str, Ask(say("Name"), required=True)] = ""
    house: bool = False
    effects: SomeEffects = ()
    #: What it does, in a line, and where that comes from.
    text: Annotated[str, Spelling("text", 500), Ask(say("Description"), advanced=True)] = ""
    source: str = ""
