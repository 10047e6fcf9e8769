"""What the GM's corrections share in every game: finding, telling and wording what was changed."""

from collections.abc import Collection, Sequence
from itertools import compress
from operator import ne
from typing import Annotated, Any

import msgspec
from msgspec import UNSET
from msgspec.structs import astuple

from phasekeeper.engine.command import Command
from phasekeeper.engine.context import Context
from phasekeeper.engine.declaring import INLINE, Named
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field
from phasekeeper.engine.records import Record, given, plain, typed
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.state import Options, Participant
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.arena import Arena, body_of
from phasekeeper.games.shared.change_words import ChangeWords
from phasekeeper.games.shared.riding import carry, check_mount, is_astride, seat
from phasekeeper.games.shared.roster import Spec, check_place, knows_values

_PLAIN_TO_SEE = frozenset(
    {"at", "name", "side", "span", "elevation", "height", "shape", "hidden", "size", "defeated", "out"}
    | {"reserve", "next", "conditions", "position", "budget", "in_sight"}
)
_BOOKKEEPING = ("external_id", "external_profile", "character", "portrait", "offset")
#: How the autopilot plays someone is the GM's secret, whatever else players may know of it.
_GMS_PLANS = ("by_hand", "behavior", "post", "guards", "notes")


class Change(Record):
    field: str
    before: Any = msgspec.field(name="from")
    after: Any = msgspec.field(name="to")


def assign(combatant: Participant, spec: Spec, but: Collection[str] = ()) -> None:
    """Gives a combatant each value that a `set` names, `but` those that the game works out for itself."""
    if spec.at is not UNSET and spec.at != combatant.at:
        combatant.offset = None
    for name, value in given(spec).items():
        if name not in but:
            setattr(combatant, name, value)


def changes_between(before: Record, after: Record) -> list[Change]:
    olds, news = astuple(before), astuple(after)
    changed = compress(zip(after.__struct_encode_fields__, olds, news, strict=True), map(ne, olds, news))
    return [Change(key, plain(old), plain(new)) for key, old, new in changed]


def corrected(arena: Arena, before: Participant, after: Participant) -> list[Change]:
    resettle(arena, before, after)
    return changes_between(before, after)


def resettle(arena: Arena, before: Participant, after: Participant) -> None:
    """Riders go with a mount that has been put elsewhere, and one who is put off its mount dismounts."""
    if after.offset == (0, 0):
        after.offset = None
    if (was := body_of(before)) != body_of(after) or before.rides != after.rides:
        if (before.at, before.span, before.shape) != (after.at, after.span, after.shape):
            check_place(arena, after)
        combatants = arena.state.combatants
        name = next(name for name, each in combatants.items() if each is after)
        if (
            after.rides
            and after.rides == before.rides
            and not is_astride(arena, after, combatants[after.rides])
        ):
            after.rides = None
        check_mount(arena, name)
        carry(arena, name, was)
        seat(arena, name)


def changes_seen(context: Context, actor: str, changes: Sequence[Change]) -> list[Change]:
    if not context.sees(actor):
        return []
    # Where it was while hidden stays a secret.
    if hiding := [change for change in changes if change.field == "hidden"]:
        return hiding
    mounts = [each for each in changes if each.field == "rides"]
    open_mounts = [each for each in mounts if all(map(context.sees, filter(None, (each.before, each.after))))]
    if knows_values(context, actor):
        kept_back = (*_BOOKKEEPING, *_GMS_PLANS, "rides")
        return [change for change in changes if change.field not in kept_back] + open_mounts
    return [change for change in changes if change.field in _PLAIN_TO_SEE] + open_mounts


def _weapon_names(context: Context, actor: str, changes: Sequence[Change]) -> dict[str, str]:
    """By key, with those that have just been put down. Only some games' weapons have names."""
    held = plain(getattr(context.state.combatants.get(actor), "weapons", {}))
    dropped: Json = next((change.before for change in changes if change.field == "weapons"), {})
    return {key: weapon["name"] for key, weapon in (dropped | held).items() if "name" in weapon}


def changes_report(context: Context, actor: str | None, changes: Sequence[Change]) -> Report | None:
    """Of a `set`, or with no `actor` of the options. None if nothing changed that is worth telling."""
    if actor and [(change.field, change.after) for change in changes] == [("hidden", False)]:
        return report(say("The GM reveals {name}", name=context.name(actor)), actor=actor)
    wording = (
        ChangeWords(context, context.game.combatant_type, _weapon_names(context, actor, changes))
        if actor
        else ChangeWords(context, type(context.state.options), {})
    )
    lines = [
        line(words, "gm")
        for change in changes
        if change.field not in _BOOKKEEPING
        for words in wording.lines(change.field, change.before, change.after)
    ]
    title = (
        say("The GM corrects {name}", name=context.name(actor))
        if actor
        else say("The GM changes the options")
    )
    return report(title, *lines, actor=actor) if lines else None


def addition_report(context: Context, actor: str) -> Report:
    return report(say("The GM adds {name}", name=context.name(actor)), actor=actor)


def removal_report(actor: str, name: str) -> Report:
    return report(say("The GM removes {name}", name=name), actor=actor)


def options_form(options: type[Options]) -> list[Field]:
    """A game's own options, then those of every game, then its house rules."""
    fields, common = form_of(options), form_of(Options)
    own = fields[len(common) :]
    return [
        *(each for each in own if not each.get("house")),
        *common,
        *(each for each in own if each.get("house")),
    ]


class OptionsSet(Record):
    changes: list[Change]


class SetOptions(Command[Context, OptionsSet]):
    names = ("options",)

    values: Annotated[Json, Named("options"), INLINE]

    def run(self, context: Context) -> OptionsSet:
        before = plain(context.state.options)
        context.state.options = typed(before | self.values, type(context.state.options))
        changes = [Change(key, before[key], to) for key, to in self.values.items() if before[key] != to]
        return OptionsSet(changes)

    def tell(self, context: Context, result: OptionsSet) -> OptionsSet:
        return result

    def report(self, context: Context, result: OptionsSet) -> Report | None:
        return changes_report(context, None, result.changes)
