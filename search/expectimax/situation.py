"""Everything that a search starts from: the position, the belief, and what its leaves are worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import board_now
from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import Inference, infer
from crib_peg.inference.prior import dealt_flush, unseen
from crib_peg.inference.shows import crib_distribution, crib_nobs, extra_chances, own_distribution
from crib_peg.inference.styles import Opponent
from crib_peg.search.discard.estimate import keep_chances
from crib_peg.search.leaves import NO_SCORE, Finish, Leaves, leaf_outcomes
from crib_peg.tables.holds import FULL_DECK, PLAIN, Chances, flush_share, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import COUNTS, DISCARDS, FIRST, N_HOLDS, Floats, set_number
from crib_peg.tables.strategy import Bytes


class Situation(NamedTuple):
    position: Position
    inference: Inference
    leaves: Leaves = NO_SCORE
    resolved: Sequence[Bytes] | None = None  # by seat


def make_situation(
    tables: Tables,
    position: Position,
    opponent: Opponent,
    start: IntPair | None = None,
    resolved: Sequence[Bytes] | None = None,
    *,
    choices: bool = True,
) -> Situation:
    """`start` is the board before the cut, by seat, and `resolved` each seat's strategy at it.

    `choices` is as in `infer`.
    """
    if start is None or position.cut is None:
        return Situation(position, infer(tables, position, opponent, choices=choices))
    seat, cut, known = position.seat, position.cut, position.known
    keep = keep_chances(tables, 1 - seat, start if opponent.holds == "sound" else None)
    solved = resolved[1 - seat] if resolved else None
    inference = infer(tables, position, opponent, keep, solved, choices=choices)
    scores, counts = board_now(start, position), tables.outlooks.show[:, cut.rank].copy()
    mine, theirs = _own_discards(tables, position), _their_discards(position, inference, keep)
    crib = crib_distribution(counts, mine, theirs, cut.rank, crib_nobs(position.dead, cut, known))
    finish = Finish(tables.wins, seat, scores, crib)
    outcomes = leaf_outcomes(finish, own_distribution(position.hand, cut, known))
    extras = extra_chances(flush_share(inference.prior), cut, known, position.shown)
    return Situation(position, inference, Leaves(finish.needs, outcomes, counts, extras), resolved)


def _own_discards(tables: Tables, position: Position) -> Floats:
    """The chance of each discard: for any not given, as it is thrown with this hand."""
    given, left = FULL_DECK - unseen(position.dead), unseen(position.known + position.shown)
    wanted = COUNTS[DISCARDS] - given
    ways = np.select([wanted == each for each in range(3)], [1, left, left * (left - 1) // 2]).prod(
        axis=1
    )
    hold = set_number(card.rank for card in position.hand) - FIRST[HOLD_SIZE]
    chances: Floats = ways * tables.holds.sound[position.seat, PLAIN, :, hold].astype(float)
    return chances


def _their_discards(position: Position, inference: Inference, keep: Chances) -> Floats:
    flush = dealt_flush(position.known, position.shown).sum(axis=1)
    joint = weigh_discards(keep, unseen(position.known), flush)
    now = np.zeros(N_HOLDS)
    now[inference.whole_holds(position)] = inference.belief.sets
    chances: Floats = joint @ (now / joint.sum(axis=0).clip(min=1e-300))
    return chances
