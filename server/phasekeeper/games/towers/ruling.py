"""Refusals that the GM can overrule."""

from phasekeeper.engine import waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json
from phasekeeper.games.towers.state import Combatant, combatant_of, fight_of, stands, up


class Ruling:
    """Raises each refusal, or lists it when the command says `overrule`."""

    __slots__ = ("overruled", "overrules")

    def __init__(self, command: Command) -> None:
        self.overrules = bool(command.get("overrule"))
        self.overruled: list[Json] = []

    def refuse(self, refusal: Refusal) -> None:
        if not self.overrules:
            refusal.details["can_overrule"] = True
            raise refusal
        self.overruled.append({"code": refusal.code, "reason": refusal.reason})


def require_turn(context: Context, actor: str, ruling: Ruling) -> Combatant:
    combatant = combatant_of(context, actor)
    fight = fight_of(context)
    waiting.require_none(context)
    if not fight["started"]:
        raise Refusal("not-your-turn", say("The fight hasn't started."))
    if up(fight) != actor:
        if not stands(combatant):
            raise Refusal("not-your-turn", say("{name} isn't in the fight.", name=combatant["name"]))
        ruling.refuse(Refusal("not-your-turn", say("{name} isn't up.", name=combatant["name"])))
    return combatant
