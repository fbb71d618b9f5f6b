"""Solve the lead and the reply, with the tree cut off after them (Brown and Sandholm, 2019).

There each hand picks one of the `continuations` for the rest of the play, not knowing the other's
pick. Arrays have the choice as their first axis: a slot of a hold, or a continuation.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE
from crib_peg.cribbage.play import IntPair
from crib_peg.search.cfr.solver import discounts
from crib_peg.search.resolve.continuations import (
    BALANCED,
    N_CONTINUATIONS,
    continuations,
    write_out,
)
from crib_peg.search.resolve.rollouts import LEAF, Rollouts, add_values, roll_out, sample_pairs
from crib_peg.search.resolve.subgame import Endgame, Subgame
from crib_peg.system.cores import threads
from crib_peg.tables.holds import HOLD_COUNTS, Chances
from crib_peg.tables.rank_sets import FIRST, HOLDS, N_HOLDS, N_RANKS, SETS, WIDTHS, Structs
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import FINE_STEPS, Bytes

_ITERATIONS = 20
_LEGAL = SETS["copies"][HOLDS].T > 0  # [slot, hold]
_CHOICES = (_LEGAL & (_LEGAL.sum(axis=0) > 1)).T  # [hold, slot]: those with a strategy entry
# [slot, hold]: where playing it leads, in an array [rank, rest] that is flattened
_AFTER = (SETS["rank"][HOLDS].T.astype(int) * WIDTHS[3] + SETS["rest"][HOLDS].T - FIRST[3]) * _LEGAL
_BEFORE = np.flatnonzero(_LEGAL)[np.argsort(_AFTER[_LEGAL])]  # and back
_FAINT = 1e-25  # the weight of the starting strategy: it lasts only where nothing is regretted


class _Learner:
    """Discounted regret matching, for many decisions at once."""

    def __init__(self, start: Chances, legal: Chances) -> None:
        self._legal, self._start = legal, _shares(start)
        self._regrets, self.average = np.zeros((2, *start.shape), np.float32)
        self.now = self._start

    def learn(self, values: Chances, reach: Chances | float, iteration: int) -> Chances:
        """Return what each decision is worth as it was played."""
        positive, negative, weight = map(np.float32, discounts(iteration))
        worth: Chances = (self.now * values).sum(axis=0)
        self.average += weight * (reach + np.float32(1e-6)) * self.now
        self._regrets += (values - worth) * self._legal
        self._regrets *= np.where(self._regrets > 0, positive, negative)
        self.now = _shares(self._regrets.clip(min=0) + np.float32(_FAINT) * self._start)
        return worth


def _shares(weights: Chances) -> Chances:
    shares: Chances = weights / weights.sum(axis=0)
    return shares


class CutOff:
    """From the lead, or given it. `entries` are the strategies so far."""

    def __init__(
        self,
        endgame: Endgame,
        actions: Sequence[int],
        entries: Sequence[Bytes],
        pairs: int,
        focus: IntPair | None,
    ) -> None:
        self._tables, self._given = endgame.tables, bool(actions)
        self._leads = list(actions or range(N_RANKS))
        states = self._tables.states
        self._offsets = [
            [0],
            [Cursor.reached(states, [lead]).offsets[DEALER] for lead in self._leads],
        ]
        # The first cards are [slot, hold] for pone, and [slot, lead, hold] for the dealer.
        self._first = [
            _Learner(_first_cards(entries[seat], self._offsets[seat]), _LEGAL[:, None].astype("f4"))
            for seat in BOTH_SEATS
        ]
        start = np.zeros((N_CONTINUATIONS, len(self._leads), N_RANKS, WIDTHS[3]), np.float32)
        start[BALANCED] = 1
        self._later = [_Learner(start, np.ones(1, np.float32)) for _ in BOTH_SEATS]
        with threads() as pool:
            leaves = self._leaves(endgame, Subgame(endgame, actions, entries), pairs, focus, pool)
            for iteration, seat in product(range(1, _ITERATIONS + 1), BOTH_SEATS):
                self._iterate(leaves, seat, iteration, pool)

    def write_first_cards(self, entries: Sequence[Bytes]) -> None:
        for seat in BOTH_SEATS[self._given :]:
            steps = (_shares(self._first[seat].average) * FINE_STEPS).round()
            for offset, chances in zip(self._offsets[seat], steps.transpose(1, 2, 0), strict=True):
                entries[seat][offset : offset + _CHOICES.sum()] = chances[_CHOICES]

    def write_the_rest(self, entries: Sequence[Bytes]) -> None:
        """Each hand goes on by its likeliest continuation."""
        ways = continuations(self._tables)

        def write(seat: int) -> None:
            chosen = self._later[seat].average.argmax(axis=0)
            for (row, lead), reply in product(enumerate(self._leads), range(N_RANKS)):
                cursor = Cursor.reached(ways.states, (lead, reply))
                write_out(ways, seat, cursor, chosen[row, reply], entries[seat])

        with threads() as pool:
            list(pool.map(write, BOTH_SEATS))

    def _leaves(
        self,
        endgame: Endgame,
        subgame: Subgame,
        size: int,
        focus: IntPair | None,
        pool: ThreadPoolExecutor,
    ) -> list[Structs]:
        """By opening."""
        reaches = list(subgame.root.reaches)
        if self._given:
            holds = SETS["plus"][FIRST[3] : FIRST[4], self._leads[0]] - FIRST[4]
            reaches[PONE] = np.bincount(holds, reaches[PONE], N_HOLDS).astype(float)
        order = np.argsort(endgame.counts, kind="stable")
        pairs = sample_pairs(reaches, endgame.deck, order, size, focus)
        held = (HOLD_COUNTS > 0).astype(np.int32)
        running = np.insert(held.T.take(pairs.rivals, axis=1), 0, 0, axis=1).cumsum(
            axis=1, dtype=np.int32
        )
        counts = held.T @ np.diff(running[:, pairs.starts]).T
        pone, dealer = (self._tables.strategy.need(seat) for seat in BOTH_SEATS)
        game = Rollouts(continuations(self._tables), endgame.payoffs[PONE], (pone, dealer), pairs)
        ends = np.cumsum(counts[self._leads])
        leaves = np.split(np.zeros(ends[-1], LEAF), ends[:-1])  # one block, for large pages
        list(pool.map(partial(roll_out, game), product(self._leads, range(N_RANKS)), leaves))
        return leaves

    def _reach(self, seat: int) -> Chances:
        """[lead, reply, rest]: the chance of the seat's own first card, where either may be 1."""
        if seat == PONE and self._given:
            return np.ones((1, 1, 1), np.float32)
        by_lead = self._first[seat].now.swapaxes(0, 1).reshape(len(self._offsets[seat]), -1)
        chances: Chances = by_lead.take(_BEFORE, axis=1).reshape(-1, N_RANKS, WIDTHS[3])
        return chances.swapaxes(0, 1) if seat == PONE else chances

    def _iterate(
        self, leaves: list[Structs], seat: int, iteration: int, pool: ThreadPoolExecutor
    ) -> None:
        rivals = self._later[1 - seat].now * self._reach(1 - seat)
        rivals = np.ascontiguousarray(np.moveaxis(rivals, 0, 2))
        sums = np.zeros_like(rivals)
        parts = [each.reshape(len(leaves), N_CONTINUATIONS, -1) for each in (rivals, sums)]

        def add(first: int) -> None:
            for opening in range(first, len(leaves), N_RANKS):
                add_values(leaves[opening], seat, parts[0][opening], parts[1][opening])

        list(pool.map(add, range(N_RANKS)))
        values = np.ascontiguousarray(np.moveaxis(sums if seat == PONE else -sums, 2, 0))
        worth = self._later[seat].learn(values, self._reach(seat), iteration)
        if seat == DEALER or not self._given:
            by_card = worth.sum(axis=1)[None] if seat == PONE else worth
            values = by_card.reshape(len(by_card), -1).take(_AFTER, axis=1).swapaxes(0, 1)
            self._first[seat].learn(values, 1.0, iteration)


def _first_cards(entries: Bytes, offsets: list[int]) -> Chances:
    """[slot, offset, hold]: the entries of decisions with four cards in hand."""
    weights = np.repeat(_LEGAL.T[None], len(offsets), axis=0).astype(np.float32)
    for row, offset in zip(weights, offsets, strict=True):
        row[_CHOICES] = entries[offset : offset + _CHOICES.sum()]
    return np.ascontiguousarray(weights.transpose(2, 0, 1))
