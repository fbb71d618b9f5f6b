"""The play with every card seen, solved by minimax."""

import numpy as np

from crib_peg.cribbage.cards import PONE
from crib_peg.cribbage.play import GO, MOST_MOVES
from crib_peg.kernels.jit import as_int, kernel
from crib_peg.tables.rank_sets import SETS, Ints, Struct, Structs
from crib_peg.tables.states import pegged

_FRAME = np.dtype(
    [
        ("state", "i8"),
        ("held", "i8", 2),  # rank sets, by seat
        ("slot", "i8"),  # the next to try
        ("net", "i8"),  # pone's, from the action in hand
        ("best", "i8"),  # pone's, from the best of those tried
    ]
)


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
