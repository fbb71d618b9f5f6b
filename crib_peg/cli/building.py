"""Run the table builders, with progress on standard error."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from crib_peg.cli.terminal import progress_bar
from crib_peg.cribbage.errors import TableError
from crib_peg.search.builders.strategy import CHECKPOINT, ITERATIONS, Report, build_strategy
from crib_peg.search.builders.wins import build_wins
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.tables.builders.holds import build_holds
from crib_peg.tables.builders.states import build_states
from crib_peg.tables.library import Tables
from crib_peg.tables.states import save_states


def build(folder: Path, targets: Sequence[str], iterations: int | None) -> None:
    try:  # before minutes of work, not after
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise TableError(
            f"cannot write to {folder}: {error.strerror}; choose another --tables"
        ) from None
    if "states" in targets:
        with progress_bar("states") as progress:
            progress(0, "playing out every history")
            save_states(folder, build_states())
            progress(1, "done")
    if "holds" in targets:
        with progress_bar("holds") as progress:
            build_holds(folder, progress)
    if "strategy" in targets:
        _build_strategy(folder, iterations or ITERATIONS)
    if "wins" in targets:
        with progress_bar("wins") as progress:
            build_wins(folder, progress)


def _build_strategy(folder: Path, iterations: int) -> None:
    tables = Tables(folder)
    with progress_bar("strategy") as progress:

        def show(report: Report) -> None:
            done = report.iteration >= iterations
            status = "measuring and writing" if done else f"iteration {report.iteration}"
            progress(0.85 * min(1, report.iteration / iterations), status)
            if report.resumed:
                print(f"resuming from iteration {report.iteration}", file=sys.stderr)
            if report.exploitability is not None:
                measured = f"exploitability {report.exploitability:.5f} points a deal"
                print(f"iteration {report.iteration}: {measured}", file=sys.stderr)

        try:
            inputs = tables.checksums("states", "holds")
            result = build_strategy(folder, AbstractGame(tables), inputs, iterations, show)
        except KeyboardInterrupt:
            if (folder / CHECKPOINT).exists():
                print("stopped: the same command resumes from the checkpoint", file=sys.stderr)
            raise
        progress(1, f"exploitability {result['exploitability']:.5f} as written")
