"""Grade the choices of some deals, and chart the chance to win through them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.grades import Grade, grade_card, grade_hold
from crib_peg.cribbage.board import is_pegged_out, pegs_so_far, race
from crib_peg.cribbage.cards import PONE, Card
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.position import Position
from crib_peg.requests.kinds import ReviewRequest
from crib_peg.reviews.choices import PricedCard, PricedHold, Pricer, Turn, turns
from crib_peg.reviews.results import Decision, WinChance
from crib_peg.reviews.sheets import ReadDeal
from crib_peg.reviews.verdicts import JudgedDeal, Verdict
from crib_peg.search.endgame.trigger import is_endgame
from crib_peg.search.objectives import WIN


def judge_deals(request: ReviewRequest, entries: Sequence[ReadDeal]) -> Iterator[JudgedDeal]:
    pricer = Pricer(request)
    for entry in entries:
        yield _judge(pricer, entry, solves_all=bool(request.effort))


def _judge(pricer: Pricer, entry: ReadDeal, *, solves_all: bool) -> JudgedDeal:
    verdicts = [_hold_verdict(priced) for priced in pricer.holds(entry)]
    chances, is_unsolved = [], False
    for turn in turns(entry):
        is_charted = _is_charted(turn)
        if not is_charted and turn.rank is None:
            continue
        analysis = pricer.analyse(turn)
        if is_charted:
            chances.append(_win_chance(turn.entry, turn.view, analysis))
        if analysis is None:  # any cards written after the winning one are passed over
            break
        if not (solves_all or is_unsolved) and (start := analysis.question.start):
            is_unsolved = is_endgame(pricer.tables, turn.view, start)
        if turn.rank is not None:
            verdicts.append(_card_verdict(pricer.card(turn.entry, analysis, turn.rank)))
    return JudgedDeal(verdicts, chances, is_unsolved)


def _is_charted(turn: Turn) -> bool:
    """With a score, the chart has a point for the cut and each card, as I or else pone saw it."""
    entry, view, _ = turn
    if not (entry.deal.start and entry.deal.cut) or view.seat != (entry.me or PONE):
        return False
    is_after_a_go = bool(view.moves) and view.moves[-1].card is None
    return not is_after_a_go or is_pegged_out(entry.deal.start, view)


def _hold_verdict(priced: PricedHold) -> Verdict:
    decision, question, choices, kept = priced
    graded = _graded(decision, grade_hold(question, choices, kept))
    return Verdict(graded, question.dealt, (), kept, choices[0].kept)


def _card_verdict(priced: PricedCard) -> Verdict:
    decision, analysis, rank = priced
    view, best = analysis.question.position, analysis.cards[0].action
    played = tuple(move.card for move in view.moves if move.card)
    graded = _graded(decision, grade_card(analysis, rank))
    return Verdict(graded, view.hand, played, (Card(rank),), (Card(best),))


def _graded(decision: Decision, grade: Grade) -> Decision:
    if grade.name is None:
        return decision
    return replace(decision, is_error=True, grade=grade.name, reason=grade.reason)


def _win_chance(entry: ReadDeal, view: Position, analysis: PlayAnalysis | None) -> WinChance:
    if analysis is None:
        win = float(_has_won(entry.deal, view))
    else:
        win = min(1.0, max(0.0, analysis.root.outcomes[WIN]))
    if not view.moves:
        return WinChance(entry.number, None, None, win)
    last = view.moves[-1]
    return WinChance(entry.number, entry.player(last.seat), str(last.card or "go"), win)


def _has_won(deal: KnownDeal, view: Position) -> bool:
    winner = race(deal.start or (0, 0), pegs_so_far(view))[1]
    return winner is not None and winner.seat == view.seat
