"""The game that is solved: pegging with fixed holds, and with the cut and discards unseen.

Each seat keeps `sound` holds, as the belief assumes. The two holds are independent but for card
removal.
"""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.kernels.lanes import WIDTH
from crib_peg.search.cfr import kernel
from crib_peg.search.cfr.kernel import FRAME, Entries, Pass, WalkMemory, walk
from crib_peg.search.endings import Endings, fill_endings
from crib_peg.system.workers import threads
from crib_peg.tables.builders import build_states
from crib_peg.tables.holds import FULL_DECK, HOLD_COUNTS, hold_ways, ordered_ways, weigh
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import N_HOLDS, N_RANKS, SETS, WIDTHS, Floats, Ints, Structs
from crib_peg.tables.strategy import OPENING_LENGTH

NO_ENTRIES: Entries = np.zeros(0, np.float32)

# Where the root's vectors are in `cells`.
_ROOT_REACHES = (0, N_HOLDS)  # by seat
_ROOT_VALUE = 2 * N_HOLDS
_ROOT_PARTS = 3 * N_HOLDS


class AbstractGame:
    """With `ranks`, a small version that has only those in the deck.

    With `best_holds`, each seat always keeps its best hold for points.
    """

    def __init__(
        self, tables: Tables, ranks: Collection[int] | None = None, *, best_holds: bool = False
    ) -> None:
        self.tables = tables
        self.states: Structs = tables.states if ranks is None else build_states(ranks)
        in_deck = np.isin(range(N_RANKS), list(ranks or range(N_RANKS)))
        self.deck = np.where(in_deck, FULL_DECK, 0)
        self._endings = Endings.new(self.states)
        fill_endings(self._endings, self.states, SETS)
        keeps = tables.holds.best if best_holds else tables.holds.sound
        weights = np.array([weigh(keep, FULL_DECK).sum(axis=0) for keep in keeps])
        weights[:, hold_ways(self.deck) == 0] = 0
        # [seat, hold], before card removal
        self.priors: Floats = weights / weights.sum(axis=1, keepdims=True)
        # [seat, hold]: the weight of all the other's holds beside it
        by_hold = np.array([self.rival_holds(hold).sum(axis=1) for hold in range(N_HOLDS)])
        self._rival_weight = by_hold.T[::-1]  # reversed, so that each seat has the other's row

    def rival_holds(self, hold: int) -> Floats:
        """[seat, hold]: each seat's weights when the other has this hold."""
        remaining = (FULL_DECK - HOLD_COUNTS[hold]).clip(min=0)
        return self.priors * (hold_ways(remaining) / hold_ways(FULL_DECK))

    def hold_chances(self, seat: int) -> Floats:
        weights: Floats = self.priors[seat] * self._rival_weight[seat]
        return weights / float(weights.sum())

    def new_entries(self, seat: int) -> Entries:
        return np.zeros(self.states[-1]["span"][seat], np.float32)

    def new_pass(self, seat: int, mode: int, own: Entries, other: Entries) -> Pass:
        return Pass(
            self.states, SETS, self._endings, seat, mode, own, other, NO_ENTRIES, NO_ENTRIES
        )

    def value(self, pass_: Pass) -> float:
        """The walking seat's payoff a deal."""
        return float(self.hold_values(pass_) @ self.hold_chances(pass_.seat))

    def exploitability(self, pone: Entries, dealer: Entries) -> float:
        """The net points a deal that an exact best response wins, averaged over both seats."""
        rivals = {PONE: dealer, DEALER: pone}
        passes = [
            self.new_pass(seat, kernel.BEST_RESPONSE, NO_ENTRIES, rivals[seat]) for seat in rivals
        ]
        return sum(self.value(pass_) for pass_ in passes) / len(passes)

    def hold_values(self, pass_: Pass) -> Floats:
        """Make the pass, on every core. Return the walking seat's payoff with each hold."""
        ways = ordered_ways(FULL_DECK)
        root = Root.at(len(self.states) - 1, list(self.priors / ways), self.deck)
        with threads() as pool:
            values = make_pass(pass_, root, pool)
        values /= ways * self._rival_weight[pass_.seat]
        return values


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
    if pass_.mode in (kernel.LEARN, kernel.ADD_PLAN):  # these write, and must do so only once
        handing_out = pass_._replace(mode=kernel.CARRY_REACH)
    _walk_from(handing_out, root, OPENING_LENGTH, start)
    results = (subtree.result() for subtree in subtrees)
    return _walk_from(pass_, root, OPENING_LENGTH, lambda _: next(results))


def _walk_from(
    pass_: Pass, root: Root, limit: int = 0, beyond: Callable[[Root], Floats | None] | None = None
) -> Floats:
    """Walk a subtree. `beyond`, if given, values all that follows the first `limit` actions."""
    frames = np.zeros(limit + 1 if beyond else kernel.MOST_FRAMES, FRAME)
    memory = WalkMemory(frames, np.zeros(kernel.MOST_CELLS), root.unseen.copy())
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
