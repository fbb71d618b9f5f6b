"""Par: the holes from which a player who scores as usual just counts out first, as pone."""

from functools import lru_cache

import numpy as np

from crib_peg.cribbage.board import GAME, SKUNK
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.search.hold_estimates import usual_points
from crib_peg.tables.library import Tables
from crib_peg.tables.wins import WIN_RESULT

_LAST_STREET = range(SKUNK + 15, GAME)


@lru_cache(maxsize=2)
def par_holes(tables: Tables) -> list[IntPair]:
    """By seat, for each deal that a game may be at.

    Pone's last is the hole from which the win table makes pone the favourite in a level game.
    Each one before it is a usual deal's points further back.
    """
    last = next(hole for hole in _LAST_STREET if tables.wins[hole, hole, WIN_RESULT] <= 0.5)
    usual = [sum(float(d @ np.arange(len(d))) for d in seat) for seat in usual_points(tables)]
    pars, pone = [], float(last)
    while pone > 0:
        dealer = pone - usual[DEALER]
        pars += [(round(pone), round(dealer)), (round(dealer - usual[PONE]), round(dealer))]
        pone = dealer - usual[PONE]
    return pars[:-1]


def par_for(tables: Tables, start: IntPair) -> IntPair:
    """The nearest to the board at the start of a deal. Both are by seat."""
    return min(par_holes(tables), key=lambda par: sum((start[s] - par[s]) ** 2 for s in BOTH_SEATS))


def pace(par: IntPair, ahead: IntPair) -> str:
    """Both are mine, and then theirs."""
    holes = [str(hole) if hole >= 0 else f"{-hole} before the start" for hole in par]
    gaps = [f"{abs(gap)} {'ahead' if gap > 0 else 'behind'}" if gap else "on par" for gap in ahead]
    return (
        f"Par for this deal is {holes[0]} for you and {holes[1]} for them: "
        f"you began it {gaps[0]}, and they {gaps[1]}."
    )
