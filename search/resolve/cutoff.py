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
from crib_peg.search.resolve.continuations import (
    N_CONTINUATIONS,
    continuations,
    write_out,
)
from crib_peg.search.resolve.rollouts import (
    LEAF,
    Focus,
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

_ITERATIONS = 6
_LEGAL = SETS["copies"][HOLDS].T > 0  # [slot, hold]
_CHOICES = (_LEGAL & (_LEGAL.sum(axis=0) > 1)).T  # [hold, slot]: those with a strategy entry
_RANKS, _RESTS = SETS["rank"][HOLDS].T.astype(int), SETS["rest"][HOLDS].T - FIRST[3]  # [slot, hold]
# Two numberings of a hold with one card played: [slot, hold] and [rank, rest], each flattened.
_RANK_AND_REST = np.where(_LEGAL, _RANKS * WIDTHS[3] + _RESTS, 0)  # by [slot, hold]
_SLOT_AND_HOLD = np.flatnonzero(_LEGAL)[np.argsort(_RANK_AND_REST[_LEGAL])]  # by [rank, rest]
_TEMPERATURE = 0.02  # at even chances, a choice that wins this much less is made 1/e as often
_LEAST_SPREAD = 0.05  # the share of that which is left for a hand that is sure to win or lose
_ANY_CARD = 0.3  # the share of the usual choice that is spread over every legal card
_USUAL_CONTINUATIONS = (0.5, 0.25, 0.25)


class _Learner:
    """Smooth fictitious play, for many decisions at once.

    Each choice is made in proportion to its usual share, times the exponential of its mean value.
    So a small error in a value moves a chance only a little, and no sensible card is ruled out.
    """

    def __init__(self, usual: Chances) -> None:
        self._usual = self.current = usual
        self._values = np.zeros(usual.shape, np.float32)
        self._weights = np.full(usual.shape[1:], 1e-30, np.float32)

    def learn(self, values: Chances, weights: Chances, iteration: int) -> None:
        """Each value is a chance to win, times its decision's weight."""
        self._values += iteration * values
        self._weights += iteration * weights
        means = self._values / self._weights
        best = means.max(axis=0)
        # A sampled chance is surer near 0 or 1, so there smaller gaps count.
        spread = np.sqrt((4 * best * (1 - best)).clip(min=_LEAST_SPREAD**2))
        gaps = (means - best) / (np.float32(_TEMPERATURE) * spread)
        self.current = _normalised(self._usual * np.exp(gaps))


def _normalised(weights: Chances) -> Chances:
    shares: Chances = weights / weights.sum(axis=0)
    return shares


class CutOff:
    """The solve of the opening, with the lead still to choose or given as the one action.

    `entries` are the strategies so far. `pairs` is the `size` and the `extra` of `sample_pairs`.
    """

    def __init__(
        self,
        endgame: Endgame,
        actions: Sequence[int],
        entries: Sequence[Bytes],
        pairs: IntPair,
        focus: Focus | None,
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
            _Learner(_first_cards(entries[seat], self._offsets[seat])) for seat in BOTH_SEATS
        ]
        usual = np.empty((N_CONTINUATIONS, len(self._leads), N_RANKS, WIDTHS[3]), np.float32)
        usual.T[:] = _USUAL_CONTINUATIONS
        self._continuation = [_Learner(usual) for _ in BOTH_SEATS]
        with threads() as pool:
            leaves = self._leaves(Subgame(endgame, actions, entries), pairs, focus, pool)
            for iteration, seat in product(range(1, _ITERATIONS + 1), BOTH_SEATS):
                self._iterate(leaves, seat, iteration, pool)

    def write_first_cards(self, entries: Sequence[Bytes]) -> None:
        """Write the solved leads, unless the lead was given, and the solved replies."""
        seats = (DEALER,) if self._lead_is_given else BOTH_SEATS
        for seat in seats:
            steps = (self._first_card[seat].current * FINE_STEPS).round()
            for offset, chances in zip(self._offsets[seat], steps.transpose(1, 2, 0), strict=True):
                entries[seat][offset : offset + _CHOICES.sum()] = chances[_CHOICES]

    def write_the_rest(self, entries: Sequence[Bytes]) -> None:
        """Each hand goes on by its likeliest continuation."""
        table = continuations(self._tables)

        def write(seat: int) -> None:
            chosen = self._continuation[seat].current.argmax(axis=0)
            for (row, lead), reply in product(enumerate(self._leads), range(N_RANKS)):
                cursor = Cursor.reached(table.states, (lead, reply))
                write_out(table, seat, cursor, chosen[row, reply], entries[seat])

        with threads() as pool:
            list(pool.map(write, BOTH_SEATS))

    def _leaves(
        self, subgame: Subgame, sizes: IntPair, focus: Focus | None, pool: ThreadPoolExecutor
    ) -> list[Structs]:
        """The rolled-out leaves of each opening, by lead and then reply."""
        endgame = subgame.endgame
        reaches = list(subgame.root.reaches)
        if self._lead_is_given:
            holds = SETS["plus"][FIRST[3] : FIRST[4], self._leads[0]] - FIRST[4]
            reaches[PONE] = np.bincount(holds, reaches[PONE], N_HOLDS).astype(float)
        order = np.argsort(endgame.counts, kind="stable")
        pairs = sample_pairs(reaches, endgame.deck, order, sizes[0], focus, sizes[1])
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
        sums = np.zeros((*rivals.shape[:2], N_CONTINUATIONS + 1, WIDTHS[3]), np.float32)
        by_opening = (len(leaves), -1, WIDTHS[3])
        opening_rivals, opening_sums = rivals.reshape(by_opening), sums.reshape(by_opening)

        def add(reply: int) -> None:
            for opening in range(reply, len(leaves), N_RANKS):
                add_values(leaves[opening], seat, opening_rivals[opening], opening_sums[opening])

        list(pool.map(add, range(N_RANKS)))
        sums = np.ascontiguousarray(np.moveaxis(sums, 2, 0))
        pone_wins, weights = sums[:-1], sums[-1]
        wins = pone_wins if seat == PONE else weights - pone_wins
        self._continuation[seat].learn(wins, weights, iteration)
        worth = (self._continuation[seat].current * wins).sum(axis=0)
        if seat == DEALER or not self._lead_is_given:
            by_slot = _by_slot(worth, seat) * _LEGAL[:, None]
            self._first_card[seat].learn(by_slot, _by_slot(weights, seat)[0], iteration)


def _by_slot(by_opening: Chances, seat: int) -> Chances:
    """From [lead, reply, rest] to the shape of the seat's first cards."""
    by_card = by_opening.sum(axis=1)[None] if seat == PONE else by_opening
    by_slot: Chances = by_card.reshape(len(by_card), -1).take(_RANK_AND_REST, axis=1)
    return by_slot.swapaxes(0, 1)


def _pairs_by_opening(pairs: Pairs) -> Ints:
    """[lead, reply]: how many of the pairs hold both cards."""
    has_rank = (HOLD_COUNTS > 0).astype(np.int32).T  # [rank, hold]
    rival_has_rank = has_rank.take(pairs.rivals, axis=1)  # [rank, pair]
    running = np.insert(rival_has_rank, 0, 0, axis=1).cumsum(axis=1, dtype=np.int32)
    rivals_with_rank = np.diff(running[:, pairs.starts])  # [rank, pone's hold]
    counts: Ints = has_rank @ rivals_with_rank.T
    return counts


def _first_cards(entries: Bytes, offsets: list[int]) -> Chances:
    """[slot, offset, hold]: the usual chance of each card, with four in hand."""
    weights = np.repeat(_LEGAL.T[None], len(offsets), axis=0).astype(np.float32)
    for row, offset in zip(weights, offsets, strict=True):
        row[_CHOICES] = entries[offset : offset + _CHOICES.sum()]
    stored = _normalised(np.ascontiguousarray(weights.transpose(2, 0, 1)))
    usual: Chances = (1 - _ANY_CARD) * stored + _ANY_CARD * _normalised(
        _LEGAL[:, None].astype("f4")
    )
    return usual
