"""A spreadsheet's rows as a pack's entries, each value with the cell that it came from."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from string import ascii_uppercase
from typing import Any, NamedTuple

from phasekeeper.engine.text import nearest
from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import Fault, InvalidInput, KeyPath
from phasekeeper.formats.fields import Number, shown
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.names import as_entry, folded
from phasekeeper.formats.packs import builtin_pack, optional_packs
from phasekeeper.formats.placing import SourceFile
from phasekeeper.formats.spreadsheets.cells import says_none, undefused, value_of
from phasekeeper.formats.spreadsheets.columns import KEY, NAME, Header, columns_of, header_in
from phasekeeper.formats.spreadsheets.grids import UNCALCULATED, Grid, grids_in

_CELL_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_LENGTH_UNIT = re.compile(r"[(\[]\s*(in )?(ft|feet|m|meters|metres|yd|yds|yards)\b", re.IGNORECASE)
_IN_SQUARES = "Lengths are in squares. Convert them, and take the unit out."
_SUMS = ("total", "totals", "grand-total", "sum", "average")


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


class _Cell(NamedTuple):
    tab: str | None
    header: Header
    row: int
    column: int | None = None

    def fault(self, message: str) -> Fault:
        place = f'Tab "{self.tab}", row {self.row}' if self.tab else f"Row {self.row}"
        if self.column is not None:
            heading = "".join(self.header.headings[self.column : self.column + 1])
            place += f", column {_letters(self.column)}" + (f" ({heading})" if heading else "")
        if not self.header.is_sure:
            title = self.header.columns.worksheet.title.lower()
            message += f" The rows were read as {title}. If they aren't, head the names with what they are."
        return Fault((), f"{place}: {message}", line=self.row)


@dataclass
class Spreadsheet(SourceFile):
    name: str
    data: Json
    faults: list[Fault] = field(default_factory=list)
    #: What was skipped or guessed at.
    notices: list[str] = field(default_factory=list)
    #: By section, entry and folded keys.
    cells: dict[KeyPath, _Cell] = field(default_factory=dict)

    def located(self, fault: Fault) -> Fault:
        path = (*fault.path[:2], *(folded(str(key)) for key in fault.path[2:]))
        for depth in range(len(path), 1, -1):
            if cell := self.cells.get(path[:depth]):
                # With no cell of its own, the fault is about a column that is empty or missing.
                about = (
                    f"{cell.header.columns.heading(str(fault.path[2]))}: " if depth == 2 < len(path) else ""
                )
                return cell.fault(about + fault.message)
        return fault


def _is_all_words(header: Header) -> bool:
    """A power's row can hold `enemy` and `PD`, which are headings too."""
    first = next(heading for heading in header.headings if heading)
    return bool(header.columns.known(first)) and not any(
        cell.lstrip("+-").isdigit() for cell in header.headings
    )


def _is_units(header: Header, row: Sequence[str]) -> bool:
    given = {key: row[place] for place, key in header.keys.items() if any(row[place : place + 1])}
    return NAME not in given and not re.search("[0-9]", "".join(given.values()))


