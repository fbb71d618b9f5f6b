"""Value every way to keep four of six cards: hand, crib and pegging together, cut by cut."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import heels_points
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, Card, Cards
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.search.discard.outlook import Outlook, deal_results
from crib_peg.search.discard.shows import Shows, Split
from crib_peg.search.expectimax.search import search
from crib_peg.search.expectimax.situation import make_situation
from crib_peg.search.objectives import AGAINST, FOR, OBJECTIVES, Outcomes, outcomes_of
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, Floats, set_number
from crib_peg.tables.wins import RESULTS

_UNKNOWN = Opponent.named()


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
    splits = [Split(kept, without(dealt, kept)) for kept in different_holds]
    outlook, pegging = _pegging(tables, splits, seat, opponent)
    shows = Shows(tables, splits, seat, start, opponent.holds)
    hand, crib = shows.mean(shows.mine), shows.mean(shows.crib)
    results = _results(tables, seat, start, outlook, shows) if start else np.zeros((len(splits), 0))
    if seat == PONE:
        crib = -crib
    figures = zip(hand.tolist(), crib.tolist(), pegging.tolist(), strict=True)
    choices = [
        Choice(kept, thrown, *points, tuple(chances))
        for (kept, thrown), points, chances in zip(splits, figures, results.tolist(), strict=True)
    ]
    order = OBJECTIVES[objective if start else "net"].best_first([c.outcomes for c in choices])
    return [choices[index] for index in order]


def _pegging(
    tables: Tables, splits: list[Split], seat: int, opponent: Opponent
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


def _results(tables: Tables, seat: int, start: IntPair, outlook: Outlook, shows: Shows) -> Floats:
    """[split, result]. The cuts that peg alike for heels are played out together."""
    pone, dealer = shows.by_seat()
    heels = np.array([heels_points(cut.rank) for cut in shows.cuts])
    results = np.zeros((len(pone), len(RESULTS)))
    for points in sorted(set(heels.tolist())):
        cuts = heels == points
        chance = shows.chances[cuts].sum()
        scores = (start[PONE], start[DEALER] + points)
        by_cut = (pone[:, cuts], dealer[:, cuts])
        shares = shows.chances[cuts] / chance
        results += chance * deal_results(tables.wins, seat, scores, outlook, by_cut, shares)
    return results.clip(0, 1)
