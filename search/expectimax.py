"""Exact expectimax over information sets, to the end of the deal.

At my turn one card is chosen for all the hands that the opponent may hold. At theirs, the belief is
split by the action taken, and each part is carried down. So neither player's card ever depends on
what they cannot see. `_grow` lays out the tree, and `_back_up` values it from the leaves.
"""

import threading
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.play import GO
from crib_peg.cribbage.position import Position
from crib_peg.inference.belief import Inference
from crib_peg.inference.choice import RANK_ROWS, SCRATCH, Chooser, split, split_last_choice
from crib_peg.search.endings import ending, is_ending, new_endings
from crib_peg.search.objectives import AGAINST, FOR, MASS, OBJECTIVES
from crib_peg.tables.jit import kernel, step
from crib_peg.tables.lanes import (
    WIDTH,
    Lanes,
    load,
    new_rows,
    only,
    prefetch,
    splat,
    store,
    store_one,
    total,
)
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Record, Records, number
from crib_peg.tables.states import N_ACTIONS, NONE

_NODE = np.dtype(
    [
        ("state", "i4"),
        ("spot", "i4"),  # in their strategy
        ("belief", "i4"),  # its first row
        ("free", "i4"),  # the first row that no waiting node uses
        ("first", "i4"),  # its children are consecutive nodes
        ("held", "i2"),  # my unplayed cards, as a rank set
        ("children", "i1"),
        ("shown", "i1"),  # for this many more actions, even endings get nodes, to be explained
        ("my_turn", "?"),
        ("action", "i1"),  # the one that led here
        ("best", "i1"),  # my best action here; NONE at their turn, or if play never comes this way
        ("points", "i1"),  # what that action pegged for its player
        ("mine", "i1"),  # points pegged since the root
        ("theirs", "i1"),
    ],
    align=True,
)
_LINE_FIELDS = ["action", "points", "first", "children", "my_turn"]
_MOST_NODES = 400_000  # the largest trees are the dealer's before the lead; a test measures them
_MOST_ROWS = 20_000
_CACHE_LINE = 64
_TIE_BREAK = 1e-10  # of net points, between cards that the objective cannot tell apart


class _Path(NamedTuple):
    """The fields of a node that its value depends on."""

    state: int
    belief: int
    held: int
    mine: int
    theirs: int


class _Space(NamedTuple):
    nodes: Records
    outcomes: Floats  # [node, outcome]: expected from the root, times the node's chance
    rows: Floats  # beliefs, as `choice` lays them out
    waiting: Ints  # a stack of nodes
    endings: Records


class Line(NamedTuple):
    """An action in the searched tree, with best play by me after it."""

    action: int
    by_me: bool
    points: int
    chance: float  # of the action, given all before it
    outcomes: tuple[float, ...]  # expected from the root, given that play comes this way
    value: float
    next: tuple["Line", ...]  # mine best first


_spaces = threading.local()


def search(position: Position, inference: Inference, objective: str, depth: int = 1) -> Line:
    """The root of the tree, with its lines kept for `depth` actions."""
    space, stakes, _ = _run(position, inference, objective, depth)
    return _lines(space, stakes, 0, 1, False, 1.0, depth)[0]


class Plan:
    """My best card at every turn from a position on, which one search finds."""

    def __init__(self, position: Position, inference: Inference, objective: str) -> None:
        space, _, size = _run(position, inference, objective)
        self._nodes = space.nodes[:size].view(np.uint8).copy().view(_NODE)  # bytes copy fastest
        self._start = len(position.moves)

    def card(self, position: Position) -> int | None:
        """For a later position with a choice. None if the opponent has done the unforeseen."""
        actions, node = self._nodes["action"], self._nodes[0]
        for move in position.moves[self._start :]:
            first = node["first"]
            node = self._nodes[
                first + actions[first : first + node["children"]].tolist().index(move.action)
            ]
        return None if node["best"] == NONE else int(node["best"])


