"""The search of one position, as values. Advice, the coach, reviews and players all read it."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from crib_peg.advice.questions import PlayQuestion, Question
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import opening_of
from crib_peg.inference.styles import Opponent
from crib_peg.search.discard.outlook import Outs
from crib_peg.search.endgame.store import HOPELESS, Problem, is_endgame, solved_strategy
from crib_peg.search.expectimax.lines import DEEPEST, Line
from crib_peg.search.expectimax.search import Situation, make_situation, search, with_ways_out
from crib_peg.search.hold_estimates import keeps_for_the_win
from crib_peg.search.objectives import I_PEG_OUT, OBJECTIVES, TIE, WIN, Objective, outcomes_of
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import N_RANKS, set_number
from crib_peg.tables.strategy import Mix, Strategy

_FURTHEST_OUT = 40  # points that are needed


class _Searched(NamedTuple):
    question: PlayQuestion
    tables: Tables
    situation: Situation
    root: Line


class PlayAnalysis(_Searched):
    """A searched position, and the advice that follows from it."""

    @cached_property
    def cards(self) -> list[Line]:
        """A line for each rank that I can play, best first. There is none unless it is my turn."""
        return [line for line in self.root.next if line.by_me and line.action != GO]

    @property
    def objective(self) -> Objective:
        return OBJECTIVES[self.question.objective]

    @cached_property
    def close_cards(self) -> list[Line]:
        """The best card and those that are all but as good, if there are any."""
        close = [line for line in self.cards if self._shortfalls[line.action] < 1]
        return close if len(close) > 1 else []

    @property
    def belief_heeds_score(self) -> bool:
        start = self.question.start
        return bool(start and (self.situation.resolved or keeps_for_the_win(start)))

    def card(self, rank: int) -> Line:
        return next(line for line in self.cards if line.action == rank)

    def loss(self, rank: int) -> float:
        """Of the objective, beside the advised card."""
        return max(0.0, self.cards[0].value - self.card(rank).value)

    def solved_mix(self) -> Mix:
        """How often the solved strategy plays each rank, when it is my turn."""
        strategy, position = self.situation.resolved or self.tables.strategy, self.question.position
        held = set_number(card.rank for card in position.held)
        return strategy.mix(opening_of(position), self.situation.inference.cursor, held)

    def advised_mix(self) -> Mix:
        """How often `vary` plays each rank. Against a style that plays by habit, it never mixes."""
        if not self.question.opponent.follows_a_strategy:
            return {line.action: float(line is self.cards[0]) for line in self.cards}
        weights = {rank: mix_weight(behind) for rank, behind in self._shortfalls.items()}
        return {rank: weight / sum(weights.values()) for rank, weight in weights.items()}

    @cached_property
    def _shortfalls(self) -> dict[int, float]:
        """By rank, best first. With nothing left to hide, no chance to win is given up at all."""
        best, shortfalls = self.cards[0], {}
        is_strict = self.objective.needs_score and (self._is_last_choice or best.wins_game)
        for line in self.cards:
            if is_strict and best.value - line.value >= TIE:
                shortfalls[line.action] = inf
            else:
                shortfalls[line.action] = self.objective.shortfall(best.outcomes, line.outcomes)
        return shortfalls

    @property
    def _is_last_choice(self) -> bool:
        """Whether, after this card, one of us has no choice to make."""
        left, seat = self.question.position.play.left, self.question.position.seat
        return left[seat] <= 2 or left[1 - seat] <= 1


def mix_weight(shortfall: float) -> float:
    """A card's weight in the advised mix. `shortfall` is its gap to the best, in close calls."""
    return max(0.0, 1 - shortfall**2)


def draw(shares: Mix, uniform: float) -> int:
    """The rank that a uniform number from 0 to 1 picks from a mix."""
    ranks = sorted(rank for rank, share in shares.items() if share > 0)
    for rank in ranks:
        uniform -= shares[rank]
        if uniform < 0:
            return rank
    return ranks[-1]


def analyse_play(question: PlayQuestion, depth: int = DEEPEST) -> PlayAnalysis:
    """`depth` is how many actions of each line are kept."""
    quick = analyse_quickly(question, depth)
    if not is_worth_resolving(quick):
        return quick
    tables = quick.tables
    del quick  # it holds many pieces of a strategy, and a solve needs the room
    _last_scoreless.cache_clear()
    return _analysis(tables, question, resolve(tables, question), depth)


