"""How each style picks a card, as tables with a lane for each style.

A style keeps the legal cards of highest *priority*, and picks among them in proportion to their
*appeal*. Priority is a sum, and appeal a product, over a card's rank, points and traits.
Appeal also heeds the count that it makes, and its ties to the other cards in hand.

Two styles are fitted, as weights for the *features* of a card. A feature has a figure for each row
of the tables, and a card's figure is the sum over its rows. The card's appeal is multiplied by
exp(weights · features). The `expert` starts from `random`, and the `learnt` style from `club`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, RANKS, VALUES
from crib_peg.cribbage.play import ALWAYS_ROOM, FIFTEEN, LIMIT
from crib_peg.cribbage.traits import Partner, Trait
from crib_peg.inference.styles import EXPERT, STYLES
from crib_peg.kernels.lanes import new_rows
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import N_RANKS, TIES, Floats, Ints

_TRAIT_SETS = np.arange(2 ** len(Trait))  # every combination of traits, as bits
# A card can score more only as a fifth of its rank. That has no weight, so any row will do for it.
_POINTS = np.arange(16)
_TIES = np.arange((HOLD_SIZE + 1) * TIES)  # every value of a card's `ties`
_COPIES = _TIES // TIES
_ENTRIES = np.arange(256)  # every value of a byte

# Each table is made of blocks of rows. These are where the blocks start, named for their index.
BY_RANK = 0
BY_LEAD = BY_RANK + N_RANKS  # in place of BY_RANK when the count is 0
BY_POINTS = BY_LEAD + N_RANKS
BY_TRAITS = BY_POINTS + len(_POINTS)
BY_COUNT = BY_TRAITS + len(_TRAIT_SETS)  # that it makes; 0 for a lead
BY_TIES = BY_COUNT + LIMIT + 1
BY_LEAD_TIES = BY_TIES + len(_COPIES)
BY_ENTRY = BY_LEAD_TIES + len(_COPIES)  # a byte of the solved strategy: added, not multiplied
_ROWS = BY_ENTRY + len(_ENTRIES)

_CLUB_LEADS = (0.19, 0.26, 0.55, 1.49, 0.12, 0.4, 0.64, 0.71, 0.47, 0.48, 0.38, 0.76, 1.25)

_LOGS = (-100, 100)  # the bounds on a logarithm of appeal, so that no card's rounds to 0
_ONE_COUNT = 0.5  # narrows the prior on a liking for one count, which is rarer than one for a rank
_PARTNERS = {
    Partner.MAKES_5: "makes 5 with",
    Partner.MAKES_11: "makes 11 with",
    Partner.MAKES_15: "makes 15 with",
    Partner.NEXT: "is next in rank to",
    Partner.NEXT_BUT_ONE: "is two ranks from",
}
_TRAITS = {
    Trait.PAIRS_LEAD: "pairs the lead",
    Trait.OPENS_RUN: "plays into a run",
    Trait.GIVES_TEN: "makes the count 5 or 21",
    Trait.GIVES_FIVE: "makes the count 10",
    Trait.TEN_ON_LOW: "plays a ten-card on a low lead",
}


class Club(NamedTuple):
    """A practised player, as factors of appeal. benchmarks/people.py fits the first five."""

    leads: tuple[float, ...] = _CLUB_LEADS
    lead_from_pair: float = 4.08  # for each of its cards
    lead_makes_five: float = 5.48  # with another card in hand, which makes 15 after a ten-card
    two_points: float = 37.0
    pairs_lead: float = 0.19
    # These are the usual rules of thumb, which no published count covers.
    further_point: float = 2.0
    opens_run: float = 0.35
    gives_ten: float = 0.1
    gives_five: float = 0.7
    ten_on_low: float = 0.4
    higher_rank: float = 1.05  # low cards are kept for the go
    five: float = 0.5  # fives are kept to answer a ten-card


class Habits(NamedTuple):
    """The two tables that define every style. Both are [row, style]."""

    priority: Floats
    appeal: Floats


def make_habits(club: Club) -> Habits:
    """The lanes of the two fitted styles are left as `random`, for `habits_of` to fill in."""
    priority, appeal = new_rows(_ROWS), new_rows(_ROWS)
    lane = STYLES.index

    # Every style starts as `random`, which is as likely to play each legal card.
    appeal[:] = 1
    appeal[BY_TIES:BY_LEAD_TIES] = _COPIES[:, None]
    appeal[BY_LEAD_TIES:BY_ENTRY] = _COPIES[:, None]

    # `greedy` takes the most points, and among equals plays the highest rank.
    greedy = priority[:, lane("greedy")]
    greedy[BY_RANK:BY_LEAD] = greedy[BY_LEAD:BY_POINTS] = np.arange(N_RANKS)
    greedy[BY_POINTS:BY_TRAITS] = N_RANKS * _POINTS

    appeal[:, lane("club")] *= _club_appeal(club)

    fearless = club._replace(pairs_lead=1, opens_run=1)
    appeal[:, lane("aggressive")] *= _club_appeal(fearless)
    # It always pairs the lead. Otherwise it takes the most points, and among equals opens a run.
    aggressive, each_point = priority[:, lane("aggressive")], 2
    aggressive[BY_POINTS:BY_TRAITS] = each_point * _POINTS
    aggressive[_rows_with(Trait.OPENS_RUN)] += 1
    aggressive[_rows_with(Trait.PAIRS_LEAD)] += each_point * len(_POINTS)

    shy = club._replace(pairs_lead=0.05 / club.two_points, opens_run=0.02)
    appeal[:, lane("cautious")] *= _club_appeal(shy)

    # `solved` takes all of its appeal from the strategy's entries, and no other style takes any.
    appeal[BY_RANK:BY_POINTS, lane("solved")] = 0
    appeal[BY_ENTRY:] = 0
    appeal[BY_ENTRY:, lane("solved")] = _ENTRIES
    return Habits(priority, appeal)


def _rows_with(trait: Trait) -> Ints:
    """The rows of the BY_TRAITS block for cards that have this trait."""
    return BY_TRAITS + np.flatnonzero(_TRAIT_SETS & trait)


def _club_appeal(club: Club) -> Floats:
    appeal = np.ones(_ROWS)
    appeal[BY_RANK:BY_LEAD] = club.higher_rank ** np.arange(N_RANKS)
    appeal[BY_RANK + RANKS.index("5")] *= club.five
    appeal[BY_LEAD:BY_POINTS] = club.leads
    extra_points = _POINTS[2:] - 2
    appeal[BY_POINTS + 2 : BY_TRAITS] = club.two_points * club.further_point**extra_points
    for trait, factor in {
        Trait.PAIRS_LEAD: club.pairs_lead,
        Trait.OPENS_RUN: club.opens_run,
        Trait.GIVES_TEN: club.gives_ten,
        Trait.GIVES_FIVE: club.gives_five,
        Trait.TEN_ON_LOW: club.ten_on_low,
    }.items():
        appeal[_rows_with(trait)] *= factor
    appeal[BY_LEAD_TIES + 2 * TIES : BY_ENTRY] = club.lead_from_pair
    appeal[BY_LEAD_TIES + np.flatnonzero(_TIES & Partner.MAKES_5)] *= club.lead_makes_five
    return appeal


class Feature(NamedTuple):
    doing: str  # what a player does who takes the card with most of it, in words
    first_row: int
    figures: Floats  # from that row on. They are larger where a large weight is likelier


def _features() -> list[Feature]:
    ranks, values, counts = np.arange(N_RANKS), np.array(VALUES), np.arange(LIMIT + 1)
    points, traits, ties = _POINTS, _TRAIT_SETS, _TIES
    found = [
        ("takes the most points", BY_POINTS, points),
        ("takes points when it can", BY_POINTS, 2 * (points > 1)),
        ("takes the count past 15", BY_COUNT, counts > FIFTEEN),
        ("takes the count past 21", BY_COUNT, counts > ALWAYS_ROOM),
        ("makes an odd count", BY_COUNT, counts % 2),
        *((doing, BY_TRAITS, traits & trait > 0) for trait, doing in _TRAITS.items()),
        *((f"makes {n}", BY_COUNT, (counts == n) * _ONE_COUNT) for n in range(2, LIMIT + 1)),
    ]
    for verb, by_rank, by_ties in (
        ("plays", BY_RANK, BY_TIES),
        ("leads", BY_LEAD, BY_LEAD_TIES),
    ):
        found += [
            (f"{verb} its highest card", by_rank, ranks / 3),
            (f"{verb} its lowest card", by_rank, -values / 3),
            (f"{verb} a ten-card", by_rank, values == max(VALUES)),
            *((f"{verb} the {RANKS[rank]}", by_rank, ranks == rank) for rank in range(N_RANKS)),
            (f"{verb} from a pair", by_ties, 2 * (ties // TIES > 1)),
            *(
                (f"{verb} a card that {how} another in hand", by_ties, ties & partner > 0)
                for partner, how in _PARTNERS.items()
            ),
        ]
    return [Feature(doing, first, np.asarray(figures, float)) for doing, first, figures in found]


def _by_row() -> Floats:
    table = np.zeros((BY_ENTRY, len(FEATURES)))
    for column, (_, first, figures) in enumerate(FEATURES):
        table[first : first + len(figures), column] = figures
    return table


_CLUB = make_habits(Club()).appeal[:BY_ENTRY, STYLES.index("club")]
CLUB_APPEAL: Floats = np.log(_CLUB.clip(min=1e-9))  # [row of the habits]: its logarithm
FEATURES = _features()
BY_ROW = _by_row()  # [row of the habits, feature]


@lru_cache(maxsize=4)
def habits_of(tables: Tables, learnt: tuple[float, ...] = ()) -> Habits:
    """The habits of every style. `learnt` is the weights of that style, if it has a share."""
    made = make_habits(Club())
    made.appeal[:BY_ENTRY, STYLES.index(EXPERT)] *= np.exp((BY_ROW @ tables.expert).clip(*_LOGS))
    if learnt:
        made.appeal[:BY_ENTRY, len(STYLES)] = np.exp((CLUB_APPEAL + BY_ROW @ learnt).clip(*_LOGS))
    return made
