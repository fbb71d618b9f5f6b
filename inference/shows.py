"""The distributions of the three shows. Each gives the chance of every score from 0 to 29."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from crib_peg.cribbage.cards import COPIES, HOLD_SIZE, JACK, Card
from crib_peg.cribbage.show import MOST_POINTS, NOBS, flush_points, show_points
from crib_peg.inference.prior import dealt_flush, suit_chances
from crib_peg.tables.holds import HOLD_COUNTS
from crib_peg.tables.rank_sets import DISCARDS, FIRST, MEMBERS, N_HOLDS, SETS, Floats, Ints

COUNTS_TO = MOST_POINTS + 1
_FOUR_FLUSH = flush_points(cut_matches=False)
_FIVE_FLUSH = flush_points(cut_matches=True)
EXTRAS = (0, NOBS, _FOUR_FLUSH, _FIVE_FLUSH, _FIVE_FLUSH + NOBS)  # what suits can add to a hand


def own_distribution(hand: Sequence[Card], cut: Card, known: Sequence[Card]) -> Floats:
    """The distribution of my hand's show.

    Suits that were not given fall at random for nobs. They never make a flush, since a player who
    had one would have given them.
    """
    unsuited_jacks = hand.count(Card(JACK))
    distribution = np.zeros(COUNTS_TO)
    for suit, chance in enumerate(_own_suit(cut, tuple(known))):
        suited_cut = Card(cut.rank, suit)
        points = show_points(hand, suited_cut)
        nobs = _nobs(unsuited_jacks, suited_cut, known)
        distribution[points] += chance * (1 - nobs)
        distribution[min(points + NOBS, MOST_POINTS)] += chance * nobs
    return distribution


def extra_chances(
    flush: Floats, cut: Card, known: Sequence[Card], theirs: Sequence[Card]
) -> Floats:
    """[hold, extra]: the chance that suits add each of EXTRAS to their hand.

    `flush` is each hold's chance of being a flush, given that they chose to keep it. The chances
    named `dealt_` are those of the cards as they fall, before that choice.
    """
    cut_suits = np.array(_own_suit(cut, (*known, *theirs)))
    by_suit = dealt_flush(known, theirs)
    dealt_any_flush = by_suit.sum(axis=1)
    # A hold with a card of the cut's rank cannot be all in the cut's suit.
    dealt_five_flush = np.where(HOLD_COUNTS[:, cut.rank] == 0, by_suit @ cut_suits, 0.0)
    five_flush = flush * dealt_five_flush / dealt_any_flush.clip(min=1e-300)

    # A five-card flush with a jack in hand always has nobs, and a four-card flush never has.
    has_jack = HOLD_COUNTS[:, JACK] > 0
    dealt_nobs = _dealt_nobs(cut, cut_suits, known, theirs)
    only_nobs = dealt_nobs - np.where(has_jack, dealt_five_flush, 0.0)
    only_nobs *= (1 - flush) / (1 - dealt_any_flush).clip(min=1e-9)

    chances = [
        1 - flush - only_nobs,
        only_nobs,
        flush - five_flush,
        np.where(has_jack, 0.0, five_flush),
        np.where(has_jack, five_flush, 0.0),
    ]
    return np.stack(chances, axis=1).clip(min=0)


def _dealt_nobs(
    cut: Card, cut_suits: Floats, known: Sequence[Card], theirs: Sequence[Card]
) -> Floats:
    """[hold]: the chance that it was dealt with the jack of the cut's suit."""
    nobs = np.zeros(N_HOLDS)
    if cut.rank == JACK:
        return nobs
    seen_jacks = [card for card in theirs if card.rank == JACK and card.suit is not None]
    other_jacks = (HOLD_COUNTS[:, JACK] - len(seen_jacks)).clip(min=0)
    for suit, chance in enumerate(cut_suits):
        if Card(JACK, suit) in seen_jacks:
            nobs += chance
        else:
            per_jack = _nobs(1, Card(cut.rank, suit), [*known, *seen_jacks])
            nobs += chance * (other_jacks * per_jack)
    return nobs.clip(max=1)


def their_distribution(weights: Floats, rank_points: Ints, extras: Floats) -> Floats:
    """The distribution of their hand's show.

    The arguments are by hold: its weight, its points without suits, and its `extra_chances`.
    """
    points = (rank_points[:, None] + EXTRAS).clip(max=MOST_POINTS)
    distribution = _histogram(points, weights[:, None] * extras)
    return distribution / float(distribution.sum())


def crib_distribution(counts: Ints, mine: Floats, theirs: Floats, cut: int, nobs: Floats) -> Floats:
    """The distribution of the crib's show, leaving out its rare flush.

    `counts` is each hold's points with this cut, without suits. `mine` and `theirs` are each
    player's chance of each discard, and `nobs` is from `crib_nobs`.
    """
    my_discards = np.flatnonzero(mine)
    points = counts[_CRIBS[my_discards]]  # [my discard, theirs], as are the two below
    weights = np.outer(mine[my_discards], theirs)
    with_nobs = np.zeros(weights.shape)
    if cut != JACK:
        per_my_jack, per_their_jack = nobs
        with_nobs = (per_my_jack * _JACKS[my_discards, None] + per_their_jack * _JACKS).clip(max=1)
    distribution = _histogram(points, weights * (1 - with_nobs))
    distribution[NOBS:] += _histogram(points, weights * with_nobs)[:-NOBS]
    return distribution / float(distribution.sum())


def crib_nobs(dead: Sequence[Card], cut: Card, known: Sequence[Card]) -> Floats:
    """The chance that a jack which I discarded is nobs, and the chance that one of theirs is."""
    my_jacks = [card for card in dead if card.rank == JACK]
    if not my_jacks:  # my discards may not have been given
        my_jacks = [Card(JACK)]
    mine = theirs = 0.0
    for suit, chance in enumerate(_own_suit(cut, tuple(known))):
        per_unsuited = _nobs(1, Card(cut.rank, suit), known)
        matching = my_jacks.count(Card(JACK, suit)) + my_jacks.count(Card(JACK)) * per_unsuited
        mine += chance * matching
        theirs += chance * per_unsuited
    return np.array([mine / len(my_jacks), theirs])


def _histogram(points: Ints, weights: Floats) -> Floats:
    """The total weight at each score, from two arrays of one shape."""
    return np.bincount(points.ravel(), weights.ravel(), COUNTS_TO).astype(float, copy=False)


@lru_cache(maxsize=16)
def _own_suit(card: Card, known: tuple[Card, ...]) -> tuple[float, ...]:
    """The chance of each suit for a card that I can see."""
    return tuple(suit_chances(known, [card])[card.rank].tolist())


def _nobs(jacks: int, cut: Card, known: Sequence[Card]) -> float:
    """The chance that one of this many jacks, whose suits are unknown, has the cut's suit."""
    placed = {card for card in known if card.rank == JACK and card.suit is not None}
    if cut.rank == JACK or Card(JACK, cut.suit) in placed:
        return 0.0
    return jacks / (COPIES - len(placed))


def _cribs() -> Ints:
    """[discard, discard]: the number of the hold that has the same four ranks."""
    low, high = np.array(MEMBERS[DISCARDS]).T
    pairs = np.arange(DISCARDS.start, DISCARDS.stop)[:, None]
    triples = SETS["plus"][pairs, low]
    cribs: Ints = SETS["plus"][triples, high] - FIRST[HOLD_SIZE]
    return cribs


_CRIBS = _cribs()
_JACKS = SETS["counts"][DISCARDS, JACK]  # how many jacks each discard has
