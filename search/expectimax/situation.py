"""Everything that a search starts from: the position, the belief, and what its leaves are worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import board_now
from crib_peg.cribbage.cards import HOLD_SIZE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import Inference, hold_model, infer
from crib_peg.inference.prior import dealt_flush, unseen
from crib_peg.inference.shows import crib_distribution, crib_nobs, extra_chances, own_distribution
from crib_peg.inference.statements import NO_STATEMENT, Statement
from crib_peg.inference.styles import Opponent
from crib_peg.search.keeping import keep_table
from crib_peg.search.leaves import NO_SCORE, Finish, Leaves, leaf_outcomes
from crib_peg.tables.holds import FULL_DECK, PLAIN, Chances, flush_share, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import COUNTS, DISCARDS, FIRST, N_HOLDS, Floats, set_number
from crib_peg.tables.strategy import Bytes


class Situation(NamedTuple):
    position: Position
    inference: Inference
    leaves: Leaves = NO_SCORE
    resolved: Sequence[Bytes] | None = None  # each seat's strategy, if re-solved for the score


def make_situation(
    tables: Tables,
    position: Position,
    opponent: Opponent,
    start: IntPair | None = None,
    resolved: Sequence[Bytes] | None = None,
    *,
    choices: bool = True,
    statement: Statement = NO_STATEMENT,
) -> Situation:
    """Infer the belief and, if there is a score, value the leaves.

    `start` is the board before the cut, by seat, and `resolved` is each seat's strategy at that
    score. `choices` and `statement` are as in `infer`.
    """
    if start is None or position.cut is None:
        inference = infer(tables, position, opponent, choices=choices, statement=statement)
        return Situation(position, inference)
    their_seat = 1 - position.seat
    keep = keep_table(tables, their_seat, start, hold_model(tables, position, opponent, statement))
    solved = resolved[their_seat] if resolved else None
    inference = infer(
        tables, position, opponent, keep, solved, choices=choices, statement=statement
    )
    leaves = _make_leaves(tables, position, position.cut, start, inference, keep)
    return Situation(position, inference, leaves, resolved)


def _make_leaves(
    tables: Tables,
    position: Position,
    cut: Card,
    start: IntPair,
    inference: Inference,
    keep: Chances,
) -> Leaves:
    known = position.known
    scores = board_now(start, position)
    rank_points = tables.outlooks.show[:, cut.rank].copy()

    my_discards = _own_discards(tables, position)
    their_discards = _their_discards(position, inference, keep)
    nobs = crib_nobs(position.dead, cut, known)
    crib = crib_distribution(rank_points, my_discards, their_discards, cut.rank, nobs)

    finish = Finish(tables.wins, position.seat, scores, crib)
    outcomes = leaf_outcomes(finish, own_distribution(position.hand, cut, known))
    extras = extra_chances(flush_share(inference.prior), cut, known, position.shown)
    return Leaves(finish.needs, outcomes, rank_points, extras)


def _own_discards(tables: Tables, position: Position) -> Floats:
    """A weight for each discard of mine. Cards not given are as the hold table would throw them."""
    given = FULL_DECK - unseen(position.dead)
    left = unseen(position.known + position.shown)
    missing = COUNTS[DISCARDS] - given  # [discard, rank]: negative if it lacks a card given
    ways_by_rank = np.select(
        [missing == 0, missing == 1, missing == 2], [1, left, left * (left - 1) // 2], default=0
    )
    ways = ways_by_rank.prod(axis=1)
    hold = set_number(card.rank for card in position.hand) - FIRST[HOLD_SIZE]
    chances: Floats = ways * tables.holds.sound[position.seat, PLAIN, :, hold].astype(float)
    return chances


def _their_discards(position: Position, inference: Inference, keep: Chances) -> Floats:
    """The chance of each discard of theirs, given what the play has shown of their hold."""
    flush = dealt_flush(position.known, position.shown).sum(axis=1)
    joint = weigh_discards(keep, unseen(position.known), flush)
    hold_chances = np.zeros(N_HOLDS)
    hold_chances[inference.whole_holds(position)] = inference.belief.sets
    chances: Floats = joint @ (hold_chances / joint.sum(axis=0).clip(min=1e-300))
    return chances
