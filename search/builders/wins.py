"""Build the outlooks, and then the win table by backward induction.

The table is made twice. First both players keep and play for points. With that table, `gains`
measures what heeding the score changes at a grid of scores near the end, and the second adds that.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from threading import Event
from typing import NamedTuple, TypeVar

import numpy as np

from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import COPIES
from crib_peg.search.builders.gains import Gains
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.search.simulate.dealing import N_DICE, keep_best, shuffle
from crib_peg.search.simulate.playouts import mean_results, play_deals, solved_pegging
from crib_peg.system.cores import cores
from crib_peg.system.progress import Progress, no_progress
from crib_peg.tables import store
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import HOLDS, MEMBERS, N_HOLDS, Floats, Ints, Structs
from crib_peg.tables.wins import PEGS, WinTable, new_win_table, outlook_columns, win_columns
from crib_peg.tables.worth import show_table

_Stage = Callable[[float], None]  # told the share of it that is done
_Item = TypeVar("_Item")


class Effort(NamedTuple):
    deals_a_hold: int = 2_000  # for the outlooks
    deals: int = 400_000  # for every score
    discard_deals: int = 40_000  # for each score of the grid
    searched_hands: int = 110  # for each seat and cut, at the score where pegging matters most
    needs: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 28, 36)  # the last gains nothing
    seed: int = 121


_FULL_EFFORT = Effort()


def build_wins(
    folder: Path, progress: Progress = no_progress, effort: Effort = _FULL_EFFORT
) -> None:
    def stage(start: float, end: float, status: str) -> _Stage:
        return lambda share: progress(start + (end - start) * share, status)

    pool, stopping = ThreadPoolExecutor(cores()), Event()
    try:
        checksum = _build_outlooks(pool, folder, effort, stage(0, 0.1, "pegging each hold"))
        tables = Tables(folder)
        playouts = np.concatenate(list(_playouts(tables, effort)))
        # Nothing has yet been worked out from this object's board, so it can be a draft.
        no_shifts = np.zeros((GAME, GAME))
        tables.wins = _induce(pool, playouts, no_shifts, stage(0.1, 0.15, "playing for points"))
        gains = Gains(tables, effort.seed, effort.discard_deals, effort.searched_hands, stopping)
        grid = list(product(effort.needs[:-1], effort.needs[:-1]))
        shifts = _each(pool, gains.at, grid, stage(0.15, 0.95, "playing to the score"))
        shifts = np.pad(shifts.reshape(len(effort.needs) - 1, -1), (0, 1))
        shifts = _interpolated(shifts, effort.needs)
        board = _induce(pool, playouts, shifts, stage(0.95, 1, "adding the gains"))
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
    store.write(folder, "wins", win_columns(board), effort._asdict(), {"outlooks": checksum})


def _each(
    pool: ThreadPoolExecutor, work: Callable[[_Item], Floats], items: Sequence[_Item], stage: _Stage
) -> Floats:
    done = []
    for result in pool.map(work, items):
        done.append(result)
        stage(len(done) / len(items))
    return np.array(done)


def _build_outlooks(pool: ThreadPoolExecutor, folder: Path, effort: Effort, stage: _Stage) -> str:
    """Write them, and return their checksum."""
    tables = Tables(folder)
    game = AbstractGame(tables)
    counts = _each(pool, lambda row: _outlook(tables, game, row, effort), range(2 * N_HOLDS), stage)
    columns = outlook_columns(counts[:, 0], counts[:, 1], show_table())
    parameters = {"deals_a_hold": effort.deals_a_hold, "seed": effort.seed}
    inputs = tables.checksums("holds", "strategy")
    return store.write(folder, "outlooks", columns, parameters, inputs).checksum


def _outlook(tables: Tables, game: AbstractGame, row: int, effort: Effort) -> Floats:
    """The counts of `Outlooks.pegs` and `Outlooks.first`, for one seat and hold."""
    seat, hold = divmod(row, N_HOLDS)
    dice, count = np.random.default_rng([effort.seed, row]), effort.deals_a_hold
    bounds = np.cumsum(game.rival_holds(hold)[1 - seat])
    chosen = np.full((count, 2), hold)
    chosen[:, 1 - seat] = np.searchsorted(bounds, (np.arange(count) + 0.5) / count * bounds[-1])
    totals = solved_pegging(tables, _HOLD_CARDS[chosen], dice.random((count, 2, N_DICE)))
    mine, theirs = totals[..., seat], totals[..., 1 - seat]
    capped = mine[:, -1].clip(max=PEGS - 1).astype(int) * PEGS + theirs[:, -1].clip(max=PEGS - 1)
    cards_short, their_cards_short = (
        (each[..., None] <= np.arange(PEGS)).sum(axis=1) for each in (mine, theirs)
    )
    first = (cards_short[:, :, None] < their_cards_short[:, None, :]).sum(axis=0)
    return np.array([np.bincount(capped, minlength=PEGS**2), first.ravel()], float)


_HOLD_CARDS: Ints = np.array(MEMBERS[HOLDS]) * COPIES


def _playouts(tables: Tables, effort: Effort, batch: int = 50_000) -> Iterator[Structs]:
    for first in range(0, effort.deals, batch):
        deals = shuffle(effort.seed, first, min(batch, effort.deals - first))
        yield play_deals(tables, deals, keep_best(deals, tables.crib))


def _induce(pool: ThreadPoolExecutor, playouts: Structs, shifts: Floats, stage: _Stage) -> WinTable:
    """`shifts` is [dealer, pone]: what to add to the log odds of the dealer's win."""
    board = new_win_table()

    def fill(dealer: int, pone: int) -> None:
        results = mean_results(board, playouts, (pone, dealer))
        odds = results[0] * np.exp(shifts[dealer, pone])
        win = odds / (odds + 1 - results[0])
        board[dealer, pone] = win, min(results[1], win), min(results[2], 1 - win)

    for total in range(2 * (GAME - 1), -1, -1):  # the dealer always pegs, so the total always rises
        dealers = range(max(0, total - GAME + 1), min(total, GAME - 1) + 1)
        list(pool.map(fill, dealers, [total - dealer for dealer in dealers]))
        stage(1 - total / (2 * GAME))
    return board


def _interpolated(measured: Floats, needs: tuple[int, ...]) -> Floats:
    """From the grid of needs to [dealer's score, pone's]."""
    blend = np.array([np.interp(GAME - np.arange(GAME), needs, row) for row in np.eye(len(needs))])
    shifts: Floats = blend.T @ measured @ blend
    return shifts
