"""The table of routes. A route's module is imported when it is first asked for."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from crib_peg.cribbage.errors import CribPegError
from crib_peg.jobs.table import JOBS, Job, Pace

Body = Mapping[str, Any]  # a request's JSON, with the parameters of its path
Answer = dict[str, Any]


class Route(NamedTuple):
    function: str  # in this package. It is called with the `Service`, the body and any `job`
    may_stop: bool = False  # it may take long, and can be given up with nothing lost
    job: Job[Any] | None = None


# By method and path: those in the table of jobs, and then those that only the page needs.
ROUTES = {
    job.route: Route("study:do_job", job.pace in (Pace.STOPPABLE, Pace.LONG), job)
    for job in JOBS
    if job.route
} | {
    "GET /api/options": Route("analysis:options"),
    "POST /api/profile": Route("analysis:profile"),
    "POST /api/analysis": Route("analysis:analysis", may_stop=True),
    "POST /api/solve": Route("analysis:solve", may_stop=True),
    "GET /api/games": Route("games:list_games"),
    "POST /api/games": Route("games:new_game"),
    "GET /api/games/{id}": Route("games:see"),
    "POST /api/games/{id}": Route("games:enter"),
    "POST /api/games/{id}/put-away": Route("games:put_away"),
    "GET /api/games/{id}/advice": Route("games:advice", may_stop=True),
    "GET /api/games/{id}/quick-advice": Route("games:quick_advice"),
    "POST /api/counts": Route("games:counts"),
    "POST /api/position": Route("study:position"),
    "POST /api/review": Route("study:review", may_stop=True),
    "POST /api/forget": Route("study:forget"),
    "POST /api/unforget": Route("study:unforget"),
    "GET /api/themes": Route("study:themes"),
    "POST /api/drills": Route("study:new_drill", may_stop=True),
    "POST /api/drills/{id}/question": Route("study:question"),
    "POST /api/drills/{id}/skip": Route("study:skip"),
    "POST /api/drills/{id}/answer": Route("study:answer", may_stop=True),
    "POST /api/drills/{id}/play": Route("study:play_out"),
}


class NotFoundError(CribPegError):
    """There is no such game or drill."""


def refusal(error: CribPegError) -> tuple[int, Answer]:
    """With its HTTP status."""
    status = 404 if isinstance(error, NotFoundError) else 400
    return status, {"error": error.in_words(), "field": error.field}
