"""Text as people save it: as UTF-8, UTF-16 or Windows text, with any line ending.

A file that is not text is told by its first bytes, so that it can be refused by name.
"""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple, cast

from crib_peg.cribbage.errors import InputError

LONGEST_LINE = 65_536
LARGEST_FILE = 20_000_000  # bytes: some 200,000 deals

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Returns before a newline are part of it. Trying that only at the first of them keeps this linear.
_LINE_END = re.compile("(?<!\r)\r++\n|[\r\n\u2028\x85]")

WORKBOOK = "an Excel workbook"
PARQUET = "a Parquet file"

_ZIP = b"PK\x03\x04"
_KIND_OF_MEMBER = {
    b"xl/workbook.xml": WORKBOOK,
    b"word/document.xml": "a Word document",
    b"opendocument.spreadsheet": "an OpenDocument spreadsheet",
    b"opendocument.text": "an OpenDocument text",
    b"Index/Document.iwa": "a Numbers or Pages document",
}
_KIND_OF_START = {
    b"PAR1": PARQUET,
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Excel or Word file",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"\x1f\x8b": "a gzip archive",
    b"SQLite format 3": "an SQLite database",
    b"\x7fELF": "a program",
}
# A run counts once, since a power cut can leave one of zeros in a text.
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]+")
_SAMPLE = 2_000  # characters


class TextLine(NamedTuple):
    number: int
    text: str


def read_lines(stream: io.BufferedReader) -> Iterator[str | None]:
    """Each line as it comes, stripped, or None as soon as one passes `LONGEST_LINE` characters.

    It is UTF-8 or UTF-16, as JSON is. Windows text could not be told from those before its end.
    """
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek()), errors="replace")
    try:
        while line := text.readline(LONGEST_LINE + 1):
            is_too_long = len(line) > LONGEST_LINE and not line.endswith("\n")
            yield None if is_too_long else _stripped(line)
            while is_too_long and line and not line.endswith("\n"):
                line = text.readline(LONGEST_LINE)
    finally:
        text.detach()


def input_lines() -> Iterator[str | None]:
    """`read_lines` of standard input."""
    return read_lines(cast("io.BufferedReader", sys.stdin.buffer))


def read_file(path: Path) -> str:
    return decoded(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:  # a name that no file can have
        raise InputError(f"cannot read {path}: {error}") from None


def read_stream(stream: IO[bytes], name: str) -> bytes:
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name} is larger than the limit of {LARGEST_FILE // 10**6} MB")
    return data


def decoded(data: bytes, name: str = "that") -> str:
    """A file's text."""
    from charset_normalizer import from_bytes

    if kind := binary_kind(data):
        raise InputError(f"{name} is {kind}, not plain text")
    # With no chunk to score, it takes the first encoding that fits every byte. Its scores are for
    # prose, and misjudge a text as short as "A♠4♥K♦K♣".
    text = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None or _looks_binary(str(text)):
        raise InputError(f"{name} is not UTF-8, UTF-16 or Windows text: save it as UTF-8")
    return str(text)


def binary_kind(data: bytes) -> str | None:
    """Such as "a PDF", if it is of a well-known kind."""
    if data.startswith(_ZIP):
        for member, kind in _KIND_OF_MEMBER.items():
            if member in data:
                return kind
        return "a zip archive"
    for start, kind in _KIND_OF_START.items():
        if data.startswith(start):
            return kind
    return None


def _looks_binary(text: str) -> bool:
    """Whether control characters are spread through it. Random bytes have one in ten."""
    sample = text[:_SAMPLE]
    return len(_CONTROLS.findall(sample)) > 2 + len(sample) // 50


def numbered(text: str) -> list[TextLine]:
    """The lines that are not blank, stripped."""
    lines = map(_stripped, split_lines(text))
    return [TextLine(number, line) for number, line in enumerate(lines, start=1) if line]


def split_lines(text: str) -> list[str]:
    """Every line, as it is."""
    return _LINE_END.split(text)


def _stripped(line: str) -> str:
    return line.replace("\ufeff", "").strip().strip("\x1a\u200b")


def printable(name: object) -> str:
    """A name from a file, with nothing in it that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in str(name))
