"""One deal, judged: a mark for each choice, by what its player knew, and any commentary."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from crib_peg.advice.analysis import PlayAnalysis, problem_for
from crib_peg.advice.discard import DiscardAnalysis
from crib_peg.advice.questions import DiscardQuestion, PlayQuestion, discard_objective, keywords_of
from crib_peg.cribbage.board import is_in_home_stretch, is_pegged_out, pegs_so_far, race
from crib_peg.cribbage.cards import (
    BOTH_SEATS,
    DEALER,
    DISCARD_SIZE,
    PONE,
    SEATS,
    Card,
    Cards,
    in_order,
    spell,
)
from crib_peg.cribbage.deal import KnownDeal
from crib_peg.cribbage.notation.tokens import write_score
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import OPPONENT, READER, Sentence, marked
from crib_peg.inference.styles import Opponent
from crib_peg.judging.habits import card_features, habits_between, topic_of
from crib_peg.judging.judge import (
    MISPLAY,
    Analysis,
    Verdict,
    is_a_choice,
    judge,
    prices,
    severity,
    values_of,
)
from crib_peg.judging.judged_deals import Case, Commentary, JudgedDeal, Terms, WinChance
from crib_peg.judging.marks import Mark
from crib_peg.requests.deals import AT_THE_DISCARD, ReadDeal
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.objectives import AGAINST, FOR, THEY_PEG_OUT, WIN
from crib_peg.tables.library import Tables
from crib_peg.tables.wins import WIN_RESULT

_BY_THE_BOARD = 2  # a loss this many times what it costs in points is a matter of the score
_NEARLY_THE_MOST = 0.5  # points
_PEG_OUT_GAP = 0.001


def judge_deal(tables: Tables, case: Case, commentary_effort: int | None) -> JudgedDeal:
    entry, verdicts = case.entry, list(_verdicts(tables, case))
    marks = [replace(mark_of(each, 0), start_score=_start_score(entry, each)) for each in verdicts]
    dealer_wins = commentary = None
    if start := entry.start_after(AT_THE_DISCARD):
        dealer_wins = float(tables.wins[start[DEALER], start[PONE], WIN_RESULT])
    if commentary_effort is not None:
        commentary = _commentary(tables, case, verdicts, commentary_effort)
    views = [view for seat in BOTH_SEATS for view in entry.deal.views(seat)]
    is_won = bool(views) and is_pegged_out(entry.deal.start, views[-1])
    return JudgedDeal(tuple(marks), dealer_wins, is_won, commentary)


def turns(deal: KnownDeal) -> Iterator[tuple[Position, Cards]]:
    """Each known seat's view before each move and after the last, with any card that it chose."""
    both_views = zip_longest(*(deal.views(seat) for seat in BOTH_SEATS))
    for views, move in zip(both_views, [*deal.moves, None], strict=False):
        for view in filter(None, views):
            yield view, (Card(move.action),) if move and is_a_choice(view) else ()


def _verdicts(tables: Tables, case: Case) -> Iterator[Verdict]:
    """In the order of play. Any cards written after the winning one are passed over."""
    deal = case.entry.deal
    for seat in BOTH_SEATS if _chose_their_holds(case.entry) else ():
        if deal.hand(seat) and len(deal.discards[seat]) == DISCARD_SIZE:
            yield judge(_discard_question(tables, case, seat), in_order(deal.hand(seat)))
    for view, chosen in turns(deal):
        if chosen and not is_pegged_out(case.entry.start_after(len(view.moves)), view):
            yield judge(_play_question(tables, case, view), chosen)


def _chose_their_holds(entry: ReadDeal) -> bool:
    """In a match they were given them, unless its log has suits."""
    return not entry.players or entry.deal.hands[PONE][0].suit is not None


def _play_question(tables: Tables, case: Case, view: Position) -> PlayQuestion:
    opponent, objective, effort = _terms_for(case, view.seat)
    start = case.entry.start_after(len(view.moves))
    question = PlayQuestion(view, opponent, objective, start, effort, tables=tables.folder)
    return question.as_far_as_known()


def _discard_question(tables: Tables, case: Case, seat: int) -> DiscardQuestion:
    opponent, objective, effort = _terms_for(case, seat)
    dealt = in_order(case.entry.deal.hand(seat) + case.entry.deal.discards[seat])
    start = case.entry.start_after(AT_THE_DISCARD)
    objective = discard_objective(objective, start)
    return DiscardQuestion(dealt, seat, start, objective, opponent, tables.folder, effort=effort)


def _terms_for(case: Case, seat: int) -> Terms:
    """The opponent that was named is mine. They are taken to face an unknown one."""
    if case.entry.me in (None, seat):
        return case.terms
    return case.terms._replace(opponent=Opponent.named())


def _start_score(entry: ReadDeal, verdict: Verdict) -> str | None:
    """From the deal, since a question on a card has no score if the cut is not known."""
    question = verdict.question
    moves = len(question.position.moves) if isinstance(question, PlayQuestion) else AT_THE_DISCARD
    start = entry.start_after(moves)
    return write_score(start, verdict.question.seat) if start else None


