"""Who has won. It is only said: the GM ends a fight."""

from phasekeeper.engine.records import Record
from phasekeeper.engine.state import Participant, State
from phasekeeper.engine.text import Text, say


class Victory(Record):
    #: The side left standing, or None if nobody is.
    winner: str | None
    text: Text


def _names(combatants: list[Participant]) -> str:
    return ", ".join(each.name for each in combatants)


def victory_in(state: State) -> Victory | None:
    everyone = [each for each in state.combatants.values() if each.side != "neutral"]
    standing = [each for each in everyone if not (each.is_down or each.in_reserve)]
    sides = {each.side for each in standing}
    others = [each for each in everyone if each.side not in sides]
    if state.ended or len(sides) > 1 or not any(each.is_down for each in others):
        return None
    text = (
        say("Only one side is left standing: {names}.", names=_names(standing))
        if standing
        else say("Nobody is left standing.")
    )
    if reserves := [each for each in others if each.in_reserve and not each.is_down]:
        text = say("{outcome} Still in reserve: {names}.", outcome=text, names=_names(reserves))
    return Victory(sides.pop() if sides else None, text)
