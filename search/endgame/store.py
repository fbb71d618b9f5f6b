"""Which deals are solved for the win, and their solutions. Each is made once, and then kept."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, board_now
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.search.endgame.game import Endgame
from crib_peg.search.endgame.layout import layout_of
from crib_peg.search.endgame.solution import (
    CHOICE_OF_LEAD,
    WHOLE_DEAL,
    Solution,
    SolvedPart,
    SolvedStrategy,
)
from crib_peg.search.expectimax.search import free_idle_memory
from crib_peg.search.hold_estimates import usual_points
from crib_peg.system.cache import Cache
from crib_peg.system.environment import IN_A_BROWSER
from crib_peg.system.progress import Progress, give_way, solve_progress, watching_solves
from crib_peg.system.workers import in_the_background, on_threads
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import N_RANKS

SOLVE_FROM = 0.3  # a deal is solved if it is at least this likely to end the game
HOPELESS = 0.002  # but not if one player has less chance to win than this

CACHE_BYTES = 50_000_000  # of solutions on disk
SAVING = "saving a solution"  # the name of a thread
_IN_MEMORY = 16 if IN_A_BROWSER else 42  # parts, of a megabyte each. A whole deal counts as 13
_REPORT_SECONDS = 0.1  # between reports on another thread's solve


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
    is_open = HOPELESS < float(tables.wins[start[DEALER], start[PONE], 0]) < 1 - HOPELESS
    return (
        is_open and not position.play.over and ending_chance(tables, position, start) >= SOLVE_FROM
    )


class Problem(NamedTuple):
    """All that a solution depends on. Nothing in it is hidden from either player."""

    start: IntPair  # the board before the cut, by seat
    cut: int | None  # None for the discard, where the play is solved with the cut unseen
    models: tuple[str, str]  # how each seat keeps
    effort: int
    parts: tuple[int, ...] = (WHOLE_DEAL,)  # those that are wanted. None depends on the others

    @classmethod
    def against(
        cls, holds: str, seat: int, start: IntPair, cut: int | None, effort: int
    ) -> "Problem":
        """For the player in `seat`, whose opponent keeps by the model `holds`."""
        return cls(start, cut, ("sound", holds) if seat == PONE else (holds, "sound"), effort)

    def by_leads(self, leads: Iterable[int], *, with_the_choice: bool) -> "Problem":
        """The same deal, solved only after these leads, and perhaps for the choice of lead."""
        choice = (CHOICE_OF_LEAD,) if with_the_choice else ()
        return self._replace(parts=(*sorted(set(leads)), *choice))

    def only(self, *parts: int) -> "Problem":
        return self._replace(parts=parts)


Parts = dict[int, SolvedPart]
_Steps = Iterator[tuple[float, Parts]]  # the share that is done, and any part that it finished

_recent: dict[tuple[Tables, Problem], SolvedPart] = {}  # the latest last
_keeping = threading.Lock()
_solving = threading.Lock()  # one solve takes every core, so others wait their turn
_share_done = [0.0]  # of the solve that is running
_unfinished: dict[tuple[Tables, Problem], _Steps] = {}  # at most one


def solved_strategy(tables: Tables, problem: Problem) -> SolvedStrategy:
    parts = solution_of(tables, problem)
    strategy = strategy_so_far(tables, problem if WHOLE_DEAL in parts else problem.only())
    strategy.parts |= parts
    return strategy


@lru_cache(maxsize=1)  # it grows by each opening that is read, so only the latest is kept
def strategy_so_far(tables: Tables, problem: Problem) -> SolvedStrategy:
    """`problem` is only part of the cache's key."""
    return SolvedStrategy(tables, {})


def solution_of(tables: Tables, problem: Problem) -> Parts:
    if solution := kept_solution(tables, problem):
        return solution
    progress = solve_progress.get()

    def report(share: float, status: str) -> None:
        _share_done[0] = share
        progress(share, status)

    while not _solving.acquire(timeout=_REPORT_SECONDS):
        progress(min(_share_done[0], 0.99), "")
    try:
        solution = _kept_parts(tables, problem)  # the solve waited for may have made some
        if missing := [part for part in problem.parts if part not in solution]:
            report(0.0, "")
            solution |= solve_problem(tables, problem.only(*missing), report)
    finally:
        _solving.release()
    progress(1.0, "")
    return solution


