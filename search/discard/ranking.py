"""Value every way to keep four of six cards: hand, crib and pegging together, cut by cut."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import heels_points
from crib_peg.cribbage.cards import DEALER, DISCARD_SIZE, HOLD_SIZE, PONE, Card, Cards
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.prior import dealt_flush, hold_prior, unseen
from crib_peg.inference.shows import (
    COUNTS_TO,
    crib_distribution,
    crib_nobs,
    extra_chances,
    own_distribution,
    their_distribution,
)
from crib_peg.inference.styles import Opponent
from crib_peg.search.discard.outlook import Outlook, deal_results
from crib_peg.search.expectimax.search import search
from crib_peg.search.expectimax.situation import make_situation
from crib_peg.search.keeping import keep_table
from crib_peg.search.objectives import AGAINST, FOR, OBJECTIVES, Outcomes, outcomes_of
from crib_peg.tables.holds import flush_share, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_DISCARDS, Floats, set_number

_UNKNOWN = Opponent.named()
_POINTS = np.arange(COUNTS_TO)


class Choice(NamedTuple):
    """One split of the six cards, with its mean points and its chances."""

    kept: Cards
    thrown: Cards
    hand: float
    crib: float  # negative when it is the opponent's
    pegging: float  # net
    results: tuple[float, ...]  # with a score: my chances to win, to skunk and to be skunked

    @property
    def points(self) -> float:
        return self.hand + self.crib + self.pegging

    @property
    def outcomes(self) -> Outcomes:
        return outcomes_of(self.results or (0.0, 0.0, 0.0), self.points)


class _Split(NamedTuple):
    kept: Cards
    thrown: Cards


class _Shows(NamedTuple):
    """The distributions of the three shows, with one rank of cut."""

    mine: Floats  # [split, points]
    crib: Floats  # [split, points]
    theirs: Floats  # [points]

    def by_seat(self, seat: int) -> tuple[Floats, Floats]:
        """As `deal_results` takes them."""
        theirs = np.broadcast_to(self.theirs, self.mine.shape)
        pone, dealer = (self.mine, theirs) if seat == PONE else (theirs, self.mine)
        with_crib = [np.convolve(hand, crib) for hand, crib in zip(dealer, self.crib, strict=True)]
        return pone, np.array(with_crib)


def rank_choices(
    tables: Tables,
    dealt: Sequence[Card],
    seat: int,
    start: IntPair | None,
    objective: str = "win",
    opponent: Opponent = _UNKNOWN,
) -> list[Choice]:
    """Each different hold, best first. Without a score they are ranked by points."""
    dealt = tuple(dealt)
    different_holds = dict.fromkeys(combinations(dealt, HOLD_SIZE))
    splits = [_Split(kept, without(dealt, kept)) for kept in different_holds]
    outlook, pegging = _pegging(tables, splits, seat, opponent)
    hand, crib, results = np.zeros(len(splits)), np.zeros(len(splits)), np.zeros((len(splits), 3))
    deck = unseen(dealt)
    for rank in np.flatnonzero(deck).tolist():
        chance = deck[rank] / deck.sum()
        shows = _shows(tables, splits, Card(rank), seat, start, opponent)
        hand += chance * shows.mine @ _POINTS
        crib += chance * shows.crib @ _POINTS
        if start is not None:
            scores = (start[PONE], start[DEALER] + heels_points(rank))
            results += chance * deal_results(
                tables.wins, seat, scores, outlook, shows.by_seat(seat)
            )
    if seat == PONE:
        crib = -crib
    choices = []
    for index, (kept, thrown) in enumerate(splits):
        in_hand, in_crib, in_play = (float(each[index]) for each in (hand, crib, pegging))
        chances = tuple(results[index].clip(0, 1).tolist()) if start else ()
        choices.append(Choice(kept, thrown, in_hand, in_crib, in_play, chances))
    order = OBJECTIVES[objective if start else "net"].best_first([c.outcomes for c in choices])
    return [choices[index] for index in order]


def _pegging(
    tables: Tables, splits: list[_Split], seat: int, opponent: Opponent
) -> tuple[Outlook, Floats]:
    """Each hold's outlook and net points: as stored, or against a given opponent as searched."""
    holds = np.array([set_number(card.rank for card in split.kept) for split in splits])
    holds -= FIRST[HOLD_SIZE]
    outlook = Outlook.stored(tables.outlooks, seat, holds)
    if opponent == _UNKNOWN:
        return outlook, tables.pegging[seat, holds]
    means = np.zeros((len(splits), 2))
    for row, split in zip(means, splits, strict=True):
        position = Position.start(seat, split.kept, split.thrown)
        outcomes = search(make_situation(tables, position, opponent), "net", depth=0).outcomes
        row[:] = outcomes[FOR], outcomes[AGAINST]
    return outlook.with_means(means), means[:, 0] - means[:, 1]


def _shows(
    tables: Tables,
    splits: list[_Split],
    cut: Card,
    seat: int,
    start: IntPair | None,
    opponent: Opponent,
) -> _Shows:
    known = (*splits[0].kept, *splits[0].thrown, cut)
    rank_points = tables.outlooks.show[:, cut.rank]
    keep = keep_table(tables, 1 - seat, start, opponent.holds)
    weights = hold_prior(None if opponent.holds == "any" else keep, known, ())
    extras = extra_chances(flush_share(weights), cut, known, ())
    theirs = their_distribution(weights.sum(axis=0), rank_points, extras)
    flush = dealt_flush(known, ()).sum(axis=1)
    their_discards = weigh_discards(keep, unseen(known), flush).sum(axis=1)
    mine, cribs = [], []
    for kept, thrown in splits:
        mine.append(own_distribution(kept, cut, known))
        my_discards = np.zeros(N_DISCARDS)
        my_discards[set_number(card.rank for card in thrown) - FIRST[DISCARD_SIZE]] = 1
        nobs = crib_nobs(thrown, cut, known)
        cribs.append(crib_distribution(rank_points, my_discards, their_discards, cut.rank, nobs))
    return _Shows(np.array(mine), np.array(cribs), theirs)
