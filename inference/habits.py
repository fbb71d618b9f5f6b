"""How each style picks a card, as tables with a lane for each style.

A style keeps the legal cards of highest *priority*, and picks among them in proportion to their
*appeal*. Priority is a sum, and appeal a product, over a card's rank, points and traits.
"""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, RANKS
from crib_peg.cribbage.traits import Trait
from crib_peg.inference.styles import STYLES
from crib_peg.tables.kernels.lanes import new_rows
from crib_peg.tables.rank_sets import N_RANKS, Floats

_TRAITS = 2 ** len(Trait)

# The tables' first rows, by what indexes them.
BY_RANK = 0
BY_LEAD = BY_RANK + N_RANKS  # in place of BY_RANK when the count is 0
BY_POINTS = BY_LEAD + N_RANKS
BY_TRAITS = BY_POINTS + 16  # more points need a fifth of a rank, where any row will do: no weight
BY_COPIES = BY_TRAITS + _TRAITS  # how many of the rank are in hand
BY_LEAD_COPIES = BY_COPIES + HOLD_SIZE + 1
BY_ENTRY = BY_LEAD_COPIES + HOLD_SIZE + 1  # a byte of the solved strategy: added, not multiplied
_ROWS = BY_ENTRY + 256


class Club(NamedTuple):
    """A practised player, by appeal. benchmarks/fit_people.py fits the first four fields."""

    leads: tuple[float, ...] = (
        0.18,
        0.53,
        1.08,
        0.86,
        0.06,
        0.64,
        0.84,
        0.8,
        0.49,
        0.46,
        0.34,
        0.68,
        1.08,
    )
    lead_from_pair: float = 2.52
    two_points: float = 25.0
    pairs_lead: float = 0.27
    # These are the usual rules of thumb, which no published count covers.
    further_point: float = 2.0
    opens_run: float = 0.35
    gives_ten: float = 0.1
    gives_five: float = 0.7
    ten_on_low: float = 0.4
    higher_rank: float = 1.05  # low cards are kept for the go
    five: float = 0.5  # and fives for a ten-card


class Habits(NamedTuple):
    """Both are [row, style]."""

    priority: Floats
    appeal: Floats


def make_habits(club: Club) -> Habits:
    priority, appeal = new_rows(_ROWS), new_rows(_ROWS)
    appeal[:] = 1
    appeal[BY_COPIES:BY_ENTRY] = np.tile(np.arange(HOLD_SIZE + 1), 2)[:, None]
    lane = STYLES.index
    points, traits = np.arange(BY_TRAITS - BY_POINTS), np.arange(_TRAITS)

    priority[:BY_POINTS, lane("greedy")] = np.tile(np.arange(N_RANKS), 2)
    priority[BY_POINTS:BY_TRAITS, lane("greedy")] = N_RANKS * points

    appeal[:, lane("club")] *= _club_appeal(club)

    appeal[:, lane("aggressive")] *= _club_appeal(club._replace(pairs_lead=1, opens_run=1))
    priority[BY_POINTS:BY_TRAITS, lane("aggressive")] = 2 * points
    eager = 2 * len(points) * (traits & Trait.PAIRS_LEAD > 0) + (traits & Trait.OPENS_RUN > 0)
    priority[BY_TRAITS:BY_COPIES, lane("aggressive")] = eager

    shy = club._replace(pairs_lead=0.05 / club.two_points, opens_run=0.02)
    appeal[:, lane("cautious")] *= _club_appeal(shy)

    appeal[:BY_POINTS, lane("solved")] = 0
    appeal[BY_ENTRY:] = 0
    appeal[BY_ENTRY:, lane("solved")] = np.arange(_ROWS - BY_ENTRY)
    return Habits(priority, appeal)


def _club_appeal(club: Club) -> Floats:
    appeal = np.ones(_ROWS)
    appeal[BY_RANK:BY_LEAD] = club.higher_rank ** np.arange(N_RANKS)
    appeal[BY_RANK + RANKS.index("5")] *= club.five
    appeal[BY_LEAD:BY_POINTS] = club.leads
    extra_points = np.arange(BY_TRAITS - BY_POINTS - 2)
    appeal[BY_POINTS + 2 : BY_TRAITS] = club.two_points * club.further_point**extra_points
    for trait, factor in {
        Trait.PAIRS_LEAD: club.pairs_lead,
        Trait.OPENS_RUN: club.opens_run,
        Trait.GIVES_TEN: club.gives_ten,
        Trait.GIVES_FIVE: club.gives_five,
        Trait.TEN_ON_LOW: club.ten_on_low,
    }.items():
        appeal[BY_TRAITS:BY_COPIES] *= np.where(np.arange(_TRAITS) & trait, factor, 1)
    appeal[BY_LEAD_COPIES + 2 : BY_ENTRY] = club.lead_from_pair
    return appeal


HABITS = make_habits(Club())
