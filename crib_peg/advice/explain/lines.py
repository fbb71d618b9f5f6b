"""The few cards that make a play work, as an annotator would give them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.later import needs_only_to_hold_them
from crib_peg.advice.explain.words import any_of, percent
from crib_peg.advice.results import PlayLine, Reply, list_moves
from crib_peg.cribbage.calls import scored_by, spoken
from crib_peg.cribbage.cards import RANKS, VALUES, Card
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.search.expectimax.details import THEIRS
from crib_peg.search.expectimax.lines import Line
from crib_peg.search.objectives import I_PEG_OUT

_COMPARED = 12  # lines
_ANY_TEN = -1  # in place of their first card
_RARE = 0.01  # a line less likely than this shows nothing
_SELDOM = 0.1  # do I peg out, where my scores are then no point of a card
_TEN = max(VALUES)


class _Way(NamedTuple):
    """One way that the play may go, to a score of mine. Their actions have THEIRS added."""

    moves: list[int]
    chance: float
    points: int = 0
    merit: float = 0.0  # its chance, times those points and its gain over the card's usual result


def line_of(analysis: PlayAnalysis, card: Line, replies: Sequence[Reply]) -> PlayLine:
    """The one of most merit; or else the likeliest. A lead's goes only as far as my answer."""
    position, point = analysis.question.position, analysis.objective.point
    found = _to_any_score(card, point) if position.moves else _to_an_answer(card, replies, point)
    is_defence = needs_only_to_hold_them(card) and card.outcomes[I_PEG_OUT] < _SELDOM
    ways = _best([] if is_defence else found) or [_likeliest(card, replies)]
    positions = [position]
    for move in ways[0].moves:
        action = move % THEIRS
        positions.append(positions[-1].after_legal(None if action == GO else Card(action)))
    moves = list_moves(positions[-1], len(position.moves))
    return PlayLine(moves, min(ways[0].chance, 1.0), _in_words(positions, ways))


def _to_any_score(card: Line, point: float) -> Iterator[_Way]:
    assert card.detail
    scores = card.detail.scores
    scores = scores[(scores["moves"][:, 0] < THEIRS) & (scores["length"] > 1)]
    merits = scores["value"] + scores["chance"] * (point * scores["points"] - card.value)
    for at in np.argsort(-merits.round(12), kind="stable")[:_COMPARED].tolist():
        score = scores[at]
        moves = score["moves"][score["length"] - 1 :: -1].tolist()
        yield _Way(moves, float(score["chance"]), int(score["points"]), float(merits[at]))


def _to_an_answer(card: Line, replies: Sequence[Reply], point: float) -> Iterator[_Way]:
    for reply in replies:
        if reply.answer_points > 1:
            merit = reply.p * (reply.value + point * reply.answer_points - card.value)
            yield _Way(_through(card, reply), reply.p, reply.answer_points, merit)


def _likeliest(card: Line, replies: Sequence[Reply]) -> _Way:
    return _Way(_through(card, replies[0]), replies[0].p) if replies else _Way([card.action], 1.0)


def _through(card: Line, reply: Reply) -> list[int]:
    moves = [card.action, THEIRS + (GO if reply.card == "go" else RANKS.index(reply.card))]
    return [*moves, RANKS.index(reply.answer)] if reply.answer else moves


def _best(ways: Iterable[_Way]) -> list[_Way]:
    """One, with any that differ from it only in the ten-card that they first play."""
    alike = defaultdict(list)
    for way in ways:
        alike[_with_any_ten(way.moves), way.points].append(way)
    best, most = [], 0.0
    for group in alike.values():
        merit = round(sum(way.merit for way in group), 12)
        if merit > most and sum(way.chance for way in group) >= _RARE:
            best, most = group, merit
    return best


def _their_first_card(moves: list[int]) -> int | None:
    for at, move in enumerate(moves):
        if THEIRS <= move < THEIRS + GO:
            return at
    return None


def _with_any_ten(moves: list[int]) -> tuple[int, ...]:
    """A ten-card that pairs mine, or that I pair, is not like the others."""
    at = _their_first_card(moves)
    if (
        at is None
        or VALUES[moves[at] - THEIRS] != _TEN
        or moves[at] - THEIRS in moves[at - 1 : at + 2]
    ):
        return tuple(moves)
    return (*moves[:at], _ANY_TEN, *moves[at + 1 :])


def _in_words(positions: list[Position], ways: list[_Way]) -> str:
    """`positions` are before each move of the first way, and after its last."""
    first_card, steps = _their_first_card(ways[0].moves), []
    for at, (move, (before, after)) in enumerate(
        zip(ways[0].moves, pairwise(positions), strict=True)
    ):
        verb, points = "play" if before.play.total else "lead", after.moves[-1].points
        if move == THEIRS + GO:
            steps.append("if they say go")
        elif move >= THEIRS:
            ranks = [way.moves[at] - THEIRS for way in (ways if at == first_card else ways[:1])]
            scoring = f" for {points}" if points and len(ranks) == 1 else ""
            steps.append(f"if they {verb} {any_of(ranks)}{scoring}")
        elif points:
            taken = spoken(scored_by(before, after))
            steps.append(
                f"your {RANKS[move]} takes {taken}"
                if at
                else f"take {taken} with the {RANKS[move]}"
            )
        elif move != GO:
            steps.append(f"{verb} the {RANKS[move]}")
    text = _joined(steps)
    if max(ways[0].moves) < THEIRS:
        return f"{text}."
    return f"{text}. That happens {percent(sum(way.chance for way in ways))} of the time."


def _joined(steps: list[str]) -> str:
    text = steps[0][0].upper() + steps[0][1:]
    for last, step in pairwise(steps):
        if step.startswith("if they "):
            text += (
                f" and {step.removeprefix('if they ')}" if last.startswith("if ") else f"; {step}"
            )
        else:
            text += f", {step}" if last.startswith("if ") else f", and {step}"
    if steps[-1].startswith("if "):  # nothing follows from it
        before, _, after = text.rpartition("; if they ")
        return f"{before}; they most often {after}"
    return text