def _run(
    position: Position, inference: Inference, objective: str, depth: int = 0
) -> tuple[_Space, Floats, int]:
    """Search. Return the tree, the stakes [plain or with ties broken, outcome], and its size."""
    stakes = np.zeros((2, WIDTH))
    for outcome, stake in OBJECTIVES[objective].stakes.items():
        stakes[:, outcome] = stake
    stakes[1, [FOR, AGAINST]] += _TIE_BREAK, -_TIE_BREAK
    space = _space(inference.chooser.states)
    weights = inference.belief.weights
    if inference.belief.size < 2:
        weights = np.zeros((RANK_ROWS, WIDTH))
        weights.flat[: len(inference.belief.sets)] = inference.belief.sets
    space.rows[SCRATCH : SCRATCH + len(weights)] = weights
    root = space.nodes[0]
    root["state"], root["spot"] = inference.place.state, inference.place.spots[1 - position.seat]
    root["belief"], root["free"] = SCRATCH, SCRATCH + len(weights)
    root["shown"] = depth
    root["held"] = number(card.rank for card in position.held)
    return space, stakes, _search(inference.chooser, space, position.seat, stakes[1])


def _lines(
    space: _Space, stakes: Floats, first: int, count: int, by_me: bool, reach: float, depth: int
) -> tuple[Line, ...]:
    """These sibling nodes, best first, less any that cannot happen."""
    nodes = space.nodes[first : first + count][_LINE_FIELDS].tolist()
    lines = []
    for index, (action, points, start, children, my_turn) in enumerate(nodes, start=first):
        mass = float(space.outcomes[index, MASS])
        if mass > 0:
            outcomes = space.outcomes[index] / mass
            value, order = (stakes @ outcomes + 0.0).tolist()
            after = (
                _lines(space, stakes, start, children, my_turn, mass, depth - 1) if depth else ()
            )
            line = Line(action, by_me, points, mass / reach, (*outcomes.tolist(),), value, after)
            lines.append((-round(order, 13), line))
    return tuple(line for _, line in sorted(lines))


def _space(states: Records) -> _Space:
    """This thread's working memory. Only the pages that a search touches are ever committed."""
    if getattr(_spaces, "states", None) is not states:
        _spaces.states = states
        _spaces.space = _Space(
            np.zeros(_MOST_NODES, _NODE),
            new_rows(_MOST_NODES),
            new_rows(_MOST_ROWS),
            np.zeros(N_ACTIONS**2, np.int32),
            new_endings(states),
        )
    space: _Space = _spaces.space
    return space


@kernel
def _search(chooser: Chooser, space: _Space, seat: int, stakes: Floats) -> int:
    size = _grow(chooser, space, seat)
    _back_up(space, size, stakes)
    return size


@step
def _grow(chooser: Chooser, space: _Space, seat: int) -> int:
    """Expand node 0 depth first, so that beliefs can share rows. Return the number of nodes."""
    space.waiting[0] = 0
    waiting = size = 1
    while waiting:
        waiting -= 1
        index = space.waiting[waiting]
        node: Record = space.nodes[index]
        node.first = size
        if size + N_ACTIONS > len(space.nodes):
            raise MemoryError("the search tree has outgrown _MOST_NODES")
        store(space.outcomes, index, _expand(chooser, space, seat, node))
        for child in range(size, size + node.children):
            space.waiting[waiting] = child
            waiting += 1
        size += node.children
    return size


