"""Makes marshmallow's shapes from the records that the games declare."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import NoneType
from typing import Any, Literal, cast, get_args, get_origin

import msgspec

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import (
    NULL,
    SIGNED,
    Bounds,
    Items,
    Named,
    Some,
    Spelling,
    forms_of,
    is_inline,
    mark_of,
)
from phasekeeper.formats import fields
from phasekeeper.formats.fields import Forgiving
from phasekeeper.formats.schema import Part, Shape

Form = tuple[Any, tuple[object, ...]]
#: What a field marked `Named` is checked by: a record, a shape, a field, or the words that it can be.
Reader = type | Callable[..., Forgiving] | Collection[str]
_SPELLINGS = {
    "id": fields.Id,
    "word": fields.Word,
    "code": fields.Code,
    "card": fields.Card,
    "text": fields.Words,
}
_LISTS, _MAPPINGS = (list, tuple, Sequence), (dict, Mapping)


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


class Shapes:
    def __init__(self, readers: Mapping[str, Reader], adjusting: bool = False) -> None:
        """With `adjusting`, a number typed with a sign is read as a change."""
        self._readers, self._adjusting = readers, adjusting

    def of(self, some: Some) -> type[Shape]:
        """No default is filled in here, so that a `set` changes only what it names."""
        parts: dict[str, Any] = {}
        for each in msgspec.structs.fields(some.record):
            if each.name in some.but or (some.only and each.name not in some.only):
                continue
            if is_inline(each.type):
                inner = self._shape(*forms_of(each.type)[0])
                assert inner is not None
                parts |= inner().load_fields
            else:
                parts[each.encode_name] = self.field(each.type, each.required, required=each.required)
        parts |= {name: self.field(kind) for name, kind in some.also.items()}
        shape = cast(type[Shape], Shape.from_dict(parts, name=some.record.__name__))
        if some.others:
            shape.others = (self.field(some.others),)
        return shape

    def _shape(self, kind: Any, marks: Sequence[object]) -> type[Shape] | None:
        if some := mark_of(marks, Some):
            return self.of(some)
        named = mark_of(marks, Named)
        reader: Any = self._readers[named.name] if named else kind
        if isinstance(reader, type) and issubclass(reader, Shape):
            return reader
        return self.of(Some(reader)) if _is_record(reader) else None

    def field(self, annotation: Any, none_is_null: bool = True, /, **more: Any) -> Forgiving:
        allowed = forms_of(annotation)
        kinds = [kind for kind, _ in allowed]
        null = NoneType in kinds and (none_is_null or msgspec.UnsetType in kinds or NULL in allowed[0][1])
        more["allow_none"] = null
        forms = [form for form in allowed if form[0] not in (NoneType, msgspec.UnsetType)]
        if [kind for kind, _ in forms] == [int, float]:
            forms = forms[1:]
        if len(forms) == 1:
            return self._one(*forms[0], **more)
        made = [self._one(*form) for form in forms]
        listed = next((each for each in made if isinstance(each, fields.Many)), None)
        mapping = next((each for each in made if isinstance(each, fields.Named | Part)), None)
        plains = [each for each in made if each not in (listed, mapping)]
        if len(plains) == len(made):
            return fields.NumberOrWord(plains[0], plains[1], **more)
        plain = fields.NumberOrWord(plains[0], plains[1]) if len(plains) > 1 else next(iter(plains), None)
        return fields.Either(plain, listed, mapping, **more)

    def _one(self, kind: Any, marks: Sequence[object], **more: Any) -> Forgiving:
        if shape := self._shape(kind, marks):
            return Part(shape, **more)
        if named := mark_of(marks, Named):
            reader: Any = self._readers[named.name]
            return reader(**more) if callable(reader) else fields.Choice(*reader, **more)
        origin, arguments = get_origin(kind), get_args(kind)
        items = mark_of(marks, Items) or Items()
        if origin is Literal:
            return fields.Choice(*arguments, **more)
        if origin is tuple and ... not in arguments:
            return fields.Many(self.field(arguments[0]), len(arguments), len(arguments), **more)
        if origin in _LISTS:
            item = self.field(arguments[0])
            return fields.Many(
                item, items.fewest, items.most, single=items.single, unique=items.unique, **more
            )
        if origin in _MAPPINGS and arguments[1] is not Any:
            return fields.Named(self.field(arguments[0]), self.field(arguments[1]), items.most, **more)
        made = _plain(kind, marks, **more)
        if self._adjusting and isinstance(made, fields.Number) and SIGNED not in marks:
            return fields.Adjustable(made, **more)
        return made


def _plain(kind: Any, marks: Sequence[object], **more: Any) -> Forgiving:
    if kind is bool:
        return fields.Flag(**more)
    if kind is str:
        spelling = mark_of(marks, Spelling) or Spelling("text")
        return _SPELLINGS[spelling.kind](spelling.longest, **more)
    if kind not in (int, float):
        return fields.Anything(**more)
    bounds = mark_of(marks, Bounds) or Bounds()
    low = -limits.NUMBER if bounds.low is None else bounds.low
    high = limits.NUMBER if bounds.high is None else bounds.high
    if bounds.names:
        words = fields.Choice(*bounds.names)
        return fields.NumberOrWord(fields.Whole(low, high), words, bounds.names, **more)
    return fields.Whole(low, high, **more) if kind is int else fields.Number(low, high, **more)
