"""Write out what a style does at every history, so that it can be evaluated like any strategy."""

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.play import GO
from crib_peg.inference.policy import SCRATCH, Policy, as_lanes, in_parts, split
from crib_peg.search.cfr.kernel import Entries
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.kernels.lanes import load, new_rows, total
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Struct
from crib_peg.tables.states import N_ACTIONS, NONE

_MOST_ROWS = 20_000
_STATES_A_CALL = 200_000  # so that Ctrl-C is heard


def tabulate(policy: Policy, shares: tuple[float, ...], seat: int) -> Entries:
    """The seat's entries. A mixture's styles are weighed by how well each fits its own cards."""
    entries = np.zeros(policy.states[-1]["span"][seat], np.float32)
    rows = new_rows(_MOST_ROWS)
    free = SCRATCH + WIDTHS[HOLD_SIZE]
    rows[SCRATCH:free] = as_lanes(shares)
    stack = np.zeros((N_ACTIONS**2, 4), np.int64)  # state, offset, the belief's row, a free row
    stack[0] = len(policy.states) - 1, 0, SCRATCH, free
    waiting = 1
    while waiting:
        waiting = _tabulate(policy, seat, rows, stack, waiting, entries)
    return entries


@kernel
def _tabulate(
    policy: Policy, seat: int, rows: Floats, stack: Ints, waiting: int, entries: Entries
) -> int:
    for _ in range(_STATES_A_CALL):
        if waiting == 0:
            break
        waiting -= 1
        index, offset, belief, parts = stack[waiting]
        state: Struct = policy.states[index]
        size, mine, free = state.left[seat], state.turn == seat, parts
        if mine:
            split(policy, state, offset, rows, belief, parts, (int(state.first), FIRST[size + 1]))
            _write(policy, state, rows, parts, entries[offset:])
            offset += state.entries
            free += N_RANKS * WIDTHS[size - 1]
        for action in range(N_ACTIONS):
            if state.child[action] != NONE and policy.states[state.child[action]].span[seat]:
                part = parts + action * WIDTHS[size - 1] if mine and action < GO else belief
                top = stack[waiting]
                top[0], top[1], top[2], top[3] = state.child[action], offset, part, free
                waiting += 1
                offset += policy.states[state.child[action]].span[seat]
    return waiting


@step
def _write(policy: Policy, state: Struct, rows: Floats, parts: int, entries: Entries) -> None:
    size, entry = state.left[state.turn], 0
    for number in range(state.first, FIRST[size + 1]):
        cards: Struct = policy.sets[number]
        if cards.options[state.fits] > 1:
            for slot in range(cards.options[state.fits]):
                row = parts + in_parts(cards, slot, WIDTHS[size - 1]) - FIRST[size - 1]
                entries[entry] = total(load(rows, row))
                entry += 1
