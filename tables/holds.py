"""What players keep from six cards: the hold table, the crib table, and each split's worth.

A hold table is conditioned here on the cards that the player cannot have been dealt. The crib table
has the mean crib for each discard, when the other player keeps their best hold.
"""

from functools import cache
from itertools import combinations
from math import comb, perm
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import COPIES, DEALER, DEALT_SIZE, DISCARD_SIZE, HOLD_SIZE, JACK, SEATS
from crib_peg.cribbage.show import NOBS, flush_points, rank_points
from crib_peg.tables import store
from crib_peg.tables.rank_sets import (
    COUNTS,
    DISCARDS,
    FIRST,
    HOLDS,
    MEMBERS,
    N_DISCARDS,
    N_HOLDS,
    N_RANKS,
    SETS,
    Floats,
    Ints,
    set_names,
    set_numbers,
)

Chances = NDArray[np.float32]

# The `sound` model of how people choose a hold. docs/method.md gives the figures behind it.
TEMPERATURE = 0.4  # in points: a hold that is this much worse is kept 1/e times as often
OVERLOOKED_FLUSH = 0.55  # the chance that a player ignores suits
ANY_HOLD = 0.001  # the chance that a player keeps four cards at random

PLAIN, FLUSH = 0, 1
HOLD_COUNTS: Ints = COUNTS[HOLDS]  # [hold, rank]
CAN_FLUSH = HOLD_COUNTS.max(axis=1) == 1
DEALT_FLUSH: Floats = CAN_FLUSH / COPIES ** (HOLD_SIZE - 1)  # the chance of one suit, by hold
FULL_DECK: Ints = np.full(N_RANKS, COPIES)

_TINY = np.finfo(float).tiny
_COLUMNS = {"sound": ("plain", "flush"), "best": ("best_plain", "best_flush")}
# [n, k]: the ways to draw k cards from n, in any order and in a given one.
_CHOOSE = np.array([[comb(n, k) for k in range(COPIES + 1)] for n in range(COPIES + 1)], float)
_ORDERS = np.array([[perm(n, k) for k in range(COPIES + 1)] for n in range(COPIES + 1)], float)
# [slot, hold]: where the slot's rank and copies are, in a flattened [rank, copies] array.
_SLOTS = (SETS["rank"][HOLDS].astype(int) * (COPIES + 1) + SETS["copies"][HOLDS]).T.copy()
_HELD = HOLD_COUNTS.T.astype(np.float32, order="C")  # [rank, hold]
# [rank]: the number of the discard that is a pair of it.
_PAIR_DISCARDS = np.flatnonzero(COUNTS[DISCARDS].max(axis=1) == 2)
_LOW, _HIGH = np.array(MEMBERS[DISCARDS]).T  # [discard]
# [discard, discard]: the number of the hold that has the same four ranks.
CRIBS: Ints = SETS["plus"][SETS["plus"][DISCARDS, _LOW], _HIGH] - FIRST[HOLD_SIZE]

CUTS = N_RANKS * COPIES - DEALT_SIZE
# [split, card]: the places, among the six cards dealt, of those kept and of those thrown.
KEPT = np.array(list(combinations(range(DEALT_SIZE), HOLD_SIZE)))
THROWN = np.array([[place for place in range(DEALT_SIZE) if place not in kept] for kept in KEPT])
_TIE = 1e-9  # splits whose worth differs by less are equally good


class HoldTable(NamedTuple):
    """How likely each hold is to be kept. Both arrays are [seat, PLAIN or FLUSH, discard, hold].

    An entry is the chance that a player dealt four given cards of that hold, and two of that
    discard, keeps the four. It is averaged over the suits that make the hold a flush, or not.
    Elsewhere, `keep` names one seat's part of either array.
    """

    sound: Chances  # as people choose
    best: Chances  # for a player who always keeps the most points


def load_holds(path: Path) -> HoldTable:
    _, columns = store.read(path)

    def read_model(model: str) -> Chances:
        keep = np.empty((len(SEATS), 2, N_DISCARDS, N_HOLDS), np.float32)
        for suited, name in enumerate(_COLUMNS[model]):
            keep[:, suited] = columns[name].reshape(len(SEATS), N_HOLDS, -1).swapaxes(1, 2)
        return keep

    return HoldTable(read_model("sound"), read_model("best"))


