"""One pass over the public tree for one seat, with a vector over each player's unplayed cards.

Going down it carries how likely each player is to get here with each rank set (their *reach*).
Coming up it carries what each of this seat's rank sets is worth, weighted by the other's reach.
Card removal is one public factor for each card played: the copies of its rank still unseen.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE
from crib_peg.cribbage.play import GO
from crib_peg.inference.policy import index_in_parts
from crib_peg.kernels.jit import as_int, kernel, step
from crib_peg.kernels.lanes import WIDTH, load, total
from crib_peg.search.endings import Endings, ending, is_ending
from crib_peg.tables.rank_sets import FIRST, WIDTHS, Floats, Struct, Structs
from crib_peg.tables.states import (
    N_ACTIONS,
    NONE,
    first_child_offset,
    hand_offset,
    next_child_offset,
    pegged,
)
from crib_peg.tables.strategy import COARSE_STEPS, FINE_STEPS

# A strategy, as `tables.states` lays it out. A hand's chances are in proportion to the positive
# parts of its entries, so regrets will serve as one.
Entries = NDArray[np.float32]

# A pass's mode: what the walking seat does at its own turns.
FOLLOW = 0  # plays `own`
BEST_RESPONSE = 1  # plays the best card for each hand
CARRY_REACH = 2  # plays `own`, and works out its own reach as LEARN does, but learns nothing
LEARN = 3  # plays `own`, which holds its regrets, and updates them and `average`
WRITE_ROUNDED = 4  # writes the chances of `own` to `average`, in the whole numbers that are shipped
ADD_PLAN = 5  # adds `weight` times its own chance of reaching and playing each card to `average`

# Stakes: what a point of this seat's is worth to it, and a point of the other's.
NET_POINTS, OWN_POINTS, OTHER_POINTS = (1.0, -1.0), (1.0, 0.0), (0.0, 1.0)

FRAME = np.dtype(
    [
        ("state", "i8"),
        ("offset", "i8", 2),  # by seat; while its children are walked, those of the next child
        ("mover_offset", "i8"),  # the mover's offset at this state itself
        ("action", "i8"),  # the next to try
        # These four are indexes into `cells`:
        ("reach", "i8", 2),  # by seat
        ("value", "i8"),  # this seat's values, which are added to and never set
        ("parts", "i8"),  # the mover's reach after each action, then this seat's values after each
        ("free", "i8"),  # the first cell that this frame does not use
        ("gain", "f8"),  # this seat's payoff from the points pegged so far
        ("removal", "f8"),  # the product of the card-removal factors so far
    ]
)
MOST_FRAMES = 2 * N_ACTIONS
MOST_CELLS = 80_000

_UNREACHED = 1e-6  # keeps the average sensible at hands that only a slip would bring here


class Pass(NamedTuple):
    """One seat's walk of the tree: the tables, what it does, and what it plays for."""

    states: Structs
    sets: Structs
    endings: Endings
    seat: int
    mode: int
    own: Entries
    other: Entries
    average: Entries
    habits: Entries
    stakes: tuple[float, float] = NET_POINTS
    discounts: tuple[float, float] = (1.0, 1.0)  # on positive regrets, and negative
    weight: float = 1.0  # of this pass in the average
    charge: float = 0.0  # a card loses this many points times (its share - its share in `habits`)


class WalkMemory(NamedTuple):
    frames: Structs  # a stack of `FRAME`
    cells: Floats  # every frame's vectors
    unseen: Floats  # copies of each rank, padded to two rows of lanes


class _Ending(NamedTuple):
    state: int
    reach: int  # the other seat's, in `cells`
    value: int  # this seat's, in `cells`
    removal: float


class _Choice(NamedTuple):
    """One of this seat's hands that has more than one rank to play."""

    cards: Struct
    options: int  # how many of its slots fit
    entry: int  # its first strategy entry
    values: int  # in `cells`: what `index_in_parts` counts from
    width: int  # of each part


@step
def _parts_length(size: int) -> int:
    """The cells for a vector after each card and after a go, from a hand of this size."""
    return GO * WIDTHS[size - 1] + WIDTHS[size] + 2 * WIDTH  # endings read whole rows of lanes


