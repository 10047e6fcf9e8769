"""The GM's corrections, as far as they are the same in both games."""

from collections.abc import Iterator

from phasekeeper.engine.adjusting import adjustable
from phasekeeper.engine.command import C, Command
from phasekeeper.engine.context import Context
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Field, Offer, field, offer
from phasekeeper.engine.records import Record, plain
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.shared.blind.setting_up import house_rules_first
from phasekeeper.games.shared.corrections import SetOptions, addition_report

_NAME = field("name", "text", say("Name"))


def _filled_in(fields: list[Field], record: object) -> list[Field]:
    values, filled = plain(record), []
    for blank in fields:
        section, _, key = blank["name"].rpartition(".")
        value = (values[section] if section else values).get(key)
        filled.append(blank if value is None else blank | {"default": value})
    return filled


def _taking_changes(fields: list[Field]) -> list[Field]:
    """So that `+1` adds in a weapon's row as it does beside it."""
    return [
        each | {"fields": adjustable(each["fields"])} if "fields" in each else each
        for each in adjustable(fields)
    ]


def correction_offers(context: Context, fields: list[Field]) -> Iterator[Offer]:
    """Each combatant's `set`, with its `remove` beside it."""
    if not context.is_gm:
        return
    fields = _taking_changes(fields)
    for actor, combatant in context.state.combatants.items():
        # A token's name is the tabletop's to change.
        filled = _filled_in(fields if combatant.external_id else [_NAME, *fields], combatant)
        correct, remove = (
            say("Correct {name}", name=combatant.name),
            say("Remove {name}", name=combatant.name),
        )
        yield offer({"do": "set", "actor": actor}, correct, "correction", *filled, role="correct")
        yield offer({"do": "remove", "actor": actor}, remove, "correction", role="remove")


def addition_offer(fields: list[Field]) -> Offer:
    name = field("actor", "text", say("Name"), required=True)
    return offer({"do": "add"}, say("Add a combatant"), "correction", name, *fields, role="add")


class Added(Record):
    actor: str


class Addition(Command[C, Added], kw_only=True):
    names = ("add",)

    actor: Id

    def tell(self, context: C, result: Added) -> Added | None:
        return result if context.sees(result.actor) else None

    def report(self, context: C, result: Added) -> Report:
        return addition_report(context, result.actor)


class SetHouseRules(SetOptions):
    @classmethod
    def offers(cls, context: Context) -> Iterator[Offer]:
        if context.is_gm:
            fields = _filled_in(house_rules_first(type(context.state.options)), context.state.options)
            yield offer({"do": "options"}, say("Options"), "correction", *fields, role="options")


class FightEnded(Record):
    pass


class Ending(Command[C, FightEnded]):
    names = ("end-fight",)

    @classmethod
    def offers(cls, context: C) -> Iterator[Offer]:
        if context.is_gm:
            yield offer({"do": "end-fight"}, say("End the fight"), "correction", role="end")

    def run(self, context: C) -> FightEnded:
        context.require_running()
        context.state.sealed, context.state.waiting, context.state.ended = {}, [], True
        return FightEnded()

    def tell(self, context: C, result: FightEnded) -> FightEnded:
        return result

    def report(self, context: C, result: FightEnded) -> Report:
        return report(say("The fight is over"))
