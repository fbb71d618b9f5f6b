"""Exact expectimax over information sets, to the end of the deal.

At my turn one card is chosen for all the hands that the opponent may hold. At theirs, the belief is
split by the action taken, and each part is carried down. So neither player's card ever depends on
what they cannot see. Points are counted to the last card even where the game ends before it.

It is in double precision and prunes nothing, so that exact ties are seen to be. Giving up either
would save under a tenth of the time.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, board_now
from crib_peg.cribbage.cards import DISCARD_SIZE, HOLD_SIZE
from crib_peg.cribbage.play import IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference import shows
from crib_peg.inference.belief import Belief, Inference, hold_model, infer
from crib_peg.inference.policy import RANK_ROWS, SCRATCH
from crib_peg.inference.prior import PossibleDeals, unseen
from crib_peg.inference.statements import NO_STATEMENT, Statement
from crib_peg.inference.styles import Opponent
from crib_peg.kernels.lanes import WIDTH
from crib_peg.search.expectimax.kernel import NODE, THEM, SearchMemory, Task, search_tree
from crib_peg.search.expectimax.lines import DEEPEST, Line, LineTable, ScoreTable, best_first
from crib_peg.search.expectimax.preference import preference_of
from crib_peg.search.hold_estimates import deals_at
from crib_peg.search.leaves import NO_SCORE, Finish, Leaves, leaf_outcomes
from crib_peg.search.objectives import (
    I_PEG_OUT,
    MASS,
    OBJECTIVES,
    SKUNK,
    SKUNKED,
    THEY_PEG_OUT,
    WIN,
)
from crib_peg.system.progress import give_way
from crib_peg.system.workers import on_every_core
from crib_peg.tables.holds import FULL_DECK, PLAIN, flush_share
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import COUNTS, DISCARDS, FIRST, N_RANKS, Floats, Structs, set_number
from crib_peg.tables.states import NONE
from crib_peg.tables.strategy import Strategy
from crib_peg.tables.wins import WinTable

_EVERY_BRANCH = -1  # all bits


class Situation(NamedTuple):
    """All that a search starts from: the position, the belief, and what its leaves are worth."""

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
    leaves = _make_leaves(tables, tables.wins, position, start, inference, deals)
    return Situation(position, inference, leaves, resolved)


def with_ways_out(
    tables: Tables, situation: Situation, opponent: Opponent, start: IntPair, statement: Statement
) -> Situation:
    """The same, but that its two outcomes for pegging out are for going out in this deal at all.

    Neither has any weight in an objective, so the play is the same.
    """
    position, inference, leaves, _ = situation
    model = hold_model(tables, position, opponent, statement)
    deals = deals_at(tables, 1 - position.seat, start, model, position.known)
    is_out = np.zeros(tables.wins.shape)  # a win table in which every finished game is a skunk
    is_out[GAME, :GAME, SKUNK - WIN] = is_out[:GAME, GAME, SKUNKED - WIN] = 1
    ways_out = _make_leaves(tables, is_out, position, start, inference, deals).outcomes
    ways_out[:, [I_PEG_OUT, THEY_PEG_OUT]] = ways_out[:, [SKUNK, SKUNKED]]
    ways_out[:, :I_PEG_OUT] = leaves.outcomes[:, :I_PEG_OUT]
    return situation._replace(leaves=leaves._replace(outcomes=ways_out))


def _make_leaves(
    tables: Tables,
    wins: WinTable,
    position: Position,
    start: IntPair,
    inference: Inference,
    deals: PossibleDeals,
) -> Leaves:
    known, shown, cut = position.known, position.shown, position.cut
    assert cut is not None
    scores = board_now(start, position)
    rank_points = tables.outlooks.show[:, cut.rank].copy()

    my_discards = _own_discards(tables, position)
    their_discards = deals.discards(shown, inference.whole_holds(position), inference.belief.sets)
    discards = (my_discards, their_discards)
    (crib,) = shows.crib_distributions(tables.outlooks.show, (cut,), discards, position.dead, known)

    finish = Finish(wins, position.seat, scores, crib)
    outcomes = leaf_outcomes(finish, shows.own_distribution(position.hand, cut, known))
    extras = shows.extra_chances(flush_share(inference.prior), cut, known, shown)
    return Leaves(finish.needs, outcomes, rank_points, extras)


def _own_discards(tables: Tables, position: Position) -> Floats:
    """A weight for each discard of mine. Cards not given are as the hold table would throw them."""
    if len(position.dead) == DISCARD_SIZE:
        return shows.certain_discard(position.dead)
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


class _Workspace(NamedTuple):
    states: Structs  # that it was made for
    memory: SearchMemory
    top: LineTable
    scores: ScoreTable


_idle: list[_Workspace] = []  # those that no search is using


def search(
    situation: Situation, objective: str, depth: int = 1, ranks: Collection[int] | None = None
) -> Line:
    """The root of the tree, with its lines kept for `depth` actions.

    If `ranks` are given, only those cards of mine are tried first.
    """
    assert depth <= DEEPEST
    give_way.get()()
    position = situation.position
    if not (depth and position.my_turn):
        return _search_branches(situation, objective, depth, _EVERY_BRANCH)
    playable = enumerate(position.playable_ranks)
    branches = [1 << slot for slot, rank in playable if ranks is None or rank in ranks]
    if position.moves:
        return _search_branches(situation, objective, depth, sum(branches) or _EVERY_BRANCH)
    # Only a lead takes long enough to be worth sharing among threads.
    roots = on_every_core(partial(_search_branches, situation, objective, depth), branches)
    roots = best_first(roots, OBJECTIVES[objective])
    return roots[0]._replace(
        most_net=max(root.most_net for root in roots), next=tuple(root.next[0] for root in roots)
    )


def _search_branches(situation: Situation, objective: str, depth: int, branches: int) -> Line:
    with _borrow_workspace(situation.inference.policy.states) as space:
        _search_in(space, situation, objective, depth, branches)
        detail_of = partial(space.scores.detail, by_hold=space.memory.by_hold)
        return space.top.root(OBJECTIVES[objective], detail_of if depth == DEEPEST else None)


class Plan:
    """My best card at every turn from a position on, which one search finds."""

    def __init__(self, situation: Situation, objective: str) -> None:
        with _borrow_workspace(situation.inference.policy.states) as space:
            size, memory = _search_in(space, situation, objective, is_a_plan=True), space.memory
            self.nodes = memory.nodes[:size].view(np.uint8).copy().view(NODE)  # bytes copy fastest
            self.chances = memory.outcomes[:size, MASS].copy()  # of coming to each node
        self._start = [move.action for move in situation.position.moves]

    def card(self, position: Position) -> int | None:
        """My card in a later position with a choice. None if the search gave that no chance."""
        node = self.nodes[0]
        if [move.action for move in position.moves[: len(self._start)]] != self._start:
            return None  # a card has been taken back
        for move in position.moves[len(self._start) :]:
            children = self.nodes[node["first"] : node["first"] + node["children"]]
            node = children[children["action"].tolist().index(move.action)]
        return None if node["best"] == NONE else int(node["best"])


def _search_in(
    space: _Workspace,
    situation: Situation,
    objective: str,
    depth: int = 0,
    branches: int = _EVERY_BRANCH,
    *,
    is_a_plan: bool = False,
) -> int:
    """Search, and return the size of the tree."""
    _set_root(space.memory, situation, depth)
    space.scores.used[:] = 0
    seat, policy = situation.position.seat, situation.inference.policy
    keeps_choices = is_a_plan or (depth == DEEPEST and bool(situation.position.moves))
    preference = preference_of(objective)
    task = Task(seat, policy, situation.leaves, space.memory, preference, keeps_choices, branches)
    return search_tree(task, space.top, space.scores)


def _set_root(memory: SearchMemory, situation: Situation, depth: int) -> None:
    position, cursor = situation.position, situation.inference.cursor
    shown = [card.rank for card in position.shown]
    rows = _belief_rows(situation.inference.belief, shown)
    memory.rows[SCRATCH : SCRATCH + len(rows)] = rows
    root = memory.nodes[0]
    root["state"] = cursor.state
    root["offset"] = cursor.offsets[1 - position.seat]
    root["my_turn"] = situation.inference.policy.states[cursor.state]["turn"] == position.seat
    root["belief"] = SCRATCH
    root["free"] = SCRATCH + len(rows)
    root["held"] = set_number(card.rank for card in position.held)
    root["seen"] = set_number(shown[: HOLD_SIZE - 1])
    root["explain_depth"] = depth
    root["won_row"] = NONE
    root["go_taker"] = NONE if depth > 1 else THEM  # it is only worked out for an explanation


def _belief_rows(belief: Belief, shown: list[int]) -> Floats:
    """The belief as the kernel wants it. Below two cards, it has a lane for each last card."""
    if belief.size >= 2:
        return belief.weights
    by_last_card = np.zeros(RANK_ROWS * WIDTH)
    if belief.size == 1:
        by_last_card[:N_RANKS] = belief.sets
    else:
        by_last_card[shown[-1]] = belief.sets[0]
    return by_last_card.reshape(RANK_ROWS, WIDTH)


def free_idle_memory() -> None:
    _idle.clear()


@contextmanager
def _borrow_workspace(states: Structs) -> Iterator[_Workspace]:
    """Reuse the last one if it is idle: its pages are mapped and its endings filled in."""
    try:
        space = _idle.pop()
    except IndexError:
        space = None
    if space is None or space.states is not states:
        space = _Workspace(states, SearchMemory.new(states), LineTable.new(), ScoreTable.new())
    try:
        yield space
    finally:
        _idle.append(space)
