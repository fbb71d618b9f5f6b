"""Text as people save it: in any usual encoding, with any line ending."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from crib_peg.cribbage.errors import InputError
from crib_peg.system.file_kinds import binary_kind, looks_binary

LONGEST_LINE = 65_536
LARGEST_FILE = 20_000_000  # bytes: some 200,000 deals

# Returns before a newline are part of it. Trying that only at the first of them keeps this linear.
_LINE_END = re.compile("(?<!\r)\r++\n|[\r\n\u2028\x85]")


class TextLine(NamedTuple):
    number: int
    text: str


def read_lines(stream: io.BufferedReader) -> Iterator[str | None]:
    """Each line as it comes, stripped, or None as soon as one passes `LONGEST_LINE` characters."""
    utf_16 = _utf_16(stream.peek(2))
    if utf_16:
        text = io.TextIOWrapper(stream, utf_16, errors="replace")
    else:  # which keeps each line's bytes, so that it can have an encoding of its own
        text = io.TextIOWrapper(stream, "utf-8", errors="surrogateescape")
    try:
        while line := text.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE and not line.endswith("\n"):
                yield None
                while line and not line.endswith("\n"):
                    line = text.readline(LONGEST_LINE)
            elif utf_16:
                yield _stripped(line)
            else:
                yield _stripped(decoded_line(line.encode(errors="surrogateescape")))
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
    """A file's text. A stray byte spoils only its own line."""
    if kind := binary_kind(data):
        raise InputError(f"{name} is {kind}, not plain text")
    if encoding := _encoding(data):
        text = data.decode(encoding, errors="replace")
    else:
        text = "".join(map(decoded_line, data.splitlines(keepends=True)))
    if looks_binary(text):
        raise InputError(f"{name} is a binary file, not UTF-8, UTF-16 or Windows text")
    return text.removeprefix("\ufeff")


def decoded_line(line: bytes) -> str:
    return line.decode(_encoding(line) or "cp1252", errors="replace").removeprefix("\ufeff")


def numbered(text: str) -> list[TextLine]:
    """The lines that are not blank, stripped."""
    lines = map(_stripped, split_lines(text))
    return [TextLine(number, line) for number, line in enumerate(lines, start=1) if line]


def split_lines(text: str) -> list[str]:
    """Every line, as it is."""
    return _LINE_END.split(text)


def _stripped(line: str) -> str:
    return line.replace("\ufeff", "").strip().strip("\x1a\u200b")


def _encoding(data: bytes) -> str | None:
    if utf_16 := _utf_16(data):
        return utf_16
    if data.isascii():
        return "ascii"
    from charset_normalizer import from_bytes

    # With no chunk to score, it takes the first encoding that fits every byte. Its scores are for
    # prose, and misjudge a text as short as "A♠4♥K♦K♣".
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=["utf_8", "cp1252"], preemptive_behaviour=False
    ).best()
    return match.encoding if match else None


def _utf_16(data: bytes) -> str | None:
    """UTF-16 fits almost any bytes, so it is taken only given a byte order mark or a NUL."""
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return "utf-16-le"
    if data.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    return None
