"""Build our own mixed strategy, which is a restricted Nash response, and its nemesis."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE, SEATS
from crib_peg.inference.policy import make_policy
from crib_peg.inference.styles import DEFAULT_SLIP, SOLVED, STYLES, UNKNOWN_SHARES
from crib_peg.search.builders.checkpoints import SolveStatus, Watch, no_watch, run_solver
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.search.cfr.kernel import Entries
from crib_peg.search.cfr.solver import RestrictedSolver
from crib_peg.search.cfr.tabulate import tabulate
from crib_peg.tables.strategy import save_strategy

ITERATIONS = 50  # for each seat
MODEL_SHARE = 1 - UNKNOWN_SHARES[SOLVED]


def build_restricted(
    folder: Path,
    game: AbstractGame,
    inputs: dict[str, str],
    iterations: int = ITERATIONS,
    watch: Watch = no_watch,
) -> dict[str, Any]:
    """Solve each seat in turn, and write both tables. Return their parameters.

    `watch` is told of the iterations of both solves together.
    """
    parameters: dict[str, Any] = {"holds": "sound", "slip": DEFAULT_SLIP, "shares": UNKNOWN_SHARES}
    key = json.dumps([inputs, game.deck.tolist(), parameters])
    checkpoints = [folder / f"restricted-{seat}.checkpoint.npz" for seat in SEATS]
    solved = []  # [our seat, seat]
    for seat in BOTH_SEATS:

        def watch_seat(status: SolveStatus, before: int = seat * iterations) -> None:
            watch(status._replace(iteration=before + status.iteration))

        solver = RestrictedSolver(game, seat, model_plan(game, 1 - seat), MODEL_SHARE)
        run_solver(solver, checkpoints[seat], key, iterations, watch_seat)
        solved.append([each.astype(np.uint8) for each in solver.rounded()])
        parameters["iterations"] = solver.iteration
        del solver  # its arrays take a gigabyte

    ours = [solved[PONE][PONE], solved[DEALER][DEALER]]
    nemesis = [solved[DEALER][PONE], solved[PONE][DEALER]]
    exploitability = game.exploitability(*(each.astype(np.float32) for each in ours))
    parameters["exploitability"] = round(exploitability, 6)
    header = save_strategy(folder, "restricted", game.states, ours, parameters, inputs)
    save_strategy(folder, "nemesis", game.states, nemesis, {}, {"restricted": header.checksum})
    for checkpoint in checkpoints:
        checkpoint.unlink(missing_ok=True)
    return parameters


def model_plan(game: AbstractGame, seat: int) -> Entries:
    """The plan of the styles of `unknown` that play by habit, in their shares."""
    shares = [0.0 if style == SOLVED else UNKNOWN_SHARES[style] / MODEL_SHARE for style in STYLES]
    return tabulate(make_policy(game.states, DEFAULT_SLIP), tuple(shares), seat)
