"""One pass over the public tree for one seat, with a vector over each player's unplayed cards.

Going down it carries how likely each player is to get here with each rank set (their *reach*).
Coming up it carries what each of this seat's rank sets is worth, weighted by the other's reach.
Card removal is one public factor for each card played: the copies of its rank still unseen.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import HOLD_SIZE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.inference.policy import in_parts
from crib_peg.search.cfr.payoffs import FOR_POINTS, Payoffs, win_chance
from crib_peg.search.endings import ending, is_ending, play_out
from crib_peg.search.leaves import is_won
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.kernels.lanes import WIDTH, load, total
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Struct, Structs
from crib_peg.tables.states import N_ACTIONS, NONE, pegged
from crib_peg.tables.strategy import COARSE_STEPS, FINE_STEPS

# A strategy, as `states` lays it out: chances go by the positive part.
Entries = NDArray[np.float32]

# What the walking seat does at its own turns.
FOLLOW = 0  # plays `own`
RESPOND = 1  # plays the best card for each hand
SPREAD = 2  # plays `own`, and carries its own reach down as LEARN does
LEARN = 3  # plays `own`, which holds its regrets, and updates them and `average`
ROUND = 4  # writes the chances of `own` to `average`, in the whole numbers that are shipped

# Stakes: what a point of this seat's is worth to it, and a point of the other's.
NET_POINTS, OWN_POINTS, OTHER_POINTS = (1.0, -1.0), (1.0, 0.0), (0.0, 1.0)

FRAME = np.dtype(
    [
        ("state", "i8"),
        ("offset", "i8", 2),  # by seat; while its children are walked, those of the next child
        ("start", "i8"),  # the mover's entries
        ("action", "i8"),  # the next to try
        ("reach", "i8", 2),  # by seat: where the vector is in `cells`, like the next three
        ("value", "i8"),  # added to, never set
        ("parts", "i8"),  # the mover's reach after each action, then this seat's values after each
        ("free", "i8"),
        ("pegs", "i8", 2),  # by seat, until the game is won
        ("seen", "i8", 2),  # by seat: the cards played, as a rank set
        ("removal", "f8"),
    ]
)
MOST_FRAMES = 2 * N_ACTIONS
MOST_CELLS = 80_000

_UNREACHED = 1e-6  # keeps the average sensible at hands that only a slip would bring here


class Pass(NamedTuple):
    states: Structs
    sets: Structs
    endings: Structs
    seat: int
    mode: int
    own: Entries
    other: Entries
    average: Entries
    stakes: tuple[float, float] = NET_POINTS
    discounts: tuple[float, float] = (1.0, 1.0)  # on positive regrets, and negative
    weight: float = 1.0  # of this pass in the average
    payoffs: Payoffs = FOR_POINTS  # for the win, in place of `stakes`


class WalkMemory(NamedTuple):
    frames: Structs
    cells: Floats
    unseen: Floats  # copies of each rank, padded to two rows of lanes


class _Ending(NamedTuple):
    state: int
    reach: int  # the other seat's, in `cells`
    value: int
    removal: float


@step
def parts_length(size: int) -> int:
    return GO * WIDTHS[size - 1] + WIDTHS[size] + 2 * WIDTH  # endings read whole rows of lanes


@kernel
def walk(run: Pass, memory: WalkMemory, depth: int) -> int:
    """Go on from the frame at `depth` to the end of frame 0. Return 0 when that is done.

    It pauses to return the depth of each frame that it opens at the `memory.frames` limit.
    """
    while True:
        frame: Struct = memory.frames[depth]
        state: Struct = run.states[frame.state]
        if frame.action == 0:
            _enter(run, memory, frame, state)
        if _descend(run, memory, frame, state, memory.frames[depth + 1]):
            depth += 1
            if depth == len(memory.frames) - 1:
                return depth
            continue
        if state.turn == run.seat:
            _leave(run, memory.cells, frame, state)
        if depth == 0:
            return 0
        depth -= 1


@step
def _enter(run: Pass, memory: WalkMemory, frame: Struct, state: Struct) -> None:
    """Share the mover's reach among their actions."""
    cells, mover = memory.cells, state.turn
    size, fits, mine = int(state.left[mover]), state.fits, mover == run.seat
    parts, length, entry = frame.parts, parts_length(size), frame.offset[mover]
    frame.start, frame.free = entry, parts + length * (1 + mine)
    frame.offset[mover] += state.entries
    for cell in range(parts, frame.free):
        cells[cell] = 0
    if mine and run.mode != SPREAD and run.mode != LEARN:
        return
    entries = run.own if mine else run.other
    source, width = frame.reach[mover] - FIRST[size], WIDTHS[size - 1]
    after_go = parts + GO * width - FIRST[size]
    parts -= FIRST[size - 1]
    for number in range(state.first, FIRST[size + 1]):
        cards: Struct = run.sets[number]
        options, reach = cards.options[fits], cells[source + number]
        if options == 0:
            cells[after_go + number] = reach
        elif options == 1:
            cells[parts + in_parts(cards, 0, width)] = reach
        else:
            scale, even = _normaliser(entries, entry, options)
            for slot in range(HOLD_SIZE):
                if slot < options:
                    chance = max(entries[entry + slot], 0) * scale + even
                    cells[parts + in_parts(cards, slot, width)] = reach * chance
            entry += options


