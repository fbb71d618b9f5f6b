"""Build the solved strategy, and what each hold pegs under it."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE, SEATS
from crib_peg.search.builders.checkpoints import Watch, no_watch, run_solver
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.search.cfr.kernel import FOLLOW, OTHER_POINTS, OWN_POINTS, Entries
from crib_peg.search.cfr.solver import Solver
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_HOLDS, set_names
from crib_peg.tables.strategy import save_strategy

ITERATIONS = 60
CHECKPOINT = "strategy.checkpoint.npz"


def build_strategy(
    folder: Path,
    game: AbstractGame,
    inputs: dict[str, str],
    iterations: int = ITERATIONS,
    watch: Watch = no_watch,
) -> dict[str, Any]:
    """Solve the game, to at least so many iterations, and write it. Return its parameters."""
    solver = Solver(game)
    key = json.dumps([inputs, game.deck.tolist(), "sound"])
    run_solver(solver, folder / CHECKPOINT, key, iterations, watch)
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
    columns: store.Columns = {
        "seat": np.repeat(SEATS, N_HOLDS),
        "hold": np.tile(set_names(HOLD_SIZE), len(SEATS)),
        "chance": np.concatenate([game.hold_chances(seat) for seat in BOTH_SEATS]),
    }
    for name, stakes in (("for", OWN_POINTS), ("against", OTHER_POINTS)):
        values = [game.hold_values(pass_._replace(stakes=stakes)) for pass_ in passes]
        columns[name] = np.concatenate(values).round(6)
    return columns
