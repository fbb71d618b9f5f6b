"""What each of the fifteen splits of six cards, into a hold and a discard, is worth in points."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import COPIES, DEALER, DEALT_SIZE, DISCARD_SIZE, HOLD_SIZE, JACK
from crib_peg.cribbage.show import NOBS, flush_points, rank_points
from crib_peg.tables.rank_sets import FIRST, HOLDS, MEMBERS, N_RANKS, Floats, Ints, set_numbers

CUTS = N_RANKS * COPIES - DEALT_SIZE
# [split, card]: the places, among the six cards dealt, of those kept and of those thrown.
KEPT = np.array(list(combinations(range(DEALT_SIZE), HOLD_SIZE)))
THROWN = np.array([[place for place in range(DEALT_SIZE) if place not in kept] for kept in KEPT])
_TIE = 1e-9  # splits whose worth differs by less are equally good


class Ways(NamedTuple):
    """Every split of some deals. Each array is [deal, split]."""

    hold: Ints  # its number, of 1,820
    discard: Ints  # its number, of 91
    flush: NDArray[np.bool_]
    show: Floats  # the mean over the 46 cuts
    flush_show: Floats  # the flush's part of that

    def worth(self, seat: int, crib: Floats) -> Floats:
        """The mean show, plus or minus the discards' mean crib: `crib` is [seat, discard]."""
        cribs: Floats = crib[seat][self.discard]
        return self.show + cribs if seat == DEALER else self.show - cribs


@cache
def show_table() -> Ints:
    """[hold, cut rank]: the show, without flush or nobs; 0 where the cut is a fifth of its rank."""

    @cache
    def points(ranks: tuple[int, ...]) -> int:
        return rank_points(ranks) if len(set(ranks)) > 1 else 0

    def by_cut(hold: tuple[int, ...]) -> list[int]:
        return [points(tuple(sorted((*hold, cut)))) for cut in range(N_RANKS)]

    return np.array([by_cut(hold) for hold in MEMBERS[HOLDS]], np.int16)


def ways_to_keep(ranks: Ints, suits: Ints) -> Ways:
    """Split each deal in all fifteen ways. `ranks` and `suits` are [deal, card]."""
    hold = set_numbers(ranks[:, KEPT]) - FIRST[HOLD_SIZE]
    discard = set_numbers(ranks[:, THROWN]) - FIRST[DISCARD_SIZE]
    flush = (suits[:, KEPT] == suits[:, KEPT[:, :1]]).all(axis=2)

    # [deal, card]: how many of the cuts have that card's suit.
    same_suit = suits[:, :, None] == suits[:, None, :]
    suited_cuts = N_RANKS - same_suit.sum(axis=2, dtype=np.int8)

    # Each total is [deal, split]: points, summed over the cuts.
    nobs_total = NOBS * np.where(ranks == JACK, suited_cuts, 0)[:, KEPT].sum(axis=2)
    flush_total = np.where(flush, _flush_total(suited_cuts[:, KEPT[:, 0]]), 0)
    total = _rank_total(hold, ranks) + nobs_total + flush_total
    return Ways(hold, discard, flush, total / CUTS, flush_total / CUTS)


def _rank_total(hold: Ints, ranks: Ints) -> Ints:
    """The show without suits, summed over the whole deck as cuts, less the six cards dealt."""
    shows = show_table()
    total: Ints = (COPIES * shows.sum(axis=1))[hold]
    for place in range(DEALT_SIZE):
        total -= shows[hold, ranks[:, place, None]]
    return total


def _flush_total(suited_cuts: Ints) -> Ints:
    """What a flush scores, summed over the cuts, when this many of them have its suit."""
    matching = suited_cuts.astype(np.int16)
    others = CUTS - matching
    return matching * flush_points(cut_matches=True) + others * flush_points(cut_matches=False)


def best_share(worth: Floats) -> Floats:
    """The chance of each split, for a player who picks at random among the best."""
    best = worth >= worth.max(axis=1, keepdims=True) - _TIE
    shares: Floats = best / best.sum(axis=1, keepdims=True)
    return shares
