"""The few cards that make a play work, as an annotator would give them."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.replies import my_answer, their_replies
from crib_peg.advice.explain.words import any_of, percent
from crib_peg.advice.results import PlayLine, list_moves
from crib_peg.cribbage.calls import scored_by, spoken
from crib_peg.cribbage.cards import RANKS, VALUES, Card
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.search.expectimax.details import THEIRS
from crib_peg.search.expectimax.lines import Line

_COMPARED = 12  # lines
_ANY_TEN = -1  # in place of their first card
_RARE = 0.01  # a line less likely than this shows nothing


class _Way(NamedTuple):
    """One way that the play may go. Their actions have THEIRS added."""

    moves: list[int]
    chance: float
    merit: float = 0.0


def line_of(analysis: PlayAnalysis, card: Line) -> PlayLine:
    """The one in which I score that adds most to the card's value; or else the likeliest."""
    ways = _best_ways(analysis, card) or [_likeliest(card)]
    positions = [analysis.question.position]
    for move in ways[0].moves:
        action = move % THEIRS
        positions.append(positions[-1].after(None if action == GO else Card(action)))
    moves = list_moves(positions[-1], len(positions[0].moves))
    return PlayLine(moves, min(ways[0].chance, 1.0), _in_words(positions, ways))


def _best_ways(analysis: PlayAnalysis, card: Line) -> list[_Way]:
    """One line, with any that differ only in the ten-card that they first play.

    Its merit is its chance, times its last card's points and its gain over the usual result.
    """
    assert card.detail
    scores = card.detail.scores
    for_points = analysis.objective.point * scores["points"]
    merits = (scores["value"] + scores["chance"] * (for_points - card.value)).round(12)
    merits[(scores["moves"][:, 0] >= THEIRS) | (scores["length"] == 1)] = 0
    best = np.argsort(-merits, kind="stable")[:_COMPARED]
    alike, rows = defaultdict(list), scores[best]
    for moves, length, chance, points, merit in zip(
        *(rows[key].tolist() for key in ("moves", "length", "chance", "points")),
        merits[best].tolist(),
        strict=True,
    ):
        if merit > 0:
            way = _Way(moves[length - 1 :: -1], chance, merit)
            alike[_with_any_ten(way.moves), points].append(way)
    likely = [ways for ways in alike.values() if sum(way.chance for way in ways) >= _RARE]
    return max(likely, key=lambda ways: sum(way.merit for way in ways), default=[])


def _their_first_card(moves: list[int]) -> int | None:
    return next((at for at, move in enumerate(moves) if THEIRS <= move < THEIRS + GO), None)


def _with_any_ten(moves: list[int]) -> tuple[int, ...]:
    """A ten-card that I pair or that pairs mine is not like the others."""
    at = _their_first_card(moves)
    if at is None or VALUES[rank := moves[at] - THEIRS] != max(VALUES):
        return tuple(moves)
    if rank in moves[at - 1 : at + 2]:
        return tuple(moves)
    return (*moves[:at], _ANY_TEN, *moves[at + 1 :])


def _likeliest(card: Line) -> _Way:
    replies = their_replies(card)
    if not replies:
        return _Way([card.action], 1.0)
    reply = max(replies, key=lambda reply: round(reply.chance, 12))
    answer = my_answer(reply)
    moves = [card.action, THEIRS + reply.action]
    return _Way([*moves, answer.action] if answer else moves, reply.chance)


def _in_words(positions: list[Position], ways: list[_Way]) -> str:
    """`positions` are before each move of the first way, and after its last."""
    first_card, steps = _their_first_card(ways[0].moves), []
    for at, move in enumerate(ways[0].moves):
        before, action = positions[at], move % THEIRS
        verb, calls = "play" if before.play.total else "lead", scored_by(before, positions[at + 1])
        if move == THEIRS + GO:
            steps.append("if they say go")
        elif move >= THEIRS:
            cards = any_of(
                [way.moves[at] - THEIRS for way in ways] if at == first_card else [action]
            )
            points = positions[at + 1].moves[-1].points
            steps.append(f"if they {verb} {cards}" + (f" for {points}" if points else ""))
        elif move != GO and at and calls:
            steps.append(f"your {RANKS[move]} takes {spoken(calls)}")
        elif move != GO:
            steps.append(
                f"{verb} the {RANKS[move]}" + (f", taking {spoken(calls)}" if calls else "")
            )
    text = _joined(steps)
    if all(move < THEIRS for move in ways[0].moves):
        return f"{text}."
    return f"{text}. That happens {percent(sum(way.chance for way in ways))} of the time."


def _joined(steps: list[str]) -> str:
    text = steps[0][0].upper() + steps[0][1:]
    for last, step in pairwise(steps):
        if last.startswith("if "):
            text += (
                f" and {step.removeprefix('if they ')}" if step.startswith("if ") else f", {step}"
            )
        else:
            text += f"; {step}" if step.startswith("if ") else f", and {step}"
    return text
