"""Write out what a style does at every history, so that it can be evaluated like any strategy."""

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.play import GO
from crib_peg.inference.policy import SCRATCH, Policy, as_lanes, index_in_parts, split
from crib_peg.kernels.jit import as_int, kernel, step
from crib_peg.kernels.lanes import load, new_rows, total
from crib_peg.search.cfr.kernel import Entries
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Struct
from crib_peg.tables.states import (
    N_ACTIONS,
    NONE,
    first_child_offset,
    hand_offset,
    next_child_offset,
)

_MOST_ROWS = 20_000
_STATES_A_CALL = 200_000  # so that Ctrl-C is heard


def tabulate(policy: Policy, shares: tuple[float, ...], seat: int) -> Entries:
    """The seat's plan: the chance that each hold comes to each history and plays each card."""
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
    """Work through some of the stack. Return how many histories are still waiting on it."""
    for _ in range(_STATES_A_CALL):
        if waiting == 0:
            break
        waiting -= 1
        index, offset, belief, parts = stack[waiting]
        state: Struct = policy.states[index]
        size, my_turn, free = state.left[seat], state.turn == seat, parts
        if my_turn:
            hands = (as_int(state.first), FIRST[size + 1])
            split(policy, state, offset, rows, belief, parts, hands)
            _write(policy, state, offset, rows[parts:], entries)
            free += N_RANKS * WIDTHS[size - 1]
        offset = first_child_offset(state, seat, offset)
        for action in range(N_ACTIONS):
            child = state.child[action]
            if child == NONE or policy.states[child].span[seat] == 0:
                continue
            child_belief = belief
            if my_turn and action < GO:
                child_belief = parts + action * WIDTHS[size - 1]
            top = stack[waiting]
            top[0], top[1], top[2], top[3] = child, offset, child_belief, free
            waiting += 1
            offset = next_child_offset(policy.states, state, action, seat, offset)
    return waiting


@step
def _write(policy: Policy, state: Struct, offset: int, parts: Floats, entries: Entries) -> None:
    """Give each card of each hand with a choice its weight in `parts`, summed over styles."""
    size = state.left[state.turn]
    for hand in range(state.first, FIRST[size + 1]):
        cards: Struct = policy.sets[hand]
        options = cards.options[state.fits]
        if options > 1:
            entry = hand_offset(policy.sets, state, hand, offset)
            for slot in range(options):
                row = index_in_parts(cards, slot, WIDTHS[size - 1]) - FIRST[size - 1]
                entries[entry + slot] = total(load(parts, row))
