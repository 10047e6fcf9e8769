"""Making a blind choice, and aiming it at someone."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, compress, filterfalse, repeat
from math import dist
from operator import eq, ne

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


class Targets:
    """Those of `among` whom the viewer could aim at. In a crowd's offers, all share one."""

    def __init__(self, context: Context, among: Iterable[str]) -> None:
        self._everyone = everyone = context.state.combatants
        found = [each for each in among if context.sees(each) and not everyone[each].is_down]
        self._options = dict(zip(found, named_options(context, found), strict=True))
        self._sides = [everyone[each].side for each in found]
        self._squares = {each: at for each in found if (at := everyone[each].at)}

    def of(self, actor: str, but: Collection[str] = (), *, nearest_first: bool = False) -> list[str]:
        """Other sides first. It is asked for each of a crowd, so it has no loop in Python."""
        own, sides = self._everyone[actor], self._sides
        groups = [[*compress(self._options, map(test, sides, repeat(own.side)))] for test in (ne, eq)]
        if nearest_first and own.at:
            distances = dict.fromkeys(self._options, 0.0)
            distances.update(
                zip(self._squares, map(dist, repeat(own.at), self._squares.values()), strict=True)
            )
            groups = [sorted(group, key=distances.__getitem__) for group in groups]
        return [*filterfalse({actor, *but}.__contains__, chain(*groups))]

    def options(self, targets: Iterable[str]) -> list[Option]:
        return [*map(self._options.__getitem__, targets)]


def named_options(context: Context, combatants: Iterable[str]) -> list[Option]:
    return [option(combatant, context.name(combatant)) for combatant in combatants]


def aim_field(label: Text, options: list[Option], name: str = "target") -> Field:
    """A combatant that must be named, with the first as the default."""
    return field(name, "target", label, options=options, required=True, default=options[0]["value"])


def target_field(context: Context, label: Text, targets: Sequence[str], name: str = "target") -> Field:
    return aim_field(label, named_options(context, targets), name)
