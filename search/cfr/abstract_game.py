"""The game that is solved: pegging with fixed holds, and with the cut and discards unseen.

Each seat's hold is its best for points, mixed with a little of any four cards. The two holds are
independent but for card removal.
"""

from collections.abc import Collection

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.search.cfr import kernel as w
from crib_peg.search.cfr.passes import Root, make_pass, ordered_ways
from crib_peg.search.endings import all_endings
from crib_peg.system.cores import threads
from crib_peg.tables.builders.states import build_states
from crib_peg.tables.holds import FULL_DECK, HOLD_COUNTS, hold_ways, weigh
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import N_HOLDS, N_RANKS, SETS, Floats, Structs
from crib_peg.tables.strategy import OPENING_LENGTH

ANY_FOUR = 0.001
NO_ENTRIES: w.Entries = np.zeros(0, np.float32)


class AbstractGame:
    """With `ranks`, a small version that has only those in the deck."""

    def __init__(self, tables: Tables, ranks: Collection[int] | None = None) -> None:
        self.states: Structs = tables.states if ranks is None else build_states(ranks)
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
        ways = ordered_ways(FULL_DECK)
        root = Root.at(len(self.states) - 1, list(self.priors / ways), self.deck)
        with threads() as pool:
            values = make_pass(run, root, pool, OPENING_LENGTH)
        values /= ways * self._room[run.seat]
        return values
