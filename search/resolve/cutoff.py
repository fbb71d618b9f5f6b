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
from crib_peg.search.resolve.rollouts import (
    LEAF,
    Pairs,
    Rollouts,
    add_values,
    roll_out,
    sample_pairs,
)
from crib_peg.search.resolve.subgame import Endgame, Subgame
from crib_peg.system.cores import threads
from crib_peg.tables.holds import HOLD_COUNTS, Chances
from crib_peg.tables.rank_sets import FIRST, HOLDS, N_HOLDS, N_RANKS, SETS, WIDTHS, Ints, Structs
from crib_peg.tables.states import Cursor
from crib_peg.tables.strategy import FINE_STEPS, Bytes

_ITERATIONS = 20
_LEGAL = SETS["copies"][HOLDS].T > 0  # [slot, hold]
_CHOICES = (_LEGAL & (_LEGAL.sum(axis=0) > 1)).T  # [hold, slot]: those with a strategy entry
_RANKS, _RESTS = SETS["rank"][HOLDS].T.astype(int), SETS["rest"][HOLDS].T - FIRST[3]  # [slot, hold]
# Two numberings of a hold with one card played: [slot, hold] and [rank, rest], each flattened.
_RANK_AND_REST = np.where(_LEGAL, _RANKS * WIDTHS[3] + _RESTS, 0)  # by [slot, hold]
_SLOT_AND_HOLD = np.flatnonzero(_LEGAL)[np.argsort(_RANK_AND_REST[_LEGAL])]  # by [rank, rest]
_START_WEIGHT = 1e-25  # of the starting strategy: it lasts only where nothing is regretted
_UNREACHED = np.float32(1e-6)  # keeps the average sensible at hands that never come here


class _Learner:
    """Discounted regret matching, for many decisions at once."""

    def __init__(self, start: Chances, legal: Chances) -> None:
        self._legal, self._start = legal, _normalised(start)
        self._regrets, self.average = np.zeros((2, *start.shape), np.float32)
        self.current = self._start

    def learn(self, values: Chances, reach: Chances | float, iteration: int) -> Chances:
        """Update the regrets. Return what each decision was worth, as it was played."""
        positive, negative, weight = map(np.float32, discounts(iteration))
        worth: Chances = (self.current * values).sum(axis=0)
        self.average += weight * (reach + _UNREACHED) * self.current
        self._regrets += (values - worth) * self._legal
        self._regrets *= np.where(self._regrets > 0, positive, negative)
        self.current = _normalised(
            self._regrets.clip(min=0) + np.float32(_START_WEIGHT) * self._start
        )
        return worth


def _normalised(weights: Chances) -> Chances:
    shares: Chances = weights / weights.sum(axis=0)
    return shares


