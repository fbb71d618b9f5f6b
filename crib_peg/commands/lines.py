"""Lines of text from a stream, however it was saved, without waiting for more than one line."""

import codecs
import io
from collections.abc import Iterator

LONGEST_LINE = 65_536


def read_lines(stream: io.BufferedReader) -> Iterator[str | None]:
    """Each line that is not blank, or None as soon as one passes `LONGEST_LINE` characters."""
    text = io.TextIOWrapper(stream, _encoding(stream.peek(2)[:2]), errors="replace")
    try:
        while line := text.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE and not line.endswith("\n"):
                yield None
                while line and not line.endswith("\n"):
                    line = text.readline(LONGEST_LINE)
            elif line := line.replace("\ufeff", "").strip().strip("\x1a"):
                yield line
    finally:
        text.detach()


def _encoding(start: bytes) -> str:
    if start == codecs.BOM_UTF16_LE or start[1:] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if start == codecs.BOM_UTF16_BE or start[:1] == b"\0" else "utf-8"
