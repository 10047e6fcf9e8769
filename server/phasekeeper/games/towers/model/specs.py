"""What a scenario, a profile or the GM says of a combatant."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType, field

from phasekeeper.engine.declaring import (
    SIGNED,
    Ask,
    Bounds,
    Cards,
    Count,
    Id,
    Items,
    Positive,
    Square,
    Word,
    Words,
)
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.text import say
from phasekeeper.games.shared.roster import Spec
from phasekeeper.games.towers.model.stats import SomeStats, StatName

Phase = Annotated[int, Bounds(0, 10**9)]
ManaType = Literal["fire", "earth", "air", "water", "light", "dark", "neutral"]
#: The points of type `any` pay for anything.
PoolType = Literal[ManaType, "any"]
HIGHEST_RANK = 20
Rank = Annotated[int, Bounds(1, HIGHEST_RANK)]
_MOST_WEAPONS = 20
_SIZES = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "huge": 2}


class WeaponFigures(Record, kw_only=True):
    name: Annotated[str, Ask(say("Name"), required=True)] = ""
    attack: Annotated[int | None, SIGNED, Ask(say("Attack bonus"), default=0)] = None
    damage: Annotated[int | None, Ask(say("Damage"), min=0, required=True)] = None
    increment: Annotated[
        Positive | UnsetType | None, Ask(say("Range increment"), hint=say("Leave it empty for melee."))
    ] = UNSET
    shots: Annotated[
        Positive | UnsetType | None, Ask(say("Shots"), hint=say("Leave it empty if it needs no ammunition."))
    ] = UNSET
    keywords: Annotated[Words | None, Ask(say("Keywords"), section="keywords")] = None
    reach: Annotated[
        Annotated[int, Bounds(1, 20)] | None,
        Ask(say("Reach"), hint=say("In spaces, for melee. 1 if left empty."), advanced=True),
    ] = None
    thrown: Annotated[
        Positive | UnsetType | None,
        Ask(
            say("Thrown"),
            hint=say("The range increment of a melee weapon that can be thrown."),
            advanced=True,
        ),
    ] = UNSET
    spare: Annotated[
        Count | UnsetType | None,
        Ask(say("Spare ammunition"), hint=say("Leave it empty for no limit."), advanced=True),
    ] = UNSET
    no_lethal: Annotated[bool | None, Ask(say("Deals no LETHAL"), advanced=True)] = None


class CarriedWeapon(WeaponFigures, kw_only=True):
    """Any figure given here is instead of its type's."""

    type: Annotated[Word | None, Ask(say("Weapon"), section="weapons", required=True)] = None
    off_hand: Annotated[bool | None, Ask(say("Off-hand"))] = None


class ConditionDetails(Frozen, frozen=True):
    amount: Annotated[Positive | None, Ask(say("Amount"), default=1)] = None
    phases: Annotated[
        Positive | UnsetType | None, Ask(say("Lasts, in phases"), hint=say("Leave it empty for no end."))
    ] = UNSET
    #: How many phases until it takes hold.
    after: Count | None = None
    starts: Phase | UnsetType | None = UNSET
    until: Phase | UnsetType | None = UNSET


class Skill(Frozen, frozen=True):
    rank: Annotated[int, Bounds(0, HIGHEST_RANK), Ask(say("Rank"))]
    aspect: StatName | None = None


class Temporary(Frozen, frozen=True):
    """STUN and LETHAL that are lost first, and last only for this fight."""

    stun: Count = 0
    lethal: Count = 0


class Mark(Frozen, frozen=True):
    """On a combatant, or on a square."""

    target: Id | None = None
    at: Square | None = None
    until: Literal["next-action"] | None = None


GivenWeapons = (
    Annotated[list[Word], Items(most=_MOST_WEAPONS, single=True, unique=True)]
    | Annotated[dict[Word, Word | CarriedWeapon], Items(most=_MOST_WEAPONS)]
)
GivenConditions = (
    Annotated[list[Word], Items(single=True, unique=True)] | dict[Word, Positive | ConditionDetails]
)
#: The fields that can be ready-made.
PROFILE = (
    "name", "kind", "side", "stats", "size", "armor", "weapons", "traits", "group", "reserve",
    "class_name", "class_rank", "ranks", "powers", "skills", "mana_pool", "fate_cards", "height",
    "span", "behavior", "by_hand", "notes",
)  # fmt: skip


