"""The rows of a CSV, TSV or xlsx file, with each cell as text."""

import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from itertools import islice

from crib_peg.cribbage.errors import InputError
from crib_peg.readers.spreadsheets import SheetRow, is_header
from crib_peg.system.text import LARGEST_FILE, LONGEST_LINE, TextLine

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # rows that are not empty
_MOST_LINES_OF_A_ROW = 50
_MOST_COLUMNS = 200
_LARGEST_WORKBOOK = 5 * LARGEST_FILE  # bytes, unpacked


def find_delimiter(lines: Sequence[TextLine]) -> str | None:
    """The one that splits an early line into headings, if this is a spreadsheet."""
    for line in lines[:_HEADER_WITHIN]:
        for delimiter in _DELIMITERS:
            if delimiter in line.text and is_header(_cells_of_line(line.text, delimiter)):
                return delimiter
    return None


def delimited_rows(lines: Sequence[str], delimiter: str) -> Iterator[SheetRow]:
    """A quoted cell may run over several lines, but a quote left open costs only its own."""
    at = 0
    while at < len(lines):
        window = (f"{line}\n" for line in lines[at : at + _MOST_LINES_OF_A_ROW])
        reader = csv.reader(window, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = _cells_of_line(lines[at], delimiter), 1
        if any(cells) and not cells[0].startswith("# "):
            yield SheetRow(at + 1, cells[:_MOST_COLUMNS])
        at += length


def _cells_of_line(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line[:LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True))
    return cells[:_MOST_COLUMNS]


def workbook_sheets(data: bytes) -> dict[str, list[SheetRow]]:
    """The sheets that have headings, by name."""
    try:
        sheets = _all_sheets(data)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"the workbook is damaged ({type(error).__name__})") from None
    return {
        name: rows
        for name, rows in sheets.items()
        if any(is_header(row.cells) for row in islice(rows, _HEADER_WITHIN))
    }


def _all_sheets(data: bytes) -> dict[str, list[SheetRow]]:
    from zipfile import ZipFile

    if sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_WORKBOOK:
        raise InputError(f"the workbook unpacks to over {_LARGEST_WORKBOOK // 10**6} MB, the limit")
    from openpyxl import load_workbook

    sheets: dict[str, list[SheetRow]] = {}
    with warnings.catch_warnings(action="ignore"):  # of styles and features that it drops
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            sheets[sheet.title] = [
                SheetRow(number, [_as_text(value) for value in values[:_MOST_COLUMNS]])
                for number, values in enumerate(sheet.iter_rows(values_only=True), start=1)
                if any(value is not None for value in values[:_MOST_COLUMNS])
            ]
    return sheets


def _as_text(value: object) -> str:
    """A date or a time takes a form that is known for one."""
    if value is None:
        return ""
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, time):
        return f"{value:%H:%M:%S}"
    if isinstance(value, timedelta):
        hours, minutes = divmod(value // timedelta(minutes=1), 60)
        return f"{hours}:{minutes:02}:00"
    return str(value)
