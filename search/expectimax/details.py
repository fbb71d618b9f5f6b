"""What a search finds of each of my cards besides its value, with my best play after it."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, VALUES
from crib_peg.cribbage.play import GO, MOST_MOVES
from crib_peg.inference.policy import RANK_ROWS
from crib_peg.kernels.jit import as_int, step
from crib_peg.kernels.lanes import load, total
from crib_peg.search.objectives import MASS
from crib_peg.tables.rank_sets import (
    FIRST,
    N_HOLDS,
    N_RANKS,
    SETS,
    WIDTHS,
    Floats,
    Ints,
    Struct,
    Structs,
    sets_of_size,
)
from crib_peg.tables.states import N_ACTIONS, NONE

THEIRS = N_ACTIONS  # is added to an action of theirs
# A card that scores more than a go, or wins the game.
SCORE = np.dtype(
    [
        ("chance", "f8"),  # of coming to it
        ("value", "f8"),  # from there, times that chance
        ("moves", "i1", MOST_MOVES),  # from it back to my card at the root, and then NONE
        ("length", "i1"),
        ("points", "i1"),
        ("count", "i1"),  # that it makes
        ("their_cards", "i1"),  # left after it
        ("wins_game", "?"),
    ],
    align=True,
)
HOLD_ROWS = WIDTHS[HOLD_SIZE - 1] * RANK_ROWS  # a lane for each three cards and a last one
_MOST_SCORES = 16_000  # for one card; a test measures them
_HOLD_OF_LANE = SETS["plus"][sets_of_size(HOLD_SIZE - 1)].ravel() - np.intp(FIRST[HOLD_SIZE])


@dataclass(frozen=True, eq=False)
class Detail:
    scores: Structs  # every SCORE that may follow the card; none for the opening lead
    by_last_card: Floats  # [their first three cards, their last]: its value, times their chance

    def by_hold(self) -> Floats:
        """[hold]: the card's value against it, times its chance."""
        return cast("Floats", np.bincount(_HOLD_OF_LANE, self.by_last_card.ravel(), N_HOLDS))


class ScoreTable(NamedTuple):
    """Scores as a kernel writes them, for each child of the root in turn."""

    scores: Structs  # [child, score]
    used: Ints  # [child]: how many of those
    waiting: Ints  # a stack of nodes, each with its parent and its depth
    trail: Ints  # the moves to the node in hand

    @classmethod
    def new(cls) -> "ScoreTable":
        return cls(
            np.zeros((HOLD_SIZE, _MOST_SCORES), SCORE),
            np.zeros(HOLD_SIZE, np.int64),
            np.zeros((MOST_MOVES * N_ACTIONS, 3), np.int64),
            np.zeros(MOST_MOVES, np.int64),
        )

    def detail(self, child: int, by_hold: Floats) -> Detail:
        """`by_hold` is the search's."""
        rows = by_hold[child * HOLD_ROWS : (child + 1) * HOLD_ROWS]
        scores = self.scores[child, : self.used[child]].view(np.uint8).copy().view(SCORE)
        return Detail(scores, rows.reshape(WIDTHS[HOLD_SIZE - 1], -1)[:, :N_RANKS].copy())


@step
def write_scores(
    table: ScoreTable,
    child: int,
    tree: tuple[Structs, Floats],
    states: Structs,
    values: Floats,
) -> None:
    """For a child of the root. `tree` is the valued nodes and their outcomes."""
    (nodes, outcomes), stack = tree, table.waiting
    seat = states[nodes[0]["state"]]["turn"]
    stack[0, 0], stack[0, 1], stack[0, 2] = nodes[0]["first"] + child, 0, 0
    waiting, used = 1, 0
    while waiting:
        waiting -= 1
        index, depth = stack[waiting, 0], stack[waiting, 2]
        node: Struct = nodes[index]
        parent: Struct = nodes[stack[waiting, 1]]
        table.trail[depth] = node.action + (0 if parent.my_turn else THEIRS)
        is_won = node.won_row != NONE
        if node.action != GO and (node.points > 1 or is_won) and used < _MOST_SCORES:
            score: Struct = table.scores[child, used]
            score.chance = outcomes[index, MASS]
            score.value = total(load(outcomes, index) * load(values, 0))
            for back in range(MOST_MOVES):
                score.moves[back] = table.trail[depth - back] if back <= depth else NONE
            score.length, score.points, score.wins_game = depth + 1, node.points, is_won
            score.count = states[parent.state]["count"] + VALUES[as_int(node.action)]
            score.their_cards = states[node.state]["left"][1 - seat]
            used += 1
        for slot in range(0 if is_won else node.children):
            is_taken = slot == node.best_child or not node.my_turn
            if is_taken and outcomes[node.first + slot, MASS] > 0:
                stack[waiting, 0], stack[waiting, 1] = node.first + slot, index
                stack[waiting, 2] = depth + 1
                waiting += 1
    table.used[child] = used