class _Reader:
    def __init__(self, game: GameFormat, name: str) -> None:
        self.game, self.found = game, Spreadsheet(name, {})
        self.built_in = builtin_pack(game.rules.name)

    def grid(self, grid: Grid) -> bool:
        """Says whether it has a header. A later one begins another table."""
        header, top = None, 0
        for number, row in grid.rows.items():
            if (begun := header_in(self.game, row)) and (header is None or _is_all_words(begun)):
                self.take_header(_Cell(grid.tab, header := begun, number))
                top = number
            elif header and number == top + 1 and _is_units(header, row):
                self.take_units(_Cell(grid.tab, header, number), row)
            elif header:
                self.take_row(_Cell(grid.tab, header, number), row)
        return header is not None

    def take_header(self, here: _Cell) -> None:
        header, found = here.header, self.found
        columns, uses = header.columns, Counter(header.keys.values())
        title = columns.worksheet.title
        if not header.is_sure:
            noun = columns.worksheet.nouns[0]
            found.notices.append(
                f'The rows are read as {title.lower()}. To be sure of that, head the names "{noun}".'
            )
        for place, heading in enumerate(header.headings):
            key, cell = header.keys.get(place), here._replace(column=place)
            if key is None and heading:
                unused = sorted(map(columns.heading, columns.fields.keys() - header.keys.values() - {NAME}))
                # Closer than for a key, or Price would be taken for a slip for Spare.
                guesses = get_close_matches(heading[:100].title(), unused, 1, 0.75)
                fix = (
                    f' Did you mean "{guesses[0]}"? Then mend the heading, or its figures are lost.'
                    if guesses
                    else ""
                )
                found.notices.append(
                    f"{title}: the column {shown(heading)} means nothing here, and is skipped.{fix}"
                )
            elif key and uses[key] > 1:
                found.faults.append(cell.fault("Two columns have this heading. Rename or remove one."))
            elif key and _LENGTH_UNIT.search(heading):
                found.faults.append(cell.fault(_IN_SQUARES))
            elif key and columns.is_doubtful(heading):
                found.notices.append(
                    f'{title}: the column {shown(heading)} is read as "{columns.heading(key)}".'
                )

    def take_units(self, here: _Cell, row: Sequence[str]) -> None:
        self.found.notices.append(
            f"Row {here.row} has no name and no number, and is skipped as a row of units."
        )
        for place, text in enumerate(row):
            if place in here.header.keys and _LENGTH_UNIT.match(f"({text.lstrip('([')}"):
                self.found.faults.append(here._replace(column=place).fault(_IN_SQUARES))

    def take_row(self, here: _Cell, row: Sequence[str]) -> None:
        header, found = here.header, self.found
        for place in (place for place, text in enumerate(row) if text):
            if place >= len(header.headings) and here.tab is None:
                fix = "Put quotes round a cell that has the separator in it."
                found.faults.append(here._replace(column=place).fault(f"This cell has no heading. {fix}"))
                return
            if not "".join(header.headings[place : place + 1]):
                found.notices.append(f"Column {_letters(place)} has no heading, and is skipped.")
        given = {
            key: (place, undefused(row[place]))
            for place, key in header.keys.items()
            if any(row[place : place + 1])
        }
        name = given.get(NAME, (0, ""))[1]
        if not given.keys() - {NAME} or as_entry(name) in _SUMS:
            if name:
                found.notices.append(
                    f"Row {here.row}, {shown(name)}, has no figures of its own, and is skipped."
                )
            return
        named = here._replace(column=next(place for place, key in header.keys.items() if key == NAME))
        section, entry_id = header.columns.worksheet.section, as_entry(given.pop(KEY, (0, name))[1][:1000])
        if not entry_id:
            found.faults.append(named.fault("This row needs a name."))
        elif first := found.cells.get((section, entry_id)):
            found.faults.append(
                named.fault(f"{shown(name)} is on row {first.row} too. Rename or remove one.")
            )
        else:
            found.cells[section, entry_id] = here
            found.data.setdefault(section, {})[entry_id] = self.entry(here, section, entry_id, given)

    def entry(self, here: _Cell, section: str, entry_id: str, given: dict[str, tuple[int, str]]) -> Json:
        columns = here.header.columns
        entry: Json = dict(columns.worksheet.fixed)
        for key, (place, text) in given.items():
            cell, reader = here._replace(column=place), columns.fields.get(key, Number())
            *outer, last = key.split(".")
            self.found.cells[(section, entry_id, *map(folded, (*outer, last)))] = cell
            below = self.built_in[section].get(entry_id, {})
            below = below.get(outer[0], {}) if outer else below
            value: Any = None
            if _CELL_ERROR.fullmatch(text):
                unsaved = (
                    "Its formula has no saved value. Open the file in a spreadsheet program, and save it."
                )
                self.found.faults.append(
                    cell.fault(unsaved if text == UNCALCULATED else f"Its formula gives {text}.")
                )
                continue
            if key == NAME or not says_none(text, reader):
                try:
                    value = value_of(text, reader)
                except InvalidInput as error:
                    self.found.faults.append(cell.fault(error.faults[0].message))
                    continue
            elif not (reader.allow_none or last in below):
                continue
            if (
                not isinstance(within := entry.setdefault(outer[0], {}) if outer else entry, dict)
                or last in within
            ):
                self.found.faults.append(cell.fault("Another column of this row gives this too."))
            else:
                within[last] = value
        return entry

    def declare_keywords(self) -> None:
        """A spreadsheet has no other way to make one."""
        if (known := self.built_in.get("keywords")) is None:
            return
        lists = (entry.get("keywords") for entries in self.found.data.values() for entry in entries.values())
        named = (as_entry(str(word)) for words in lists if isinstance(words, list) for word in words)
        optional: Json = {}
        for pack in optional_packs(self.game.rules.name).values():
            optional |= pack.get("keywords", {})
        for word in dict.fromkeys(word for word in named if word and word not in known):
            self.found.data.setdefault("keywords", {})[word] = optional.get(word, {})
            if word not in optional:
                fix = f' Did you mean "{guess}"?' if (guess := nearest(word, known)) else ""
                self.found.notices.append(
                    f'The keyword "{word}" is new. It does nothing until a pack says what.{fix}'
                )


def _headings_known(game: GameFormat, row: Sequence[str]) -> int:
    header = header_in(game, row)
    return len(header.keys) if header else 0


def read_spreadsheet(content: bytes, name: str, game: GameFormat) -> Spreadsheet:
    """Its values are checked later, as any pack's are. Raises `InvalidInput` if it holds no table."""
    reader = _Reader(game, name)
    found = reader.found
    try:
        grids = grids_in(content, name, lambda row: _headings_known(game, row))
    except InvalidInput as error:
        raise InvalidInput([fault._replace(file=name) for fault in error.faults]) from None
    headless = [grid for grid in grids if not reader.grid(grid)]
    if len(headless) == len(grids):
        *nouns, last = ["Name", *(columns.worksheet.nouns[0] for columns in columns_of(game))]
        fix = f"It needs a column headed {', '.join(nouns)} or {last}, and one for a figure, such as Damage or Armor."
        raise InvalidInput(
            [Fault((), f"No row of this spreadsheet has headings that are known. {fix}", name)]
        )
    if not (found.data or found.faults):
        raise InvalidInput([Fault((), "This spreadsheet has no rows of figures under its headings.", name)])
    found.notices += [
        f'The tab "{grid.tab}" has no known headings, and is skipped.' for grid in headless if grid.rows
    ]
    reader.declare_keywords()
    found.notices = list(dict.fromkeys(found.notices))
    return found
