"""The deals in the Parquet log of a match, with the names of their players."""

import json
from collections.abc import Iterator
from typing import Any

from crib_peg.cribbage.cards import PONE, SEATS
from crib_peg.cribbage.errors import InputError
from crib_peg.readers.deals import try_deal
from crib_peg.readers.labels import Part
from crib_peg.requests.deals import BadLine, DealsRead, ReadDeal
from crib_peg.system.text import TextLine, printable

VERSION = 2  # that of whole games. A log of deals is written as format 1
_KEY_OF_COLUMN = {
    "pone_hand": "pone",
    "pone_dead": "dead",
    "dealer_hand": "dealer",
    "dealer_dead": "dead",
    "cut": "cut",
    "played": "play",
}
_SCORES = ("pone_score", "dealer_score")  # in a log of whole games
_MOST_ROWS = 200_000


def read_match_log(data: bytes) -> DealsRead:
    """The deals are in the order that they were played, however the rows have been sorted."""
    entries: list[ReadDeal] = []
    problems: list[BadLine] = []
    rows = sorted(enumerate(_rows(data), start=1), key=lambda each: _when_played(each[1]))
    for number, (place, row) in enumerate(rows, start=1):
        line = TextLine(place, str(row["played"]))
        parts = [Part(key, str(row[column]), line) for column, key in _KEY_OF_COLUMN.items()]
        parts += [Part(column, str(row[column]), line) for column in _SCORES if column in row]
        if isinstance(entry := try_deal(parts), BadLine):
            problems.append(entry)
            continue
        players = (printable(row["pone"]), printable(row["dealer"]))
        a_seat = SEATS.index(row["a_seat"]) if row.get("a_seat") in SEATS else None
        entry = entry._replace(number=number, place=f"row {place}", read_as=None)
        entries.append(entry._replace(players=players, a_seat=a_seat))
    return DealsRead(entries, problems, len(rows))


def _when_played(row: dict[str, Any]) -> tuple[int, bool]:
    deal = row.get("deal")
    return deal if isinstance(deal, int) else 0, row.get("a_seat") != SEATS[PONE]


def _rows(data: bytes) -> Iterator[dict[str, Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns = ["pone", "dealer", *_KEY_OF_COLUMN]
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        if not set(columns) <= set(file.schema_arrow.names):
            raise InputError("it is a Parquet table, but not the log of a match")
        metadata = json.loads((file.schema_arrow.metadata or {}).get(b"crib_peg", b"{}"))
        if (version := metadata.get("version", VERSION)) > VERSION:
            raise InputError(f"the log has format {version}, which is newer: upgrade crib-peg")
        if file.metadata.num_rows > _MOST_ROWS:
            raise InputError(f"the log has more than the limit of {_MOST_ROWS:,} rows")
        for batch in file.iter_batches(columns=[*columns, "deal", "a_seat", *_SCORES]):
            yield from batch.to_pylist()
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError):
        raise InputError("the Parquet file is damaged") from None
