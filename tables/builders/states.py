"""Build the state table, by playing out every history under the rules."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE, VALUES
from crib_peg.cribbage.play import GO, LIMIT, IntPair, PlayState, pair_length, with_seat
from crib_peg.cribbage.traits import card_traits
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, Structs, first_from
from crib_peg.tables.states import N_ACTIONS, NONE, STATE


class _Row(NamedTuple):
    """The fields of `STATE`, in order, but for `span`."""

    child: tuple[int, ...]
    points: tuple[int, ...]
    turn: int
    left: IntPair
    total: int  # the count
    fits: int
    traits: tuple[int, ...]
    first: int
    entries: int


def build_states(ranks: Collection[int] = range(N_RANKS)) -> Structs:
    """The table for a deck of these ranks."""
    numbers: dict[_Row, int] = {}
    spans: list[IntPair] = []  # by number

    @cache
    def visit(play: PlayState) -> int:
        children, points = [NONE] * N_ACTIONS, [0] * N_ACTIONS
        for action in (*ranks, GO):
            if play.allows(action):
                after, scorer, pegged = play.after(action)
                children[action] = visit(_canonical(after))
                points[action] = pegged if scorer == play.turn else -pegged
        row = _make_row(play, children, points)
        if row not in numbers:
            numbers[row] = len(numbers)
            spans.append(_span(row, spans))
        return numbers[row]

    visit(PlayState())
    return np.array([(*row, span) for row, span in zip(numbers, spans, strict=True)], STATE)


def _make_row(play: PlayState, children: list[int], points: list[int]) -> _Row:
    size = play.left[play.turn]
    fits = sum(play.fits(rank) for rank in range(N_RANKS))
    first = first_from(size, play.floor[play.turn])
    entries = int(SETS["before"][FIRST[size + 1], fits] - SETS["before"][first, fits])
    traits = [0] * N_RANKS
    if size > 1:
        traits[:fits] = [card_traits(play, rank) for rank in range(fits)]
    return _Row(
        tuple(children),
        tuple(points),
        play.turn,
        play.left,
        play.total,
        fits,
        tuple(traits),
        first,
        entries,
    )


def _span(row: _Row, spans: list[IntPair]) -> IntPair:
    """Each seat's strategy entries at a state and below it."""
    span = [0, 0]
    span[row.turn] = row.entries
    for child in row.child:
        if child != NONE:
            span[PONE] += spans[child][PONE]
            span[DEALER] += spans[child][DEALER]
    return span[PONE], span[DEALER]


def _canonical(play: PlayState) -> PlayState:
    """The state without the cards that can no longer score, or gos that can no longer matter."""
    if play.over:
        return PlayState(left=(0, 0))
    is_forced = max(play.left) < 2
    floor = play.floor
    for seat in (PONE, DEALER):
        if is_forced or play.left[seat] == 0:
            floor = with_seat(floor, seat, 0)
    pile = _live_cards(play.pile, play.total, sum(play.left))
    return play._replace(pile=pile, floor=floor)


@cache
def _live_cards(pile: tuple[int, ...], total: int, to_come: int) -> tuple[int, ...]:
    """The end of the pile that could yet be part of a pair or a run."""
    if pair_length(pile) > 1:
        return pile[-pair_length(pile) :]
    for length in range(len(pile), 1, -1):
        ranks = set(pile[-length:])
        gaps = [VALUES[rank] for rank in range(min(ranks), max(ranks)) if rank not in ranks]
        if len(ranks) == length and len(gaps) <= to_come and total + sum(gaps) <= LIMIT:
            return pile[-length:]
    return pile[-1:]