def hold_columns(table: HoldTable) -> store.Columns:
    columns = key_columns()
    for model, keep in table._asdict().items():
        for suited, name in enumerate(_COLUMNS[model]):
            columns[name] = keep[:, suited].swapaxes(1, 2).reshape(-1, N_DISCARDS)
    return columns


def key_columns(name: str = "hold", size: int = HOLD_SIZE) -> store.Columns:
    """The first columns of a table that has a row for each seat and each rank set of a size."""
    sets = set_names(size)
    return {"seat": np.repeat(SEATS, len(sets)), name: np.tile(sets, len(SEATS))}


def weigh(keep: Chances, deck: Ints) -> Floats:
    """[PLAIN or FLUSH, hold]: how many deals from `deck` lead to each hold.

    `keep` is one seat's table, and `deck` the copies left of each rank.
    """
    kept: Floats = np.einsum("sdh,dh->sh", keep, discard_ways(deck))
    return kept * (hold_ways(deck) * np.array([1 - DEALT_FLUSH, DEALT_FLUSH]))


def weigh_discards(keep: Chances, deck: Ints, flush: Floats = DEALT_FLUSH) -> Floats:
    """[discard, hold]: how many deals from `deck` lead to each. `flush` is as DEALT_FLUSH."""
    kept = (1 - flush) * keep[PLAIN] + flush * keep[FLUSH]
    joint: Floats = hold_ways(deck) * discard_ways(deck) * kept
    return joint


def flush_share(weights: Floats) -> Floats:
    """From [PLAIN or FLUSH, hold] to each hold's chance of being a flush; 0 if it has no weight."""
    shares: Floats = weights[FLUSH] / np.maximum(weights[PLAIN] + weights[FLUSH], _TINY)
    return shares


def hold_ways(deck: Ints) -> Floats:
    """How many ways there are to deal each hold from `deck`."""
    ways: Floats = _CHOOSE[deck].ravel()[_SLOTS].prod(axis=0)
    return ways


def ordered_ways(deck: Ints) -> Floats:
    """`hold_ways`, where the cards of a rank are told apart by when they are played."""
    ways: Floats = _ORDERS[deck].ravel()[_SLOTS].prod(axis=0)
    return ways


def discard_ways(deck: Ints) -> Chances:
    """[discard, hold]: how many ways there are to deal the discard, once the hold is dealt."""
    spare = deck.astype(np.float32)[:, None] - _HELD  # [rank, hold]: the copies left
    ways = np.empty((N_DISCARDS, N_HOLDS), np.float32)
    # The discards with one low rank are numbered together, starting from its pair.
    for low, start in enumerate(_PAIR_DISCARDS):
        np.multiply(spare[low], spare[low:], out=ways[start : start + N_RANKS - low])
    ways[_PAIR_DISCARDS] = spare * (spare - 1) / 2
    return ways


def load_crib(path: Path) -> Floats:
    """[the discarder's seat, discard]: the mean crib."""
    _, columns = store.read(path)
    return columns["average"].reshape(len(SEATS), N_DISCARDS)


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
    matching = suited_cuts[:, KEPT[:, 0]].astype(np.int16)
    of_five, of_four = flush_points(cut_matches=True), flush_points(cut_matches=False)
    flush_total = np.where(flush, matching * of_five + (CUTS - matching) * of_four, 0)
    total = _rank_total(hold, ranks) + nobs_total + flush_total
    return Ways(hold, discard, flush, total / CUTS, flush_total / CUTS)


def _rank_total(hold: Ints, ranks: Ints) -> Ints:
    """The show without suits, summed over the whole deck as cuts, less the six cards dealt."""
    shows = show_table()
    total: Ints = (COPIES * shows.sum(axis=1))[hold]
    for place in range(DEALT_SIZE):
        total -= shows[hold, ranks[:, place, None]]
    return total


def best_share(worth: Floats) -> Floats:
    """The chance of each split, for a player who picks at random among the best."""
    best = worth >= worth.max(axis=1, keepdims=True) - _TIE
    shares: Floats = best / best.sum(axis=1, keepdims=True)
    return shares
