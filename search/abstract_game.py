"""The game that is solved: pegging with fixed holds, and with the cut and discards unseen.

Each seat's hold is its best for points, mixed with a little of any four cards. The two holds are
independent but for card removal.
"""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from math import perm

import numpy as np

from crib_peg.cribbage.cards import COPIES, DEALER, PONE
from crib_peg.search import walk as w
from crib_peg.search.endings import all_endings
from crib_peg.tables.folders import cores
from crib_peg.tables.holds import FULL_DECK, HOLD_COUNTS, hold_ways, weigh
from crib_peg.tables.lanes import WIDTH
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import N_HOLDS, N_RANKS, SETS, WIDTHS, Floats, Records
from crib_peg.tables.states import build_states
from crib_peg.tables.strategy import OPENING_LENGTH

ANY_FOUR = 0.001
NO_ENTRIES: w.Entries = np.zeros(0, np.float32)

_ORDERED_WAYS = np.array([perm(COPIES, n) for n in range(COPIES + 1)])[HOLD_COUNTS].prod(axis=1)


class AbstractGame:
    """With `ranks`, a small version that has only those in the deck."""

    def __init__(self, tables: Tables, ranks: Collection[int] | None = None) -> None:
        self.states: Records = tables.states if ranks is None else build_states(ranks)
        self.deck = FULL_DECK * np.isin(range(N_RANKS), list(ranks or range(N_RANKS)))
        self._endings = all_endings(self.states)
        ways = hold_ways(self.deck)
        best = np.array([weigh(keep, FULL_DECK).sum(axis=0) for keep in tables.holds.best])
        best *= ways > 0
        # [seat, hold], before card removal
        self.priors: Floats = (1 - ANY_FOUR) * best / best.sum(axis=1, keepdims=True)
        self.priors += ANY_FOUR * ways / ways.sum()
        # [seat, hold]: the weight of all the other's holds beside it
        self._room = np.array([self.rival_holds(hold).sum(axis=1) for hold in range(N_HOLDS)]).T[
            ::-1
        ]

    def rival_holds(self, hold: int) -> Floats:
        """[seat, hold]: each seat's weights when the other has this hold."""
        spare = (FULL_DECK - HOLD_COUNTS[hold]).clip(min=0)
        return self.priors * (hold_ways(spare) / hold_ways(FULL_DECK))

    def hold_chances(self, seat: int) -> Floats:
        weights: Floats = self.priors[seat] * self._room[seat]
        return weights / float(weights.sum())

    def new_entries(self, seat: int) -> w.Entries:
        return np.zeros(self.states[-1]["span"][seat], np.float32)

    def new_pass(self, seat: int, mode: int, own: w.Entries, other: w.Entries) -> w.Pass:
        return w.Pass(self.states, SETS, self._endings, seat, mode, own, other, NO_ENTRIES)

    def value(self, run: w.Pass) -> float:
        """The walking seat's payoff a deal."""
        return float(self.hold_values(run) @ self.hold_chances(run.seat))

    def exploitability(self, pone: w.Entries, dealer: w.Entries) -> float:
        """The net points a deal that an exact best response wins, averaged over both seats."""
        rivals = {PONE: dealer, DEALER: pone}
        runs = [self.new_pass(seat, w.RESPOND, NO_ENTRIES, rivals[seat]) for seat in rivals]
        return sum(self.value(run) for run in runs) / len(runs)

    def hold_values(self, run: w.Pass) -> Floats:
        """Make the pass, on every core. Return the walking seat's payoff with each hold."""
        reach = np.ones((2, N_HOLDS))
        reach[1 - run.seat] = self.priors[1 - run.seat] / _ORDERED_WAYS
        unseen = np.zeros(2 * WIDTH)
        unseen[:N_RANKS] = self.deck
        root = np.zeros((), w.FRAME)
        root["state"], root["removal"] = len(self.states) - 1, 1
        pool = ThreadPoolExecutor(cores())
        try:
            subtrees = []

            def start(frame: Records, reaches: list[Floats], unseen: Floats) -> None:
                subtrees.append(pool.submit(_walk_from, run, frame, reaches, unseen))

            # The first two cards are walked twice: to hand out what follows, then to collect it.
            looking = run._replace(mode=w.SPREAD) if run.mode == w.LEARN else run
            _walk_from(looking, root, list(reach), unseen, start)
            results = (subtree.result() for subtree in subtrees)
            values = _walk_from(run, root, list(reach), unseen, lambda *_: next(results))
        finally:
            pool.shutdown(cancel_futures=True)
        return values / (_ORDERED_WAYS * self._room[run.seat])  # type: ignore[no-any-return]


def _walk_from(
    run: w.Pass,
    frame: Records,
    reaches: list[Floats],
    unseen: Floats,
    after_opening: Callable[[Records, list[Floats], Floats], Floats | None] | None = None,
) -> Floats:
    """Walk a subtree. `after_opening`, if given, values all that follows the first two cards."""
    frames = np.zeros(OPENING_LENGTH + 1 if after_opening else w.MOST_FRAMES, w.FRAME)
    space = w.Space(frames, np.zeros(w.MOST_CELLS), unseen.copy())
    frames[0] = frame
    frames["reach"][0], frames["value"][0] = (0, N_HOLDS), 2 * N_HOLDS
    frames["parts"][0] = 3 * N_HOLDS
    for start, reach in zip(frames["reach"][0], reaches, strict=True):
        space.cells[start : start + len(reach)] = reach
    depth = w.walk(run, space, 0)
    while depth and after_opening:
        paused = frames[depth].copy()
        widths = [WIDTHS[size] for size in run.states[paused["state"]]["left"]]
        vectors = [
            space.cells[at:][:n].copy() for at, n in zip(paused["reach"], widths, strict=True)
        ]
        values = after_opening(paused, vectors, space.unseen.copy())
        if values is not None:
            space.cells[paused["value"] :][: len(values)] += values
        depth = w.walk(run, space, depth - 1)
    return space.cells[2 * N_HOLDS :][: len(reaches[run.seat])].copy()
