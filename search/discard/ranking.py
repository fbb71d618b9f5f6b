"""Value every way to keep four of six cards: hand, crib and pegging together, cut by cut."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import heels_points
from crib_peg.cribbage.cards import DEALER, DISCARD_SIZE, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.prior import dealt_flush, unseen
from crib_peg.inference.shows import (
    COUNTS_TO,
    crib_distribution,
    crib_nobs,
    extra_chances,
    own_distribution,
    their_distribution,
)
from crib_peg.search.discard.estimate import keep_chances, win_by_show
from crib_peg.tables.holds import flush_share, weigh, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_DISCARDS, Floats, set_number


class Choice(NamedTuple):
    """One split of the six cards, with its mean points and its chance to win."""

    kept: tuple[Card, ...]
    thrown: tuple[Card, ...]
    hand: float
    crib: float  # negative when it is the opponent's
    pegging: float  # net
    win: float | None

    @property
    def points(self) -> float:
        return self.hand + self.crib + self.pegging


class _Cut(NamedTuple):
    """One rank of cut, and the opponent's cards beside it."""

    card: Card
    known: tuple[Card, ...]  # my six cards and the cut
    chance: float
    their_show: Floats  # the distribution of their hand
    their_discards: Floats  # a weight for each discard


def rank_choices(
    tables: Tables, dealt: Sequence[Card], seat: int, start: IntPair | None
) -> list[Choice]:
    """Best first: by the chance to win where there is a score, and then by points."""
    cut_ranks = np.flatnonzero(unseen(dealt)).tolist()
    cuts = [_cut(tables, dealt, seat, start, rank) for rank in cut_ranks]
    choices = []
    for kept in dict.fromkeys(combinations(dealt, HOLD_SIZE)):  # each different hold once
        thrown = list(dealt)
        for card in kept:
            thrown.remove(card)
        choices.append(_value(tables, kept, tuple(thrown), seat, start, cuts))
    return sorted(choices, key=lambda choice: (-round(choice.win or 0, 5), -choice.points))


def _cut(
    tables: Tables, dealt: Sequence[Card], seat: int, start: IntPair | None, rank: int
) -> _Cut:
    known = (*dealt, Card(rank))
    keep = keep_chances(tables, 1 - seat, start)
    deck, flush = unseen(known), dealt_flush(known, ()).sum(axis=1)
    weights = weigh(keep, deck, flush)
    holds = weights.sum(axis=0)
    extras = extra_chances(flush_share(weights), Card(rank), known, ())
    show = their_distribution(holds, tables.outlooks.show[:, rank], extras)
    chance = unseen(dealt)[rank] / unseen(dealt).sum()
    discards = weigh_discards(keep, deck, flush).sum(axis=1)
    return _Cut(Card(rank), known, float(chance), show, discards)


def _value(
    tables: Tables,
    kept: tuple[Card, ...],
    thrown: tuple[Card, ...],
    seat: int,
    start: IntPair | None,
    cuts: list[_Cut],
) -> Choice:
    hold = set_number(card.rank for card in kept) - FIRST[HOLD_SIZE]
    discard = set_number(card.rank for card in thrown) - FIRST[DISCARD_SIZE]
    my_discards = np.zeros(N_DISCARDS)
    my_discards[discard] = 1
    points = np.arange(COUNTS_TO)
    hand = crib = win = 0.0
    for cut in cuts:
        rank = cut.card.rank
        my_show = own_distribution(kept, cut.card, cut.known)
        nobs = crib_nobs(thrown, cut.card, cut.known)
        rank_points = tables.outlooks.show[:, rank]
        crib_show = crib_distribution(rank_points, my_discards, cut.their_discards, rank, nobs)
        hand += cut.chance * float(my_show @ points)
        crib += cut.chance * float(crib_show @ points)
        if start is not None:
            scores = (start[PONE], start[DEALER] + heels_points(rank))
            wins = win_by_show(tables, seat, scores, cut.their_show, crib_show, hold)
            win += cut.chance * float(wins @ my_show)
    if seat == PONE:
        crib = -crib
    pegging = float(tables.pegging[seat, hold])
    if start is None:
        return Choice(kept, thrown, hand, crib, pegging, None)
    return Choice(kept, thrown, hand, crib, pegging, min(1.0, max(0.0, win)))
