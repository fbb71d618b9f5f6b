"""Call `walk`, sharing its subtrees among the cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from crib_peg.kernels.lanes import WIDTH
from crib_peg.search.cfr.kernel import (
    ADD_PLAN,
    CARRY_REACH,
    FRAME,
    LEARN,
    MOST_CELLS,
    MOST_FRAMES,
    Pass,
    WalkMemory,
    walk,
)
from crib_peg.tables.rank_sets import N_HOLDS, N_RANKS, WIDTHS, Floats, Ints, Structs
from crib_peg.tables.strategy import OPENING_LENGTH

# Where the root's vectors are in `cells`.
_ROOT_REACHES = (0, N_HOLDS)  # by seat
_ROOT_VALUE = 2 * N_HOLDS
_ROOT_PARTS = 3 * N_HOLDS


class Root(NamedTuple):
    """The public position that a walk starts from."""

    frame: Structs
    reaches: list[Floats]  # by seat
    unseen: Floats

    @classmethod
    def at(cls, state: int, reaches: list[Floats], deck: Ints) -> "Root":
        frame, unseen = np.zeros((), FRAME), np.zeros(2 * WIDTH)
        frame["state"], frame["removal"] = state, 1
        unseen[:N_RANKS] = deck
        return cls(frame, reaches, unseen)


def make_pass(pass_: Pass, root: Root, pool: ThreadPoolExecutor) -> Floats:
    """The walking seat's values, weighted by the other's reach. Each opening goes to the pool."""
    reaches = list(root.reaches)
    reaches[pass_.seat] = np.ones(len(reaches[pass_.seat]))
    root = root._replace(reaches=reaches)
    subtrees = []

    def start(subtree: Root) -> None:
        subtrees.append(pool.submit(_walk_from, pass_, subtree))

    # The first actions are walked twice: to hand out what follows, then to collect it.
    handing_out = pass_
    if pass_.mode in (LEARN, ADD_PLAN):  # these write, and must do so only once
        handing_out = pass_._replace(mode=CARRY_REACH)
    _walk_from(handing_out, root, OPENING_LENGTH, start)
    results = (subtree.result() for subtree in subtrees)
    return _walk_from(pass_, root, OPENING_LENGTH, lambda _: next(results))


def _walk_from(
    pass_: Pass, root: Root, limit: int = 0, beyond: Callable[[Root], Floats | None] | None = None
) -> Floats:
    """Walk a subtree. `beyond`, if given, values all that follows the first `limit` actions."""
    frames = np.zeros(limit + 1 if beyond else MOST_FRAMES, FRAME)
    memory = WalkMemory(frames, np.zeros(MOST_CELLS), root.unseen.copy())
    frames[0] = root.frame
    frames["reach"][0] = _ROOT_REACHES
    frames["value"][0] = _ROOT_VALUE
    frames["parts"][0] = _ROOT_PARTS
    for start, reach in zip(_ROOT_REACHES, root.reaches, strict=True):
        memory.cells[start : start + len(reach)] = reach
    depth = walk(pass_, memory, 0)
    while depth and beyond:
        paused = frames[depth].copy()
        values = beyond(_subtree_root(pass_.states, memory, paused))
        if values is not None:
            start = paused["value"]
            memory.cells[start : start + len(values)] += values
        depth = walk(pass_, memory, depth - 1)
    hands = len(root.reaches[pass_.seat])
    return memory.cells[_ROOT_VALUE : _ROOT_VALUE + hands].copy()


def _subtree_root(states: Structs, memory: WalkMemory, frame: Structs) -> Root:
    """A copy of the position at which a walk has paused."""
    reaches = []
    for start, size in zip(frame["reach"], states[frame["state"]]["left"], strict=True):
        reaches.append(memory.cells[start : start + WIDTHS[size]].copy())
    return Root(frame, reaches, memory.unseen.copy())
