"""A game as plain objects, which hold nothing that the user could not see at the table."""

from dataclasses import dataclass
from typing import Any

from crib_peg.advice import Advice, DiscardAdvice, to_plain
from crib_peg.cribbage.cards import HOLD_SIZE, SEATS
from crib_peg.cribbage.game import GAME
from crib_peg.cribbage.known import Cards
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.show import show_points
from crib_peg.games import state as s
from crib_peg.games.settings import FOLLOW, Settings

PLAYERS = ("you", "they")


@dataclass(frozen=True)
class Response:
    """What a game says to one entry."""

    lines: tuple[str, ...] = ()
    advice: Advice | DiscardAdvice | None = None  # for hint, why and what if
    detailed: bool = False  # whether its reasons were asked for
    accepted: bool = False  # whether the game moved
    quit: bool = False


@dataclass(frozen=True)
class Played:
    player: str  # you or they
    card: str  # or "go"
    count: int
    points: int


@dataclass(frozen=True)
class Count:
    """One of the three shows."""

    player: str
    crib: bool
    cards: tuple[str, ...]
    points: int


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
    held: tuple[str, ...]  # my cards, until they are discarded or played
    playable: tuple[str, ...]
    dead: tuple[str, ...]
    cut: str | None
    played: tuple[Played, ...]
    count: int
    my_turn: bool
    their_cards: int
    shows: tuple[Count, ...]
    winner: str | None
    log: tuple[str, ...]  # of the whole game

    def to_dict(self) -> dict[str, Any]:
        return to_plain(self)


def _names(cards: Cards) -> tuple[str, ...]:
    return tuple(map(str, cards))


def list_played(position: Position) -> tuple[Played, ...]:
    return tuple(
        Played(PLAYERS[move.seat != position.seat], str(move.card or "go"), move.total, move.points)
        for move in position.moves
    )


def view_game(settings: Settings, state: s.GameState, log: tuple[str, ...]) -> GameView:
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
        held=_names(view.held if view else state.dealt),
        playable=_names(view.playable if view and playing and view.my_turn else ()),
        dead=_names(view.dead if view else ()),
        cut=str(view.cut) if view and view.cut else None,
        played=list_played(view) if view else (),
        count=view.play.total if view else 0,
        my_turn=bool(view and playing and view.my_turn),
        their_cards=view.play.left[1 - state.seat] if view else HOLD_SIZE + 2,
        shows=tuple(
            Count(PLAYERS[min(index, 1) != state.seat], index == s.CRIB, _names(cards), points)
            for index, (cards, points) in enumerate(state.shows)
        ),
        winner=PLAYERS[state.scores.index(GAME)] if state.stage == s.OVER else None,
        log=log,
    )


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
        points = usual_count(state)
        return f"{whose} hand: " + (
            "the points" if points is None else f"cards or points [{points}]"
        )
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
