"""Gaining and losing conditions."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from msgspec import UNSET

from phasekeeper.engine.text import say
from phasekeeper.games.shared.packs import entry_in
from phasekeeper.games.towers.model.notes import Gained, Lost, Resisted
from phasekeeper.games.towers.model.specs import ConditionDetails
from phasekeeper.games.towers.model.state import Condition
from phasekeeper.games.towers.rules.context import Play

_PLAIN = ConditionDetails()
_CONDITION = say("condition")


def _made(play: Play, name: str, details: ConditionDetails) -> Condition:
    entry = entry_in(play.pack.conditions, name, _CONDITION, "conditions", name)
    begins = play.state.phase + (details.after or 0)
    starts = None if details.starts is UNSET else details.starts
    phases = entry.phases if details.phases is UNSET else details.phases
    ends = None if phases is None else begins + phases
    return Condition(
        details.amount or 1,
        begins if details.after else starts,
        ends if details.until is UNSET else details.until,
    )


def conditions_from(
    play: Play, given: Sequence[str] | Mapping[str, int | ConditionDetails]
) -> dict[str, Condition]:
    named = given if isinstance(given, Mapping) else dict.fromkeys(given, 1)
    return {
        name: _made(play, name, ConditionDetails(details) if isinstance(details, int) else details)
        for name, details in named.items()
    }


def gain(
    play: Play, actor: str, name: str, details: ConditionDetails = _PLAIN, overrule: bool = False
) -> bool:
    """A condition doesn't stack unless its entry says so: the longer duration and the larger X stay.

    Says whether it took hold, which it doesn't on someone immune.
    """
    combatant, new = play.state.combatants[actor], _made(play, name, details)
    if play.pack.has_immunities and not overrule:
        # One that ends with a condition that it can't have would never end.
        ills = (name, play.pack.conditions[name].ends_with or name)
        if cause := play.effects_on(combatant).immunity_to(ills):
            play.notes.append(Resisted(actor, name, cause))
            return False
    if old := combatant.conditions.get(name):
        most = play.pack.conditions[name].stacks_to
        new = Condition(
            min(old.amount + new.amount, most) if most else max(old.amount, new.amount),
            None if old.starts is None or new.starts is None else min(old.starts, new.starts),
            None if old.until is None or new.until is None else max(old.until, new.until),
        )
    combatant.conditions = {**combatant.conditions, name: new}
    play.notes.append(Gained(actor, name, new.amount, new.until))
    return True


def lose(play: Play, actor: str, name: str) -> bool:
    """Says whether it had it."""
    combatant = play.state.combatants[actor]
    if name not in combatant.conditions:
        return False
    combatant.conditions = {other: each for other, each in combatant.conditions.items() if other != name}
    play.notes.append(Lost(actor, name))
    for other in combatant.conditions:
        if play.pack.conditions[other].ends_with == name:
            lose(play, actor, other)
    return True


def end_those_until(
    play: Play, actor: str, moment: Literal["next-up", "next-action"], but: Collection[str] = ()
) -> None:
    for name in play.state.combatants[actor].conditions:
        if play.pack.conditions[name].until == moment and name not in but:
            lose(play, actor, name)


def lapse(play: Play, actor: str) -> None:
    """Ends those whose time ran out by the start of this phase."""
    for name, condition in play.state.combatants[actor].conditions.items():
        if condition.until is not None and condition.until <= play.state.phase:
            lose(play, actor, name)
