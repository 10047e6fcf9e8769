"""The phases that pass while somebody hidden is up.

Players stay on the last phase that they saw. Mana and conditions that lapse would tell them the real one, so
they learn of those only when someone they can see comes up.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from phasekeeper.games.towers.model.notes import Lost, ManaGained, Note
from phasekeeper.games.towers.model.state import Condition, HiddenTime, TowersState
from phasekeeper.games.towers.rules.context import Play


def withhold(
    state: TowersState, since: int, had: Mapping[str, Mapping[str, Condition]], notes: Sequence[Note]
) -> None:
    """Keeps from the players that the clock ran on, and the `notes` of that. `had` is the conditions before."""
    earlier = state.hidden_time or HiddenTime(since, {}, {})
    mana, lapsed = dict(earlier.mana), dict(earlier.lapsed)
    for note in notes:
        if isinstance(note, ManaGained):
            was = state.combatants[note.actor].mana - note.amount
            known, real = mana.get(note.actor, (was, was))
            mana[note.actor] = (known if real == was else was, was + note.amount)
            note.withheld = True
        elif isinstance(note, Lost):
            lapsed[note.actor] = {
                **lapsed.get(note.actor, {}),
                note.condition: had[note.actor][note.condition],
            }
            note.withheld = True
    state.hidden_time = HiddenTime(earlier.since, mana, lapsed)


def disclose(state: TowersState) -> list[Note]:
    """Once someone visible is up, or the fight is over, gives what was withheld."""
    withheld, actor = state.hidden_time, state.up
    if not withheld or not (state.ended or (actor and not state.combatants[actor].hidden)):
        return []
    state.hidden_time = HiddenTime(withheld.since, {}, {}) if state.ended else None
    # In a fixed order, since the order that they came in tells where the clock stopped.
    return [
        *(ManaGained(name, real - known) for name, (known, real) in sorted(withheld.mana.items())),
        *(Lost(name, each) for name in sorted(withheld.lapsed) for each in sorted(withheld.lapsed[name])),
    ]


def as_players_know_it(state: TowersState) -> TowersState:
    withheld = state.hidden_time
    if not withheld:
        return state
    combatants = {}
    for name, combatant in state.combatants.items():
        known, real = withheld.mana.get(name, (combatant.mana, combatant.mana))
        conditions = {**combatant.conditions, **withheld.lapsed.get(name, {})}
        combatants[name] = replace(
            combatant,
            # Unless the GM has corrected it since.
            mana=known if combatant.mana == real else combatant.mana,
            conditions={each: conditions[each] for each in sorted(conditions)},
        )
    return replace(state, phase=withheld.since, combatants=combatants)


def as_known(play: Play) -> Play:
    """The fight as its viewer may know it. Whoever commands the hidden combatant knows the real phase."""
    if play.is_gm or not play.state.hidden_time or play.sees(play.state.up):
        return play
    return play.seen_by(play.viewer, as_players_know_it(play.state))
