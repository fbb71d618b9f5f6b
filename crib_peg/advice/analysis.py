"""The search of one position, as values. Advice, the coach, reviews and players all read it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.advice.mixing import advised_shares
from crib_peg.cribbage.play import GO
from crib_peg.inference.belief import opening_of
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.endgame.store import Problem, solved_strategy
from crib_peg.search.endgame.trigger import DECIDED, is_endgame
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.expectimax.search import search
from crib_peg.search.expectimax.situation import Situation, make_situation
from crib_peg.search.keeping import is_near_the_end
from crib_peg.search.objectives import OBJECTIVES, WIN, Objective, outcomes_of
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import set_number
from crib_peg.tables.strategy import Strategy

EXPLAINED_DEPTH = 3  # my card, their reply, my answer

Mix = dict[int, float]  # how often each rank is played


class PlayAnalysis(NamedTuple):
    question: PlayQuestion
    tables: Tables
    situation: Situation
    root: Line

    @property
    def cards(self) -> list[Line]:
        """A line for each rank that I can play, best first. There is none unless it is my turn."""
        return [line for line in self.root.next if line.by_me and line.action != GO]

    @property
    def objective(self) -> Objective:
        return OBJECTIVES[self.question.objective]

    @property
    def close_cards(self) -> list[Line]:
        """The best card and those that are all but as good, if there are any such."""
        close = [line for line in self.cards if self.shortfall(line) < 1]
        return close if len(close) > 1 else []

    @property
    def belief_heeds_score(self) -> bool:
        start = self.question.start
        return bool(start and (self.situation.resolved or is_near_the_end(start)))

    def card(self, rank: int) -> Line:
        return next(line for line in self.cards if line.action == rank)

    def shortfall(self, line: Line) -> float:
        return self.objective.shortfall(self.cards[0].outcomes, line.outcomes)

    def solved_mix(self) -> Mix:
        """How often the solved strategy plays each rank, when it is my turn."""
        return self._stored_mix(self.situation.resolved or self.tables.strategy)

    def usual_mix(self) -> Mix:
        """Ours against `unknown`, with no score and no dead cards."""
        return self._stored_mix(self.tables.restricted)

    def advised_mix(self) -> Mix:
        """How often to play each rank here. Against a style that cannot read us, never mix."""
        cards, opponent = self.cards, self.question.opponent
        if not opponent.may_be_solved:
            return {line.action: float(line is cards[0]) for line in cards}
        if self.situation.resolved or not opponent.may_read_us:
            base = self.solved_mix()
        else:
            base = self.usual_mix()
        shares = advised_shares(
            np.array([base[line.action] for line in cards]),
            np.array([self.shortfall(line) for line in cards]),
        )
        return dict(zip((line.action for line in cards), shares.tolist(), strict=True))

    @property
    def _held(self) -> int:
        return set_number(card.rank for card in self.question.position.held)

    def _stored_mix(self, strategy: Strategy) -> Mix:
        opening = opening_of(self.question.position)
        return strategy.mix(opening, self.situation.inference.cursor, self._held)


def draw(shares: Mix, die: float) -> int:
    """The rank that a uniform number from 0 to 1 picks from a mix."""
    ranks = sorted(rank for rank, share in shares.items() if share > 0)
    for rank in ranks:
        die -= shares[rank]
        if die < 0:
            return rank
    return ranks[-1]


def analyse_play(question: PlayQuestion, depth: int = EXPLAINED_DEPTH) -> PlayAnalysis:
    """`depth` is how many actions of each line are kept."""
    quick = analyse_quickly(question, depth)
    if not is_worth_resolving(quick):
        return quick
    return _analysis(quick.tables, question, resolve(quick.tables, question), depth)


def analyse_quickly(question: PlayQuestion, depth: int = EXPLAINED_DEPTH) -> PlayAnalysis:
    """With nothing re-solved, whatever the question's effort."""
    return _analysis(open_tables(question.tables), question, None, depth)


def without_the_score(analysis: PlayAnalysis) -> PlayAnalysis:
    """The cards as the same question would rank them with no score. Only their net is valued."""
    question = analysis.question._replace(start=None, objective="net")
    if not analysis.belief_heeds_score:  # so the one search has found the net points too
        lines = [
            line._replace(outcomes=outcomes_of((0, 0, 0), line.most_net), value=line.most_net)
            for line in analysis.cards
        ]
        lines.sort(key=lambda line: (-round(line.value, 9), line.action))
        return analysis._replace(question=question, root=analysis.root._replace(next=tuple(lines)))
    return _last_scoreless(analysis.tables, question._replace(tables=analysis.tables.folder))  # type: ignore[arg-type]


@lru_cache(maxsize=1)  # two explanations ask for it
def _last_scoreless(tables: Tables, question: PlayQuestion) -> PlayAnalysis:
    return _analysis(tables, question, None, depth=1)


def is_worth_resolving(quick: PlayAnalysis) -> bool:
    """Whether `analyse_play` would go on from this quick analysis."""
    is_open = DECIDED < quick.root.outcomes[WIN] < 1 - DECIDED
    needs_the_mix = quick.question.balanced  # the stored one could throw a won game away
    return (is_open or needs_the_mix) and problem_for(quick.tables, quick.question) is not None


def resolve(tables: Tables, question: PlayQuestion) -> Strategy | None:
    """The solved strategy for this score and cut, if the question has a use for it."""
    problem = problem_for(tables, question)
    return solved_strategy(tables, problem) if problem else None


def problem_for(tables: Tables, question: PlayQuestion) -> Problem | None:
    """What has to be solved for the question, if anything."""
    position, opponent, start = question.position, question.opponent, question.start
    has_use = opponent.may_be_solved or question.balanced
    if not (question.effort and start and position.cut and has_use):
        return None
    if not is_endgame(tables, position, start):
        return None
    return Problem.against(opponent.holds, position.seat, start, position.cut.rank, question.effort)


def _analysis(
    tables: Tables, question: PlayQuestion, resolved: Strategy | None, depth: int
) -> PlayAnalysis:
    position, opponent, start = question.position, question.opponent, question.start
    situation = make_situation(
        tables, position, opponent, start, resolved, statement=question.statement
    )
    return PlayAnalysis(question, tables, situation, search(situation, question.objective, depth))
