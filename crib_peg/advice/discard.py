"""From a checked question about a discard to its advice."""

from crib_peg.advice.results import Discard, DiscardAdvice
from crib_peg.cribbage.cards import SEATS, spell
from crib_peg.requests.questions import DiscardQuestion
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.tables.library import open_tables


def answer_discard(question: DiscardQuestion) -> DiscardAdvice:
    dealt, seat, start, folder, notes = question
    holds = tuple(
        Discard(spell(c.kept), spell(c.thrown), c.hand, c.crib, c.pegging, c.points, c.win)
        for c in rank_choices(open_tables(folder), dealt, seat, start)
    )
    score = (start[seat], start[1 - seat]) if start else None
    return DiscardAdvice(
        holds[0].keep, holds[0].discard, spell(dealt), SEATS[seat], score, holds, notes
    )
