"""A pack as it is written: gear, traits, conditions and actions, in a closed vocabulary of effects."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from phasekeeper.engine.declaring import Amount, Bounds, Count, Items, Named, Positive, Some, Word, Words
from phasekeeper.engine.records import Record
from phasekeeper.engine.values import Json
from phasekeeper.games.towers.model.specs import PROFILE, SomeStats, TowersSpec, WeaponFigures

MODIFIERS = ("soft-cover", "hard-cover", "off-hand", "two-guns", "size", *(f"band-{n}" for n in range(2, 21)))
Allowance = Literal["ranged-charge", "two-guns"]
Waiver = Literal["off-hand", "two-guns", "opportunity-attack"]
_Multiple = Annotated[Amount, Bounds(0, 10)]


class When(Record):
    action: Words | None = None
    weapon: Words | None = None
    range: Literal["melee", "ranged"] | None = None


class Bonuses(Record):
    attack_flip: int = 0
    attack_shift: int = 0
    defense_flip: int = 0
    defense_shift: int = 0
    damage: int = 0
    house: bool = False


class Effect(Bonuses):
    when: When | None = None
    initiative_flip: int = 0
    resilience: int = 0
    cost: int = 0
    increment: int = 0
    band: int = 0
    speed: int = 0
    speed_times: _Multiple | None = None
    speed_at_most: Count | None = None
    cover_at_least: Literal["soft", "hard"] | None = None
    soft_props_are_hard: bool = False
    allow: Annotated[Sequence[Allowance], Items(single=True)] = ()
    waive: Annotated[Sequence[Waiver], Items(single=True)] = ()
    gain: Words = ()
    inflict: Words = ()
    lose_stun: Count | None = None
    lose_lethal: Count | None = None


_Effects = Annotated[Sequence[Effect], Items(most=50, single=True)]


class PackEntry(Record):
    name: str = ""
    house: bool = False
    effects: _Effects = ()


class PackAction(PackEntry):
    kind: Annotated[str, Named("action kinds")] = "simple"
    #: A pack that leaves it out is refused.
    cost: Count = -1
    mana: Count = 0
    uses: Positive | None = None
    trait: Word | None = None
    provokes: bool = False
    speed_times: _Multiple = 1
    straight_finish: Annotated[int, Bounds(0, 10)] = 0
    gain: Words = ()
    end: Words = ()
    regain_stun: Count = 0
    only_with: Word | None = None
    only_without: Word | None = None


class PackModifier(Bonuses):
    name: str = ""


class PackWeapon(WeaponFigures, kw_only=True):
    house: bool = False
    effects: _Effects = ()


class PackArmor(PackEntry):
    defense: int = 0
    resilience: int = 0
    keywords: Words = ()


class PackTrait(PackEntry):
    needs: SomeStats = None
    uses: Positive | None = None


class PackCondition(PackEntry):
    severity: Literal["minor", "major"] | None = None
    until: Literal["next-up", "next-action"] | None = None
    phases: Positive | None = None
    stacks_to: Positive | None = None


class Pack(Record):
    actions: dict[Word, PackAction] = {}
    modifiers: dict[Annotated[str, Named("modifiers")], PackModifier] = {}
    weapons: dict[Word, PackWeapon] = {}
    armor: dict[Word, PackArmor] = {}
    keywords: dict[Word, PackEntry] = {}
    traits: dict[Word, PackTrait] = {}
    conditions: dict[Word, PackCondition] = {}
    profiles: dict[Word, Annotated[Json, Some(TowersSpec, only=PROFILE)]] = {}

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
