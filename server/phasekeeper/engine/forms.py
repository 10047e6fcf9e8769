"""A record's fields as a form."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args, get_origin

import msgspec

from phasekeeper.engine.declaring import Ask, Bounds, Some, forms_of, mark_of
from phasekeeper.engine.offers import Field, FieldKind, Option, field, option
from phasekeeper.engine.text import Text

#: Gives the entries of one section of the pack.
Entries = Callable[[str], list[Option]]


def _no_entries(section: str) -> list[Option]:
    return []


def _record_in(annotation: Any) -> type | None:
    return next((kind for kind, _ in forms_of(annotation) if hasattr(kind, "__struct_fields__")), None)


def _asked(name: str, annotation: Any, ask: Ask, entries: Entries) -> Field:
    forms = forms_of(annotation)
    # Of the ways to write a field, a form uses the fullest.
    kind, marks = next((form for form in forms if get_origin(form[0]) is dict), forms[0])
    origin = get_origin(kind)
    if ask.section:
        return field(name, "choices" if origin else "choice", ask.label, options=entries(ask.section))
    if origin is Literal or ask.choices:
        values = get_args(kind) or (True, False)
        options = [option(*each) for each in zip(values, ask.choices, strict=True)]
        return field(name, "choice", ask.label, options=options)
    if origin and (row := _record_in(get_args(kind)[-1])):
        return field(name, "table" if origin is dict else "list", ask.label, fields=form_of(row, entries))
    if "options" in ask.details:
        return field(name, "choice", ask.label)
    simple: dict[object, FieldKind] = {bool: "toggle", int: "number", str: "text"}
    found = field(name, simple[kind], ask.label)
    if (bounds := mark_of(marks, Bounds)) and bounds.low is not None and not bounds.names:
        found["min"] = bounds.low
        if bounds.high is not None:
            found["max"] = bounds.high
    return found


def form_of(
    record: type, entries: Entries = _no_entries, only: Sequence[str] = (), defaults: bool = False
) -> list[Field]:
    """The fields that say how to `Ask` for them, or `only` these, in that order."""
    declared = {each.name: each for each in msgspec.structs.fields(record)}
    found: list[Field] = []
    for each in (declared[name] for name in only or declared):
        marks = forms_of(each.type)[0][1]
        if ask := mark_of(marks, Ask):
            asked = _asked(each.encode_name, each.type, ask, entries)
            if each.required:
                asked["required"] = True
            elif defaults:
                asked["default"] = each.default
            found.append({**asked, **ask.details})
        elif some := mark_of(marks, Some):
            inner = form_of(some.record, entries, some.only, defaults=True)
            found += [{**part, "name": f"{each.encode_name}.{part['name']}"} for part in inner]
    return found


def folded(options: Sequence[Option]) -> list[Option]:
    return [{**each, "folded": True} for each in options]


def headed(heading: Text, fields: Sequence[Field]) -> list[Field]:
    return [{**fields[0], "heading": heading}, *fields[1:]]
