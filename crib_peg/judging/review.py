"""A review: both players' choices in some deals, summed up. Its fields are the JSON keys."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields, replace
from functools import partial
from itertools import groupby
from statistics import fmean
from typing import Any

from crib_peg.advice.questions import opponent_notes
from crib_peg.cribbage.cards import PLAYERS, SEATS
from crib_peg.cribbage.sentences import Sentence, marked
from crib_peg.judging.judged_deals import JudgedDeal, WinChance, cases_of, judge_deals
from crib_peg.judging.marks import Mark
from crib_peg.requests.deals import BadLine, DealsRead, ReadDeal, passed_over_note
from crib_peg.requests.kinds import ReviewRequest
from crib_peg.search.objectives import OBJECTIVES
from crib_peg.system.plain import Frame, Result, frame_of
from crib_peg.system.progress import Progress


class Decision(Result):
    """A `Mark` as a review shows it. It is judged by wins where the score is known."""

    deal: int
    player: str  # you or they; the seat where the file does not say which you were
    seat: str
    kind: str  # discard or play
    start_score: str | None  # the player's first, before the cut
    hand: str  # the six dealt or the four kept
    dead: str
    cut: str | None
    played: str  # before it
    chosen: str  # the card, or the four kept
    best: str
    cost: float  # in points, beside the best for points; 0 if it is `best`
    win: float | None  # the player's chance after `chosen`
    win_cost: float | None
    is_error: bool  # it has a grade
    grade: str | None = None  # doubtful, mistake or blunder
    reason: str | None = None  # why `best` is better, if it has a grade or was excused one
    objective: str = "net"  # that it was judged by
    loss: float = 0.0  # of that objective. This is the cost that is graded
    source: str | None = None  # the deal's file


class ErrorRate(Result):
    """One player's errors in one seat."""

    player: str
    seat: str
    decisions: int
    errors: int
    error_rate: float
    cost: float  # points a decision
    win_cost: float | None


class GameResult(Result):
    """How a recorded game ended."""

    deal: int  # its last
    won: bool
    score: tuple[int, int]  # yours first


class Review(Result):
    deals: int
    unsolved: int  # endgames among them, which an effort above 0 would re-solve
    decisions: tuple[Decision, ...]  # in the order of play
    errors: tuple[Decision, ...]  # yours before theirs, and worst first
    rates: tuple[ErrorRate, ...]
    chances: tuple[WinChance, ...]
    problems: tuple[BadLine, ...]  # lines that could not be used
    notes: tuple[str, ...]
    results: tuple[GameResult, ...] = ()

    def to_csv(self) -> str:
        """A row for each decision. Cards are spaced, so that a spreadsheet keeps them as text."""
        out = io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(COLUMNS)
        for decision in self.decisions:
            writer.writerow(map(_cell, COLUMNS, astuple(decision)))
        return out.getvalue()

    def decisions_frame(self) -> Frame:
        return frame_of(Decision, self.decisions)


COLUMNS = [field.name for field in fields(Decision)]


def _cell(column: str, value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 6)
    if column in ("player", "source") and value and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # not a formula
    if column == "start_score" and value:
        return value.replace("-", " to ")  # not a date
    if column in ("hand", "dead", "chosen", "best") and value.isalnum() and value == value.upper():
        return " ".join(value)
    return value


