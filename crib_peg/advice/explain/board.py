"""Board position, as tournament players think of it: play on or off, and the hole to reach."""

from collections.abc import Iterator

import numpy as np

from crib_peg.advice.explain.words import percent
from crib_peg.advice.results import BoardPosition
from crib_peg.cribbage.board import GAME, SKUNK, board_now
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE
from crib_peg.cribbage.play import IntPair, with_seat
from crib_peg.cribbage.position import Position
from crib_peg.search import objectives
from crib_peg.search.keeping import usual_points
from crib_peg.search.objectives import OBJECTIVES, POINT, Outcomes, outcomes_of
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Floats
from crib_peg.tables.wins import WIN_RESULT, for_the_other

# How many times one side's point is worth the other's, from which the advice is:
_SLIGHTLY, _PLAINLY, _HARD, _ALL_OUT = 1.05, 1.2, 1.6, 10
_OUT_OF_REACH = 29  # points in one deal
_IN_PLAY = 0.01  # a skunk with less chance than this is not at stake


def board_position(
    tables: Tables, seat: int, start: IntPair, objective: str, position: Position | None = None
) -> BoardPosition:
    """From the board before the cut. With a `position`, the pegging so far counts too."""
    scores = start if position is None else _as_if_before_the_cut(tables, position, start)
    aim = OBJECTIVES[objective if OBJECTIVES[objective].needs_score else "win"]

    def merit(board: IntPair) -> float:
        return aim.merit(outcomes_of(_results(tables, seat, board, dealer=DEALER).tolist()))

    here = merit(scores)
    mine = max(0.0, merit(with_seat(scores, seat, scores[seat] + 1)) - here)
    theirs = max(0.0, here - merit(with_seat(scores, 1 - seat, scores[1 - seat] + 1)))
    stance, verdict = _stance((mine + POINT) / (theirs + POINT))
    target = _target(tables, seat, scores)
    now = start if position is None else board_now(start, position)
    goal = f"Aim for hole {target} this deal."
    if target - scores[seat] > _OUT_OF_REACH:
        goal = f"Hole {target} would level it."
        if target == GAME and now[seat] <= SKUNK:
            target, goal = SKUNK + 1, f"Aim for hole {SKUNK + 1}, the skunk line."
    elif target == GAME:
        goal = "Aim to go out this deal."
    elif target <= now[seat]:
        goal = f"You are past your target, {target}."
    return BoardPosition(stance, mine, theirs, target, f"{verdict} {goal}")


def skunk_stakes(scores: IntPair, outcomes: Outcomes) -> Iterator[str]:
    """`scores` is mine and theirs, now."""
    for who, score, chance in (
        ("You", scores[0], outcomes[objectives.SKUNKED]),
        ("They", scores[1], outcomes[objectives.SKUNK]),
    ):
        is_near = max(scores) > SKUNK
        if score <= SKUNK and is_near and chance >= _IN_PLAY:
            need = f"{who} need {SKUNK + 1 - score} to get out of the skunk"
            yield f"{need}, and do so {percent(1 - chance)} of the time."


def _stance(ratio: float) -> tuple[str, str]:
    """From what my point is worth beside theirs."""
    stance, dearer, cheaper = ("on", "your", "theirs") if ratio > 1 else ("off", "their", "yours")
    times = max(ratio, 1 / ratio)
    if times < _SLIGHTLY:
        return "even", "Play neither on nor off: points count alike."
    if times >= _ALL_OUT:
        return stance, f"Play {stance} hard: only {dearer} points matter."
    how = " hard" if times >= _HARD else "" if times >= _PLAINLY else " a bit"
    return stance, f"Play {stance}{how}: {dearer} point is worth {times:.1f} of {cheaper}."


def _results(tables: Tables, seat: int, board: IntPair, dealer: int) -> Floats:
    """The seat's chance of each result, when the seat `dealer` is about to deal."""
    results: Floats = tables.wins[board[dealer], board[1 - dealer]]
    return results if seat == dealer else for_the_other(results)


def _mean(distribution: Floats) -> float:
    return float(distribution @ np.arange(len(distribution)))


def _as_if_before_the_cut(tables: Tables, position: Position, start: IntPair) -> IntPair:
    """The board now, less what is usually pegged by this stage, which the win table allows for."""
    scores = board_now(start, position)
    share_played = 1 - sum(position.play.left) / (2 * HOLD_SIZE)
    for seat in BOTH_SEATS:
        usual = round(share_played * _mean(usual_points(tables)[seat][0]))
        scores = with_seat(scores, seat, max(0, scores[seat] - usual))
    return scores


def _target(tables: Tables, seat: int, scores: IntPair) -> int:
    """The first hole that gives me even chances after this deal, if theirs is a usual one."""
    theirs = scores[1 - seat] + round(sum(map(_mean, usual_points(tables)[1 - seat])))
    if theirs >= GAME:
        return GAME
    for hole in range(1, GAME):
        board = with_seat((theirs, theirs), seat, hole)
        if _results(tables, seat, board, dealer=PONE)[WIN_RESULT] >= 0.5:
            return hole
    return GAME
