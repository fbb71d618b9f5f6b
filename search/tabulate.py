"""Write out what a style does at every history, so that it can be evaluated like any strategy."""

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.play import GO
from crib_peg.inference.choice import SCRATCH, Chooser, as_lanes, in_parts, split
from crib_peg.search.walk import Entries
from crib_peg.tables.jit import kernel, step
from crib_peg.tables.lanes import load, new_rows, total
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Record
from crib_peg.tables.states import N_ACTIONS, NONE

_MOST_ROWS = 20_000
_STATES_A_CALL = 200_000  # so that Ctrl-C is heard


def tabulate(chooser: Chooser, shares: tuple[float, ...], seat: int) -> Entries:
    """The seat's entries. A mixture's styles are weighed by how well each fits its own cards."""
    entries = np.zeros(chooser.states[-1]["span"][seat], np.float32)
    rows = new_rows(_MOST_ROWS)
    free = SCRATCH + WIDTHS[HOLD_SIZE]
    rows[SCRATCH:free] = as_lanes(shares)
    stack = np.zeros((N_ACTIONS**2, 4), np.int64)  # state, spot, the belief's row, a free row
    stack[0] = len(chooser.states) - 1, 0, SCRATCH, free
    waiting = 1
    while waiting:
        waiting = _tabulate(chooser, seat, rows, stack, waiting, entries)
    return entries


@kernel
def _tabulate(
    chooser: Chooser, seat: int, rows: Floats, stack: Ints, waiting: int, entries: Entries
) -> int:
    for _ in range(_STATES_A_CALL):
        if waiting == 0:
            break
        waiting -= 1
        index, spot, belief, parts = stack[waiting]
        state: Record = chooser.states[index]
        size, mine, free = state.left[seat], state.turn == seat, parts
        if mine:
            split(chooser, state, spot, rows, belief, parts, (int(state.first), FIRST[size + 1]))
            _write(chooser, state, rows, parts, entries[spot:])
            spot += state.entries
            free += N_RANKS * WIDTHS[size - 1]
        for action in range(N_ACTIONS):
            if state.child[action] != NONE and chooser.states[state.child[action]].span[seat]:
                part = parts + action * WIDTHS[size - 1] if mine and action < GO else belief
                top = stack[waiting]
                top[0], top[1], top[2], top[3] = state.child[action], spot, part, free
                waiting += 1
                spot += chooser.states[state.child[action]].span[seat]
    return waiting


@step
def _write(chooser: Chooser, state: Record, rows: Floats, parts: int, entries: Entries) -> None:
    size, entry = state.left[state.turn], 0
    for number in range(state.first, FIRST[size + 1]):
        cards: Record = chooser.sets[number]
        if cards.options[state.fits] > 1:
            for slot in range(cards.options[state.fits]):
                row = parts + in_parts(cards, slot, WIDTHS[size - 1]) - FIRST[size - 1]
                entries[entry] = total(load(rows, row))
                entry += 1
