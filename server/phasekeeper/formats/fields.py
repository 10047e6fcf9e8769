"""marshmallow fields that forgive how a value is typed, but never guess at what it is.

Each loads to plain JSON that loads again unchanged, and has a `json_schema` for editors.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields

from phasekeeper.engine import limits
from phasekeeper.engine.adjusting import Adjustment
from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json
from phasekeeper.formats.names import as_card, as_entry, as_id, folded, is_id

_NUMBER = re.compile(r"[+-]?\d{1,20}(\.\d{1,20})?")


def shown(value: Any) -> str:
    """A value as a message quotes it, kept short."""
    if value is None:
        return "nothing"
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    text = str(value).encode(errors="replace").decode()
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text


class Forgiving(fields.Field[Any]):
    json_schema: Json
    default_error_messages = {
        "required": "This is required, and is missing.",
        "null": "This can't be empty. Give it a value, or leave the key out.",
    }


class Number(Forgiving):
    """A finite number, quoted or not."""

    def __init__(self, low: float = -limits.NUMBER, high: float = limits.NUMBER, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.low, self.high = low, high
        self.json_schema = {"type": "number", "minimum": low, "maximum": high}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip().replace("−", "-")):
            value = float(text) if "." in text else int(text)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError(f"Expected a number, not {shown(value)}.")
        if not self.low <= value <= self.high:
            raise ValidationError(f"Expected a number from {self.low} to {self.high}, not {shown(value)}.")
        return int(value) if value == math.floor(value) else float(value)


class Whole(Number):
    """A whole number. marshmallow's own `Int` would turn 3.9 into 3."""

    def __init__(self, low: int = -limits.NUMBER, high: int = limits.NUMBER, **kwargs: Any) -> None:
        super().__init__(low, high, **kwargs)
        self.json_schema["type"] = "integer"

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        number = super()._deserialize(value, attr, data)
        if not isinstance(number, int):
            low, high = math.floor(number), math.ceil(number)
            raise ValidationError(f"Expected a whole number, not {number}. Use {low} or {high}.")
        return number


class TypedWithPlus(int):
    """A file's unquoted `+8`, which is 8 to every field but an `Adjustable`."""


