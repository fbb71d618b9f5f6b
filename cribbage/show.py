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


_by_ranks = cache(rank_points)


def flush_points(*, cut_matches: bool, crib: bool = False) -> int:
    """What four cards of one suit count."""
    if cut_matches:
        return HOLD_SIZE + 1
    return 0 if crib else HOLD_SIZE


def show_points(cards: Sequence[Card], cut: Card, *, crib: bool = False) -> int:
    """The whole count. A card without a suit makes no flush and no nobs."""
    points = _by_ranks(tuple(sorted(card.rank for card in (*cards, cut))))
    suits = {card.suit for card in cards}
    if len(suits) == 1 and None not in suits:
        points += flush_points(cut_matches=cut.suit in suits, crib=crib)
    if cut.suit is not None and Card(JACK, cut.suit) in cards:
        points += NOBS
    return points


def could_count(cards: Sequence[Card], cut: Card, points: int) -> bool:
    """Whether a hand counts so many with some suits, for the cards that have none."""
    choices = [
        [card] if card.suit is not None else [Card(card.rank, suit) for suit in range(COPIES)]
        for card in (*cards, cut)
    ]
    return points == show_points(cards, cut) or any(
        len(set(five)) == len(five) and show_points(five[:-1], five[-1]) == points
        for five in product(*choices)
    )


def _fifteens(ranks: Sequence[int]) -> int:
    sums = [0]
    for rank in ranks:
        sums += [total + VALUES[rank] for total in sums]
    return sums.count(FIFTEEN)


def _run_points(copies: Counter[int]) -> int:
    for low in copies:
        length = 0
        while low - 1 not in copies and low + length in copies:
            length += 1
        if length >= 3:  # five cards have room for one run only
            return length * prod(copies[low + step] for step in range(length))
    return 0
