"""A combatant's stats, and the numbers that a pack figures from them."""

from typing import Annotated, Any

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from phasekeeper.engine.declaring import Ask, Bounds, Count, Positive, Some, Spelling
from phasekeeper.engine.records import Frozen
from phasekeeper.engine.text import Text, say

#: In capitals, however it was typed.
StatName = Annotated[str, Spelling("code")]
#: What `resisted_by` is for damage that nothing lessens.
NO_STAT = "NONE"
#: In a formula, the holder's rank in that trait.
RANK = "RANK"


def _folded(label: Text) -> Ask:
    return Ask(label, advanced=True)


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
    SA: Annotated[Count, _folded("SA")] = 0
    ID: Annotated[Count, _folded("ID")] = 0
    IR: Annotated[Count, _folded("IR")] = 0
    II: Annotated[Count, _folded(say("Innate Intellect (II)"))] = 1
    AI: Annotated[Count, _folded("AI")] = 1
    HS: Annotated[Count, _folded(say("Hard Strength (HS)"))] = 1
    EE: Annotated[Count, _folded("EE")] = 1
    IE: Annotated[Count, _folded("IE")] = 1
    SP: Annotated[Count, _folded(say("Substantial Perception (SP)"))] = 1
    IP: Annotated[Count, _folded("IP")] = 1
    PC: Annotated[Count, _folded("PC")] = 1
    #: Those that the pack declares. Files and views have them beside the rest.
    declared: tuple[tuple[str, int], ...] | UnsetType = UNSET

    def by_name(self) -> dict[str, int]:
        found: dict[str, Any] = asdict(self)
        found.update(found.pop("declared") or ())
        return found

    def of(self, name: str) -> int:
        value: int = getattr(self, name) if name in STATS else self.by_name()[name]
        return value

    def changed(self, values: dict[str, int]) -> "Stats":
        every = self.by_name() | values
        declared = tuple([(name, value) for name, value in every.items() if name not in STATS])
        return Stats(**{name: every[name] for name in STATS}, declared=declared or UNSET)


STATS = Stats.__struct_fields__[:-1]
ASPECTS = ("II", "AI", "HS", "SS", "EE", "IE", "SP", "IP", "PC")
SomeStats = Annotated[dict[str, int] | None, Some(Stats, but=("declared",), others=dict[StatName, Count])]


class Formula(Frozen, frozen=True):
    stat: StatName
    less: StatName | None = None
    times: Annotated[int, Bounds(1, 100)] = 1


#: A number, a stat, or a formula of stats.
Figure = Count | StatName | Formula
Uses = Positive | StatName | Formula


def stats_in(figure: Figure | None) -> list[str]:
    if isinstance(figure, Formula):
        return [name for name in (figure.stat, figure.less) if name]
    return [figure] if isinstance(figure, str) else []


def figured(figure: Figure, stats: Stats, rank: int) -> int:
    """Never below 0."""
    if isinstance(figure, int):
        return figure
    first, *less = (rank if name == RANK else stats.of(name) for name in stats_in(figure))
    return max(first - sum(less), 0) * (figure.times if isinstance(figure, Formula) else 1)
