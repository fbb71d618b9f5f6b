"""What each of the fifteen ways to keep four cards from six is worth, in points."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, JACK
from crib_peg.cribbage.show import NOBS, flush_points, rank_points
from crib_peg.tables.rank_sets import FIRST, HOLDS, MEMBERS, N_RANKS, Floats, Ints, set_numbers

DEALT = 6
CUTS = N_RANKS * COPIES - DEALT
KEPT = np.array(list(combinations(range(DEALT), HOLD_SIZE)))  # [way, 4] places in the deal
THROWN = np.array([[place for place in range(DEALT) if place not in kept] for kept in KEPT])
_TIE = 1e-9


class Ways(NamedTuple):
    """Each is [deal, way to keep]."""

    hold: Ints  # of 1,820
    discard: Ints  # of 91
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
    def count(ranks: tuple[int, ...]) -> int:
        return rank_points(ranks) if len(set(ranks)) > 1 else 0

    return np.array(
        [[count(tuple(sorted((*hold, cut)))) for cut in range(N_RANKS)] for hold in MEMBERS[HOLDS]],
        np.int16,
    )


def ways_to_keep(ranks: Ints, suits: Ints) -> Ways:
    """For deals given as [deal, card] ranks and suits."""
    hold = set_numbers(ranks[:, KEPT]) - FIRST[HOLD_SIZE]
    shows = show_table()
    total = (COPIES * shows.sum(axis=1))[hold]
    for place in range(DEALT):
        total -= shows[hold, ranks[:, place, None]]
    cuts_of_suit = N_RANKS - (suits[:, :, None] == suits[:, None, :]).sum(axis=2, dtype=np.int8)
    total += NOBS * (cuts_of_suit * (ranks == JACK))[:, KEPT].sum(axis=2)
    flush = (suits[:, KEPT] == suits[:, KEPT[:, :1]]).all(axis=2)
    matching = cuts_of_suit[:, KEPT[:, 0]].astype(np.int16)
    flush_total = flush * (
        matching * flush_points(cut_matches=True)
        + (CUTS - matching) * flush_points(cut_matches=False)
    )
    discard = set_numbers(ranks[:, THROWN]) - FIRST[2]
    return Ways(hold, discard, flush, (total + flush_total) / CUTS, flush_total / CUTS)


def best_share(worth: Floats) -> Floats:
    """The chance of each way for a player who keeps the best, and draws lots among equals."""
    best = worth >= worth.max(axis=1, keepdims=True) - _TIE
    shares: Floats = best / best.sum(axis=1, keepdims=True)
    return shares
