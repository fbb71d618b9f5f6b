"""The tables for playing to the score: win chances, and what each hold may peg and show."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, SKUNK
from crib_peg.cribbage.cards import HOLD_SIZE, SEATS
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_HOLDS, Floats, Ints, set_names

RESULTS = ("win", "skunk", "skunked")
PEGS = 16  # an outlook counts up to one less, and more as that many

# [score of the player about to deal, the other's, result for that dealer], up to and with 121.
WinTable = Floats


class Outlooks(NamedTuple):
    """What a hold can expect under solved play.

    In float32, products with these would round by the thread count, and re-solving magnifies that.
    """

    pegs: Floats  # [seat, hold, mine * PEGS + theirs]
    first: Floats  # [seat, hold, a * PEGS + b]: that I peg a + 1 before they peg b + 1
    show: Ints  # [hold, cut rank], without flush or nobs


def new_win_table() -> WinTable:
    """A board with only the finished games filled in."""
    board = np.zeros((GAME + 1, GAME + 1, len(RESULTS)))
    board[GAME, :, RESULTS.index("win")] = 1
    board[GAME, : SKUNK + 1, RESULTS.index("skunk")] = 1
    board[: SKUNK + 1, GAME, RESULTS.index("skunked")] = 1
    return board


def for_the_other(results: Floats) -> Floats:
    """Results along the last axis, as the other player sees them."""
    return np.stack([1 - results[..., 0], results[..., 2], results[..., 1]], axis=-1)


def load_wins(path: Path) -> WinTable:
    columns, board = store.read(path)[1], new_win_table()
    for index, name in enumerate(RESULTS):
        board[:GAME, :GAME, index] = columns[name].reshape(GAME, GAME)
    return board


def win_columns(board: WinTable) -> store.Columns:
    dealer, pone = np.indices((GAME, GAME), np.int16).reshape(2, -1)
    results = {name: board[dealer, pone, index].round(6) for index, name in enumerate(RESULTS)}
    return {"dealer": dealer, "pone": pone, **results}


def load_outlooks(path: Path) -> Outlooks:
    header, columns = store.read(path)
    shape, deals = (len(SEATS), N_HOLDS, -1), header.parameters["deals_a_hold"]
    pegs, first = (columns[name].reshape(shape) / deals for name in ("pegs", "first"))
    return Outlooks(pegs, first, columns["show"][:N_HOLDS].astype(np.int64))


def outlook_columns(pegs: Floats, first: Floats, show: Ints) -> store.Columns:
    """`pegs` and `first` are counts of deals."""
    return {
        "seat": np.repeat(SEATS, N_HOLDS),
        "hold": np.tile(set_names(HOLD_SIZE), len(SEATS)),
        "pegs": pegs.reshape(-1, PEGS**2).astype(np.int16),
        "first": first.reshape(-1, PEGS**2).astype(np.int16),
        "show": np.tile(show, (len(SEATS), 1)),
    }
