"""The solved strategy on disk: one Parquet row group for each opening, read only when needed.

Its entries are laid out as `states` describes. Each is a byte, and a card's chance is its byte over
the sum for that hand.
"""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import SEATS, spell_ranks
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_RANKS, SETS, Structs
from crib_peg.tables.states import NONE, Cursor

Bytes = NDArray[np.uint8]
Opening = tuple[int, ...]  # up to two ranks: the lead and the reply

OPENING_LENGTH = 2
FINE_STEPS, COARSE_STEPS = 100, 9  # of a rounded chance: early, and with two cards in hand


class Piece(NamedTuple):
    """The entries of one opening: its own decision, or after two cards all that follows."""

    seat: int
    opening: Opening
    entries: slice


def pieces(states: Structs) -> list[Piece]:
    """Both seats' strategies, cut up in order."""

    def cut(opening: Opening, cursor: Cursor) -> Iterator[Piece]:
        state = states[cursor.state]
        if len(opening) == OPENING_LENGTH:
            for seat, (offset, span) in enumerate(zip(cursor.offsets, state["span"], strict=True)):
                yield Piece(seat, opening, slice(offset, offset + int(span)))
            return
        seat = int(state["turn"])
        yield Piece(
            seat, opening, slice(cursor.offsets[seat], cursor.offsets[seat] + state["entries"])
        )
        for rank in range(N_RANKS):
            if state["child"][rank] != NONE:
                yield from cut((*opening, rank), cursor.after(states, rank))

    return sorted(cut((), Cursor.start(states)), key=lambda piece: piece.seat)


def mix(states: Structs, entries: Bytes, cursor: Cursor, held: int) -> dict[int, float]:
    """How often the player on turn, whose entries these are, plays each rank from a rank set."""
    state, cards = states[cursor.state], SETS[held]
    seat, fits = state["turn"], state["fits"]
    ranks = cards["rank"][: cards["options"][fits]].tolist()
    if len(ranks) == 1:
        return {ranks[0]: 1.0}
    start = cursor.offsets[seat] + int(cards["before"][fits] - SETS[state["first"]]["before"][fits])
    weights = entries[start : start + len(ranks)].tolist()
    return {rank: weight / sum(weights) for rank, weight in zip(ranks, weights, strict=True)}


class Strategy:
    """`entries[seat]` is zero wherever `need` has not yet read it."""

    def __init__(self, path: Path, states: Structs) -> None:
        self._path = path
        self._states = states
        self._unread = {piece[:2]: (row, piece) for row, piece in enumerate(pieces(states))}
        self._reading = threading.Lock()
        self.entries: list[Bytes] = [np.zeros(span, np.uint8) for span in states[-1]["span"]]

    def need(self, seat: int, openings: Iterable[Opening] | None = None) -> Bytes:
        """The seat's entries, with these openings read. By default, all of them."""
        with self._reading:
            keys = self._unread if openings is None else [(seat, each) for each in openings]
            wanted = [self._unread[key] for key in keys if key in self._unread and key[0] == seat]
            if wanted:
                with store.reading(self._path) as (_, reader):
                    for row, piece in wanted:
                        self._read(reader, row, piece)
        return self.entries[seat]

    def mix(self, opening: Opening, cursor: Cursor, held: int) -> dict[int, float]:
        """As `mix`, for the shipped strategy."""
        seat = int(self._states[cursor.state]["turn"])
        return mix(self._states, self.need(seat, [opening]), cursor, held)

    def verify(self) -> None:
        entries = [self.need(seat) for seat in range(len(SEATS))]
        with store.reading(self._path) as (header, _):
            store.check(header, dict(zip(SEATS, entries, strict=True)))

    def _read(self, reader: Any, row: int, piece: Piece) -> None:
        cell = reader.read_row_group(row, [2], use_threads=False).column(0)[0]
        self.entries[piece.seat][piece.entries] = np.frombuffer(cell.as_buffer(), np.uint8)
        self._unread.pop(piece[:2], None)


def save_strategy(
    folder: Path,
    states: Structs,
    entries: Sequence[Bytes],
    parameters: Mapping[str, Any],
    inputs: Mapping[str, str],
) -> store.Header:
    import pyarrow as pa

    cuts = pieces(states)
    table = pa.table(
        {
            "seat": [SEATS[piece.seat] for piece in cuts],
            "opening": [spell_ranks(piece.opening) for piece in cuts],
            "entries": [entries[piece.seat][piece.entries].tobytes() for piece in cuts],
        }
    )
    columns = dict(zip(SEATS, entries, strict=True))
    header = store.make_header("strategy", parameters, inputs, columns)
    store.write_arrow(folder, header, table, row_group_size=1, use_dictionary=False)
    return header
