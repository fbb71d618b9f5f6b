"""Endings: once neither player has two cards, the play is forced."""

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO
from crib_peg.tables.jit import step
from crib_peg.tables.lanes import WIDTH
from crib_peg.tables.rank_sets import N_RANKS, Record, Records
from crib_peg.tables.states import NONE

# What I and they peg, for each last card that they may hold. Padded to two rows of lanes.
ENDING = np.dtype([("mine", "i1", 2 * WIDTH), ("theirs", "i1", 2 * WIDTH), ("known", "?")])
NO_LIMIT = 127


def new_endings(states: Records) -> Records:
    """[seat, state, that seat's last card]. `ending` fills it in as rows are asked for."""
    return np.zeros((2, len(states), N_RANKS), ENDING)


@step
def is_ending(state: Record) -> bool:
    return bool((state.left[PONE] < 2) & (state.left[DEALER] < 2))


@step
def play_out(
    states: Records, index: int, seat: int, cards: tuple[int, int], needs: tuple[int, int]
) -> tuple[int, int]:
    """What `seat` and the other peg with these last cards, until one has the points they need."""
    mine = theirs = 0
    state: Record = states[index]
    while state.left[state.turn] and mine < needs[0] and theirs < needs[1]:
        action = cards[0] if state.turn == seat else cards[1]
        if action >= state.fits:
            action = GO
        if state.child[action] == NONE:  # a card that the deck does not have
            break
        points = state.points[action]
        if (state.turn == seat) == (points > 0):
            mine += abs(points)
        else:
            theirs += abs(points)
        state = states[state.child[action]]
    return mine, theirs


@step
def ending(endings: Records, states: Records, index: int, seat: int, card: int) -> Record:
    """A player with no card left may be given any: it is not played."""
    row: Record = endings[seat, index, card]
    if not row.known:
        for other in range(N_RANKS):
            pegs = play_out(states, index, seat, (card, other), (NO_LIMIT, NO_LIMIT))
            row.mine[other], row.theirs[other] = pegs
        row.known = True
    return row
