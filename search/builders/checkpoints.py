"""Run a long solve, with checkpoints from which it resumes."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from crib_peg.search.cfr.solver import Solver

CHECK_EVERY = 20  # iterations


class SolveStatus(NamedTuple):
    iteration: int
    resumed: bool = False


Watch = Callable[[SolveStatus], None]


def no_watch(status: SolveStatus) -> None:
    pass


def run_solver(solver: Solver, checkpoint: Path, key: str, iterations: int, watch: Watch) -> None:
    """`key` names the game, so that another game's checkpoint is passed over."""
    solver.resume(checkpoint, key)
    watch(SolveStatus(solver.iteration, resumed=solver.iteration > 0))
    while solver.iteration < iterations:
        solver.iterate()
        if solver.iteration % CHECK_EVERY == 0:
            solver.save(checkpoint, key)
        watch(SolveStatus(solver.iteration))
