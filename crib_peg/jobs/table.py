"""The table of jobs: each one's request, the function that does it, its result and its route.

A function is imported when its job is first run, and checks its input before it loads the search.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import crib_peg
from crib_peg.advice.questions import AdviceRequest, DiscardRequest
from crib_peg.requests import kinds
from crib_peg.system.progress import Progress, no_progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from crib_peg.readers.files import Source
    from crib_peg.requests.deals import DealsRead

_Result = TypeVar("_Result", covariant=True)


class Context(NamedTuple):
    """What a front end gives a job besides its request. Each job takes what it needs."""

    progress: Progress = no_progress
    sources: Sequence[Source] | None = None  # the files of deals, if any were named
    deals: DealsRead | None = None  # for a review: those read, and `ready_to_judge`
    most_reasons: int | None = None  # for a review: how many errors of each player will be shown
    workers: int | None = None  # how many processes may judge them; by default, one a core
    executor: Executor | None = None  # where a match is played
    meanwhile: Callable[[Any], None] | None = None  # is shown a provisional result


class Pace(Enum):
    """How the page's server runs a job."""

    QUICK = auto()
    STOPPABLE = auto()  # it may take long, and is given up if its client goes
    LONG = auto()  # it outlasts the request, which is told its progress and asks again
    ONE_AT_A_TIME = auto()  # it changes what is stored


@dataclass(frozen=True)
class Job(Generic[_Result]):
    request: type[kinds.Request]
    function: str  # in this package. It is called with the request and a `Context`
    route: str | None = None  # None if it has none, or if the page needs more than its result
    pace: Pace = Pace.QUICK
    reads_deals: bool = False  # from the context's sources
    listed_as: str | None = None  # the key in JSON of a result that is a list

    def run(self, request: kinds.Request, context: Context | None = None) -> _Result:
        module, name = self.function.split(".")
        function = getattr(import_module(f"crib_peg.jobs.{module}"), name)
        result: _Result = function(request, context or Context())
        return result

    def __call__(self, given: Mapping[str, object], **context: Any) -> _Result:
        """Run it on its keys from among those given, such as a command's flags."""
        return self.run(self.request.pick(given), Context(**context))


ADVISE: Job[crib_peg.Advice] = Job(
    AdviceRequest, "advising.advise", "POST /api/advice", Pace.STOPPABLE
)
DISCARD: Job[crib_peg.DiscardAdvice] = Job(
    DiscardRequest, "advising.discard", "POST /api/discard", Pace.STOPPABLE
)
COUNT: Job[crib_peg.Count] = Job(kinds.CountRequest, "advising.count", "POST /api/count")

REVIEW: Job[crib_peg.Review] = Job(kinds.ReviewRequest, "studying.review")
STATS: Job[crib_peg.Stats] = Job(
    kinds.StatsRequest, "studying.stats", "POST /api/stats", Pace.LONG, reads_deals=True
)
DRILL: Job[crib_peg.Drill] = Job(kinds.DrillRequest, "studying.drill", reads_deals=True)
COURSE: Job[crib_peg.Course] = Job(kinds.Request, "studying.course", "GET /api/course")
LESSON: Job[crib_peg.Lesson] = Job(
    kinds.LessonRequest, "studying.lesson", "POST /api/lesson", Pace.STOPPABLE
)
CHART: Job[crib_peg.CardChart | crib_peg.PeggingChart | crib_peg.BoardChart] = Job(
    kinds.ChartRequest, "studying.chart", "POST /api/chart", Pace.LONG
)

PROFILES: Job[list[crib_peg.Profile]] = Job(
    kinds.TablesRequest, "studying.profiles", "GET /api/profiles", listed_as="profiles"
)
LEARN: Job[crib_peg.Learnt] = Job(
    kinds.LearnRequest, "studying.learn", "POST /api/learn", Pace.ONE_AT_A_TIME, reads_deals=True
)
LEARNT_DEALS: Job[list[crib_peg.LearntDeal]] = Job(
    kinds.PersonRequest, "studying.learnt_deals", "POST /api/learnt-deals", listed_as="deals"
)
FORGET: Job[crib_peg.Forgotten] = Job(kinds.ForgetRequest, "studying.forget")
GAME_PLAN: Job[crib_peg.GamePlan] = Job(
    kinds.PersonRequest, "studying.game_plan", "POST /api/game-plan", Pace.LONG
)

# A match's result comes with whether its log could not be written.
MATCH: Job[tuple[Any, bool]] = Job(kinds.MatchRequest, "matches.match")
RATE: Job[crib_peg.Rating] = Job(kinds.RateRequest, "matches.rate")
EXPLOIT: Job[crib_peg.Exploit] = Job(kinds.ExploitRequest, "matches.exploit")

# Every job above, so that a new one need not be listed twice.
JOBS: list[Job[Any]] = [each for each in list(globals().values()) if isinstance(each, Job)]


def advice_job(keys: Collection[str]) -> Job[crib_peg.Advice | crib_peg.DiscardAdvice]:
    """A position with the six cards dealt asks for a discard, and any other for a play."""
    return DISCARD if "dealt" in keys or "cards" in keys else ADVISE
