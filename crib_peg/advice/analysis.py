"""The search of one position, as values. Advice, the coach, reviews and players all read it."""

from typing import NamedTuple

from crib_peg.cribbage.play import GO
from crib_peg.inference.belief import opening_of
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.expectimax.search import Line, search
from crib_peg.search.expectimax.situation import Situation, make_situation
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.search.resolve.resolver import resolved_strategy
from crib_peg.tables.library import Tables, open_tables
from crib_peg.tables.rank_sets import set_number
from crib_peg.tables.strategy import Bytes, mix

EXPLAINED_DEPTH = 3  # my card, their reply, my answer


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
    def close_cards(self) -> list[Line]:
        """The best card and those that are all but as good, if there are any such."""
        cards, margin = self.cards, OBJECTIVES[self.question.objective].close
        close = [line for line in cards if cards[0].value - line.value < margin]
        return close if len(close) > 1 else []

    def card(self, rank: int) -> Line:
        return next(line for line in self.cards if line.action == rank)

    def solved_mix(self) -> dict[int, float]:
        """How often the solved strategy plays each rank, when it is my turn."""
        position, cursor = self.question.position, self.situation.inference.cursor
        held = set_number(card.rank for card in position.held)
        if self.situation.resolved:
            return mix(self.tables.states, self.situation.resolved[position.seat], cursor, held)
        return self.tables.strategy.mix(opening_of(position), cursor, held)


def analyse_play(question: PlayQuestion, depth: int = EXPLAINED_DEPTH) -> PlayAnalysis:
    """`depth` is how many actions of each line are kept."""
    tables = open_tables(question.tables)
    situation = situation_of(tables, question)
    return PlayAnalysis(question, tables, situation, search(situation, question.objective, depth))


def situation_of(tables: Tables, question: PlayQuestion, *, choices: bool = True) -> Situation:
    """Without `choices`, nothing is learnt from which cards they chose."""
    resolved = resolve(tables, question)
    position, opponent = question.position, question.opponent
    return make_situation(tables, position, opponent, question.start, resolved, choices=choices)


def resolve(tables: Tables, question: PlayQuestion) -> list[Bytes] | None:
    """The re-solved strategies, if the question has a use for them."""
    if not (question.opponent.may_be_solved or question.balanced):
        return None
    position, holds = question.position, question.opponent.holds
    return resolved_strategy(tables, position, question.start, holds, question.effort)