def solve_problem(tables: Tables, problem: Problem, progress: Progress) -> Parts:
    """Each part is kept as it is finished.

    If `progress` raises to stop the solve, asking for the parts that are left resumes it.
    """
    steps = _unfinished.pop((tables, problem), None)
    _unfinished.clear()
    if IN_A_BROWSER:  # where memory is never given back, so its peak must be low
        strategy_so_far.cache_clear()
    if IN_A_BROWSER and WHOLE_DEAL in problem.parts:
        free_idle_memory()
        for strategy in (tables.strategy, tables.nemesis):
            strategy.free_memory()
    steps, solution = steps or _steps(tables, problem), Parts()
    for share, finished in steps:
        for part, solved in finished.items():
            _keep(tables, problem.only(part), solved)
        solution |= finished
        if left := [part for part in problem.parts if part not in solution]:
            _unfinished[tables, problem.only(*left)] = steps
            progress(share, "")
            _unfinished.clear()
    return solution


def _steps(tables: Tables, problem: Problem) -> _Steps:
    from crib_peg.search.endgame.leads import LeadSolver  # most advice never needs the solver
    from crib_peg.search.endgame.solver import solve_in_steps

    endgame = _endgame(tables, problem.start, problem.cut, problem.models)
    if WHOLE_DEAL in problem.parts:
        for done in solve_in_steps(layout_of(tables), endgame, problem.effort):
            yield (1.0, {WHOLE_DEAL: done}) if isinstance(done, Solution) else (done, {})
        return
    solver = LeadSolver(tables, endgame, problem.effort)
    leads = [part for part in problem.parts if part >= 0]
    tasks = [(lead, False) for lead in leads]  # with whether it is only rated
    if CHOICE_OF_LEAD in problem.parts:
        # A solve also rates its lead. But a dealer who awaits the lead is sure to need the choice.
        rated = leads[:1] if problem.cut is not None and len(leads) == N_RANKS else leads
        # These are short, and fill the cores beside the first.
        tasks[1:1] = [(lead, True) for lead in range(N_RANKS) if lead not in rated]
    ratings = {}
    results = on_threads(lambda task: solver.solve(task[0], only_rates=task[1]), tasks)
    for done, (rating, solution) in enumerate(results):
        lead = tasks[done][0]
        finished: Parts = {lead: solution} if solution else {}
        if CHOICE_OF_LEAD in problem.parts and lead not in ratings:
            ratings[lead] = rating
            if len(ratings) == N_RANKS:
                finished[CHOICE_OF_LEAD] = solver.choose([ratings[at] for at in range(N_RANKS)])
        yield (done + 1) / len(tasks), finished


_endgame = lru_cache(maxsize=1)(Endgame)  # its parts may be asked for one after another


def kept_solution(tables: Tables, problem: Problem) -> Parts | None:
    """From memory or the cache folder, if every part is in either."""
    parts = _kept_parts(tables, problem)
    return parts if len(parts) == len(problem.parts) else None


def _kept_parts(tables: Tables, problem: Problem) -> Parts:
    parts = {}
    for part in problem.parts:
        solved = _recent.get((tables, problem.only(part)))
        if solved is None:
            solved = _on_disk(tables).get(problem.only(part))
        if solved is not None:
            parts[part] = solved
            _remember(tables, problem.only(part), solved)
    return parts


def _keep(tables: Tables, problem: Problem, solved: SolvedPart) -> None:
    _remember(tables, problem, solved)
    if not IN_A_BROWSER:
        # Compressing it takes a tenth as long as solving, so the answer does not wait.
        save = partial(_on_disk(tables).put, problem, solved)
        threading.Thread(target=save, name=SAVING, daemon=False).start()


def _remember(tables: Tables, problem: Problem, solved: SolvedPart) -> None:
    with _keeping:
        _recent.pop((tables, problem), None)
        _recent[tables, problem] = solved
        while sum(N_RANKS if WHOLE_DEAL in each.parts else 1 for _, each in _recent) > _IN_MEMORY:
            del _recent[next(iter(_recent))]


def _on_disk(tables: Tables) -> Cache:
    return Cache("endgames", tables.stamps, CACHE_BYTES)


class SolverAhead:
    """Works on one problem at a time in the background, so that nobody need wait for it."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._wanted: Problem | None = None

    def want(self, problem: Problem | None) -> None:
        """Start on this problem, and give up any other."""
        is_new = problem != self._wanted
        self._wanted = problem
        if problem and is_new:
            in_the_background(partial(self._solve, problem))

    def _solve(self, problem: Problem) -> None:
        def stop_if_unwanted(share: float, status: str) -> None:
            give_way.get()()
            if self._wanted != problem:
                raise InterruptedError

        # Any other error comes again to whoever asks for this solution, and is reported there.
        with suppress(Exception), watching_solves(stop_if_unwanted):
            solution_of(self._tables, problem)
