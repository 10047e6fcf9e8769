"""How the actions on offer are described, so that one panel can draw any game's."""

from typing import Any, Literal, NotRequired, TypedDict, Unpack

from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Command

#: The closed list. What each kind puts in the command:
FieldKind = Literal[
    "text",  # a string
    "number",  # a whole number from `min` to `max`
    "toggle",  # true or false
    "choice",  # one option's value
    "choices",  # a list of options' values, at least `min` of them
    "target",  # one option's value, a combatant's id, which can also be picked on the map
    "square",  # [x, y], picked on the map
    "points",  # option value to count, `total` in all, each at most its option's `max`
    "cards",  # a list of cards
    "dice",  # a list of `total` numbers from 1 to 6
    "list",  # a list of mappings, each made of `fields`
    "table",  # names of the user's choosing to mappings, each made of `fields`
]


class Option(TypedDict):
    value: Any
    label: Text
    hint: NotRequired[Text]
    max: NotRequired[int]


class FieldDetails(TypedDict, total=False):
    hint: Text
    #: Otherwise it may be left empty, and is then left out of the command.
    required: bool
    default: Any
    options: list[Option]
    min: int
    max: int
    total: int
    fields: list["Field"]
    #: Folded away until asked for: overrides, real cards.
    advanced: bool
    house: bool


class Field(FieldDetails):
    #: The key in the command. Dots nest: `stats.PA`.
    name: str
    kind: FieldKind
    label: Text


#: `prompt` is a decision owed, `turn` an action of whoever is up, `flow` moves the fight on,
#: `aside` is optional and blocks nothing, and `correction` is the GM's last word.
Group = Literal["prompt", "turn", "flow", "aside", "correction"]


class OfferDetails(TypedDict, total=False):
    hint: Text
    #: In phases, and the phase that the actor would then be on.
    cost: int
    lands: int
    #: The `preview` query can say what it would do.
    preview: bool
    #: A blind choice: the form is private, and is cleared once sent.
    sealed: bool
    house: bool


class Offer(OfferDetails):
    #: The fixed part of the command. The values of `fields` are added to it.
    command: Command
    label: Text
    group: Group
    fields: list[Field]


def option(value: Any, label: Text, hint: Text | None = None) -> Option:
    return (
        {"value": value, "label": label} if hint is None else {"value": value, "label": label, "hint": hint}
    )


def field(name: str, kind: FieldKind, label: Text, **details: Unpack[FieldDetails]) -> Field:
    return {"name": name, "kind": kind, "label": label, **details}


def offer(
    command: Command, label: Text, group: Group, *fields: Field, **details: Unpack[OfferDetails]
) -> Offer:
    return {"command": command, "label": label, "group": group, "fields": list(fields), **details}
