"""An action in a pack. A power is one whose `kind` says so."""

from typing import Annotated, Literal

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Ask, Bounds, Count, Named, Word, Words
from phasekeeper.engine.records import Frozen
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.pack_effects import Multiple, PackEntry
from phasekeeper.games.towers.model.specs import ManaType
from phasekeeper.games.towers.model.stats import StatName, Uses
from phasekeeper.geometry.records import Area

POWER = "power"
Targeting = Literal["self", "ally", "enemy", "anyone", "area"]
_Length = Annotated[int, Bounds(1, limits.AREA)]


class PackArea(Frozen, frozen=True):
    burst: Annotated[int, Bounds(0, limits.AREA)] | None = None
    cone: _Length | None = None
    line: _Length | None = None

    @property
    def shapes(self) -> list[Area]:
        """A sound one has just one."""
        return [
            *([] if self.burst is None else [Area("burst", self.burst)]),
            *([Area("cone", self.cone)] if self.cone else []),
            *([Area("line", self.line)] if self.line else []),
        ]


class PackAction(PackEntry):
    kind: Annotated[str, Named("action kinds")] = "simple"
    #: A pack that leaves it out is refused.
    cost: Annotated[Count, Ask(say("Phases"), required=True)] = -1
    mana: Annotated[Count, Ask(say("Mana"))] = 0
    mana_type: ManaType | None = None
    uses: Uses | None = None
    trait: Word | None = None
    provokes: bool = False
    speed_times: Multiple = 1
    straight_finish: Annotated[int, Bounds(0, 10)] = 0
    gain: Words = ()
    #: A power ends these on those it hits, and any other action on its actor.
    end: Words = ()
    regain_stun: Count = 0
    only_with: Word | None = None
    only_without: Word | None = None
    # The rest are a power's.
    target: Targeting | None = None
    range: Count = 1
    area: PackArea | None = None
    affects: Literal["all", "enemies", "allies"] = "all"
    attack: StatName | None = None
    against: StatName = "PD"
    damage: Count | None = None
    resisted_by: StatName = "ER"
    heal: Count = 0
    heal_lethal: Count = 0
    inflict: Words = ()
    push: Annotated[int, Bounds(0, limits.AREA)] = 0
    #: The trait whose mark it puts on its target, or for an area on the square.
    mark: Word | None = None
    keywords: Words = ()

    @property
    def targeting(self) -> Targeting:
        return self.target or ("area" if self.area else "ally" if self.heals and not self.harms else "enemy")

    @property
    def has_range(self) -> bool:
        """A cone or a line starts at its user."""
        return self.area.burst is not None if self.area else self.targeting != "self"

    @property
    def heals(self) -> bool:
        return bool(self.heal or self.heal_lethal)

    @property
    def harms(self) -> bool:
        return bool(self.attack or self.damage is not None or self.push)


POWER_KEYS = PackAction.__struct_fields__[PackAction.__struct_fields__.index("target") :]
#: Every fight has these, unless its pack has an action of the same name.
STANDING_ACTIONS = {"use-door": {"name": "Use a Door", "kind": "door", "cost": 2, "house": True}}
