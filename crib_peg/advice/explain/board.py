"""Board position, as tournament players think of it: play on or off, and the hole to reach."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.par import pace, par_for
from crib_peg.advice.explain.words import percent
from crib_peg.advice.results import BoardPosition
from crib_peg.cribbage.board import GAME, SKUNK, board_now
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, PONE
from crib_peg.cribbage.play import IntPair, with_seat
from crib_peg.cribbage.position import Position
from crib_peg.inference.shows import their_distribution
from crib_peg.search import objectives
from crib_peg.search.hold_estimates import usual_points
from crib_peg.search.leaves import SIDE, outcomes_by_pegs
from crib_peg.search.objectives import AGAINST, FOR, OBJECTIVES, POINT, Outcomes, outcomes_of
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Floats
from crib_peg.tables.wins import WIN_RESULT, for_the_other

# How many times one side's point is worth the other's, from which the advice is:
_SLIGHTLY, _PLAINLY, _HARD, _ALL_OUT = 1.05, 1.2, 1.6, 10
_OUT_OF_REACH = 29  # points in one deal
_IN_PLAY = 0.01  # a skunk with less chance than this is not at stake


def board_at_the_discard(
    tables: Tables, seat: int, start: IntPair, objective: str
) -> BoardPosition:
    """With usual hands to come."""
    worths = point_worths_at_the_discard(tables, seat, start, objective)
    board = _board(worths, _target(tables, seat, start), start[seat], start[seat])
    return _with_par(board, tables, seat, start)


def point_worths_at_the_discard(
    tables: Tables, seat: int, start: IntPair, objective: str
) -> tuple[float, float]:
    def outcomes(board: IntPair) -> Outcomes:
        return outcomes_of(_results(tables, seat, board, dealer=DEALER).tolist())

    ahead = [outcomes(with_seat(start, each, start[each] + 1)) for each in (seat, 1 - seat)]
    return _point_worths(objective, (outcomes(start), *ahead))


def board_in_the_play(analysis: PlayAnalysis, start: IntPair) -> BoardPosition:
    """With my own hand, and theirs as the belief has it. `start` is the board before the cut."""
    question, tables, situation, root = analysis
    position, inference, leaves, _ = situation
    holds = inference.whole_holds(position)
    their_show = their_distribution(
        inference.belief.sets, leaves.counts[holds], leaves.extras[holds]
    )
    by_pegs = outcomes_by_pegs(leaves, their_show)
    mine, theirs = (_poisson(root.outcomes[each]) for each in (FOR, AGAINST))

    def outcomes(my_extra: int, their_extra: int) -> Outcomes:
        shifted = by_pegs[my_extra:, their_extra:][: len(mine), : len(theirs)]
        return (1.0, *(mine @ (theirs @ shifted)).tolist()[1:])

    seat, scores = position.seat, _as_if_before_the_cut(tables, position, start)
    three = (outcomes(0, 0), outcomes(1, 0), outcomes(0, 1))
    now = board_now(start, position)[seat]
    worths = _point_worths(question.objective, three)
    board = _board(worths, _target(tables, seat, scores), scores[seat], now)
    return _with_par(board, tables, seat, start)


def _with_par(board: BoardPosition, tables: Tables, seat: int, start: IntPair) -> BoardPosition:
    by_seat = par_for(tables, start)
    par = (by_seat[seat], by_seat[1 - seat])
    ahead = (start[seat] - par[0], start[1 - seat] - par[1])
    return replace(board, par=par, ahead=ahead, pace=pace(par, ahead))


def _poisson(mean: float) -> Floats:
    """A rough distribution of the pegging that is still to come."""
    weights = np.cumprod([1.0, *(max(mean, 0) / np.arange(1, SIDE - 1))])
    chances: Floats = weights / weights.sum()
    return chances


def _point_worths(objective: str, outcomes: Sequence[Outcomes]) -> tuple[float, float]:
    """Mine and theirs, from the outcomes as things stand, with a point of mine, and with theirs."""
    aim = OBJECTIVES[objective if OBJECTIVES[objective].needs_score else "win"]
    here, after_mine, after_theirs = map(aim.merit, outcomes)
    return max(0.0, after_mine - here), max(0.0, here - after_theirs)


def worth_ratio(mine: float, theirs: float) -> float:
    return (mine + POINT) / (theirs + POINT)


def _board(worths: tuple[float, float], target: int, start: int, now: int) -> BoardPosition:
    stance, verdict = stance_of(worth_ratio(*worths))
    if target - start <= _OUT_OF_REACH:
        goal = "Aim to go out this deal." if target == GAME else f"Aim for hole {target} this deal."
        if target <= now:
            goal = f"You are past your target, {target}."
    elif target < GAME:
        goal = f"Hole {target} would level it."
    elif 0 <= SKUNK - now < _OUT_OF_REACH:
        target, goal = SKUNK + 1, f"Aim for hole {SKUNK + 1}, the skunk line."
    else:
        goal = "They should go out this deal."
    return BoardPosition(stance, *worths, target, f"{verdict} {goal}")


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


def stance_of(ratio: float) -> tuple[str, str]:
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
