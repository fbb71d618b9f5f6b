"""A game as plain objects, which hold nothing that the user could not see at the table."""

from collections.abc import Sequence
from dataclasses import replace

from crib_peg.advice.results import Advice, DiscardAdvice, Played, list_moves
from crib_peg.cribbage.board import GAME, SHOWS
from crib_peg.cribbage.calls import Call, calls_for_points
from crib_peg.cribbage.cards import (
    DEALER,
    DEALT_SIZE,
    HOLD_SIZE,
    PLAYERS,
    SEATS,
    Cards,
    player_name,
)
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.show import NOBS, show_points
from crib_peg.games.entries import CHOOSE_AGAIN
from crib_peg.games.records import CLAIM, Pending, Step, news_of
from crib_peg.games.reneges import renege_warned_of
from crib_peg.games.settings import GameSettings
from crib_peg.games.state import CUT, DEALT, KEEP, NEXT, OVER, PLAY, SHOW, GameState, LogLine
from crib_peg.requests.kinds import FOLLOW_MODE
from crib_peg.system.plain import Result


class Response(Result):
    """What a game says to one entry."""

    lines: tuple[str, ...] = ()
    advice: Advice | DiscardAdvice | None = None  # for hint, why and what if
    detailed: bool = False  # whether its reasons were asked for
    supposing: bool = False  # whether all this is for a what if
    accepted: bool = False  # whether the game moved
    warning: str | None = None  # why it did not: tutor or renege
    quit: bool = False


class Show(Result):
    """One of the three shows."""

    player: str
    crib: bool
    cards: tuple[str, ...]
    points: int | None  # None for one still to come, whose cards are not all known
    calls: tuple[Call, ...] = ()  # its count, out loud


class GameWarning(Result):
    """An entry that was held back, with the entries that answer it."""

    kind: str  # tutor or renege
    text: str
    cards: tuple[str, ...]  # the discards or the card at issue
    confirm: str  # makes the choice anyway; or goes back to the false go, with the penalty
    dead: str | None  # rules a reneged card dead
    cancel: str = CHOOSE_AGAIN  # only drops the warning
    replay: str | None = None  # goes back to the false go, with no penalty
    player: str | None = None  # who reneged


class GameView(Result):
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
    warning: GameWarning | None = None
    won_by: str | None = None  # heels, play, hand, crib, penalty, muggins or score
    reneged: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # cards ruled dead: mine, theirs
    pile: tuple[str, ...] = ()  # the cards that make `count`
    hand: tuple[str, ...] = ()  # `held`, with those that I have played
    to_count: str | None = None  # the card, or "hand" or "crib", whose points I am to give


class Moment(Result):
    """The table part of the way through all that one entry set off."""

    view: GameView  # its `log` has only that entry's lines, and it asks for nothing
    lines: tuple[str, ...]  # those of the response so far


def _names(cards: Cards) -> tuple[str, ...]:
    return tuple(map(str, cards))


def view_game(
    settings: GameSettings, state: GameState, log: tuple[LogLine, ...], pending: Pending | None
) -> GameView:
    view = _view(settings, state, log, pending)
    if pending and pending.kind == CLAIM:
        card = str(pending.event.cards[0])
        prompt = f"Your {card} on {' '.join(view.pile)}: its points [0]"
        return replace(view, to_count=card, prompt=prompt, warning=None, playable=())
    if settings.count and view.next_show and state.is_my_show:
        show = replace(view.next_show, points=None, calls=())
        what = "crib" if show.crib else "hand"
        prompt = f"Your {what}, {' '.join(show.cards)}, with {view.cut} cut: its points"
        return replace(view, to_count=what, prompt=prompt, next_show=show)
    return view


def view_moments(
    settings: GameSettings, steps: Sequence[Step], response: Response
) -> tuple[Moment, ...]:
    """One for each card, go and show of these steps, up to the table as it now stands."""
    if not (news := news_of(steps)):
        return ()
    ruling = response.lines[: response.lines.index(news[0])]  # on my count, if I gave one
    moments: list[Moment] = []
    earlier: list[LogLine] = []
    for step in steps:
        if step.event and step.event.kind == "muggins":
            moments.clear()  # or the peg would go forward by points that were never claimed
        for state in (*step.state.before_my_gos, step.state):
            if state.told and state.stage != DEALT:
                log = (*earlier, *state.told)
                lines = (*ruling, *(line.text for line in log))
                view = _view(settings, state, log, None)
                # A count that has just ended stays on the table, and no show is yet turned up.
                count = view.moves[-1].count if view.moves else 0
                view = replace(view, count=count, next_show=None, playable=())
                moments.append(Moment(view, lines))
        earlier += step.state.told
    now = _view(settings, steps[-1].state, (), None)
    is_cleared = now.stage == PLAY and bool(now.moves) and not now.pile
    if moments and not is_cleared and now.stage not in (SHOW, OVER):
        moments.pop()  # the table as it stands shows just the same
    return tuple(moments)