class CutOff:
    """The solve of the opening, with the lead still to choose or given as the one action.

    `entries` are the strategies so far. `pairs` and `focus` are as in `sample_pairs`.
    """

    def __init__(
        self,
        endgame: Endgame,
        actions: Sequence[int],
        entries: Sequence[Bytes],
        pairs: int,
        focus: IntPair | None,
    ) -> None:
        self._tables, self._lead_is_given = endgame.tables, bool(actions)
        self._leads = list(actions or range(N_RANKS))
        states = self._tables.states
        self._offsets = [
            [0],
            [Cursor.reached(states, [lead]).offsets[DEALER] for lead in self._leads],
        ]
        # The first cards are [slot, hold] for pone, and [slot, lead, hold] for the dealer.
        self._first_card = [
            _Learner(_first_cards(entries[seat], self._offsets[seat]), _LEGAL[:, None].astype("f4"))
            for seat in BOTH_SEATS
        ]
        start = np.zeros((N_CONTINUATIONS, len(self._leads), N_RANKS, WIDTHS[3]), np.float32)
        start[BALANCED] = 1
        self._continuation = [_Learner(start, np.ones(1, np.float32)) for _ in BOTH_SEATS]
        with threads() as pool:
            leaves = self._leaves(Subgame(endgame, actions, entries), pairs, focus, pool)
            for iteration, seat in product(range(1, _ITERATIONS + 1), BOTH_SEATS):
                self._iterate(leaves, seat, iteration, pool)

    def write_first_cards(self, entries: Sequence[Bytes]) -> None:
        """Write the solved leads, unless the lead was given, and the solved replies."""
        seats = (DEALER,) if self._lead_is_given else BOTH_SEATS
        for seat in seats:
            steps = (_normalised(self._first_card[seat].average) * FINE_STEPS).round()
            for offset, chances in zip(self._offsets[seat], steps.transpose(1, 2, 0), strict=True):
                entries[seat][offset : offset + _CHOICES.sum()] = chances[_CHOICES]

    def write_the_rest(self, entries: Sequence[Bytes]) -> None:
        """Each hand goes on by its likeliest continuation."""
        table = continuations(self._tables)

        def write(seat: int) -> None:
            chosen = self._continuation[seat].average.argmax(axis=0)
            for (row, lead), reply in product(enumerate(self._leads), range(N_RANKS)):
                cursor = Cursor.reached(table.states, (lead, reply))
                write_out(table, seat, cursor, chosen[row, reply], entries[seat])

        with threads() as pool:
            list(pool.map(write, BOTH_SEATS))

    def _leaves(
        self, subgame: Subgame, size: int, focus: IntPair | None, pool: ThreadPoolExecutor
    ) -> list[Structs]:
        """The rolled-out leaves of each opening, by lead and then reply."""
        endgame = subgame.endgame
        reaches = list(subgame.root.reaches)
        if self._lead_is_given:
            holds = SETS["plus"][FIRST[3] : FIRST[4], self._leads[0]] - FIRST[4]
            reaches[PONE] = np.bincount(holds, reaches[PONE], N_HOLDS).astype(float)
        order = np.argsort(endgame.counts, kind="stable")
        pairs = sample_pairs(reaches, endgame.deck, order, size, focus)
        pone, dealer = (self._tables.strategy.need(seat) for seat in BOTH_SEATS)
        game = Rollouts(continuations(self._tables), endgame.payoffs[PONE], (pone, dealer), pairs)
        ends = np.cumsum(_pairs_by_opening(pairs)[self._leads])
        leaves = np.split(np.zeros(ends[-1], LEAF), ends[:-1])  # one block, for large pages
        list(pool.map(partial(roll_out, game), product(self._leads, range(N_RANKS)), leaves))
        return leaves

    def _reach(self, seat: int) -> Chances:
        """[lead, reply, rest]: the chance of the seat's first card. An axis may be 1 long."""
        if seat == PONE and self._lead_is_given:
            return np.ones((1, 1, 1), np.float32)
        by_lead = (
            self._first_card[seat].current.swapaxes(0, 1).reshape(len(self._offsets[seat]), -1)
        )
        chances: Chances = by_lead.take(_SLOT_AND_HOLD, axis=1).reshape(-1, N_RANKS, WIDTHS[3])
        return chances.swapaxes(0, 1) if seat == PONE else chances

    def _iterate(
        self, leaves: list[Structs], seat: int, iteration: int, pool: ThreadPoolExecutor
    ) -> None:
        """Update one seat: its continuations from the leaves, then its first card from those."""
        rivals = self._continuation[1 - seat].current * self._reach(1 - seat)
        rivals = np.ascontiguousarray(np.moveaxis(rivals, 0, 2))
        sums = np.zeros_like(rivals)
        by_opening = (len(leaves), N_CONTINUATIONS, -1)
        opening_rivals, opening_sums = rivals.reshape(by_opening), sums.reshape(by_opening)

        def add(reply: int) -> None:
            for opening in range(reply, len(leaves), N_RANKS):
                add_values(leaves[opening], seat, opening_rivals[opening], opening_sums[opening])

        list(pool.map(add, range(N_RANKS)))
        values = np.ascontiguousarray(np.moveaxis(sums if seat == PONE else -sums, 2, 0))
        worth = self._continuation[seat].learn(values, self._reach(seat), iteration)
        if seat == DEALER or not self._lead_is_given:
            by_card = worth.sum(axis=1)[None] if seat == PONE else worth
            values = by_card.reshape(len(by_card), -1).take(_RANK_AND_REST, axis=1).swapaxes(0, 1)
            self._first_card[seat].learn(values, 1.0, iteration)


def _pairs_by_opening(pairs: Pairs) -> Ints:
    """[lead, reply]: how many of the pairs hold both cards."""
    has_rank = (HOLD_COUNTS > 0).astype(np.int32).T  # [rank, hold]
    rival_has_rank = has_rank.take(pairs.rivals, axis=1)  # [rank, pair]
    running = np.insert(rival_has_rank, 0, 0, axis=1).cumsum(axis=1, dtype=np.int32)
    rivals_with_rank = np.diff(running[:, pairs.starts])  # [rank, pone's hold]
    counts: Ints = has_rank @ rivals_with_rank.T
    return counts


def _first_cards(entries: Bytes, offsets: list[int]) -> Chances:
    """[slot, offset, hold]: the entries of decisions with four cards in hand."""
    weights = np.repeat(_LEGAL.T[None], len(offsets), axis=0).astype(np.float32)
    for row, offset in zip(weights, offsets, strict=True):
        row[_CHOICES] = entries[offset : offset + _CHOICES.sum()]
    return np.ascontiguousarray(weights.transpose(2, 0, 1))
