"""The things that score, in the play and in the show. A score is a sum of them."""

from collections.abc import Iterable
from typing import NamedTuple


class Combination(NamedTuple):
    kind: str  # fifteen, thirty_one, pair, run, go, last_card, flush, nobs or heels
    points: int
    places: tuple[int, ...] = ()  # of the cards that make it, among those that were counted


def pairs_of(places: Iterable[int]) -> Combination:
    """Two, three or four cards of a rank: two points for each pair among them."""
    alike = tuple(places)
    return Combination("pair", len(alike) * (len(alike) - 1), alike)


def run_of(places: Iterable[int]) -> Combination:
    """A point for each card."""
    run = tuple(places)
    return Combination("run", len(run), run)


def total_points(combinations: Iterable[Combination]) -> int:
    return sum(each.points for each in combinations)
