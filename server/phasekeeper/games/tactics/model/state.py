"""What a fight of tactical exchanges keeps."""

from collections.abc import Mapping

from msgspec import field

from phasekeeper.engine.state import State
from phasekeeper.games.shared.arena import Arena
from phasekeeper.games.tactics.model.fighter import Declaration, Fighter
from phasekeeper.games.tactics.model.options import TacticsOptions
from phasekeeper.games.tactics.model.pack import ChartedPack


class TacticsState(State, kw_only=True):
    options: TacticsOptions
    combatants: dict[str, Fighter] = field(default_factory=dict)
    sealed: Mapping[str, Declaration] = {}
    exchange: int = 1

    def standing(self) -> list[str]:
        return [name for name, fighter in self.combatants.items() if not fighter.out]


class TacticsContext(Arena):
    __slots__ = ()
    state: TacticsState
    pack: ChartedPack
