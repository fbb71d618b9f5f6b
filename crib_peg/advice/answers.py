"""My answer to each reply: the card that will be advised if they make it."""

from collections.abc import Iterator

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.replies import my_answer, their_replies
from crib_peg.advice.mix import later_card
from crib_peg.inference.belief import opening_of
from crib_peg.search.expectimax.lines import Line
from crib_peg.tables.rank_sets import set_number
from crib_peg.tables.strategy import OPENING_LENGTH


def answered_replies(
    analysis: PlayAnalysis, card: Line | None
) -> Iterator[tuple[Line, Line | None]]:
    """Their replies to a card of mine, or with None to the position as it stands.

    Each comes with my answer, if I can play one next.
    """
    position, tables = analysis.question.position, analysis.tables
    cursor, opening = analysis.situation.inference.cursor, opening_of(position)
    ranks = [each.rank for each in position.held]
    if card:
        cursor, opening = cursor.after(tables.states, card.action), (*opening, card.action)
        ranks.remove(card.action)
    held, may_lead = set_number(ranks), analysis.usual_mix_may_lead
    for reply in their_replies(card or analysis.root):
        answer = my_answer(reply)
        if may_lead and answer and len(reply.next) > 1:
            nets = {line.action: line.value for line in reply.next}
            then = cursor.after(tables.states, reply.action)
            rank = later_card(tables, (*opening, reply.action)[:OPENING_LENGTH], then, held, nets)
            answer = next(line for line in reply.next if line.action == rank)
        yield reply, answer
