"""The rules of the play as a table, which is all that the kernels know of them.

A state is a `PlayState` less what can no longer matter, so the 13 million public histories share
some 35,000. An action is a rank or `GO`. Every state comes after its children, and the last is the
lead.

A strategy is one flat array for a seat. Walk the tree of histories depth first, actions ascending.
Wherever that seat is on turn, each set of cards that it could hold, and that has a choice, takes
one entry for each rank that it can play. A history's *offset* is where its subtree's entries start.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.tables import store
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.rank_sets import N_RANKS, Struct, Structs

N_ACTIONS = GO + 1
NONE = -1

STATE = np.dtype(
    [
        ("child", "i4", N_ACTIONS),  # NONE where the action is impossible
        ("points", "i1", N_ACTIONS),  # the mover's; -1 is a go for the other player
        ("turn", "i1"),
        ("left", "i1", 2),  # cards in hand, by seat
        ("count", "i1"),
        ("fits", "i1"),  # how many ranks, from the ace, fit
        ("traits", "i1", N_RANKS),  # of each card, where the mover may have a choice
        ("first", "i2"),  # the first rank set that the mover's gos still allow
        ("entries", "i4"),  # the mover's strategy entries at this state
        ("span", "i4", 2),  # each seat's entries from this state on
    ],
    align=True,
)
_FIELDS = STATE.names or ()


class Cursor(NamedTuple):
    """Where a history stands in the table, and in each seat's strategy."""

    state: int
    offsets: IntPair = (0, 0)

    @classmethod
    def start(cls, states: Structs) -> "Cursor":
        return cls(len(states) - 1)

    @classmethod
    def reached(cls, states: Structs, actions: Iterable[int]) -> "Cursor":
        cursor = cls.start(states)
        for action in actions:
            cursor = cursor.after(states, action)
        return cursor

    def after(self, states: Structs, action: int) -> "Cursor":
        state, pone, dealer = _after(states, self.state, self.offsets, action)
        return Cursor(state, (pone, dealer))


@step
def pegged(state: Struct, action: int, seat: int) -> IntPair:
    """What an action pegs for this seat, and for the other."""
    points = state.points[action] if state.turn == seat else -state.points[action]
    return max(points + 0, 0), max(-points, 0)


@step
def descend(states: Structs, index: int, offsets: IntPair, action: int) -> tuple[int, int, int]:
    """The state after an action, with pone's offset and the dealer's."""
    state: Struct = states[index]
    pone = offsets[PONE] + state.entries * (state.turn == PONE)
    dealer = offsets[DEALER] + state.entries * (state.turn == DEALER)
    for earlier in range(action):
        if state.child[earlier] != NONE:
            pone += states[state.child[earlier]]["span"][PONE]
            dealer += states[state.child[earlier]]["span"][DEALER]
    return state.child[action] + 0, pone, dealer  # adding 0 widens it like the others


@kernel
def _after(states: Structs, index: int, offsets: IntPair, action: int) -> tuple[int, int, int]:
    return descend(states, index, offsets, action)


def load_states(path: Path) -> Structs:
    _, columns = store.read(path)
    states = np.zeros(len(columns["turn"]), STATE)
    for field in _FIELDS:
        states[field] = columns[field]
    return states


def save_states(folder: Path, states: Structs) -> store.Header:
    return store.write(folder, "states", {field: states[field] for field in _FIELDS}, {})
