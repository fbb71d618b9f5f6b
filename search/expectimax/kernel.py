"""The search's kernel. `_walk` lays out the tree, and `_back_up` values it from the leaves.

The last few cards get no nodes: `_add_last_cards` sums over them, which is much quicker.

For an explanation, `_walk` then *retraces* my best play after each card, and shares the card's
value among the holds that they may have. After the lead, it also gives nodes to the last cards of
that play, so that each score can be listed.
"""

from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.play import GO, MOST_MOVES
from crib_peg.inference.policy import RANK_ROWS, Policy, split, split_last_choice
from crib_peg.kernels.jit import as_index, as_int, kernel, step
from crib_peg.kernels.lanes import (
    WIDTH,
    Lanes,
    count_from,
    load,
    new_rows,
    pair_sums,
    prefetch,
    prefetch_at,
    splat,
    store,
    total,
    where_equal,
    where_less,
)
from crib_peg.search.endings import Endings, ending
from crib_peg.search.expectimax.lines import (
    DEEPEST,
    HOLD_ROWS,
    LineTable,
    ScoreTable,
    is_after_the_lead,
    is_in_best_play,
    write_lines,
    write_scores,
)
from crib_peg.search.expectimax.preference import Preference, best_row, net_of, weighted
from crib_peg.search.leaves import Leaves, after_the_show, ending_row, is_won
from crib_peg.search.objectives import AGAINST, FOR, MASS
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Struct, Structs
from crib_peg.tables.states import N_ACTIONS, NONE, child_offset, pegged
from crib_peg.tables.strategy import address_in

NODE = np.dtype(
    [
        ("net", "f8"),  # its net points, times its chance, if I play for those alone from here
        ("go", "f4"),  # the chance of coming here and of my taking the go or 31 of the root's count
        ("state", "i4"),
        ("belief", "i4"),  # the first of its rows
        ("held", "i2"),  # my unplayed cards, as a rank set
        ("seen", "i2"),  # their played cards but the last, as a rank set
        ("mine", "i1"),  # points pegged since the root
        ("theirs", "i1"),
        ("won_row", "i2"),  # the leaves' row at which someone reached 121, else NONE
        ("offset", "i4"),  # in their strategy
        ("free", "i4"),  # the first row that no waiting node uses
        ("first", "i4"),  # its children are consecutive nodes
        ("children", "i1"),
        ("explain_depth", "i1"),  # for this many more actions, even endings get nodes
        ("go_taker", "i1"),  # who has taken that go or 31: ME, THEM or NONE as yet
        ("my_turn", "?"),
        ("action", "i1"),  # the one that led here
        ("points", "i1"),  # what that action pegged for its player
        ("best", "i1"),  # my best action here; NONE at their turn, or if play never comes this way
        ("best_child", "i1"),  # counted from `first`
    ],
    align=True,
)
ME, THEM = 1, 0
_MOST_NODES = 400_000  # the largest trees are the dealer's before the lead; a test measures them
_MOST_ROWS = 20_000
_MOST_WAITING = 1_000
_PLAYED, _PASSED = _MOST_ROWS, _MOST_ROWS + RANK_ROWS  # spare rows, for their last card or go
_CACHE_LINE = 64  # bytes
_LINES_PREFETCHED = 3


class _Path(NamedTuple):
    """The fields of a node that its value depends on."""

    state: int
    belief: int
    held: int
    seen: int
    mine: int
    theirs: int
    won_row: int
    go_taker: int


class _Move(NamedTuple):
    is_mine: bool
    size: int  # of the mover's hand
    action: int
    slot: int  # of the card in my hand


class _Sums(NamedTuple):
    """Sums over endings. The first three are totalled across lanes last, since that is slow."""

    mass: Lanes  # chance
    mine: Lanes  # points, times their chance
    theirs: Lanes
    outcomes: Lanes  # what has already been totalled, and the results of the game
    go: float  # the part of the mass in which I take the go
    forgone: float  # the net points that my choices give up for the objective


