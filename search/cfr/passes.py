"""Run `walk` from any public position, sharing its subtrees among the cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import perm
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import COPIES
from crib_peg.search.cfr import kernel as w
from crib_peg.tables.holds import HOLD_COUNTS
from crib_peg.tables.kernels.lanes import WIDTH
from crib_peg.tables.rank_sets import N_HOLDS, N_RANKS, WIDTHS, Floats, Ints, Structs

_ORDERS = np.array([[perm(n, k) for k in range(COPIES + 1)] for n in range(COPIES + 1)], float)


class Root(NamedTuple):
    frame: Structs
    reaches: list[Floats]  # by seat
    unseen: Floats

    @classmethod
    def at(cls, state: int, reaches: list[Floats], deck: Ints) -> "Root":
        frame, unseen = np.zeros((), w.FRAME), np.zeros(2 * WIDTH)
        frame["state"], frame["removal"], unseen[:N_RANKS] = state, 1, deck
        return cls(frame, reaches, unseen)


def ordered_ways(deck: Ints) -> Floats:
    """For each hold, the product of the card-removal factors that `walk` will give its cards."""
    ways: Floats = _ORDERS[deck, HOLD_COUNTS].prod(axis=1)
    return ways


def make_pass(run: w.Pass, root: Root, pool: ThreadPoolExecutor, shared_after: int) -> Floats:
    """The walking seat's values, weighted by the other's reach. The subtrees after so many
    actions go to the pool; with 0, none does."""
    reaches = list(root.reaches)
    reaches[run.seat] = np.ones(len(reaches[run.seat]))
    root = root._replace(reaches=reaches)
    if not shared_after:
        return _walk_from(run, root)
    subtrees = []

    def start(subtree: Root) -> None:
        subtrees.append(pool.submit(_walk_from, run, subtree))

    # The first actions are walked twice: to hand out what follows, then to collect it.
    _walk_from(
        run._replace(mode=w.SPREAD) if run.mode == w.LEARN else run, root, shared_after, start
    )
    results = (subtree.result() for subtree in subtrees)
    return _walk_from(run, root, shared_after, lambda _: next(results))


def _walk_from(
    run: w.Pass, root: Root, limit: int = 0, beyond: Callable[[Root], Floats | None] | None = None
) -> Floats:
    """Walk a subtree. `beyond`, if given, values all that follows the first `limit` actions."""
    frames = np.zeros(limit + 1 if beyond else w.MOST_FRAMES, w.FRAME)
    memory = w.WalkMemory(frames, np.zeros(w.MOST_CELLS), root.unseen.copy())
    frames[0] = root.frame
    frames["reach"][0], frames["value"][0] = (0, N_HOLDS), 2 * N_HOLDS
    frames["parts"][0] = 3 * N_HOLDS
    for start, reach in zip(frames["reach"][0], root.reaches, strict=True):
        memory.cells[start : start + len(reach)] = reach
    depth = w.walk(run, memory, 0)
    while depth and beyond:
        paused = frames[depth].copy()
        widths = [WIDTHS[size] for size in run.states[paused["state"]]["left"]]
        vectors = [
            memory.cells[at:][:n].copy() for at, n in zip(paused["reach"], widths, strict=True)
        ]
        values = beyond(Root(paused, vectors, memory.unseen.copy()))
        if values is not None:
            memory.cells[paused["value"] :][: len(values)] += values
        depth = w.walk(run, memory, depth - 1)
    return memory.cells[2 * N_HOLDS :][: len(root.reaches[run.seat])].copy()
