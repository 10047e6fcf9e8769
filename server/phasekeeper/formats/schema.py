"""The base of every schema: keys in any case or spelling, and unknown keys named with their likely fix."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, ValidationError, missing

from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import InvalidInput, KeyPath, faults_in
from phasekeeper.formats.fields import Forgiving, shown
from phasekeeper.formats.names import folded


class Shape(Schema):
    """Build one instance and keep it: building a schema costs more than using it."""

    #: The field, if any, that takes all further keys. Standing alone, marshmallow would count it as one of the shape's.
    others: ClassVar[tuple[Forgiving, ...]] = ()

    @cached_property
    def _keys(self) -> dict[str, str]:
        keys = [field.data_key or name for name, field in self.load_fields.items()]
        return {folded(key): key for key in keys} | {key: key for key in keys}

    @cached_property
    def _minded(self) -> frozenset[str]:
        """The keys whose absence counts. When all are given, marshmallow can skip the other absent ones."""
        return frozenset(
            field.data_key or name
            for name, field in self.load_fields.items()
            if field.required or field.load_default is not missing
        )

    def read(self, data: Any) -> Json:
        """Loads `data`, or raises one `ValidationError` with all that is wrong."""
        if not isinstance(data, Mapping):
            raise ValidationError(f"Expected keys with values, like {{key: value}}, not {shown(data)}.")
        known: Json = {}
        rest: dict[Any, Any] = {}
        errors: dict[Any, Any] = {}
        for typed, value in data.items():
            key = self._keys.get(typed) or (self._keys.get(folded(typed)) if isinstance(typed, str) else None)
            if key is None and self.others:
                rest[typed] = value
            elif key is None or key in known:
                name = shown(typed).strip('"')
                fix = suggestion(name, self._keys.values())
                errors[name] = [
                    f"Unknown key. {fix}" if key is None else f'"{key}" is given twice. Remove one.'
                ]
            else:
                known[key] = value
        try:
            rest = self.others[0].deserialize(rest) if rest else rest
        except ValidationError as error:
            errors |= error.messages if isinstance(error.messages, dict) else {"_schema": error.messages}
        try:
            loaded: Json = self.load(known, partial=self._minded <= known.keys(), unknown=EXCLUDE) | rest
        except ValidationError as error:
            raise ValidationError({**errors, **error.messages_dict}) from None
        if errors:
            raise ValidationError(errors)
        return loaded

    def check(self, data: Any, path: KeyPath = ()) -> Json:
        """As `read`, but raises `InvalidInput`, with `path` before each fault's own."""
        try:
            return self.read(data)
        except ValidationError as error:
            raise InvalidInput(list(faults_in(error.messages, path))) from None


class Part(Forgiving):
    """A `Shape` inside another."""

    def __init__(self, shape: type[Shape], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.shape = shape()

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Json:
        return self.shape.read(value)