def _view(
    settings: GameSettings, state: GameState, log: tuple[LogLine, ...], pending: Pending | None
) -> GameView:
    # Until the discard is made, nothing has been played.
    position = state.position or Position(state.seat, state.hand, state.discards, None)
    my_turn = state.stage == PLAY and position.my_turn
    return GameView(
        mode=settings.mode,
        stage=state.stage,
        prompt=_prompt(state, following=settings.mode == FOLLOW_MODE),
        opponent=settings.opponent,
        level=settings.rival,
        deal=state.number,
        seat=SEATS[state.seat] if state.number else None,
        score=state.scores,
        behind=state.behind,
        scored=state.scored,
        held=_names(position.held),
        playable=_names(position.playable if my_turn else ()),
        dead=_names(position.dead),
        cut=str(position.cut) if position.cut else None,
        moves=list_moves(position),
        count=position.play.total,
        my_turn=my_turn,
        may_say_go=state.stage == PLAY and not my_turn and position.play.allows(GO),
        their_cards=position.play.left[1 - state.seat] if state.position else DEALT_SIZE,
        shows=tuple(
            Show(player_name(turn.seat, state.seat), turn.is_crib, _names(cards), points, calls)
            for turn, (cards, points, calls) in zip(SHOWS, state.shows, strict=False)
        ),
        next_show=_next_show(state) if state.stage == SHOW else None,
        winner=PLAYERS[state.scores.index(GAME)] if state.stage == OVER else None,
        log=log,
        warning=_warning(pending, state) if pending else None,
        won_by=state.won_by,
        reneged=(_names(position.my_reneged), _names(position.their_reneged)),
        hand=_names(state.hand),
        pile=_names(position.pile),
    )


def _warning(pending: Pending, state: GameState) -> GameWarning:
    event, text = pending
    if renege := renege_warned_of(pending, state):
        cards, who = _names(renege.cards), PLAYERS[renege.player]
        return GameWarning(pending.kind, text, cards, "renege", "dead", replay="replay", player=who)
    cards = _names(state.after(event).discards if event.kind == "keep" else event.cards)
    return GameWarning(pending.kind, text, cards, confirm="anyway", dead=None)


def _next_show(state: GameState) -> Show:
    turn, cards, cut = state.next_show, state.showing, state.my_position.cut
    points = usual_count(state)
    calls = calls_for_points(cards, cut, points, crib=turn.is_crib) if cut and points else ()
    return Show(player_name(turn.seat, state.seat), turn.is_crib, _names(cards), points, calls)


def usual_count(state: GameState) -> int | None:
    """What the next show counts by the cards that are known, if they all are."""
    cards, cut = state.showing, state.my_position.cut
    if cut is None or len(cards) < HOLD_SIZE:
        return None
    return show_points(cards, cut, crib=state.next_show.is_crib)


def _prompt(state: GameState, *, following: bool) -> str:
    if state.stage == SHOW:
        return _show_prompt(state)
    if state.stage == PLAY:
        return _play_prompt(state)
    to_discard = "one more" if state.first_discard else "two"
    return {
        NEXT: "Enter for the next deal" if state.number else "Who deals first, me or them",
        DEALT: "Your six cards, or the four that you kept",
        KEEP: f"Discard {to_discard} to {'your' if state.seat == DEALER else 'their'} crib",
        CUT: "The cut",
        OVER: "Game over: Enter to leave, or undo" if following else "Game over: Enter to leave",
    }[state.stage]


def _play_prompt(state: GameState) -> str:
    play, whose = state.my_position.play, "Your" if state.my_position.my_turn else "Their"
    if play.total == 0:
        return f"{whose} lead"
    if not state.my_position.my_turn and play.allows(GO):
        return f"Their card at {play.total}, or go"
    return f"{whose} card at {play.total}"


def _show_prompt(state: GameState) -> str:
    whose = "Your" if state.next_show.seat == state.seat else "Their"
    if state.next_show.is_crib:
        cards = "their two discards" if len(state.showing) == 2 else "its cards"
        return f"{whose} crib: {cards}, or the points"
    points = usual_count(state)
    if points is None:
        return f"{whose} hand: the points"
    prompt = f"{whose} hand: cards or points [{points}]"
    if points + NOBS in state.possible_counts(state.showing):
        prompt += f", or {points + NOBS} with nobs"
    return prompt
