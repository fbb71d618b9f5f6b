"""The search's kernel. `_grow` lays out the tree, and `_back_up` values it from the leaves.

Adding 0 to a record's field widens it, so that every step is compiled for one kind of integer.
"""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.play import GO
from crib_peg.inference.policy import RANK_ROWS, Policy, split, split_last_choice
from crib_peg.search.endings import ending, is_ending, new_endings, play_out
from crib_peg.search.leaves import Leaves, after_the_show, ending_row, is_won
from crib_peg.search.objectives import AGAINST, FOR, MASS
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.kernels.lanes import (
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
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Struct, Structs
from crib_peg.tables.states import N_ACTIONS, NONE, pegged

NODE = np.dtype(
    [
        ("net", "f8"),  # its net points, times its chance, if I play for those alone from here
        ("state", "i4"),
        ("belief", "i4"),  # its first row
        ("held", "i2"),  # my unplayed cards, as a rank set
        ("seen", "i2"),  # their played cards but the last, as a rank set
        ("mine", "i1"),  # points pegged since the root
        ("theirs", "i1"),
        ("decided", "i2"),  # the leaves' row at which someone reached 121, else NONE
        ("offset", "i4"),  # in their strategy
        ("free", "i4"),  # the first row that no waiting node uses
        ("first", "i4"),  # its children are consecutive nodes
        ("children", "i1"),
        ("listed", "i1"),  # for this many more actions, even endings get nodes, to be explained
        ("my_turn", "?"),
        ("action", "i1"),  # the one that led here
        ("points", "i1"),  # what that action pegged for its player
        ("best", "i1"),  # my best action here; NONE at their turn, or if play never comes this way
    ],
    align=True,
)
_MOST_NODES = 400_000  # the largest trees are the dealer's before the lead; a test measures them
_MOST_ROWS = 20_000
_CACHE_LINE = 64
_ROUNDING = 1e-14  # closer values are a tie, which goes to the lower rank on any processor


class _Path(NamedTuple):
    """The fields of a node that its value depends on."""

    state: int
    belief: int
    held: int
    seen: int
    mine: int
    theirs: int
    decided: int


class _Sums(NamedTuple):
    """Over endings. The first three are spread across their lanes, which are dear to add up."""

    mass: Lanes
    mine: Lanes
    theirs: Lanes
    results: Lanes  # by outcome


class SearchMemory(NamedTuple):
    """Working memory. Only the pages that a search touches are ever committed."""

    nodes: Structs
    outcomes: Floats  # [node, outcome]: expected from the root, times the node's chance
    rows: Floats  # beliefs, as `choice` lays them out
    waiting: Ints  # a stack of nodes
    endings: Structs

    @classmethod
    def new(cls, states: Structs) -> "SearchMemory":
        nodes, waiting = np.zeros(_MOST_NODES, NODE), np.zeros(N_ACTIONS**2, np.int32)
        return cls(nodes, new_rows(_MOST_NODES), new_rows(_MOST_ROWS), waiting, new_endings(states))


class Task(NamedTuple):
    seat: int
    policy: Policy  # the opponent
    leaves: Leaves
    memory: SearchMemory


@kernel
def solve(task: Task, stakes: Floats) -> int:
    """Search from node 0, for the greatest `stakes @ outcomes`. Return the number of nodes."""
    size = _grow(task)
    _back_up(task.memory, size, stakes)
    return size


@step
def _grow(task: Task) -> int:
    """Depth first, so that beliefs can share rows."""
    memory = task.memory
    memory.waiting[0] = 0
    waiting = size = 1
    while waiting:
        waiting -= 1
        index = memory.waiting[waiting]
        node: Struct = memory.nodes[index]
        node.first = size
        if size + N_ACTIONS > len(memory.nodes):
            raise MemoryError("the search tree has outgrown _MOST_NODES")
        store(memory.outcomes, index, _expand(task, node))
        for child in range(size, size + node.children):
            memory.waiting[waiting] = child
            waiting += 1
        size += node.children
    return size


@step
def _expand(task: Task, node: Struct) -> Lanes:
    """Add the node's children. Return the outcomes of the endings that need no node."""
    states, seat = task.policy.states, task.seat
    here = _path_to(node)
    state: Struct = states[here.state]
    my_turn, size = state.turn == seat, state.left[state.turn] + 0
    first, offset, parts, listed = node.first, node.offset, node.free, node.listed
    node.children, node.my_turn = 0, my_turn
    if size == 0 or (listed == 0 and is_ending(state)):
        return _outcomes(_settle(task, here, _no_sums()))
    free, children, settled = parts, 0, _no_sums()
    if not my_turn:
        _split(task, state, node)
        offset += state.entries
        free += N_ACTIONS * _part_rows(size)
    held: Struct = task.policy.sets[here.held]
    cards_end_it = listed == 0 and not my_turn and size == 2 and state.left[seat] < 2
    for action in range(N_ACTIONS):
        if state.child[action] == NONE:
            continue
        if not my_turn or (held.counts[action] > 0 if action < GO else children == 0):
            path = _path_after(task, here, action, children, parts + 0)
            if cards_end_it and action < GO:  # and an ending has no strategy entries to skip
                settled = _settle(task, path, settled)
                continue
            child: Struct = task.memory.nodes[first + children]
            child.state, child.belief, child.held, child.seen = path[:4]
            child.mine, child.theirs, child.decided = path[4:]
            child.offset, child.free, child.listed = offset, free, max(listed - 1, 0)
            child.action, child.points = action, max(state.points[action], 0)
            children += 1
            for line in range(3):  # their next choice, whose entries are never in the cache
                prefetch(task.policy.strategy, offset + _CACHE_LINE * line)
        offset += states[state.child[action]]["span"][1 - seat]
    node.children = children
    return _outcomes(settled)


@step
def _path_to(node: Struct) -> _Path:
    held, seen, mine, theirs = node.held + 0, node.seen + 0, node.mine + 0, node.theirs + 0
    return _Path(node.state + 0, node.belief + 0, held, seen, mine, theirs, node.decided + 0)


@step
def _path_after(task: Task, here: _Path, action: int, slot: int, parts: int) -> _Path:
    """`slot` is the card's in my hand, and `parts` is where their belief was split."""
    state: Struct = task.policy.states[here.state]
    size, belief, held, seen = state.left[state.turn] + 0, here.belief, here.held, here.seen
    if state.turn == task.seat:
        if action < GO:
            held = task.policy.sets[held]["rest"][slot]
    elif action < GO or size == 1:
        belief = parts + action * _part_rows(size)
        if size > 1:
            seen = task.policy.sets[seen]["plus"][action]
    gained, conceded = pegged(state, action, task.seat)
    mine, theirs, decided = here.mine + gained, here.theirs + conceded, here.decided
    if decided == NONE and is_won(task.leaves.needs, (mine, theirs)):
        decided = ending_row((mine, theirs))
    return _Path(state.child[action] + 0, belief, held, seen, mine, theirs, decided)


@step
def _part_rows(size: int) -> int:
    return WIDTHS[size - 1] if size > 2 else RANK_ROWS


@step
def _split(task: Task, state: Struct, node: Struct) -> None:
    policy, rows, size = task.policy, task.memory.rows, state.left[state.turn]
    if size > 2:
        sets = (state.first + 0, FIRST[size + 1])
        split(policy, state, node.offset, rows, node.belief, node.free, sets)
    elif size == 2:
        first_ending = task.seat * len(policy.states) * N_RANKS + policy.sets[node.held]["rank"][0]
        for action in range(state.fits):
            prefetch(task.memory.endings, first_ending + state.child[action] * N_RANKS)
        split_last_choice(policy, state, node.offset, rows, node.belief, node.free)
    else:  # each lane goes to its own card, where it stays though the card is played
        for row in range(N_ACTIONS * RANK_ROWS):
            store(rows, node.free + row, splat(0.0))
        for rank in range(N_RANKS):
            start = node.free + RANK_ROWS * (rank if rank < state.fits else GO)
            store_one(rows, start, rank, rows[node.belief + rank // WIDTH, rank % WIDTH])


@step
def _settle(task: Task, path: _Path, sums: _Sums) -> _Sums:
    """Add an ending, over each last card that they may hold."""
    card = task.policy.sets[path.held]["rank"][0] + 0
    pegs = ending(task.memory.endings, task.policy.states, path.state, task.seat, card)
    low, high = load(task.memory.rows, path.belief), load(task.memory.rows, path.belief + 1)
    mass, results = low + high, sums.results
    mine = low * load(pegs.mine, 0) + high * load(pegs.mine, 1) + mass * path.mine
    theirs = low * load(pegs.theirs, 0) + high * load(pegs.theirs, 1) + mass * path.theirs
    if path.decided != NONE:
        results += load(task.leaves.outcomes, path.decided) * total(mass)
    elif len(task.leaves.outcomes):
        results += _results(task, path, card, pegs)
    return _Sums(sums.mass + mass, sums.mine + mine, sums.theirs + theirs, results)


@step
def _no_sums() -> _Sums:
    return _Sums(splat(0.0), splat(0.0), splat(0.0), splat(0.0))


@step
def _outcomes(sums: _Sums) -> Lanes:
    points = only(FOR, total(sums.mine)) + only(AGAINST, total(sums.theirs))
    return only(MASS, total(sums.mass)) + points + sums.results


@step
def _results(task: Task, path: _Path, card: int, pegs: Struct) -> Lanes:
    """The outcomes that need a score, for an ending that the game has lasted to."""
    leaves, results = task.leaves, splat(0.0)
    needs = (leaves.needs[0] - path.mine, leaves.needs[1] - path.theirs)
    holds = task.policy.sets[path.seen]["plus"]
    for last in range(N_RANKS):
        weight = task.memory.rows[np.uint64(path.belief + last // WIDTH), last % WIDTH]
        if weight > 0:
            more = (pegs.mine[last] + 0, pegs.theirs[last] + 0)
            if is_won(needs, more):
                more = play_out(task.policy.states, path.state, task.seat, (card, last), needs)
                row = ending_row((path.mine + more[0], path.theirs + more[1]))
                results += load(leaves.outcomes, row) * weight
            else:
                ends = (path.mine + more[0], path.theirs + more[1])
                results += after_the_show(leaves, ends, holds[last] - FIRST[HOLD_SIZE]) * weight
    return results


@step
def _back_up(memory: SearchMemory, size: int, stakes: Floats) -> None:
    for index in range(size - 1, -1, -1):
        node: Struct = memory.nodes[index]
        outcomes, most, best = load(memory.outcomes, index), -np.inf, NONE
        net = memory.outcomes[index, FOR] - memory.outcomes[index, AGAINST]
        for child in range(node.first, node.first + node.children):
            offered, offered_net = load(memory.outcomes, child), memory.nodes[child]["net"]
            if node.my_turn:
                net = offered_net if child == node.first else max(net, offered_net)
            else:
                net += offered_net
            value = total(offered * load(stakes, 0))
            if not node.my_turn:
                outcomes += offered
            elif value > most + _ROUNDING * memory.outcomes[child, MASS]:
                outcomes, most, best = offered, value, child
        store(memory.outcomes, index, outcomes)
        node.net = net
        reached = best != NONE and memory.outcomes[best, MASS] > 0
        node.best = memory.nodes[best]["action"] if reached else NONE
