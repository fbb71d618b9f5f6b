"""The jobs of advice. A request is checked in full before the search is imported."""

from functools import cache, partial
from pathlib import Path

from crib_peg.advice.counting import Count, count_show
from crib_peg.advice.questions import AdviceRequest, DiscardRequest, discard_question, play_question
from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.jobs.table import Context
from crib_peg.kernels.compiler import start_if_needed
from crib_peg.requests.kinds import CountRequest
from crib_peg.tables.catalogue import table_folder


def advise(request: AdviceRequest, context: Context) -> Advice:
    question = play_question(request)
    start_if_needed()
    from crib_peg.advice.adviser import advise_play, before_any_wait

    _read_the_first_tables(table_folder(request.tables))
    before_any_wait(question, context.meanwhile)
    return advise_play(question)


@cache
def _read_the_first_tables(folder: Path) -> None:
    """Any play needs these two, and reading both at once makes the first answer sooner."""
    from crib_peg.system.workers import on_every_core
    from crib_peg.tables.library import open_tables

    on_every_core(partial(getattr, open_tables(folder)), ["pieces", "holds"])


def discard(request: DiscardRequest, context: Context) -> DiscardAdvice:
    question = discard_question(request)
    from crib_peg.advice.adviser import advise_discard, before_any_wait

    before_any_wait(question, context.meanwhile)
    return advise_discard(question)


def count(request: CountRequest, context: Context) -> Count:
    return count_show(request)
