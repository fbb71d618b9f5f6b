"""Each job, from its request. The API, the commands and the routes all come through here.

A request is checked in full before numba is imported, which takes a second.
"""

from typing import TYPE_CHECKING

from crib_peg.advice.results import Advice, DiscardAdvice
from crib_peg.requests.kinds import AdviceRequest, AnalysisRequest, DiscardRequest
from crib_peg.requests.questions import discard_question, opponent_asked, play_question
from crib_peg.system.progress import Progress, no_progress
from crib_peg.tables.folders import table_folder

if TYPE_CHECKING:
    from crib_peg.reviews.sources import DealsRead
    from crib_peg.reviews.verdicts import Report


def advise(request: AdviceRequest) -> Advice:
    question = play_question(request)
    from crib_peg.advice.play import advise_play

    return advise_play(question)


def discard(request: DiscardRequest) -> DiscardAdvice:
    question = discard_question(request)
    from crib_peg.advice.discard import advise_discard

    return advise_discard(question)


def review(
    deals: "DealsRead", request: AnalysisRequest, progress: Progress = no_progress
) -> "Report":
    opponent, tables = opponent_asked(request), table_folder(request.tables)
    from crib_peg.reviews.judging import Judge

    return Judge(opponent, request.effort or 0, tables).review(deals, progress)
