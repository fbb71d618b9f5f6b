"""What a search found, as plain values: the top of its tree, and what follows each of my cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, VALUES
from crib_peg.cribbage.play import GO, LIMIT, MOST_MOVES
from crib_peg.inference.policy import RANK_ROWS
from crib_peg.kernels.jit import as_int, step
from crib_peg.kernels.lanes import WIDTH, load, store, total
from crib_peg.search.expectimax.preference import weighted
from crib_peg.search.objectives import AGAINST, FOR, I_PEG_OUT, MASS, THEY_PEG_OUT, Objective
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

THEIRS = N_ACTIONS  # in `moves`, this is added to each action of theirs
FOR_15, FOR_A_PAIR, FOR_A_RUN, FOR_THE_GO = range(4)  # the kinds of score. 31 is a go
# Every point that follows a card belongs to one *term*. The three in the middle have a kind of
# score added to them. A score on a scoring reply or answer stays in its term, as one exchange.
AT_ONCE, REPLY, ANSWER, LATER, THIS_GO, LATER_GO, N_TERMS = 0, 1, 4, 7, 10, 11, 12
LEAD_MOVES = 5  # a lead's tree has nodes for only so many
# Points that are pegged before the game is over. A card that also takes the go has two of these.
SCORE = np.dtype(
    [
        ("chance", "f8"),  # of coming to it
        ("value", "f8"),  # from there, times that chance
        ("pegs_out", "f8"),  # the part of that chance in which its player goes on to peg out
        ("before", "i4"),  # the last score on the way to it, or NONE
        ("moves", "i1", MOST_MOVES),  # from it back to my card at the root, and then NONE
        ("length", "i1"),
        ("term", "i1"),
        ("kind", "i1"),
        ("points", "i1"),
        ("pegs", "i1"),  # all that its move pegs
        ("earlier", "i1"),  # its player's points since the root
        ("card", "i1"),  # that scores, as in `moves`
        ("on", "i1"),  # the card under that one, or NONE
        ("count", "i1"),  # that it makes
        ("their_cards", "i1"),  # left after it
    ],
    align=True,
)
# A node that waits to be visited, with what is known of the play up to it.
_VISIT = np.dtype(
    [(name, "i8") for name in ("node", "parent", "depth", "top", "under", "exchange", "before")]
)
HOLD_ROWS = WIDTHS[HOLD_SIZE - 1] * RANK_ROWS  # a lane for each three cards and a last one
_MOST_SCORES = 16_000  # for one card; a test measures them
_HOLD_OF_LANE = SETS["plus"][sets_of_size(HOLD_SIZE - 1)].ravel() - np.intp(FIRST[HOLD_SIZE])

DEEPEST = 3  # my card, their reply, my answer
_MOST_LINES = sum(N_ACTIONS**depth for depth in range(DEEPEST + 1))
# The fields of `Line`, except its outcomes, which have an array of their own.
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


@dataclass(frozen=True, eq=False)
class Detail:
    """What a search finds of a card of mine besides its value, with my best play after it."""

    scores: Structs  # every SCORE that may follow the card; for a lead, within LEAD_MOVES
    by_last_card: Floats  # [their first three cards, their last]: its value, times their chance

    def by_hold(self) -> Floats:
        """[hold]: the card's value against it, times its chance."""
        return cast("Floats", np.bincount(_HOLD_OF_LANE, self.by_last_card.ravel(), N_HOLDS))


class ScoreTable(NamedTuple):
    """Scores as a kernel writes them, for each child of the root in turn."""

    scores: Structs  # [child, score]
    used: Ints  # [child]: how many of those
    waiting: Structs  # a stack of _VISIT
    trail: Ints  # the moves to the node in hand

    @classmethod
    def new(cls) -> "ScoreTable":
        return cls(
            np.zeros((HOLD_SIZE, _MOST_SCORES), SCORE),
            np.zeros(HOLD_SIZE, np.int64),
            np.zeros(MOST_MOVES * N_ACTIONS, _VISIT),
            np.zeros(MOST_MOVES, np.int64),
        )

    def detail(self, child: int, by_hold: Floats) -> Detail:
        """`by_hold` is that array of the search's memory."""
        rows = by_hold[child * HOLD_ROWS : (child + 1) * HOLD_ROWS]
        scores = self.scores[child, : self.used[child]].view(np.uint8).copy().view(SCORE)
        return Detail(scores, rows.reshape(WIDTHS[HOLD_SIZE - 1], -1)[:, :N_RANKS].copy())


@step
def is_in_best_play(outcomes: Floats, node: Struct, slot: int) -> bool:
    """Whether play can go from a valued node to this child, if I always take my best card."""
    is_taken = slot == node.best_child or not node.my_turn
    return bool(is_taken and outcomes[node.first + slot, MASS] > 0)


@step
def is_after_the_lead(states: Structs, nodes: Structs) -> bool:
    """If the root is, its tree is small enough for every score in it to be listed."""
    left = states[nodes[0]["state"]]["left"]
    return bool(left[0] + left[1] < 2 * HOLD_SIZE)


