"""Advice on a card or a discard, the quick answer during a solve, and warming up for them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from crib_peg.advice.analysis import (
    analyse_play,
    analyse_quickly,
    is_in_an_endgame,
    is_worth_resolving,
    problem_for,
)
from crib_peg.advice.discard import analyse_discard, discard_advice
from crib_peg.advice.play import play_advice
from crib_peg.advice.questions import DiscardQuestion, PlayQuestion, Question
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import infer
from crib_peg.inference.styles import Opponent
from crib_peg.kernels.compiler import has_compiled
from crib_peg.search.endgame.solution import SolvedStrategy
from crib_peg.search.endgame.store import Problem, kept_solution, solve_problem
from crib_peg.search.expectimax.lines import DEEPEST
from crib_peg.search.hold_estimates import usual_points
from crib_peg.system.files import Folder
from crib_peg.system.progress import no_progress
from crib_peg.tables.library import Tables, open_tables

Meanwhile = Callable[[Advice | DiscardAdvice], None]


def advise_play(question: PlayQuestion) -> Advice:
    is_lean = question.brief and question.position.my_turn  # no answer to a reply is then wanted
    analysis = analyse_play(question, DEEPEST - 1 if is_lean else DEEPEST)
    if has_compiled():
        compile_the_rest(analysis.tables)
    return play_advice(analysis)


def advise_discard(question: DiscardQuestion) -> DiscardAdvice:
    return discard_advice(analyse_discard(question))


def quick_advice(question: Question) -> Advice | DiscardAdvice | None:
    """Provisional advice, with nothing solved. None if the full advice would be the same."""
    if isinstance(question, DiscardQuestion):
        if question.effort and is_in_an_endgame(question):
            return replace(advise_discard(question._replace(effort=0)), provisional=True)
    elif problem_for(open_tables(question.tables), question):
        quick = analyse_quickly(question)
        if is_worth_resolving(quick):
            return replace(play_advice(quick), provisional=True)
    return None


def before_any_wait(question: Question, meanwhile: Meanwhile | None) -> None:
    """Call `meanwhile` with provisional advice, if the full answer needs a slow solve."""
    if meanwhile is None:
        return
    if isinstance(question, PlayQuestion):
        tables = open_tables(question.tables)
        problem = problem_for(tables, question)
        if problem is None or kept_solution(tables, problem):
            return
    if quick := quick_advice(question):
        meanwhile(quick)


def warm_up(folder: Folder | None = None, *, resolving: bool = False) -> None:
    """Load all that advice needs, so that no answer waits for it.

    With `resolving`, a first run also compiles what an endgame will need.
    """
    tables = open_tables(folder)
    for seat in BOTH_SEATS:
        tables.nemesis.pages(seat)
    position = Position.start(DEALER, (Card(0),) * HOLD_SIZE, cut=Card(1)).after(Card(2))
    endgame = (GAME - 9, GAME - 9)
    analyse_play(PlayQuestion(position, Opponent.named(), "win", endgame, tables=folder))
    if resolving and has_compiled():
        compile_the_solver(tables)
    usual_points(tables)


def compile_the_solver(tables: Tables) -> None:
    """Solve the smallest endgame, which calls each kernel that a real one needs."""
    problem = Problem((GAME - 1, GAME - 1), 0, ("sound", "sound"), 1)
    SolvedStrategy(tables, solve_problem(tables, problem, no_progress)).pages(PONE, [()])
    solve_problem(tables, problem.only(0), no_progress)


@cache
def compile_the_rest(tables: Tables) -> None:
    """A lead does not need every kernel, and a first run should be the only slow one."""
    after_a_card = Position.start(DEALER, (Card(0),) * HOLD_SIZE).after(Card(1))
    infer(tables, after_a_card, Opponent.named("random"))
