"""Exact expectimax over information sets, to the end of the deal.

At my turn one card is chosen for all the hands that the opponent may hold. At theirs, the belief is
split by the action taken, and each part is carried down. So neither player's card ever depends on
what they cannot see. Points are counted to the last card even where the game ends before it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import Belief
from crib_peg.inference.policy import RANK_ROWS, SCRATCH
from crib_peg.search.expectimax.kernel import NODE, SearchMemory, Task, search_tree
from crib_peg.search.expectimax.situation import Situation
from crib_peg.search.objectives import AGAINST, FOR, MASS, OBJECTIVES
from crib_peg.tables.kernels.lanes import WIDTH
from crib_peg.tables.rank_sets import N_RANKS, Floats, Structs, set_number
from crib_peg.tables.states import NONE

_LINE_FIELDS = ["action", "points", "net", "won_row", "first", "children", "my_turn"]
_TINY = 1e-300
_TIE_BREAK = 1e-10  # of net points, between cards that the objective cannot tell apart
_PLAIN, _TIES_BROKEN = 0, 1  # the two rows of stakes
_VALUE_DIGITS = 13  # values that agree to so many places are a tie

# Working memory that no search is using, with the state table that it was made for.
_idle_memory: list[tuple[Structs, SearchMemory]] = []


class Line(NamedTuple):
    """An action in the searched tree, with best play by me after it."""

    action: int
    by_me: bool
    points: int  # what the action pegs for its player
    chance: float  # of the action, given all before it
    outcomes: tuple[float, ...]  # expected from the root, given that play comes this way
    value: float  # of those outcomes, to the objective
    most_net: float  # the net points if I played for those alone after it
    next: tuple["Line", ...]  # mine best first; none once the game is won


def search(situation: Situation, objective: str, depth: int = 1) -> Line:
    """The root of the tree, with its lines kept for `depth` actions."""
    with _borrow_memory(situation.inference.policy.states) as memory:
        stakes, _ = _search_in(memory, situation, objective, depth)
        tree = _Tree(memory.nodes[_LINE_FIELDS], memory.outcomes, stakes.T.copy())
        return _lines(tree, slice(0, 1), by_me=False, reach=1.0, depth=depth)[0]


class Plan:
    """My best card at every turn from a position on, which one search finds."""

    def __init__(self, situation: Situation, objective: str) -> None:
        with _borrow_memory(situation.inference.policy.states) as memory:
            _, size = _search_in(memory, situation, objective)
            self.nodes = memory.nodes[:size].view(np.uint8).copy().view(NODE)  # bytes copy fastest
        self._start = len(situation.position.moves)

    def card(self, position: Position) -> int | None:
        """For a later position with a choice. None if the opponent has done the unforeseen."""
        node = self.nodes[0]
        for move in position.moves[self._start :]:
            first = node["first"]
            children = self.nodes[first : first + node["children"]]
            node = children[children["action"].tolist().index(move.action)]
        return None if node["best"] == NONE else int(node["best"])


def _search_in(
    memory: SearchMemory, situation: Situation, objective: str, depth: int = 0
) -> tuple[Floats, int]:
    """Search. Return the stakes [plain or with ties broken, outcome], and the tree's size."""
    stakes = np.zeros((2, WIDTH))
    for outcome, stake in OBJECTIVES[objective].stakes.items():
        stakes[:, outcome] = stake
    stakes[_TIES_BROKEN, FOR] += _TIE_BREAK
    stakes[_TIES_BROKEN, AGAINST] -= _TIE_BREAK
    _set_root(memory, situation, depth)
    task = Task(situation.position.seat, situation.inference.policy, situation.leaves, memory)
    return stakes, search_tree(task, stakes[_TIES_BROKEN])


def _set_root(memory: SearchMemory, situation: Situation, depth: int) -> None:
    position, cursor = situation.position, situation.inference.cursor
    shown = [card.rank for card in position.shown]
    rows = _belief_rows(situation.inference.belief, shown)
    memory.rows[SCRATCH : SCRATCH + len(rows)] = rows
    root = memory.nodes[0]
    root["state"] = cursor.state
    root["offset"] = cursor.offsets[1 - position.seat]
    root["belief"] = SCRATCH
    root["free"] = SCRATCH + len(rows)
    root["held"] = set_number(card.rank for card in position.held)
    root["seen"] = set_number(shown[: HOLD_SIZE - 1])
    root["explain_depth"] = depth
    root["won_row"] = NONE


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


class _Tree(NamedTuple):
    nodes: Structs  # `_LINE_FIELDS` alone
    outcomes: Floats
    stakes: Floats  # [outcome, plain or with ties broken]


def _lines(
    tree: _Tree, siblings: slice, *, by_me: bool, reach: float, depth: int
) -> tuple[Line, ...]:
    """These nodes, best first, less any that cannot happen. `reach` is their parent's chance."""
    masses = tree.outcomes[siblings, MASS]
    expected = tree.outcomes[siblings] / np.maximum(masses, _TINY)[:, None]
    values = expected.dot(tree.stakes) + 0.0  # adding 0.0 turns -0.0 into 0.0
    rows = zip(
        tree.nodes[siblings].tolist(),
        masses.tolist(),
        expected.tolist(),
        values.tolist(),
        strict=True,
    )
    ranked = []
    for node, mass, outcomes, (value, tie_broken_value) in rows:
        if mass > 0:
            action, points, net, won_row, first, children, my_turn = node
            after: tuple[Line, ...] = ()
            if depth and children and won_row == NONE:
                below = slice(first, first + children)
                after = _lines(tree, below, by_me=my_turn, reach=mass, depth=depth - 1)
            line = Line(
                action, by_me, points, mass / reach, tuple(outcomes), value, net / mass, after
            )
            ranked.append((-round(tie_broken_value, _VALUE_DIGITS), line))
    return tuple(line for _, line in sorted(ranked))


@contextmanager
def _borrow_memory(states: Structs) -> Iterator[SearchMemory]:
    """Reuse the last memory if it is idle: its pages are mapped and its endings filled in."""
    try:
        made_for, memory = _idle_memory.pop()
    except IndexError:
        made_for = None
    if made_for is not states:
        memory = SearchMemory.new(states)
    try:
        yield memory
    finally:
        _idle_memory.append((states, memory))
