"""Advice on a discard."""

from collections.abc import Iterator, Sequence

from crib_peg.advice.explain.board import board_at_the_discard, skunk_stakes
from crib_peg.advice.explain.holds import compare_holds
from crib_peg.advice.results import Discard, DiscardAdvice
from crib_peg.cribbage.cards import SEATS, spell
from crib_peg.requests.questions import DiscardQuestion
from crib_peg.search.discard.ranking import Choice, rank_choices
from crib_peg.search.keeping import is_near_the_end
from crib_peg.search.objectives import OBJECTIVES, Objective
from crib_peg.tables.library import open_tables


def advise_discard(question: DiscardQuestion) -> DiscardAdvice:
    return discard_advice(question, analyse_discard(question))


def analyse_discard(question: DiscardQuestion) -> list[Choice]:
    """Each different hold, best first."""
    dealt, seat, start, objective, opponent, folder, _ = question
    return rank_choices(open_tables(folder), dealt, seat, start, objective, opponent)


def discard_advice(question: DiscardQuestion, choices: Sequence[Choice]) -> DiscardAdvice:
    seat, start = question.seat, question.start
    holds = tuple(_hold(OBJECTIVES[question.objective], choice) for choice in choices)
    score, board = None, None
    reasons = list(_why_best(question, choices))
    if start:
        score = (start[seat], start[1 - seat])
        board = board_at_the_discard(open_tables(question.tables), seat, start, question.objective)
        reasons += skunk_stakes(score, choices[0].outcomes)
    return DiscardAdvice(
        best=holds[0].keep,
        discard=holds[0].discard,
        dealt=spell(question.dealt),
        seat=SEATS[seat],
        score=score,
        holds=holds,
        notes=question.notes,
        objective=question.objective,
        opponent=question.opponent.name,
        reasons=tuple(reasons),
        board=board,
    )


def _hold(objective: Objective, choice: Choice) -> Discard:
    win, skunk, skunked = choice.results or (None, None, None)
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
    )


def _why_best(question: DiscardQuestion, choices: Sequence[Choice]) -> Iterator[str]:
    """The best hold beside the one that is best for points, or else beside the next."""
    objective = OBJECTIVES[question.objective]
    best, for_points = choices[0], max(choices, key=lambda choice: choice.points)
    if objective.needs_score and question.start and is_near_the_end(question.start):
        # Their discards, and so the crib, heed the score too. A player would check without it.
        by_hold = {choice.kept: choice for choice in choices}
        scoreless = analyse_discard(question._replace(start=None, objective="net"))
        for_points = next(by_hold[each.kept] for each in scoreless if each.kept in by_hold)
    if objective.shortfall(best.outcomes, for_points.outcomes) >= 1:
        yield f"The score changes the hold: {spell(for_points.kept)} is best for points."
    if len(choices) > 1:
        yield compare_holds(objective, best, choices[1] if for_points is best else for_points)
