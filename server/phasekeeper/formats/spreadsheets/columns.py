"""Which key of a pack's entry each heading stands for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from marshmallow.fields import Field

from phasekeeper.engine.text import english, titled
from phasekeeper.engine.worksheets import Worksheet
from phasekeeper.formats.fields import Named
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.names import as_entry
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.formats.schema import Part

#: The column of names, and the one for an id that isn't the name's own.
NAME, KEY = "name", "key"
_LONGEST_HEADING = 60
_ASIDE = re.compile(r"[(\[].*")


def _alike(heading: str) -> str:
    return as_entry(heading).replace("-", "")


def _fields_in(field: Field[Any]) -> Iterator[tuple[str, Field[Any]]]:
    for name, inner in field.shape.load_fields.items() if isinstance(field, Part) else ():
        yield inner.data_key or name, inner


class Columns:
    """Those that one of a game's worksheets can have."""

    def __init__(self, game: GameFormat, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        section = game.pack.load_fields[worksheet.section]
        assert isinstance(section, Named)
        #: By key, with dots for nesting.
        self.fields = {key: each for key, each in _fields_in(section.item) if key not in worksheet.fixed}
        for outer, field in list(self.fields.items()):
            self.fields |= {f"{outer}.{key}": each for key, each in _fields_in(field)}
        form = game.rules.forms(builtin_pack(game.rules.name))[worksheet.form] if worksheet.form else []
        labels = [(_alike(english(each["label"])), each["name"]) for each in form]
        uses = Counter(label for label, _ in labels)
        named = [
            *((heading, key) for key, headings in worksheet.headings.items() for heading in headings),
            *((spelling, key) for key in self.fields for spelling in (key, key.rpartition(".")[2])),
            *((label, key) for label, key in labels if uses[label] == 1 and key in self.fields),
            *((spelling, NAME) for spelling in ("item", *worksheet.nouns)),
            *((noun + ending, NAME) for noun in worksheet.nouns for ending in ("s", " name")),
            *((spelling, KEY) for spelling in (KEY, "id")),
        ]
        #: By heading, its key and its rank. Of two headings for one key, the lower rank wins.
        self._known: dict[str, tuple[str, int]] = {}
        for rank, (heading, key) in enumerate(named):
            self._known.setdefault(_alike(heading), (key, rank))

    def known(self, heading: str) -> tuple[str, int] | None:
        """`Damage (STUN)` is `Damage`. `stats.LUCK` is a stat that a pack declares."""
        if not 0 < len(heading) <= _LONGEST_HEADING:
            return None
        found = self._known.get(_alike(heading)) or self._known.get(_alike(_ASIDE.sub("", heading)))
        outer, _, inner = heading.partition(".")
        takes_others = isinstance(field := self.fields.get(outer.lower()), Part) and field.shape.others
        return found or ((f"{outer.lower()}.{inner}", 0) if inner and takes_others else None)

    def is_doubtful(self, heading: str) -> bool:
        return _alike(_ASIDE.sub("", heading)) in self.worksheet.doubtful

    def is_noun(self, heading: str) -> bool:
        return any(_alike(heading).startswith(_alike(noun)) for noun in self.worksheet.nouns)

    def heading(self, key: str) -> str:
        if key == NAME:
            return self.worksheet.nouns[0]
        if key not in self.fields and key != KEY:
            return key
        return [*self.worksheet.headings.get(key, ()), titled(key.rpartition(".")[2].replace("_", "-"))][0]


@cache
def columns_of(game: GameFormat) -> list[Columns]:
    return [Columns(game, worksheet) for worksheet in game.rules.worksheets]


class Header(NamedTuple):
    columns: Columns
    #: By place in the row, the key that the column gives.
    keys: dict[int, str]
    headings: Sequence[str]
    #: Whether the column of names says what the rows are.
    is_sure: bool


def _header(columns: Columns, row: Sequence[str]) -> Header:
    """Where headings tie for a key, all are kept, for the reader to refuse."""
    known = {place: found for place, heading in enumerate(row) if (found := columns.known(heading))}
    best = dict(sorted(known.values(), reverse=True))
    keys = {place: key for place, (key, rank) in known.items() if best[key] == rank}
    is_sure = any(key == NAME and columns.is_noun(row[place]) for place, key in keys.items())
    return Header(columns, keys, row, is_sure)


def header_in(game: GameFormat, row: Sequence[str]) -> Header | None:
    """None unless the row heads a column of names and at least one of figures."""
    headers = [_header(columns, row) for columns in columns_of(game)]

    def telling(header: Header) -> list[int]:
        figures = (place for place, key in header.keys.items() if key not in (NAME, KEY))
        return [place for place in figures if not header.columns.is_doubtful(row[place])]

    readers = Counter(place for header in headers for place in telling(header))

    def fit(header: Header) -> tuple[bool, int, int]:
        return header.is_sure, sum(readers[place] == 1 for place in telling(header)), len(telling(header))

    named = (
        each
        for each in headers
        if NAME in each.keys.values() and (telling(each) or KEY in each.keys.values())
    )
    return max(named, key=fit, default=None)
