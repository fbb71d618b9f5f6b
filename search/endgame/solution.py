"""A solved endgame: small enough to keep, and read like any other strategy."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.kernels.jit import as_index, as_int, kernel, step
from crib_peg.search.endgame.kernel import Strategies
from crib_peg.search.endgame.layout import (
    EARLIER,
    LAST,
    LAST_CHOICE,
    Layout,
    for_one_lead,
    layout_of,
)
from crib_peg.tables.holds import Chances
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, Ints, Struct
from crib_peg.tables.states import N_ACTIONS, NONE, first_child_offset, next_child_offset
from crib_peg.tables.strategy import FINE_STEPS, OPENING_LENGTH, Bytes, Piece, Strategy

_MOST_WAITING = N_ACTIONS**2  # histories, in a walk
# A *part* of an endgame is the play after one lead, which has that rank as its number, or:
WHOLE_DEAL, CHOICE_OF_LEAD = -1, -2


class Solution(NamedTuple):
    """Both seats' play, as `layout` describes. A hand that no pass decided has only zeros."""

    chances: Bytes  # by earlier choice, out of FINE_STEPS
    plays_low: Bytes  # a bit for each last choice
    plays_high: Bytes

    @classmethod
    def of(cls, layout: Layout, strategies: Strategies) -> "Solution":
        chances = np.zeros(len(strategies.averages), np.uint8)
        _round(layout, strategies, chances, np.zeros(_MOST_WAITING, np.int64))
        low = np.packbits(strategies.margins > 0, bitorder="little")
        return cls(chances, low, np.packbits(strategies.margins < 0, bitorder="little"))


SolvedPart = Solution | Bytes  # the second is for CHOICE_OF_LEAD: pone's entries for it


class SolvedStrategy(Strategy):
    """The solution, falling back on the strategy for points where the solver decided nothing.

    That happens once the game is won, for a player who is alone, and after play that no hand makes.
    """

    def __init__(self, tables: Tables, parts: dict[int, SolvedPart]) -> None:
        super().__init__(tables.path("strategy"), tables.states, tables.pieces)
        self.parts = parts  # an opening may be read once its part is here
        self._for_points, self._whole_layout = tables.strategy, layout_of(tables)
        self._lead_layout = lru_cache(maxsize=1)(partial(for_one_lead, self._whole_layout))

    def _read(self, row: int) -> Bytes:
        piece, part = self._layout[row], WHOLE_DEAL
        if part not in self.parts:
            part = piece.opening[0] if piece.opening else CHOICE_OF_LEAD
        solved = self.parts[part]
        if not isinstance(solved, Solution):
            return solved
        entries = self._for_points.copy_of(row)
        layout = self._whole_layout if part == WHOLE_DEAL else self._lead_layout(part)
        write_piece(layout, solved, piece, entries)
        return entries


def write_piece(layout: Layout, solution: Solution, piece: Piece, entries: Bytes) -> None:
    """Write what the solution has over the `entries` of one piece of a strategy."""
    index, offsets = len(layout.states) - 1, np.zeros(2, np.int64)
    for rank in piece.opening:
        children = layout.states[index]["child"]
        passed = children[:rank][children[:rank] != NONE]
        offsets += layout.nodes["size"][index] + layout.nodes["span"][passed].sum(axis=0)
        index = children[rank]
    stack = np.zeros((_MOST_WAITING, 4), np.int64)
    stack[0] = index, *offsets, 0
    _write(layout, solution, piece.seat, len(piece.opening) == OPENING_LENGTH, stack, entries)


@kernel
def _write(
    layout: Layout, solution: Solution, seat: int, goes_on: bool, stack: Ints, entries: Bytes
) -> None:
    """The stack has a state, its offset in each of the solver's arrays, and that in `entries`."""
    waiting = 1
    while waiting:
        waiting -= 1
        index, earlier, last, offset = stack[waiting]
        state: Struct = layout.states[index]
        node: Struct = layout.nodes[index]
        if state.turn == seat and node.kind == LAST_CHOICE:
            _write_last_choice(solution, last, as_int(node.size[LAST]), entries, offset)
        elif state.turn == seat and node.size[EARLIER]:
            _write_earlier_choice(layout, state, solution.chances[earlier:], entries[offset:])
        earlier, last = earlier + node.size[EARLIER], last + node.size[LAST]
        offset = first_child_offset(state, seat, offset)
        for action in range(N_ACTIONS if goes_on else 0):
            child = state.child[action]
            if child == NONE:
                continue
            span = layout.nodes[child]["span"]
            if span[EARLIER] or span[LAST]:
                top = stack[waiting]
                top[0], top[1], top[2], top[3] = child, earlier, last, offset
                waiting += 1
            earlier, last = earlier + span[EARLIER], last + span[LAST]
            offset = next_child_offset(layout.states, state, action, seat, offset)


@step
def _write_last_choice(
    solution: Solution, first: int, hands: int, entries: Bytes, offset: int
) -> None:
    for hand in range(hands):
        byte, bit = as_index((first + hand) >> 3), (first + hand) & 7
        low, high = (solution.plays_low[byte] >> bit) & 1, (solution.plays_high[byte] >> bit) & 1
        undecided = 1 - low - high
        entries[as_index(offset)] = low + undecided * entries[as_index(offset)]
        entries[as_index(offset + 1)] = high + undecided * entries[as_index(offset + 1)]
        offset += 2


@step
def _write_earlier_choice(layout: Layout, state: Struct, chances: Bytes, entries: Bytes) -> None:
    entry = 0
    for hand in range(state.first, FIRST[state.left[state.turn] + 1]):
        options = as_int(layout.sets[as_index(hand)]["options"][as_index(state.fits)])
        if options > 1:
            is_decided = 0
            for place in range(entry, entry + options):
                is_decided |= chances[as_index(place)]
            for place in range(entry, entry + options if is_decided else 0):
                entries[as_index(place)] = chances[as_index(place)]
            entry += options


@kernel
def _round(layout: Layout, strategies: Strategies, chances: Bytes, stack: Ints) -> None:
    """Each hand's average play, or its latest if it never came that way."""
    stack[0], waiting, entry = len(layout.states) - 1, 1, 0
    while waiting:
        waiting -= 1
        state: Struct = layout.states[stack[waiting]]
        if layout.nodes[stack[waiting]]["size"][EARLIER]:
            for hand in range(state.first, FIRST[state.left[state.turn] + 1]):
                options = as_int(layout.sets[as_index(hand)]["options"][as_index(state.fits)])
                if options > 1:
                    if not _round_hand(strategies.averages, entry, options, chances):
                        _round_hand(strategies.regrets, entry, options, chances)
                    entry += options
        for action in range(N_ACTIONS - 1, -1, -1):  # so that the lowest comes off first
            child = state.child[action]
            if child != NONE and layout.nodes[child]["span"][EARLIER]:
                stack[waiting] = child
                waiting += 1


@step
def _round_hand(weights: Chances, entry: int, options: int, chances: Bytes) -> bool:
    """False if no weight is positive."""
    total = 0.0
    for slot in range(HOLD_SIZE):
        if slot < options:
            total += max(weights[as_index(entry + slot)], 0.0)
    if total == 0:
        return False
    scale = FINE_STEPS / total
    for place in range(entry, entry + options):
        chances[as_index(place)] = int(max(weights[as_index(place)], 0.0) * scale + 0.5)
    return True
