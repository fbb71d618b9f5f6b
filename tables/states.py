"""The rules of the play as a table, which is all that the kernels know of them.

A state is a `PlayState` less what can no longer matter, so the 13 million public histories share
some 35,000. An action is a rank or `GO`. Every state comes after its children, and the last is the
lead.

A strategy is one flat array for a seat. Walk the tree of histories depth first, actions ascending.
Wherever that seat is on turn, each set of cards that it could hold, and that has a choice, takes
one entry for each rank that it can play. A history's *offset* is where its subtree's entries start.
`Cursor`, and the steps here that end in `_offset`, are the only code that works one out.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.kernels.jit import as_int, step
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_RANKS, SETS, Struct, Structs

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
        children = states["child"][self.state].tolist()
        offsets = list(self.offsets)
        offsets[states["turn"][self.state]] += states["entries"].item(self.state)
        spans = states["span"]
        for child in children[:action]:
            if child != NONE:
                offsets[PONE] += spans.item(child, PONE)
                offsets[DEALER] += spans.item(child, DEALER)
        return Cursor(children[action], (offsets[PONE], offsets[DEALER]))

    def hand_offset(self, states: Structs, hand: int) -> int:
        """Where the entries of one of the mover's rank sets start."""
        state = states[self.state]
        return _hand_offset(SETS, state, hand, self.offsets[state["turn"]])


@step
def pegged(state: Struct, action: int, seat: int) -> IntPair:
    """What an action pegs for this seat, and for the other."""
    points = state.points[action] if state.turn == seat else -state.points[action]
    return max(as_int(points), 0), max(-points, 0)


def _hand_offset(sets: Structs, state: Struct, hand: int, offset: int) -> int:
    """Where the entries of the mover's rank set `hand` start, in a history at `offset`."""
    fits, first = state["fits"], state["first"]
    return offset + int(sets[hand]["before"][fits]) - int(sets[first]["before"][fits])


hand_offset = step(_hand_offset)  # `Cursor` runs the same function uncompiled


@step
def first_child_offset(state: Struct, seat: int, offset: int) -> int:
    """The seat's offset after the lowest action, from its offset at this state."""
    if state.turn == seat:
        return offset + as_int(state.entries)
    return offset


@step
def next_child_offset(states: Structs, state: Struct, action: int, seat: int, offset: int) -> int:
    """The seat's offset after the next higher action, from its offset after this possible one."""
    return offset + as_int(states[state.child[action]]["span"][seat])


@step
def child_offset(states: Structs, state: Struct, action: int, seat: int, offset: int) -> int:
    """The seat's offset after an action, from its offset at this state.

    A loop over every action takes the two steps above itself, so as not to start again for each.
    """
    offset = first_child_offset(state, seat, offset)
    for earlier in range(action):
        if state.child[earlier] != NONE:
            offset = next_child_offset(states, state, earlier, seat, offset)
    return offset


def load_states(path: Path) -> Structs:
    _, columns = store.read(path)
    states = np.zeros(len(columns["turn"]), STATE)
    for field in _FIELDS:
        states[field] = columns[field]
    return states


def save_states(folder: Path, states: Structs) -> store.Header:
    return store.write(folder, "states", {field: states[field] for field in _FIELDS}, {})
