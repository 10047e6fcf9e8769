"""Who may give which command."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json

#: Fields of any game's commands that a player may use only if the options allow it.
_ENTERED = ("flips", "dice", "successes")
_OVERRULING = ("overrule", "cover", "modifiers", "leave_out")


def may_enter_cards(context: Context) -> bool:
    return context.is_gm or context.state.options.players_enter_cards


def may_overrule(context: Context) -> bool:
    return context.is_gm or context.state.options.players_overrule


def may_undo(context: Context) -> bool:
    return context.is_gm or context.state.options.players_undo


def gm_only() -> Refusal:
    return Refusal("not-allowed", say("Only the GM can do that."))


def authorise(context: Context, who: str, command: Json) -> None:
    if context.is_gm:
        return
    if who == "gm":
        raise gm_only()
    if who == "actor" and not context.controls(command.get("actor", "")):
        raise Refusal("not-allowed", say("You can only act for your own combatants."))
    barred = [
        *(() if may_enter_cards(context) else _ENTERED),
        *(() if may_overrule(context) else _OVERRULING),
    ]
    for field in (*barred, "shuffles"):
        if field in command:
            raise Refusal("not-allowed", say('Only the GM can give "{field}".', field=field))
