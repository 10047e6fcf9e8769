"""The GM's last word in every game: `set`, `add`, `remove` and `options`, each logged as the GM's."""

from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Field, field, option
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.ruleset import CommandRule
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.shared.roster import Recruit, check_place, enlist, knows_values

CORRECTIONS = ("set", "add", "remove", "options")
_PLAIN_TO_SEE = frozenset(
    {"at", "name", "side", "span", "elevation", "hidden", "size", "defeated", "out"}
    | {"reserve", "next", "conditions", "position", "budget", "in_sight"}
)
_BOOKKEEPING = ("external_id", "external_profile", "character", "portrait")

_LABELS: dict[str, Text] = {
    "at": say("Square"),
    "next": say("Next phase"),
    "stun": "STUN",
    "lethal": "LETHAL",
    "mana": say("Mana"),
    "ammo": say("Ammunition"),
    "stats": say("Stats"),
    "hidden": say("Hidden"),
    "defeated": say("Defeated"),
    "conditions": say("Conditions"),
    "harm": say("Harm"),
}


def fields_of(command: Command) -> Json:
    """What a `set`, an `add` or an `options` gives values to."""
    return {key: value for key, value in command.items() if key not in ("do", "actor", "shuffles")}


def corrected(context: Context, actor: str, before: Json) -> Result:
    """The result of a `set`, from the combatant as it was and as it now is."""
    after = context.state["combatants"][actor]
    if (before["at"], before["span"]) != (after["at"], after["span"]):
        check_place(context, actor)
    changes = [
        {"field": key, "from": before.get(key), "to": value}
        for key, value in after.items()
        if before.get(key) != value
    ]
    return {"actor": actor, "changes": changes}


def add(context: Context, command: Command, recruit: Recruit) -> Result:
    enlist(context, command["actor"], fields_of(command), recruit)
    return {"actor": command["actor"]}


def _set_options(context: Context, command: Command) -> Result:
    before = context.state["options"]
    changed = {key: value for key, value in fields_of(command).items() if before.get(key) != value}
    context.put(("options",), before | changed)
    return {"changes": [{"field": key, "from": before.get(key), "to": to} for key, to in changed.items()]}


SET_OPTIONS = CommandRule(_set_options)


def tell_correction(context: Context, command: Command, result: Result) -> Result | None:
    if command["do"] == "options":
        return result
    if command["do"] == "remove":
        return result if result["public"] else None
    actor = result["actor"]
    if not context.sees(actor):
        return None
    if command["do"] == "add":
        return {"actor": actor}
    if knows_values(context, actor):
        changes = [change for change in result["changes"] if change["field"] not in _BOOKKEEPING]
    else:
        changes = [change for change in result["changes"] if change["field"] in _PLAIN_TO_SEE]
    # Where it was while hidden stays a secret.
    if any(change["field"] == "hidden" for change in result["changes"]):
        changes = [change for change in changes if change["field"] == "hidden"]
    return {"actor": actor, "changes": changes} if changes else None


def _shown(value: Any) -> Text:
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if value is None or value in ([], {}):
        return say("none")
    if isinstance(value, dict):
        return ", ".join(key if isinstance(inner, dict) else f"{key} {inner}" for key, inner in value.items())
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)


def _worded(name: str, before: Any, after: Any) -> list[Text]:
    """Of a table of numbers, such as stats or ammunition, only the rows that changed."""
    label = _LABELS.get(name) or name.replace("_", " ").capitalize()
    tables = isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys()
    if tables and all(isinstance(value, int) for value in after.values()):
        return [
            say("{field}, {row}: {before} → {after}", field=label, row=row, before=before[row], after=value)
            for row, value in after.items()
            if value != before[row]
        ]
    if _shown(before) == _shown(after):
        return [say("{field}: changed", field=label)]
    return [say("{field}: {before} → {after}", field=label, before=_shown(before), after=_shown(after))]


def report_correction(context: Context, command: Command, result: Result) -> Report | None:
    """Gives no report for a `set` that changed nothing worth telling."""
    actor = result.get("actor")
    if command["do"] == "remove":
        return report(say("The GM removes {name}", name=result["name"]), actor=actor)
    if command["do"] == "add":
        return report(say("The GM adds {name}", name=context.name(result["actor"])), actor=actor)
    if actor and [(change["field"], change["to"]) for change in result["changes"]] == [("hidden", False)]:
        return report(say("The GM reveals {name}", name=context.name(actor)), actor=actor)
    lines = [
        line(words, "gm")
        for change in result["changes"]
        if change["field"] not in _BOOKKEEPING
        for words in _worded(change["field"], change["from"], change["to"])
    ]
    title = (
        say("The GM corrects {name}", name=context.name(actor))
        if actor
        else say("The GM changes the options")
    )
    return report(title, *lines, actor=actor) if lines else None


def common_option_fields() -> list[Field]:
    diagonals = [
        option("alternating", say("Alternating: 1, 2, 1")),
        option("equidistant", say("Always 1")),
        option("exact", say("Exact: √2")),
        option("approximate", say("Always 1.5")),
        option("rectilinear", say("Always 2")),
        option("alternating-2", say("Alternating: 2, 1, 2")),
        option("illegal", say("No diagonal steps")),
    ]
    return [
        field("diagonals", "choice", say("Diagonals"), options=diagonals),
        field("creature_cover", "toggle", say("Creatures give soft cover"), house=True),
        field("players_enter_cards", "toggle", say("Players may enter real cards and dice")),
        field("players_overrule", "toggle", say("Players may overrule and add modifiers")),
        field("players_undo", "toggle", say("Players may undo")),
        field("players_see_odds", "toggle", say("Players see the odds")),
        field("players_see_npc_values", "toggle", say("Players see NPCs' wounds and stats")),
    ]
