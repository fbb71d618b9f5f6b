"""What the routes of the Study section do."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from crib_peg.api import study_jobs
from crib_peg.readers.files import Source, list_text, list_uploads
from crib_peg.requests.kinds import (
    ChartRequest,
    DealsRequest,
    DrillRequest,
    LearnRequest,
    PersonRequest,
    StatsRequest,
    TextRequest,
)
from crib_peg.study.drills.drill import Drill
from crib_peg.study.habits import theme_titles
from crib_peg.system.progress import Progress, no_progress
from crib_peg.web.long_jobs import LongJobs
from crib_peg.web.open_games import NoSuchGameError
from crib_peg.web.service import SERVER_ONLY, Answer, Body

_MOST_DRILLS = 32  # open at once


class StudyService:
    def __init__(self, effort: int, tables: Path) -> None:
        self._effort, self._tables = effort, tables
        self._jobs = LongJobs()
        self._drills: dict[str, tuple[Drill, threading.Lock]] = {}  # the oldest first
        self._learning = threading.Lock()

    def stats(self, body: Body) -> Answer:
        deals, rest = _split_deals(body)
        request = replace(
            StatsRequest.parse(rest, refused=(*SERVER_ONLY, "effort")), tables=self._tables
        )
        return self._jobs.answer(
            (request, deals), lambda bar: study_jobs.stats(_sources(deals), request, bar).to_dict()
        )

    def chart(self, body: Body) -> Answer:
        request = replace(ChartRequest.parse(body, refused=SERVER_ONLY), tables=self._tables)

        def draw(progress: Progress) -> Answer:
            chart = study_jobs.chart(request, progress)
            return chart.to_dict() | {"csv": chart.to_csv()}

        return self._jobs.answer(request, draw)

    def game_plan(self, body: Body) -> Answer:
        request = replace(PersonRequest.parse(body, refused=SERVER_ONLY), tables=self._tables)
        return self._jobs.answer(request, lambda bar: study_jobs.game_plan(request, bar).to_dict())

    def learn(self, body: Body) -> Answer:
        deals, rest = _split_deals(body)
        request = replace(LearnRequest.parse(rest, refused=SERVER_ONLY), tables=self._tables)
        with self._learning:
            return study_jobs.learn(_sources(deals) or [], request, no_progress).to_dict()

    def themes(self, body: Body) -> Answer:
        return {"themes": [{"theme": key, "title": text} for key, text in theme_titles().items()]}

    def new_drill(self, body: Body) -> Answer:
        deals, rest = _split_deals(body)
        request = DrillRequest.parse(rest, refused=(*SERVER_ONLY, "effort"))
        request = replace(request, effort=self._effort, tables=self._tables)

        def start(progress: Progress) -> Answer:
            drill, name = study_jobs.drill(_sources(deals), request, progress), secrets.token_hex(8)
            self._drills[name] = drill, threading.Lock()
            for oldest in list(self._drills)[:-_MOST_DRILLS]:
                self._drills.pop(oldest, None)
            return {"id": name} | self.question({"id": name})

        return self._jobs.answer((request, deals), start)

    def question(self, body: Body) -> Answer:
        with self._drill(body) as drill:
            return {"question": drill.question().to_dict(), "notes": drill.notes}

    def answer(self, body: Body) -> Answer:
        with self._drill(body) as drill:
            return {"answer": drill.answer(TextRequest.pick(body).text or "").to_dict()}

    def play_out(self, body: Body) -> Answer:
        with self._drill(body) as drill:
            return {"play": drill.play_out(TextRequest.pick(body).text).to_dict()}

    @contextmanager
    def _drill(self, body: Body) -> Iterator[Drill]:
        if (found := self._drills.get(body["id"])) is None:
            raise NoSuchGameError("that drill has ended, and its answers are saved", field="id")
        drill, lock = found
        with lock:
            yield drill


def _split_deals(body: Body) -> tuple[DealsRequest, Body]:
    rest = {key: value for key, value in body.items() if key not in DealsRequest.key_names()}
    return DealsRequest.pick(body), rest


def _sources(deals: DealsRequest) -> list[Source] | None:
    """None if no deals were sent."""
    sources = list_uploads(deals.files or ())
    if deals.text and deals.text.strip():
        sources += list_text(deals.text)
    return sources or None
