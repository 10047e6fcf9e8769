"""What a field's annotation can say beyond its type.

A field is declared once. Its check at the boundary, its JSON Schema and its place in a form all come from here:

    earliest_phase: Annotated[int, Bounds(0, 20), Ask(say("Earliest first phase"))] = 0

`X | None = None` may be left out. Only with `UnsetType` beside it, or the mark `NULL`, may it be given as null.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import UnionType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, Union, Unpack, get_args, get_origin

import msgspec

from phasekeeper.engine import limits
from phasekeeper.engine.offers import FieldDetails
from phasekeeper.engine.text import Text

M = TypeVar("M")


@dataclass(eq=False)
class Bounds:
    """Of a number. `names` are words that stand for numbers."""

    low: int | None = None
    high: int | None = None
    names: Mapping[str, int] = field(default_factory=dict)


@dataclass(eq=False)
class Spelling:
    """An `id` is a name that its author chose, a `word` one from a pack, and `text` is kept as typed.

    A `code` is a word in capitals, such as a stat's.
    """

    kind: Literal["id", "word", "code", "card", "text"]
    longest: int = limits.NAME_LENGTH


@dataclass(eq=False)
class Items:
    """Of a list or a mapping. With `single`, one item alone stands for a list of it."""

    fewest: int = 0
    most: int = limits.ENTRIES
    single: bool = False
    unique: bool = False


@dataclass(eq=False)
class Some:
    """A mapping of any of a record's fields, with no defaults filled in."""

    record: type
    only: Sequence[str] = ()
    but: Sequence[str] = ()
    #: The type of a mapping that takes any further keys, which the rules then check.
    others: object = None
    #: The types of further keys that the reader deals with, and the rules never see.
    also: Mapping[str, object] = field(default_factory=dict)


@dataclass(eq=False)
class Named:
    """Checked by what is registered under this name: a reader of maps, or one of the game's `vocabularies`."""

    name: str


class Ask:
    """How a form asks for the field. `choices` label a `Literal`'s values in order; `section` is the pack's."""

    def __init__(
        self, label: Text, *choices: Text, section: str | None = None, **details: Unpack[FieldDetails]
    ) -> None:
        self.label, self.choices, self.section, self.details = label, choices, section, details


NULL = "may be null"
#: Of a command's field that is a record: on the wire, its fields are the command's own.
INLINE = "inline"
#: Of a number that is written with its sign, as `hard +2` is. So a sign never means a change to it.
SIGNED = "signed"

Amount: TypeAlias = int | float
Id = Annotated[str, Spelling("id")]
Word = Annotated[str, Spelling("word")]
Count = Annotated[int, Bounds(0)]
Positive = Annotated[int, Bounds(1)]
Square: TypeAlias = tuple[int, int]
Card = Annotated[str, Spelling("card")]
#: Of one deck, so none twice.
Cards = Annotated[list[Card], Items(most=52, unique=True)]
Words = Annotated[Sequence[Word], Items(single=True)]


def forms_of(annotation: Any, marks: tuple[object, ...] = ()) -> list[tuple[Any, tuple[object, ...]]]:
    """Each type that an annotation allows, with the marks on it, outermost first."""
    if get_origin(annotation) is Annotated:
        inner, *own = get_args(annotation)
        return forms_of(inner, (*marks, *reversed(own)))
    if get_origin(annotation) in (Union, UnionType):
        return [form for member in get_args(annotation) for form in forms_of(member, marks)]
    return [(annotation, marks)]


def mark_of(marks: Sequence[object], kind: type[M]) -> M | None:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


def is_inline(annotation: Any) -> bool:
    return INLINE in forms_of(annotation)[0][1]


def keys_in(annotations: Iterable[Any]) -> set[str]:
    """The JSON keys of these records, and of all records inside them."""
    keys, seen, due = set(), set(), list(annotations)
    while due:
        for kind, _ in forms_of(due.pop()):
            if not (isinstance(kind, type) and issubclass(kind, msgspec.Struct)):
                due += get_args(kind)
            elif kind not in seen:
                seen.add(kind)
                keys |= {*kind.__struct_encode_fields__}
                due += (each.type for each in msgspec.structs.fields(kind))
    return keys
