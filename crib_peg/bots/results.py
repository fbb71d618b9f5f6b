"""The result of a match, as plain objects."""

from crib_peg.system.plain import Result

INTERRUPTED = "interrupted"  # the `error` after Ctrl-C


class Side(Result):
    name: str
    as_pone: float | None  # points pegged a deal; None when no deal was played
    as_dealer: float | None
    exploitability: float | None = None  # in an exact result


class MatchResult(Result):
    a: Side
    b: Side
    net: float | None  # A's points less B's, a deal
    interval: tuple[float, float] | None  # 95%, for `net`; None below 30 deals
    deals: int | None  # duplicate deals finished, each played twice; None in an exact result
    seed: int | None
    exact: bool = False
    error: str | None = None  # why the match stopped short
    discards: bool = False  # the players chose their holds, and the points include the shows


class Estimate(Result):
    mean: float | None  # None when nothing was played
    interval: tuple[float, float] | None  # 95%; None below 30 duplicate games


class GameSide(Result):
    """Each is a mean for a game."""

    name: str
    wins: Estimate
    skunks: Estimate
    game_points: Estimate  # 2 for a win, 3 for a skunk


class GamesResult(Result):
    a: GameSide
    b: GameSide
    first_dealer_wins: Estimate
    games: int  # duplicate games finished, each played twice
    seed: int
    error: str | None = None
