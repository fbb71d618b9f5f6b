"""The play when every card is known.

An *ending* is the play once neither player has two cards, which is forced. So is the other's last
card, after which a player with two just pegs the most that they can. In any ending, one player has
pegged all that they will before the other pegs anything.

Larger open hands are solved by minimax.
"""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO, MOST_MOVES
from crib_peg.kernels.jit import as_index, as_int, kernel, step
from crib_peg.kernels.lanes import WIDTH
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, WIDTHS, Ints, Struct, Structs
from crib_peg.tables.states import NONE, pegged

# Each field has a lane, or a bit, for each last card that they may hold.
ENDING = np.dtype(
    [
        ("mine", "i1", 2 * WIDTH),  # what I peg
        ("theirs", "i1", 2 * WIDTH),
        ("theirs_first", "i2"),  # whether they peg before I do
        ("my_go", "i2"),  # whether I take this count's go or 31
        ("known", "?"),
    ],
    align=True,
)

_FRAME = np.dtype(
    [
        ("state", "i8"),
        ("held", "i8", 2),  # rank sets, by seat
        ("slot", "i8"),  # the next to try
        ("net", "i8"),  # pone's, from the action in hand
        ("best", "i8"),  # pone's, from the best of those tried
    ]
)


class Endings(NamedTuple):
    """`ending` fills in the rows as they are asked for."""

    rows: Structs
    starts: Ints  # [seat, state]: the row for a rank set of that seat's is this plus its number

    @classmethod
    def new(cls, states: Structs) -> "Endings":
        mine, theirs = states["left"].T, states["left"].T[::-1]  # [seat, state]
        is_their_last_card = (theirs == 1) & (states["turn"] != np.c_[[PONE, DEALER]])
        has_rows = (theirs < 2) & (mine < 2 + is_their_last_card)
        sizes = np.take(WIDTHS, mine) * has_rows
        starts = np.cumsum(sizes).reshape(sizes.shape) - sizes - np.take(FIRST, mine)
        return cls(np.zeros(sizes.sum(), ENDING), np.ascontiguousarray(starts, np.int32))


@kernel
def fill_endings(endings: Endings, states: Structs, sets: Structs) -> None:
    """Work out every ending with a card each at most, so that threads can share them."""
    for index in range(len(states)):
        for seat in range(2 if is_ending(states[index]) else 0):
            size = states[index]["left"][seat]
            for held in range(FIRST[size], FIRST[size + 1]):
                ending(endings, states, sets, index, seat, held)


@step
def is_ending(state: Struct) -> bool:
    """Whether neither player has two cards."""
    return bool(max(state.left[PONE], state.left[DEALER]) < 2)


@step
def ending(
    endings: Endings, states: Structs, sets: Structs, index: int, seat: int, held: int
) -> Struct:
    """The `ENDING` in a state, for the rank set that a seat holds."""
    row: Struct = endings.rows[as_index(endings.starts[as_index(seat), as_index(index)] + held)]
    if not row.known:
        options = as_int(sets[held]["options"][N_RANKS])
        ranks, theirs_first, my_go = sets[held]["rank"], 0, 0
        for last in range(N_RANKS):
            best = (-1, 0, False, False)
            for slot in range(max(options, 1)):
                order = (as_int(ranks[slot]), as_int(ranks[max(options, 1) - 1 - slot]))
                found = play_out(states, index, seat, order, last)
                best = found if found[0] > best[0] else best
            row.mine[last], row.theirs[last] = best[0], best[1]
            theirs_first, my_go = theirs_first | best[2] << last, my_go | best[3] << last
        row.theirs_first, row.my_go, row.known = theirs_first, my_go, True
    return row


@step
def play_out(
    states: Structs, index: int, seat: int, order: tuple[int, int], last: int
) -> tuple[int, int, bool, bool]:
    """The figures of an `ENDING`, if the seat plays its cards in this order where it can.

    A lone card is given twice. A player with none left may be given any: it is not played.
    """
    mine = theirs = counts_ended = 0
    theirs_first = my_go = False
    state: Struct = states[index]
    while state.left[state.turn]:
        card = last
        if state.turn == seat:
            card, other = order if order[0] < state.fits else (order[1], order[0])
            order = (other, other) if card < state.fits else order
        action = card if card < state.fits else GO
        if state.child[action] == NONE:  # a card that the deck does not have
            break
        gained, conceded = pegged(state, action, seat)
        mine, theirs = mine + gained, theirs + conceded
        theirs_first |= conceded > 0 and mine == 0
        state = states[state.child[action]]
        if state["count"] == 0:
            my_go |= counts_ended == 0 and gained > 0
            counts_ended += 1
    return mine, theirs, theirs_first, my_go


def pone_nets(states: Structs, state: int, hands: Ints) -> Ints:
    """Pone's net points from a state on, for each row of `hands`: both rank sets, by seat."""
    nets, frames = np.zeros(len(hands), np.int64), np.zeros(MOST_MOVES + 1, _FRAME)
    _solve_each(states, SETS, state, hands.astype(np.int64), frames, nets)
    return nets


@kernel
def _solve_each(
    states: Structs, sets: Structs, start: int, hands: Ints, frames: Structs, nets: Ints
) -> None:
    for case in range(len(hands)):
        root: Struct = frames[0]
        root.state, root.slot, root.best, depth = start, 0, 0, 0
        root.held[0], root.held[1] = hands[case, 0], hands[case, 1]
        while depth >= 0:
            frame: Struct = frames[depth]
            state: Struct = states[frame.state]
            cards: Struct = sets[frame.held[state.turn]]
            options = as_int(cards.options[state.fits])
            if state.left[state.turn] and frame.slot < max(options, 1):
                action = as_int(cards.rank[frame.slot]) if options else GO
                child: Struct = frames[depth + 1]
                child.state, child.slot, child.best = state.child[action], 0, 0
                child.held[0], child.held[1] = frame.held[0], frame.held[1]
                if options:
                    child.held[state.turn] = cards.rest[frame.slot]
                gained, conceded = pegged(state, action, PONE)
                frame.net, frame.slot, depth = gained - conceded, frame.slot + 1, depth + 1
                continue
            depth -= 1
            if depth >= 0:
                parent: Struct = frames[depth]
                net, is_pone = parent.net + frame.best, states[parent.state]["turn"] == PONE
                if parent.slot == 1 or (net > parent.best) == is_pone:
                    parent.best = net
        nets[case] = root.best
