"""Start a game, or take one up again. Input is checked before anything heavy is imported."""

from pathlib import Path
from typing import TYPE_CHECKING

from crib_peg.advice import questions
from crib_peg.cribbage.errors import CribPegError, Field, InputError, quoted
from crib_peg.games.events import Event, play_events
from crib_peg.games.record_file import Record
from crib_peg.games.records import Contents
from crib_peg.games.settings import CHANGEABLE, GameSettings, game_settings
from crib_peg.players.specs import is_ours
from crib_peg.requests.kinds import GameRequest, SettingsRequest

if TYPE_CHECKING:
    from crib_peg.games.game import Game


def open_game(request: GameRequest, *, save: bool = True) -> "Game":
    settings = game_settings(request)
    cards_given = (request.hand, request.dead, request.cut, request.played)
    if any(cards is not None for cards in cards_given):
        events, notes = _position_events(request)
    else:
        events, notes = _first_events(request), ()
    record = Record.new(settings.to_record()) if save else None
    return _game(settings, record, Contents())._begin(
        events, notes + questions.opponent_notes(request.opponent)
    )


def resume_game(path: Path | None, changes: SettingsRequest, mode: str | None = None) -> "Game":
    """Without a path, the last unfinished game, in this mode if one is given.

    `changes` are settings to use this time in place of the record's.
    """
    for key in changes.key_names():
        if getattr(changes, key) is not None and key not in CHANGEABLE:
            raise not_on_resuming(key)
    record, contents = Record.reopen(path) if path else Record.latest(mode)
    try:
        _check_against(contents.settings.get("against"), changes)
        settings = game_settings(changes.with_defaults(SettingsRequest.pick(contents.settings)))
        notes = ["Line {} of the record: {}.".format(*line) for line in contents.problems]
        notes += questions.opponent_notes(settings.opponent)
        return _game(settings, record, contents)._begin([], tuple(notes))
    except CribPegError:
        record.close()
        raise


def _check_against(recorded: str | None, changes: SettingsRequest) -> None:
    """A record is only text, and may be anyone's. So a program that it names is never run."""
    if recorded is None and changes.against is not None:
        raise not_on_resuming("against")
    if recorded and not is_ours(recorded) and changes.against is None:
        fault = f"this game is against {quoted(recorded)}: to go on, name that again with "
        raise InputError(fault, Field("against"))


def not_on_resuming(key: str) -> InputError:
    return InputError(Field("resume"), " goes on with the game as it was: leave out ", Field(key))


def _game(settings: GameSettings, record: Record | None, contents: Contents) -> "Game":
    from crib_peg.games.game import Game

    return Game(settings, record, contents)


def _first_events(request: GameRequest) -> list[Event]:
    score, seat = questions.score_asked(request), questions.seat_asked(request)
    scores = (score.mine, score.theirs) if score else (0, 0)
    if seat is not None:
        return [Event("deal", number=1, seat=seat, scores=scores)]
    return [Event("score", scores=scores)] if score else []


def _position_events(request: GameRequest) -> tuple[list[Event], tuple[str, ...]]:
    """The events that lead to the position asked for, and the notes on how it was read."""
    reading = questions.position_asked(request)
    position, seat = reading.position, reading.position.seat
    is_cut = request.cut is not None or bool(request.played)
    scores = None
    if is_cut and (start := questions.board_before_the_cut(request, position)):
        scores = (start[seat], start[1 - seat])
    elif score := questions.score_asked(request):
        scores = (score.mine, score.theirs)
    events = [
        Event("deal", number=1, seat=seat, scores=scores),
        Event("dealt", position.hand + position.dead),
    ]
    if position.dead:
        events.append(Event("keep", position.hand))
    if is_cut:
        events.append(Event("cut", request.cut or ()))
    return events + play_events(position.moves, seat), questions.reading_notes(reading)
