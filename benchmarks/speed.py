"""Print the current speed and memory figures. Run it on an idle machine.

With no argument it runs every part but `tables`, which builds them all from nothing, takes 20
minutes, and compares them with the shipped ones. Name parts to run those alone, or `all`.
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))

import naive
import numpy as np
from deals import entries_of_a_game, random_deal, read_question
from endgame_checks import solve
from rich.console import Console

import crib_peg
from crib_peg.advice.adviser import warm_up
from crib_peg.cli.game_screen import GameScreen
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.inference.belief import infer
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.search.cfr.solver import Solver
from crib_peg.search.endgame import DEFAULT_EFFORT, THOROUGH_EFFORT
from crib_peg.search.endgame.game import Endgame
from crib_peg.search.endgame.layout import layout_of
from crib_peg.search.endgame.solver import iterations
from crib_peg.search.expectimax.search import Situation, make_situation, search
from crib_peg.system.files import cache_folder
from crib_peg.system.workers import cores
from crib_peg.tables import store
from crib_peg.tables.catalogue import CATALOGUE, TARGETS
from crib_peg.tables.library import Tables, open_tables

COMMAND = [sys.executable, "-m", "crib_peg"]
EXAMPLE = [*COMMAND, "--hand", "A4KK", "--dead", "9Q", "--cut", "5"]
LEAD = {"hand": "A49K", "dead": "9Q", "cut": "5", "pone": True}
BARE = "import numba\n@numba.njit(cache=True)\ndef f(x): return x + 1\nf(1)\n"
# A child starts with its parent's peak memory, so a small process stands between.
MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], capture_output=True, stdin=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def process(arguments, **env):
    """Seconds, and the peak MB of its largest process."""
    out = subprocess.check_output([sys.executable, "-c", MEASURE, *arguments], env=os.environ | env)
    return tuple(map(float, out.split()))


def milliseconds(call, repeat=200):
    call()
    times = timeit.repeat(call, number=1, repeat=repeat)
    return f"{1e3 * median(times):.1f} ms (best {1e3 * min(times):.1f})"


def searches():
    tables = open_tables()
    for hand in ("A234", "A49K", "6789", "AJQK"):
        position, opponent, *_ = read_question({"hand": hand, "dead": "9Q", "cut": "5"})
        inference = infer(tables, position, opponent)
        alone = milliseconds(lambda p=position, i=inference: search(Situation(p, i), "net"))
        whole = milliseconds(lambda hand=hand: crib_peg.advise(hand, dead="9Q", cut="5"))
        print(f"lead from {hand} v unknown: search {alone}; all of advise() {whole}")
    player, start = naive.Player(tables, opponent.slip), time.perf_counter()
    holds = dict(zip(naive.HOLDS, inference.prior.sum(axis=0), strict=True))
    belief = player.belief(position, holds, opponent.shares)
    naive.expectimax(player, position, belief, np.array([1, -1]))
    print(f"lead from {hand} by the naive twin: {time.perf_counter() - start:.0f} s")


def scores():
    """Each call has a score of its own, so that nothing worked out for the last is reused."""
    for name, low in (("mid-game", 40), ("near the end", 105)):
        boards = cycle(f"{a}-{b}*" for a in range(low, low + 15) for b in range(low, low + 15))
        lead = milliseconds(lambda b=boards: crib_peg.advise(**LEAD, score=next(b), effort=0))
        discard = milliseconds(
            lambda b=boards: crib_peg.discard("A3579K", score=next(b), effort=0), 20
        )
        print(f"for the win, {name}: all of advise() for a lead {lead}; discard {discard}")
    asked = read_question(LEAD | {"score": "110-110"})
    situation = make_situation(open_tables(), asked.position, asked.opponent, asked.start)
    print(f"for the win, the search alone: {milliseconds(lambda: search(situation, 'win'))}")


def games():
    """A followed game, with its record and a profile; and reviews."""
    warm_up()
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CRIB_PEG_DATA"] = scratch
        for seed in range(0, 100, 20):
            with crib_peg.follow(pone=True, opponent="Someone", effort=0) as game:
                display = GameScreen(game, Console(file=io.StringIO(), width=80))
                for entry in entries_of_a_game(seed)[0]:
                    if game.view().winner is None:
                        began = time.perf_counter()
                        display.show(game.enter(entry))
                        if game.view().stage != "keep":
                            times.append(1e3 * (time.perf_counter() - began))
        middle, high, most = np.percentile(times, (50, 99, 100))
        print(
            f"follow, {len(times)} answers: {middle:.0f} ms, 99% in {high:.0f}, at most {most:.0f}"
        )
        for count in (100, 1000):
            views = (random_deal(seed)[-1].mover for seed in range(count))
            Path(scratch, "deals").write_text("".join(f"{write_play(v.moves)}\n" for v in views))
            shutil.rmtree(cache_folder() / "judged", ignore_errors=True)
            seconds, memory = process([*COMMAND, "review", Path(scratch, "deals")])
            print(f"review of {count:,} deals: {seconds:.1f} s, {memory:.0f} MB")


def solver():
    learner = Solver(AbstractGame(open_tables()))
    learner.iterate()
    seconds = median(timeit.repeat(learner.iterate, number=1, repeat=3))
    print(f"an iteration of the solver for points, on {cores()} cores: {seconds:.2f} s")
    layout, endgame = layout_of(open_tables()), Endgame(open_tables(), (113, 113), 7)
    for effort in (DEFAULT_EFFORT, THOROUGH_EFFORT):
        seconds = median(timeit.repeat(partial(solve, layout, endgame, effort), number=1, repeat=3))
        print(f"and for the win, at effort {effort}: {seconds / iterations(effort):.2f} s")


def endgames():
    """A lead that has to be solved, and another of the same deal, each as a whole command."""
    with tempfile.TemporaryDirectory() as scratch:
        process([*EXAMPLE, "--score", "117-117"], CRIB_PEG_CACHE=scratch)
        for effort in (DEFAULT_EFFORT, THOROUGH_EFFORT):
            asked = [*EXAMPLE, "--score", "113-113", "--effort", str(effort)]
            for name in ("solved", "from the cache"):
                seconds, memory = process(asked, CRIB_PEG_CACHE=scratch)
                print(f"effort {effort}, {name}: {seconds:.1f} s, {memory:.0f} MB")


def commands():
    with tempfile.TemporaryDirectory() as scratch:
        bare = Path(scratch, "bare.py")
        bare.write_text(BARE)
        process([sys.executable, bare])
        print(f"first run: {process(EXAMPLE, CRIB_PEG_CACHE=scratch)[0]:.1f} s")
        kinds = {
            "bare numba process": [sys.executable, bare],
            "warm command": EXAMPLE,
            "--help": [*COMMAND, "--help"],
            "input error": [*COMMAND, "--hand", "KKKKK"],
        }
        rounds = [[process(k, CRIB_PEG_CACHE=scratch) for k in kinds.values()] for _ in range(9)]
    middles = np.median(rounds, axis=0)
    for name, (seconds, memory) in zip(kinds, middles, strict=True):
        print(f"{name}: {seconds:.2f} s, {seconds / middles[0, 0]:.2f} x bare, {memory:.0f} MB")


def matches():
    for players, fewer in ((("search", "solved"), 1_000), (("solved", "club"), 400_000)):
        process([*COMMAND, "match", *players, "--deals", "1"])
        for workers, deals in ((1, fewer), (2, fewer), (2, 10 * fewer)):
            flags = ("--deals", str(deals), "--workers", str(workers))
            seconds, memory = process([*COMMAND, "match", *players, *flags])
            print(
                f"match {' '.join(players)}, {deals:,} deals, {workers} workers: {seconds:.1f} s, "
                f"{deals / seconds:,.0f} a second with start-up, {memory:.0f} MB a process"
            )


def tables():
    with tempfile.TemporaryDirectory() as scratch:
        for target in TARGETS:
            seconds, memory = process([*COMMAND, "tables", "build", target, "--tables", scratch])
            print(f"tables build {target}: {seconds:.0f} s, {memory:.0f} MB", flush=True)
        built, shipped = Tables(Path(scratch)), open_tables()
        for name in CATALOGUE:
            assert built.path(name).parent == Path(scratch), f"{name} was not built"
            same = built.checksums(name) == shipped.checksums(name)
            print(f"{name}: {'the same checksum' if same else 'another checksum'}")
        header = store.read_header(built.path("strategy")).parameters
        print(f"the strategy's exploitability: {header['exploitability']}")
        gaps = np.abs(built.wins - shipped.wins)
        print(f"wins differs by {gaps.mean():.6f} on average, and {gaps.max():.6f} at most")


if __name__ == "__main__":
    usual = (searches, scores, games, commands, solver, endgames, matches)
    parts = {part.__name__: part for part in (*usual, tables)}
    for name in list(parts) if sys.argv[1:] == ["all"] else sys.argv[1:] or list(parts)[:-1]:
        parts[name]()
