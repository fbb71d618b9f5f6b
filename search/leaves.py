"""What the end of the pegging is worth at a score: the three shows in order, then the win table."""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.shows import COUNTS_TO, EXTRAS
from crib_peg.kernels.jit import as_index, step
from crib_peg.kernels.lanes import WIDTH, Lanes, load, new_rows
from crib_peg.search.objectives import I_PEG_OUT, SKUNKED, THEY_PEG_OUT, WIN
from crib_peg.tables.rank_sets import N_HOLDS, Floats, Ints
from crib_peg.tables.wins import WinTable, for_the_other

# A bound on one player's pegging. Passing 30 takes a fifth card of a rank, which has no weight.
SIDE = 32
NO_LIMIT = 127  # as the points needed to win: more than anyone can peg
_SPAN = SIDE + COUNTS_TO + max(EXTRAS)  # a bound on their pegging and hand together
# [score, later score]: the points between them, plus GAME so that no index is negative.
_GAPS = GAME + np.arange(GAME + 1) - np.arange(GAME + 1)[:, None]


class Leaves(NamedTuple):
    """What a search needs in order to value the end of the pegging.

    `outcomes` is [row, outcome], in two halves. The first is for games in which their hand gets
    counted, by my pegs and by their pegs and hand together. The second is for games that end before
    that, by `ending_row`.
    """

    needs: IntPair  # the points that I need to reach 121, and that they do
    outcomes: Floats
    counts: Ints  # [hold]: their show, without suits
    extras: Floats  # [hold, EXTRAS]


NO_SCORE = Leaves(
    (NO_LIMIT, NO_LIMIT), np.zeros((0, WIDTH)), np.zeros(0, np.int64), np.zeros((0, 0))
)


def score_transitions(show: Floats) -> Floats:
    """[score, later score]: the chance of each move, for a show with this distribution."""
    padded = np.zeros(2 * GAME + 1)
    padded[GAME : GAME + len(show)] = show
    chances: Floats = padded.take(_GAPS)
    # Every show that reaches 121 or more stops at 121.
    chances[:, GAME] = np.cumsum(padded[::-1])[: GAME + 1]
    return chances


class Finish:
    """One seat's chance of each result, once the pegging and both hands are known.

    `scores` is the board by seat, and `crib` is the distribution of the crib's show.
    """

    def __init__(self, wins: WinTable, seat: int, scores: IntPair, crib: Floats) -> None:
        # Only the scores that the pegging and a hand can reach are worked out.
        pone, dealer = (min(score, GAME) for score in scores)
        after_crib = wins[pone : pone + _SPAN, dealer : dealer + _SPAN + len(crib)].swapaxes(0, 1)
        columns, rows, results = after_crib.shape
        moves = score_transitions(crib)[dealer : dealer + _SPAN, dealer : dealer + columns]
        # [the dealer's score, pone's, result]. Pone deals next, so these are pone's results.
        before_crib = (moves @ after_crib.reshape(columns, -1)).reshape(-1, rows, results)
        if pone + rows > GAME:  # where pone has won, the crib is never counted
            before_crib[:, -1] = wins[GAME, dealer : dealer + _SPAN]
        if seat == DEALER:
            before_crib = for_the_other(before_crib)
        self._by_cell, self._rows = before_crib.reshape(-1, results), rows
        self._first_cell = dealer * rows + pone
        self.seat, self._scores = seat, scores
        self.needs = (GAME - scores[seat], GAME - scores[1 - seat])

    def results(self, pegs: tuple[Ints, Ints], shows: tuple[Ints, Ints]) -> Floats:
        """[..., result] after these pegs and hands. Each pair is (mine, theirs), broadcast."""
        if self.seat == PONE:
            pone_pegs, dealer_pegs = pegs
            pone_show, dealer_show = shows
        else:
            dealer_pegs, pone_pegs = pegs
            dealer_show, pone_show = shows
        pone = pone_pegs + self._scores[PONE]
        dealer = dealer_pegs + self._scores[DEALER]
        # Pone counts first, and a hand is counted only if the other player has not yet won.
        pone = np.minimum(pone + pone_show * (dealer < GAME), GAME)
        dealer = np.minimum(dealer + dealer_show * (pone < GAME), GAME)
        results: Floats = self._by_cell.take(dealer * self._rows + pone - self._first_cell, axis=0)
        return results


