"""A game as plain objects, which hold nothing that the user could not see at the table."""

from dataclasses import dataclass
from typing import Any

from crib_peg.advice.results import PLAYERS, Advice, DiscardAdvice, Played, list_moves
from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import HOLD_SIZE, SEATS, Cards
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.show import NOBS, could_count, show_points
from crib_peg.games import state as s
from crib_peg.games.settings import FOLLOW, GameSettings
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


def view_game(settings: GameSettings, state: s.GameState, log: tuple[LogLine, ...]) -> GameView:
    view, playing = state.position, state.stage == s.PLAY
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
            Show(PLAYERS[min(index, 1) != state.seat], index == s.CRIB, _names(cards), points)
            for index, (cards, points) in enumerate(state.shows)
        ),
        next_show=_next_show(state) if state.stage == s.SHOW else None,
        winner=PLAYERS[state.scores.index(GAME)] if state.stage == s.OVER else None,
        log=log,
    )


def _next_show(state: s.GameState) -> Show:
    is_crib = len(state.shows) == s.CRIB
    return Show(PLAYERS[state.owner], is_crib, _names(state.showing), usual_count(state))


def usual_count(state: s.GameState) -> int | None:
    """What the next show counts by the cards that are known, if they all are."""
    cards, cut = state.showing, state.view.cut
    if cut is None or len(cards) < HOLD_SIZE:
        return None
    return show_points(cards, cut, crib=len(state.shows) == s.CRIB)


def _prompt(state: s.GameState, *, following: bool) -> str:
    if state.stage == s.SHOW:
        whose = "Your" if state.owner == s.ME else "Their"
        if len(state.shows) == s.CRIB:
            cards = "their two discards" if len(state.showing) == 2 else "its cards"
            return f"{whose} crib: {cards}, or the points"
        points, cut = usual_count(state), state.view.cut
        if points is None or cut is None:
            return f"{whose} hand: the points"
        nobs = f", or {points + NOBS} with nobs" * could_count(state.showing, cut, points + NOBS)
        return f"{whose} hand: cards or points [{points}]{nobs}"
    if state.stage == s.PLAY:
        count, go = state.view.play.total, ", or go" * state.view.play.allows(GO)
        whose = "Your" if state.view.my_turn else "Their"
        return f"{whose} card at {count}{go * (whose == 'Their')}" if count else f"{whose} lead"
    return {
        s.NEXT: "Enter for the next deal" if state.number else "Who deals first, me or them",
        s.DEALT: "Your six cards, or the four that you kept",
        s.KEEP: f"Discard two to {'your' if state.seat else 'their'} crib",
        s.CUT: "The cut",
        s.OVER: "Game over: Enter to leave" + ", or undo" * following,
    }[state.stage]
