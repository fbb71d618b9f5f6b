"""What a file is, by its first bytes, so that one which is not text can be refused by name."""

import re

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


def looks_binary(text: str) -> bool:
    """Whether control characters are spread through it. Random bytes have one in ten."""
    sample = text[:_SAMPLE]
    return len(_CONTROLS.findall(sample)) > 2 + len(sample) // 50
