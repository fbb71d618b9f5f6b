"""The Parquet log of a match: a row for each time that a deal is played."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from crib_peg.cribbage.cards import COPIES, DEALER, PONE, RANKS, SEATS
from crib_peg.cribbage.errors import Field, InputError
from crib_peg.matches.settings import MatchSettings
from crib_peg.matches.shards import PlayedDeals
from crib_peg.system.writing import replacing
from crib_peg.tables.rank_sets import Ints

VERSION = 1
_PARQUET = b"PAR1"
_GROUP_ROWS = 40_000
_MARKED = [f"{seat[0]}:{rank}" for seat in SEATS for rank in RANKS]
_TEXT = ("pone", "dealer", "pone_hand", "dealer_hand", "pone_dead", "dealer_dead", "cut", "played")
_SCHEMA = pa.schema(
    [
        ("deal", pa.int64()),
        ("a_seat", pa.string()),
        *((name, pa.string()) for name in _TEXT),
        *((name, pa.int16()) for name in ("pone_points", "dealer_points", "a_net")),
    ]
)


class _NothingToLogError(Exception):
    pass


@contextmanager
def open_log(path: Path, terms: MatchSettings) -> Iterator[Callable[[PlayedDeals], None]]:
    """Yield a function that adds a shard. The file appears when the block ends, if any has a deal.

    A failure to write is raised then too, so that it cannot cost the match.
    """
    _refuse_to_replace_other_files(path)
    about = json.dumps({"name": "match", "version": VERSION, "seed": terms.seed})
    schema = _SCHEMA.with_metadata({"crib_peg": about})
    waiting: list[Any] = []
    failures: list[OSError] = []
    with (
        suppress(_NothingToLogError),
        replacing(path) as file,
        pq.ParquetWriter(file, schema, compression="zstd") as log,
    ):

        def add(played: PlayedDeals) -> None:
            if failures or not len(played.cut):
                return
            if sum(map(len, waiting)) >= _GROUP_ROWS:
                try:
                    log.write_table(pa.concat_tables(waiting))
                except OSError as error:
                    failures.append(error)
                waiting.clear()
            waiting.append(_rows(played, terms))

        yield add
        if failures or not waiting:
            raise failures[0] if failures else _NothingToLogError
        log.write_table(pa.concat_tables(waiting))


def _refuse_to_replace_other_files(path: Path) -> None:
    with suppress(OSError):  # which writing will report
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(_PARQUET)) not in (_PARQUET, b""):
                    raise InputError(
                        Field("log"), f" would replace {path}, which is not a Parquet file"
                    )


def _rows(played: PlayedDeals, terms: MatchSettings) -> Any:
    count = len(played.cut)
    times = np.tile([0, 1], count)
    names = [entrant.name.encode(errors="replace").decode() for entrant in terms.players]
    holds, discards = (np.repeat(each // COPIES, 2, axis=0) for each in played.kept)
    pegs = played.pegs.reshape(-1, 2).astype(np.int16)
    columns = [
        played.first + 1 + np.repeat(np.arange(count), 2),
        _spelled(SEATS, times[:, None]),
        _spelled(names, times[:, None]),
        _spelled(names, 1 - times[:, None]),
        *(_spelled(RANKS, each[:, seat]) for each in (holds, discards) for seat in (PONE, DEALER)),
        _spelled(RANKS, np.repeat(played.cut // COPIES, 2)[:, None]),
        _spelled(_MARKED, played.cards.reshape(-1, played.cards.shape[2]), " "),
        pegs[:, PONE],
        pegs[:, DEALER],
        np.where(times, -1, 1) * (pegs[:, PONE] - pegs[:, DEALER]),
    ]
    return pa.table(columns, schema=_SCHEMA)


def _spelled(words: Any, indices: Ints, between: str = "") -> Any:
    vocabulary = pa.array(list(words))
    return pc.binary_join_element_wise(*(vocabulary.take(each) for each in indices.T), between)
