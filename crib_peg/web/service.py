"""What each route does, from plain values to plain values."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import crib_peg
from crib_peg.api import jobs
from crib_peg.cribbage.cards import DEALER, PONE, spell
from crib_peg.cribbage.errors import Field, InputError
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.notation.tokens import tidy
from crib_peg.games.opening import open_game
from crib_peg.games.settings import PLAY_ONLY
from crib_peg.inference.styles import OPPONENTS
from crib_peg.people.store import known_names
from crib_peg.players.levels import DEFAULT_LEVEL, LEVELS
from crib_peg.requests.kinds import (
    FOLLOW_MODE,
    AdviceRequest,
    AnalysisRequest,
    DiscardRequest,
    GameRequest,
    PageReviewRequest,
    ReviewRequest,
    TextRequest,
)
from crib_peg.requests.questions import seat_asked
from crib_peg.reviews.sources import read_source
from crib_peg.system.text import read_file
from crib_peg.web.open_games import OpenGames, list_games, record_path

Body = Mapping[str, Any]  # a request's JSON, with the parameters of its path
Answer = dict[str, Any]

MOST_DEALS, MOST_DEALS_RESOLVED = 100, 15  # in a review
_SERVER_ONLY = ("tables",)


class Service:
    """No request can name a folder, or ask for more effort than the server's."""

    def __init__(self, effort: int, tables: Path) -> None:
        self._most_effort = effort
        self._defaults = AnalysisRequest(effort=effort, tables=tables)
        self.games = OpenGames(effort, tables)

    def options(self, body: Body) -> Answer:
        levels = {name: level.description for name, level in LEVELS.items()}
        return {
            "levels": levels,
            "level": DEFAULT_LEVEL,
            "styles": OPPONENTS,
            "people": known_names(),
        }

    def advice(self, body: Body) -> Answer:
        request = AdviceRequest.parse(body, refused=_SERVER_ONLY)
        self._check_effort(request)
        return jobs.advise(request.with_defaults(self._defaults)).to_dict()

    def discard(self, body: Body) -> Answer:
        request = DiscardRequest.parse(body, refused=_SERVER_ONLY)
        return jobs.discard(request.with_defaults(self._defaults)).to_dict()

    def position(self, body: Body) -> Answer:
        """A pasted deal as the keys of advice."""
        entry = read_source(tidy(TextRequest.pick(body).text or "", "the line"), most=1).entries[0]
        deal, seat = entry.deal, entry.me
        if seat is None:
            seat = PONE if deal.hand(PONE) else DEALER
        return {
            "hand": spell(deal.hand(seat)),
            "dead": spell(deal.discards[seat]),
            "cut": str(deal.cut or ""),
            "played": write_play([move for move in deal.moves if move.card]),
            "dealer": seat == DEALER,
            "notes": entry.notes,
            "start_score": f"{deal.start[seat]}-{deal.start[1 - seat]}" if deal.start else "",
        }

    def review(self, body: Body) -> Answer:
        request = PageReviewRequest.pick(body)
        written = read_file(record_path(request.game)) if request.game else request.text or ""
        most = MOST_DEALS_RESOLVED if request.resolve else MOST_DEALS
        deals = read_source(written, most + 1)
        if deals.found > most:
            raise InputError(f"the page does that for up to {most} deals: use crib-peg review")
        effort = self._most_effort if request.resolve else None
        analysis = ReviewRequest(
            objective=request.objective, effort=effort, tables=self._defaults.tables
        )
        review = jobs.review(deals, analysis).review
        return review.to_dict() | {"csv": review.to_csv()}

    def list_games(self, body: Body) -> Answer:
        return {"games": list_games()}

    def new_game(self, body: Body) -> Answer:
        refused = _SERVER_ONLY + PLAY_ONLY if body.get("mode") == FOLLOW_MODE else _SERVER_ONLY
        request = GameRequest.parse(body, refused=refused)
        self._check_effort(request)
        if request.mode == FOLLOW_MODE and seat_asked(request) is None:
            raise InputError("say who deals first", field="dealer")
        game = open_game(request.with_defaults(self._defaults))
        return _seen(self.games.add(game), game)

    def game(self, body: Body) -> Answer:
        with self.games.using(body["id"]) as game:
            return _seen(body["id"], game)

    def enter(self, body: Body) -> Answer:
        """An entry meant for another `version` of the game, as from a second tab, is not taken."""
        with self.games.using(body["id"]) as game:
            seen = _seen(body["id"], game)
            if body.get("version", seen["version"]) != seen["version"]:
                response = crib_peg.Response(("The game had moved on, so that was not taken.",))
            else:
                response = game.enter(TextRequest.pick(body).text or "")
            return _seen(body["id"], game) | {"response": response.to_dict()}

    def game_advice(self, body: Body, *, quick: bool = False) -> Answer:
        with self.games.using(body["id"]) as game:
            pass  # a re-solve must not hold up the next card
        advice = game.advice(quick=quick)
        return {"advice": advice.to_dict() if advice else None}

    def _check_effort(self, request: AnalysisRequest) -> None:
        if request.effort is not None and request.effort > self._most_effort:
            limit = f" must be a whole number from 0 to {self._most_effort}, not {request.effort}"
            raise InputError(Field("effort"), limit)


def _seen(name: str, game: crib_peg.Game) -> Answer:
    view = game.view().to_dict()
    seed = str(game.seed) if view["winner"] and game.seed is not None else None
    return {
        "id": name,
        "view": view,
        "version": zlib.crc32(json.dumps(view).encode()),
        "seed": seed,
    }
