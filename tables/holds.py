"""The hold table, and how to condition it on cards that the player cannot have been dealt."""

from math import comb, perm
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import COPIES, HOLD_SIZE, SEATS
from crib_peg.tables import store
from crib_peg.tables.rank_sets import (
    COUNTS,
    DISCARDS,
    HOLDS,
    N_DISCARDS,
    N_HOLDS,
    N_RANKS,
    SETS,
    Floats,
    Ints,
    set_names,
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
    columns: store.Columns = {
        "seat": np.repeat(SEATS, N_HOLDS),
        "hold": np.tile(set_names(HOLD_SIZE), len(SEATS)),
    }
    for model, keep in table._asdict().items():
        for suited, name in enumerate(_COLUMNS[model]):
            columns[name] = keep[:, suited].swapaxes(1, 2).reshape(-1, N_DISCARDS)
    return columns


def weigh(keep: Chances, deck: Ints, flush: Floats = DEALT_FLUSH) -> Floats:
    """[PLAIN or FLUSH, hold]: how many deals from `deck` lead to each hold.

    `keep` is one seat's table, `deck` the copies left of each rank, and `flush` the chance that a
    hold's cards, as dealt, are of one suit.
    """
    kept: Floats = np.einsum("sdh,dh->sh", keep, discard_ways(deck))
    return kept * (hold_ways(deck) * np.array([1 - flush, flush]))


def weigh_discards(keep: Chances, deck: Ints, flush: Floats = DEALT_FLUSH) -> Floats:
    """[discard, hold]: how many deals from `deck` lead to each."""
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
