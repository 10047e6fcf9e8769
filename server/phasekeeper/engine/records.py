"""Typed records, and how they turn into plain JSON and back."""

from collections.abc import Callable
from functools import cache, partial
from itertools import compress
from operator import is_not
from typing import Any, TypeVar, get_args, get_origin

import msgspec

from phasekeeper.engine.declaring import forms_of
from phasekeeper.engine.values import Json

T = TypeVar("T")
_ENCODER, _DECODER = msgspec.json.Encoder(), msgspec.json.Decoder()


class Record(msgspec.Struct, omit_defaults=True, gc=False):
    """In JSON, a field that still has its default is left out.

    Records form trees, as JSON does, so the cycle collector needn't look at them.
    """


class Frozen(msgspec.Struct, omit_defaults=True, frozen=True, gc=False):
    """A record that is replaced and never changed, so that copies of a state can share it."""


def plain(value: object) -> Any:
    return _DECODER.decode(_ENCODER.encode(value))


def typed(data: object, kind: type[T]) -> T:
    """`data` has been checked already. Keys that `kind` doesn't have are passed over."""
    return msgspec.convert(data, kind)


@cache
def _defaults(kind: type[msgspec.Struct]) -> list[object]:
    return [each.default for each in msgspec.structs.fields(kind)]


def given(record: msgspec.Struct) -> Json:
    """The fields that were given a value, by name."""
    differ = map(is_not, msgspec.structs.astuple(record), _defaults(type(record)))
    return {name: getattr(record, name) for name in compress(record.__struct_fields__, differ)}


def _copier(annotation: Any) -> Callable[[Any], Any] | None:
    """None for what can be shared: plain values, tuples, a `Mapping`, a `Sequence` and frozen records."""
    for kind, _ in forms_of(annotation):
        if isinstance(kind, type) and issubclass(kind, Record):
            return clone
        if (container := get_origin(kind)) in (list, dict):
            inner = _copier(get_args(kind)[-1])
            return partial(_copy_each, inner) if inner else container.copy
    return None


def _copy_each(how: Callable[[Any], Any], items: Any) -> Any:
    if isinstance(items, dict):
        if how is clone and len(kinds := set(map(type, items.values()))) == 1:
            # A crowd of flat records is copied with no call of Python's own.
            kind = kinds.pop()
            how = kind.__copy__ if issubclass(kind, Record) and not _changeable(kind) else how  # type: ignore[attr-defined]
        return dict(zip(items, map(how, items.values()), strict=True))
    return list(map(how, items))


@cache
def _changeable(kind: type[Record]) -> list[tuple[str, Callable[[Any], Any]]]:
    return [(each.name, how) for each in msgspec.structs.fields(kind) if (how := _copier(each.type))]


def clone(record: T) -> T:
    """A copy that can be changed freely. The annotations say which parts can be shared."""
    if not isinstance(record, Record):
        return record
    twin = record.__copy__()  # type: ignore[attr-defined]
    for name, how in _changeable(type(record)):
        if (value := getattr(record, name)) is not None:
            setattr(twin, name, how(value))
    return twin  # type: ignore[no-any-return]