@kernel
def walk(pass_: Pass, memory: WalkMemory, depth: int) -> int:
    """Go on from the frame at `depth` to the end of frame 0. Return 0 when that is done.

    It pauses to return the depth of each frame that it opens at the `memory.frames` limit.
    """
    while True:
        frame: Struct = memory.frames[depth]
        state: Struct = pass_.states[frame.state]
        if frame.action == 0:
            _enter(pass_, memory, frame, state)
        if _descend(pass_, memory, frame, state, memory.frames[depth + 1]):
            depth += 1
            if depth == len(memory.frames) - 1:
                return depth
            continue
        if state.turn == pass_.seat:
            _leave(pass_, memory, frame, state)
        if depth == 0:
            return 0
        depth -= 1


@step
def _enter(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct) -> None:
    """Share the mover's reach among their actions."""
    cells, mover = memory.cells, state.turn
    size, fits, my_turn = as_int(state.left[mover]), state.fits, mover == pass_.seat
    parts, offset = frame.parts, frame.offset[mover]
    frame.mover_offset = offset
    frame.offset[mover] = first_child_offset(state, as_int(mover), offset)
    frame.free = parts + _parts_length(size)
    if my_turn:
        frame.free += _parts_length(size)  # for the values
    for cell in range(parts, frame.free):
        cells[cell] = 0
    needs_own_reach = pass_.mode in (CARRY_REACH, LEARN, ADD_PLAN)
    if not (needs_own_reach if my_turn else _needs_values(pass_.mode)):
        return
    entries = pass_.own if my_turn else pass_.other
    # Each vector's start is moved back, so that a rank set's number indexes it.
    width = WIDTHS[size - 1]
    source = frame.reach[mover] - FIRST[size]
    after_go = parts + GO * width - FIRST[size]
    after_card = parts - FIRST[size - 1]
    for hand in range(state.first, FIRST[size + 1]):
        cards: Struct = pass_.sets[hand]
        options, reach = cards.options[fits], cells[source + hand]
        if options == 0:
            cells[after_go + hand] = reach
        elif options == 1:
            cells[after_card + index_in_parts(cards, 0, width)] = reach
        else:
            entry = hand_offset(pass_.sets, state, hand, offset)
            scale, uniform = _normaliser(entries, entry, options)
            for slot in range(HOLD_SIZE):
                if slot < options:
                    chance = _chance(entries[entry + slot], scale, uniform)
                    cells[after_card + index_in_parts(cards, slot, width)] = reach * chance


@step
def _needs_values(mode: int) -> bool:
    return mode not in (WRITE_ROUNDED, ADD_PLAN)


@step
def _normaliser(entries: Entries, entry: int, options: int) -> tuple[float, float]:
    """The `scale` and `uniform` of `_chance`. With no positive entry, all cards are as likely."""
    positive = 0.0
    for slot in range(HOLD_SIZE):  # a fixed length, which the compiler unrolls
        if slot < options:
            positive += max(entries[entry + slot], 0)
    if positive > 0:
        return 1 / positive, 0.0
    return 0.0, 1 / options


@step
def _chance(weight: float, scale: float, uniform: float) -> float:
    """Regret matching: the chance of the card whose entry holds this weight."""
    return max(weight, 0) * scale + uniform


