"""A fighter: as a scenario describes it, as a form asks for it, and as a fight keeps it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Ask, Bounds, Items, Word
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field, option
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.state import Participant
from phasekeeper.engine.text import say
from phasekeeper.games.shared.blind.setting_up import BlindSpec, nested_form
from phasekeeper.games.shared.packs import label
from phasekeeper.games.tactics.model.options import Pool

Wound = Literal["shaken", "serious", "out"]
Figure = Annotated[int, Bounds(0, limits.NUMBER)]
_RANGED = say("Distance and cover count only against ranged weapons.")


class Weapon(Frozen, frozen=True, omit_defaults=False):
    damage: Annotated[Figure, Ask(say("Damage"))] = 0
    ranged: Annotated[bool, Ask(say("Ranged"), hint=_RANGED)] = False


class PackWeapon(Weapon, frozen=True):
    #: For the list that it is picked from.
    name: str | None = None


class CarriedWeapon(Record):
    """A figure given here is instead of its type's. With no type, it takes nothing from the pack."""

    type: Annotated[
        Word | None,
        Ask(say("Weapon"), section="weapons", blank=say("Custom"), overruled_by=["damage", "ranged"]),
    ] = None
    damage: Annotated[Figure | None, Ask(say("Damage"))] = None
    ranged: Annotated[bool | None, Ask(say("Reach"), say("Ranged"), say("Melee"), blank=say("As usual"))] = (
        None
    )


class WoundCounts(Record):
    shaken: Annotated[Figure | None, Ask(say("Times shaken"))] = None
    serious: Annotated[Figure | None, Ask(say("Serious wounds"))] = None


GivenWeapons = Annotated[list[Word], Items(single=True)] | dict[Word, CarriedWeapon | None]


class FighterSpec(BlindSpec, kw_only=True):
    pool: Annotated[Pool | None, Ask(say("Dice pool"))] = None
    armor: Annotated[Figure | None, Ask(say("Armor"))] = None
    weapons: Annotated[GivenWeapons | None, Ask(say("Weapons"))] = None
    wounds: Annotated[list[Wound], Items(single=True)] | WoundCounts | None = None


TRAITS = ("kind", "side", "pool", "armor", "weapons", "by_hand", "notes")
WOUNDS_FORM = nested_form("wounds", WoundCounts)


def traits_form(weapons: Mapping[str, PackWeapon]) -> list[Field]:
    options = [option(name, label(name, each.name)) for name, each in weapons.items()]
    return form_of(FighterSpec, lambda section: options, only=TRAITS)


class Wounds(Frozen, frozen=True):
    shaken: int
    serious: int


class KeptWounds(Frozen, frozen=True, omit_defaults=False):
    shaken: Figure = 0
    serious: Figure = 0
    out: bool = False


class FighterKeepsake(Frozen, frozen=True):
    """What a PC takes to the next fight. Being out is among the wounds, so that a sheet overrules both at once."""

    wounds: KeptWounds | None = None


class Declaration(Frozen, frozen=True):
    tactic: str
    target: str | None
    attack: bool
    #: None for bare hands.
    weapon: str | None


class Fighter(Participant, kw_only=True):
    pool: int
    armor: int
    weapons: Mapping[str, Weapon]
    wounds: Wounds
    out: bool
    #: What it declared in the last exchange.
    revealed: Declaration | None

    @property
    def is_down(self) -> bool:
        return self.out
