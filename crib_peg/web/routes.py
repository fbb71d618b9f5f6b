"""The routes, which know no server: `serve` and the app both answer from this list."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from crib_peg.cribbage.errors import CribPegError
from crib_peg.requests.error_text import in_words
from crib_peg.web.open_games import NoSuchGameError
from crib_peg.web.service import Answer, Body, Service
from crib_peg.web.study import StudyService


class Route(NamedTuple):
    line: str  # its method and its path
    work: Callable[[Body], Answer]
    may_stop: bool = False  # it may take long, and can be given up with nothing lost


class Routes:
    def __init__(self, effort: int, tables: Path) -> None:
        self._service = service = Service(effort, tables)
        self._study = study = StudyService(effort, tables)
        self.all = [
            Route("GET /api/options", service.options),
            Route("POST /api/advice", service.advice, may_stop=True),
            Route("POST /api/discard", service.discard, may_stop=True),
            Route("POST /api/analysis", service.analysis, may_stop=True),
            Route("POST /api/solve", service.solve, may_stop=True),
            Route("POST /api/count", service.count),
            Route("POST /api/counts", service.counts),
            Route("GET /api/profiles", service.profiles),
            Route("POST /api/profile", service.profile),
            Route("POST /api/position", service.position),
            Route("POST /api/review", service.review, may_stop=True),
            Route("GET /api/games", service.list_games),
            Route("POST /api/games", service.new_game),
            Route("GET /api/games/{id}", service.game),
            Route("POST /api/games/{id}", service.enter),
            Route("POST /api/games/{id}/put-away", service.put_away),
            Route("GET /api/games/{id}/advice", service.game_advice, may_stop=True),
            Route("GET /api/games/{id}/quick-advice", partial(service.game_advice, quick=True)),
            Route("POST /api/stats", study.stats, may_stop=True),
            Route("POST /api/chart", study.chart, may_stop=True),
            Route("POST /api/game-plan", study.game_plan, may_stop=True),
            Route("POST /api/learn", study.learn),
            Route("POST /api/learnt-deals", study.learnt_deals),
            Route("POST /api/forget", study.forget),
            Route("GET /api/course", study.course),
            Route("POST /api/lesson", study.lesson, may_stop=True),
            Route("GET /api/themes", study.themes),
            Route("POST /api/drills", study.new_drill, may_stop=True),
            Route("POST /api/drills/{id}/question", study.question),
            Route("POST /api/drills/{id}/skip", study.skip),
            Route("POST /api/drills/{id}/answer", study.answer, may_stop=True),
            Route("POST /api/drills/{id}/play", study.play_out),
        ]

    def close(self) -> None:
        """Let go of every game and drill. Each is taken up again when it is next asked for."""
        self._service.games.close()
        self._study.close()


def refusal(error: CribPegError) -> tuple[int, Answer]:
    """With its HTTP status."""
    status = 404 if isinstance(error, NoSuchGameError) else 400
    return status, {"error": in_words(error), "field": error.field}
