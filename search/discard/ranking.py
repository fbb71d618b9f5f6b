"""Value every way to keep four of six cards: hand, crib and pegging together, cut by cut."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points, is_pegged_out
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, Card, Cards
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.search.discard.outlook import HandCounts, Outlook, Outs, Shows, Split, deal_results
from crib_peg.search.endgame import DEFAULT_EFFORT, THOROUGH_EFFORT
from crib_peg.search.endgame.store import Problem, is_endgame, solved_strategy
from crib_peg.search.expectimax.search import make_situation, search
from crib_peg.search.objectives import (
    AGAINST,
    FOR,
    I_PEG_OUT,
    OBJECTIVES,
    SKUNKED,
    THEY_PEG_OUT,
    WIN,
    Objective,
    Outcomes,
    outcomes_of,
)
from crib_peg.system.progress import part_of, solve_progress, watching_solves
from crib_peg.system.workers import on_every_core
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, Flags, Floats, set_number
from crib_peg.tables.strategy import Strategy
from crib_peg.tables.wins import RESULTS, WIN_RESULT, for_the_other

_UNKNOWN = Opponent.named()
_IN_THE_RUNNING = 0.5  # a hold this many points behind the best, or fewer, may yet be best

# In an endgame, a sample of cuts is searched for each hold, and then every cut for the best few.
_ENDGAME_MARGIN = 0.8  # how far behind the best those may be, in typical points
_MOST_RUNNING = 3  # how many of them there may be
_GROUPS = 3  # the cuts in a sample, each of which stands for a group
_TIED_PLACES = 9  # decimals compared, so that equal cuts are in one order on every platform


class Choice(NamedTuple):
    """One split of the six cards, with its mean points and its chances."""

    kept: Cards
    thrown: Cards
    hand: float
    crib: float  # negative when it is the opponent's
    pegging: float  # net
    counts: HandCounts
    results: tuple[float, ...] = ()  # with a score: my chances to win, to skunk and to be skunked
    outs: Outs | None = None  # with a score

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
    *,
    effort: int = 0,
    wanted: Collection[Cards] | None = None,
    thrown: Cards = (),
) -> list[Choice]:
    """Each different hold that is not yet `thrown`, best first. Without a score, by points.

    If only some holds are `wanted`, only those and any that may be best have their pegging
    searched. The rest are a tenth of a point or so out.
    """
    dealt, objective = tuple(dealt), objective if start else "net"
    different_holds = dict.fromkeys(combinations(without(dealt, thrown), HOLD_SIZE))
    splits = [Split(kept, without(dealt, kept)) for kept in different_holds]
    deal = _Deal(tables, splits, seat, start, opponent)
    if start and effort and is_endgame(tables, Position.start(seat, splits[0].kept), start):
        outcomes = _CutSearches(deal, start, objective).outcomes(effort)
        choices = list(map(_as_searched, deal.choices(), outcomes.tolist()))
    else:
        searched = np.ones(len(splits), bool)
        if wanted is not None and opponent.may_heed_the_score:
            searched = _in_the_running(deal.choices(), OBJECTIVES[objective])
            searched |= [split.kept in wanted for split in splits]
        choices = deal.choices(deal.searched_pegs(searched))
    order = OBJECTIVES[objective].best_first([choice.outcomes for choice in choices])
    return [choices[index] for index in order]


def _in_the_running(choices: list[Choice], objective: Objective) -> Flags:
    merits = np.array([objective.merit(choice.outcomes) for choice in choices])
    points = np.array([choice.points for choice in choices])
    merit_of_a_point = np.ptp(merits) / max(np.ptp(points), 1)
    running: Flags = merits >= merits.max() - _IN_THE_RUNNING * merit_of_a_point
    return running


def _as_searched(estimate: Choice, outcomes: Outcomes) -> Choice:
    """The search does not say which of the other wins come in this deal, so the estimate does."""
    assert estimate.outs
    win, i_peg, they_peg = outcomes[WIN], outcomes[I_PEG_OUT], outcomes[THEY_PEG_OUT]
    usual_win, usual = estimate.results[0], estimate.outs
    i_count = (win - i_peg) * _share(usual.i_count, usual_win - usual.i_peg)
    they_count = (1 - win - they_peg) * _share(usual.they_count, 1 - usual_win - usual.they_peg)
    return estimate._replace(
        pegging=outcomes[FOR] - outcomes[AGAINST],
        results=tuple(np.clip(outcomes[WIN : SKUNKED + 1], 0, 1).tolist()),
        outs=Outs(*np.clip([i_peg, they_peg, i_count, they_count], 0, 1).tolist()),
    )


def _share(part: float, whole: float) -> float:
    return min(part / whole, 1.0) if whole > 1e-9 else 0.0


@dataclass
class _Deal:
    """Six cards, valued from each hold's outlook."""

    tables: Tables
    splits: list[Split]
    seat: int
    start: IntPair | None
    opponent: Opponent

    def __post_init__(self) -> None:
        holds = np.array([set_number(card.rank for card in split.kept) for split in self.splits])
        self._outlook = Outlook.stored(self.tables.outlooks, self.seat, holds - FIRST[HOLD_SIZE])
        self.shows = Shows(self.tables, self.splits, self.seat, self.start, self.opponent.holds)

    def searched_pegs(self, searched: Flags) -> Floats:
        """[split, mine or theirs]. Those not `searched` move from solved play as the rest do."""
        pegs = self._outlook.means()
        found = np.array(on_every_core(self._search, list(compress(self.splits, searched))))
        pegs *= found.sum(axis=0) / pegs[searched].sum(axis=0)
        pegs[searched] = found
        return pegs

    def _search(self, split: Split) -> tuple[float, float]:
        position = Position.start(self.seat, split.kept, split.thrown)
        situation = make_situation(self.tables, position, self.opponent)
        outcomes = search(situation, "net", depth=0).outcomes
        return outcomes[FOR], outcomes[AGAINST]

    def choices(self, pegs: Floats | None = None) -> list[Choice]:
        """Each split, valued with these mean pegs, or else with those of solved play."""
        shows = self.shows
        mine, theirs = (self._outlook.means() if pegs is None else pegs).T
        crib = shows.mean(shows.crib) * (-1 if self.seat == PONE else 1)
        points = np.stack([shows.mean(shows.mine), crib, mine - theirs], axis=1).tolist()
        choices = [
            Choice(kept, thrown, hand, crib, pegging, counts)
            for (kept, thrown), (hand, crib, pegging), counts in zip(
                self.splits, points, shows.counts, strict=True
            )
        ]
        if self.start is None:
            return choices
        outlook = self._outlook if pegs is None else self._outlook.with_means(pegs)
        return [
            choice._replace(results=tuple(each[: len(RESULTS)]), outs=Outs(*each[len(RESULTS) :]))
            for choice, each in zip(choices, self._chances(self.start, outlook), strict=True)
        ]

    def results_by_cut(self, start: IntPair) -> Floats:
        """[split, cut, result], under solved play."""
        each_cut = np.eye(len(self.shows.cuts), dtype=bool)
        by_cut = [self._with_cuts(start, self._outlook, cut) for cut in each_cut]
        return np.stack(by_cut, axis=1)[:, :, : len(RESULTS)]

    def _chances(self, start: IntPair, outlook: Outlook) -> list[list[float]]:
        """The cuts that peg alike for heels are played out together."""
        heels = np.array([heels_points(cut.rank) for cut in self.shows.cuts])
        parts = [
            self.shows.chances[cuts].sum() * self._with_cuts(start, outlook, cuts)
            for cuts in (heels == points for points in sorted(set(heels.tolist())))
        ]
        chances: list[list[float]] = np.sum(parts, axis=0).clip(0, 1).tolist()
        return chances

    def _with_cuts(self, start: IntPair, outlook: Outlook, cuts: Flags) -> Floats:
        """As `deal_results`, given that the cut is one of these, which peg alike for heels."""
        shows = self.shows
        heels = heels_points(shows.cuts[cuts.argmax()].rank)
        scores, (pone, dealer) = (start[PONE], start[DEALER] + heels), shows.by_seat
        shares = shows.chances[cuts] / shows.chances[cuts].sum()
        by_cut = (pone[:, cuts], dealer[:, cuts])
        return deal_results(self.tables.wins, self.seat, scores, outlook, by_cut, shares)


