"""What a scenario, a profile or the GM says of a combatant."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from phasekeeper.engine.declaring import (
    SIGNED,
    Ask,
    Bounds,
    Cards,
    Count,
    Id,
    Items,
    Positive,
    Some,
    Word,
    Words,
)
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.text import say
from phasekeeper.games.shared.roster import Spec

Phase = Annotated[int, Bounds(0, 10**9)]
_MOST_WEAPONS = 20
_SIZES = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "huge": 2}


class Stats(Frozen, frozen=True, cache_hash=True, omit_defaults=False):
    N: Annotated[Count, Ask(say("Initiative (N)"))] = 2
    SPD: Annotated[Count, Ask(say("Speed (SPD)"))] = 5
    PA: Annotated[Count, Ask(say("Attack (PA)"))] = 2
    PD: Annotated[Count, Ask(say("Defense (PD)"))] = 2
    PX: Annotated[Count, Ask(say("Melee damage (PX)"))] = 0
    ER: Annotated[Count, Ask(say("Resilience (ER)"))] = 0
    SS: Annotated[Count, Ask(say("Soft Strength (SS)"))] = 0
    STUN: Annotated[Count, Ask("STUN")] = 10
    LETHAL: Annotated[Count, Ask("LETHAL")] = 5
    MANA: Annotated[Count, Ask("MANA")] = 0


SomeStats = Annotated[dict[str, int] | None, Some(Stats)]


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


GivenWeapons = (
    Annotated[list[Word], Items(most=_MOST_WEAPONS, single=True, unique=True)]
    | Annotated[dict[Word, Word | CarriedWeapon], Items(most=_MOST_WEAPONS)]
)
GivenConditions = (
    Annotated[list[Word], Items(single=True, unique=True)] | dict[Word, Positive | ConditionDetails]
)
#: The fields that can be ready-made.
PROFILE = ("name", "kind", "side", "stats", "size", "armor", "weapons", "traits", "group", "reserve")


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
    group: Annotated[
        Id | UnsetType | None,
        Ask(say("Initiative group"), hint=say("A group shares one flip."), advanced=True),
    ] = UNSET
    reserve: Annotated[bool | None, Ask(say("In reserve"), hint=say("Joins later."), advanced=True)] = None
    stun: Annotated[Count | None, Ask("STUN")] = None
    lethal: Annotated[Count | None, Ask("LETHAL")] = None
    mana: Annotated[Count | None, Ask(say("Mana"))] = None
    ammo: dict[Word, Count] | None = None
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


class Newcomer(Correction, kw_only=True):
    carried: Keepsake | None = None
    #: The values of the cards that have broken its ties.
    tie_flips: Annotated[tuple[Annotated[int, Bounds(2, 15)], ...], Items(most=100)] = ()