def leaf_outcomes(finish: Finish, own: Floats) -> Floats:
    """The `outcomes` of `Leaves`, where `own` is the distribution of my hand's show."""
    my_need, their_need = finish.needs
    mine, theirs = np.arange(SIDE)[:, None], np.arange(_SPAN)
    their_pegs = theirs[:SIDE]
    zero, result_lanes = np.array(0), slice(WIN, SKUNKED + 1)
    outcomes = new_rows(2 * SIDE * _SPAN)
    continuing, ended = outcomes.reshape(2, SIDE, _SPAN, WIDTH)
    pegged_out = (mine >= my_need) | (their_pegs >= their_need)
    for points in np.flatnonzero(own):
        chance, show = own[points], np.array(points)
        i_count_out_first = (mine + show >= my_need) & (finish.seat == PONE)

        # Their hand is counted, and `theirs` is their pegs and hand together.
        weight = np.where(i_count_out_first, 0.0, chance)
        results = finish.results((mine, zero), (show, theirs))
        continuing[..., result_lanes] += weight[..., None] * results

        # The game ends before their hand is counted, so only their pegs count.
        weight = np.where(i_count_out_first | pegged_out, chance, 0.0)
        if weight.any():
            results = finish.results((mine, their_pegs), (np.where(pegged_out, 0, show), zero))
            ended[:, :SIDE, result_lanes] += weight[..., None] * results
    ended[my_need:, :, I_PEG_OUT] = 1
    ended[:, their_need:, THEY_PEG_OUT] = 1
    return outcomes


def race_leaves(need: int | None, their_need: int | None) -> Leaves:
    """For the pegging alone. It is a win to peg `need` first; with no need, to stop them."""
    needs = (need or NO_LIMIT, their_need or NO_LIMIT)
    outcomes = new_rows(2 * SIDE * _SPAN)
    _, ended = outcomes.reshape(2, SIDE, _SPAN, WIDTH)
    ended[needs[0] :, :, I_PEG_OUT] = 1
    ended[:, needs[1] :, THEY_PEG_OUT] = 1
    ended[..., WIN] = ended[..., I_PEG_OUT] if need else 1 - ended[..., THEY_PEG_OUT]
    return Leaves(needs, outcomes, np.zeros(N_HOLDS, np.int64), np.zeros((N_HOLDS, len(EXTRAS))))


def outcomes_by_pegs(leaves: Leaves, their_show: Floats) -> Floats:
    """[my pegs, their pegs, outcome], where their hand counts by this distribution.

    Where both would peg out, each is taken to be first half the time.
    """
    my_need, their_need = leaves.needs
    continuing, ended = leaves.outcomes.reshape(2, SIDE, _SPAN, WIDTH)
    counted = np.zeros((SIDE, SIDE, WIDTH))
    for points in np.flatnonzero(their_show):
        counted += their_show[points] * continuing[:, points : points + SIDE]
    counted[my_need:] = counted[:, their_need:] = 0
    outcomes: Floats = ended[:, :SIDE] + counted
    if max(leaves.needs) < SIDE:
        first = outcomes[my_need, their_need - 1] + outcomes[my_need - 1, their_need]
        outcomes[my_need:, their_need:] = first / 2
    return outcomes


@step
def is_won(needs: IntPair, pegs: IntPair) -> bool:
    """Whether either player has pegged out."""
    return bool((pegs[0] >= needs[0]) | (pegs[1] >= needs[1]))


@step
def ending_row(pegs: IntPair) -> int:
    """The row of `Leaves.outcomes` for the games that end before their hand is counted."""
    return (SIDE + min(pegs[0], SIDE - 1)) * _SPAN + min(pegs[1], SIDE - 1)


@step
def after_the_show(leaves: Leaves, pegs: IntPair, hold: int) -> Lanes:
    """The outcomes when nobody has pegged out, and they kept this hold."""
    row = pegs[0] * _SPAN + pegs[1]
    outcomes = load(leaves.outcomes, SIDE * _SPAN + row)
    row += leaves.counts[as_index(hold)]
    # Most of these chances are 0, but testing for that costs more than adding them.
    for index in range(len(EXTRAS)):
        chance = leaves.extras.flat[hold * len(EXTRAS) + index]
        outcomes += load(leaves.outcomes, row + EXTRAS[index]) * chance
    return outcomes
