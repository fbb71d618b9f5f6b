"""Text as people save it: as UTF-8, UTF-16 or Windows text, with any line ending."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from crib_peg.cribbage.errors import InputError
from crib_peg.system.file_kinds import binary_kind, looks_binary

LONGEST_LINE = 65_536
LARGEST_FILE = 20_000_000  # bytes: some 200,000 deals

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Returns before a newline are part of it. Trying that only at the first of them keeps this linear.
_LINE_END = re.compile("(?<!\r)\r++\n|[\r\n\u2028\x85]")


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
    if text is None or looks_binary(str(text)):
        raise InputError(f"{name} is not UTF-8, UTF-16 or Windows text: save it as UTF-8")
    return str(text)


def numbered(text: str) -> list[TextLine]:
    """The lines that are not blank, stripped."""
    lines = map(_stripped, split_lines(text))
    return [TextLine(number, line) for number, line in enumerate(lines, start=1) if line]


def split_lines(text: str) -> list[str]:
    """Every line, as it is."""
    return _LINE_END.split(text)


def _stripped(line: str) -> str:
    return line.replace("\ufeff", "").strip().strip("\x1a\u200b")
