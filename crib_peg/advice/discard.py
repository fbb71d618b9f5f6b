"""Advice on a discard."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from crib_peg.advice.analysis import is_in_an_endgame
from crib_peg.advice.explain.board import STANCES, board_position, posture, skunk_stakes
from crib_peg.advice.explain.holds import compare_holds, may_end_the_game
from crib_peg.advice.explain.words import EXACT, FINE, ROUGH, on_skunks
from crib_peg.advice.questions import DiscardQuestion
from crib_peg.advice.results import Discard, DiscardAdvice
from crib_peg.advice.worths import point_worths_at_the_discard
from crib_peg.cribbage.cards import RANKS, SEATS, VALUES, Cards, spell
from crib_peg.cribbage.sentences import READER, Sentence, mark
from crib_peg.search.discard.ranking import Choice, rank_choices
from crib_peg.search.hold_estimates import keeps_for_the_win
from crib_peg.search.objectives import OBJECTIVES, Objective
from crib_peg.tables.library import open_tables

_ALIKE = 0.1  # points


class DiscardAnalysis(NamedTuple):
    question: DiscardQuestion
    choices: list[Choice]  # each different hold, best first

    @property
    def objective(self) -> Objective:
        return OBJECTIVES[self.question.objective]

    def choice(self, kept: Cards) -> Choice:
        return next(choice for choice in self.choices if choice.kept == kept)

    @property
    def rivals(self) -> list[Choice]:
        """The holds that are worth comparing with the best one."""
        best, *others = self.choices
        return [each for each in others if not _is_twin(each, best)] or others


def analyse_discard(
    question: DiscardQuestion, wanted: Collection[Cards] | None = None
) -> DiscardAnalysis:
    """`wanted` is as in `rank_choices`."""
    dealt, seat, start, objective, opponent, folder, _, effort, thrown, _ = question
    tables = open_tables(folder)
    choices = rank_choices(
        tables, dealt, seat, start, objective, opponent, effort=effort, wanted=wanted, thrown=thrown
    )
    return DiscardAnalysis(question, choices)


def discard_advice(analysis: DiscardAnalysis) -> DiscardAdvice:
    question, choices = analysis
    seat, start = question.seat, question.start
    holds = tuple(_hold(analysis.objective, choice) for choice in choices)
    precision = EXACT
    if is_in_an_endgame(question):
        precision = FINE if question.effort else ROUGH
    advice = DiscardAdvice(
        best=holds[0].keep,
        discard=holds[0].discard,
        dealt=spell(question.dealt),
        seat=SEATS[seat],
        score=(start[seat], start[1 - seat]) if start else None,
        holds=holds,
        notes=question.notes,
        objective=question.objective,
        opponent=question.opponent.name,
        precision=precision,
    )
    return advice if question.brief else _explained(advice, analysis)


def _hold(objective: Objective, choice: Choice) -> Discard:
    win, skunk, skunked = choice.results or (None, None, None)
    outs = choice.outs
    return Discard(
        keep=spell(choice.kept),
        discard=spell(choice.thrown),
        hand=choice.hand,
        crib=choice.crib,
        pegging=choice.pegging,
        total=choice.points,
        win=win,
        skunk=skunk,
        skunked=skunked,
        value=objective.value(choice.outcomes),
        peg_out=outs.i_peg if outs else None,
        count_out=outs.i_count if outs else None,
        they_out=min(outs.they_peg + outs.they_count, 1.0) if outs else None,
        least=choice.counts.least,
        most=choice.counts.most,
        cuts={RANKS[rank]: mean for rank, mean in choice.counts.by_cut.items()},
    )


def _is_twin(one: Choice, other: Choice) -> bool:
    """Whether the two are so alike, card for card and in points, that nobody would ask why."""
    values = [[VALUES[card.rank] for card in each.kept] for each in (one, other)]
    return values[0] == values[1] and abs(one.points - other.points) < _ALIKE


def _explained(advice: DiscardAdvice, analysis: DiscardAnalysis) -> DiscardAdvice:
    """The best hold is compared with the one that is best for points, or else with the next."""
    (question, choices), objective = analysis, analysis.objective
    best, for_points = choices[0], max(choices, key=lambda choice: choice.points)
    if objective.needs_score and question.start and keeps_for_the_win(question.start):
        # Their discards, and so the crib, heed the score too. A player would check without it.
        scoreless = analyse_discard(question._replace(start=None, objective="net"), wanted=())
        for_points = analysis.choice(scoreless.choices[0].kept)
    rivals = [for_points] if for_points in analysis.rivals else analysis.rivals[:1]
    why = tuple(compare_holds(question, best, rival, by_how_much=False) for rival in rivals)
    if question.start is None or advice.score is None:
        return replace(advice, reasons=why)
    tables, seat, start = open_tables(question.tables), question.seat, question.start
    worths = point_worths_at_the_discard(tables, seat, start, question.objective)
    # The worths are for usual hands. In what may be the last deal, it is these that count.
    is_last_deal = may_end_the_game(best)
    allows = () if is_last_deal else STANCES
    board = board_position(tables, seat, start, worths, allows=allows, is_last_deal=is_last_deal)
    change = []
    gap = objective.value(best.outcomes) - objective.value(for_points.outcomes)
    matters = gap >= objective.close or on_skunks(best.outcomes, for_points.outcomes, READER)
    if matters and objective.shortfall(best.outcomes, for_points.outcomes) >= 1:
        thrown = mark(spell(for_points.thrown))
        change.append(Sentence(f"The score changes the discard: for points, throw {thrown}."))
    reasons = (*why, *change, *skunk_stakes(advice.score, best.outcomes))
    is_borne_out = best.hand > for_points.hand
    if board.stance == "off":
        is_borne_out = for_points.crib < best.crib < 0  # it gives their crib less
    how = posture(board, changes_the_choice=True) if change and is_borne_out and allows else []
    at_this_score = (*change, *how)
    return replace(advice, reasons=reasons, board=board, at_this_score=at_this_score)
