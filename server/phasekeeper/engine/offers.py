"""How the actions on offer are described, so that one panel can draw any game's."""

from collections.abc import Iterator
from itertools import product
from typing import Any, Literal, NotRequired, TypedDict, Unpack

from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Json, WrittenCommand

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


class Gift(TypedDict):
    """Something that comes with an option, as a talent does with a class."""

    label: Text
    hint: Text
    mark: NotRequired[Text]


class Option(TypedDict):
    value: Any
    label: Text
    hint: NotRequired[Text]
    max: NotRequired[int]
    #: Among `choices`, it waits in a dropdown until it is chosen.
    folded: NotRequired[bool]
    #: In the order that they are gained. The number that `counts` this field says how many are.
    gives: NotRequired[list[Gift]]
    #: In an offer: it is left out once a field named here has a value that isn't one of these.
    only_with: NotRequired[dict[str, list[Any]]]
    #: The ends of a line on the map, such as a door, that is marked while this is chosen.
    segment: NotRequired[list[tuple[float, float]]]


class FieldDetails(TypedDict, total=False):
    hint: Text
    #: Otherwise it may be left empty, and is then left out of the command.
    required: bool
    default: Any
    options: list[Option]
    min: int
    max: int
    total: int
    #: A number that is sent as text if it is typed with a sign, since `"+8"` can mean 8 more.
    adjustable: bool
    #: A number that needn't be whole.
    fractional: bool
    fields: list["Field"]
    #: Folded away until asked for: overrides, real cards.
    advanced: bool
    house: bool
    #: It is asked, and sent, only while each field named here has one of these values.
    only_with: dict[str, list[Any]]
    #: Nor is it asked while any field named here has one of these values.
    unless: dict[str, list[Any]]
    #: Nor until this other field is filled in.
    only_after: str
    #: Of a choice: its value is the one key of a mapping, whose value a field such as `area.burst` gives.
    is_key: bool
    #: Of a number: the choice whose option `gives` that many things.
    counts: str
    #: Of a choice: a dropdown that shares its line.
    narrow: bool
    #: Stands above this field and those after it.
    heading: Text
    #: What a dropdown reads while nothing is chosen, where "None" would mislead.
    blank: Text
    #: Another field of the same kind. One press exchanges their values.
    swaps_with: str
    #: A few words that stay in sight under a number, whose `hint` is only a tooltip.
    note: Text
    #: Of the type in a table's row: the fields that overrule it. Another type empties those that the row came with.
    overruled_by: list[str]


class Field(FieldDetails):
    #: The key in the command. Dots nest: `stats.PA`.
    name: str
    kind: FieldKind
    label: Text


#: `prompt` is a decision owed, `turn` an action of whoever is up, `flow` moves the fight on,
#: `aside` is optional and blocks nothing, and `correction` is the GM's last word.
Group = Literal["prompt", "turn", "flow", "aside", "correction"]


#: What an offer is for, where a screen gives it a place or a key of its own. `attack` is the plain one, that a
#: click on a target opens. `correct`, `amend` and `options` change only the fields that are sent.
Role = Literal[
    "attack", "move", "power", "door", "skill", "start", "advance", "release", "join", "ambush",
    "undo", "redo", "correct", "add", "remove", "options", "end", "amend", "end-condition", "behavior",
]  # fmt: skip


class OfferDetails(TypedDict, total=False):
    role: Role
    #: For what a drag can be: the spaces moved, the squares on the way, and whom it provokes.
    moved: int | float
    path: list[tuple[int, int]]
    provokes: list[str]
    hint: Text
    #: In phases, and the phase that the actor would then be on.
    cost: int
    lands: int
    mana: int
    #: The line round the squares within its range.
    ring: list[tuple[float, float]]
    #: The `preview` query can say what it would do.
    preview: bool
    #: A blind choice: the form is private, and is cleared once sent.
    sealed: bool
    #: An aside whose chance is gone once the fight moves on, and so is never folded away.
    fleeting: bool
    house: bool


class Offer(OfferDetails):
    #: The fixed part of the command. The values of `fields` are added to it.
    command: WrittenCommand
    label: Text
    group: Group
    fields: list[Field]


def option(value: Any, label: Text, hint: Text | None = None) -> Option:
    return (
        {"value": value, "label": label} if hint is None else {"value": value, "label": label, "hint": hint}
    )


def field(name: str, kind: FieldKind, label: Text, **details: Unpack[FieldDetails]) -> Field:
    return {"name": name, "kind": kind, "label": label, **details}


def offer(command: Json, label: Text, group: Group, *fields: Field, **details: Unpack[OfferDetails]) -> Offer:
    return {"command": command, "label": label, "group": group, "fields": list(fields), **details}


def _values(field: Field) -> list[Any]:
    if field["kind"] in ("choice", "target", "square"):
        return [each["value"] for each in field.get("options", ())]
    return [field["default"]] if "default" in field else []


def completions(offer: Offer) -> Iterator[Json]:
    """The offer's command with each way to fill its required fields, where they are choices or have defaults."""
    required = [each for each in offer["fields"] if each.get("required")]
    for values in product(*map(_values, required)):
        command = dict(offer["command"])
        for field, value in zip(required, values, strict=True):
            section, _, key = field["name"].rpartition(".")
            command |= {section: command.get(section, {}) | {key: value}} if section else {key: value}
        yield command