class SearchMemory(NamedTuple):
    """Working memory. Only the pages that a search touches are ever committed."""

    nodes: Structs
    outcomes: Floats  # [node, outcome]: expected from the root, times the node's chance
    rows: Floats  # beliefs, as `inference.policy` lays them out
    waiting: Ints  # [ME or THEM]: a stack of the nodes at that player's turn, after its height
    endings: Endings
    by_hold: Floats  # HOLD_ROWS for each child of the root

    @classmethod
    def new(cls, states: Structs) -> "SearchMemory":
        # A search writes each node before it reads it. In a browser, zeros would touch every page.
        nodes, outcomes = np.empty(_MOST_NODES, NODE), new_rows(_MOST_NODES, np.empty)
        nodes[0] = 0  # but only some fields of the root
        rows, waiting = new_rows(_PASSED + RANK_ROWS), np.zeros((2, _MOST_WAITING), np.int32)
        by_hold = new_rows(HOLD_SIZE * HOLD_ROWS)
        return cls(nodes, outcomes, rows, waiting, Endings.new(states), by_hold)


class Task(NamedTuple):
    """All that a walk works with. Each array here makes every step slower to compile."""

    seat: int  # mine
    policy: Policy  # the opponent
    leaves: Leaves
    memory: SearchMemory
    preference: Preference
    keeps_choices: bool  # whether even my last choices get nodes
    branches: int  # the children of the root to search, as a bit for each
    retraced: int = NONE  # the child of the root that is being retraced


@kernel
def search_tree(task: Task, top: LineTable, scores: ScoreTable) -> int:
    """Search from node 0. Return the number of nodes."""
    seat, policy, leaves, memory, preference, keeps_choices, branches, child = task
    root: Struct = memory.nodes[0]
    size = cards = 0
    # `child` starts at NONE, which is -1, for the search itself. Each child is then retraced. One
    # loop makes both kinds of walk, so that `_walk` is compiled only once.
    while child < cards:
        task = Task(seat, policy, leaves, memory, preference, keeps_choices, branches, child)
        grown = _walk(task, size)
        _back_up(memory, (size, grown), preference)
        if child == NONE:
            size = grown
            write_lines(top, memory.nodes, memory.outcomes, preference.values)
            if root.my_turn and root.explain_depth >= DEEPEST:
                cards = as_int(root.children)
        else:
            tree = (memory.nodes, memory.outcomes)
            write_scores(scores, child, tree, policy.states, preference.values)
        child += 1
    return size


@step
def _walk(task: Task, valued: int) -> int:
    """Walk the tree depth first, so that beliefs can share rows. Return the number of nodes.

    So many nodes are already `valued`. Among those it goes only where my best play does.
    """
    memory, is_search = task.memory, task.retraced == NONE
    memory.waiting[ME, 0] = memory.waiting[THEM, 0] = 0
    _wait(memory, 0 if is_search else memory.nodes[0]["first"] + task.retraced)
    for row in range(0 if is_search else HOLD_ROWS):
        store(memory.by_hold, task.retraced * HOLD_ROWS + row, splat(0.0))
    lists_endings = not is_search and is_after_the_lead(task.policy.states, memory.nodes)
    size = max(valued, 1)
    while memory.waiting[ME, 0] + memory.waiting[THEM, 0]:
        index = _take_waiting(memory)
        node: Struct = memory.nodes[index]
        grows = index >= valued
        if lists_endings and not grows and _is_summed(task, node):
            node.explain_depth, node.best_child, grows = MOST_MOVES, 0, True
        if grows:
            node.first = size
        if size + 2 * N_ACTIONS > len(memory.nodes):
            raise MemoryError("the search tree has outgrown _MOST_NODES")
        sums = _expand(task, node)
        if index == 0 and node.my_turn:
            _keep_branches(task, node)
        if index >= valued:
            store(memory.outcomes, index, _outcomes(sums))
            node.net, node.go = sums.forgone, sums.go
        for slot in range(node.children):
            if grows or is_in_best_play(memory.outcomes, node, slot):
                _wait(memory, node.first + slot)
        size += node.children if grows else 0
    return size


