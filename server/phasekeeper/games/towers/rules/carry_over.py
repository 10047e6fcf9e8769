"""What PCs take from one fight to the next."""

from collections.abc import Mapping
from copy import copy

from msgspec.structs import replace

from phasekeeper.engine.records import given
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.towers.model.specs import ConditionDetails, Keepsake
from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.games.towers.rules import wounds
from phasekeeper.games.towers.rules.conditions import conditions_from
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import reshuffle
from phasekeeper.games.towers.rules.gauges import gauges_of, keeps_fate, track_of


def keepsake_of(play: Play, name: str) -> Keepsake:
    """Phases are counted from the fight's end. What lasts only until a next turn is left behind."""
    state = play.state
    combatant = state.combatants[name]

    def from_now(phase: int | None) -> int | None:
        return None if phase is None else max(phase - state.phase, 0)

    lasting = {
        key: ConditionDetails(each.amount, starts=from_now(each.starts), until=from_now(each.until))
        for key, each in combatant.conditions.items()
        if play.pack.conditions[key].until is None and play.pack.conditions[key].ends_with is None
    }
    discards = list(state.decks[name].discards)
    kept = Keepsake(
        combatant.stun, combatant.lethal, combatant.mana, combatant.ammo, lasting, discards,
        combatant.mana_spent or None, combatant.fate_cards if keeps_fate(play.pack, combatant) else None,
        combatant.spare or None,
    )  # fmt: skip
    # A fight that ends unstarted has not taken up what was carried, and must not wipe it.
    return replace(kept, **given(state.carried[name])) if name in state.carried else kept


def carried_in(state: TowersState) -> dict[str, Keepsake]:
    return {name: kept for name, kept in state.carried.items() if name in state.combatants}


def _take_values(combatant: Combatant, kept: Keepsake) -> None:
    """The profile may have changed between fights, so only what still fits it is restored."""
    stats = combatant.stats
    combatant.stun = combatant.stun if kept.stun is None else min(kept.stun, stats.STUN)
    combatant.lethal = combatant.lethal if kept.lethal is None else min(kept.lethal, stats.LETHAL)
    combatant.mana = combatant.mana if kept.mana is None else min(kept.mana, stats.MANA)
    combatant.mana_spent = kept.mana_spent or combatant.mana_spent
    combatant.fate_cards = combatant.fate_cards if kept.fate_cards is None else kept.fate_cards
    if kept.spare is not None:
        combatant.spare = {gun: kept.spare.get(gun, rounds) for gun, rounds in combatant.full_spare.items()}
    if kept.ammo is not None:
        combatant.ammo = {
            gun: min(kept.ammo.get(gun, shots), shots) for gun, shots in combatant.full_ammo.items()
        }


def _take_wounds(play: Play, name: str, kept: Keepsake) -> None:
    combatant = play.state.combatants[name]
    _take_values(combatant, kept)
    wounded = kept.stun is not None or kept.lethal is not None
    if wounded and wounds.is_beaten(play.state.options, combatant.kind, combatant.stun, combatant.lethal):
        wounds.defeat(play, name)


def await_start(play: Play, name: str, kept: Keepsake) -> None:
    """Its wounds show at once, so that the GM can see and correct them. The rest waits for the choice at the start."""
    _take_wounds(play, name, kept)
    play.state.carried[name] = Keepsake(conditions=kept.conditions, discards=kept.discards)


def bring_along(play: Play, carried: Mapping[str, Keepsake]) -> None:
    """`carried` is by character."""
    for name, each in play.state.combatants.items():
        if each.kind == "pc" and each.character in carried:
            await_start(play, name, carried[each.character])


def restore(play: Play, name: str, kept: Keepsake, with_discards: bool) -> None:
    combatant = play.state.combatants[name]
    _take_wounds(play, name, kept)
    lasting = {key: each for key, each in (kept.conditions or {}).items() if key in play.pack.conditions}
    combatant.conditions = {**combatant.conditions, **conditions_from(play, lasting)}
    if with_discards and kept.discards and name in play.state.decks:
        reshuffle(play, name, kept.discards)


def rest(combatant: Combatant) -> None:
    stats = combatant.stats
    combatant.stun, combatant.lethal, combatant.mana = stats.STUN, stats.LETHAL, stats.MANA
    combatant.ammo, combatant.spare, combatant.defeated = combatant.full_ammo, combatant.full_spare, False


def healed_by_rest(state: TowersState) -> dict[str, Text]:
    """By PC, what a rest would change, such as `STUN 9 → 24`."""
    healed = {}
    for name, kept in carried_in(state).items():
        tired = copy(state.combatants[name])
        _take_values(tired, kept)
        changes: list[Text] = [
            say("{what} {before} → {after}", what=track_of(gauge).label, before=gauge.value, after=gauge.max)
            for gauge in gauges_of(tired)
            if gauge.value != gauge.max
        ]
        if tired.defeated:
            changes.append(say("no longer defeated"))
        if changes:
            healed[name] = listed(changes)
    return healed
