"""The routes of the page's games. Each goes by its record's name, so a restart loses none."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from crib_peg.advice.questions import seat_asked
from crib_peg.cribbage.calls import calls_for_points
from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.deck import check_cards
from crib_peg.cribbage.errors import CribPegError, Field, InputError, RecordError
from crib_peg.cribbage.show import possible_counts
from crib_peg.games.game import Game
from crib_peg.games.records import STARTED, all_records, last_state, read_last_deal, records_folder
from crib_peg.games.settings import PLAY_ONLY
from crib_peg.games.start import open_game, resume_game
from crib_peg.games.state import OVER
from crib_peg.games.views import Moment, Response
from crib_peg.requests import kinds, values
from crib_peg.requests.kinds import FOLLOW_MODE, key
from crib_peg.sheets.advice import advice_for_the_page
from crib_peg.system.files import data_folder, replacing
from crib_peg.system.plain import to_plain
from crib_peg.system.text import read_file
from crib_peg.web.routes import Answer, Body, NotFoundError
from crib_peg.web.service import Service

_NAME = re.compile(r"\w[\w .()-]{0,99}")
# No request may start a bot, or choose the cards that the program is to deal.
_NOT_FOR_PLAY = ("against", "discards", *kinds.CardsRequest.key_names())


class TextRequest(kinds.Request):
    """Text that the page sends: a pasted deal, or an entry in a game or a drill."""

    text: str | None = key(values.text)


class _CountsRequest(kinds.CountRequest):
    game: str | None = key(values.text)  # whose other cards rule some counts out


def record_path(name: str) -> Path:
    path = records_folder() / f"{name}.crib"
    with suppress(OSError):
        if _NAME.fullmatch(name) and path.is_file():
            return path
    raise NotFoundError("there is no such game: its record may have been moved")


@contextmanager
def _using(service: Service, name: str) -> Iterator[Game]:
    """The game, for one request at a time. If its record has been edited, it is read again."""
    path = record_path(name)
    with service.holding(name) as held:
        if held.game and held.game.record_has_changed():
            held.close()
        if held.game is None:
            changes = kinds.SettingsRequest(
                effort=service.most_effort, tables=service.defaults.tables
            )
            held.game = resume_game(path, changes)
        yield held.game


def new_game(service: Service, body: Body) -> Answer:
    refused = PLAY_ONLY if body.get("mode") == FOLLOW_MODE else _NOT_FOR_PLAY
    request = service.request(kinds.GameRequest, body, *refused)
    if request.mode == FOLLOW_MODE and seat_asked(request) is None:
        raise InputError("say who deals first", field="dealer")
    game = open_game(request.with_defaults(kinds.EffortRequest(effort=service.most_effort)))
    assert game.path is not None
    with service.holding(game.path.stem) as held:
        held.game = game
        return _seen(game.path.stem, game)


def see(service: Service, body: Body) -> Answer:
    with _using(service, body["id"]) as game:
        return _seen(body["id"], game)


def enter(service: Service, body: Body) -> Answer:
    """An entry meant for another `version` of the game, as from a second tab, is not taken."""
    with _using(service, body["id"]) as game:
        is_stale = "version" in body and body["version"] != _version(game.view().to_dict())
        moments: tuple[Moment, ...] = ()
        if is_stale:
            response = Response(("The game had moved on, so that was not taken.",))
        else:
            response, moments = game._enter_in_moments(TextRequest.pick(body).text or "")
        told = {"response": response.to_dict(), "moments": list(map(to_plain, moments))}
        return _seen(body["id"], game) | told | {"stale": is_stale}


def _seen(name: str, game: Game) -> Answer:
    game.solve_ahead()
    view = game.view().to_dict()
    seed = str(game.seed) if view["winner"] and game.seed is not None else None
    return {
        "id": name,
        "view": view,
        "version": _version(view),
        "seed": seed,
        "position": game.position(),
    }


def _version(view: Answer) -> int:
    return zlib.crc32(json.dumps(view).encode())


def advice(service: Service, body: Body, *, quick: bool = False) -> Answer:
    with _using(service, body["id"]) as game:
        pass  # a re-solve must not hold up the next card
    advised = game.advice(quick=quick)
    return {"advice": advice_for_the_page(advised) if advised else None}


def quick_advice(service: Service, body: Body) -> Answer:
    return advice(service, body, quick=True)


def counts(service: Service, body: Body) -> Answer:
    """All that a show may count, by the suits that were not given."""
    request = _CountsRequest.parse(body)
    hand, crib = request.hand.cards if request.hand else (), bool(request.crib)
    if len(hand) != HOLD_SIZE or not request.cut:
        raise InputError("a count needs four cards and the cut")
    (cut,) = request.cut
    check_cards([*hand, cut], "in the show")
    if request.game:
        with _using(service, request.game) as game:
            possible = game._possible_counts(hand) if game.view().next_show else []
    else:
        possible = possible_counts(hand, cut, crib=crib)
    counts = []
    for points in possible:
        calls = calls_for_points(hand, cut, points, crib=crib)
        counts.append({"points": points, "calls": list(map(to_plain, calls))})
    return {"counts": counts}


def list_games(service: Service, body: Body) -> Answer:
    """The last played first."""
    games = []
    for path in all_records():
        with suppress(CribPegError, OSError):
            status = path.stat()
            summary = _summary(path, status.st_mtime_ns, status.st_size)
            games.append(summary | {"put_away": _mark(path).exists()})
    return {"games": games}


def put_away(service: Service, body: Body) -> Answer:
    is_wanted = values.switch(body.get("put_away", True), Field("put_away"))
    mark = _mark(record_path(body["id"]))
    if is_wanted:
        with replacing(mark, RecordError):
            pass
    else:
        mark.unlink(missing_ok=True)
    return list_games(service, body)


def _mark(record: Path) -> Path:
    """An empty file. The record itself stays where reviews and profiles find it."""
    return data_folder() / "put-away" / record.stem


@lru_cache(maxsize=20_000)
def _summary(path: Path, _modified: int, _size: int) -> Answer:
    """Never the seed, which gives away the program's cards."""
    contents = read_last_deal(read_file(path))
    settings, state = kinds.SettingsRequest.pick(contents.settings), last_state(contents.steps)
    return {
        "mode": settings.mode,
        "started": contents.settings.get(STARTED),
        "opponent": settings.opponent,
        "level": settings.level,
        "id": path.stem,
        "score": state.scores,
        "over": state.stage == OVER,
    }