@step
def _descend(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct, child: Struct) -> bool:
    """Settle endings until an action needs a frame of its own. False when none is left."""
    states, seat = pass_.states, pass_.seat
    size, my_turn = as_int(state.left[state.turn]), state.turn == seat
    if frame.action > 0:  # back from the previous action's subtree
        _change_unseen(memory, frame.action - 1, 1.0)
    for action in range(frame.action, N_ACTIONS):
        if state.child[action] == NONE:
            continue
        pone_offset, dealer_offset = frame.offset[PONE], frame.offset[DEALER]
        frame.offset[PONE] = next_child_offset(states, state, action, PONE, pone_offset)
        frame.offset[DEALER] = next_child_offset(states, state, action, DEALER, dealer_offset)
        removal = frame.removal
        if action < GO:
            removal *= memory.unseen[action]
        is_last = is_ending(states[state.child[action]])
        if removal == 0 or (is_last and not _needs_values(pass_.mode)):
            continue
        gained, conceded = pegged(state, action, seat)
        gain = frame.gain + gained * pass_.stakes[0] + conceded * pass_.stakes[1]
        part = frame.parts + action * WIDTHS[size - 1]
        if my_turn:
            own_reach, other_reach = part, frame.reach[1 - seat]
            value = part + _parts_length(size)
        else:
            own_reach, other_reach = frame.reach[seat], part
            value = frame.value
        _change_unseen(memory, action, -1.0)
        if is_last:
            end = _Ending(as_int(state.child[action]), other_reach, value, removal)
            _settle(pass_, memory, end, gain)
            _change_unseen(memory, action, 1.0)
            continue
        frame.action = action + 1
        child.state, child.action, child.parts = state.child[action], 0, frame.free
        child.offset[PONE], child.offset[DEALER] = pone_offset, dealer_offset
        child.reach[seat], child.reach[1 - seat] = own_reach, other_reach
        child.value, child.removal, child.gain = value, removal, gain
        return True
    return False


@step
def _change_unseen(memory: WalkMemory, action: int, change: float) -> None:
    """Take an action's card out of the unseen cards, or put it back. A go has none."""
    if action < GO:
        memory.unseen[action] += change


@step
def _settle(pass_: Pass, memory: WalkMemory, end: _Ending, gain: float) -> None:
    """Add what an ending is worth to each last card of this seat's. `gain` is the payoff so far."""
    index, reach, value, removal = end
    state: Struct = pass_.states[index]
    cells, unseen = memory.cells, memory.unseen
    stake, other_stake = pass_.stakes
    own_left, other_left = state.left[pass_.seat], state.left[1 - pass_.seat]
    if other_left == 0:
        if cells[reach] > 0:
            pegs = ending(pass_.endings, pass_.states, pass_.sets, index, 1 - pass_.seat, 0)
            for card in range(WIDTHS[own_left]):
                payoff = gain + stake * pegs.theirs[card] + other_stake * pegs.mine[card]
                copies = unseen[card] if own_left else 1.0
                cells[value + card] += removal * cells[reach] * copies * payoff
        return
    # A lane for each of the other's last cards: ace to 8, then 9 to king.
    low = load(cells[reach:], 0) * load(unseen, 0)
    high = load(cells[reach:], 1) * load(unseen, 1)
    mass = total(low + high)
    if mass == 0:
        return
    for card in range(WIDTHS[own_left]):
        held = FIRST[own_left] + card
        pegs = ending(pass_.endings, pass_.states, pass_.sets, index, pass_.seat, held)
        low_payoffs = stake * load(pegs.mine, 0) + other_stake * load(pegs.theirs, 0)
        high_payoffs = stake * load(pegs.mine, 1) + other_stake * load(pegs.theirs, 1)
        worth = gain * mass + total(low * low_payoffs + high * high_payoffs)
        if own_left:  # this seat's last card leaves the other one copy fewer of its rank
            same_rank_payoff = gain + stake * pegs.mine[card] + other_stake * pegs.theirs[card]
            worth = unseen[card] * (worth - cells[reach + card] * same_rank_payoff)
        cells[value + card] += removal * worth


@step
def _leave(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct) -> None:
    """At this seat's turn: value each hand from its cards' values, and do what the mode asks."""
    size, fits, offset = as_int(state.left[pass_.seat]), state.fits, frame.mover_offset
    values, width = frame.parts + _parts_length(size), WIDTHS[size - 1]
    cells, charge = memory.cells, pass_.charge
    if charge > 0:  # values are weighted by the other's reach, so the charge must be too
        charge *= _weight_of_rivals(pass_, memory, frame, state)
    # Each vector's start is moved back, so that a rank set's number indexes it.
    target = frame.value - FIRST[size]
    reach = frame.reach[pass_.seat] - FIRST[size]
    after_go = values + GO * width - FIRST[size]
    after_card = values - FIRST[size - 1]
    for hand in range(state.first, FIRST[size + 1]):
        cards: Struct = pass_.sets[hand]
        options = as_int(cards.options[fits])
        if options == 0:
            value = cells[after_go + hand]
        elif options == 1:
            value = cells[after_card + index_in_parts(cards, 0, width)]
        else:
            entry = hand_offset(pass_.sets, state, hand, offset)
            choice = _Choice(cards, options, entry, after_card, width)
            if pass_.mode == BEST_RESPONSE:
                value = _best_value(cells, choice)
            else:
                if charge > 0:
                    _charge_cards(pass_, cells, choice, charge * _ways(memory, cards))
                value = _play_own(pass_, cells, choice, cells[reach + hand])
        cells[target + hand] += value


