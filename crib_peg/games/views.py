"""A game as plain objects, which hold nothing that the user could not see at the table."""

from dataclasses import dataclass
from typing import Any

from crib_peg.advice.results import PLAYERS, Advice, DiscardAdvice, Played, list_moves, player_name
from crib_peg.cribbage.board import GAME, SHOWS
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, SEATS, Cards
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.show import NOBS, could_count, show_points
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import CUT, DEALT, KEEP, NEXT, OVER, PLAY, SHOW, GameState
from crib_peg.requests.kinds import FOLLOW
from crib_peg.system.plain import to_plain


@dataclass(frozen=True)
class Response:
    """What a game says to one entry."""

    lines: tuple[str, ...] = ()
    advice: Advice | DiscardAdvice | None = None  # for hint, why and what if
    detailed: bool = False  # whether its reasons were asked for
    supposing: bool = False  # whether all this is for a what if
    accepted: bool = False  # whether the game moved
    warning: str | None = None  # why it did not: tutor or renege
    quit: bool = False

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


@dataclass(frozen=True)
class Show:
    """One of the three shows."""

    player: str
    crib: bool
    cards: tuple[str, ...]
    points: int | None  # None for one still to come, whose cards are not all known


@dataclass(frozen=True)
class LogLine:
    deal: int
    kind: str  # deal, keep, cut, play, show, score or win
    text: str


@dataclass(frozen=True)
class GameView:
    mode: str  # follow or play
    stage: str  # next, dealt, keep, cut, play, show or over
    prompt: str  # what to enter now
    opponent: str
    level: str | None
    deal: int
    seat: str | None
    score: tuple[int, int]  # mine, theirs
    behind: tuple[int, int]  # the back pegs
    scored: bool  # False if the board was never given, and `score` counts from where we came in
    held: tuple[str, ...]  # my cards, until they are discarded or played
    playable: tuple[str, ...]
    dead: tuple[str, ...]
    cut: str | None
    moves: tuple[Played, ...]
    count: int
    my_turn: bool
    may_say_go: bool  # whether it is their turn, at a count where they could
    their_cards: int
    shows: tuple[Show, ...]
    next_show: Show | None
    winner: str | None
    log: tuple[LogLine, ...]  # of the whole game

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


def _names(cards: Cards) -> tuple[str, ...]:
    return tuple(map(str, cards))


def view_game(settings: GameSettings, state: GameState, log: tuple[LogLine, ...]) -> GameView:
    view, playing = state.position, state.stage == PLAY
    return GameView(
        mode=settings.mode,
        stage=state.stage,
        prompt=_prompt(state, following=settings.mode == FOLLOW),
        opponent=settings.opponent,
        level=settings.level,
        deal=state.number,
        seat=SEATS[state.seat] if state.number else None,
        score=state.scores,
        behind=state.behind,
        scored=state.scored,
        held=_names(view.held if view else state.dealt),
        playable=_names(view.playable if view and playing and view.my_turn else ()),
        dead=_names(view.dead if view else ()),
        cut=str(view.cut) if view and view.cut else None,
        moves=list_moves(view) if view else (),
        count=view.play.total if view else 0,
        my_turn=bool(view and playing and view.my_turn),
        may_say_go=bool(view and playing and not view.my_turn and view.play.allows(GO)),
        their_cards=view.play.left[1 - state.seat] if view else HOLD_SIZE + 2,
        shows=tuple(
            Show(player_name(turn.seat, state.seat), turn.is_crib, _names(cards), points)
            for turn, (cards, points) in zip(SHOWS, state.shows, strict=False)
        ),
        next_show=_next_show(state) if state.stage == SHOW else None,
        winner=PLAYERS[state.scores.index(GAME)] if state.stage == OVER else None,
        log=log,
    )


def _next_show(state: GameState) -> Show:
    turn = state.next_show
    return Show(
        player_name(turn.seat, state.seat), turn.is_crib, _names(state.showing), usual_count(state)
    )


def usual_count(state: GameState) -> int | None:
    """What the next show counts by the cards that are known, if they all are."""
    cards, cut = state.showing, state.view.cut
    if cut is None or len(cards) < HOLD_SIZE:
        return None
    return show_points(cards, cut, crib=state.next_show.is_crib)


def _prompt(state: GameState, *, following: bool) -> str:
    if state.stage == SHOW:
        return _show_prompt(state)
    if state.stage == PLAY:
        return _play_prompt(state)
    return {
        NEXT: "Enter for the next deal" if state.number else "Who deals first, me or them",
        DEALT: "Your six cards, or the four that you kept",
        KEEP: f"Discard two to {'your' if state.seat == DEALER else 'their'} crib",
        CUT: "The cut",
        OVER: "Game over: Enter to leave, or undo" if following else "Game over: Enter to leave",
    }[state.stage]


def _play_prompt(state: GameState) -> str:
    play, whose = state.view.play, "Your" if state.view.my_turn else "Their"
    if play.total == 0:
        return f"{whose} lead"
    if not state.view.my_turn and play.allows(GO):
        return f"Their card at {play.total}, or go"
    return f"{whose} card at {play.total}"


def _show_prompt(state: GameState) -> str:
    whose = "Your" if state.next_show.seat == state.seat else "Their"
    if state.next_show.is_crib:
        cards = "their two discards" if len(state.showing) == 2 else "its cards"
        return f"{whose} crib: {cards}, or the points"
    points, cut = usual_count(state), state.view.cut
    if points is None or cut is None:
        return f"{whose} hand: the points"
    prompt = f"{whose} hand: cards or points [{points}]"
    if could_count(state.showing, cut, points + NOBS):
        prompt += f", or {points + NOBS} with nobs"
    return prompt
