"""The distributions of the three shows. Each gives the chance of every score from 0 to 29."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import COPIES, DISCARD_SIZE, JACK, Card, Cards
from crib_peg.cribbage.show import MOST_POINTS, NOBS, flush_points, show_points
from crib_peg.inference.prior import dealt_flush, suit_chances, with_suits
from crib_peg.tables.holds import CRIBS, FLUSH, HOLD_COUNTS, PLAIN
from crib_peg.tables.rank_sets import COUNTS, DISCARDS, FIRST, N_DISCARDS, Floats, Ints, set_number

COUNTS_TO = MOST_POINTS + 1
_FOUR_FLUSH = flush_points(cut_matches=False)
_FIVE_FLUSH = flush_points(cut_matches=True)
EXTRAS = (0, NOBS, _FOUR_FLUSH, _FIVE_FLUSH, _FIVE_FLUSH + NOBS)  # what suits can add to a hand
_JACKS_HELD = HOLD_COUNTS[:, JACK].astype(float)  # [hold]
_HAS_JACK = np.minimum(_JACKS_HELD, 1)
_JACKS = COUNTS[DISCARDS, JACK]  # [discard]
_LACKS = (HOLD_COUNTS.T == 0).astype(float, order="C")  # [rank, hold]


def distributions(points: Ints, weights: Iterable[Floats]) -> Floats:
    """[..., points]: the chance of each score, from cases that are [..., case].

    A case counts its `points` and then one of EXTRAS. `weights` has an array for each of those in
    turn, and may stop early.
    """
    shape = points.shape[:-1]
    width = COUNTS_TO + max(EXTRAS)  # a case with no weight may count more than any hand can
    starts = width * np.arange(prod(shape)).reshape(*shape, 1)
    cells, totals = (starts + points).ravel(), np.zeros(starts.size * width)
    for extra, weight in zip(EXTRAS, weights, strict=False):
        totals[extra:] += np.bincount(cells, weight.ravel(), len(totals) - extra)
    by_score = totals.reshape(*shape, width)[..., :COUNTS_TO]
    chances: Floats = by_score / by_score.sum(axis=-1, keepdims=True)
    return chances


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
    return distributions(points, (cut_suits * (1 - nobs), cut_suits * nobs))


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


def hold_distributions(rank_points: Ints, extras: Floats) -> Floats:
    """[hold, points], from each hold's show without suits and its `extra_chances`."""
    chances = np.zeros((len(rank_points), COUNTS_TO + max(EXTRAS)))
    np.put_along_axis(chances, rank_points[:, None] + EXTRAS, extras, axis=1)
    return chances[:, :COUNTS_TO]


def their_distributions(
    weights: Floats, rank_points: Ints, cuts: Cards, known: Sequence[Card]
) -> Floats:
    """[cut, points]: their hand's show, before the play.

    `weights` is [PLAIN or FLUSH, cut, hold], and `rank_points` is [cut, hold], without suits.
    """
    extras = _extras(weights[PLAIN], weights[FLUSH], _suit_shares(cuts, with_suits(known), ()))
    return distributions(rank_points, extras)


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
    """As the cards are dealt. `known` and `theirs` need only be the cards whose suits are given."""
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


def certain_discard(dead: Cards) -> Floats:
    """[discard]: the weights of a player who is known to have thrown these two cards."""
    weights = np.zeros(N_DISCARDS)
    weights[set_number(card.rank for card in dead) - FIRST[DISCARD_SIZE]] = 1
    return weights


def crib_distributions(
    show: Ints, cuts: Cards, discards: tuple[Floats, Floats], dead: Cards = (), known: Cards = ()
) -> Floats:
    """[cut, points]: the crib's show, leaving out its rare flush.

    `show` is [hold, rank of cut], without suits. `discards` is each player's weight for each
    discard: mine, and then theirs, which may be [cut, discard]. `dead` tells the suits of mine.
    """
    mine, theirs = discards
    thrown = np.flatnonzero(mine)
    # These three are [cut, my discard, theirs].
    points = show.T[[cut.rank for cut in cuts]][:, CRIBS[thrown]]
    weights = mine[thrown, None] * theirs[..., None, :]
    nobs = _crib_nobs(thrown, cuts, dead, with_suits(known))
    cases = (len(cuts), -1)
    parts = (weights * (1 - nobs), weights * nobs)
    return distributions(points.reshape(cases), [part.reshape(cases) for part in parts])


def _crib_nobs(thrown: Ints, cuts: Cards, dead: Cards, known: Cards) -> Floats:
    """[cut, my discard among `thrown`, their discard]: the chance that the crib has nobs."""
    cut_suits, per_jack = _cut_suits(cuts, known)
    per_unsuited = (cut_suits * per_jack).sum(axis=1)
    my_suits = [card.suit for card in dead if card.rank == JACK]
    if not my_suits:  # my discards may not have been given
        my_suits = [None]
    by_jack = [per_unsuited if suit is None else cut_suits[:, suit] for suit in my_suits]
    mine = np.outer(np.add.reduce(by_jack) / len(by_jack), _JACKS[thrown])
    nobs: Floats = np.minimum(mine[:, :, None] + np.outer(per_unsuited, _JACKS)[:, None], 1)
    return nobs


@lru_cache(maxsize=16)
def _cut_suits(cuts: Cards, known: Cards) -> tuple[Floats, Floats]:
    """[cut, suit]: the chance of that suit, and that a jack of unknown suit is then nobs."""
    ranks = [cut.rank for cut in cuts]
    chances = suit_chances(known, cuts)[ranks]
    per_jack = np.tile(suit_chances(known, ())[JACK], (len(cuts), 1))
    per_jack[np.equal(ranks, JACK)] = 0
    return chances, per_jack
