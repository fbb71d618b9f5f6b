"""The advice on a card or a discard, and the quick answer to go on with during a solve."""

from collections.abc import Callable
from dataclasses import replace

from crib_peg.advice.analysis import analyse_play, analyse_quickly, is_worth_resolving, problem_for
from crib_peg.advice.discard import analyse_discard, discard_advice, is_endgame_discard
from crib_peg.advice.play import play_advice
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.advice.warm_up import compile_the_rest
from crib_peg.kernels.compiler import has_compiled
from crib_peg.requests.questions import DiscardQuestion, PlayQuestion, Question
from crib_peg.search.endgame.store import kept_solution
from crib_peg.tables.library import open_tables

Meanwhile = Callable[[Advice | DiscardAdvice], None]


def advise_play(question: PlayQuestion) -> Advice:
    analysis = analyse_play(question)
    if has_compiled():
        compile_the_rest(analysis.tables)
    return play_advice(analysis)


def advise_discard(question: DiscardQuestion) -> DiscardAdvice:
    return discard_advice(analyse_discard(question))


def quick_advice(question: Question) -> Advice | DiscardAdvice | None:
    """None unless a better answer will follow it."""
    if isinstance(question, DiscardQuestion):
        if question.effort and is_endgame_discard(question):
            return replace(advise_discard(question._replace(effort=0)), provisional=True)
    elif problem_for(open_tables(question.tables), question):
        quick = analyse_quickly(question)
        if is_worth_resolving(quick):
            return replace(play_advice(quick), provisional=True)
    return None


def before_any_wait(question: Question, meanwhile: Meanwhile | None) -> None:
    """Give it the quick answer, unless the full one will come at once."""
    if meanwhile is None:
        return
    if isinstance(question, PlayQuestion):
        tables = open_tables(question.tables)
        problem = problem_for(tables, question)
        if problem is None or kept_solution(tables, problem):
            return
    if quick := quick_advice(question):
        meanwhile(quick)