@step
def _wait(memory: SearchMemory, index: int) -> None:
    stack = memory.waiting[as_index(memory.nodes[as_index(index)]["my_turn"])]
    stack[0] += 1
    stack[as_index(stack[0])] = index


@step
def _take_waiting(memory: SearchMemory) -> int:
    """My turns go first. They need no rows, and meanwhile what their turns need is fetched."""
    stack = memory.waiting[as_index(ME if memory.waiting[ME, 0] else THEM)]
    stack[0] -= 1
    return as_int(stack[as_index(stack[0] + 1)])


@step
def _is_summed(task: Task, node: Struct) -> bool:
    """Whether what follows this node gets no nodes, but for a go of theirs with two cards."""
    state: Struct = task.policy.states[as_index(node.state)]
    their_cards, my_cards = state.left[1 - task.seat], state.left[task.seat]
    has_few = my_cards <= (1 if task.keeps_choices else 2)
    return bool(node.explain_depth == 0 and has_few and their_cards <= (1 if node.my_turn else 2))


@step
def _keep_branches(task: Task, root: Struct) -> None:
    kept = 0
    for slot in range(root.children):
        if (task.branches >> slot) & 1:
            task.memory.nodes[root.first + kept] = task.memory.nodes[root.first + slot]
            kept += 1
    root.children = kept


@step
def _expand(task: Task, node: Struct) -> _Sums:
    """Add the node's children. Return the sums over the endings that need no node."""
    states, seat, here = task.policy.states, task.seat, _path_to(node)
    state: Struct = states[as_index(here.state)]
    my_turn, size = node.my_turn, as_int(state.left[as_index(state.turn)])
    first, parts, explain_depth = node.first, as_int(node.free), node.explain_depth
    is_summed, sums, node.children = _is_summed(task, node), _no_sums(), 0
    if size == 0 or (is_summed and state.left[1 - seat] < 2):
        return _add_last_cards(task, here, sums)
    free, children, first_slot = parts, 0, 0
    if not my_turn:
        _split_belief(task, state, node)
        free += N_ACTIONS * _part_rows(size)
    if is_summed:  # only a go then needs a node
        sums, first_slot = _add_their_last_choice(task, state, here, parts), GO
    held: Struct = task.policy.sets[as_index(here.held)]
    my_options = as_int(held.options[as_index(state.fits)])
    for slot in range(first_slot, max(my_options, 1) if my_turn else N_ACTIONS):
        action = slot
        if my_turn:
            action = as_int(held.rank[slot]) if my_options else GO
        if state.child[action] == NONE:
            continue
        path = _path_after(task, state, here, _Move(my_turn, size, action, slot), parts)
        child: Struct = task.memory.nodes[first + children]
        _set_path(child, path)
        child.free, child.explain_depth = free, max(explain_depth - 1, 0)
        child.action, child.points = action, max(state.points[action], 0)
        after: Struct = states[as_index(path.state)]
        child.my_turn = after.turn == seat
        children += 1
        if after.left[1 - seat] > 1:  # they have a choice to come
            child.offset = child_offset(states, state, action, 1 - seat, as_int(node.offset))
            _fetch_ahead(task, child, after)
    node.children = children
    return sums


@step
def _fetch_ahead(task: Task, node: Struct, state: Struct) -> None:
    """Start to fetch what a waiting node will read, which is seldom in the processor's cache."""
    if node.my_turn:
        for rank in range(state.fits):  # each child's `span`, which is at the end of its row
            prefetch(task.policy.states, state.child[as_index(rank)] + 1)
    else:
        entries = address_in(task.policy.strategy, as_int(node.offset))
        for line in range(_LINES_PREFETCHED):
            prefetch_at(entries + _CACHE_LINE * line)


@step
def _path_to(node: Struct) -> _Path:
    return _Path(
        as_int(node.state),
        as_int(node.belief),
        as_int(node.held),
        as_int(node.seen),
        as_int(node.mine),
        as_int(node.theirs),
        as_int(node.won_row),
        as_int(node.go_taker),
    )


