"""The one kernel step that says what a player does: it splits a belief by the action taken.

Weights live in `rows`, an array [row, style]. A belief is a run of rows, one for each rank set that
the player may hold. The first `SCRATCH` rows are this module's own.
"""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.inference import habits as h
from crib_peg.tables.kernels.jit import step
from crib_peg.tables.kernels.lanes import (
    WIDTH,
    Lanes,
    larger,
    load,
    splat,
    store,
    store_one,
    total,
    where_equal,
)
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, WIDTHS, Floats, Struct, Structs
from crib_peg.tables.strategy import Bytes

_PRIORITY, _APPEAL, _PULL = 0, N_RANKS, 2 * N_RANKS
SCRATCH = _PULL + HOLD_SIZE
RANK_ROWS = 2
NO_STRATEGY: Bytes = np.zeros(0, np.uint8)

_TINY = 1e-300  # in place of 0 as a divisor


class Policy(NamedTuple):
    """All that a kernel needs to know how one seat plays."""

    states: Structs
    sets: Structs
    habits: h.Habits
    slips: Floats  # [style]
    strategy: Bytes  # the seat's solved entries, or NO_STRATEGY


def make_policy(
    states: Structs, slip: float, strategy: Bytes = NO_STRATEGY, habits: h.Habits = h.HABITS
) -> Policy:
    return Policy(states, SETS, habits, np.full(WIDTH, float(slip)), strategy)


def as_lanes(by_style: tuple[float, ...]) -> Floats:
    return np.array(by_style + (0.0,) * (WIDTH - len(by_style)))


@step
def in_parts(cards: Struct, slot: int, width: int) -> int:
    """Where a hand goes on playing a slot: its rank's part, plus the number of the set left."""
    place: int = cards.rank[slot] * width + cards.rest[slot]
    return place


@step
def split(
    policy: Policy,
    state: Struct,
    offset: int,
    rows: Floats,
    source: int,
    target: int,
    sets: tuple[int, int],
) -> None:
    """Share the belief at `source` among the mover's cards, for this range of their rank sets.

    From `target` on, each rank has a part, over the sets that it leaves in hand. A go needs none:
    it only moves their `first` set on, and the rows before that are never read or written.
    """
    _rate_ranks(policy, state, rows)
    size, fits = state.left[state.turn], state.fits
    source -= FIRST[size]
    target -= FIRST[size - 1]
    width = WIDTHS[size - 1]
    offset -= policy.sets[state.first].before[fits]
    slip = load(policy.slips, 0)
    for number in range(sets[0], sets[1]):
        cards: Struct = policy.sets[number]
        options = cards.options[fits]
        weight = load(rows, source + number)
        if options == 0:
            break
        if options == 1:
            store(rows, target + in_parts(cards, 0, width), weight)
            continue
        pull, legal = _pull(policy, state, cards, offset + cards.before[fits], rows)
        styled, slipped = weight * (1 - slip) / pull, weight * slip * (1 / legal)
        for slot in range(HOLD_SIZE):
            if slot < options:
                share = styled * load(rows, _PULL + slot) + slipped * cards.copies[slot]
                store(rows, target + in_parts(cards, slot, width), share)


@step
def split_last_choice(
    policy: Policy, state: Struct, offset: int, rows: Floats, source: int, target: int
) -> None:
    """`split` for a hand of two, where a search spends most of its time.

    With one card left, style no longer matters. So a card's part is summed over styles, and is
    `RANK_ROWS` rows with a lane for each last card.
    """
    _rate_ranks(policy, state, rows)
    slip, appeal = load(policy.slips, 0), policy.habits.appeal
    fits, floor = int(state.fits), int(policy.sets[state.first].rank[0])
    source += state.first - FIRST[2] - floor
    for row in range(floor * RANK_ROWS, fits * RANK_ROWS):
        store(rows, target + row, splat(0.0))
    for low in range(floor, fits):
        after_low = target + low * RANK_ROWS
        low_priority, low_appeal = load(rows, _PRIORITY + low), load(rows, _APPEAL + low)
        store_one(rows, after_low, low, total(load(rows, source + low)))
        for high in range(low + 1, fits):
            high_priority = load(rows, _PRIORITY + high)
            top = larger(low_priority, high_priority)
            low_pull = where_equal(low_priority, top, low_appeal)
            high_pull = where_equal(high_priority, top, load(rows, _APPEAL + high))
            if len(policy.strategy):
                low_pull += load(appeal, h.BY_ENTRY + _byte(policy.strategy, offset))
                high_pull += load(appeal, h.BY_ENTRY + _byte(policy.strategy, offset + 1))
                offset += 2
            weight = load(rows, source + high)
            share = weight * (low_pull / (low_pull + high_pull + _TINY) * (1 - slip) + slip * 0.5)
            store_one(rows, after_low, high, total(share))
            store_one(rows, target + high * RANK_ROWS, low, total(weight - share))
        for high in range(fits, N_RANKS):
            store_one(rows, after_low, high, total(load(rows, source + high)))
        source += N_RANKS - low - 1


@step
def _pull(
    policy: Policy, state: Struct, cards: Struct, entry: int, rows: Floats
) -> tuple[Lanes, int]:
    """Note how strongly each legal rank draws each style. Return the sum, and the legal cards."""
    options = cards.options[state.fits]
    top = splat(0.0)
    for slot in range(HOLD_SIZE):  # a fixed length, which the compiler unrolls
        if slot < options:
            top = larger(top, load(rows, _PRIORITY + cards.rank[slot]))
    by_copies = h.BY_COPIES if state.count else h.BY_LEAD_COPIES
    pulls, legal = splat(_TINY), 0
    for slot in range(HOLD_SIZE):
        if slot < options:
            rank, copies = cards.rank[slot], cards.copies[slot]
            appeal = load(rows, _APPEAL + rank) * load(policy.habits.appeal, by_copies + copies)
            pull = where_equal(load(rows, _PRIORITY + rank), top, appeal)
            if len(policy.strategy):
                pull += load(
                    policy.habits.appeal, h.BY_ENTRY + _byte(policy.strategy, entry + slot)
                )
            store(rows, _PULL + slot, pull)
            pulls += pull
            legal += copies
    return pulls, legal


@step
def _byte(strategy: Bytes, entry: int) -> int:
    return np.int64(strategy[np.uint64(entry)])  # type: ignore[return-value]  # unsigned: no wrap-around test


@step
def _rate_ranks(policy: Policy, state: Struct, rows: Floats) -> None:
    priority, appeal = policy.habits
    by_rank = h.BY_RANK if state.count else h.BY_LEAD
    for rank in range(state.fits):
        a, b, c = by_rank + rank, h.BY_POINTS + state.points[rank], h.BY_TRAITS + state.traits[rank]
        store(rows, _PRIORITY + rank, load(priority, a) + load(priority, b) + load(priority, c))
        store(rows, _APPEAL + rank, load(appeal, a) * load(appeal, b) * load(appeal, c))
