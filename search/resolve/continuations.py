"""Three ways to go on after the first two cards, among which a cut-off solve chooses.

Balanced is the shipped strategy's likeliest card. Offensive and defensive are the best play for
lopsided stakes, against someone whose cards are drawn afresh at each turn and who likes to score.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE
from crib_peg.cribbage.play import GO
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, WIDTHS, Floats, Ints, Struct, Structs
from crib_peg.tables.states import N_ACTIONS, NONE, Cursor, pegged
from crib_peg.tables.strategy import Bytes

BALANCED, N_CONTINUATIONS = 0, 3
_STAKES = ((1.0, -0.1), (0.1, -1.0))  # a point of mine and of theirs: offensive, defensive


class Continuations(NamedTuple):
    states: Structs
    sets: Structs
    starts: Ints  # [state]: where the mover's rank set 0 would be in `slots`
    slots: Ints  # [offensive or defensive, start + rank set]: the card to play
    skips: Ints  # [state, action, seat]: how far the action moves that seat's offset


@lru_cache(maxsize=1)
def continuations(tables: Tables) -> Continuations:
    states = tables.states
    rows = np.arange(len(states))
    # States with a first card still to come are never asked for, and get no room.
    widths = np.array(WIDTHS)[states["left"]] * (states["left"].max(axis=1) < HOLD_SIZE)[:, None]
    places = np.cumsum(widths).reshape(widths.shape) - widths - np.array(FIRST)[states["left"]]
    slots = np.zeros((len(_STAKES), widths.sum()), np.int8)
    for stakes, chosen in zip(_STAKES, slots, strict=True):
        values = np.zeros(len(chosen))
        for seat in BOTH_SEATS:
            _best_play(states, SETS, places[:, seat].copy(), seat, stakes, values, chosen)
    spans = states["span"][states["child"]] * (states["child"] != NONE)[..., None]
    skips = np.cumsum(spans, axis=1, dtype=np.int32) - spans
    skips[rows, :, states["turn"]] += states["entries"][:, None]
    return Continuations(states, SETS, places[rows, states["turn"]], slots, skips)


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
    for index in range(len(states)):
        state: Struct = states[index]
        size, start = state.left[seat], starts[index]
        if max(size, state.left[1 - seat]) == HOLD_SIZE or not state.left[state.turn]:
            continue
        if state.turn != seat:
            for action in range(N_ACTIONS):
                if state.child[action] != NONE:
                    chance, after = _chance(state, action), starts[state.child[action]]
                    worth = _worth(state, action, seat, stakes)
                    for hand in range(FIRST[size], FIRST[size + 1]):
                        values[start + hand] += chance * (worth + values[after + hand])
            continue
        for hand in range(FIRST[size], FIRST[size + 1]):
            cards: Struct = sets[hand]
            options, best = cards.options[state.fits], -np.inf
            for slot in range(max(options, 1)):
                action, rest = (cards.rank[slot], cards.rest[slot]) if options else (GO, hand)
                if state.child[action] != NONE:
                    worth = _worth(state, action + 0, seat, stakes)
                    worth += values[starts[state.child[action]] + rest]
                    if worth > best:
                        best = values[start + hand] = worth
                        slots[start + hand] = slot


@step
def _worth(state: Struct, action: int, seat: int, stakes: tuple[float, float]) -> float:
    gained, conceded = pegged(state, action, seat)
    return gained * stakes[0] + conceded * stakes[1]


@step
def _chance(state: Struct, action: int) -> float:
    """Of their action. A card that scores is played from any place in their hand."""
    size, legal, appeals = state.left[state.turn], 0, 0
    for rank in range(state.fits):
        if state.child[rank] != NONE:
            legal += 1
            appeals += size if state.points[rank] > 1 else 1
    go: float = (1 - legal / (legal + N_RANKS - state.fits)) ** size
    appeal: int = size if state.points[action] > 1 else 1
    return go if action == GO else (1 - go) * appeal / appeals


@step
def likeliest(entries: Bytes, entry: int, options: int) -> int:
    """The slot of the balanced continuation."""
    best = 0
    for slot in range(1, options):
        if entries[entry + slot] > entries[entry + best]:
            best = slot
    return best


def write_out(ways: Continuations, seat: int, cursor: Cursor, chosen: Ints, entries: Bytes) -> None:
    """After one opening, make each three-card hand of the seat play its `chosen` continuation."""
    stack = np.zeros((N_ACTIONS**2, 3), np.int64)  # state, offset, the seat's second card
    stack[0] = cursor.state, cursor.offsets[seat], NONE
    _write_out(ways, seat, np.ascontiguousarray(chosen), entries, stack)


@kernel
def _write_out(ways: Continuations, seat: int, chosen: Ints, entries: Bytes, stack: Ints) -> None:
    waiting = 1
    while waiting:
        waiting -= 1
        index, offset, second = stack[waiting]
        state: Struct = ways.states[index]
        size, mine, entry = state.left[seat], state.turn == seat, offset
        for hand in range(state.first, FIRST[size + 1] if mine else 0):
            cards: Struct = ways.sets[hand]
            options = cards.options[state.fits]
            if options > 1:
                way = chosen[(hand if second == NONE else cards.plus[second]) - FIRST[3]]
                for slot in range(options if way != BALANCED else 0):
                    entries[entry + slot] = slot == ways.slots[way - 1, ways.starts[index] + hand]
                entry += options
        for action in range(N_ACTIONS):
            if state.child[action] != NONE and ways.states[state.child[action]].span[seat]:
                top = stack[waiting]
                top[0], top[1] = state.child[action], offset + ways.skips[index, action, seat]
                top[2] = action if mine and action < GO else second
                waiting += 1
