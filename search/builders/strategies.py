"""Build the solved strategy and the nemesis. Each long solve resumes from its checkpoint."""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, SEATS
from crib_peg.inference.policy import make_policy
from crib_peg.inference.styles import DEFAULT_SLIP, SOLVED, STYLES, UNKNOWN_SHARES, Opponent
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.search.cfr.kernel import FOLLOW, OTHER_POINTS, OWN_POINTS, Entries
from crib_peg.search.cfr.solver import RestrictedSolver, Solver
from crib_peg.search.cfr.tabulate import tabulate
from crib_peg.system.progress import Progress, no_progress, part_of
from crib_peg.tables import store
from crib_peg.tables.holds import key_columns
from crib_peg.tables.strategy import save_strategy

SAVE_EVERY = 20  # iterations between checkpoints

ITERATIONS = 60
CHECKPOINT = "strategy.checkpoint.npz"

NEMESIS_ITERATIONS = 50  # for each seat
MODEL_SHARE = 1 - UNKNOWN_SHARES[SOLVED]
CHARGE = 0.3  # in points. More makes the belief more accurate, and the advice easier to exploit


def run_solver(
    solver: Solver, checkpoint: Path, key: str, iterations: int, progress: Progress
) -> None:
    """`key` names the game, so that another game's checkpoint is passed over."""
    solver.resume(checkpoint, key)
    if solver.iteration:
        logging.getLogger(__name__).info("resuming from iteration %d", solver.iteration)
    while solver.iteration < iterations:
        progress(solver.iteration / iterations, f"iteration {solver.iteration + 1} of {iterations}")
        solver.iterate()
        if solver.iteration % SAVE_EVERY == 0:
            solver.save(checkpoint, key)
    progress(1, "measuring and writing")


def build_strategy(
    folder: Path,
    game: AbstractGame,
    inputs: dict[str, str],
    iterations: int = ITERATIONS,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Solve the game, to at least so many iterations, and write it. Return its parameters."""
    solver = Solver(game)
    key = json.dumps([inputs, game.deck.tolist(), "sound"])
    run_solver(solver, folder / CHECKPOINT, key, iterations, progress)
    rounded = solver.rounded()
    parameters = {
        "iterations": solver.iteration,
        "holds": "sound",
        "exploitability_solved": round(game.exploitability(*solver.averages), 6),
        "exploitability": round(game.exploitability(*rounded), 6),
    }
    entries = [each.astype(np.uint8) for each in rounded]
    averages = _hold_averages(game, rounded)
    header = save_strategy(folder, "strategy", game.states, entries, parameters, inputs)
    store.write(folder, "pegging", averages, {}, {"strategy": header.checksum})
    (folder / CHECKPOINT).unlink(missing_ok=True)
    return parameters


def _hold_averages(game: AbstractGame, strategy: list[Entries]) -> store.Columns:
    """The `pegging` table: each hold's chance, and its mean points for and against."""
    passes = [
        game.new_pass(seat, FOLLOW, strategy[seat], strategy[1 - seat]) for seat in BOTH_SEATS
    ]
    columns = key_columns()
    columns["chance"] = np.concatenate([game.hold_chances(seat) for seat in BOTH_SEATS])
    for name, stakes in (("for", OWN_POINTS), ("against", OTHER_POINTS)):
        values = [game.hold_values(pass_._replace(stakes=stakes)) for pass_ in passes]
        columns[name] = np.concatenate(values).round(6)
    return columns


def build_restricted(
    folder: Path,
    game: AbstractGame,
    inputs: dict[str, str],
    iterations: int = NEMESIS_ITERATIONS,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Solve for the nemesis in each seat in turn, and write it. Return its parameters.

    The nemesis is the opponent who does best against our advice without signalling its hand.
    """
    inputs = inputs | game.tables.checksums("expert")
    parameters: dict[str, Any] = {
        "holds": "sound",
        "slip": DEFAULT_SLIP,
        "shares": UNKNOWN_SHARES,
        "charge": CHARGE,
    }
    key = json.dumps([inputs, game.deck.tolist(), parameters])
    checkpoints = [folder / f"restricted-{seat}.checkpoint.npz" for seat in SEATS]
    nemesis, responses = [], []  # each by the seat of the nemesis
    for seat in BOTH_SEATS:
        solver = RestrictedSolver(game, 1 - seat, model_plan(game, seat), MODEL_SHARE, CHARGE)
        half = part_of(progress, seat / 2, (seat + 1) / 2)
        run_solver(solver, checkpoints[seat], key, iterations, half)
        solved = [each.astype(np.uint8) for each in solver.rounded()]
        nemesis.append(solved[seat])
        responses.append(solved[1 - seat])
        parameters["iterations"] = solver.iteration
        del solver  # its arrays take a gigabyte

    exploitability = game.exploitability(*(each.astype(np.float32) for each in responses[::-1]))
    parameters["exploitability"] = round(exploitability, 6)  # of the response to it
    save_strategy(folder, "nemesis", game.states, nemesis, parameters, inputs)
    for checkpoint in checkpoints:
        checkpoint.unlink(missing_ok=True)
    return parameters


def model_plan(game: AbstractGame, seat: int) -> Entries:
    """The plan of the styles of `unknown` that play by habit, in their shares."""
    shares = [0.0 if style == SOLVED else UNKNOWN_SHARES[style] / MODEL_SHARE for style in STYLES]
    policy = make_policy(game.tables, Opponent.named())._replace(states=game.states)
    return tabulate(policy, tuple(shares), seat)
