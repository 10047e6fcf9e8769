"""Refusals that the GM can overrule."""

from phasekeeper.engine import waiting
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Overruled
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.context import Play


class Ruling:
    """Raises each refusal, or lists it when the command says `overrule`."""

    __slots__ = ("overruled", "overrules")

    def __init__(self, overrules: bool | None = False) -> None:
        self.overrules = overrules
        self.overruled: list[Overruled] = []

    def refuse(self, refusal: Refusal) -> None:
        if not self.overrules:
            refusal.details["can_overrule"] = True
            try:
                raise refusal
            finally:
                # Or it, its traceback and the whole fight would wait for the cycle collector.
                del refusal
        self.overruled.append(Overruled(refusal.code, refusal.reason))


def require_turn(play: Play, actor: str, ruling: Ruling) -> Combatant:
    combatant = play.known(actor)
    waiting.require_none(play)
    if not play.state.started:
        raise Refusal("not-your-turn", say("The fight hasn't started."))
    if play.state.up != actor:
        if not combatant.stands:
            raise Refusal("not-your-turn", say("{name} isn't in the fight.", name=combatant.name))
        ruling.refuse(Refusal("not-your-turn", say("{name} isn't up.", name=combatant.name)))
    return combatant
