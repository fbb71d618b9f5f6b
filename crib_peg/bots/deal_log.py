"""The Parquet log of a match: a row for each time that a deal is played."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from crib_peg.bots.settings import MatchSettings
from crib_peg.cribbage.cards import DEALER, PONE, RANKS, SEATS, SUITS
from crib_peg.cribbage.errors import Field, InputError, TableError
from crib_peg.readers.match_logs import VERSION
from crib_peg.system.files import replacing
from crib_peg.tables.rank_sets import Ints, Structs

_GROUP_ROWS = 40_000
_TEXT = ("pone", "dealer", "pone_hand", "dealer_hand", "pone_dead", "dealer_dead", "cut", "played")
_SCHEMA = pa.schema(
    [
        ("deal", pa.int64()),
        ("a_seat", pa.string()),
        *((name, pa.string()) for name in _TEXT),
        *((name, pa.int16()) for name in ("pone_points", "dealer_points", "a_net")),
    ]
)
_GAMES_SCHEMA = pa.schema(
    [*_SCHEMA, ("game", pa.int64()), ("pone_score", pa.int16()), ("dealer_score", pa.int16())]
)


class _NothingToLogError(Exception):
    """Abandons the file, so that an earlier log stays as it was."""


@contextmanager
def open_log(path: Path, settings: MatchSettings) -> Iterator[Callable[[Structs], None]]:
    """Yield a function that adds a shard. The file appears when the block ends, if any has a deal.

    A failure to write is raised then too, so that it cannot cost the match.
    """
    with suppress(OSError):  # which writing will report
        if path.is_file() and path.stat().st_size and not _is_a_log(path):
            fault = f" would replace {path}, which is not the log of a match: give another name"
            raise InputError(Field("log"), fault)
    version, schema = (VERSION, _GAMES_SCHEMA) if settings.games else (1, _SCHEMA)
    about = {"name": "match", "version": version, "seed": settings.seed}
    schema = schema.with_metadata({"crib_peg": json.dumps(about | {"discards": settings.discards})})
    logged = 0  # rows
    waiting: list[Any] = []
    failures: list[OSError] = []
    with (
        suppress(_NothingToLogError),
        replacing(path, TableError) as file,
        pq.ParquetWriter(file, schema, compression="zstd") as log,
    ):

        def add(played: Structs) -> None:
            nonlocal logged
            if failures:
                return
            if sum(map(len, waiting)) >= _GROUP_ROWS:
                try:
                    log.write_table(pa.concat_tables(waiting))
                except OSError as error:
                    failures.append(error)
                waiting.clear()
            waiting.append(pa.table(_columns(played, logged, settings), schema=schema))
            logged += len(played)

        yield add
        if failures:
            raise failures[0]
        if not waiting:
            raise _NothingToLogError
        log.write_table(pa.concat_tables(waiting))


def _is_a_log(path: Path) -> bool:
    """One that has been given other columns, or saved again by pandas, is somebody's own work."""
    with path.open("rb") as file:
        try:
            schema = pq.read_schema(file)
        except (pa.ArrowException, OSError):
            return False
    is_ours = b"crib_peg" in (schema.metadata or {})
    return is_ours and schema.names in (_SCHEMA.names, _GAMES_SCHEMA.names)


def _columns(played: Structs, logged: int, settings: MatchSettings) -> dict[str, Any]:
    """`logged` rows come before these. Both times of a duplicate deal have one number."""
    rows, a_seat = logged + np.arange(len(played)), played["a_seat"]
    names = [player.name.encode(errors="replace").decode() for player in settings.players]
    ranks = [rank for rank in RANKS for _ in SUITS]
    suited = [rank + suit for rank in RANKS for suit in SUITS]
    # Only players who chose their own holds were shown the suits.
    cards, between = (suited, " ") if settings.games or settings.discards else (ranks, "")
    moves = [
        f"{seat[0]}:{card}" for seat in SEATS for card in (suited if settings.games else ranks)
    ]
    points = played["points"].astype(np.int16)
    pone_net = points[:, PONE] - points[:, DEALER]
    columns = {
        "deal": 1 + (rows if settings.games else rows // 2),
        "game": played["game"],
        "a_seat": _spelled(SEATS, a_seat[:, None]),
        "cut": _spelled(cards, played["cut"][:, None]),
        "played": pc.ascii_rtrim_whitespace(_spelled([*moves, "go", ""], played["moves"], " ")),
        "a_net": np.where(a_seat == PONE, pone_net, -pone_net),
    }
    for seat, name in enumerate(SEATS):
        columns[name] = _spelled(names, a_seat[:, None] ^ seat)
        columns[f"{name}_hand"] = _spelled(cards, played["holds"][:, seat], between)
        columns[f"{name}_dead"] = _spelled(cards, played["discards"][:, seat], between)
        columns[f"{name}_points"] = points[:, seat]
        columns[f"{name}_score"] = played["start"][:, seat]
    return columns


def _spelled(words: Iterable[str], indices: Ints, between: str = "") -> Any:
    """A string for each row of `indices`: the words that it picks, joined."""
    vocabulary = pa.array(list(words))
    columns = [vocabulary.take(column) for column in indices.T]
    return pc.binary_join_element_wise(*columns, between)
