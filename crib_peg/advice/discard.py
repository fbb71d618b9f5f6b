"""Advice on a discard."""

from collections.abc import Sequence

from crib_peg.advice.results import Discard, DiscardAdvice
from crib_peg.cribbage.cards import SEATS, spell
from crib_peg.requests.questions import DiscardQuestion
from crib_peg.search.discard.ranking import Choice, rank_choices
from crib_peg.tables.library import open_tables


def advise_discard(question: DiscardQuestion) -> DiscardAdvice:
    return discard_advice(question, analyse_discard(question))


def analyse_discard(question: DiscardQuestion) -> list[Choice]:
    """Each different hold, best first."""
    return rank_choices(open_tables(question.tables), question.dealt, question.seat, question.start)


def discard_advice(question: DiscardQuestion, choices: Sequence[Choice]) -> DiscardAdvice:
    seat, start = question.seat, question.start
    holds = tuple(
        Discard(
            keep=spell(choice.kept),
            discard=spell(choice.thrown),
            hand=choice.hand,
            crib=choice.crib,
            pegging=choice.pegging,
            total=choice.points,
            win=choice.win,
        )
        for choice in choices
    )
    return DiscardAdvice(
        best=holds[0].keep,
        discard=holds[0].discard,
        dealt=spell(question.dealt),
        seat=SEATS[seat],
        score=(start[seat], start[1 - seat]) if start else None,
        holds=holds,
        notes=question.notes,
    )
