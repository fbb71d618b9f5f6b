"""What each route does, from plain values to plain values, by the public API."""

import json
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import crib_peg
from crib_peg.cribbage.cards import DEALER, PONE, spell
from crib_peg.cribbage.errors import InputError, unknown_name
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.notation.tokens import tidy
from crib_peg.games.settings import FOLLOW, MODES
from crib_peg.inference.styles import OPPONENTS
from crib_peg.people.store import known_names
from crib_peg.players.levels import DEFAULT_LEVEL, LEVELS
from crib_peg.requests.questions import KEYS, read_seat
from crib_peg.requests.values import Request, switch, text, whole_number
from crib_peg.reviews.sources import count_deals, read_source
from crib_peg.system.text import read_file
from crib_peg.web.open_games import OpenGames, list_games, record_path

Answer = dict[str, Any]

MOST_DEALS, MOST_DEALS_RESOLVED = 100, 15  # in a review


class Service:
    """No request can name a folder, or ask for more effort than the server's."""

    def __init__(self, effort: int, tables: Path) -> None:
        self._effort, self._tables = effort, tables
        self.games = OpenGames(effort, tables)

    def options(self, request: Request) -> Answer:
        levels = {name: level.description for name, level in LEVELS.items()}
        return {
            "levels": levels,
            "level": DEFAULT_LEVEL,
            "styles": OPPONENTS,
            "people": known_names(),
        }

    def advice(self, request: Request) -> Answer:
        asked = _only(request, [key for key in KEYS if key != "tables"])
        effort = whole_number(asked, "effort", most=self._effort)
        asked |= {"hand": asked.get("hand"), "effort": self._effort if effort is None else effort}
        return crib_peg.advise(**asked, tables=self._tables).to_dict()

    def discard(self, request: Request) -> Answer:
        asked = {"cards": "", **_only(request, ("cards", "dealer", "score"))}
        return crib_peg.discard(**asked, tables=self._tables).to_dict()

    def position(self, request: Request) -> Answer:
        """A pasted deal as the keys of advice."""
        entry = read_source(tidy(text(request, "text"), "the line"), most=1).entries[0]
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

    def review(self, request: Request) -> Answer:
        name = text(request, "game")
        written = read_file(record_path(name)) if name else text(request, "text")
        resolve = switch(request, "resolve")
        most = MOST_DEALS_RESOLVED if resolve else MOST_DEALS
        if count_deals(written) > most:
            raise InputError(f"the page does that for up to {most} deals: use crib-peg review")
        review = crib_peg.review(written, effort=self._effort * bool(resolve), tables=self._tables)
        return review.to_dict() | {"csv": review.to_csv()}

    def list_games(self, request: Request) -> Answer:
        return {"games": list_games()}

    def new_game(self, request: Request) -> Answer:
        mode, shared = text(request, "mode"), ("mode", "opponent", "score", "dealer")
        if mode not in MODES:
            raise unknown_name("mode", mode, MODES)
        asked = _only(request, shared if mode == FOLLOW else (*shared, "level", "seed", "tutor"))
        del asked["mode"]
        if mode == FOLLOW and read_seat(asked, None) is None:
            raise InputError("say who deals first")
        start = crib_peg.follow if mode == FOLLOW else crib_peg.play
        game = start(**asked, effort=self._effort, tables=self._tables)
        return _seen(self.games.add(game), game)

    def game(self, request: Request) -> Answer:
        with self.games.using(request["id"]) as game:
            return _seen(request["id"], game)

    def enter(self, request: Request) -> Answer:
        """An entry meant for another `version` of the game, as from a second tab, is not taken."""
        with self.games.using(request["id"]) as game:
            seen = _seen(request["id"], game)
            if request.get("version", seen["version"]) != seen["version"]:
                response = crib_peg.Response(("The game had moved on, so that was not taken.",))
            else:
                response = game.enter(text(request, "text"))
            return _seen(request["id"], game) | {"response": response.to_dict()}

    def game_advice(self, request: Request) -> Answer:
        with self.games.using(request["id"]) as game:
            pass  # a re-solve must not hold up the next card
        advice = game.advice()
        return {"advice": advice and advice.to_dict()}


def _only(request: Request, keys: Collection[str]) -> dict[str, Any]:
    for key in request:
        if key not in keys:
            raise unknown_name("key", key, keys)
    return dict(request)


def _seen(name: str, game: crib_peg.Game) -> Answer:
    view = game.view().to_dict()
    seed = str(game.seed) if view["winner"] and game.seed is not None else None
    return {
        "id": name,
        "view": view,
        "version": zlib.crc32(json.dumps(view).encode()),
        "seed": seed,
    }
