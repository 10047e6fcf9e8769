"""What a virtual tabletop should show of the fight."""

from collections.abc import Mapping, Sequence

from phasekeeper.engine.mirror import Mirror, MirroredCombatant
from phasekeeper.engine.records import Record, plain
from phasekeeper.games.towers.model.specs import Keepsake
from phasekeeper.games.towers.model.state import Condition, TowersState
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.gauges import gauges_of, track_of
from phasekeeper.games.towers.rules.hidden_time import as_players_know_it


class _Standing(Record):
    """The fields of `add` that would bring a combatant back as it is now."""

    conditions: Mapping[str, Condition]
    used: Mapping[str, int]
    flat_footed: bool
    reserve: bool
    initiative: int | None = None
    next: int | None = None
    carried: Keepsake | None = None
    tie_flips: Sequence[int] | None = None


def _mirrored(state: TowersState, name: str) -> MirroredCombatant:
    me = state.combatants[name]
    gauges, phase = gauges_of(me), str(me.next) if me.next is not None and state.started else None
    carried, ties = state.carried.get(name), me.rank[2:] or None
    return MirroredCombatant(
        values={gauge.name: gauge.value for gauge in gauges},
        tracks={gauge.name: track_of(gauge) for gauge in gauges},
        standing=plain(
            _Standing(
                me.conditions, me.used, me.flat_footed, me.reserve, me.initiative, me.next, carried, ties
            )
        ),
        defeated=me.defeated,
        badge="⏸" if name in state.holding else phase,
    )


def mirror_of(play: Play) -> Mirror:
    state = as_players_know_it(play.state)
    return Mirror(
        order=clock.schedule(state) + state.holding,
        up=state.up,
        round=state.round,
        combatants={name: _mirrored(state, name) for name in state.combatants},
    )
