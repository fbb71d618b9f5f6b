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
from crib_peg.inference.policy import RANK_ROWS, SCRATCH
from crib_peg.search.expectimax.kernel import NODE, SearchMemory, Task, solve
from crib_peg.search.expectimax.situation import Situation
from crib_peg.search.objectives import AGAINST, FOR, MASS, OBJECTIVES
from crib_peg.tables.kernels.lanes import WIDTH
from crib_peg.tables.rank_sets import Floats, Structs, set_number
from crib_peg.tables.states import NONE

_LINE_FIELDS = ["action", "points", "net", "decided", "first", "children", "my_turn"]
_TINY = 1e-300
_TIE_BREAK = 1e-10  # of net points, between cards that the objective cannot tell apart

_spare: list[
    tuple[Structs, SearchMemory]
] = []  # working memory that no search is using, by its states


class Line(NamedTuple):
    """An action in the searched tree, with best play by me after it."""

    action: int
    by_me: bool
    points: int
    chance: float  # of the action, given all before it
    outcomes: tuple[float, ...]  # expected from the root, given that play comes this way
    value: float
    most_net: float  # the net points if I played for those alone after it
    next: tuple["Line", ...]  # mine best first; none once the game is won


def search(situation: Situation, objective: str, depth: int = 1) -> Line:
    """The root of the tree, with its lines kept for `depth` actions."""
    with _memory(situation.inference.policy.states) as memory:
        stakes, _ = _run(memory, situation, objective, depth)
        tree = _Tree(memory.nodes[_LINE_FIELDS], memory.outcomes, stakes.T.copy())
        return _lines(tree, 0, 1, False, 1.0, depth)[0]


class Plan:
    """My best card at every turn from a position on, which one search finds."""

    def __init__(self, situation: Situation, objective: str) -> None:
        with _memory(situation.inference.policy.states) as memory:
            _, size = _run(memory, situation, objective)
            self.nodes = memory.nodes[:size].view(np.uint8).copy().view(NODE)  # bytes copy fastest
        self._start = len(situation.position.moves)

    def card(self, position: Position) -> int | None:
        """For a later position with a choice. None if the opponent has done the unforeseen."""
        node = self.nodes[0]
        for move in position.moves[self._start :]:
            children = self.nodes[node["first"] :][: node["children"]]
            node = children[children["action"].tolist().index(move.action)]
        return None if node["best"] == NONE else int(node["best"])


def _run(
    memory: SearchMemory, situation: Situation, objective: str, depth: int = 0
) -> tuple[Floats, int]:
    """Search. Return the stakes [plain or with ties broken, outcome], and the tree's size."""
    position, inference, leaves, _ = situation
    stakes = np.zeros((2, WIDTH))
    for outcome, stake in OBJECTIVES[objective].stakes.items():
        stakes[:, outcome] = stake
    stakes[1, [FOR, AGAINST]] += _TIE_BREAK, -_TIE_BREAK
    belief, shown = inference.belief, [card.rank for card in position.shown]
    weights = belief.weights
    if belief.size < 2:  # a lane for each last card
        weights = np.zeros((RANK_ROWS, WIDTH))
        weights.flat[range(len(belief.sets)) if belief.size else shown[-1:]] = belief.sets
    memory.rows[SCRATCH : SCRATCH + len(weights)] = weights
    root = memory.nodes[0]
    root["state"], root["offset"] = (
        inference.cursor.state,
        inference.cursor.offsets[1 - position.seat],
    )
    root["belief"], root["free"] = SCRATCH, SCRATCH + len(weights)
    root["held"] = set_number(card.rank for card in position.held)
    root["seen"] = set_number(shown[: HOLD_SIZE - 1])
    root["listed"], root["decided"] = depth, NONE
    return stakes, solve(Task(position.seat, inference.policy, leaves, memory), stakes[1])


class _Tree(NamedTuple):
    nodes: Structs  # `_LINE_FIELDS` alone
    outcomes: Floats
    stakes: Floats  # [outcome, plain or with ties broken]


def _lines(
    tree: _Tree, first: int, count: int, by_me: bool, reach: float, depth: int
) -> tuple[Line, ...]:
    """These sibling nodes, best first, less any that cannot happen."""
    outcomes = tree.outcomes[first : first + count]
    masses = outcomes[:, MASS]
    outcomes = outcomes / np.maximum(masses, _TINY)[:, None]
    nodes, worths = tree.nodes[first : first + count].tolist(), outcomes.dot(tree.stakes) + 0.0
    facts = zip(nodes, masses.tolist(), outcomes.tolist(), worths.tolist(), strict=True)
    lines = []
    for (action, points, net, decided, start, children, my_turn), mass, expected, values in facts:
        if mass > 0:
            after: tuple[Line, ...] = ()
            if depth and children and decided == NONE:
                after = _lines(tree, start, children, my_turn, mass, depth - 1)
            line = Line(
                action, by_me, points, mass / reach, (*expected,), values[0], net / mass, after
            )
            lines.append((-round(values[1], 13), line))
    return tuple(line for _, line in sorted(lines))


@contextmanager
def _memory(states: Structs) -> Iterator[SearchMemory]:
    """The one last used, if it is free: its pages and its endings are warm."""
    try:
        made_for, memory = _spare.pop()
    except IndexError:
        made_for = None
    if made_for is not states:
        memory = SearchMemory.new(states)
    try:
        yield memory
    finally:
        _spare.append((states, memory))