@step
def write_scores(
    table: ScoreTable,
    child: int,
    tree: tuple[Structs, Floats],
    states: Structs,
    values: Floats,
) -> None:
    """List the scores after a child of the root. `tree` is the valued nodes and their outcomes."""
    nodes, outcomes = tree
    seat = states[nodes[0]["state"]]["turn"]
    most_moves = MOST_MOVES if is_after_the_lead(states, nodes) else LEAD_MOVES
    _wait(table.waiting[0], (nodes[0]["first"] + child, 0, 0), (NONE, NONE), (NONE, NONE))
    waiting, used = 1, 0
    while waiting:
        waiting -= 1
        visit: Struct = table.waiting[waiting]
        index, depth, top, under = visit.node, visit.depth, visit.top, visit.under
        exchange, before = visit.exchange, visit.before
        node: Struct = nodes[index]
        parent: Struct = nodes[visit.parent]
        table.trail[depth] = node.action + (0 if parent.my_turn else THEIRS)
        count = as_int(states[parent.state]["count"])
        if node.action != GO:
            top, under, count = table.trail[depth], top, count + VALUES[as_int(node.action)]
        is_mine, ends_count = top < THEIRS, states[node.state]["count"] == 0
        pegs = as_int(node.mine + node.theirs - parent.mine - parent.theirs)
        for_the_go = (2 if count == LIMIT else 1) if ends_count else 0
        kind = _kind(top, under, pegs - for_the_go)
        term = _term(depth, is_mine, kind) if exchange == NONE else exchange
        exchange = term if pegs > for_the_go and REPLY <= term < LATER else NONE
        earlier = as_int(parent.mine if is_mine else parent.theirs)
        for is_the_go in range(2):
            points = for_the_go if is_the_go else pegs - for_the_go
            if is_the_go:
                kind, term = FOR_THE_GO, THIS_GO if parent.go_taker == NONE else LATER_GO
            if points and used < _MOST_SCORES:
                score: Struct = table.scores[child, used]
                score.chance = outcomes[index, MASS]
                score.value = weighted(outcomes, index, values)
                score.pegs_out = outcomes[index, I_PEG_OUT if is_mine else THEY_PEG_OUT]
                for back in range(MOST_MOVES):
                    score.moves[back] = table.trail[depth - back] if back <= depth else NONE
                score.before, score.length, score.term, score.kind = before, depth + 1, term, kind
                score.points, score.pegs, score.earlier = points, pegs, earlier
                score.card, score.on, score.count = top, under, count
                score.their_cards = states[node.state]["left"][1 - seat]
                before, used, earlier = used, used + 1, earlier + points
        if ends_count:
            top = under = NONE
        goes_on = node.won_row == NONE and depth + 1 < most_moves
        for slot in range(node.children if goes_on else 0):
            if is_in_best_play(outcomes, node, slot):
                place = (node.first + slot, index, depth + 1)
                _wait(table.waiting[waiting], place, (top, under), (exchange, before))
                waiting += 1
    table.used[child] = used


@step
def _wait(
    visit: Struct, place: tuple[int, int, int], pile: tuple[int, int], scored: tuple[int, int]
) -> None:
    visit.node, visit.parent, visit.depth = place
    visit.top, visit.under = pile
    visit.exchange, visit.before = scored


@step
def _kind(card: int, on: int, points: int) -> int:
    """A pair or a run that also makes 15 is named for the pair or the run."""
    if on != NONE and on % THEIRS == card % THEIRS:
        return FOR_A_PAIR
    return FOR_A_RUN if points > 2 else FOR_15


@step
def _term(depth: int, is_mine: bool, kind: int) -> int:
    """Of a score that begins an exchange, so many moves after my card at the root."""
    if depth == 0:
        return AT_ONCE
    if is_mine:
        return kind + (ANSWER if depth <= 2 else LATER)
    return kind + (REPLY if depth == 1 else LATER)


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
    # My best card is first, and after the root it is the only one. There are none once the game
    # is won.
    next: Sequence["Line"]
    detail: Detail | None = None  # of a card of mine at the root, in a search for DEEPEST

    @property
    def net(self) -> float:
        return self.outcomes[FOR] - self.outcomes[AGAINST]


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

    def root(self, objective: Objective, detail_of: Callable[[int], Detail] | None = None) -> Line:
        count = self.used[0]
        lines: list[Any] = self.lines[:count].tolist()  # each row becomes a `Line`, from the last
        for index, outcomes in reversed(list(enumerate(self.outcomes[:count].tolist()))):
            *shared, _, first, end = lines[index]
            lines[index] = Line._make((*shared, tuple(outcomes), tuple(lines[first:end]), None))
        root: Line = lines[0]
        if not (root.next and root.next[0].by_me):
            return root
        cards = root.next
        if detail_of:
            cards = [line._replace(detail=detail_of(at)) for at, line in enumerate(cards)]
        return root._replace(next=tuple(best_first(cards, objective)))


def best_first(lines: Sequence[Line], objective: Objective) -> list[Line]:
    return [lines[at] for at in objective.best_first([line.outcomes for line in lines])]


@step
def write_lines(table: LineTable, nodes: Structs, outcomes: Floats, values: Floats) -> None:
    """Copy a valued tree down to `explain_depth` or DEEPEST, without what cannot happen."""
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
        depth = nodes[0]["explain_depth"] - node.explain_depth
        if line.wins_game or node.explain_depth == 0 or depth == DEEPEST:
            children = 0
        elif node.my_turn and index > 0 and children:
            first, children = first + as_int(node.best_child), 1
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
