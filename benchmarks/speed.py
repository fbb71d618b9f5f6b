"""Time the search, the whole command and matches on this machine. Run it on an idle one."""

import os
import subprocess
import sys
import tempfile
import time
import timeit
from itertools import cycle
from pathlib import Path
from statistics import median

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import naive
import numpy as np

import crib_peg
from crib_peg.inference.belief import infer
from crib_peg.question import read_question
from crib_peg.search.expectimax import search
from crib_peg.search.situation import Situation
from crib_peg.tables.folders import cores
from crib_peg.tables.library import open_tables

COMMAND = [sys.executable, "-m", "crib_peg"]
EXAMPLE = [*COMMAND, "--hand", "A4KK", "--dead", "9Q", "--cut", "5"]
BARE = "import numba\n@numba.njit(cache=True)\ndef f(x): return x + 1\nf(1)\n"
# A child starts with its parent's peak memory, so a small process stands between.
MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], capture_output=True)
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
        lead = milliseconds(
            lambda b=boards: crib_peg.advise("A49K", dead="9Q", cut="5", score=next(b))
        )
        discard = milliseconds(lambda b=boards: crib_peg.discard("A3579K", score=next(b)), 20)
        print(f"for the win, {name}: all of advise() for a lead {lead}; discard {discard}")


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
        for deals in (fewer, 10 * fewer):
            seconds, memory = process([*COMMAND, "match", *players, "--deals", str(deals)])
            print(
                f"match {' '.join(players)}, {deals:,} deals on {cores()} cores: {seconds:.1f} s, "
                f"{deals / seconds:,.0f} a second with start-up, {memory:.0f} MB a process"
            )


if __name__ == "__main__":
    for part in (searches, scores, commands, matches):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