def analyse_quickly(question: PlayQuestion, depth: int = DEEPEST) -> PlayAnalysis:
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


@lru_cache(maxsize=1)  # a drill and its reason both ask for it
def _last_scoreless(tables: Tables, question: PlayQuestion) -> PlayAnalysis:
    return _analysis(tables, question, None, depth=1)


def against(
    analysis: PlayAnalysis,
    style: str,
    slip: float | None = None,
    ranks: Collection[int] | None = None,
) -> PlayAnalysis:
    """The values of my cards, or of these `ranks`, against a style. Nothing more is solved."""
    question = analysis.question
    slip = question.opponent.slip if slip is None else slip
    opponent = Opponent.named(style, slip, question.opponent.holds)
    resolved = analysis.situation.resolved if opponent.may_heed_the_score else None
    return _analysis(analysis.tables, question._replace(opponent=opponent), resolved, 1, ranks)


def in_detail(analysis: PlayAnalysis, ranks: Collection[int] | None) -> PlayAnalysis:
    """The same search with all that a reason needs, for these cards or else for every one."""
    root = search(analysis.situation, analysis.question.objective, DEEPEST, ranks)
    return analysis._replace(root=root)


def ways_out(analysis: PlayAnalysis) -> dict[int, Outs]:
    """By the rank of my card. There are none unless someone is near enough to go out."""
    question, tables, situation, _ = analysis
    if question.start is None or min(situation.leaves.needs) > _FURTHEST_OUT:
        return {}
    ways = with_ways_out(tables, situation, question.opponent, question.start, question.statement)
    outs, ranks = {}, [card.action for card in analysis.cards]
    for line in search(ways, question.objective, 1, ranks).next if ranks else ():
        i_peg, they_peg = analysis.card(line.action).outcomes[I_PEG_OUT:]
        i_go, they_go = line.outcomes[I_PEG_OUT:]
        outs[line.action] = Outs(i_peg, they_peg, i_go - i_peg, they_go - they_peg)
    return outs


def is_in_an_endgame(question: Question) -> bool:
    if isinstance(question, PlayQuestion):
        position = question.position
    else:  # any hold will do, since nothing has been played
        position = Position.start(question.seat, question.dealt[:HOLD_SIZE])
    tables, start = open_tables(question.tables), question.start
    return start is not None and is_endgame(tables, position, start)


def is_worth_resolving(quick: PlayAnalysis) -> bool:
    """Whether `analyse_play` would go on from this quick analysis."""
    is_open = HOPELESS < quick.root.outcomes[WIN] < 1 - HOPELESS
    needs_the_mix = quick.question.balanced  # the stored one could throw a won game away
    return (is_open or needs_the_mix) and problem_for(quick.tables, quick.question) is not None


def resolve(tables: Tables, question: PlayQuestion) -> Strategy | None:
    """The solved strategy for this score and cut, if the question has a use for it."""
    problem = problem_for(tables, question)
    return solved_strategy(tables, problem) if problem else None


def problem_for(tables: Tables, question: PlayQuestion) -> Problem | None:
    """What has to be solved for the question, if anything."""
    position, opponent, start = question.position, question.opponent, question.start
    has_use = opponent.may_heed_the_score or question.balanced
    if not (question.effort and start and position.cut and has_use):
        return None
    if not is_endgame(tables, position, start):
        return None
    seat, cut = position.seat, position.cut.rank
    whole = Problem.against(opponent.holds, seat, start, cut, question.effort)
    if opponent.is_the_equilibrium or question.balanced:
        return whole
    if position.moves:  # the dealer reads something into the lead, and pone need not
        return whole.by_leads([position.moves[0].action], with_the_choice=seat == DEALER)
    leads = range(N_RANKS) if seat == DEALER else position.playable_ranks
    return whole.by_leads(leads, with_the_choice=True)


def _analysis(
    tables: Tables,
    question: PlayQuestion,
    resolved: Strategy | None,
    depth: int,
    ranks: Collection[int] | None = None,
) -> PlayAnalysis:
    position, opponent, start = question.position, question.opponent, question.start
    situation = make_situation(
        tables, position, opponent, start, resolved, statement=question.statement
    )
    root = search(situation, question.objective, depth, ranks)
    return PlayAnalysis(question, tables, situation, root)
