"""Text as people save it: in any usual encoding, with any line ending."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from crib_peg.cribbage.errors import InputError

LONGEST_LINE = 65_536
LARGEST_FILE = 20_000_000  # bytes: some 200,000 deals

# Pairs of bytes up to two that are ASCII: this ends between characters in each encoding.
_WHOLE_CHARACTERS = re.compile(rb"(?:..)*[\x00-\x7f]{2}", re.DOTALL)
# Returns before a newline are part of it. Trying that only at the first of them keeps this linear.
_LINE_END = re.compile("(?<!\r)\r++\n|[\r\n\u2028\x85]")


class TextLine(NamedTuple):
    number: int
    text: str


def read_lines(stream: io.BufferedReader) -> Iterator[str | None]:
    """Each line as it comes, stripped, or None as soon as one passes `LONGEST_LINE` characters."""
    arrived = stream.peek()  # it may stop in the middle of a character
    whole = _WHOLE_CHARACTERS.match(arrived)
    encoding = _encoding(whole[0] if whole else arrived, "the input")
    text = io.TextIOWrapper(stream, encoding, errors="replace")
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
    return data.decode(_encoding(data, name))


def numbered(text: str) -> list[TextLine]:
    """The lines that are not blank, stripped."""
    lines = map(_stripped, split_lines(text))
    return [TextLine(number, line) for number, line in enumerate(lines, start=1) if line]


def split_lines(text: str) -> list[str]:
    """Every line, as it is."""
    return _LINE_END.split(text)


def _stripped(line: str) -> str:
    return line.replace("\ufeff", "").strip().strip("\x1a\u200b")


def _encoding(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # With no chunk to score, it takes the first encoding that fits every byte. Its scores are for
    # prose: they prefer "A♠4♥K♦K♣" in UTF-8, or "José" in cp1252, read as Chinese in UTF-16.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_candidates(data), preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(f"{name} is not UTF-8, UTF-16 or Windows text: save it as UTF-8")
    return match.encoding


def _candidates(data: bytes) -> list[str]:
    """UTF-16 with no byte order mark fits almost any bytes, so it is tried only given a NUL."""
    if data[:1] == b"\0":
        return ["utf_16_be"]
    if data[1:2] == b"\0":
        return ["utf_16_le"]
    return ["utf_8", "utf_16", "cp1252"]
