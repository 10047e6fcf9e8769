"""Making a blind choice, and aiming it at someone."""

from collections.abc import Iterable, Sequence

from phasekeeper.engine import sealed
from phasekeeper.engine.command import C, Command
from phasekeeper.engine.context import Context
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Field, Option, field, option
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import Text, say


class Ready(Record):
    """The same whatever was chosen."""

    actor: str
    ready: bool


class BlindChoice(Command[C, Ready], kw_only=True):
    who = "actor"
    kind = "sealed"

    actor: Id

    def seal(self, context: C, choice: object) -> Ready:
        sealed.seal(context, self.actor, choice)
        return Ready(self.actor, ready=True)

    def tell(self, context: C, result: Ready) -> Ready | None:
        return result if context.sees(result.actor) else None

    def report(self, context: C, result: Ready) -> Report:
        return report(say("{name} is ready", name=context.name(result.actor)), actor=result.actor)


def all_ready(context: Context, actors: Iterable[str]) -> bool:
    return all(actor in context.state.sealed for actor in actors)


def require_standing(context: Context, combatant: str) -> None:
    context.require_seen(combatant)
    if context.state.combatants[combatant].is_down:
        raise Refusal("not-allowed", say("{name} is out.", name=context.name(combatant)))


def check_target(context: Context, actor: str, target: str) -> None:
    if target == actor:
        reason = say("{name} needs someone else as a target.", name=context.name(actor))
        raise Refusal("invalid", reason, path=["target"])
    context.require_seen(target)
    if context.state.combatants[target].is_down:
        raise Refusal("invalid", say("{name} is already out.", name=context.name(target)), path=["target"])


def targets_for(context: Context, actor: str, among: Iterable[str]) -> list[str]:
    """Those of `among` whom the viewer could aim `actor` at, other sides first."""
    everyone = context.state.combatants
    found = [each for each in among if each != actor and context.sees(each) and not everyone[each].is_down]
    return sorted(found, key=lambda other: everyone[other].side == everyone[actor].side)


def named_options(context: Context, combatants: Iterable[str]) -> list[Option]:
    return [option(combatant, context.name(combatant)) for combatant in combatants]


def target_field(context: Context, label: Text, targets: Sequence[str], name: str = "target") -> Field:
    """A combatant that must be named, with the first as the default."""
    options = named_options(context, targets)
    return field(name, "target", label, options=options, required=True, default=targets[0])
