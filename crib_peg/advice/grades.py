"""One standard of error, for the tutor and the review alike.

A choice is graded by the least that it loses: against the assumed opponent, and against perfect
play. So neither a card that is safe against the best, nor one that punishes the weak, is blamed.
"""

from typing import NamedTuple

from crib_peg.advice.analysis import PlayAnalysis, analyse_play
from crib_peg.advice.discard import analyse_discard, is_endgame_discard
from crib_peg.advice.explain.cards import CardReasons
from crib_peg.advice.explain.holds import compare_holds
from crib_peg.advice.explain.words import amount
from crib_peg.advice.grade_scale import GRADES, grade_of
from crib_peg.cribbage.cards import Cards
from crib_peg.inference.styles import SOLVED, Opponent
from crib_peg.requests.questions import DiscardQuestion
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.objectives import OBJECTIVES, Objective

_SMALLEST_ERROR = min(GRADES.values())


class Grade(NamedTuple):
    name: str | None  # one of GRADES, or None for a choice that is no error
    reason: str | None = None


def grade_card(analysis: PlayAnalysis, rank: int) -> Grade:
    """The analysis must have the lines that an explanation needs."""
    objective, loss = analysis.objective, least_card_loss(analysis, rank)
    name = grade_of(objective, loss)
    if name is None:
        return Grade(None)
    reason = CardReasons(analysis).why_behind(analysis.card(rank))
    return Grade(name, reason + _if_milder(objective, card_loss(analysis, rank), loss))


def least_card_loss(analysis: PlayAnalysis, rank: int, floor: float = _SMALLEST_ERROR) -> float:
    """What a card is graded by. Once that is below `floor` points, it is not lowered further.

    In an endgame the quick answer is a defence too, since a player may have taken it.
    """
    question = analysis.question
    defences = [question._replace(opponent=Opponent.named(SOLVED))]
    if analysis.situation.resolved:
        defences.insert(0, question._replace(effort=0))
    loss = card_loss(analysis, rank)
    for defence in defences:
        if loss >= floor * analysis.objective.point and defence != question:
            loss = min(loss, card_loss(analyse_play(defence, depth=1), rank))
    return loss


def _if_milder(objective: Objective, assumed_loss: float, least_loss: float) -> str:
    """A sentence, where the grade is milder than the reason's own figure would give."""
    if grade_of(objective, assumed_loss) == grade_of(objective, least_loss):
        return ""
    return (
        f" Its grade is for the {amount(objective, least_loss)} that it loses to other good play."
    )


def card_loss(analysis: PlayAnalysis, rank: int) -> float:
    return max(0.0, analysis.cards[0].value - analysis.card(rank).value)


def least_hold_loss(question: DiscardQuestion, choices: list[Choice], kept: Cards) -> float:
    """As `least_card_loss`. `choices` are the question's."""
    defences = [question._replace(opponent=Opponent.named(SOLVED))]
    if question.effort and is_endgame_discard(question):
        defences.insert(0, question._replace(effort=0))
    objective = OBJECTIVES[question.objective]
    loss = hold_loss(objective, choices, kept)
    for defence in defences:
        if grade_of(objective, loss) and defence != question:
            loss = min(loss, hold_loss(objective, analyse_discard(defence, [kept]), kept))
    return loss


def grade_hold(question: DiscardQuestion, choices: list[Choice], kept: Cards) -> Grade:
    objective, loss = OBJECTIVES[question.objective], least_hold_loss(question, choices, kept)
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
