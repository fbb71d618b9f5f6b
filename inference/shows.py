"""What the three shows may count. A *spread* is the chance of each count, from 0 to 29."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from crib_peg.cribbage.cards import COPIES, HOLD_SIZE, JACK, Card
from crib_peg.cribbage.show import MOST_POINTS, NOBS, flush_points, show_points
from crib_peg.inference.prior import dealt_flush, suit_chances
from crib_peg.tables.holds import HOLD_COUNTS
from crib_peg.tables.rank_sets import DISCARDS, FIRST, MEMBERS, SETS, Floats, Ints

COUNTS_TO = MOST_POINTS + 1
_FOUR, _FIVE = (flush_points(cut_matches=matches) for matches in (False, True))
EXTRAS = (0, NOBS, _FOUR, _FIVE, _FIVE + NOBS)  # what suits can add to a hand


def own_distribution(hand: Sequence[Card], cut: Card, known: Sequence[Card]) -> Floats:
    """My hand. Suits not given fall at random for nobs, but make no flush: I would have said."""
    unsuited = [card for card in hand if card.suit is None]
    spread = np.zeros(COUNTS_TO)
    for suit, chance in enumerate(_own_suit(cut, tuple(known))):
        points = show_points(hand, Card(cut.rank, suit))
        nobs = _nobs(unsuited.count(Card(JACK)), Card(cut.rank, suit), known)
        spread[points] += chance * (1 - nobs)
        spread[min(points + NOBS, COUNTS_TO - 1)] += chance * nobs
    return spread


def extra_chances(
    flush: Floats, cut: Card, known: Sequence[Card], theirs: Sequence[Card]
) -> Floats:
    """[hold, EXTRAS] for their hand, where `flush` is each hold's chance of being one."""
    cut_suits = np.array(_own_suit(cut, (*known, *theirs)))
    by_suit = dealt_flush(known, theirs)
    dealt_as_flush = by_suit.sum(axis=1)
    dealt_five = by_suit @ cut_suits * (HOLD_COUNTS[:, cut.rank] == 0)
    five = flush * dealt_five / dealt_as_flush.clip(min=1e-300)
    jacks = HOLD_COUNTS[:, JACK]
    seen = [card for card in theirs if card.rank == JACK and card.suit is not None]
    nobs = np.zeros(len(flush))
    for suit, chance in enumerate(cut_suits):
        each = _nobs(1, Card(cut.rank, suit), [*known, *seen])
        nobs += chance * (Card(JACK, suit) in seen or (jacks - len(seen)).clip(min=0) * each)
    nobs = nobs.clip(max=1) * (cut.rank != JACK) - dealt_five * (jacks > 0)  # and no flush
    nobs *= (1 - flush) / (1 - dealt_as_flush).clip(min=1e-9)
    chances = [1 - flush - nobs, nobs, flush - five, five * (jacks == 0), five * (jacks > 0)]
    return np.stack(chances, axis=1).clip(min=0)


def their_distribution(weights: Floats, counts: Ints, extras: Floats) -> Floats:
    """Their hand, from each hold's weight, its count without suits, and its `extra_chances`."""
    points = (counts[:, None] + EXTRAS).clip(max=COUNTS_TO - 1)
    spread = np.bincount(points.ravel(), (weights[:, None] * extras).ravel(), COUNTS_TO)
    return spread / float(spread.sum())


def crib_distribution(counts: Ints, mine: Floats, theirs: Floats, cut: int, nobs: Floats) -> Floats:
    """The crib, from each player's chance of each discard. Its rare flush is left out.

    `counts` is each hold's with this cut, and `nobs` the chance for one jack of mine, and theirs.
    """
    rows = np.flatnonzero(mine)
    points, weights = counts[_CRIBS[rows]], np.outer(mine[rows], theirs)
    lucky = (nobs[0] * _JACKS[rows, None] + nobs[1] * _JACKS).clip(max=1) * (cut != JACK)
    spread = np.bincount(points.ravel(), (weights * (1 - lucky)).ravel(), COUNTS_TO)
    spread[NOBS:] += np.bincount(points.ravel(), (weights * lucky).ravel(), COUNTS_TO)[:-NOBS]
    return spread / float(spread.sum())


def crib_nobs(dead: Sequence[Card], cut: Card, known: Sequence[Card]) -> Floats:
    """The `nobs` of `crib_distribution`."""
    jacks = [card for card in dead if card.rank == JACK] or [Card(JACK)]
    mine = theirs = 0.0
    for suit, chance in enumerate(_own_suit(cut, tuple(known))):
        unsuited = _nobs(1, Card(cut.rank, suit), known)
        mine += chance * sum(unsuited if j.suit is None else j.suit == suit for j in jacks)
        theirs += chance * unsuited
    return np.array([mine / len(jacks), theirs])


@lru_cache(maxsize=16)
def _own_suit(card: Card, known: tuple[Card, ...]) -> tuple[float, ...]:
    """The chance of each suit for a card that I can see."""
    return tuple(suit_chances(known, [card])[card.rank].tolist())


def _nobs(jacks: int, cut: Card, known: Sequence[Card]) -> float:
    """The chance that one of so many jacks of unknown suit is the cut's."""
    placed = {card for card in known if card.rank == JACK and card.suit is not None}
    if cut.rank == JACK or Card(JACK, cut.suit) in placed:
        return 0.0
    return jacks / (COPIES - len(placed))


def _cribs() -> Ints:
    low, high = np.array(MEMBERS[DISCARDS]).T
    pairs = np.arange(DISCARDS.start, DISCARDS.stop)[:, None]
    cribs: Ints = SETS["plus"][SETS["plus"][pairs, low], high] - FIRST[HOLD_SIZE]
    return cribs


_CRIBS = _cribs()  # [discard, discard]: the four as a hold
_JACKS = SETS["counts"][DISCARDS, JACK]
