"""One standard of error, for the tutor and the review alike.

A choice is graded by the least that it loses: against the assumed opponent, and against perfect
play. So neither a card that is safe against the best, nor one that punishes the weak, is blamed.
"""

from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, analyse_play
from crib_peg.advice.discard import analyse_discard
from crib_peg.advice.explain.cards import compare_cards
from crib_peg.advice.explain.holds import compare_holds
from crib_peg.advice.explain.words import amount
from crib_peg.cribbage.cards import Cards
from crib_peg.inference.styles import SOLVED, Opponent
from crib_peg.requests.questions import DiscardQuestion
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.objectives import OBJECTIVES, Objective

GRADES = {"blunder": 1.0, "mistake": 0.5, "doubtful": 0.2}  # the least loss of each, in points


class Grade(NamedTuple):
    name: str | None  # one of GRADES, or None for a choice that is no error
    reason: str | None = None


def grade_of(objective: Objective, loss: float) -> str | None:
    """For a loss of the objective's value."""
    return next((name for name, least in GRADES.items() if loss >= least * objective.point), None)


def grade_card(analysis: PlayAnalysis, rank: int) -> Grade:
    """In an endgame the quick answer is a defence too, since a player may have taken it."""
    question, objective = analysis.question, analysis.objective
    defences = [question._replace(opponent=Opponent.named(SOLVED))]
    if analysis.situation.resolved:
        defences.insert(0, question._replace(effort=0))
    loss = card_loss(analysis, rank)
    for defence in defences:
        if grade_of(objective, loss) and defence != question:
            loss = min(loss, card_loss(analyse_play(defence, depth=1), rank))
    name = grade_of(objective, loss)
    if name is None:
        return Grade(None)
    explained = analyse_play(question)
    reason = compare_cards(explained, explained.card(rank))
    return Grade(name, reason + _if_milder(objective, card_loss(analysis, rank), loss))


def _if_milder(objective: Objective, assumed_loss: float, least_loss: float) -> str:
    """A sentence, where the grade is milder than the reason's own figure would give."""
    if grade_of(objective, assumed_loss) == grade_of(objective, least_loss):
        return ""
    return (
        f" Its grade is for the {amount(objective, least_loss)} that it loses to other good play."
    )


def card_loss(analysis: PlayAnalysis, rank: int) -> float:
    return max(0.0, analysis.cards[0].value - analysis.card(rank).value)


def grade_hold(question: DiscardQuestion, choices: list[Choice], kept: Cards) -> Grade:
    """`choices` are the question's. Against `unknown`, holds are already valued by solved play."""
    objective = OBJECTIVES[question.objective]
    loss = hold_loss(objective, choices, kept)
    if grade_of(objective, loss) and question.opponent != Opponent.named():
        as_solved = analyse_discard(question._replace(opponent=Opponent.named()))
        loss = min(loss, hold_loss(objective, as_solved, kept))
    name = grade_of(objective, loss)
    if name is None:
        return Grade(None)
    reason = compare_holds(objective, choices[0], choice_of(choices, kept))
    return Grade(name, reason + _if_milder(objective, hold_loss(objective, choices, kept), loss))


def hold_loss(objective: Objective, choices: list[Choice], kept: Cards) -> float:
    best, chosen = choices[0], choice_of(choices, kept)
    return max(0.0, objective.value(best.outcomes) - objective.value(chosen.outcomes))


def choice_of(choices: list[Choice], kept: Cards) -> Choice:
    return next(choice for choice in choices if choice.kept == kept)
