"""A way that the play may go on after a card, which shows its point."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from crib_peg.advice.analysis import PlayAnalysis
from crib_peg.advice.explain.ledger import Ledger
from crib_peg.advice.results import PlayLine, list_moves
from crib_peg.cribbage.calls import scored_by, spoken
from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.sentences import READER, Sentence, Speaker, mark_rank
from crib_peg.cribbage.words import any_of, percent

_RARE = 0.01  # a line less likely than this shows nothing


def line_of(analysis: PlayAnalysis, card: Ledger) -> PlayLine:
    """To the score of mine that adds most to the card's value; or else to their likeliest reply."""
    scores, line, position = card.scores, card.line, analysis.question.position
    fit = np.flatnonzero((card.chances >= _RARE) & card.is_mine & (card.length > 1))
    fit = fit[(scores["moves"][fit, 0] < GO) & (scores["pegs"][fit] > 1)]
    gains = analysis.objective.point * scores["pegs"][fit] - line.value
    merits = (scores["value"][fit] + card.chances[fit] * gains).round(12)
    actions, chance = [card.rank], 1.0
    if len(fit) and merits.max() > 0:
        score = fit[merits.argmax()]
        actions, chance = card.way_to(score), float(card.chances[score])
    elif line.next and not line.next[0].by_me:
        reply = max(line.next, key=lambda each: round(each.chance, 12))
        actions, chance = [card.rank, reply.action], reply.chance
    positions = played_out(position, actions)
    text = told(positions)
    if any(not each.my_turn for each in positions[:-1]):
        text += f" That happens {percent(chance)} of the time."
    moves = list_moves(positions[-1], len(position.moves))
    return PlayLine(moves, min(chance, 1.0), Sentence(text))


def played_out(position: Position, actions: Iterable[int]) -> list[Position]:
    """This position, and the one after each action."""
    positions = [position]
    for action in actions:
        positions.append(positions[-1].after_legal(None if action == GO else Card(action)))
    return positions


def told(positions: list[Position], speaker: Speaker = READER) -> str:
    steps = [step for pair in pairwise(positions) if (step := _step(*pair, speaker))]
    *first, last = (
        step
        for step, after in pairwise([*steps, ""])
        if not (step.endswith("say go") and after.endswith("take the go"))
    )
    return f"For example, {', '.join(first)}, and {last}." if first else f"Y{last[1:]}."


def _step(before: Position, after: Position, speaker: Speaker) -> str:
    move = after.moves[-1]
    who, whose = (speaker.you, speaker.your) if before.my_turn else (speaker.they, speaker.their)
    if move.card is None and after.pegged != before.pegged:
        is_mine = after.pegged[after.seat] > before.pegged[after.seat]
        return f"{speaker.you if is_mine else speaker.they} take the go"
    if move.card is None:
        is_needed = after.play.total and before.play.left[move.seat]
        return f"{who} say go" if is_needed else ""
    if move.points:
        return f"{whose} {mark_rank(move.action)} takes {spoken(scored_by(before, after))}"
    card = f"the {mark_rank(move.action)}" if before.my_turn else any_of([move.action])
    return f"{who} play {card} ({move.total})" if before.play.total else f"{who} lead {card}"
