"""What the end of the pegging is worth at a score: the three shows in order, then the win table."""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.game import GAME
from crib_peg.cribbage.play import Pair
from crib_peg.inference.shows import COUNTS_TO, EXTRAS
from crib_peg.search.endings import NO_LIMIT
from crib_peg.search.objectives import I_PEG_OUT, SKUNKED, THEY_PEG_OUT, WIN
from crib_peg.tables.jit import step
from crib_peg.tables.lanes import WIDTH, Lanes, load, new_rows, splat
from crib_peg.tables.rank_sets import Floats, Ints
from crib_peg.tables.wins import Board, for_the_other

_SIDE = 32  # nobody pegs more than 30 in a deal


class Leaves(NamedTuple):
    needs: Pair  # mine and theirs, to reach 121
    outcomes: Floats  # [`cell` + their show, outcome]
    counts: Ints  # [hold]: their show, without suits
    extras: Floats  # [hold, EXTRAS]


NO_SCORE = Leaves(
    (NO_LIMIT, NO_LIMIT), np.zeros((0, WIDTH)), np.zeros(0, np.int64), np.zeros((0, 0))
)


def adding(spread: Floats) -> Floats:
    """[score, later score]: the chance of each, once a show with this spread has been counted."""
    scores = np.arange(GAME + 1)[:, None]
    cells = scores * (GAME + 1) + (scores + np.arange(len(spread))).clip(max=GAME)
    chances = np.bincount(cells.ravel(), np.tile(spread, GAME + 1), (GAME + 1) ** 2)
    return chances.reshape(GAME + 1, GAME + 1).astype(float)


def leaf_outcomes(board: Board, seat: int, scores: Pair, own: Floats, crib: Floats) -> Floats:
    """The `outcomes` of `Leaves`, for the board by seat and the spreads of my hand and the crib."""
    before_crib = adding(crib) @ board  # pone deals next, so the board is already as pone sees it
    before_crib[GAME] = board[GAME]
    if seat == DEALER:
        before_crib = for_the_other(before_crib)
    by_cell = before_crib.reshape(-1, before_crib.shape[-1])
    mine, theirs, their_show = np.ogrid[:_SIDE, :_SIDE, :COUNTS_TO]
    mine, theirs = mine + scores[seat], theirs + scores[1 - seat]
    pone, dealer = (mine, theirs) if seat == PONE else (theirs, mine)
    outcomes = new_rows(_SIDE * _SIDE * COUNTS_TO)
    cube = outcomes.reshape(_SIDE, _SIDE, COUNTS_TO, WIDTH)
    for own_show in np.flatnonzero(own):
        pone_show, dealer_show = (own_show, their_show) if seat == PONE else (their_show, own_show)
        pone_ends = (pone + pone_show * (dealer < GAME)).clip(max=GAME)
        dealer_ends = (dealer + dealer_show * (pone_ends < GAME)).clip(max=GAME)
        results = by_cell.take(pone_ends * (GAME + 1) + dealer_ends, axis=0)
        cube[..., WIN : SKUNKED + 1] += own[own_show] * results
    cube[GAME - scores[seat] :, :, :, I_PEG_OUT] = 1
    cube[:, GAME - scores[1 - seat] :, :, THEY_PEG_OUT] = 1
    return outcomes


@step
def cell(mine: int, theirs: int) -> int:
    """The first row for these points pegged. If one player is out, it is the only row needed."""
    return (mine * _SIDE + theirs) * COUNTS_TO


@step
def after_the_show(leaves: Leaves, row: int, hold: int) -> Lanes:
    """The outcomes from a cell, when they kept this hold."""
    outcomes = splat(0.0)
    row += leaves.counts[hold]
    for index in range(len(EXTRAS)):
        if leaves.extras[hold, index] > 0:
            outcomes += load(leaves.outcomes, row + EXTRAS[index]) * leaves.extras[hold, index]
    return outcomes
