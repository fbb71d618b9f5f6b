"""The routes over HTTP: JSON in and out, on threads so that none holds up another."""

import asyncio
import json
import mimetypes
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from pathlib import Path

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from crib_peg.cribbage.errors import CribPegError, InputError
from crib_peg.cribbage.sentences import with_signs
from crib_peg.requests.values import parse_json_object
from crib_peg.system.progress import watching_solves
from crib_peg.system.text import decoded
from crib_peg.web.guard import Guard
from crib_peg.web.routes import ROUTES, Answer, refusal
from crib_peg.web.service import Service

STATIC = Path(__file__).parent / "static"
LARGEST_REQUEST = 200_000  # bytes
MOST_AT_ONCE = 128  # requests
_MOST_REVIEWS = 2  # at once; others wait without a thread
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _TooLargeError(InputError):
    pass


def make_app(
    effort: int | None, tables: Path, token: str | None = None, names: Collection[str] = ()
) -> ASGIApp:
    service = Service(effort, tables)
    threads, reviews = CapacityLimiter(MOST_AT_ONCE), CapacityLimiter(_MOST_REVIEWS)

    def served(line: str) -> Route:
        method, path = line.split()
        limiter = reviews if path == "/api/review" else threads

        async def respond(request: Request) -> Answer:
            body = parse_json_object(decoded(await _body(request)) or "{}") | request.path_params
            with _given_up_with(request) if ROUTES[line].may_stop else nullcontext():
                return await to_thread.run_sync(service.answer, line, body, limiter=limiter)

        return Route(path, _as_json(respond), methods=[method])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        service.close()

    for suffix, kind in _TYPES.items():  # Windows can have .js down as plain text
        mimetypes.add_type(kind, suffix)
    paths = [
        Route("/", lambda _: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        *map(served, ROUTES),
        Route("/api/text", _as_json(_text), methods=["POST"]),
    ]
    return Guard(Starlette(routes=paths, lifespan=lifespan), token, names)


@contextmanager
def _given_up_with(request: Request) -> Iterator[None]:
    """Once its client has gone, a solve stops at its next pass."""
    gone = threading.Event()

    def stop_if_gone(share: float, status: str) -> None:
        if gone.is_set():
            raise InterruptedError

    watch = asyncio.ensure_future(request.receive())  # after the body, only a disconnect can come
    watch.add_done_callback(lambda _: gone.set())
    try:
        with watching_solves(stop_if_gone):
            yield
    finally:
        watch.cancel()


async def _text(request: Request) -> Answer:
    """A file's bytes as text, however it was saved."""
    return {"text": decoded(await _body(request))}


async def _body(request: Request) -> bytes:
    body, stated = b"", request.headers.get("content-length", "0")
    if len(stated) <= len(str(LARGEST_REQUEST)) and int(stated) <= LARGEST_REQUEST:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_REQUEST:
                break
        else:
            return body
    raise _TooLargeError(f"that is more than the page's limit of {LARGEST_REQUEST // 1000} kB")


def _as_json(respond: Callable[[Request], Awaitable[Answer]]) -> Callable[..., Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            answer, status = await respond(request), 200
        except (ClientDisconnect, InterruptedError):
            return Response(status_code=400)
        except CribPegError as error:
            status, answer = refusal(error)
            status = 413 if isinstance(error, _TooLargeError) else status
        if request.headers.get("crib-peg-cards") == "signs":  # as the page asks
            answer = with_signs(answer)
        return Response(json.dumps(answer), status, media_type="application/json")

    return endpoint