@step
def _set_path(node: Struct, path: _Path) -> None:
    node.state, node.belief = path.state, path.belief
    node.held, node.seen = path.held, path.seen
    node.mine, node.theirs, node.won_row = path.mine, path.theirs, path.won_row
    node.go_taker = path.go_taker


@step
def _path_after(task: Task, state: Struct, here: _Path, move: _Move, parts: int) -> _Path:
    """At their turn, the belief was split into the rows from `parts` on."""
    my_turn, size, action, slot = move
    belief, held, seen = here.belief, here.held, here.seen
    if my_turn:
        if action < GO:
            held = task.policy.sets[held]["rest"][slot]
    elif action < GO or size == 1:
        belief = parts + action * _part_rows(size)
        if size > 1:
            seen = task.policy.sets[as_index(seen)]["plus"][as_index(action)]
    gained, conceded = pegged(state, action, task.seat)
    mine, theirs, won_row = here.mine + gained, here.theirs + conceded, here.won_row
    if won_row == NONE and is_won(task.leaves.needs, (mine, theirs)):
        won_row = ending_row((mine, theirs))
    child, go_taker = as_int(state.child[action]), here.go_taker
    if go_taker == NONE and task.policy.states[as_index(child)]["count"] == 0:
        go_taker = ME if gained else THEM
    return _Path(child, belief, held, seen, mine, theirs, won_row, go_taker)


@step
def _part_rows(size: int) -> int:
    """The rows of a belief after they play from a hand of this size."""
    return WIDTHS[size - 1] if size > 2 else RANK_ROWS


@step
def _split_belief(task: Task, state: Struct, node: Struct) -> None:
    """Share the node's belief among their actions, into the rows from `node.free` on."""
    policy, rows, size = task.policy, task.memory.rows, state.left[state.turn]
    if size > 2:
        sets = (as_int(state.first), FIRST[size + 1])
        split(policy, state, as_int(node.offset), rows, node.belief, node.free, sets)
    elif size == 2:
        endings = task.memory.endings
        for rank in range(state.fits):  # fetch what comes next
            prefetch(endings.rows, endings.starts[task.seat, state.child[rank]] + node.held)
        split_last_choice(policy, state, as_int(node.offset), rows, node.belief, node.free)
    else:  # one card: its weight goes to the action that it forces, and keeps its lane
        for half in range(RANK_ROWS):
            weights, ranks = load(rows, node.belief + half), count_from(half * WIDTH)
            forced = where_less(ranks, state.fits, ranks, GO)
            for action in range(N_ACTIONS):
                part = node.free + action * RANK_ROWS
                store(rows, part + half, where_equal(forced, action, weights))


@step
def _add_their_last_choice(task: Task, state: Struct, here: _Path, parts: int) -> _Sums:
    """Add all that follows each card that they may play from their last two."""
    wants_more = task.retraced != NONE or here.go_taker == NONE or len(task.leaves.outcomes) > 0
    if here.held < FIRST[2] and not wants_more:
        return _add_only_points(task, state, here, parts)
    sums = _no_sums()
    for rank in range(state.fits):
        if state.child[as_index(rank)] != NONE:
            path = _path_after(task, state, here, _Move(False, 2, as_int(rank), 0), parts)
            sums = _add_last_cards(task, path, sums)
    return sums


@step
def _add_only_points(task: Task, state: Struct, here: _Path, parts: int) -> _Sums:
    """A short cut for most of a lead's search: each card leads to an ending, with no score."""
    states, sets, rows = task.policy.states, task.policy.sets, task.memory.rows
    mass = mine = theirs = splat(0.0)
    for rank in range(state.fits):
        child, part = as_int(state.child[as_index(rank)]), parts + rank * RANK_ROWS
        if child != NONE:
            pegs = ending(task.memory.endings, states, sets, child, task.seat, here.held)
            low, high = load(rows, part), load(rows, part + 1)
            mass += low + high
            mine += low * load(pegs.mine, 0) + high * load(pegs.mine, 1)
            at_once = (low + high) * state.points[as_index(rank)]
            theirs += at_once + low * load(pegs.theirs, 0) + high * load(pegs.theirs, 1)
    go = total(mass) if here.go_taker == ME else 0.0
    return _Sums(mass, mine + mass * here.mine, theirs + mass * here.theirs, splat(0.0), go, 0.0)


