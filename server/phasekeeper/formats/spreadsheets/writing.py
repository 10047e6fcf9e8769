"""A pack as a spreadsheet that reads back the same."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from phasekeeper.engine.text import titled
from phasekeeper.engine.values import Json
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.names import as_entry
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.formats.spreadsheets.cells import cell_of, defused
from phasekeeper.formats.spreadsheets.columns import KEY, NAME, Columns, columns_of

#: No spreadsheet can hold these.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDEST = 50


class Table(NamedTuple):
    title: str
    #: The first has the headings.
    rows: list[list[str | int | float]]


def _figures(key: str, entry: Json, columns: Columns) -> Json:
    """By column. Each stat has one of its own."""
    row = {name: value for name, value in entry.items() if name not in columns.worksheet.fixed}
    if isinstance(row.get("stats"), dict):
        row |= {f"stats.{stat}": value for stat, value in row.pop("stats").items()}
    row[NAME] = row.get(NAME) or titled(key)
    # A row with nothing but a name would be taken for a subtitle.
    return row | {KEY: key} if as_entry(row[NAME]) != key or len(row) == 1 else row


def _safe(value: Any) -> str | int | float:
    cell = cell_of(value)
    return defused(_CONTROL.sub(" ", cell)) if isinstance(cell, str) else cell


def _is_row_of(columns: Columns, entry: Json | None) -> bool:
    return entry is not None and all(
        entry.get(key) == value for key, value in columns.worksheet.fixed.items()
    )


def tables_of(game: GameFormat, pack: Json) -> Iterator[Table]:
    """`pack` is in the proper spelling."""
    for columns in columns_of(game):
        entries = pack.get(columns.worksheet.section, {}).items()
        rows = [_figures(key, entry, columns) for key, entry in entries if _is_row_of(columns, entry)]
        used = dict.fromkeys(key for row in rows for key in row)
        keys = [key for key in dict.fromkeys([NAME, *columns.fields, *used]) if key in used]
        if rows:
            cells = [[_safe(row[key]) if key in row else "" for key in keys] for row in rows]
            yield Table(columns.worksheet.title, [[*map(columns.heading, keys)], *cells])


def left_out(game: GameFormat, pack: Json) -> list[str]:
    """The names of the entries that no table holds. A plain keyword comes back with whatever has it."""
    held = {columns.worksheet.section: columns for columns in columns_of(game)}
    return [
        f"{key} ({section})"
        for section in builtin_pack(game.rules.name)
        for key, entry in pack.get(section, {}).items()
        if not (section in held and _is_row_of(held[section], entry))
        and not (section == "keywords" and entry is not None and entry.keys() <= {"name"})
    ]


def as_csv(tables: list[Table]) -> bytes:
    """One table under another. Excel needs the byte-order mark to know UTF-8."""
    text = io.StringIO()
    # With every text in quotes, no other separator that Excel may assume can split a cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for place, table in enumerate(tables):
        writer.writerows([[], *table.rows] if place else table.rows)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(tables: list[Table]) -> bytes:
    from openpyxl import Workbook  # Slow to import, and seldom wanted.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for table in tables:
        tab = book.create_sheet(table.title)
        for row in table.rows:
            tab.append([None if cell == "" else cell for cell in row])
        for number, column in enumerate(zip(*table.rows, strict=True), 1):
            tab.cell(1, number).font = Font(bold=True)
            widest = max(len(str(cell)) for cell in column)
            tab.column_dimensions[get_column_letter(number)].width = min(widest + 3, _WIDEST)
        tab.freeze_panes = "B2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
