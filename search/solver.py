"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019) of the whole game."""

import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE, SEATS
from crib_peg.search import walk as w
from crib_peg.search.abstract_game import ANY_FOUR, AbstractGame
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_HOLDS, names
from crib_peg.tables.strategy import save_strategy

ITERATIONS = 60
CHECK_EVERY = 10
CHECKPOINT = "strategy.checkpoint.npz"

_ALPHA, _BETA, _GAMMA = 1.5, 0.0, 2.0  # the paper's recommended discounts


class Report(NamedTuple):
    iteration: int
    exploitability: float | None  # measured at checkpoints only
    resumed: bool = False


class Solver:
    def __init__(self, game: AbstractGame) -> None:
        self.game = game
        self.iteration = 0
        self.regrets = [game.new_entries(seat) for seat in BOTH_SEATS]
        self.averages = [game.new_entries(seat) for seat in BOTH_SEATS]

    def iterate(self) -> None:
        """Update each seat in turn."""
        self.iteration += 1
        for seat in BOTH_SEATS:
            run = self.game.new_pass(seat, w.LEARN, self.regrets[seat], self.regrets[1 - seat])
            self.game.hold_values(learning(run, self.averages[seat], self.iteration))

    def rounded(self) -> list[w.Entries]:
        """The average strategy as it is shipped."""
        rounded = [self.game.new_entries(seat) for seat in BOTH_SEATS]
        for seat in BOTH_SEATS:
            run = self.game.new_pass(seat, w.ROUND, self.averages[seat], self.averages[1 - seat])
            self.game.hold_values(run._replace(average=rounded[seat]))
        return rounded

    def save(self, path: Path, key: str) -> None:
        with store.replacing(path) as file:
            np.savez(file, *self.regrets, *self.averages, key=key, iteration=self.iteration)

    def resume(self, path: Path, key: str) -> None:
        """Take up a checkpoint, if it is whole and of the same game."""
        with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            with np.load(path) as saved:
                if saved["key"] != key:
                    return
                arrays = [saved[f"arr_{index}"] for index in range(4)]
                self.iteration = int(saved["iteration"])
            self.regrets, self.averages = arrays[:2], arrays[2:]


def discounts(iteration: int) -> tuple[float, float, float]:
    """On positive regrets and on negative, and this iteration's weight in the average."""
    positive, negative = (iteration**power / (iteration**power + 1) for power in (_ALPHA, _BETA))
    return positive, negative, iteration**_GAMMA


def learning(run: w.Pass, average: w.Entries, iteration: int) -> w.Pass:
    positive, negative, weight = discounts(iteration)
    return run._replace(average=average, discounts=(positive, negative), weight=weight)


def build_strategy(
    folder: Path,
    game: AbstractGame,
    inputs: dict[str, str],
    iterations: int = ITERATIONS,
    report: Callable[[Report], None] = lambda report: None,
) -> dict[str, Any]:
    """Solve the game, to at least so many iterations, and write it. Return its parameters."""
    solver = Solver(game)
    checkpoint, key = folder / CHECKPOINT, json.dumps([inputs, game.deck.tolist()])
    solver.resume(checkpoint, key)
    report(Report(solver.iteration, None, resumed=solver.iteration > 0))
    while solver.iteration < iterations:
        solver.iterate()
        measured = None
        if solver.iteration % CHECK_EVERY == 0:
            solver.save(checkpoint, key)
            measured = game.exploitability(*solver.averages)
        report(Report(solver.iteration, measured))
    rounded = solver.rounded()
    parameters = {
        "iterations": solver.iteration,
        "any_four": ANY_FOUR,
        "exploitability_solved": round(game.exploitability(*solver.averages), 6),
        "exploitability": round(game.exploitability(*rounded), 6),
    }
    entries = [each.astype(np.uint8) for each in rounded]
    averages = _hold_averages(game, rounded)
    header = save_strategy(folder, game.states, entries, parameters, inputs)
    store.write(folder, "pegging", averages, {}, {"strategy": header.checksum})
    checkpoint.unlink(missing_ok=True)
    return parameters


def _hold_averages(game: AbstractGame, strategy: list[w.Entries]) -> store.Columns:
    runs = [
        game.new_pass(seat, w.FOLLOW, strategy[seat], strategy[1 - seat]) for seat in BOTH_SEATS
    ]
    columns: store.Columns = {
        "seat": np.repeat(SEATS, N_HOLDS),
        "hold": np.tile(names(HOLD_SIZE), len(SEATS)),
        "chance": np.concatenate([game.hold_chances(seat) for seat in BOTH_SEATS]),
    }
    for name, stakes in (("for", w.OWN_POINTS), ("against", w.OTHER_POINTS)):
        values = [game.hold_values(run._replace(stakes=stakes)) for run in runs]
        columns[name] = np.concatenate(values).round(6)
    return columns
