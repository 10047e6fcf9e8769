"""What a virtual tabletop should show of the fight."""

from collections.abc import Mapping, Sequence

from phasekeeper.engine.mirror import Mirror, MirroredCombatant, Track
from phasekeeper.engine.records import Record, plain
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.rulebook import Rulebook
from phasekeeper.games.towers.model.specs import Keepsake, Mark, PoolType, Temporary
from phasekeeper.games.towers.model.state import Condition, TowersState
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.gauges import gauges_of, keeps_fate, track_of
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
    temporary: Temporary | None = None
    marks: Mapping[str, Mark] | None = None
    mana_spent: Mapping[PoolType, int] | None = None
    fate_cards: int | None = None


def _mirrored(book: Rulebook, state: TowersState, name: str) -> MirroredCombatant:
    me = state.combatants[name]
    gauges, phase = gauges_of(me), str(me.next) if me.next is not None and state.started else None
    carried, ties = state.carried.get(name), me.precedence[2:] or None
    values, tracks = (
        {gauge.name: gauge.value for gauge in gauges},
        {gauge.name: track_of(gauge) for gauge in gauges},
    )
    if me.mana_follows_pool:
        tracks["mana"] = tracks["mana"]._replace(derived=True)
    if keeps_fate(book, me):
        values["fate_cards"], tracks["fate_cards"] = me.fate_cards, Track(say("Fate cards"), 0)
    return MirroredCombatant(
        values=values,
        tracks=tracks,
        standing=plain(
            _Standing(
                me.conditions,
                me.used,
                me.flat_footed,
                me.reserve,
                me.initiative,
                me.next,
                carried,
                ties,
                me.temporary,
                me.marks or None,
                me.mana_spent or None,
                me.fate_cards or None,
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
        combatants={name: _mirrored(play.pack, state, name) for name in state.combatants},
    )
