"""Whole passes of the endgame solver, and how far a solution is from an equilibrium."""

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS
from crib_peg.search.endgame.kernel import BEST_RESPONSE, Pass, Strategies
from crib_peg.search.endgame.solver import pass_in_steps, solve_in_steps
from crib_peg.tables.holds import ordered_ways
from crib_peg.tables.rank_sets import HOLDS


def solve(layout, endgame, effort):
    *_, solution = solve_in_steps(layout, endgame, effort)
    return solution


def make_pass(pass_, endgame):
    """What each of the seat's holds is worth, times the weight of its rivals."""
    *_, memory = pass_in_steps(pass_, endgame)
    return memory.rows[pass_.layout.cells[HOLDS]]


def best_response_values(layout, endgame, solution, seat):
    """[hold]: its wins by an exact best response, and the weight that they are out of."""
    low, high = (np.unpackbits(bits, bitorder="little") for bits in solution[1:])
    chances = solution.chances.astype(np.float32)
    strategies = Strategies(chances, chances, np.subtract(low, high, dtype=np.float32))
    payoffs = endgame.payoffs[seat]
    always = payoffs._replace(wins=np.ones_like(payoffs.wins))
    return [
        make_pass(Pass(layout, each, strategies, seat, BEST_RESPONSE), endgame)
        for each in (payoffs, always)
    ]


def exploitability(layout, endgame, solution):
    """The chance to win that an exact best response gains, averaged over both seats."""
    total = 0.0
    for seat in BOTH_SEATS:
        wins, weights = best_response_values(layout, endgame, solution, seat)
        # A pass counts the ways to deal each hold, and so does its range.
        shares = endgame.ranges[seat] / ordered_ways(endgame.deck).clip(min=1)
        total += float(shares @ wins) / float(shares @ weights)
    return (total - 1) / 2
