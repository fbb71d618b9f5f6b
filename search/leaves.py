"""What the end of the pegging is worth at a score: the three shows in order, then the win table."""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.shows import COUNTS_TO, EXTRAS
from crib_peg.search.endings import NO_LIMIT
from crib_peg.search.objectives import I_PEG_OUT, SKUNKED, THEY_PEG_OUT, WIN
from crib_peg.tables.kernels.jit import step
from crib_peg.tables.kernels.lanes import WIDTH, Lanes, load, new_rows
from crib_peg.tables.rank_sets import Floats, Ints
from crib_peg.tables.wins import WinTable, for_the_other

SIDE = 32  # nobody pegs more than 30, but for a fifth card of a rank, which has no weight
_SPAN = SIDE + COUNTS_TO + max(EXTRAS)
_GAPS = GAME + np.arange(GAME + 1) - np.arange(GAME + 1)[:, None]  # [score, later score]


class Leaves(NamedTuple):
    needs: IntPair  # mine and theirs, to reach 121
    # [row, outcome]: by my pegs and their pegs and hand together; then each `ending_row`
    outcomes: Floats
    counts: Ints  # [hold]: their show, without suits
    extras: Floats  # [hold, EXTRAS]


NO_SCORE = Leaves(
    (NO_LIMIT, NO_LIMIT), np.zeros((0, WIDTH)), np.zeros(0, np.int64), np.zeros((0, 0))
)


def adding(spread: Floats) -> Floats:
    """[score, later score]: the chance of each, once a show with this spread has been counted."""
    padded = np.zeros(2 * GAME + 1)
    padded[GAME : GAME + len(spread)] = spread
    chances: Floats = padded.take(_GAPS)
    chances[:, GAME] = np.cumsum(padded[::-1])[: GAME + 1]
    return chances


class Finish:
    """The rest of the game for one seat, from the board by seat and the crib's spread."""

    def __init__(self, board: WinTable, seat: int, scores: IntPair, crib: Floats) -> None:
        before_crib = adding(crib) @ board  # pone deals next, so the board is as pone sees it
        before_crib[GAME] = board[GAME]
        if seat == DEALER:
            before_crib = for_the_other(before_crib)
        self._by_cell = before_crib.reshape(-1, before_crib.shape[-1])
        self.seat, self._scores = seat, scores
        self.needs = (GAME - scores[seat], GAME - scores[1 - seat])

    def results(self, pegs: tuple[Ints, Ints], shows: tuple[Ints, Ints]) -> Floats:
        """[..., result] after these pegs and hands, mine first in each, which broadcast."""
        order = slice(None, None, 1 if self.seat == PONE else -1)
        (pone, dealer), (pone_show, dealer_show) = pegs[order], shows[order]
        pone, dealer = pone + self._scores[PONE], dealer + self._scores[DEALER]
        pone_ends = (pone + pone_show * (dealer < GAME)).clip(max=GAME)
        dealer_ends = (dealer + dealer_show * (pone_ends < GAME)).clip(max=GAME)
        results: Floats = self._by_cell.take(pone_ends * (GAME + 1) + dealer_ends, axis=0)
        return results


def leaf_outcomes(finish: Finish, own: Floats) -> Floats:
    """The `outcomes` of `Leaves`, for the spread of my hand."""
    needs, none = finish.needs, np.array(0)
    mine, theirs = np.ogrid[:SIDE, :_SPAN]
    outcomes = new_rows(2 * SIDE * _SPAN)
    after, before = outcomes.reshape(2, SIDE, _SPAN, WIDTH)  # their hand is counted
    pegged_out = (mine >= needs[0]) | (theirs >= needs[1])
    for show in map(np.array, np.flatnonzero(own)):
        counts_out = (mine + show >= needs[0]) & (finish.seat == PONE)
        lasting = finish.results((mine, none), (show, theirs))
        ended = finish.results((mine, theirs), (show * ~pegged_out, none))
        after[..., WIN : SKUNKED + 1] += (own[show] * ~counts_out)[..., None] * lasting
        before[..., WIN : SKUNKED + 1] += (own[show] * (counts_out | pegged_out))[..., None] * ended
    before[needs[0] :, :, I_PEG_OUT] = 1
    before[:, needs[1] :, THEY_PEG_OUT] = 1
    return outcomes


@step
def is_won(needs: IntPair, pegs: IntPair) -> bool:
    return bool((pegs[0] >= needs[0]) | (pegs[1] >= needs[1]))


@step
def ending_row(pegs: IntPair) -> int:
    """For the games that end before their hand is counted: all of them, if someone pegs out."""
    return (SIDE + min(pegs[0], SIDE - 1)) * _SPAN + min(pegs[1], SIDE - 1)


@step
def after_the_show(leaves: Leaves, pegs: IntPair, hold: int) -> Lanes:
    """The outcomes when nobody has pegged out, and they kept this hold."""
    outcomes = load(leaves.outcomes, ending_row(pegs))
    row = pegs[0] * _SPAN + pegs[1] + leaves.counts[np.uint64(hold)]
    for index in range(len(EXTRAS)):  # a test for the many that are 0 would cost more than they do
        chance = leaves.extras[np.uint64(hold), index]
        outcomes += load(leaves.outcomes, row + EXTRAS[index]) * chance
    return outcomes