class _CutSearches:
    """In an endgame, a hold is worth the mean, over the cuts, of the advice for its play.

    These are one player's searches, for any split and any cut. None is made twice.
    """

    def __init__(self, deal: _Deal, start: IntPair, objective: str) -> None:
        self._deal, self._start, self._objective = deal, start, objective
        cuts = [cut.rank for cut in deal.shows.cuts]
        self._chances = dict(zip(cuts, deal.shows.chances, strict=True))
        self._outcomes: dict[tuple[int, int], Floats] = {}  # by split and cut

    def outcomes(self, effort: int) -> Floats:
        """[split, outcome]."""
        every_split = range(len(self._deal.splits))
        if effort >= THOROUGH_EFFORT:
            self._search_with_each_solved()
            return np.array([self._mean(split, self._chances) for split in every_split])

        solved = self._solved(None, max(effort - 2, 1))  # the searches take the time that is saved
        estimates = self._deal.results_by_cut(self._start)
        samples = [self._sample_cuts(each[:, WIN_RESULT].round(_TIED_PLACES)) for each in estimates]
        self._search([(split, cut) for split in every_split for cut in samples[split]], solved)
        outcomes = np.array([self._mean(split, samples[split]) for split in every_split])
        # The estimates say how the sampled cuts differ from the rest.
        for split, sample in enumerate(samples):
            missed = [chance - sample.get(cut, 0.0) for cut, chance in self._chances.items()]
            outcomes[split, WIN : SKUNKED + 1] += missed @ estimates[split]

        objective = OBJECTIVES[self._objective]
        least = max(map(objective.value, outcomes)) - _ENDGAME_MARGIN * objective.point
        best = objective.best_first(outcomes.tolist())[:_MOST_RUNNING]
        running = [split for split in best if objective.value(outcomes[split]) >= least]
        self._search([(split, cut) for split in running for cut in self._chances], solved)
        outcomes[running] = [self._mean(split, self._chances) for split in running]
        return outcomes

    def _search_with_each_solved(self) -> None:
        """Search each cut with its own solution, as the advice for the play will."""
        progress, step = solve_progress.get(), 1 / (len(self._chances) + 1)
        for done, cut in enumerate(self._chances):
            with watching_solves(part_of(progress, done * step, (done + 1) * step)):
                solved = self._solved(cut, DEFAULT_EFFORT)
            self._search([(split, cut) for split in range(len(self._deal.splits))], solved)
        progress(1.0, "")

    def _solved(self, cut: int | None, effort: int) -> Strategy | None:
        tables, seat, opponent = self._deal.tables, self._deal.seat, self._deal.opponent
        position = self._position(0, cut)
        if not opponent.may_heed_the_score or is_pegged_out(self._start, position):
            return None
        if not is_endgame(tables, position, self._start):
            return None
        problem = Problem.against(opponent.holds, seat, self._start, cut, effort)
        if cut is None or not opponent.is_the_equilibrium:
            mine = [card.rank for split in self._deal.splits for card in split.kept]
            leads = range(N_RANKS) if seat == DEALER else mine
            problem = problem.by_leads(leads, with_the_choice=seat == DEALER)
        return solved_strategy(tables, problem)

    def _sample_cuts(self, wins: Floats) -> dict[int, float]:
        """One cut to stand for each group that wins about as often, with the group's chance."""
        cuts, order = np.array(list(self._chances)), np.argsort(wins, kind="stable")
        gaps = np.diff(wins[order]).round(_TIED_PLACES)
        widest_gaps = np.argsort(-gaps, kind="stable")[: _GROUPS - 1]
        groups = [each.tolist() for each in np.split(cuts[order], np.sort(widest_gaps) + 1)]
        return {
            group[len(group) // 2]: sum(self._chances[cut] for cut in group) for group in groups
        }

    def _mean(self, split: int, chances: dict[int, float]) -> Floats:
        by_cut = [self._outcomes[split, cut] for cut in chances]
        return np.average(by_cut, axis=0, weights=list(chances.values()))

    def _search(self, cases: Iterable[tuple[int, int]], solved: Strategy | None) -> None:
        # By cut, so that each prior is worked out once.
        new = sorted(set(cases) - self._outcomes.keys(), key=lambda case: case[::-1])
        if new:
            found = on_every_core(partial(self._search_one, solved), new)
            self._outcomes.update(zip(new, found, strict=True))

    def _search_one(self, solved: Strategy | None, case: tuple[int, int]) -> Floats:
        deal, position = self._deal, self._position(*case)
        if not is_pegged_out(self._start, position):
            situation = make_situation(deal.tables, position, deal.opponent, self._start, solved)
            return np.array(search(situation, self._objective, depth=0).outcomes)
        for_pone = deal.tables.wins[self._start[PONE], GAME]  # heels has won the game
        results = for_pone if deal.seat == PONE else for_the_other(for_pone)
        outcomes = np.array(outcomes_of(results.tolist()))
        outcomes[THEY_PEG_OUT if deal.seat == PONE else I_PEG_OUT] = 1
        return outcomes

    def _position(self, split: int, cut: int | None) -> Position:
        kept, thrown = self._deal.splits[split]
        return Position.start(self._deal.seat, kept, thrown, None if cut is None else Card(cut))
