"""Start a game, or take one up again. Input is checked before anything heavy is imported."""

from pathlib import Path
from typing import TYPE_CHECKING

from crib_peg.cribbage.cards import PONE
from crib_peg.cribbage.errors import CribPegError
from crib_peg.games.events import Event, play_events
from crib_peg.games.records import Record, Step
from crib_peg.games.settings import GameSettings, read_settings
from crib_peg.requests.questions import KEYS, read_question, read_score, read_seat
from crib_peg.requests.values import Request

if TYPE_CHECKING:
    from crib_peg.games.game import Game

_POSITION = ("hand", "dead", "cut", "played")


def open_game(request: Request) -> "Game":
    """`request` has a `mode`, the flags of that command, and `save`."""
    settings = read_settings(request)
    from_position = any(request.get(key) is not None for key in _POSITION)
    events, notes = _position_events(request) if from_position else (_first_events(request), ())
    record = Record.new(settings.to_record()) if request.get("save", True) else None
    return _game(settings, record, [])._begin(events, notes)


def resume_game(path: Path | None, mode: str | None, changes: Request) -> "Game":
    """`changes` are settings to use this time in place of the record's."""
    record, contents = Record.reopen(path) if path else Record.latest(mode)
    try:
        given = {key: value for key, value in changes.items() if value is not None}
        return _game(read_settings(contents.settings | given), record, contents.steps)._begin([])
    except CribPegError:
        record.close()
        raise


def _game(settings: GameSettings, record: Record | None, steps: list[Step]) -> "Game":
    from crib_peg.games.game import Game

    return Game(settings, record, steps)


def _first_events(request: Request) -> list[Event]:
    score = read_score(request)
    seat = read_seat(request, score)
    if seat is None:
        return [Event("score", scores=score[:2])] if score else []
    return [Event("deal", (), 1, seat, score[:2] if score else (0, 0))]


def _position_events(request: Request) -> tuple[list[Event], tuple[str, ...]]:
    """With the notes on reading it."""
    asked = {key: request.get(key) for key in KEYS} | {"opponent": None, "objective": None}
    score = read_score(request)
    before_the_cut = request.get("cut") is None and not request.get("played")
    if before_the_cut and score:
        seat = read_seat(request, score)
        dealer = None if seat is None else seat != PONE
        asked |= {"score": None, "start_score": None, "pone": None, "dealer": dealer}
    question = read_question(asked)
    position, start = question.position, question.start
    scores = score[:2] if score else None
    if start:
        scores = start if position.seat == PONE else (start[1], start[0])
    events = [
        Event("deal", (), 1, position.seat, scores),
        Event("dealt", position.hand + position.dead),
    ]
    if position.dead:
        events.append(Event("keep", position.hand))
    if not before_the_cut:
        events.append(Event("cut", (position.cut,) if position.cut else ()))
    return events + play_events(position.moves, position.seat), question.notes
