"""What the routes share. It knows no server: `serve` and the app both answer from it."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar

import crib_peg
from crib_peg.cribbage.errors import Field, InputError
from crib_peg.opponents.people import Entry
from crib_peg.requests.kinds import EffortRequest, Request
from crib_peg.system.environment import IN_A_BROWSER
from crib_peg.system.progress import Progress, solve_progress
from crib_peg.web.routes import ROUTES, Answer, Body

_Request = TypeVar("_Request", bound=Request)

_MOST_OPEN = 64  # games
_PATIENCE = 0.5  # seconds that a request waits for a long job
_FRESH_FOR = 3  # seconds. An answer that nobody came back for may be out of date
_MOST_AT_ONCE = 3  # long jobs


class Service:
    """No request can name a folder, or choose more effort than the server's.

    The server's `effort` is every job's default. With None, each job keeps its own.
    """

    def __init__(self, effort: int | None, tables: Path) -> None:
        self.defaults = EffortRequest(effort=effort, tables=tables)
        self.most_effort: int = self.defaults.or_default("effort")
        self.solves, self.long_jobs = LongJobs(), LongJobs()
        self.changing = threading.Lock()  # for what is stored of people
        self.forgotten: dict[str, list[Entry]] = {}  # by the key that undoes it. It is never saved
        self.drills: dict[str, Any] = {}  # the oldest first
        self._games: dict[str, OpenGame] = {}  # the last used last
        self._opening = threading.Lock()

    def answer(self, line: str, body: Body) -> Answer:
        """`line` is a key of `ROUTES`."""
        function, _, job = ROUTES[line]
        work: Callable[..., Answer] = resolve_name(f"crib_peg.web.{function}")
        return work(self, body, job) if job else work(self, body)

    def request(self, kind: type[_Request], body: Body, *refused: str) -> _Request:
        request = kind.parse(body, refused=("tables", *refused))
        effort = getattr(request, "effort", None)
        if effort is not None and effort > self.most_effort:
            limit = f" must be a whole number from 0 to {self.most_effort}, not {effort}"
            raise InputError(Field("effort"), limit)
        return request.with_defaults(self.defaults)

    @contextmanager
    def holding(self, name: str) -> Iterator["OpenGame"]:
        """A game's place, for one request at a time. Games that were used long ago are closed."""
        with self._opening:
            held = self._games[name] = self._games.pop(name, OpenGame())  # now at the end
            for old in list(self._games.values())[:-_MOST_OPEN]:
                if old.game and old.lock.acquire(blocking=False):
                    try:
                        old.close()
                    finally:
                        old.lock.release()
        with held.lock:
            yield held

    def close(self) -> None:
        """Let go of every game and drill. Each is taken up again when it is next asked for."""
        self.drills.clear()
        for held in list(self._games.values()):
            held.close()


class OpenGame:
    def __init__(self) -> None:
        self.game: crib_peg.Game | None = None  # until it has been resumed
        self.lock = threading.Lock()

    def close(self) -> None:
        game, self.game = self.game, None
        if game:
            game.close()


class _RunningJob:
    def __init__(self, work: Callable[[Progress], Answer]) -> None:
        self.answer: Future[Answer] = Future()
        self.progress: Answer = {"share": 0.0, "status": "starting"}
        self._ended: float | None = None
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def is_stale(self) -> bool:
        return self._ended is not None and time.monotonic() - self._ended > _FRESH_FOR

    def _run(self, work: Callable[[Progress], Answer]) -> None:
        def report(share: float, status: str) -> None:
            self.progress = {"share": share, "status": status}

        try:
            self.answer.set_result(work(report))
        except Exception as error:  # it is raised again in the request that waits for it
            self.answer.set_exception(error)
        self._ended = time.monotonic()


class LongJobs:
    """The page asks for one again and again, and is told how far it has got."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, _RunningJob] = {}
        self._lock = threading.Lock()

    def answer(self, key: Hashable, work: Callable[[Progress], Answer]) -> Answer:
        """The work's answer, or else its progress under `waiting`. A key has one job at a time."""
        if IN_A_BROWSER:  # where progress reaches the page by itself
            return work(solve_progress.get())
        with self._lock:
            self._jobs = {each: job for each, job in self._jobs.items() if not job.is_stale}
            if key not in self._jobs:
                if sum(not job.answer.done() for job in self._jobs.values()) >= _MOST_AT_ONCE:
                    return {"waiting": {"share": 0.0, "status": "after other work"}}
                self._jobs[key] = _RunningJob(work)
            job = self._jobs[key]
        if not wait([job.answer], _PATIENCE).done:
            return {"waiting": job.progress}
        with self._lock:
            self._jobs.pop(key, None)
        return job.answer.result()
