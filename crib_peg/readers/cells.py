"""The rows of a CSV, TSV or xlsx file, with each cell as text."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from string import ascii_uppercase
from typing import Any, NamedTuple

from crib_peg.cribbage.errors import InputError
from crib_peg.readers.titles import has_words, mentions_cards
from crib_peg.system.text import LARGEST_FILE, LONGEST_LINE, TextLine

UNCALCULATED = "=formula"  # stands for one that was saved without its value
_MOST_LINES_OF_A_ROW = 50
MOST_COLUMNS = 200
_LARGEST_WORKBOOK = 5 * LARGEST_FILE  # bytes, unpacked


class SheetRow(NamedTuple):
    number: int
    cells: tuple[str, ...]

    @classmethod
    def of(cls, number: int, cells: Sequence[str]) -> "SheetRow":
        if any(cells[MOST_COLUMNS:]):
            raise InputError(f"row {number} has more than the limit of {MOST_COLUMNS} columns")
        return cls(number, tuple(cell.strip() for cell in cells[:MOST_COLUMNS]))

    @property
    def line(self) -> TextLine:
        return TextLine(self.number, ", ".join(filter(None, self.cells)))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def cell_name(column: int, row: int) -> str:
    """Two letters are enough for `MOST_COLUMNS`."""
    first, second = divmod(column, len(ascii_uppercase))
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[second]}{row}"


def delimited_rows(lines: Sequence[str], delimiter: str) -> Iterator[SheetRow]:
    """A quoted cell may run over several lines. But a ditto mark, or a stray quote, starts none."""
    at = 0
    while at < len(lines):
        window = (f"{line}\n" for line in lines[at : at + _MOST_LINES_OF_A_ROW])
        reader = csv.reader(window, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = [], 0
        if not length or any(_swallows_a_deal(cell, delimiter) for cell in cells):
            cells, length = cells_of_line(lines[at], delimiter), 1
        if any(cell.strip() for cell in cells):
            yield SheetRow.of(at + 1, cells)
        at += length


def _swallows_a_deal(cell: str, delimiter: str) -> bool:
    parts = re.split(f"[\n{delimiter}]", cell) if "\n" in cell and delimiter in cell else []
    return any(mentions_cards(part) and not has_words(part) for part in parts)


def cells_of_line(line: str, delimiter: str) -> list[str]:
    """A quote that is not closed is only a character."""
    quote = None if line.count('"') % 2 else '"'
    lines = [line[:LONGEST_LINE]]
    return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quotechar=quote))


def workbook_sheets(data: bytes) -> dict[str, list[SheetRow]]:
    """The sheets that are not empty, by name."""
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        if sum(each.file_size for each in ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_WORKBOOK:
            limit = _LARGEST_WORKBOOK // 10**6
            raise InputError(f"the workbook unpacks to over {limit} MB, the limit")
        with warnings.catch_warnings(action="ignore"):  # of styles and features that it drops
            stored = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            typed = load_workbook(io.BytesIO(data), read_only=True).worksheets
            both = zip(stored, typed, strict=True)
            return {each.title: rows for each, raw in both if (rows := list(_rows(each, raw)))}
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"the workbook is damaged ({type(error).__name__})") from None


def _rows(sheet: Any, as_typed: Any) -> Iterator[SheetRow]:
    for each in (sheet, as_typed):
        each.reset_dimensions()  # some programs state them wrongly
    both = zip(sheet.iter_rows(), as_typed.iter_rows(values_only=True), strict=True)
    for number, (stored, typed) in enumerate(both, start=1):
        cells = list(map(_as_text, stored, typed))
        if any(cell.strip() for cell in cells):
            yield SheetRow.of(number, cells)


def _as_text(cell: Any, typed: object) -> str:
    """A date or a time is written in a form that `is_shown_as_date` knows."""
    if (value := cell.value) is None:  # a formula whose value is empty text is stored as a string
        return UNCALCULATED if typed and cell.data_type == "n" else ""
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, time):
        return f"{value:%H:%M:%S}"
    if isinstance(value, timedelta):
        hours, minutes = divmod(value // timedelta(minutes=1), 60)
        return f"{hours}:{minutes:02}:00"
    return str(value)
