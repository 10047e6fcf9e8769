"""A CSV or .xlsx file as rows of text."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import PurePath
from typing import Any, NamedTuple
from zipfile import ZipFile

from phasekeeper.formats.decoding import as_text
from phasekeeper.formats.faults import Fault, InvalidInput

SPREADSHEET_BYTES = 4 * 2**20
UNPACKED_BYTES = 16 * 2**20
ROWS, COLUMNS = 5_000, 200
#: What a cell is read as when it holds a formula and no value, as Excel's own errors are read as `#REF!`.
UNCALCULATED = "#FORMULA!"
_SEPARATORS = ",;\t|"
_TEXTS, _WORKBOOKS = {".csv", ".tsv"}, {".xlsx", ".xlsm"}
_UNREAD = {".xls", ".ods", ".numbers"}
#: A header is sought this far down, to tell the separator by.
_ROWS_SAMPLED = 50
#: In all of a workbook. The library makes each empty one on the way to a row's last, and each empty row.
CELLS = 2**21


class Grid(NamedTuple):
    #: None in a CSV file.
    tab: str | None
    #: By number, from 1. Empty rows are left out.
    rows: dict[int, list[str]]


def is_spreadsheet(name: str) -> bool:
    """By any of its suffixes, since an editor may have added one."""
    suffixes = {suffix.lower() for suffix in PurePath(name).suffixes[-2:]}
    return bool(suffixes & (_TEXTS | _WORKBOOKS | _UNREAD)) and not suffixes & {".yaml", ".yml", ".json"}


def _refusal(message: str, line: int | None = None) -> InvalidInput:
    return InvalidInput([Fault((), message, line=line)])


def _filled(rows: Iterable[Sequence[str]]) -> Iterator[tuple[int, list[str]]]:
    count = 0
    for number, row in enumerate(rows, 1):
        if not "".join(row).strip():
            continue
        if (count := count + 1) > ROWS:
            raise _refusal(f"This is past the limit of {ROWS:,} rows.", number)
        if "".join(row[COLUMNS:]).strip():
            raise _refusal(f"Row {number} is past the limit of {COLUMNS} columns.", number)
        yield number, [cell.strip() for cell in row[:COLUMNS]]


def _separated(text: str, fit: Callable[[Sequence[str]], int]) -> Grid:
    def rows(separator: str, strict: bool) -> Any:
        return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)

    def best_fit(separator: str) -> int:
        with suppress(csv.Error, InvalidInput):
            return max(
                (fit(row) for _, row in islice(_filled(rows(separator, False)), _ROWS_SAMPLED)), default=0
            )
        return 0

    reader = rows(max(_SEPARATORS, key=best_fit), True)
    try:
        return Grid(None, dict(_filled(reader)))
    except csv.Error:
        message = 'A quotation mark (") on or above this line is out of place, or never closed.'
        raise _refusal(message, reader.line_num) from None


def _text_of(cell: Any, as_typed: Any) -> str:
    if (value := cell.value) is None:
        # A formula that gives an empty text is saved as one.
        return UNCALCULATED if as_typed.data_type == "f" and cell.data_type != "str" else ""
    # Sums leave a spreadsheet's numbers a hair off.
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _workbook(content: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # Slow to import, and seldom wanted.

    if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > UNPACKED_BYTES:
        raise _refusal(f"Unpacked, this workbook is past the limit of {UNPACKED_BYTES // 2**20} MB.")
    books = (load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False))
    grids, room = [], CELLS

    def texts(pair: tuple[Sequence[Any], Sequence[Any]]) -> list[str]:
        nonlocal room
        if (room := room - max(len(pair[0]), 1)) < 0:
            fix = "Copy the table into a new workbook."
            raise _refusal(f"With its empty ones, this is past the limit of {CELLS:,} cells. {fix}")
        return [*map(_text_of, *pair)]

    tabs: Any = zip(*(book.worksheets for book in books), strict=True)
    for values, formulas in tabs:
        # The size that a file states can be wrong, and would cut it short.
        values.reset_dimensions()
        formulas.reset_dimensions()
        rows = map(texts, zip(values.rows, formulas.rows, strict=True))
        grids.append(Grid(values.title, dict(_filled(rows))))
    return grids


def grids_in(content: bytes, name: str, fit: Callable[[Sequence[str]], int]) -> list[Grid]:
    """`fit` counts the headings in a row, which tells a CSV file's separator."""
    suffix = PurePath(name).suffix.lower()
    if len(content) > SPREADSHEET_BYTES:
        raise _refusal(f"This spreadsheet is past the limit of {SPREADSHEET_BYTES // 2**20} MB.")
    if suffix in _UNREAD:
        raise _refusal(f"A {suffix} file can't be read. Save it as .xlsx or as CSV.")
    if suffix not in _WORKBOOKS:
        return [_separated(as_text(content, name), fit)]
    try:
        with warnings.catch_warnings(action="ignore"):
            return _workbook(content)
    except InvalidInput:
        raise
    except Exception:  # The library has no error of its own for a damaged file.
        raise _refusal(
            "This isn't an .xlsx workbook, or it is damaged or has a password. Save it again."
        ) from None