@step
def _add_last_cards(task: Task, path: _Path, sums: _Sums) -> _Sums:
    """Add all that follows, once they have one card at most and I have two."""
    rows, is_retraced = task.memory.rows, task.retraced != NONE
    while True:
        state: Struct = task.policy.states[as_index(path.state)]
        belief, goes_on = path.belief, False
        if path.held >= FIRST[2] and state.turn == task.seat:
            held: Struct = task.policy.sets[as_index(path.held)]
            options, slot = held.options[as_index(state.fits)], 0
            if options > 1:
                slot, with_the_best = _add_my_last_choice(task, state, path, sums)
                if not is_retraced:
                    return with_the_best
            action = as_int(held.rank[slot]) if options else GO
            path = _path_after(task, state, path, _Move(True, 2, action, slot), 0)
            continue
        if path.held >= FIRST[2]:  # if their last card does not fit, I may yet have to choose
            for half in range(RANK_ROWS):
                weights, ranks = load(rows, belief + half), count_from(half * WIDTH)
                store(rows, _PLAYED + half, where_less(ranks, state.fits, weights, 0))
                store(rows, _PASSED + half, where_less(ranks, state.fits, 0, weights))
            belief, goes_on = _PLAYED, state.child[GO] != NONE
        sums = _add_ending(task, path, belief, sums)
        if is_retraced:
            _share_value(task, path, belief)
        if not goes_on:
            return sums
        path = _path_after(task, state, path, _Move(False, 1, GO, 0), _PASSED - GO * RANK_ROWS)


@step
def _add_my_last_choice(task: Task, state: Struct, here: _Path, sums: _Sums) -> tuple[int, _Sums]:
    """Each of my two cards leads to an ending. Return the better slot, and the sums with it."""
    outcomes, ranks = task.memory.outcomes, task.policy.sets[as_index(here.held)]["rank"]
    spare, gos = len(outcomes) - 2, (0.0, 0.0)
    for slot in range(2):
        path = _path_after(task, state, here, _Move(True, 2, as_int(ranks[slot]), slot), 0)
        found = _add_ending(task, path, path.belief, _no_sums())
        store(outcomes, spare + slot, _outcomes(found))
        gos = (gos[1], found.go)
    best = best_row(outcomes, spare, 2, task.preference)
    forgone = max(net_of(outcomes, spare), net_of(outcomes, spare + 1)) - net_of(outcomes, best)
    return best - spare, _Sums(
        sums.mass,
        sums.mine,
        sums.theirs,
        sums.outcomes + load(outcomes, best),
        sums.go + (gos[0] if best == spare else gos[1]),
        sums.forgone + forgone,
    )


@step
def _add_ending(task: Task, path: _Path, belief: int, sums: _Sums) -> _Sums:
    """Add an ending, over each last card that they may hold by this belief."""
    pegs, rows = _ending_of(task, path), task.memory.rows
    # A lane for each of their last cards: ace to 8, then 9 to king.
    low, high = load(rows, belief), load(rows, belief + 1)
    mass, outcomes, go = low + high, sums.outcomes, sums.go
    mine = low * load(pegs.mine, 0) + high * load(pegs.mine, 1) + mass * path.mine
    theirs = low * load(pegs.theirs, 0) + high * load(pegs.theirs, 1) + mass * path.theirs
    if path.won_row != NONE:
        outcomes += load(task.leaves.outcomes, path.won_row) * total(mass)
    elif len(task.leaves.outcomes):
        for last in range(N_RANKS):
            weight = rows.flat[belief * WIDTH + last]
            if weight > 0:
                outcomes += _game_results(task, path, pegs, last) * weight
    if path.go_taker == ME:
        go += total(mass)
    elif path.go_taker == NONE:
        for last in range(N_RANKS):
            go += rows.flat[belief * WIDTH + last] * ((pegs.my_go >> last) & 1)
    return _Sums(
        sums.mass + mass, sums.mine + mine, sums.theirs + theirs, outcomes, go, sums.forgone
    )


