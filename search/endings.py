"""Endings: once neither player has two cards, the play is forced."""

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO
from crib_peg.kernels.jit import as_index, as_int, kernel, step
from crib_peg.kernels.lanes import WIDTH
from crib_peg.tables.rank_sets import N_RANKS, Ints, Struct, Structs
from crib_peg.tables.states import NONE, pegged

# What I and they peg, for each last card that they may hold. Padded to two rows of lanes.
ENDING = np.dtype([("mine", "i1", 2 * WIDTH), ("theirs", "i1", 2 * WIDTH), ("known", "?")])
NO_LIMIT = 127  # as the points needed to win: more than anyone can peg


def new_endings(states: Structs) -> Structs:
    """[seat, state, that seat's last card]. `ending` fills it in as rows are asked for."""
    return np.zeros((2, len(states), N_RANKS), ENDING)


def all_endings(states: Structs) -> Structs:
    """A table that is already filled in, which threads can therefore share."""
    endings = new_endings(states)
    _fill(endings, states)
    return endings


@kernel
def _fill(endings: Structs, states: Structs) -> None:
    for index in range(len(states)):
        if is_ending(states[index]):
            for seat in range(2):
                for card in range(N_RANKS):
                    ending(endings, states, index, seat, card)


@step
def is_ending(state: Struct) -> bool:
    return bool(max(state.left[PONE], state.left[DEALER]) < 2)


@step
def play_out(
    states: Structs, index: int, seat: int, cards: tuple[int, int], needs: tuple[int, int]
) -> tuple[int, int]:
    """What `seat` and the other peg with these last cards, until one has the points they need."""
    mine = theirs = 0
    state: Struct = states[index]
    while state.left[state.turn] and mine < needs[0] and theirs < needs[1]:
        action = _forced_action(state, seat, cards)
        if state.child[action] == NONE:  # a card that the deck does not have
            break
        gained, conceded = pegged(state, action, seat)
        mine, theirs = mine + gained, theirs + conceded
        state = states[state.child[action]]
    return mine, theirs


@step
def ending(endings: Structs, states: Structs, index: int, seat: int, card: int) -> Struct:
    """The `ENDING` for the seat's last card, worked out when it is first asked for.

    A player with no card left may be given any: it is not played.
    """
    row: Struct = endings[as_index(seat), as_index(index), as_index(card)]
    if not row.known:
        for other in range(N_RANKS):
            pegs = play_out(states, index, seat, (card, other), (NO_LIMIT, NO_LIMIT))
            row.mine[other], row.theirs[other] = pegs
        row.known = True
    return row


def new_last_gos(states: Structs) -> Ints:
    """[seat, state, that seat's last card]. `last_go` fills it in, and 0 is not yet known."""
    return np.zeros((2, len(states), N_RANKS), np.int16)


@step
def last_go(last_gos: Ints, states: Structs, index: int, seat: int, card: int) -> int:
    """A bit for each last card of the other's, set if the seat takes this count's go or 31."""
    if last_gos[seat, index, card] == 0:
        bits = 1 << N_RANKS  # so that it is never 0 once known
        for other in range(N_RANKS):
            if _takes_the_go(states, index, seat, (card, other)):
                bits |= 1 << other
        last_gos[seat, index, card] = bits
    return as_int(last_gos[seat, index, card])


@step
def _takes_the_go(states: Structs, index: int, seat: int, cards: tuple[int, int]) -> bool:
    state: Struct = states[index]
    while True:
        action = _forced_action(state, seat, cards)
        if state.child[action] == NONE:  # a card that the deck does not have
            return False
        gained, _ = pegged(state, action, seat)
        state = states[state.child[action]]
        if state["count"] == 0:
            return gained > 0


@step
def _forced_action(state: Struct, seat: int, cards: tuple[int, int]) -> int:
    card = cards[0] if state.turn == seat else cards[1]
    return card if card < state.fits else GO