def _commentary(tables: Tables, case: Case, verdicts: list[Verdict], effort: int) -> Commentary:
    entry, chances, is_unsolved = case.entry, [], False
    reasons = [_reason(entry, each) if each.grade or each.defence else None for each in verdicts]
    for view in entry.deal.views(entry.me or PONE):
        question = _play_question(tables, case, view)._replace(effort=effort)
        if question.start is None:
            break
        if winner := race(question.start, pegs_so_far(view))[1]:
            chances.append(_chance(entry, view, float(winner.seat == view.seat)))
            break
        if not view.moves or view.moves[-1].card:
            chances.append(_chance(entry, view, values_of(question).root.outcomes[WIN]))
        if not effort and problem_for(tables, question._replace(effort=1)):
            is_unsolved = True
    return Commentary(tuple(reasons), tuple(chances), effort, is_unsolved)


def _reason(entry: ReadDeal, verdict: Verdict) -> str:
    """In it "you" is the reader, or else pone. In a match log it is whoever chose."""
    if entry.players:
        return Sentence(
            f"As {entry.player(verdict.question.seat)} saw it: {marked(verdict.reason())}"
        )
    return verdict.reason(READER if verdict.question.seat == (entry.me or PONE) else OPPONENT)


def _chance(entry: ReadDeal, view: Position, win: float) -> WinChance:
    win = min(1.0, max(0.0, win))
    if not view.moves:
        return WinChance(0, None, None, win)
    last = view.moves[-1]
    return WinChance(0, entry.player(last.seat), str(last.card or "go"), win)


def mark_of(verdict: Verdict, deal: int) -> Mark:
    """`deal` is the number of its deal. A season numbers its game later."""
    habits, topic = causes(verdict.analysis), topic_of(verdict.question)
    return Mark(
        game=0,
        deal=deal,
        seat=SEATS[verdict.question.seat],
        kind="play" if isinstance(verdict.question, PlayQuestion) else "discard",
        topic=topic,
        chosen=spell(verdict.chosen),
        best=spell(verdict.best),
        cost=verdict.price.points,
        win_cost=verdict.price.wins,
        objective=verdict.question.objective,
        loss=verdict.price.loss,
        is_misplay=verdict.is_misplay,
        grade=verdict.grade,
        habits=tuple(sorted(habits[verdict.chosen])) if verdict.is_misplay else (),
        risks=tuple(sorted({topic}.union(*habits.values()))) if habits else (),
        position=keywords_of(verdict.question),
        win=verdict.price.win,
    )


def causes(analysis: Analysis) -> dict[Cards, set[str]]:
    """For each choice that loses enough to be a misplay, the habits that could lead to it."""
    found = {}
    for choice, price in prices(analysis).items():
        if not severity(analysis.objective, price.loss):
            continue
        if isinstance(analysis, DiscardAnalysis):
            found[choice] = _hold_habits(analysis, choice)
        else:
            in_points = price.loss / analysis.objective.point
            found[choice] = _card_habits(analysis, choice[0].rank, in_points)
    return found


def _card_habits(analysis: PlayAnalysis, rank: int, weight: float) -> set[str]:
    position, best = analysis.question.position, analysis.cards[0]
    habits = habits_between(card_features(position, rank), card_features(position, best.action))
    if analysis.objective.needs_score and is_in_home_stretch(analysis.question.start):
        habits.update(_board_habits(analysis.card(rank), best, weight))
    return habits


def _board_habits(line: Line, best: Line, weight: float) -> Iterator[str]:
    """The habit, if the best card is best for playing off (to stop them) or on (to peg more)."""
    gained = best.outcomes[FOR] - line.outcomes[FOR]
    saved = line.outcomes[AGAINST] - best.outcomes[AGAINST]
    in_points = best.most_net - line.most_net
    is_a_trade = gained * saved <= 0 and weight >= _BY_THE_BOARD * in_points
    if in_points >= MISPLAY and not is_a_trade:  # it is simply worse, at any score
        return
    stops_them = line.outcomes[THEY_PEG_OUT] - best.outcomes[THEY_PEG_OUT] > _PEG_OUT_GAP
    if saved > max(gained, 0) or (stops_them and gained <= 0):
        yield "not-playing-off"
    elif gained > 0:
        yield "not-playing-on"


def _hold_habits(analysis: DiscardAnalysis, kept: Cards) -> set[str]:
    """A hold's habit is named after the part of the deal in which it loses most."""
    question, choices = analysis
    best, choice = choices[0], analysis.choice(kept)
    if best.points - choice.points < MISPLAY:  # only the score makes it a misplay
        is_for_points = max(each.points for each in choices) - choice.points < _NEARLY_THE_MOST
        if is_for_points and is_in_home_stretch(question.start):
            return {"keeping-for-points"}
        return set()
    crib = "starving-your-crib" if question.seat == DEALER else "feeding-their-crib"
    losses = {
        f"weakening-{SEATS[question.seat]}-hand": best.hand - choice.hand,
        crib: best.crib - choice.crib,
        "keeping-poor-peggers": best.pegging - choice.pegging,
    }
    return {max(losses, key=losses.__getitem__)}
