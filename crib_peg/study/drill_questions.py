"""One question of a drill: how it is put, the verdict on its answer, and the rest of its deal."""

from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np

from crib_peg.advice.counting import Count, count_show
from crib_peg.advice.questions import DiscardQuestion, Keywords, PlayQuestion, Question
from crib_peg.advice.results import Played, list_moves
from crib_peg.cribbage.board import is_pegged_out, pegs_so_far, race
from crib_peg.cribbage.cards import DISCARD_SIZE, HOLD_SIZE, PONE, RANKS, SEATS, Card, Cards, spell
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.deck import matched, unseen_copies, without
from crib_peg.cribbage.errors import IllegalError, InputError
from crib_peg.cribbage.notation.tokens import parse_cards, parse_points
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import Sentence, mark
from crib_peg.inference.styles import Opponent
from crib_peg.judging.judge import is_a_choice, judge, with_its_article
from crib_peg.judging.marks import question_of
from crib_peg.players.built_in import ComputerPlayer
from crib_peg.players.protocol import Briefing
from crib_peg.players.specs import DEFAULT_LEVEL, LEVELS
from crib_peg.requests.kinds import AnalysisRequest, CountRequest
from crib_peg.search.expectimax.search import make_situation
from crib_peg.search.simulate.deals import N_DICE
from crib_peg.system.plain import Result
from crib_peg.tables.library import open_tables
from crib_peg.tables.rank_sets import FIRST, MEMBERS


class _OnTheTable(Result):
    held: tuple[str, ...]  # the six dealt, or my unplayed cards
    playable: tuple[str, ...]
    cut: str | None
    moves: tuple[Played, ...]
    count: int
    score: tuple[int, int] | None  # the board now, mine first


class DrillQuestion(_OnTheTable):
    kind: str  # discard, play or count
    origin: str  # error (from one of my games), missed (in an earlier drill), fresh or example
    themes: tuple[str, ...]
    text: str  # where it is from
    seat: str
    dead: str
    position: Keywords  # for `advise`, `discard` or `count`


class DrillAnswer(Result):
    right: bool  # it has no grade, or is the true count
    grade: str | None
    chosen: str  # the card, or the four kept
    best: str
    verdict: str
    reason: str
    due: str | None = None  # when the position comes back, in UTC
    rule: str | None = None  # in a lesson, the one that the position is about
    tempting: str | None = None  # and the choice that breaks it


class DrillPlay(_OnTheTable):
    """The rest of a question's deal, played against the program."""

    pegged: tuple[int, int]  # mine, theirs
    ending: str | None  # how it ended, with the hand that they had


def read_question(position: Keywords, terms: AnalysisRequest) -> Question | Count:
    """`terms` has the tables, and how hard to solve an endgame before a choice is called wrong."""
    if "crib" in position:
        return count_show(CountRequest.parse(position))
    question = question_of(position, terms)
    if isinstance(question, PlayQuestion) and not is_a_choice(question.position):
        raise InputError("there is no choice of card in it")
    return question


def posed(question: Question | Count, unscored: IntPair | None, **about: Any) -> DrillQuestion:
    """`unscored` is the board to show if it has none, and `about` says where it is from."""
    if isinstance(question, Count):
        hand, (cut,) = parse_cards(question.hand, "the hand"), parse_cards(question.cut, "the cut")
        kind, view, start = "count", Position(int(question.crib), hand, (), cut), None
    elif isinstance(question, DiscardQuestion):
        view = Position(question.seat, question.dealt, (), None)
        kind, start = "discard", question.start or unscored
    else:
        kind, view, start = "play", question.position, question.start or unscored
    seen = _on_the_table(view, start, may_play=kind != "count")
    return DrillQuestion(kind=kind, seat=SEATS[view.seat], dead=spell(view.dead), **seen, **about)


def _on_the_table(view: Position, start: IntPair | None, *, may_play: bool) -> dict[str, Any]:
    board = race(start, pegs_so_far(view))[0] if start else None
    return {
        "held": tuple(map(str, view.held)),
        "playable": tuple(map(str, view.playable)) if may_play else (),
        "cut": str(view.cut) if view.cut else None,
        "moves": list_moves(view),
        "count": view.play.total,
        "score": (board[view.seat], board[1 - view.seat]) if board else None,
    }


def judge_answer(question: Question | Count, text: str) -> DrillAnswer:
    if isinstance(question, Count):
        claimed, due = parse_points(text), question.points
        words = f"Right: {due}." if claimed == due else f"No: it is {due}, not {claimed}."
        return DrillAnswer(claimed == due, None, str(claimed), str(due), words, question.text)
    if isinstance(question, DiscardQuestion):
        how, verdict = "keeping", judge(question, *_holds_meant(question.dealt, text))
    else:
        how, verdict = "the", judge(question, (Card(_read_card(question.position, text)),))
    chosen, best, grade = spell(verdict.chosen), spell(verdict.best), verdict.grade
    if chosen == best:
        words = f"Right: {how} {mark(best)} is best."
    elif grade is None:
        words = f"Right: {how} {mark(chosen)} is no error, though {how} {mark(best)} is best."
    else:
        words = f"No: {how} {mark(chosen)} is {with_its_article(grade)}, "
        words += f"and {how} {mark(best)} is best."
    return DrillAnswer(grade is None, grade, chosen, best, Sentence(words), verdict.reason())


