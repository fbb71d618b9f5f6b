"""The show: what a hand or crib counts with the cut."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from crib_peg.cribbage.cards import COPIES, HOLD_SIZE, JACK, VALUES, Card
from crib_peg.cribbage.play import FIFTEEN, Combination, pairs_of, run_of, total_points

NOBS = 1
MOST_POINTS = 29
IMPOSSIBLE_POINTS = (19, 25, 26, 27)
NOTHING = 19  # no hand counts it, so players say it for 0


def rank_points(ranks: Sequence[int]) -> int:
    """Fifteens, pairs and runs: all that does not depend on suits."""
    return total_points(_rank_combinations(ranks))


_cached_rank_points = cache(rank_points)


def flush_points(*, cut_matches: bool, crib: bool = False) -> int:
    """What four cards of one suit count."""
    if cut_matches:
        return HOLD_SIZE + 1
    return 0 if crib else HOLD_SIZE


def show_combinations(cards: Sequence[Card], cut: Card, *, crib: bool = False) -> list[Combination]:
    """In the order that they are called. The cut's place is after those of the cards."""
    ranks = [card.rank for card in (*cards, cut)]
    return [*_rank_combinations(ranks), *_suit_combinations(cards, cut, crib=crib)]


def sure_combinations(cards: Sequence[Card]) -> list[Combination]:
    """What cards count before the cut."""
    found = _rank_combinations([card.rank for card in cards])
    if len(cards) == HOLD_SIZE:
        found += _suit_combinations(cards, Card(0), crib=False)  # a cut with no suit adds nothing
    return found


def show_points(cards: Sequence[Card], cut: Card, *, crib: bool = False) -> int:
    """The whole count. A card without a suit makes no flush and no nobs."""
    points = _cached_rank_points(tuple(sorted(card.rank for card in (*cards, cut))))
    return points + total_points(_suit_combinations(cards, cut, crib=crib))


def ways_to_count(
    cards: Sequence[Card], cut: Card, points: int, *, crib: bool = False
) -> Iterator[list[Combination]]:
    """How a hand can count these points, for each choice of the suits that were not given."""
    is_as_given = points == show_points(cards, cut, crib=crib)
    for *hand, suited_cut in [(*cards, cut)] if is_as_given else _with_suits((*cards, cut)):
        if show_points(hand, suited_cut, crib=crib) == points:
            yield show_combinations(hand, suited_cut, crib=crib)


def could_count(cards: Sequence[Card], cut: Card, points: int, *, crib: bool = False) -> bool:
    return next(ways_to_count(cards, cut, points, crib=crib), None) is not None


class Counted(NamedTuple):
    """Other cards of the deal, with their points if they are a hand that has been shown."""

    cards: Sequence[Card]
    points: int | None = None


def possible_counts(
    cards: Sequence[Card], cut: Card, *, crib: bool = False, others: Sequence[Counted] = ()
) -> list[int]:
    """All that a hand may count, by the suits that were not given. The lowest is first."""
    counts: set[int] = set()
    for (suited_cut,) in _with_suits([cut]):
        other_ways = sorted((_ways_to_hold(other, suited_cut) for other in others), key=len)
        for hand in _with_suits(cards):
            points = show_points(hand, suited_cut, crib=crib)
            is_new = points not in counts and suited_cut not in hand
            if is_new and _can_all_be_dealt({*hand, suited_cut}, other_ways):
                counts.add(points)
    if others and not counts:  # an earlier count was wrong, so it shows nothing
        return possible_counts(cards, cut, crib=crib)
    return sorted(counts)


def _ways_to_hold(other: Counted, cut: Card) -> list[frozenset[Card]]:
    ways = {frozenset(hand): hand for hand in _with_suits(other.cards) if cut not in hand}
    return [way for way, hand in ways.items() if other.points in (None, show_points(hand, cut))]


def _can_all_be_dealt(dealt: set[Card], hands: Sequence[list[frozenset[Card]]]) -> bool:
    """Each of `hands` in one of its ways, with no card twice."""
    if not hands:
        return True
    return any(_can_all_be_dealt(dealt | way, hands[1:]) for way in hands[0] if not dealt & way)


def _with_suits(cards: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """Each way to fill in the suits that were not given."""
    ways = ([Card(rank, s) for s in range(COPIES) if suit in (s, None)] for rank, suit in cards)
    for suited in product(*ways):
        if len(set(suited)) == len(suited):
            yield suited


def _rank_combinations(ranks: Sequence[int]) -> list[Combination]:
    places_of: dict[int, list[int]] = {}  # each rank's, lowest rank first
    for place in sorted(range(len(ranks)), key=ranks.__getitem__):
        places_of.setdefault(ranks[place], []).append(place)
    pairs = [pairs_of(places) for places in places_of.values() if len(places) > 1]
    return [*_fifteens(ranks), *pairs, *_runs(places_of)]


def _fifteens(ranks: Sequence[int]) -> Iterator[Combination]:
    values = [VALUES[rank] for rank in ranks]
    for size in range(2, len(ranks) + 1):
        subsets = combinations(range(len(ranks)), size)
        for places, chosen in zip(subsets, combinations(values, size), strict=True):
            if sum(chosen) == FIFTEEN:
                yield Combination("fifteen", 2, places)


def _runs(places_of: dict[int, list[int]]) -> Iterator[Combination]:
    for low in places_of:
        if low - 1 in places_of:  # a run is counted from its lowest rank
            continue
        length = 1
        while low + length in places_of:
            length += 1
        if length >= 3:
            yield from map(run_of, product(*(places_of[low + step] for step in range(length))))


def _suit_combinations(cards: Sequence[Card], cut: Card, *, crib: bool) -> list[Combination]:
    found = []
    suits = {card.suit for card in cards}
    if len(suits) == 1 and None not in suits:
        flush = flush_points(cut_matches=cut.suit in suits, crib=crib)
        if flush:
            found.append(Combination("flush", flush, tuple(range(flush))))
    if cut.suit is not None and Card(JACK, cut.suit) in cards:
        found.append(Combination("nobs", NOBS, (cards.index(Card(JACK, cut.suit)),)))
    return found
