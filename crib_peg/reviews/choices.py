"""Each discard and card of a deal, searched by what its player knew, and priced."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import zip_longest
from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, analyse_play, is_worth_resolving
from crib_peg.advice.discard import analyse_discard, is_endgame_discard
from crib_peg.advice.grades import card_loss, choice_of, hold_loss
from crib_peg.cribbage.board import is_pegged_out
from crib_peg.cribbage.cards import (
    BOTH_SEATS,
    DISCARD_SIZE,
    RANKS,
    SEATS,
    Cards,
    in_order,
    spell,
)
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.notation.scores import write_score
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.requests.kinds import ReviewRequest
from crib_peg.requests.questions import DiscardQuestion, PlayQuestion, discard_objective
from crib_peg.reviews.results import Decision
from crib_peg.reviews.sheets import AT_THE_DISCARD, ReadDeal
from crib_peg.reviews.terms import terms_for
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.objectives import OBJECTIVES, WIN, Outcomes
from crib_peg.tables.library import open_tables


class PricedHold(NamedTuple):
    decision: Decision  # as yet without a grade
    question: DiscardQuestion
    choices: list[Choice]  # best first
    kept: Cards


class PricedCard(NamedTuple):
    decision: Decision  # as yet without a grade
    analysis: PlayAnalysis
    rank: int


class Turn(NamedTuple):
    """One player's view at one point of the play."""

    entry: ReadDeal  # with the board as it then stood
    view: Position
    rank: int | None  # that they then played, if they had a choice


def turns(entry: ReadDeal) -> Iterator[Turn]:
    """Before each move and after the last, for each seat whose hand is known."""
    deal = entry.deal
    both_views = zip_longest(*(deal.views(seat) for seat in BOTH_SEATS))
    for views, move in zip(both_views, [*deal.moves, None], strict=False):
        for view in filter(None, views):
            is_choice = view.my_turn and len(view.playable_ranks) > 1
            rank = move.action if move and is_choice else None
            yield Turn(entry.as_it_stood(len(view.moves)), view, rank)


class Pricer:
    def __init__(self, request: ReviewRequest) -> None:
        """With no effort given, an endgame is solved only where the quick answer was not taken."""
        self.tables, self._effort = open_tables(request.tables), request.effort
        self._terms_for = cache(partial(terms_for, request))

    def holds(self, entry: ReadDeal, seats: Collection[int] = BOTH_SEATS) -> Iterator[PricedHold]:
        for seat in seats:
            if entry.deal.hand(seat) and len(entry.deal.discards[seat]) == DISCARD_SIZE:
                yield self._hold(entry.as_it_stood(AT_THE_DISCARD), seat)

    def cards(self, entry: ReadDeal) -> Iterator[PricedCard]:
        """Any that are written after the winning one are passed over."""
        for turn in turns(entry):
            if turn.rank is not None and (analysis := self.analyse(turn)):
                yield self.card(turn.entry, analysis, turn.rank)

    def analyse(self, turn: Turn) -> PlayAnalysis | None:
        """None once the game is won."""
        entry, view, _ = turn
        opponent, effort = self._opponent_of(entry, view.seat), self._effort or 0
        objective = self._terms_for(entry.settings).objective
        question = PlayQuestion(view, opponent, objective, entry.deal.start, effort)
        question = question._replace(tables=self.tables.folder).as_far_as_known()
        if is_pegged_out(question.start, view):
            return None
        return analyse_play(question)

    def card(self, entry: ReadDeal, analysis: PlayAnalysis, rank: int) -> PricedCard:
        """It is priced as a hint would have it, unless it was the quick answer."""
        if self._effort is None and rank != analysis.cards[0].action:
            question = analysis.question._replace(effort=self._terms_for(entry.settings).effort)
            if is_worth_resolving(analysis._replace(question=question)):
                analysis = analyse_play(question)
        return price_card(analysis, rank, entry)

    def _hold(self, entry: ReadDeal, seat: int) -> PricedHold:
        deal = entry.deal
        kept = in_order(deal.hand(seat))
        dealt = in_order(kept + deal.discards[seat])
        objective = discard_objective(self._terms_for(entry.settings).objective, deal.start)
        opponent, folder = self._opponent_of(entry, seat), self.tables.folder
        question = DiscardQuestion(dealt, seat, deal.start, objective, opponent, folder)
        question = question._replace(effort=self._effort or 0)
        choices = analyse_discard(question, [kept])
        if self._effort is None and choices[0].kept != kept and is_endgame_discard(question):
            question = question._replace(effort=self._terms_for(entry.settings).effort)
            choices = analyse_discard(question, [kept])
        return price_hold(question, choices, kept, entry)

    def _opponent_of(self, entry: ReadDeal, seat: int) -> Opponent:
        if entry.me in (None, seat):
            return self._terms_for(entry.settings).opponent
        return Opponent.named()


def price_hold(
    question: DiscardQuestion, choices: list[Choice], kept: Cards, entry: ReadDeal
) -> PricedHold:
    dealt, seat, start, objective, *_ = question
    best, chosen = choices[0], choice_of(choices, kept)
    win, win_cost = _wins(best.outcomes, chosen.outcomes, start)
    decision = Decision(
        deal=entry.number,
        player=entry.player(seat),
        seat=SEATS[seat],
        kind="discard",
        start_score=write_score(start, seat) if start else None,
        hand=spell(dealt),
        dead="",
        cut=None,
        played="",
        chosen=spell(kept),
        best=spell(best.kept),
        cost=0.0 if chosen is best else max(each.points for each in choices) - chosen.points,
        win=win,
        win_cost=win_cost,
        is_error=False,
        objective=objective,
        loss=hold_loss(OBJECTIVES[objective], choices, kept),
        source=entry.source,
    )
    return PricedHold(decision, question, choices, kept)


def price_card(analysis: PlayAnalysis, rank: int, entry: ReadDeal) -> PricedCard:
    question, start = analysis.question, entry.deal.start
    view, best, chosen = question.position, analysis.cards[0], analysis.card(rank)
    win, win_cost = _wins(best.outcomes, chosen.outcomes, question.start)
    most_net = max(line.most_net for line in analysis.cards)
    if question.objective == "net":  # whose advised card may be a hair behind the best
        most_net = best.most_net
    decision = Decision(
        deal=entry.number,
        player=entry.player(view.seat),
        seat=SEATS[view.seat],
        kind="play",
        start_score=write_score(start, view.seat) if start else None,
        hand=spell(view.hand),
        dead=spell(view.dead),
        cut=str(view.cut) if view.cut else None,
        played=write_play(view.moves),
        chosen=RANKS[rank],
        best=RANKS[best.action],
        cost=0.0 if chosen is best else max(0.0, most_net - chosen.most_net),
        win=win,
        win_cost=win_cost,
        is_error=False,
        objective=question.objective,
        loss=card_loss(analysis, rank),
        source=entry.source,
    )
    return PricedCard(decision, analysis, rank)


def _wins(
    best: Outcomes, chosen: Outcomes, start: IntPair | None
) -> tuple[float, float] | tuple[None, None]:
    """The chance to win after a choice, and what it costs beside the best one."""
    if start is None:
        return None, None
    return min(1.0, max(0.0, chosen[WIN])), max(0.0, best[WIN] - chosen[WIN])
