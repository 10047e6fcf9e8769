"""Who may give which command."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.ruleset import CommandRule
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command

#: Fields of any game's commands that a player may use only with the option named, or never.
GUARDED_FIELDS: dict[str, str | None] = {
    "flips": "players_enter_cards",
    "dice": "players_enter_cards",
    "successes": "players_enter_cards",
    "overrule": "players_overrule",
    "cover": "players_overrule",
    "modifiers": "players_overrule",
    "shuffles": None,
}


def may_use(context: Context, field: str) -> bool:
    return context.is_gm or bool(context.state["options"].get(GUARDED_FIELDS[field]))


def may_undo(context: Context) -> bool:
    return context.is_gm or bool(context.state["options"].get("players_undo"))


def gm_only() -> Refusal:
    return Refusal("not-allowed", say("Only the GM can do that."))


def authorise(context: Context, rule: CommandRule, command: Command) -> None:
    if context.is_gm:
        return
    if rule.who == "gm":
        raise gm_only()
    if rule.who == "actor" and not context.controls(command.get("actor", "")):
        raise Refusal("not-allowed", say("You can only act for your own combatants."))
    guard_fields(context, command)


def guard_fields(context: Context, command: Command) -> None:
    for field in GUARDED_FIELDS:
        if field in command and not may_use(context, field):
            raise Refusal("not-allowed", say('Only the GM can give "{field}".', field=field))
