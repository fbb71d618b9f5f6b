"""The top of a searched tree, as plain values."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from crib_peg.search.objectives import MASS, Objective
from crib_peg.tables.kernels.integers import as_int
from crib_peg.tables.kernels.jit import step
from crib_peg.tables.kernels.lanes import WIDTH, load, store, total
from crib_peg.tables.rank_sets import Floats, Ints, Struct, Structs
from crib_peg.tables.states import N_ACTIONS, NONE

DEEPEST = 3
_MOST_LINES = sum(N_ACTIONS**depth for depth in range(DEEPEST + 1))
# As `Line`, but that the outcomes are in an array of their own.
LINE = np.dtype(
    [
        ("action", "i8"),
        ("by_me", "?"),
        ("points", "i8"),
        ("chance", "f8"),
        ("value", "f8"),
        ("most_net", "f8"),
        ("go", "f8"),
        ("wins_game", "?"),
        ("node", "i8"),
        ("first", "i8"),  # the lines that come next are from this one,
        ("end", "i8"),  # up to this one
    ],
    align=True,
)


class Line(NamedTuple):
    """An action in the searched tree, with best play by me after it."""

    action: int
    by_me: bool
    points: int  # what the action pegs for its player
    chance: float  # of the action, given all before it
    value: float  # of its outcomes, to the objective
    most_net: float  # the net points if I played for those alone after it
    go: float  # the chance that I take the go or 31 of the root's count
    wins_game: bool  # whether someone has pegged out by then
    outcomes: tuple[float, ...]  # expected from the root, given that play comes this way
    # Mine are best first, and after the root only the best is kept. None once the game is won.
    next: tuple["Line", ...]


class LineTable(NamedTuple):
    """Lines as a kernel writes them: the root, and then each level in turn."""

    lines: Structs
    outcomes: Floats  # [line, outcome]
    used: Ints  # its one entry is how many lines there are

    @classmethod
    def new(cls) -> "LineTable":
        return cls(
            np.zeros(_MOST_LINES, LINE), np.zeros((_MOST_LINES, WIDTH)), np.zeros(1, np.int64)
        )

    def root(self, objective: Objective) -> Line:
        count = int(self.used[0])
        rows, outcomes = self.lines[:count].tolist(), self.outcomes[:count].tolist()
        lines: list[Any] = [None] * count
        for index in reversed(range(count)):
            *shared, _, first, end = rows[index]
            lines[index] = Line._make((*shared, tuple(outcomes[index]), tuple(lines[first:end])))
        root: Line = lines[0]
        if len(root.next) > 1 and root.next[0].by_me:
            return root._replace(next=tuple(best_first(root.next, objective)))
        return root


def best_first(lines: Sequence[Line], objective: Objective) -> list[Line]:
    return [lines[at] for at in objective.best_first([line.outcomes for line in lines])]


@step
def write_lines(table: LineTable, nodes: Structs, outcomes: Floats, values: Floats) -> None:
    """From a valued tree, to its root's `explain_depth`. What cannot happen is left out."""
    root: Struct = table.lines[0]
    root.node, root.by_me, root.chance = 0, False, 1.0
    index, count = 0, 1
    while index < count:
        line: Struct = table.lines[index]
        node: Struct = nodes[line.node]
        mass = outcomes[line.node, MASS]
        expected = load(outcomes, line.node) / mass
        store(table.outcomes, index, expected)
        line.action, line.points, line.wins_game = node.action, node.points, node.won_row != NONE
        line.value = total(expected * load(values, 0))
        line.most_net, line.go = node.net / mass, min(1.0, node.go / mass)

        first, children = as_int(node.first), as_int(node.children)
        if line.wins_game or node.explain_depth == 0:
            children = 0
        elif node.my_turn and children and index > 0:
            first, children = first + node.best_child, 1
        line.first = count
        for child in range(first, first + children):
            if outcomes[child, MASS] > 0:
                after: Struct = table.lines[count]
                after.node, after.by_me = child, node.my_turn
                after.chance = outcomes[child, MASS] / mass
                count += 1
        line.end = count
        index += 1
    table.used[0] = count
