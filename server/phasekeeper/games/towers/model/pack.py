"""A pack as it is written: gear, traits, conditions and actions, in a closed vocabulary of effects."""

from collections.abc import Mapping
from typing import Annotated, Literal

from phasekeeper.engine.declaring import Count, Items, Named, Positive, Word, Words
from phasekeeper.engine.records import Record
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import ready_made
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.pack_behaviors import PackBehavior
from phasekeeper.games.towers.model.pack_effects import Bonuses, PackEntry, SomeEffects
from phasekeeper.games.towers.model.pack_talents import PackClass, PackTrait
from phasekeeper.games.towers.model.specs import PROFILE, TowersSpec, WeaponFigures
from phasekeeper.games.towers.model.stats import StatName

MODIFIERS = ("soft-cover", "hard-cover", "off-hand", "two-guns", "size", *(f"band-{n}" for n in range(2, 21)))


class PackStat(Record):
    name: str = ""
    default: Count = 0


class PackModifier(Bonuses):
    name: str = ""


class PackWeapon(WeaponFigures, kw_only=True):
    house: bool = False
    effects: SomeEffects = ()


class PackArmor(PackEntry):
    defense: int = 0
    resilience: int = 0
    keywords: Words = ()


class PackCondition(PackEntry):
    severity: Literal["minor", "major"] | None = None
    until: Literal["next-up", "next-action"] | None = None
    phases: Positive | None = None
    stacks_to: Positive | None = None
    #: It ends when that condition does.
    ends_with: Word | None = None


class Pack(Record):
    actions: dict[Word, PackAction] = {}
    modifiers: dict[Annotated[str, Named("modifiers")], PackModifier] = {}
    weapons: dict[Word, PackWeapon] = {}
    armor: dict[Word, PackArmor] = {}
    keywords: dict[Word, PackEntry] = {}
    traits: dict[Word, PackTrait] = {}
    conditions: dict[Word, PackCondition] = {}
    profiles: dict[Word, Annotated[Json, ready_made(TowersSpec, *PROFILE)]] = {}
    classes: dict[Word, PackClass] = {}
    behaviors: dict[Word, PackBehavior] = {}
    stats: Annotated[dict[StatName, PackStat], Items(most=50)] = {}

    @property
    def sections_with_effects(self) -> dict[str, Mapping[str, PackEntry | PackWeapon]]:
        return {
            "actions": self.actions,
            "weapons": self.weapons,
            "armor": self.armor,
            "keywords": self.keywords,
            "traits": self.traits,
            "conditions": self.conditions,
        }