def review_deals(
    deals: DealsRead,
    request: ReviewRequest,
    progress: Progress,
    workers: int,
    most_reasons: int | None,
) -> Review:
    """The chances to win are quick ones, unless the request has an effort for them.

    With `most_reasons`, only so many of each player's worst errors are sure to have a reason, and
    only their deals to have chances.
    """
    entries = deals.entries
    cases = cases_of(entries, request)
    games = [list(game) for _, game in groupby(cases, lambda case: case.entry.source)]
    effort = request.effort if request.chances_effort is None else request.chances_effort
    judge = partial(judge_deals, tables=request.tables, progress=progress, workers=workers)
    if most_reasons is None or len(entries) <= len(SEATS) * most_reasons:
        judged = judge(games, commentary_effort=effort or 0)
    else:
        judged = judge(games)
        worst = _with_the_worst(_errors(_decisions(entries, judged)), most_reasons)
        places = [place for place, entry in enumerate(entries) if entry.number in worst]
        again = judge([[cases[place]] for place in places], commentary_effort=0)
        for place, deal in zip(places, again, strict=True):
            judged[place] = deal
    decisions, chances, unsolved = _decisions(entries, judged), [], 0
    for entry, deal in zip(entries, judged, strict=True):
        if deal.commentary:
            chances += [replace(chance, deal=entry.number) for chance in deal.commentary.chances]
            unsolved += deal.commentary.is_unsolved
    notes: list[str] = [
        Sentence(f"Deal {entry.number}: {marked(note)}")
        for entry in entries
        for note in entry.notes
    ]
    if any(decision.reason and decision.player in SEATS for decision in decisions):
        notes.append('Where a deal does not say your seat, "you" in a reason is pone.')
    ends = [(entry.number, entry.last_score) for entry in entries if entry.last_score]
    return Review(
        deals=len(entries),
        unsolved=unsolved,
        decisions=tuple(decisions),
        errors=_errors(decisions),
        rates=tuple(_rates(decisions)),
        chances=tuple(chances),
        problems=tuple(deals.problems),
        notes=(*passed_over_note(deals.passed_over), *notes, *opponent_notes(request.opponent)),
        results=tuple(GameResult(deal, end[0] > end[1], end) for deal, end in ends),
    )


def _decisions(entries: Sequence[ReadDeal], judged: Sequence[JudgedDeal]) -> list[Decision]:
    return [
        _decision(entry, mark, deal.commentary.reasons[place] if deal.commentary else None)
        for entry, deal in zip(entries, judged, strict=True)
        for place, mark in enumerate(deal.marks)
    ]


def _decision(entry: ReadDeal, mark: Mark, reason: str | None) -> Decision:
    position = mark.position
    return Decision(
        **{name: value for name, value in vars(mark).items() if name in COLUMNS and name != "deal"},
        deal=entry.number,
        player=entry.player(SEATS.index(mark.seat)),
        hand=position.get("cards") or position["hand"],
        dead=position.get("dead", ""),
        cut=position.get("cut") or None,
        played=position.get("played", ""),
        is_error=mark.grade is not None,
        reason=reason,
        source=entry.source,
    )


def _errors(decisions: list[Decision]) -> tuple[Decision, ...]:
    def mine_and_worst_first(error: Decision) -> tuple[bool, float]:
        return error.player == "they", -error.loss / OBJECTIVES[error.objective].point

    return tuple(sorted((each for each in decisions if each.is_error), key=mine_and_worst_first))


def _with_the_worst(errors: Sequence[Decision], most: int) -> set[int]:
    """The numbers of the deals that have each player's first so many errors."""
    players = {each.player for each in errors}
    by_player = ([each.deal for each in errors if each.player == player] for player in players)
    return {number for numbers in by_player for number in numbers[:most]}


def _rates(decisions: list[Decision]) -> Iterator[ErrorRate]:
    players = list(dict.fromkeys([*PLAYERS, *SEATS, *(each.player for each in decisions)]))

    def key(decision: Decision) -> tuple[int, int]:
        return players.index(decision.player), SEATS.index(decision.seat)

    for _, grouped in groupby(sorted(decisions, key=key), key):
        group = list(grouped)
        errors = sum(each.is_error for each in group)
        wins = [each.win_cost for each in group if each.win_cost is not None]
        cost, win_cost = fmean(each.cost for each in group), fmean(wins) if wins else None
        first = group[0]
        yield ErrorRate(
            first.player, first.seat, len(group), errors, errors / len(group), cost, win_cost
        )
