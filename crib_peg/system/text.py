"""Text as people save it: in any usual encoding, with any line ending."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from crib_peg.cribbage.errors import InputError

LONGEST_LINE = 65_536
LARGEST_FILE = 20_000_000  # bytes: some 200,000 deals


class TextLine(NamedTuple):
    number: int
    text: str


def read_lines(stream: io.BufferedReader) -> Iterator[str | None]:
    """Each line as it comes, stripped, or None as soon as one passes `LONGEST_LINE` characters."""
    text = io.TextIOWrapper(stream, _encoding(stream.peek(2)[:2]), errors="replace")
    try:
        while line := text.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE and not line.endswith("\n"):
                yield None
                while line and not line.endswith("\n"):
                    line = text.readline(LONGEST_LINE)
            else:
                yield _stripped(line)
    finally:
        text.detach()


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def read_stream(stream: IO[bytes], name: str) -> str:
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name} is larger than the limit of {LARGEST_FILE // 10**6} MB")
    return decoded(data)


def decoded(data: bytes) -> str:
    encoding = _encoding(data[:2])
    try:
        return data.decode(encoding)
    except UnicodeError:
        return data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")


def numbered(text: str) -> list[TextLine]:
    """The lines that are not blank, stripped."""
    lines = (_stripped(line) for line in re.split("\r*\n|[\r\u2028\x85]", text))
    return [TextLine(number, line) for number, line in enumerate(lines, start=1) if line]


def _stripped(line: str) -> str:
    return line.replace("\ufeff", "").strip().strip("\x1a\u200b")


def _encoding(start: bytes) -> str:
    if start == codecs.BOM_UTF16_LE or start[1:] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if start == codecs.BOM_UTF16_BE or start[:1] == b"\0" else "utf-8"
