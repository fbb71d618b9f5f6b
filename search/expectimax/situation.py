"""Everything that a search starts from: the position, the belief, and what its leaves are worth."""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import board_now
from crib_peg.cribbage.cards import DISCARD_SIZE, HOLD_SIZE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import Inference, hold_model, infer
from crib_peg.inference.prior import PossibleDeals, unseen
from crib_peg.inference.shows import crib_distribution, crib_nobs, extra_chances, own_distribution
from crib_peg.inference.statements import NO_STATEMENT, Statement
from crib_peg.inference.styles import Opponent
from crib_peg.search.hold_estimates import deals_at
from crib_peg.search.leaves import NO_SCORE, Finish, Leaves, leaf_outcomes
from crib_peg.tables.holds import FULL_DECK, PLAIN, flush_share
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import COUNTS, DISCARDS, FIRST, N_DISCARDS, Floats, set_number
from crib_peg.tables.strategy import Strategy


class Situation(NamedTuple):
    position: Position
    inference: Inference
    leaves: Leaves = NO_SCORE
    resolved: Strategy | None = None  # the solved strategy for this score, in an endgame


def make_situation(
    tables: Tables,
    position: Position,
    opponent: Opponent,
    start: IntPair | None = None,
    resolved: Strategy | None = None,
    *,
    choices: bool = True,
    statement: Statement = NO_STATEMENT,
) -> Situation:
    """Infer the belief and, if there is a score, value the leaves.

    `start` is the board before the cut, by seat, and `resolved` is the solved strategy at that
    score. `choices` and `statement` are as in `infer`.
    """
    if start is None or position.cut is None:
        inference = infer(tables, position, opponent, choices=choices, statement=statement)
        return Situation(position, inference)
    their_seat = 1 - position.seat
    model = hold_model(tables, position, opponent, statement)
    deals = deals_at(tables, their_seat, start, model, position.known)
    inference = infer(
        tables, position, opponent, deals, resolved, choices=choices, statement=statement
    )
    leaves = _make_leaves(tables, position, position.cut, start, inference, deals)
    return Situation(position, inference, leaves, resolved)


def _make_leaves(
    tables: Tables,
    position: Position,
    cut: Card,
    start: IntPair,
    inference: Inference,
    deals: PossibleDeals,
) -> Leaves:
    known, shown = position.known, position.shown
    scores = board_now(start, position)
    rank_points = tables.outlooks.show[:, cut.rank].copy()

    my_discards = _own_discards(tables, position)
    their_discards = deals.discards(shown, inference.whole_holds(position), inference.belief.sets)
    nobs = crib_nobs(position.dead, cut, known)
    crib = crib_distribution(rank_points, my_discards, their_discards, cut.rank, nobs)

    finish = Finish(tables.wins, position.seat, scores, crib)
    outcomes = leaf_outcomes(finish, own_distribution(position.hand, cut, known))
    extras = extra_chances(flush_share(inference.prior), cut, known, shown)
    return Leaves(finish.needs, outcomes, rank_points, extras)


def _own_discards(tables: Tables, position: Position) -> Floats:
    """A weight for each discard of mine. Cards not given are as the hold table would throw them."""
    if len(position.dead) == DISCARD_SIZE:
        certain = np.zeros(N_DISCARDS)
        certain[set_number(card.rank for card in position.dead) - FIRST[DISCARD_SIZE]] = 1
        return certain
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
