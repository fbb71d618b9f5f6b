"""Which deals are solved for the win, and each one's solution: made once, and then kept."""

import threading
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, board_now
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.search.endgame.effort import SOLVE_FROM, iterations_for
from crib_peg.search.endgame.game import Endgame
from crib_peg.search.endgame.layout import layout_of
from crib_peg.search.endgame.solution import Solution, SolvedStrategy
from crib_peg.search.endgame.solver import solve
from crib_peg.search.keeping import usual_points
from crib_peg.system.cache import Cache
from crib_peg.system.progress import Progress, no_progress
from crib_peg.tables.folders import table_paths
from crib_peg.tables.library import Tables

DECIDED = 0.002  # with so little chance for one player, it is not worth the wait
CACHE_BYTES = 200_000_000  # of solutions on disk
_IN_MEMORY = 4  # solutions

# Told how far any solve that this thread waits for has got. It may raise, to give the solve up.
solve_progress: ContextVar[Progress] = ContextVar("solve_progress", default=no_progress)
_solving = threading.Lock()  # one solve takes every core, so others wait their turn


class Deal(NamedTuple):
    """All that a solution depends on. Both players know it."""

    start: IntPair  # the board before the cut, by seat
    cut: int
    models: tuple[str, str]  # how each seat keeps
    effort: int


def ending_chance(tables: Tables, position: Position, start: IntPair) -> float:
    """The chance that this deal ends the game, with usual hands and the pegging so far."""
    scores, goes_on = board_now(start, position), 1.0
    for seat, (pegs, shows) in enumerate(usual_points(tables)):
        to_come = (np.arange(len(pegs)) - position.pegged[seat]).clip(min=0)
        points = np.convolve(np.bincount(to_come, pegs), shows)  # the chance of each total
        goes_on *= points[: GAME - scores[seat]].sum()
    return float(1 - goes_on)


def is_endgame(tables: Tables, position: Position, start: IntPair) -> bool:
    """Whether the play is worth solving for the win."""
    is_open = DECIDED < float(tables.wins[start[DEALER], start[PONE], 0]) < 1 - DECIDED
    return (
        is_open and not position.play.over and ending_chance(tables, position, start) >= SOLVE_FROM
    )


@lru_cache(maxsize=1)  # it grows by each opening that is read, so only the latest is kept
def solved_strategy(tables: Tables, deal: Deal) -> SolvedStrategy:
    return SolvedStrategy(tables, solution_of(tables, deal))


@lru_cache(maxsize=_IN_MEMORY)
def solution_of(tables: Tables, deal: Deal) -> Solution:
    kept = Cache("endgames", table_paths(tables.folder), CACHE_BYTES)
    solution: Solution | None = kept.get(deal)
    if solution is None:
        with _solving:
            solution = kept.get(deal)  # another thread may have been solving this very deal
            if solution is None:
                endgame = Endgame(tables, deal.start, deal.cut, deal.models)
                iterations = iterations_for(deal.effort)
                solution = solve(layout_of(tables), endgame, iterations, solve_progress.get())
                kept.put(deal, solution)
    return solution
