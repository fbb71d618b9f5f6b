"""A strategy on disk: one Parquet row group for each opening, read only when needed.

Its entries are laid out as `states` describes. Each is a byte, and a card's chance is its byte over
the sum for that hand.
"""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import BOTH_SEATS, SEATS, spell_ranks
from crib_peg.kernels.jit import as_index, as_int, step
from crib_peg.kernels.signatures import Held, address_of
from crib_peg.system.environment import IN_A_BROWSER
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_RANKS, SETS, Ints, Structs
from crib_peg.tables.states import NONE, Cursor

Bytes = NDArray[np.uint8]
Mix = dict[int, float]  # by rank
Opening = tuple[int, ...]  # up to two ranks: the lead and the reply

OPENING_LENGTH = 2
# A stored chance is a whole number of steps, out of:
FINE_STEPS = 100  # with three or four cards in hand
COARSE_STEPS = 9  # with two
_BLOCK_BITS = 14
_MOST_BYTES_HELD = 40_000_000 if IN_A_BROWSER else 200_000_000  # which is a whole strategy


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
            for seat, start in enumerate(cursor.offsets):
                yield Piece(seat, opening, slice(start, start + int(state["span"][seat])))
            return
        start = cursor.offsets[state["turn"]]
        yield Piece(int(state["turn"]), opening, slice(start, start + int(state["entries"])))
        for rank in range(N_RANKS):
            if state["child"][rank] != NONE:
                yield from pieces_from((*opening, rank), cursor.after(states, rank))

    return sorted(pieces_from((), Cursor.start(states)), key=lambda piece: piece.seat)


class Pages(NamedTuple):
    """Where a kernel finds one seat's entries, each piece of which is an array of its own."""

    first: Ints  # [offset >> _BLOCK_BITS]: the first piece that has any of that block
    ends: Ints  # [piece]: the offset after its last
    shifts: Ints  # [piece]: the address of any of its entries, less the offset
    arrays: Held


NO_PAGES = Pages(np.zeros(0, np.int16), np.zeros(0, np.int64), np.zeros(0, np.int64), Held([]))


@step
def has_pages(pages: Pages) -> bool:
    return len(pages.ends) > 0


@step
def address_in(pages: Pages, offset: int) -> int:
    """The address of an entry. The other entries of the same decision follow it."""
    if not has_pages(pages):
        return 0
    piece = as_index(pages.first[as_index(offset >> _BLOCK_BITS)])
    while offset >= pages.ends[piece]:
        piece += as_index(1)
    return offset + as_int(pages.shifts[piece])


def mix(states: Structs, entries: Bytes, cursor: Cursor, held: int, first: int = 0) -> Mix:
    """How often the player on turn plays each rank from a rank set.

    These are their entries, from the offset `first` on.
    """
    state, cards = states[cursor.state], SETS[held]
    options = cards["options"][state["fits"]]
    ranks = cards["rank"][:options].tolist()
    if len(ranks) == 1:
        return {ranks[0]: 1.0}
    start = cursor.hand_offset(states, held) - first
    weights = entries[start : start + len(ranks)].tolist()
    return {rank: weight / sum(weights) for rank, weight in zip(ranks, weights, strict=True)}


class Strategy:
    """A stored strategy. It keeps the most recently used pieces in memory."""

    def __init__(self, path: Path, states: Structs, layout: Sequence[Piece]) -> None:
        """`layout` is the `pieces` of the states."""
        self._file, self._states, self._layout = store.InParts(path), states, layout
        self._rows = [  # [seat][opening]
            {piece.opening: row for row, piece in enumerate(layout) if piece.seat == seat}
            for seat in BOTH_SEATS
        ]
        self._held: dict[int, Bytes] = {}  # by row, with the latest last
        self._bytes_held = 0
        self._reading = threading.Lock()

    def pages(self, seat: int, openings: Iterable[Opening] | None = None) -> Pages:
        """A seat's pages for these openings, or by default for all. Any other reads as zeros."""
        rows, blank = self._rows[seat], self._blank_pages[seat]
        shifts, arrays = blank.shifts.copy(), list(blank.arrays.arrays)
        for opening in rows if openings is None else rows.keys() & openings:
            row = rows[opening]
            arrays.append(self._piece(row))
            shifts[row] = address_of(arrays[-1]) - self._layout[row].entries.start
        return Pages(blank.first, blank.ends, shifts, Held(arrays))

    def whole(self, seat: int) -> Bytes:
        """All of a seat's entries, in one new array."""
        return np.concatenate([self._read(row) for row in self._rows[seat].values()])

    def copy_of(self, row: int) -> Bytes:
        """One piece in a new array, without keeping it."""
        entries = self._held.get(row)
        return (self._read(row) if entries is None else entries).copy()

    def mix(self, opening: Opening, cursor: Cursor, held: int) -> Mix:
        """As `mix`, for this strategy."""
        row = self._rows[self._states[cursor.state]["turn"]][opening]
        return mix(self._states, self._piece(row), cursor, held, self._layout[row].entries.start)

    def free_memory(self) -> None:
        with self._reading:
            self._held, self._bytes_held = {}, 0

    def verify(self) -> None:
        self._file.verify({name: self.whole(seat) for seat, name in enumerate(SEATS)})

    @cached_property
    def _blank_pages(self) -> list[Pages]:
        """For each seat, pages in which every entry is zero."""
        bounds = [(piece.entries.start, piece.entries.stop) for piece in self._layout]
        starts, ends = np.array(bounds, np.int64).T.copy()
        zeros, blanks = np.zeros((ends - starts).max(), np.uint8), []
        for own in (list(rows.values()) for rows in self._rows):
            blocks = np.arange(0, ends[own[-1]] + 1, 1 << _BLOCK_BITS)
            ends[own[-1]] = np.iinfo(np.int64).max  # a history with no choice may start at the end
            first = (own[0] + np.searchsorted(ends[own], blocks, side="right")).astype(np.int16)
            blanks.append(Pages(first, ends, address_of(zeros) - starts, Held([zeros])))
        return blanks

    def _piece(self, row: int) -> Bytes:
        with self._reading:
            entries = self._held.pop(row, None)
            if entries is None:
                entries = self._read(row)
                self._bytes_held += len(entries)
                while self._bytes_held > _MOST_BYTES_HELD:
                    self._bytes_held -= len(self._held.pop(next(iter(self._held))))
            self._held[row] = entries
            return entries

    def _read(self, row: int) -> Bytes:
        return np.frombuffer(self._file.part(row, "entries"), np.uint8)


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
