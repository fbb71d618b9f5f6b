"""A drill's position as it is put to the user, and the verdict on their answer."""

from crib_peg.advice.analysis import analyse_play, analyse_quickly
from crib_peg.advice.discard import analyse_discard
from crib_peg.advice.explain.cards import CardReasons
from crib_peg.advice.explain.holds import compare_holds
from crib_peg.advice.grade_scale import grade_of
from crib_peg.advice.grades import Grade, card_loss, grade_card, grade_hold
from crib_peg.advice.results import list_moves
from crib_peg.cribbage.board import board_now
from crib_peg.cribbage.cards import DISCARD_SIZE, HOLD_SIZE, RANKS, SEATS, Cards, spell
from crib_peg.cribbage.deck import matched
from crib_peg.cribbage.errors import IllegalError, InputError
from crib_peg.cribbage.notation.tokens import parse_cards
from crib_peg.cribbage.position import Position
from crib_peg.requests.kinds import AdviceRequest, AnalysisRequest, DiscardRequest
from crib_peg.requests.questions import (
    DiscardQuestion,
    PlayQuestion,
    discard_question,
    play_question,
)
from crib_peg.search.discard.ranking import Choice
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.study.drills.results import DrillAnswer, DrillQuestion
from crib_peg.study.marks import Keywords

Question = PlayQuestion | DiscardQuestion


def read_question(position: Keywords, terms: AnalysisRequest) -> Question:
    """`terms` has the tables, and how hard to solve an endgame before a choice is called wrong."""
    given = position | {"effort": terms.effort}
    if "cards" in position:
        return discard_question(DiscardRequest.parse(given).with_defaults(terms))
    question = play_question(AdviceRequest.parse(given).with_defaults(terms))
    if not question.position.my_turn or len(question.position.playable_ranks) < 2:
        raise InputError("there is no choice of card in it")
    return question


def posed(
    question: Question, position: Keywords, themes: tuple[str, ...], origin: str, text: str
) -> DrillQuestion:
    board = question.start
    if isinstance(question, DiscardQuestion):
        kind, view = "discard", Position(question.seat, question.dealt, (), None)
    else:
        kind, view = "play", question.position
        board = board_now(board, view) if board else None
    return DrillQuestion(
        kind=kind,
        origin=origin,
        themes=themes,
        text=text,
        seat=SEATS[view.seat],
        held=tuple(map(str, view.held)),
        playable=tuple(map(str, view.playable)),
        dead=spell(view.dead),
        cut=str(view.cut) if view.cut else None,
        moves=list_moves(view),
        count=view.play.total,
        score=(board[view.seat], board[1 - view.seat]) if board else None,
        position=position,
    )


def judge_answer(question: Question, text: str) -> DrillAnswer:
    if isinstance(question, DiscardQuestion):
        return _judge_hold(question, parse_cards(text, "the discards", (DISCARD_SIZE, HOLD_SIZE)))
    return _judge_card(question, read_card(question.position, text))


def read_card(position: Position, text: str) -> int:
    """The rank of a card that can be played."""
    cards = parse_cards(text, "your card")
    if len(cards) != 1:
        raise InputError(f"give one card of {spell(position.playable)}")
    position.after(cards[0])  # for its errors
    return cards[0].rank


def _judge_card(question: PlayQuestion, rank: int) -> DrillAnswer:
    """As the tutor does: an endgame is re-solved only if the quick answer would grade the card."""
    analysis, grade = analyse_quickly(question), Grade(None)
    if grade_of(analysis.objective, card_loss(analysis, rank)):
        analysis = analyse_play(question)
        grade = grade_card(analysis, rank)
    best, second, *_ = analysis.cards
    other = second if rank == best.action else analysis.card(rank)
    reason = grade.reason or CardReasons(analysis).why_behind(other)
    return _answer(grade, "the", RANKS[rank], RANKS[best.action], reason)


def _judge_hold(question: DiscardQuestion, cards: Cards) -> DrillAnswer:
    """Where suits were left out, it is taken the best way that it could be meant."""
    if len(cards) not in (DISCARD_SIZE, HOLD_SIZE):
        raise InputError("give the two cards to discard, or the four to keep")
    matched(question.dealt, cards)  # for its errors
    choices = analyse_discard(question)
    chosen = next(choice for choice in choices if _could_mean(cards, choice))
    grade = grade_hold(question, choices, chosen.kept)
    best = choices[0]
    other = choices[1] if chosen is best else chosen
    reason = grade.reason or compare_holds(OBJECTIVES[question.objective], best, other)
    return _answer(grade, "keeping", spell(chosen.kept), spell(best.kept), reason)


def _could_mean(cards: Cards, choice: Choice) -> bool:
    try:
        matched(choice.kept if len(cards) == HOLD_SIZE else choice.thrown, cards)
    except IllegalError:
        return False
    return True


def _answer(grade: Grade, how: str, chosen: str, best: str, reason: str) -> DrillAnswer:
    if chosen == best:
        verdict = f"Right: {how} {best} is best."
    elif grade.name is None:
        verdict = f"Right: {how} {chosen} is no error, though {how} {best} is best."
    else:
        name = grade.name if grade.name == "doubtful" else f"a {grade.name}"
        verdict = f"No: {how} {chosen} is {name}, and {how} {best} is best."
    return DrillAnswer(grade.name is None, grade.name, chosen, best, verdict, reason)