@step
def _expand(chooser: Chooser, space: _Space, seat: int, node: Record) -> Lanes:
    """Add the node's children. Return the outcomes of the endings that need no node."""
    state: Record = chooser.states[node.state]
    here = _Path(node.state + 0, node.belief + 0, node.held + 0, node.mine + 0, node.theirs + 0)
    held: Record = chooser.sets[here.held]
    my_turn, size = state.turn == seat, int(state.left[state.turn])
    first, spot, parts, shown = node.first, node.spot, node.free, node.shown
    node.children, node.my_turn = 0, my_turn
    if size == 0 or (shown == 0 and is_ending(state)):
        return _settle(chooser, space, seat, here)
    width = WIDTHS[size - 1] if size > 2 else RANK_ROWS
    free, children, settled = parts, 0, splat(0.0)
    if not my_turn:
        for action in range(state.fits):
            prefetch(
                space.endings,
                (seat * len(chooser.states) + state.child[action]) * N_RANKS + held.rank[0],
            )
        _split(chooser, state, node, space.rows)
        spot += state.entries
        free += N_ACTIONS * width
    cards_end_it = shown == 0 and not my_turn and size == 2 and state.left[seat] < 2
    for action in range(N_ACTIONS):
        after, points = state.child[action], state.points[action]
        if after == NONE:
            continue
        if not my_turn or (held.counts[action] > 0 if action < GO else children == 0):
            to_me = my_turn == (points > 0)
            path = _Path(
                after + 0,
                here.belief if my_turn or (action == GO and size > 1) else parts + action * width,
                held.rest[children] if my_turn and action < GO else here.held,
                here.mine + abs(points) * to_me,
                here.theirs + abs(points) * (not to_me),
            )
            if cards_end_it and action < GO:  # and an ending has no strategy entries to skip
                settled += _settle(chooser, space, seat, path)
                continue
            child: Record = space.nodes[first + children]
            child.state, child.belief, child.held, child.mine, child.theirs = path
            child.spot, child.free, child.action, child.points = spot, free, action, max(points, 0)
            child.shown = max(shown - 1, 0)
            children += 1
            for line in range(3):  # their next choice, whose entries are never in the cache
                prefetch(chooser.strategy, spot + _CACHE_LINE * line)
        spot += chooser.states[after].span[1 - seat]
    node.children = children
    return settled


@step
def _split(chooser: Chooser, state: Record, node: Record, rows: Floats) -> None:
    size = int(state.left[state.turn])
    if size > 2:
        sets = (int(state.first), FIRST[size + 1])
        split(chooser, state, node.spot, rows, node.belief, node.free, sets)
    elif size == 2:
        split_last_choice(chooser, state, node.spot, rows, node.belief, node.free)
    else:  # each lane goes to its own card, where it stays though the card is played
        for row in range(N_ACTIONS * RANK_ROWS):
            store(rows, node.free + row, splat(0.0))
        for rank in range(N_RANKS):
            start = node.free + RANK_ROWS * (rank if rank < state.fits else GO)
            store_one(rows, start, rank, rows[node.belief + rank // WIDTH, rank % WIDTH])


@step
def _settle(chooser: Chooser, space: _Space, seat: int, node: _Path) -> Lanes:
    """The outcomes of an ending, over each last card that they may hold."""
    card = int(chooser.sets[node.held].rank[0])
    pegs = ending(space.endings, chooser.states, node.state, seat, card)
    low, high = load(space.rows, node.belief), load(space.rows, node.belief + 1)
    mass = total(low + high)
    mine = total(low * load(pegs.mine, 0) + high * load(pegs.mine, 1))
    theirs = total(low * load(pegs.theirs, 0) + high * load(pegs.theirs, 1))
    points = only(FOR, mine + mass * node.mine) + only(AGAINST, theirs + mass * node.theirs)
    return only(MASS, mass) + points


@step
def _back_up(space: _Space, size: int, stakes: Floats) -> None:
    for index in range(size - 1, -1, -1):
        node: Record = space.nodes[index]
        outcomes, most, best = load(space.outcomes, index), -np.inf, NONE
        for child in range(node.first, node.first + node.children):
            offered = load(space.outcomes, child)
            value = total(offered * load(stakes, 0))
            if not node.my_turn:
                outcomes += offered
            elif value > most:
                outcomes, most, best = offered, value, child
        store(space.outcomes, index, outcomes)
        reached = best != NONE and space.outcomes[best, MASS] > 0
        node.best = space.nodes[best]["action"] if reached else NONE
