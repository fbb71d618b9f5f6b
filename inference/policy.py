"""The one kernel step that says what a player does: it splits a belief by the action taken.

Weights live in `rows`, an array [row, style]. A belief is a block of rows, one for each rank set
that the player may hold. Its *part* for a card is the belief after that card, times the card's
chance. The first `SCRATCH` rows are this module's own.
"""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, VALUES
from crib_peg.inference import habits
from crib_peg.inference.habits import Habits, habits_of
from crib_peg.inference.styles import EXPERT, STYLES, Opponent
from crib_peg.kernels.jit import as_index, as_int, step
from crib_peg.kernels.lanes import (
    WIDTH,
    Lanes,
    byte_at,
    lane_of,
    larger,
    load,
    pair_sums,
    splat,
    store,
    where_equal,
    where_less,
)
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, WIDTHS, Floats, Struct, Structs
from crib_peg.tables.states import hand_offset
from crib_peg.tables.strategy import NO_PAGES, Pages, address_in, has_pages

# The scratch rows:
_PRIORITY = 0  # by rank
_APPEAL = _PRIORITY + N_RANKS  # by rank
_ODDS = _APPEAL + N_RANKS  # by slot: a card's chance, before dividing by the sum for the hand
SCRATCH = _ODDS + HOLD_SIZE

RANK_ROWS = 2  # enough rows to give each rank a lane

_EXPERT_LANE = STYLES.index(EXPERT)
_TEN = max(VALUES)
_TINY = 1e-300  # in place of 0 as a divisor


class Policy(NamedTuple):
    """All that a kernel needs to know how one seat plays."""

    states: Structs
    sets: Structs
    habits: Habits
    slip: float  # these two are as in `Opponent`
    fallback: float
    strategy: Pages  # the seat's solved entries, or NO_PAGES


def make_policy(tables: Tables, opponent: Opponent, strategy: Pages = NO_PAGES) -> Policy:
    lapses = float(opponent.slip), float(opponent.fallback)
    return Policy(tables.states, SETS, habits_of(tables, opponent.weights), *lapses, strategy)


def as_lanes(by_style: tuple[float, ...]) -> Floats:
    """Pad a figure for each style with zeros, to fill a row."""
    return np.array(by_style + (0.0,) * (WIDTH - len(by_style)))


@step
def index_in_parts(cards: Struct, slot: int, width: int) -> int:
    """Where a hand goes on playing a slot: its rank's part, plus the number of the set left.

    Each part is `width` long. Set numbers do not start at 0, so callers subtract their `FIRST`.
    """
    index: int = cards.rank[slot] * width + cards.rest[slot]
    return index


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
    size, fits = state.left[state.turn], as_index(state.fits)
    source -= FIRST[size]
    target -= FIRST[size - 1]
    width = WIDTHS[size - 1]
    by_ties = habits.BY_TIES if state.count else habits.BY_LEAD_TIES
    # Each hand's entries follow the last one's.
    entry = hand_offset(policy.sets, state, sets[0], address_in(policy.strategy, offset))
    for number in range(sets[0], sets[1]):
        cards: Struct = policy.sets[as_index(number)]
        options = as_int(cards.options[fits])
        weight = load(rows, source + number)
        if options < 1:  # sets ascend, so no later one can play either
            break
        if options == 1:
            store(rows, target + index_in_parts(cards, 0, width), weight)
            continue
        total_odds, legal_cards = _rate_slots(policy, cards, options, (by_ties, entry), rows)
        entry += options
        scale, styled = 1 / total_odds, weight * (1 - policy.slip)
        slipped = weight * policy.slip * (1 / legal_cards)
        for slot in range(HOLD_SIZE):
            if slot < options:
                chance = _with_fallback(policy, load(rows, _ODDS + slot) * scale)
                share = styled * chance + slipped * cards.copies[slot]
                store(rows, target + index_in_parts(cards, slot, width), share)


