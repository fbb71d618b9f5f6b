"""Three ways to go on after the first two cards, among which a cut-off solve chooses.

Balanced is the shipped strategy's likeliest card. Offensive and defensive are the best play for
lopsided stakes, against someone whose cards are drawn afresh at each turn and who likes to score.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE
from crib_peg.cribbage.play import GO
from crib_peg.tables.kernels.integers import as_int
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, WIDTHS, Floats, Ints, Struct, Structs
from crib_peg.tables.states import N_ACTIONS, NONE, Cursor, hand_offset, offset_increments, pegged
from crib_peg.tables.strategy import Bytes

BALANCED, OFFENSIVE, DEFENSIVE = 0, 1, 2
N_CONTINUATIONS = 3
_STAKES = ((1.0, -0.1), (0.1, -1.0))  # a point of mine and of theirs: offensive, defensive


class Continuations(NamedTuple):
    states: Structs
    sets: Structs
    starts: Ints  # [state]: where the mover's rank set 0 would be in `slots`
    slots: Ints  # [offensive or defensive, start + rank set]: the card to play
    increments: Ints  # the `offset_increments` of the states


@lru_cache(maxsize=1)
def continuations(tables: Tables) -> Continuations:
    states = tables.states
    sizes = states["left"]  # [state, seat], like `widths` and `starts`
    widths = np.array(WIDTHS)[sizes]
    widths[sizes.max(axis=1) == HOLD_SIZE] = 0  # a first card is still to come: never asked for
    ends = np.cumsum(widths).reshape(widths.shape)
    starts = ends - widths - np.array(FIRST)[sizes]
    slots = np.zeros((len(_STAKES), widths.sum()), np.int8)
    for stakes, chosen in zip(_STAKES, slots, strict=True):
        values = np.zeros(len(chosen))
        for seat in BOTH_SEATS:
            _best_play(states, SETS, starts[:, seat].copy(), seat, stakes, values, chosen)
    mover_starts = starts[np.arange(len(states)), states["turn"]]
    return Continuations(states, SETS, mover_starts, slots, offset_increments(states))


@kernel
def _best_play(
    states: Structs,
    sets: Structs,
    starts: Ints,
    seat: int,
    stakes: tuple[float, float],
    values: Floats,
    slots: Ints,
) -> None:
    """Fill in the value of each of the seat's hands in each state, and its best slot."""
    for index in range(len(states)):
        state: Struct = states[index]
        size, start = state.left[seat], starts[index]
        if max(size, state.left[1 - seat]) == HOLD_SIZE or not state.left[state.turn]:
            continue
        if state.turn != seat:
            for action in range(N_ACTIONS):
                if state.child[action] != NONE:
                    chance, after = _their_chance(state, action), starts[state.child[action]]
                    worth = _payoff(state, action, seat, stakes)
                    for hand in range(FIRST[size], FIRST[size + 1]):
                        values[start + hand] += chance * (worth + values[after + hand])
            continue
        for hand in range(FIRST[size], FIRST[size + 1]):
            cards: Struct = sets[hand]
            options, best = cards.options[state.fits], -np.inf
            for slot in range(max(options, 1)):
                action, rest = GO, hand
                if options:
                    action, rest = as_int(cards.rank[slot]), as_int(cards.rest[slot])
                if state.child[action] != NONE:
                    worth = _payoff(state, action, seat, stakes)
                    worth += values[starts[state.child[action]] + rest]
                    if worth > best:
                        best = values[start + hand] = worth
                        slots[start + hand] = slot


@step
def _payoff(state: Struct, action: int, seat: int, stakes: tuple[float, float]) -> float:
    gained, conceded = pegged(state, action, seat)
    return gained * stakes[0] + conceded * stakes[1]


@step
def _their_chance(state: Struct, action: int) -> float:
    """The chance of their action. A card that scores is likelier, by the size of their hand."""
    size, legal, total_appeal = state.left[state.turn], 0, 0
    for rank in range(state.fits):
        if state.child[rank] != NONE:
            legal += 1
            total_appeal += size if state.points[rank] > 1 else 1
    go_chance: float = (1 - legal / (legal + N_RANKS - state.fits)) ** size
    if action == GO:
        return go_chance
    appeal: int = size if state.points[action] > 1 else 1
    return (1 - go_chance) * appeal / total_appeal


@step
def likeliest(entries: Bytes, entry: int, options: int) -> int:
    """The slot of the balanced continuation."""
    best = 0
    for slot in range(1, options):
        if entries[entry + slot] > entries[entry + best]:
            best = slot
    return best


@step
def lopsided_slot(table: Continuations, continuation: int, index: int, hand: int) -> int:
    """The slot that the offensive or the defensive continuation plays from a hand in a state."""
    return as_int(table.slots[continuation - OFFENSIVE, table.starts[index] + hand])


def write_out(
    table: Continuations, seat: int, cursor: Cursor, chosen: Ints, entries: Bytes
) -> None:
    """After one opening, make each three-card hand of the seat play its `chosen` continuation."""
    stack = np.zeros((N_ACTIONS**2, 3), np.int64)  # state, offset, the seat's second card
    stack[0] = cursor.state, cursor.offsets[seat], NONE
    _write_out(table, seat, np.ascontiguousarray(chosen), entries, stack)


@kernel
def _write_out(table: Continuations, seat: int, chosen: Ints, entries: Bytes, stack: Ints) -> None:
    waiting = 1
    while waiting:
        waiting -= 1
        index, offset, second_card = stack[waiting]
        state: Struct = table.states[index]
        my_turn = state.turn == seat
        if my_turn:
            _write_decision(table, (index, offset, second_card), chosen, entries)
        for action in range(N_ACTIONS):
            child = state.child[action]
            if child == NONE or table.states[child].span[seat] == 0:
                continue
            top = stack[waiting]
            top[0] = child
            top[1] = offset + table.increments[index, action, seat]
            top[2] = action if my_turn and action < GO else second_card
            waiting += 1


@step
def _write_decision(
    table: Continuations, history: tuple[int, int, int], chosen: Ints, entries: Bytes
) -> None:
    """Write the mover's entries at one history. A balanced hand keeps those that it has."""
    index, offset, second_card = history
    state: Struct = table.states[index]
    for hand in range(state.first, FIRST[state.left[state.turn] + 1]):
        cards: Struct = table.sets[hand]
        options = cards.options[state.fits]
        if options < 2:
            continue
        three_cards = hand if second_card == NONE else cards.plus[second_card]
        continuation = as_int(chosen[three_cards - FIRST[3]])
        if continuation != BALANCED:
            entry = hand_offset(table.sets, state, hand, offset)
            played = lopsided_slot(table, continuation, index, hand)
            for slot in range(options):
                entries[entry + slot] = 1 if slot == played else 0
