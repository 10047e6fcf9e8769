"""Wounds. The series leaves damage to the host game, so all of this is a house rule."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.values import Json
from phasekeeper.games.tactics.state import Wound, Wounds, fighters_of


def wound_for(options: Json, severity: int) -> Wound:
    if severity >= options["out_at"]:
        return "out"
    return "serious" if severity >= options["serious_at"] else "shaken"


def too_many(options: Json, wounds: Wounds) -> bool:
    return bool(wounds["serious"] >= options["serious_limit"])


def suffer(context: Context, target: str, wound: Wound) -> Wound:
    """Marks a wound, and gives what it comes to: one serious wound too many is `out`."""
    if wound != "out":
        wounds = fighters_of(context)[target]["wounds"].copy()
        wounds[wound] += 1
        context.update(target, wounds=wounds)
        if wound == "shaken" or not too_many(context.state["options"], wounds):
            return wound
    context.update(target, out=True)
    return "out"