@step
def _normaliser(entries: Entries, entry: int, options: int) -> tuple[float, float]:
    """A card's chance is its entry's positive part times the first, plus the second."""
    positive = 0.0
    for slot in range(HOLD_SIZE):
        if slot < options:
            positive += max(entries[entry + slot], 0)
    return (1 / positive, 0.0) if positive > 0 else (0.0, 1 / options)


@step
def _descend(run: Pass, memory: WalkMemory, frame: Struct, state: Struct, child: Struct) -> bool:
    """Settle endings until an action needs a frame of its own. False when none is left."""
    mover, seat = state.turn, run.seat
    size, mine = int(state.left[mover]), mover == seat
    if 0 < frame.action <= GO:
        memory.unseen[frame.action - 1] += 1
    for action in range(frame.action, N_ACTIONS):
        if state.child[action] == NONE:
            continue
        after: Struct = run.states[state.child[action]]
        offsets = (frame.offset[0], frame.offset[1])
        frame.offset[0] += after.span[0]
        frame.offset[1] += after.span[1]
        removal = frame.removal * (memory.unseen[action] if action < GO else 1.0)
        if removal == 0:
            continue
        pegs, seen = _moved_on(run, frame, state, action)
        part = frame.parts + action * WIDTHS[size - 1]
        value = part + parts_length(size) if mine else frame.value
        theirs = frame.reach[1 - seat] if mine else part
        memory.unseen[action] -= action < GO
        if is_ending(after):
            end = _Ending(state.child[action] + 0, theirs, value, removal)
            if len(run.payoffs.wins):
                _settle_for_the_win(run, memory, end, pegs, seen)
            else:
                _settle(run, memory, end, pegs[0] * run.stakes[0] + pegs[1] * run.stakes[1])
            memory.unseen[action] += action < GO
            continue
        frame.action = action + 1
        child.state, child.action, child.parts = state.child[action], 0, frame.free
        child.offset[0], child.offset[1] = offsets
        child.reach[seat], child.reach[1 - seat] = part if mine else frame.reach[seat], theirs
        child.pegs[seat], child.pegs[1 - seat] = pegs
        child.seen[seat], child.seen[1 - seat] = seen
        child.value, child.removal = value, removal
        return True
    return False


@step
def _moved_on(run: Pass, frame: Struct, state: Struct, action: int) -> tuple[IntPair, IntPair]:
    """The frame's `pegs` and `seen` after an action, with this seat's first."""
    seat = run.seat
    pegs, seen = (frame.pegs[seat], frame.pegs[1 - seat]), (frame.seen[seat], frame.seen[1 - seat])
    if not is_won(run.payoffs.needs, pegs):
        gained, conceded = pegged(state, action, seat)
        pegs = (pegs[0] + gained, pegs[1] + conceded)
    if action < GO:
        more = run.sets[frame.seen[state.turn]]["plus"][action] + 0
        seen = (more, seen[1]) if state.turn == seat else (seen[0], more)
    return pegs, seen


@step
def _settle_for_the_win(
    run: Pass, memory: WalkMemory, end: _Ending, pegs: IntPair, seen: IntPair
) -> None:
    """As `_settle`, for each two last cards in turn, since the shows depend on both."""
    state: Struct = run.states[end.state]
    cells, unseen, payoffs = memory.cells, memory.unseen, run.payoffs
    mine, theirs = state.left[run.seat], state.left[1 - run.seat]
    needs = (payoffs.needs[0] - pegs[0], payoffs.needs[1] - pegs[1])
    playing = 0 if is_won(payoffs.needs, pegs) else 1
    for last in range(WIDTHS[theirs]):
        reach = end.removal * cells[end.reach + last]
        weight = reach * unseen[last] if theirs else reach
        if weight <= 0:
            continue
        row = ending(run.endings, run.states, end.state, 1 - run.seat, last)
        kind = payoffs.kinds[seen[1], last]
        for card in range(WIDTHS[mine]):
            more = (row.theirs[card] * playing, row.mine[card] * playing)
            if more[0] >= needs[0] and more[1] >= needs[1]:  # who gets there first?
                more = play_out(run.states, end.state, run.seat, (card, last), needs)
            ends = (pegs[0] + more[0], pegs[1] + more[1])
            ways = unseen[card] - (card == last) * theirs if mine else 1.0
            chance = win_chance(payoffs, ends, payoffs.kinds[seen[0], card], kind)
            cells[np.uint64(end.value + card)] += weight * ways * chance


