"""Whole deals played at random, and what they lead to from any score."""

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, JACK, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.show import NOBS, flush_points
from crib_peg.inference.styles import Opponent
from crib_peg.kernels.jit import kernel
from crib_peg.search.simulate.deals import Deals, Kept
from crib_peg.search.simulate.styles import StyleSampler, play_styles, seat_totals
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, Floats, Ints, Struct, Structs, set_numbers
from crib_peg.tables.wins import WinTable, for_the_other

PLAYOUT = np.dtype(
    [
        ("heels", "i1"),
        ("pegs", "i1", 2),  # by seat
        ("shows", "i1", 2),  # the dealer's with the crib
        ("cards", "i1", 2 * HOLD_SIZE),  # each one's points, with any go: the dealer's negative
    ]
)
SOLVED = Opponent.named("solved", slip=0)
_HEELS = np.array([heels_points(rank) for rank in range(N_RANKS)])


def solved_pegging(tables: Tables, holds: Ints, dice: Floats) -> Ints:
    """[deal, card, seat]: the points so far, after each card."""
    pone, dealer = (StyleSampler(tables, SOLVED, seat) for seat in (PONE, DEALER))
    return seat_totals(*play_styles(pone, dealer, holds, dice))


def play_deals(tables: Tables, deals: Deals, kept: Kept, totals: Ints | None = None) -> Structs:
    """A PLAYOUT for each deal. The pegging is `totals` if given, and otherwise `solved_pegging`."""
    if totals is None:
        totals = solved_pegging(tables, kept.holds, deals.dice)
    playouts = np.zeros(len(deals.cut), PLAYOUT)
    playouts["heels"] = _HEELS[deals.cut // COPIES]
    playouts["pegs"] = totals[:, -1]
    playouts["cards"] = np.diff(totals[..., PONE] - totals[..., DEALER], prepend=0)
    for seat in (PONE, DEALER):
        playouts["shows"][:, seat] = count_shows(tables, kept.holds[:, seat], deals.cut)
    cribs = kept.discards.reshape(-1, HOLD_SIZE)
    playouts["shows"][:, DEALER] += count_shows(tables, cribs, deals.cut, crib=True)
    return playouts


def count_shows(tables: Tables, hands: Ints, cuts: Ints, *, crib: bool = False) -> Ints:
    """What each hand counts with its cut. `hands` is [deal, card]."""
    ranks, suits = np.divmod(hands, COPIES)
    cut_ranks, cut_suits = np.divmod(cuts, COPIES)
    points: Ints = tables.outlooks.show[set_numbers(ranks) - FIRST[HOLD_SIZE], cut_ranks]

    in_cut_suit = suits == cut_suits[:, None]
    has_nobs = ((ranks == JACK) & in_cut_suit).any(axis=1)
    points[has_nobs] += NOBS

    flush = (suits == suits[:, :1]).all(axis=1)
    cut_matches = in_cut_suit[:, 0]
    points[flush & cut_matches] += flush_points(cut_matches=True, crib=crib)
    points[flush & ~cut_matches] += flush_points(cut_matches=False, crib=crib)
    return points


def mean_results(board: WinTable, playouts: Structs, start: IntPair) -> Floats:
    """The dealer's chance of each result from `start`, the board before the cut.

    The win table must already be filled in for every later score.
    """
    ends = np.zeros((GAME + 1, GAME + 1), np.int64)
    _count_ends(playouts, start, ends)
    for_pone = ends.ravel() @ board.reshape(ends.size, -1) / len(playouts)  # pone deals next
    return for_the_other(for_pone)


@kernel
def _count_ends(playouts: Structs, start: IntPair, ends: Ints) -> None:
    """Count the deals that end at each [pone's score, the dealer's]."""
    for index in range(len(playouts)):
        deal: Struct = playouts[index]
        pone, dealer = start[PONE], start[DEALER] + deal.heels
        if max(pone + deal.pegs[PONE], dealer + deal.pegs[DEALER]) < GAME:
            pone += deal.pegs[PONE] + deal.shows[PONE]
            dealer_show = deal.shows[DEALER] if pone < GAME else 0
            dealer += deal.pegs[DEALER] + dealer_show
        else:  # someone pegs out, so go card by card to see who does so first
            for card in range(2 * HOLD_SIZE):
                if max(pone, dealer) < GAME:
                    pone += max(deal.cards[card], 0)
                    dealer -= min(deal.cards[card], 0)
        ends[min(pone, GAME), min(dealer, GAME)] += 1