@step
def _ending_of(task: Task, path: _Path) -> Struct:
    states, sets = task.policy.states, task.policy.sets
    return ending(task.memory.endings, states, sets, path.state, task.seat, path.held)


@step
def _share_value(task: Task, path: _Path, belief: int) -> None:
    """Add an ending's value to that of each hold that they may have."""
    values, rows, by_hold = task.preference.values, task.memory.rows, task.memory.by_hold
    pegs = _ending_of(task, path)
    first = task.retraced * HOLD_ROWS + (path.seen - FIRST[HOLD_SIZE - 1]) * RANK_ROWS
    sure = values[MASS] + path.mine * values[FOR] + path.theirs * values[AGAINST]
    if path.won_row != NONE:
        sure += weighted(task.leaves.outcomes, path.won_row, values)
    for half in range(RANK_ROWS):
        value = load(pegs.mine, half) * values[FOR] + load(pegs.theirs, half) * values[AGAINST]
        share = load(rows, belief + half) * (value + sure)
        store(by_hold, first + half, load(by_hold, first + half) + share)
    for last in range(N_RANKS if path.won_row == NONE and len(task.leaves.outcomes) else 0):
        weight = rows.flat[belief * WIDTH + last]
        if weight > 0:
            value = total(_game_results(task, path, pegs, last) * load(values, 0))
            by_hold[first + last // WIDTH, last % WIDTH] += weight * value


@step
def _no_sums() -> _Sums:
    return _Sums(splat(0.0), splat(0.0), splat(0.0), splat(0.0), 0.0, 0.0)


@step
def _outcomes(sums: _Sums) -> Lanes:
    """The sums as one row, whose first three lanes are MASS, FOR and AGAINST."""
    halves = pair_sums(pair_sums(sums.mass, sums.mine), pair_sums(sums.theirs, 0))
    return pair_sums(halves, 0) + sums.outcomes


@step
def _game_results(task: Task, path: _Path, pegs: Struct, last: int) -> Lanes:
    """The outcomes that need a score, if the game lasts to this ending and they hold `last`."""
    leaves, at_last = task.leaves, (path.mine + pegs.mine[last], path.theirs + pegs.theirs[last])
    if not is_won(leaves.needs, at_last):
        hold = task.policy.sets[as_index(path.seen)]["plus"][last] - FIRST[HOLD_SIZE]
        return after_the_show(leaves, at_last, hold)
    # If the first of us to peg goes out, the other never pegs.
    is_theirs_first = (pegs.theirs_first >> last) & 1
    at_first = (path.mine, at_last[1]) if is_theirs_first else (at_last[0], path.theirs)
    return load(
        leaves.outcomes, ending_row(at_first if is_won(leaves.needs, at_first) else at_last)
    )


@step
def _back_up(memory: SearchMemory, span: tuple[int, int], preference: Preference) -> None:
    """Value these nodes. Children come after their parents, so go backwards."""
    nodes, outcomes = memory.nodes, memory.outcomes
    for index in range(span[1] - 1, span[0] - 1, -1):
        node: Struct = nodes[as_index(index)]
        first, count = as_int(node.first), as_int(node.children)
        node.net += net_of(outcomes, index)
        node.best = NONE
        if not node.my_turn:  # each child is already weighted by its chance
            for child in range(first, first + count):
                store(outcomes, index, load(outcomes, index) + load(outcomes, child))
                node.net += nodes[as_index(child)]["net"]
                node.go += nodes[as_index(child)]["go"]
        elif count:  # the children all have the same mass
            best = best_row(outcomes, first, count, preference) if count > 1 else first
            store(outcomes, index, load(outcomes, best))
            node.net, node.go, node.best_child = -np.inf, nodes[best]["go"], best - first
            for child in range(first, first + count):
                node.net = max(node.net, nodes[as_index(child)]["net"])
            if outcomes[best, MASS] > 0:
                node.best = nodes[best]["action"]
