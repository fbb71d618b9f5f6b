"""A season summed up: skill, luck and leaks, as plain objects whose fields are the JSON keys."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, fields, replace
from math import sqrt
from operator import attrgetter
from typing import Any

from crib_peg.cribbage.board import DEALS_A_GAME
from crib_peg.cribbage.cards import SEATS
from crib_peg.judging.marks import Mark
from crib_peg.requests.deals import BadLine
from crib_peg.study.leaks import Leak, TopicLoss, find_leaks, topic_losses
from crib_peg.study.season import Season, SeasonDeal, SeasonGame
from crib_peg.system.intervals import Interval, Mean
from crib_peg.system.plain import Frame, Result, frame, frame_of, to_plain

# The points that each level of `play` loses a deal, in pegging and in discards, when it is judged
# as a season is. benchmarks/study.py measures them.
LEVEL_LOSSES = {
    "beginner": (0.74, 1.78),
    "casual": (0.76, 0.47),
    "club": (0.49, 0.10),
    "strong": (0.00, 0.05),
    "expert": (0.00, 0.00),
}
_IN_POINTS = attrgetter("cost")
_FEWEST_DEALS = 8  # for a level

HOW_TO_BEGIN = (
    "There are no games yet. To begin, play one, follow a real one, or give written deals."
)
_SCALED = f"These are not all whole games, so {DEALS_A_GAME} deals are taken as one game."
_SOME_STOP_SHORT = "Pegging skill leaves out any deal whose play stops short."
_ALL_STOP_SHORT = "No deal is played out, so your pegging has no level."
NOTES_ON_FIGURES = (_SCALED, _SOME_STOP_SHORT, _ALL_STOP_SHORT)


class Loss(Result):
    """A mean for a deal, over the deals in which that part is known; None if it is in none."""

    pegging: float | None
    discard: float | None
    total: float | None
    pegging_interval: Interval | None  # 95%
    discard_interval: Interval | None
    total_interval: Interval | None


class SkillLevel(Result):
    name: str  # of the nearest level of `play`
    lowest: str  # and those nearest to the two ends of the interval
    highest: str
    levels: dict[str, float]  # what each of them loses a deal, in the parts that are known of you
    text: str


class Trend(Result):
    """The points lost a deal in the later half of the deals, beside the earlier half."""

    earlier: float
    later: float
    interval: Interval  # 95%, for the change
    direction: str  # improving, worsening or steady
    text: str


def loss_in(deals: Sequence[SeasonDeal], cost: Callable[[Mark], float] = _IN_POINTS) -> Loss:
    pegging, discard = _means(deals, cost)
    total = pegging.plus(discard) if pegging and discard else pegging or discard
    figures: dict[str, Any] = {}
    for part, mean in (("pegging", pegging), ("discard", discard), ("total", total)):
        figures[part], interval = (mean.value, mean.interval) if mean else (None, None)
        figures[f"{part}_interval"] = (max(0.0, interval[0]), interval[1]) if interval else None
    return Loss(**figures)


def played_out(deals: Sequence[SeasonDeal]) -> list[SeasonDeal]:
    """The deals whose play is written in full. One that stops short would flatter my pegging."""
    return [deal for deal in deals if deal.has_play and not deal.stops_short]


def _means(deals: Sequence[SeasonDeal], cost: Callable[[Mark], float]) -> list[Mean | None]:
    """For pegging, and for discards."""
    played = played_out(deals) or [deal for deal in deals if deal.has_play]
    plays = [sum(cost(mark) for mark in deal.marks if mark.kind == "play") for deal in played]
    holds = [cost(mark) for deal in deals for mark in deal.marks if mark.kind == "discard"]
    return [Mean.of(each) if each else None for each in (plays, holds)]


def level_of(loss: Loss, deals: int) -> SkillLevel | None:
    if loss.total is None or deals < _FEWEST_DEALS:
        return None
    scale = {
        name: pegging * (loss.pegging is not None) + discard * (loss.discard is not None)
        for name, (pegging, discard) in LEVEL_LOSSES.items()
    }
    if loss.discard is None:  # these two differ from the next level up only in their discards
        del scale["beginner"], scale["strong"]

    def nearest(points: float) -> str:
        """By square roots, since the levels crowd together at the top."""
        return min(scale, key=lambda name: abs(sqrt(scale[name]) - sqrt(points)))

    name = nearest(loss.total)
    highest, lowest = map(nearest, loss.total_interval or (0.0, max(scale.values())))
    what = "play"
    if loss.discard is None or loss.pegging is None:
        what = "peg" if loss.discard is None else "discard"
    text = f"You {what} like the program's {name} level."
    if loss.total_interval is None:
        text += " On so few deals, that is only a guess."
    elif lowest != highest:
        text += f" On so few deals, it could be from {lowest} to {highest}."
    return SkillLevel(name, lowest, highest, scale, text)


def trend_of(deals: Sequence[SeasonDeal]) -> Trend | None:
    """`deals` are oldest first. None until each half has an interval for the same parts."""
    half = len(deals) // 2
    halves = _means(deals[:half], _IN_POINTS), _means(deals[half:], _IN_POINTS)
    earlier = later = None
    for before, after in zip(*halves, strict=True):
        if before and after and before.margin is not None and after.margin is not None:
            earlier = earlier.plus(before) if earlier else before
            later = later.plus(after) if later else after
    if earlier is None or later is None or (interval := later.plus(earlier, -1).interval) is None:
        return None
    if interval[1] < 0:
        direction, verdict = "improving", "You are improving"
    elif interval[0] > 0:
        direction, verdict = "worsening", "You are getting worse"
    else:
        direction, verdict = "steady", "There is no clear trend"
    figures = f"{earlier.value:.2f} points a deal in the first half, and {later.value:.2f} since"
    return Trend(earlier.value, later.value, interval, direction, f"{verdict}: you lost {figures}.")


class Luck(Result):
    """In wins, for one game or summed over several: result = start + cards + mine + theirs."""

    games: int
    result: float
    start: float  # a half from 0-0, since the first crib is luck too; else by the win table
    cards: float  # the rest: the deals, the cuts, and any errors of theirs that cannot be seen
    mine: float  # what my errors gave away, so at most 0
    theirs: float
    adjusted: float  # the result without `cards`


def luck_of(game: SeasonGame) -> Luck | None:
    """None unless the game's end is known, and so is the score before each of its deals."""
    chances = [deal.chance for deal in game.deals if deal.chance is not None]
    if game.won is None or not chances or len(chances) < len(game.deals):
        return None
    result, start = float(game.won), 0.5 if game.is_from_the_start else chances[0]
    mine = 0.0 - sum(mark.win_cost or 0.0 for deal in game.deals for mark in deal.marks)
    theirs = sum(deal.their_errors for deal in game.deals)
    adjusted = start + mine + theirs
    return Luck(1, result, start, result - adjusted, mine, theirs, adjusted)