@step
def _weight_of_rivals(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct) -> float:
    """The total weight of the other's hands here, before this seat's unplayed cards are removed."""
    size = as_int(state.left[1 - pass_.seat])
    reach, weight = frame.reach[1 - pass_.seat] - FIRST[size], 0.0
    for hand in range(FIRST[size], FIRST[size + 1]):
        weight += memory.cells[reach + hand] * _ways(memory, pass_.sets[hand])
    removal: float = frame.removal
    return removal * weight


@step
def _ways(memory: WalkMemory, cards: Struct) -> float:
    """How many ways there are to draw a hand, in order, from the unseen cards."""
    ways = 1.0
    for slot in range(HOLD_SIZE):
        for drawn in range(cards.copies[slot]):
            ways *= max(memory.unseen[cards.rank[slot]] - drawn, 0)
    return ways


@step
def _charge_cards(pass_: Pass, cells: Floats, choice: _Choice, charge: float) -> None:
    """Lower the value of each card that is played more often than by habit, and raise the rest."""
    scale, uniform = _normaliser(pass_.own, choice.entry, choice.options)
    usual_scale, usual_uniform = _normaliser(pass_.habits, choice.entry, choice.options)
    for slot in range(choice.options):
        share = _chance(pass_.own[choice.entry + slot], scale, uniform)
        usual = _chance(pass_.habits[choice.entry + slot], usual_scale, usual_uniform)
        cell = choice.values + index_in_parts(choice.cards, slot, choice.width)
        cells[cell] -= charge * (share - usual)


@step
def _card_value(cells: Floats, choice: _Choice, slot: int) -> float:
    value: float = cells[choice.values + index_in_parts(choice.cards, slot, choice.width)]
    return value


@step
def _best_value(cells: Floats, choice: _Choice) -> float:
    best = -np.inf
    for slot in range(HOLD_SIZE):
        if slot < choice.options:
            best = max(best, _card_value(cells, choice, slot))
    return best


@step
def _play_own(pass_: Pass, cells: Floats, choice: _Choice, reach: float) -> float:
    """Return the hand's value under `own`. Update or round its entries, if the mode says to."""
    own, entry, options = pass_.own, choice.entry, choice.options
    scale, uniform = _normaliser(own, entry, options)
    mean = 0.0
    for slot in range(HOLD_SIZE):
        if slot < options:
            mean += _card_value(cells, choice, slot) * _chance(own[entry + slot], scale, uniform)
    if pass_.mode == LEARN:
        for slot in range(HOLD_SIZE):
            if slot < options:
                regret = own[entry + slot]
                chance = _chance(regret, scale, uniform)
                pass_.average[entry + slot] += pass_.weight * (reach + _UNREACHED) * chance
                regret += _card_value(cells, choice, slot) - mean
                discount = pass_.discounts[0] if regret > 0 else pass_.discounts[1]
                own[entry + slot] = regret * discount
    elif pass_.mode == ADD_PLAN:
        for slot in range(options):
            chance = _chance(own[entry + slot], scale, uniform)
            pass_.average[entry + slot] += pass_.weight * reach * chance
    elif pass_.mode == WRITE_ROUNDED:
        leaves_one_card = choice.width == WIDTHS[1]
        steps = COARSE_STEPS if leaves_one_card else FINE_STEPS
        for slot in range(options):
            chance = _chance(own[entry + slot], scale, uniform)
            pass_.average[entry + slot] = int(chance * steps + 0.5)
    return mean
