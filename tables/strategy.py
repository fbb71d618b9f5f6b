"""A strategy on disk: one Parquet row group for each opening, read only when needed.

Its entries are laid out as `states` describes. Each is a byte, and a card's chance is its byte over
the sum for that hand.
"""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import BOTH_SEATS, SEATS, spell_ranks
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_RANKS, SETS, Structs
from crib_peg.tables.states import NONE, Cursor

Bytes = NDArray[np.uint8]
Opening = tuple[int, ...]  # up to two ranks: the lead and the reply

OPENING_LENGTH = 2
# A stored chance is a whole number of steps, out of:
FINE_STEPS = 100  # with three or four cards in hand
COARSE_STEPS = 9  # with two


class Piece(NamedTuple):
    """The entries of one opening: its own decision, or after two cards all that follows."""

    seat: int
    opening: Opening
    entries: slice


def pieces(states: Structs) -> list[Piece]:
    """Both seats' strategies, cut up in order."""

    def pieces_from(opening: Opening, cursor: Cursor) -> Iterator[Piece]:
        state = states[cursor.state]
        if len(opening) == OPENING_LENGTH:
            for seat in BOTH_SEATS:
                yield Piece(seat, opening, cursor.subtree_entries(states, seat))
            return
        yield Piece(int(state["turn"]), opening, cursor.decision_entries(states))
        for rank in range(N_RANKS):
            if state["child"][rank] != NONE:
                yield from pieces_from((*opening, rank), cursor.after(states, rank))

    return sorted(pieces_from((), Cursor.start(states)), key=lambda piece: piece.seat)


def mix(states: Structs, entries: Bytes, cursor: Cursor, held: int) -> dict[int, float]:
    """How often the player on turn, whose entries these are, plays each rank from a rank set."""
    state, cards = states[cursor.state], SETS[held]
    options = cards["options"][state["fits"]]
    ranks = cards["rank"][:options].tolist()
    if len(ranks) == 1:
        return {ranks[0]: 1.0}
    start = cursor.hand_offset(states, held)
    weights = entries[start : start + len(ranks)].tolist()
    return {rank: weight / sum(weights) for rank, weight in zip(ranks, weights, strict=True)}


class Strategy:
    """`entries[seat]` is zero wherever `need` has not yet read it."""

    def __init__(self, path: Path, states: Structs, layout: Sequence[Piece]) -> None:
        """`layout` is the `pieces` of the states."""
        self._path = path
        self._states = states
        self._unread = {
            (piece.seat, piece.opening): (row, piece) for row, piece in enumerate(layout)
        }
        self._reading = threading.Lock()
        self.entries: list[Bytes] = [np.zeros(span, np.uint8) for span in states[-1]["span"]]

    def need(self, seat: int, openings: Iterable[Opening] | None = None) -> Bytes:
        """The seat's entries, with these openings read. By default, all of them."""
        if not self._unread:
            return self.entries[seat]
        with self._reading:
            if openings is None:
                keys = [(owner, opening) for owner, opening in self._unread if owner == seat]
            else:
                keys = [(seat, opening) for opening in openings]
            wanted = [self._unread[key] for key in keys if key in self._unread]
            if wanted:
                with store.reading(self._path) as (_, reader):
                    for row, piece in wanted:
                        self._read(reader, row, piece)
        return self.entries[seat]

    def mix(self, opening: Opening, cursor: Cursor, held: int) -> dict[int, float]:
        """As `mix`, for this strategy."""
        seat = int(self._states[cursor.state]["turn"])
        return mix(self._states, self.need(seat, [opening]), cursor, held)

    def verify(self) -> None:
        entries = [self.need(seat) for seat in range(len(SEATS))]
        with store.reading(self._path) as (header, _):
            store.check(header, dict(zip(SEATS, entries, strict=True)))

    def _read(self, reader: Any, row: int, piece: Piece) -> None:
        cell = reader.read_row_group(row, ["entries"], use_threads=False).column(0)[0]
        self.entries[piece.seat][piece.entries] = np.frombuffer(cell.as_buffer(), np.uint8)
        self._unread.pop((piece.seat, piece.opening), None)


def save_strategy(
    folder: Path,
    name: str,
    states: Structs,
    entries: Sequence[Bytes],
    parameters: Mapping[str, Any],
    inputs: Mapping[str, str],
) -> store.Header:
    import pyarrow as pa

    all_pieces = pieces(states)
    table = pa.table(
        {
            "seat": [SEATS[piece.seat] for piece in all_pieces],
            "opening": [spell_ranks(piece.opening) for piece in all_pieces],
            "entries": [entries[piece.seat][piece.entries].tobytes() for piece in all_pieces],
        }
    )
    columns = dict(zip(SEATS, entries, strict=True))
    header = store.make_header(name, parameters, inputs, columns)
    store.write_arrow(folder, header, table, row_group_size=1, use_dictionary=False)
    return header