class GameStats(Result):
    """A recorded game, or a run of written deals."""

    number: int
    source: str
    started: str | None
    opponent: str | None
    first_seat: str | None  # mine in its first deal
    deals: int
    score: tuple[int, int] | None  # mine first, where it stopped
    won: bool | None  # None if its end is not known
    loss: float | None  # my points lost a deal
    luck: Luck | None


class Stats(Result):
    games: tuple[GameStats, ...]  # oldest first
    found: int  # games, before any were left out
    opponents: tuple[str, ...]  # in those
    deals: int
    won: int
    lost: int
    loss: Loss  # points a deal
    win_loss: Loss  # win chance a deal, where the score is known
    level: SkillLevel | None
    trend: Trend | None
    luck: Luck | None  # summed over the games that have it
    topics: tuple[TopicLoss, ...]
    leaks: tuple[Leak, ...]  # dearest first
    problems: tuple[BadLine, ...]  # what was passed over
    notes: tuple[str, ...]
    marks: tuple[Mark, ...]  # each choice of mine. They are left out of the JSON

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        plain = to_plain(replace(self, marks=()))
        del plain["marks"]
        return plain

    def games_frame(self) -> Frame:
        """With the parts of each game's luck as columns."""
        rows = [to_plain(game) for game in self.games]
        parts = [each.name for each in fields(Luck)[1:]]
        columns = [*(each.name for each in fields(GameStats)[:-1]), *parts]
        return frame([row | (row["luck"] or {}) for row in rows], columns).set_index("number")

    def leaks_frame(self) -> Frame:
        return frame_of(Leak, self.leaks).set_index("theme")

    def topics_frame(self) -> Frame:
        return frame_of(TopicLoss, self.topics).set_index("topic")

    def marks_frame(self) -> Frame:
        return frame_of(Mark, self.marks)


def summed_up(season: Season, seat: str | None) -> Stats:
    """With a seat, only its deals count, but luck is still that of whole games."""
    games = [_game_stats(game, seat) for game in season.games]
    deals = [deal for game in season.games for deal in game.deals_as(seat)]
    scored = [deal for deal in deals if deal.chance is not None]
    luck = [astuple(game.luck) for game in games if game.luck]
    marks = [mark for deal in deals for mark in deal.marks]
    length = sum(map(_length_in_games, season.games))
    loss, notes = loss_in(deals), list(season.notes)
    level = level_of(loss, len(played_out(deals) or deals))
    if any(deal.stops_short for deal in deals):
        notes.append(_SOME_STOP_SHORT if played_out(deals) else _ALL_STOP_SHORT)
    if 2 * sum(_length_in_games(game) == 1 for game in season.games) < len(games):
        notes.append(_SCALED)
    if not season.found:
        notes.append(HOW_TO_BEGIN)
    elif not games:
        notes.append("None of your games fits those filters. Written deals have no date.")
    return Stats(
        games=tuple(games),
        found=season.found,
        opponents=tuple(season.opponents),
        deals=len(deals),
        won=sum(game.won is True for game in games),
        lost=sum(game.won is False for game in games),
        loss=loss,
        win_loss=loss_in(scored, lambda mark: mark.win_cost or 0.0),
        level=None if _ALL_STOP_SHORT in notes else level,
        trend=trend_of(deals),
        luck=Luck(*map(sum, zip(*luck, strict=True))) if luck else None,
        topics=tuple(topic_losses(marks, length)),
        leaks=tuple(find_leaks(marks, length)),
        problems=tuple(season.problems),
        notes=tuple(notes),
        marks=tuple(marks),
    )


def _game_stats(game: SeasonGame, seat: str | None) -> GameStats:
    deals = game.deals_as(seat)
    return GameStats(
        number=game.number,
        source=game.source,
        started=game.started,
        opponent=game.opponent,
        first_seat=None if game.first_seat is None else SEATS[game.first_seat],
        deals=len(deals),
        score=game.score,
        won=game.won,
        loss=loss_in(deals).total,
        luck=luck_of(game),
    )


def _length_in_games(game: SeasonGame) -> float:
    """A game that began late on the board counts as whole, since its few deals decide it."""
    if game.score is not None and (game.won is not None or not game.is_from_the_start):
        return 1.0
    return len(game.deals) / DEALS_A_GAME
