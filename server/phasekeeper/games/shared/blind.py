"""What the games of blind rounds share: showing a sealed choice, and telling the commands every game has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from phasekeeper.engine import sealed
from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Field, Offer, Option, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.ruleset import CommandRule
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.shared import roster
from phasekeeper.games.shared.corrections import CORRECTIONS, fields_of, report_correction, tell_correction
from phasekeeper.games.shared.maps import MAP_COMMANDS, report_map, tell_map

Tell = Callable[[Context, Command, Result], Result | None]
Word = Callable[[Context, Command, Result], Report | None]


def seal(context: Context, actor: str, choice: Json) -> Result:
    """Makes a blind choice, and gives the one result that any choice has."""
    sealed.seal(context, actor, choice)
    return {"actor": actor, "ready": True}


def with_known_target(context: Context, choice: Json) -> Json:
    """A choice as the viewer may know it: a target that is hidden from them goes unnamed."""
    target = choice.get("target")
    return choice if target is None or context.sees(target) else choice | {"target": None}


def choice_view(context: Context, actor: str) -> Json:
    shown = sealed.view_of(context, actor)
    return shown | {"choice": shown["choice"] and with_known_target(context, shown["choice"])}


def all_ready(context: Context, actors: Iterable[str]) -> bool:
    return all(actor in context.state["sealed"] for actor in actors)


def require_standing(context: Context, combatant: str) -> None:
    if context.combatant(combatant)["out"]:
        raise Refusal("not-allowed", say("{name} is out.", name=context.name(combatant)))


def check_target(context: Context, actor: str, target: str) -> None:
    if target == actor:
        raise Refusal("invalid", say("{name} needs someone else as a target.", name=context.name(actor)))
    if context.combatant(target)["out"]:
        raise Refusal("invalid", say("{name} is already out.", name=context.name(target)))


def targets_for(context: Context, actor: str, among: Iterable[str]) -> list[str]:
    """Those of `among` whom the viewer could aim `actor` at, other sides first."""
    everyone = context.state["combatants"]
    found = [
        other for other in among if other != actor and context.sees(other) and not everyone[other]["out"]
    ]
    return sorted(found, key=lambda other: everyone[other]["side"] == everyone[actor]["side"])


def corrections_in(command: Command) -> Json:
    """The fields of a `set`. `defeated` is the virtual tabletop's word for `out`."""
    return {"out" if key == "defeated" else key: value for key, value in fields_of(command).items()}


def _end_fight(context: Context, command: Command) -> Result:
    roster.ensure_running(context)
    context.put(("sealed",), {})
    context.put(("waiting",), [])
    context.put(("ended",), True)
    return {}


END_FIGHT = CommandRule(_end_fight)


@dataclass(frozen=True)
class Narrator:
    """Tells and words the commands that every game has, and passes the rest to a game's own two functions."""

    commands: Mapping[str, CommandRule]
    tell_own: Tell
    report_own: Word

    def tell(self, context: Context, command: Command, result: Result) -> Result | None:
        do = command["do"]
        if do in MAP_COMMANDS:
            return tell_map(context, command, result)
        if do in CORRECTIONS:
            return tell_correction(context, command, result)
        if self.commands[do].kind == "sealed":
            return result if context.sees(result["actor"]) else None
        return result if do == "end-fight" else self.tell_own(context, command, result)

    def report(self, context: Context, command: Command, result: Result) -> Report | None:
        do = command["do"]
        if do in MAP_COMMANDS:
            return report_map(context, command, result)
        if do in CORRECTIONS:
            return report_correction(context, command, result)
        if self.commands[do].kind == "sealed":
            return report(say("{name} is ready", name=context.name(result["actor"])), actor=result["actor"])
        if do == "end-fight":
            return report(say("The fight is over"))
        return self.report_own(context, command, result)


def figure(number: int, plus: bool = False) -> str:
    """With a true minus sign, and a plus if it is a modifier."""
    return f"+{number}" if plus and number > 0 else str(number).replace("-", "−")


def named_options(context: Context, combatants: Iterable[str]) -> list[Option]:
    return [option(combatant, context.name(combatant)) for combatant in combatants]


def target_field(context: Context, label: Text, targets: Sequence[str], name: str = "target") -> Field:
    """A combatant that must be named, with the first as the default."""
    return field(
        name, "target", label, options=named_options(context, targets), required=True, default=targets[0]
    )


def kind_and_side_fields() -> list[Field]:
    kinds = [option("pc", say("Player character")), option("npc", say("NPC"))]
    return [field("kind", "choice", say("Kind"), options=kinds), field("side", "text", say("Side"))]


def profile_field(pack: Json) -> Field:
    profiles = [option(name, roster.label(name, entry)) for name, entry in pack["profiles"].items()]
    return field("profile", "choice", say("Ready-made profile"), options=profiles)


def _filled_in(fields: list[Field], values: Json) -> list[Field]:
    filled = []
    for blank in fields:
        section, _, key = blank["name"].rpartition(".")
        value = (values[section] if section else values).get(key)
        filled.append(blank if value is None else blank | {"default": value})
    return filled


def correction_offers(
    context: Context, correctable: list[Field], forms: dict[str, list[Field]]
) -> list[Offer]:
    """The GM's `set` for each combatant, then `add`, `remove`, `options` and `end-fight`."""
    if not context.is_gm:
        return []
    found = []
    fields = [*correctable, field("out", "toggle", say("Out")), field("hidden", "toggle", say("Hidden"))]
    for actor, combatant in context.state["combatants"].items():
        name = context.name(actor)
        filled = _filled_in(fields, combatant)
        found += [
            offer({"do": "set", "actor": actor}, say("Correct {name}", name=name), "correction", *filled),
            offer({"do": "remove", "actor": actor}, say("Remove {name}", name=name), "correction"),
        ]
    newcomer = field("actor", "text", say("Name"), required=True)
    options = _filled_in(forms["options"], context.state["options"])
    return [
        *found,
        offer({"do": "add"}, say("Add a combatant"), "correction", newcomer, *forms["profile"]),
        offer({"do": "options"}, say("Options"), "correction", *options),
        offer({"do": "end-fight"}, say("End the fight"), "correction"),
    ]