class TowersSpec(Spec, kw_only=True):
    kind: Annotated[
        Literal["pc", "npc", "major"] | None, Ask(say("Kind"), say("PC"), say("NPC"), say("Major NPC"))
    ] = None
    stats: SomeStats = None
    size: Annotated[
        int | None,
        Bounds(-10, 10, _SIZES),
        Ask(say("Size"), hint=say("0 is a person's."), advanced=True, house=True),
    ] = None
    armor: Annotated[Word | UnsetType | None, Ask(say("Armor"), section="armor")] = UNSET
    weapons: GivenWeapons | None = None
    traits: Annotated[
        tuple[Word, ...] | None,
        Items(most=100, single=True, unique=True),
        Ask(say("Traits"), section="traits"),
    ] = None
    class_name: Annotated[Word | UnsetType | None, Ask(say("Class"), section="classes")] = field(
        default=UNSET, name="class"
    )
    class_rank: Annotated[
        Rank | None, Ask(say("Rank"), hint=say("It has the class's talents up to this."))
    ] = field(default=None, name="rank")
    #: By trait, for one that is bought in ranks.
    ranks: dict[Word, Rank] | None = None
    powers: Annotated[
        tuple[Word, ...] | None,
        Items(most=100, single=True, unique=True),
        Ask(say("Powers"), section="powers"),
    ] = None
    skills: Annotated[dict[Word, Annotated[int, Bounds(0, HIGHEST_RANK)] | Skill] | None, Items(most=100)] = (
        None
    )
    mana_pool: dict[PoolType, Count] | None = None
    group: Annotated[
        Id | UnsetType | None,
        Ask(say("Initiative group"), hint=say("A group shares one flip."), advanced=True),
    ] = UNSET
    reserve: Annotated[bool | None, Ask(say("In reserve"), hint=say("Joins later."), advanced=True)] = None
    behavior: Annotated[
        Word | UnsetType | None,
        Ask(say("Behavior"), section="behaviors", hint=say("How the autopilot and the simulator play it.")),
    ] = UNSET
    #: For a behavior that stays near one. Left out, the square where the GM put it.
    post: Square | UnsetType | None = UNSET
    guards: Id | UnsetType | None = UNSET
    stun: Annotated[Count | None, Ask("STUN")] = None
    lethal: Annotated[Count | None, Ask("LETHAL")] = None
    mana: Annotated[Count | None, Ask(say("Mana"))] = None
    #: By type. It sets `mana` too.
    mana_left: dict[PoolType, Count] | None = None
    fate_cards: Annotated[Count | None, Ask(say("Fate cards"))] = None
    ammo: dict[Word, Count] | None = None
    spare: dict[Word, Count] | None = None
    temporary: Temporary | None = None
    marks: dict[Word, Mark] | None = None
    conditions: GivenConditions | None = None
    used: dict[Word, Count] | None = None
    defeated: bool | None = None
    flat_footed: bool | None = None
    next: Phase | None = None


class Correction(TowersSpec, kw_only=True):
    initiative: int | None = None


class Keepsake(Frozen, frozen=True):
    """What a PC takes to its next fight. What is left out stays as the combatant has it."""

    stun: Count | None = None
    lethal: Count | None = None
    mana: Count | None = None
    ammo: Mapping[Word, Count] | None = None
    conditions: Mapping[Word, ConditionDetails] | None = None
    discards: Cards | None = None
    #: By type, how much of the pool is gone.
    mana_spent: Mapping[PoolType, Count] | None = None
    fate_cards: Count | None = None
    spare: Mapping[Word, Count] | None = None


class Newcomer(Correction, kw_only=True):
    carried: Keepsake | None = None
    #: By type, how much of its pool is gone. `mana` has the last word on the total.
    mana_spent: dict[PoolType, Count] | None = None
    #: The values of the cards that have broken its ties.
    tie_flips: Annotated[tuple[Annotated[int, Bounds(2, 15)], ...], Items(most=100)] = ()
