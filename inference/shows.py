"""The distributions of the three shows. Each gives the chance of every score from 0 to 29."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import COPIES, DISCARD_SIZE, HOLD_SIZE, JACK, Card, Cards
from crib_peg.cribbage.show import MOST_POINTS, NOBS, flush_points, show_points
from crib_peg.inference.prior import dealt_flush, suit_chances, with_suits
from crib_peg.tables.holds import FLUSH, HOLD_COUNTS, PLAIN
from crib_peg.tables.rank_sets import DISCARDS, FIRST, MEMBERS, SETS, Floats, Ints, set_number

COUNTS_TO = MOST_POINTS + 1
_FOUR_FLUSH = flush_points(cut_matches=False)
_FIVE_FLUSH = flush_points(cut_matches=True)
EXTRAS = (0, NOBS, _FOUR_FLUSH, _FIVE_FLUSH, _FIVE_FLUSH + NOBS)  # what suits can add to a hand
_JACKS_HELD = HOLD_COUNTS[:, JACK].astype(float)  # [hold]
_HAS_JACK = np.minimum(_JACKS_HELD, 1)
_LACKS = (HOLD_COUNTS.T == 0).astype(float, order="C")  # [rank, hold]


def own_distribution(hand: Sequence[Card], cut: Card, known: Sequence[Card]) -> Floats:
    """The distribution of my hand's show.

    Suits that were not given fall at random for nobs. They never make a flush, since a player who
    had one would have given them.
    """
    return _own_distribution(tuple(hand), cut, with_suits(known))


@lru_cache(maxsize=8)
def _own_distribution(hand: Cards, cut: Card, known: Cards) -> Floats:
    rank_points = np.array([[show_points([Card(card.rank) for card in hand], Card(cut.rank))]])
    distribution: Floats = own_distributions([hand], rank_points, (cut,), known)[0, 0]
    distribution.flags.writeable = False
    return distribution


def own_distributions(
    hands: Sequence[Cards], rank_points: Ints, cuts: Cards, known: Sequence[Card]
) -> Floats:
    """[hand, cut, points]: each `own_distribution`. `rank_points` is [hand, cut], without suits."""
    cut_suits, per_jack = _cut_suits(cuts, with_suits(known))
    suit_points = np.array([[_suit_points(hand, suit) for suit in range(COPIES)] for hand in hands])
    unsuited_jacks = np.array([hand.count(Card(JACK)) for hand in hands])
    points = rank_points[:, :, None] + suit_points[:, None]  # [hand, cut, its suit], as is `nobs`
    nobs = unsuited_jacks[:, None, None] * per_jack
    return _with_nobs(points, cut_suits * (1 - nobs), cut_suits * nobs)


def _suit_points(hand: Cards, suit: int) -> int:
    """What the suits that were given count, with a cut of this suit."""
    points = NOBS if Card(JACK, suit) in hand else 0
    suits = {card.suit for card in hand}
    if len(suits) == 1 and None not in suits:
        points += flush_points(cut_matches=suit in suits)
    return points


def extra_chances(
    flush: Floats, cut: Card, known: Sequence[Card], theirs: Sequence[Card]
) -> Floats:
    """[hold, extra]: the chance that suits add each of EXTRAS to their hand.

    `flush` is each hold's chance of being a flush, given that they chose to keep it.
    """
    shares = _suit_shares((cut,), with_suits(known), with_suits(theirs))
    extras = _extras(1 - flush, flush, shares)
    return np.stack([each.ravel() for each in extras], axis=1)


def their_distributions(
    weights: Floats, rank_points: Ints, cuts: Cards, known: Sequence[Card]
) -> Floats:
    """[cut, points]: their hand's show, before the play.

    `weights` is [PLAIN or FLUSH, cut, hold], and `rank_points` is [cut, hold], without suits.
    """
    extras = _extras(weights[PLAIN], weights[FLUSH], _suit_shares(cuts, with_suits(known), ()))
    width = COUNTS_TO + max(EXTRAS)
    cells = (rank_points + width * np.arange(len(cuts))[:, None]).ravel()
    totals = np.zeros(len(cuts) * width)
    for extra, weight in zip(EXTRAS, extras, strict=True):
        totals[extra:] += np.bincount(cells, weight.ravel(), len(totals) - extra)
    distributions = totals.reshape(-1, width)[:, :COUNTS_TO]
    normalised: Floats = distributions / distributions.sum(axis=1, keepdims=True)
    return normalised


class _SuitShares(NamedTuple):
    """Both are [cut, hold]."""

    five_flush: Floats  # of its flushes, those in the cut's suit
    nobs: Floats  # of its plain hands, those with nobs


def _extras(plain: Floats, flush: Floats, shares: _SuitShares) -> list[Floats]:
    """Share the weights of plain hands and of flushes among EXTRAS. Each part is [cut, hold]."""
    nobs, five_flush = plain * shares.nobs, flush * shares.five_flush
    # A five-card flush with a jack in hand always has nobs, and a four-card flush never has.
    with_jack = five_flush * _HAS_JACK
    return [plain - nobs, nobs, flush - five_flush, five_flush - with_jack, with_jack]


@lru_cache(maxsize=8)
def _suit_shares(cuts: Cards, known: Cards, theirs: Cards) -> _SuitShares:
    """From the cards as they fall. `known` and `theirs` need only be those with suits."""
    cut_suits, per_jack = _cut_suits(cuts, known + theirs)
    by_suit = dealt_flush(known, theirs)
    any_flush = by_suit.sum(axis=0)
    # A hold with a card of the cut's rank cannot be all in the cut's suit.
    five_flush = (cut_suits @ by_suit) * _LACKS[[cut.rank for cut in cuts]]

    seen_jacks = [card.suit for card in theirs if card.rank == JACK and card.suit is not None]
    other_jacks = np.maximum(_JACKS_HELD - len(seen_jacks), 0)
    nobs = np.outer((cut_suits * per_jack).sum(axis=1), other_jacks)
    if seen_jacks:
        nobs += cut_suits[:, seen_jacks].sum(axis=1, keepdims=True)
    plain_nobs = (nobs - five_flush * _HAS_JACK) / np.maximum(1 - any_flush, 1e-9)
    five_flush /= np.maximum(any_flush, 1e-300)
    return _SuitShares(np.minimum(five_flush, 1), plain_nobs.clip(0, 1))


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


def crib_distributions(
    show: Ints, thrown: Sequence[Cards], theirs: Floats, cuts: Cards, known: Sequence[Card]
) -> Floats:
    """[my discard, cut, points]: each `crib_distribution`, for discards that I know.

    `show` is [hold, cut], without suits, and `theirs` is [cut, their discard].
    """
    mine = [set_number(card.rank for card in cards) - FIRST[DISCARD_SIZE] for cards in thrown]
    points = show[_CRIBS[mine]].swapaxes(1, 2)  # [my discard, cut, theirs], as is `nobs`
    cut_suits, per_jack = _cut_suits(cuts, with_suits(known))
    per_unsuited = (cut_suits * per_jack).sum(axis=1)
    my_nobs = np.zeros((len(thrown), len(cuts)))
    for chances, cards in zip(my_nobs, thrown, strict=True):
        for card in cards:
            if card.rank == JACK:
                chances += per_unsuited if card.suit is None else cut_suits[:, card.suit]
    nobs = np.minimum(my_nobs[:, :, None] + per_unsuited[:, None] * _JACKS, 1)
    theirs = theirs / theirs.sum(axis=1, keepdims=True)
    return _with_nobs(points, theirs * (1 - nobs), theirs * nobs)


def crib_nobs(dead: Sequence[Card], cut: Card, known: Sequence[Card]) -> Floats:
    """The chance that a jack which I discarded is nobs, and the chance that one of theirs is."""
    (cut_suits,), (per_jack,) = _cut_suits((cut,), with_suits(known))
    per_unsuited = cut_suits @ per_jack
    my_suits = [card.suit for card in dead if card.rank == JACK]
    if not my_suits:  # my discards may not have been given
        my_suits = [None]
    mine = sum(per_unsuited if suit is None else cut_suits[suit] for suit in my_suits)
    return np.array([mine / len(my_suits), per_unsuited])


def _with_nobs(points: Ints, without: Floats, with_nobs: Floats) -> Floats:
    """[a, b, points]: distributions, from the points and weights of cases that are [a, b, case]."""
    *shape, _ = points.shape
    width = COUNTS_TO + max(EXTRAS)  # a case with no weight may count more than any hand can
    starts = width * np.arange(shape[0] * shape[1]).reshape(*shape, 1)
    cells, size = (starts + points).ravel(), starts.size * width
    totals = np.bincount(cells, without.ravel(), size)
    totals[NOBS:] += np.bincount(cells, with_nobs.ravel(), size)[:-NOBS]
    return totals.reshape(*shape, width)[:, :, :COUNTS_TO].astype(float)


def _histogram(points: Ints, weights: Floats) -> Floats:
    """The total weight at each score, from two arrays of one shape."""
    return np.bincount(points.ravel(), weights.ravel(), COUNTS_TO).astype(float, copy=False)


@lru_cache(maxsize=16)
def _cut_suits(cuts: Cards, known: Cards) -> tuple[Floats, Floats]:
    """[cut, suit]: the chance of that suit, and that a jack of unknown suit is then nobs."""
    ranks = [cut.rank for cut in cuts]
    chances = suit_chances(known, cuts)[ranks]
    per_jack = np.tile(suit_chances(known, ())[JACK], (len(cuts), 1))
    per_jack[np.equal(ranks, JACK)] = 0
    return chances, per_jack


def _cribs() -> Ints:
    """[discard, discard]: the number of the hold that has the same four ranks."""
    low, high = np.array(MEMBERS[DISCARDS]).T
    pairs = np.arange(DISCARDS.start, DISCARDS.stop)[:, None]
    triples = SETS["plus"][pairs, low]
    cribs: Ints = SETS["plus"][triples, high] - FIRST[HOLD_SIZE]
    return cribs


_CRIBS = _cribs()
_JACKS = SETS["counts"][DISCARDS, JACK]  # how many jacks each discard has