class Adjustable(Forgiving):
    """A number, or with a sign a change to one. Where it can be negative, a minus is the number's own."""

    def __init__(self, number: Number, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.number, self.change = number, type(number)()
        self.signs = ("+",) if number.low < 0 else ("+", "-", "−")
        pattern = f"^{'[+]' if number.low < 0 else '[+-]'}[0-9]"
        self.json_schema = {"anyOf": [number.json_schema, {"type": "string", "pattern": pattern}]}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        number = self.number
        if isinstance(value, TypedWithPlus) or (isinstance(value, str) and value.strip()[:1] in self.signs):
            return Adjustment.of(self.change.deserialize(value), number.low, number.high)
        if isinstance(value, int) and number.low >= 0 > value >= -limits.NUMBER:
            raise ValidationError(
                f'This can\'t be negative. To take {-value} off, write "{value}" in quotes.'
            )
        return number.deserialize(value)


class Flag(Forgiving):
    json_schema = {"type": "boolean"}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        word = value.strip().lower() if isinstance(value, str) else None
        if value is True or word in ("true", "yes", "on"):
            return True
        if value is False or word in ("false", "no", "off"):
            return False
        raise ValidationError(f"Expected true or false, not {shown(value)}.")


class Words(Forgiving):
    """Somebody's own text, kept as typed."""

    def __init__(self, longest: int = limits.NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.longest = longest
        self.json_schema = {"type": "string", "maxLength": longest}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**20:
            value = str(value)
        if not isinstance(value, str):
            raise ValidationError(f"Expected text, not {shown(value)}. Put it in quotes if it is text.")
        if len(value) > self.longest:
            raise ValidationError(f"This text is past the limit of {self.longest} characters.")
        try:
            value.encode()
        except UnicodeEncodeError:
            raise ValidationError("This text holds a broken character.") from None
        return str(value)


class Id(Words):
    """A combatant's id, or any name that its author chose: lower-case words joined by hyphens."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        name = as_id(super()._deserialize(value, attr, data))
        if not is_id(name):
            raise ValidationError(
                f"{shown(value)} can't be an id. Use letters and digits, joined by hyphens."
            )
        return name


class Word(Id):
    """A name from a pack. The rules check that it exists."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        return super()._deserialize(
            as_entry(Words._deserialize(self, value, attr, data)) or value, attr, data
        )


class Code(Word):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        return super()._deserialize(value, attr, data).upper()


class Choice(Words):
    def __init__(self, *choices: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.choices = {folded(choice): choice for choice in choices}
        self.json_schema = {"enum": list(choices)}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data)
        if (choice := self.choices.get(folded(text))) is None:
            raise ValidationError(
                f"{shown(value)} isn't known here. {suggestion(text, self.choices.values())}"
            )
        return choice


class Card(Words):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        if (card := as_card(super()._deserialize(value, attr, data))) is None:
            raise ValidationError(f"{shown(value)} isn't a card. Write it like 9C, 10D or AH.")
        return card


class NumberOrWord(Forgiving):
    """A number, or one of some words. With `meanings`, each word stands for a number."""

    def __init__(
        self, number: Forgiving, words: Forgiving, meanings: Mapping[str, int] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.number, self.words, self.meanings = number, words, meanings
        self.json_schema = {"anyOf": [number.json_schema, words.json_schema]}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not (isinstance(value, str) and value.strip()[:1].isalpha()):
            return self.number.deserialize(value)
        word = self.words.deserialize(value)
        return self.meanings[word] if self.meanings else word


class Many(Forgiving):
    """A list. With `single`, one item alone stands for a list of it."""

    def __init__(
        self,
        item: fields.Field[Any],
        fewest: int = 0,
        most: int = limits.ENTRIES,
        *,
        single: bool = False,
        unique: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.item, self.fewest, self.most, self.single, self.unique = item, fewest, most, single, unique

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list | tuple):
            if not self.single:
                raise ValidationError(f"Expected a list, like [a, b], not {shown(value)}.")
            value = [value]
        if self.fewest == self.most != len(value):
            raise ValidationError(f"Expected {self.most} items, not {len(value)}.")
        if len(value) > self.most:
            raise ValidationError(f"{len(value)} items are past the limit of {self.most}.")
        if len(value) < self.fewest:
            raise ValidationError(f"Expected at least {self.fewest}, not {len(value)}.")
        items: list[Any] = []
        errors: dict[Any, Any] = {}
        for place, item in enumerate(value):
            try:
                items.append(self.item.deserialize(item))
            except ValidationError as error:
                errors[place] = error.messages
        if self.unique and (twice := [str(item) for item, count in Counter(items).items() if count > 1]):
            errors["_schema"] = [f"{', '.join(twice)} is listed twice. Remove one."]
        if errors:
            raise ValidationError(errors)
        return items


class Named(Forgiving):
    """A mapping whose keys are names, kept in their order."""

    def __init__(
        self, key: fields.Field[Any], item: fields.Field[Any], most: int = limits.ENTRIES, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.key, self.item, self.most = key, item, most

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Json:
        if not isinstance(value, dict):
            raise ValidationError(f"Expected names with values, like {{name: value}}, not {shown(value)}.")
        if len(value) > self.most:
            raise ValidationError(f"{len(value)} entries are past the limit of {self.most}.")
        items: Json = {}
        errors: Json = {}
        for typed, item in value.items():
            try:
                name = str(self.key.deserialize(typed))
                if name in items:
                    raise ValidationError(f'"{name}" is given twice. Rename or remove one.')
                items[name] = self.item.deserialize(item)
            except ValidationError as error:
                errors[shown(typed).strip('"')] = error.messages
        if errors:
            raise ValidationError(errors)
        return items


class Either(Forgiving):
    """One field for a plain value, another for a list, another for a mapping."""

    def __init__(
        self,
        plain: fields.Field[Any] | None = None,
        listed: fields.Field[Any] | None = None,
        mapping: fields.Field[Any] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.plain, self.listed, self.mapping = plain, listed, mapping
        self.forms = [form for form in (plain, listed, mapping) if form is not None]

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        form = (
            self.mapping
            if isinstance(value, dict)
            else self.listed
            if isinstance(value, list | tuple)
            else self.plain
        )
        return (form or self.forms[0]).deserialize(value)


class Anything(Forgiving):
    """Passed through, for a later step to check."""

    json_schema = {}


def square(**kwargs: Any) -> Many:
    return Many(Whole(), 2, 2, **kwargs)


def cards(**kwargs: Any) -> Many:
    """Cards of one deck, so none twice."""
    return Many(Card(), most=52, unique=True, **kwargs)