def _read_card(position: Position, text: str) -> int:
    """The rank of a card that can be played."""
    cards = parse_cards(text, "your card")
    if len(cards) != 1:
        raise InputError(f"give one card of {mark(spell(position.playable))}")
    position.after(cards[0])  # for its errors
    return cards[0].rank


def _holds_meant(dealt: Cards, text: str) -> list[Cards]:
    """Where suits were left out, there may be several."""
    cards = parse_cards(text, "the discards", (DISCARD_SIZE, HOLD_SIZE))
    if len(cards) not in (DISCARD_SIZE, HOLD_SIZE):
        raise InputError("give the two cards to discard, or the four to keep")
    matched(dealt, cards)  # for its errors
    holds = []
    for kept in combinations(dealt, HOLD_SIZE):
        with suppress(IllegalError):
            matched(kept if len(cards) == HOLD_SIZE else without(dealt, kept), cards)
            holds.append(kept)
    return holds


class PlayOut:
    """The program's hand is drawn from the belief, so it is one that it could have had."""

    def __init__(self, question: Question, kept: Cards, rng: np.random.Generator) -> None:
        """`kept` is my hold, where the question was on the discard."""
        if isinstance(question, DiscardQuestion):
            question = _after_the_cut(question, kept, rng)
        tables, position = open_tables(question.tables), question.position
        situation = make_situation(tables, position, question.opponent, question.start)
        belief = situation.inference.belief
        drawn = rng.choice(len(belief.sets), p=belief.sets / belief.sets.sum())
        theirs = position.shown + tuple(map(Card, MEMBERS[FIRST[belief.size] + drawn]))
        self._seat, self._start = position.seat, question.start
        self._deal = _replayed(position, theirs)
        self._program = ComputerPlayer(tables, LEVELS[DEFAULT_LEVEL], 0, 0, Opponent.named)
        self._briefing = Briefing(1 - self._seat, 0, self._start, rng.random(N_DICE))
        self._until_my_turn()

    def play(self, text: str) -> None:
        if self._is_over:
            raise InputError("the play is over")
        rank = _read_card(self._mine, text)
        self._deal = self._deal.after(self._seat, Card(rank))
        self._until_my_turn()

    def view(self) -> DrillPlay:
        view = self._mine
        return DrillPlay(
            **_on_the_table(view, self._start, may_play=not self._is_over),
            pegged=(view.pegged[self._seat], view.pegged[1 - self._seat]),
            ending=self._ending() if self._is_over else None,
        )

    @property
    def _mine(self) -> Position:
        return self._deal.views[self._seat]

    @property
    def _is_over(self) -> bool:
        return self._deal.over or is_pegged_out(self._start, self._mine)

    def _until_my_turn(self) -> None:
        while not self._is_over and not self._mine.my_turn:
            rank = self._program.play(self._deal.mover, self._briefing)
            self._deal = self._deal.after(1 - self._seat, Card(rank))

    def _ending(self) -> str:
        me, them = self._seat, 1 - self._seat
        pegged, hand = self._mine.pegged, spell(self._deal.views[them].hand)
        text = f"You pegged {pegged[me]}, and they pegged {pegged[them]} with {mark(hand)}."
        if self._start is None:
            return Sentence(text)
        board, winner = race(self._start, pegs_so_far(self._mine))
        if winner:
            return Sentence(f"{text} {'You' if winner.seat == me else 'They'} pegged out.")
        return Sentence(f"{text} It is {board[me]}-{board[them]} before the show.")


def _after_the_cut(
    question: DiscardQuestion, kept: Cards, rng: np.random.Generator
) -> PlayQuestion:
    unseen = np.array(unseen_copies(question.dealt))
    cut = Card(int(rng.choice(len(RANKS), p=unseen / unseen.sum())))
    position = Position.start(question.seat, kept, without(question.dealt, kept), cut)
    if is_pegged_out(question.start, position):  # by heels, which would leave nothing to play
        return _after_the_cut(question, kept, rng)
    return PlayQuestion(position, question.opponent, start=question.start, tables=question.tables)


def _replayed(position: Position, theirs: Cards) -> Deal:
    hands, discards = [position.hand, theirs], [position.dead, ()]
    if position.seat != PONE:
        hands, discards = hands[::-1], discards[::-1]
    deal = Deal.start(hands, discards, position.cut)
    for move in position.moves:
        if move.card:
            deal = deal.after(move.seat, move.card)
    return deal
