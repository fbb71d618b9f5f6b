"""The tables for playing to the score: win chances, and what each hold may peg and show."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, SKUNK
from crib_peg.cribbage.cards import SEATS
from crib_peg.tables import store
from crib_peg.tables.holds import key_columns
from crib_peg.tables.rank_sets import N_HOLDS, Floats, Ints

RESULTS = ("win", "skunk", "skunked")
WIN_RESULT, SKUNK_RESULT, SKUNKED_RESULT = range(len(RESULTS))
PEGS = 16  # an outlook tells apart 0 to 15 points pegged, and counts any more as 15

# [score of the player about to deal, the other's score, result]: the chance of each of RESULTS for
# that dealer. Scores run from 0 to 121 inclusive.
WinTable = Floats


class Outlooks(NamedTuple):
    """What a hold can expect under solved play.

    The chances are float64, because float32 products round differently with the number of
    threads, and re-solving magnifies the difference.
    """

    pegs: Floats  # [seat, hold, mine * PEGS + theirs]: the chance that we peg those totals
    first: Floats  # [seat, hold, a * PEGS + b]: the chance that I peg a + 1 before they peg b + 1
    show: Ints  # [hold, cut rank], without flush or nobs


def new_win_table() -> WinTable:
    """A win table with only the finished games filled in."""
    wins = np.zeros((GAME + 1, GAME + 1, len(RESULTS)))
    wins[GAME, :, WIN_RESULT] = 1
    wins[GAME, : SKUNK + 1, SKUNK_RESULT] = 1
    wins[: SKUNK + 1, GAME, SKUNKED_RESULT] = 1
    return wins


def for_the_other(results: Floats) -> Floats:
    """Results along the last axis, as the other player sees them."""
    win = 1 - results[..., WIN_RESULT]
    skunk, skunked = results[..., SKUNKED_RESULT], results[..., SKUNK_RESULT]
    return np.stack([win, skunk, skunked], axis=-1)


def load_wins(path: Path) -> WinTable:
    _, columns = store.read(path)
    wins = new_win_table()
    for index, name in enumerate(RESULTS):
        wins[:GAME, :GAME, index] = columns[name].reshape(GAME, GAME)
    return wins


def win_columns(wins: WinTable) -> store.Columns:
    dealer, pone = np.indices((GAME, GAME), np.int16).reshape(2, -1)
    results = {name: wins[dealer, pone, index].round(6) for index, name in enumerate(RESULTS)}
    return {"dealer": dealer, "pone": pone, **results}


def load_outlooks(path: Path) -> Outlooks:
    header, columns = store.read(path)
    shape = (len(SEATS), N_HOLDS, PEGS**2)
    deals = header.parameters["deals_a_hold"]
    pegs = columns["pegs"].reshape(shape) / deals
    first = columns["first"].reshape(shape) / deals
    return Outlooks(pegs, first, columns["show"][:N_HOLDS].astype(np.int64))


def outlook_columns(pegs: Floats, first: Floats, show: Ints) -> store.Columns:
    """The columns to store. Here `pegs` and `first` are numbers of deals, not chances."""
    return key_columns() | {
        "pegs": pegs.reshape(-1, PEGS**2).astype(np.int16),
        "first": first.reshape(-1, PEGS**2).astype(np.int16),
        "show": np.tile(show, (len(SEATS), 1)),
    }