@step
def _settle(run: Pass, memory: WalkMemory, end: _Ending, gain: float) -> None:
    """Add what an ending is worth to each last card of this seat's."""
    index, reach, value, removal = end
    state: Struct = run.states[index]
    cells, unseen, (stake, other_stake) = memory.cells, memory.unseen, run.stakes
    mine, theirs = state.left[run.seat], state.left[1 - run.seat]
    if theirs == 0:
        if cells[reach] > 0:
            pegs = ending(run.endings, run.states, index, 1 - run.seat, 0)
            for card in range(WIDTHS[mine]):
                payoff = gain + stake * pegs.theirs[card] + other_stake * pegs.mine[card]
                cells[value + card] += (
                    removal * cells[reach] * (unseen[card] if mine else 1) * payoff
                )
        return
    low, high = load(cells[reach:], 0) * load(unseen, 0), load(cells[reach:], 1) * load(unseen, 1)
    mass = total(low + high)
    if mass == 0:
        return
    for card in range(WIDTHS[mine]):
        pegs = ending(run.endings, run.states, index, run.seat, card)
        worth = gain * mass + total(
            low * (stake * load(pegs.mine, 0) + other_stake * load(pegs.theirs, 0))
            + high * (stake * load(pegs.mine, 1) + other_stake * load(pegs.theirs, 1))
        )
        if mine:  # my last card leaves them one copy fewer of its rank
            same = gain + stake * pegs.mine[card] + other_stake * pegs.theirs[card]
            worth = unseen[card] * (worth - cells[reach + card] * same)
        cells[value + card] += removal * worth


@step
def _leave(run: Pass, cells: Floats, frame: Struct, state: Struct) -> None:
    """At this seat's turn: value each hand from its cards' values, and learn from the gaps."""
    size, fits, entry = int(state.left[run.seat]), state.fits, frame.start
    values, width = frame.parts + parts_length(size), WIDTHS[size - 1]
    after_go, target = values + GO * width - FIRST[size], frame.value - FIRST[size]
    reach = frame.reach[run.seat] - FIRST[size]
    values -= FIRST[size - 1]
    for number in range(state.first, FIRST[size + 1]):
        cards: Struct = run.sets[number]
        options = cards.options[fits]
        if options == 0:
            cells[target + number] += cells[after_go + number]
        elif options == 1:
            cells[target + number] += cells[values + in_parts(cards, 0, width)]
        else:
            own_reach = cells[reach + number]
            cells[target + number] += _choose(
                run, cells, cards, options, entry, values, width, own_reach
            )
            entry += options


@step
def _choose(
    run: Pass,
    cells: Floats,
    cards: Struct,
    options: int,
    entry: int,
    values: int,
    width: int,
    reach: float,
) -> float:
    best, mean = -np.inf, 0.0
    scale, even = (0.0, 0.0) if run.mode == RESPOND else _normaliser(run.own, entry, options)
    for slot in range(HOLD_SIZE):
        if slot < options:
            value = cells[values + in_parts(cards, slot, width)]
            best = max(best, value)
            if run.mode != RESPOND:
                mean += value * (max(run.own[entry + slot], 0) * scale + even)
    if run.mode != LEARN and run.mode != ROUND:
        return best if run.mode == RESPOND else mean
    for slot in range(HOLD_SIZE):
        if slot < options:
            regret = run.own[entry + slot]
            chance = max(regret, 0) * scale + even
            if run.mode == ROUND:
                run.average[entry + slot] = int(
                    chance * (FINE_STEPS if width > N_RANKS else COARSE_STEPS) + 0.5
                )
                continue
            run.average[entry + slot] += run.weight * (reach + _UNREACHED) * chance
            regret += cells[values + in_parts(cards, slot, width)] - mean
            run.own[entry + slot] = regret * (run.discounts[0] if regret > 0 else run.discounts[1])
    return mean
