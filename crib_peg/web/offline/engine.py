"""What the app's worker calls: the routes, and importing a zip."""

import json
import re
import shutil
from collections.abc import Callable
from urllib.parse import unquote

from crib_peg.cribbage.errors import CribPegError
from crib_peg.cribbage.sentences import with_signs
from crib_peg.requests.values import parse_json_object
from crib_peg.system.files import cache_folder
from crib_peg.system.progress import Progress, give_way, watching_solves
from crib_peg.system.workers import idle_work
from crib_peg.tables.catalogue import SHIPPED
from crib_peg.tables.store import NotDownloaded
from crib_peg.web.routes import ROUTES, Answer, Body, NotFoundError, Route, refusal
from crib_peg.web.service import Service

STOPPED, NOT_DOWNLOADED = 0, 1  # in place of a status

service = Service(None, SHIPPED)
ROUTES["POST /api/import"] = Route("offline.backup:import_zip")
ROUTES["POST /api/idle"] = Route("offline.engine:work_while_idle", may_stop=True)


class _GaveWay(BaseException):
    """Like Ctrl-C, it passes through every handler."""


def work_while_idle(service: Service, body: Body) -> Answer:
    while idle_work:
        idle_work[-1]()
        idle_work.pop()  # only now, so that work which gave way is taken up again
    return {}


def respond(line: str, body: str, report: Progress, is_wanted: Callable[[], bool]) -> str:
    """The status and the answer, as a JSON list. Work that is not wanted stops, if it may."""
    try:
        route, parameters = _route_of(line)

        def stop_if_unwanted() -> None:
            if ROUTES[route].may_stop and not is_wanted():
                raise _GaveWay

        def progress(share: float, status: str) -> None:
            report(share, status)
            stop_if_unwanted()

        give_way.set(stop_if_unwanted)
        with watching_solves(progress):
            answer = service.answer(route, parse_json_object(body or "{}") | parameters)
        return json.dumps([200, with_signs(answer)])
    except _GaveWay:
        return json.dumps([STOPPED, None])
    except NotDownloaded as missing:
        return json.dumps([NOT_DOWNLOADED, str(missing)])
    except CribPegError as error:
        return json.dumps(with_signs(refusal(error)))


def drop_old_caches() -> None:
    """Each version of the app has its own."""
    for folder in cache_folder().parent.glob("*"):
        if folder != cache_folder():
            shutil.rmtree(folder)


def _route_of(line: str) -> tuple[str, Answer]:
    for route in ROUTES:
        if found := re.fullmatch(route.replace("{id}", "(?P<id>[^/]+)"), line):
            return route, {key: unquote(value) for key, value in found.groupdict().items()}
    raise NotFoundError("there is no such game")
