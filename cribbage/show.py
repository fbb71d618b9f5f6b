"""The show: what a hand or crib counts with the cut."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod

from crib_peg.cribbage.cards import COPIES, HOLD_SIZE, JACK, VALUES, Card
from crib_peg.cribbage.play import FIFTEEN

NOBS = 1
MOST_POINTS = 29
IMPOSSIBLE_POINTS = (19, 25, 26, 27)


def rank_points(ranks: Sequence[int]) -> int:
    """Fifteens, pairs and runs: all that does not depend on suits."""
    copies = Counter(ranks)
    pairs = sum(n * (n - 1) for n in copies.values())
    return 2 * _fifteens(ranks) + pairs + _run_points(copies)


_cached_rank_points = cache(rank_points)


def flush_points(*, cut_matches: bool, crib: bool = False) -> int:
    """What four cards of one suit count."""
    if cut_matches:
        return HOLD_SIZE + 1
    return 0 if crib else HOLD_SIZE


def show_points(cards: Sequence[Card], cut: Card, *, crib: bool = False) -> int:
    """The whole count. A card without a suit makes no flush and no nobs."""
    points = _cached_rank_points(tuple(sorted(card.rank for card in (*cards, cut))))
    suits = {card.suit for card in cards}
    if len(suits) == 1 and None not in suits:
        points += flush_points(cut_matches=cut.suit in suits, crib=crib)
    if cut.suit is not None and Card(JACK, cut.suit) in cards:
        points += NOBS
    return points


def could_count(cards: Sequence[Card], cut: Card, points: int) -> bool:
    """Whether a hand can count these points, with some choice of the suits that were not given."""
    if points == show_points(cards, cut):
        return True
    for five in product(*(_with_each_suit(card) for card in (*cards, cut))):
        *hand, suited_cut = five
        if len(set(five)) == len(five) and show_points(hand, suited_cut) == points:
            return True
    return False


def _with_each_suit(card: Card) -> list[Card]:
    """The cards that this one may be."""
    if card.suit is not None:
        return [card]
    return [Card(card.rank, suit) for suit in range(COPIES)]


def _fifteens(ranks: Sequence[int]) -> int:
    sums = [0]  # the value of every subset of the cards so far
    for rank in ranks:
        sums += [total + VALUES[rank] for total in sums]
    return sums.count(FIFTEEN)


def _run_points(copies: Counter[int]) -> int:
    for low in copies:
        if low - 1 in copies:  # a run is counted from its lowest rank
            continue
        length = 1
        while low + length in copies:
            length += 1
        if length >= 3:  # five cards have room for one run only
            return length * prod(copies[low + step] for step in range(length))
    return 0
