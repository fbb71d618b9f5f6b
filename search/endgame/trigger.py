"""Which deals are solved for the win."""

import numpy as np

from crib_peg.cribbage.board import GAME, board_now
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.search.hold_estimates import usual_points
from crib_peg.tables.library import Tables

SOLVE_FROM = 0.3  # when this deal is at least so likely to end the game
DECIDED = 0.002  # with so little chance for one player, it is not worth the wait


def ending_chance(tables: Tables, position: Position, start: IntPair) -> float:
    """The chance that this deal ends the game, with usual hands and the pegging so far."""
    scores, goes_on = board_now(start, position), 1.0
    for seat, (pegs, shows) in enumerate(usual_points(tables)):
        to_come = (np.arange(len(pegs)) - position.pegged[seat]).clip(min=0)
        points = np.convolve(np.bincount(to_come, pegs), shows)  # the chance of each total
        goes_on *= points[: GAME - scores[seat]].sum()
    return float(1 - goes_on)


def is_endgame(tables: Tables, position: Position, start: IntPair) -> bool:
    """Whether the play is worth solving for the win."""
    is_open = DECIDED < float(tables.wins[start[DEALER], start[PONE], 0]) < 1 - DECIDED
    return (
        is_open and not position.play.over and ending_chance(tables, position, start) >= SOLVE_FROM
    )