@step
def split_last_choice(
    policy: Policy, state: Struct, offset: int, rows: Floats, source: int, target: int
) -> None:
    """`split` for a hand of two, where a search spends most of its time.

    With one card left, style no longer matters. So a card's part is summed over styles, and is
    `RANK_ROWS` rows with a lane for each last card. The rows after those are overwritten.
    """
    _rate_ranks(policy, state, rows)
    fits, floor = as_int(state.fits), as_int(policy.sets[state.first].rank[0])
    # Hands come in the order of their numbers, so each one's entries follow the last one's.
    entry = address_in(policy.strategy, offset)
    source += state.first - FIRST[2] - floor  # the hand (low, high) is at row `source + high`
    by_style = target + N_RANKS * RANK_ROWS  # a row for each card and last card
    for low in range(floor, fits):
        after_low = by_style + low * N_RANKS
        low_priority, low_appeal = load(rows, _PRIORITY + low), load(rows, _APPEAL + low)
        for last in range(floor):
            store(rows, after_low + last, splat(0.0))
        store(rows, after_low + low, load(rows, source + low))
        for high in range(low + 1, fits):
            high_priority, high_appeal = load(rows, _PRIORITY + high), load(rows, _APPEAL + high)
            low_odds = where_less(low_priority, high_priority, 0, low_appeal)
            high_odds = where_less(high_priority, low_priority, 0, high_appeal)
            if has_pages(policy.strategy):
                low_odds += _solved_odds(policy, entry)
                high_odds += _solved_odds(policy, entry + 1)
                entry += 2
            chance = _with_fallback(policy, low_odds / (low_odds + high_odds + _TINY))
            weight = load(rows, source + high)
            share = weight * (chance * (1 - policy.slip) + policy.slip * 0.5)  # of the low card
            store(rows, after_low + high, share)
            store(rows, by_style + high * N_RANKS + low, weight - share)
        for high in range(fits, N_RANKS):  # only the low card fits
            store(rows, after_low + high, load(rows, source + high))
        source += N_RANKS - low - 1
    for rank in range(floor, fits):
        _total_by_rank(rows, by_style + rank * N_RANKS, target + rank * RANK_ROWS)


@step
def _total_by_rank(rows: Floats, source: int, target: int) -> None:
    """From a row for each rank to a lane for each, which is quicker than thirteen `total`s."""
    king = pair_sums(pair_sums(load(rows, source + N_RANKS - 1), 0), 0)
    store(rows, target, pair_sums(_halve_four(rows, source), _halve_four(rows, source + 4)))
    store(rows, target + 1, pair_sums(_halve_four(rows, source + 8), king))


@step
def _halve_four(rows: Floats, first: int) -> Lanes:
    """The sum of each half of each of four rows."""
    low = pair_sums(load(rows, first), load(rows, first + 1))
    return pair_sums(low, pair_sums(load(rows, first + 2), load(rows, first + 3)))


@step
def _with_fallback(policy: Policy, chances: Lanes) -> Lanes:
    """Each style's chance of a card, where `solved` may take the expert's card."""
    if policy.fallback <= 0:
        return chances
    # The load also stops the compiler from working this out when there is no fallback.
    fallback = load(policy.habits.appeal, habits.BY_ENTRY + 1) * policy.fallback  # in that one lane
    return chances + fallback * (lane_of(chances, _EXPERT_LANE) - chances)


@step
def _rate_slots(
    policy: Policy, cards: Struct, options: int, starts: tuple[int, int], rows: Floats
) -> tuple[Lanes, int]:
    """Fill in the `_ODDS` rows for a hand. Return their sum, and how many of its cards fit.

    `starts` is the block of the habits for its ties, and its first entry in the strategy.
    """
    by_ties, entry = starts
    top_priority = splat(0.0)
    for slot in range(HOLD_SIZE):  # a fixed length, which the compiler unrolls
        if slot < options:
            top_priority = larger(top_priority, load(rows, _PRIORITY + cards.rank[slot]))
    total_odds, legal_cards = splat(_TINY), 0
    for slot in range(HOLD_SIZE):
        if slot < options:
            rank, copies, ties = cards.rank[slot], cards.copies[slot], as_int(cards.ties[slot])
            appeal = load(rows, _APPEAL + rank) * load(policy.habits.appeal, by_ties + ties)
            odds = where_equal(load(rows, _PRIORITY + rank), top_priority, appeal)
            if has_pages(policy.strategy):
                odds += _solved_odds(policy, entry + slot)
            store(rows, _ODDS + slot, odds)
            total_odds += odds
            legal_cards += copies
    return total_odds, legal_cards


@step
def _solved_odds(policy: Policy, entry: int) -> Lanes:
    """The solved strategy's entry at this address, in the lane of the style that follows it."""
    return load(policy.habits.appeal, habits.BY_ENTRY + byte_at(entry))


@step
def _rate_ranks(policy: Policy, state: Struct, rows: Floats) -> None:
    """Fill in the `_PRIORITY` and `_APPEAL` rows of each rank that fits."""
    priorities, appeals = policy.habits
    first_rank_row = habits.BY_RANK if state.count else habits.BY_LEAD
    for rank in range(state.fits):
        by_rank = first_rank_row + rank
        by_points = habits.BY_POINTS + state.points[rank]
        by_traits = habits.BY_TRAITS + state.traits[rank]
        priority = (
            load(priorities, by_rank) + load(priorities, by_points) + load(priorities, by_traits)
        )
        store(rows, _PRIORITY + rank, priority)
        appeal = load(appeals, by_rank) * load(appeals, by_points) * load(appeals, by_traits)
        made = state.count + min(rank + 1, _TEN) if state.count else 0
        store(rows, _APPEAL + rank, appeal * load(appeals, habits.BY_COUNT + made))
