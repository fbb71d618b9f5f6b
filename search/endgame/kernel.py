"""One pass over the play after one lead, for one seat: "I". The other's hands are my *rivals*.

Going down it carries a list of the rivals that play this way, each with a weight. Few do, which is
what makes it fast. Coming up it carries a grid of what my hands are worth against them all.
"""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from crib_peg.cribbage.cards import COPIES, HOLD_SIZE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.kernels.jit import as_index, as_int, kernel, step
from crib_peg.kernels.lanes import (
    WIDE,
    Lanes,
    count_from_wide,
    gather_wide,
    larger,
    load_wide,
    load_wide_at,
    prefetch,
    splat_wide,
    store,
    store_at,
    where_equal,
    where_less,
)
from crib_peg.search.endgame.game import Payoffs, win_chance, win_places
from crib_peg.search.endgame.layout import (
    ALONE,
    EARLIER,
    LAST,
    LAST_CARD,
    LAST_CHOICE,
    Layout,
    pegs_alone,
)
from crib_peg.search.leaves import is_won
from crib_peg.tables.holds import Chances
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Struct, Structs
from crib_peg.tables.states import N_ACTIONS, NONE, hand_offset, pegged

# A pass's mode:
LEARN = 0  # I update my regrets, and the other's play is added to their average
AVERAGE = 1  # only the second of those
BEST_RESPONSE = 2  # I play the best card for each hand, and nothing is written

RIVAL = np.dtype([("hold", "u2"), ("hand", "u2"), ("weight", "f4")])  # `hand` is what is unplayed
FRAME = np.dtype(
    [
        ("deck", "f4", WIDE),  # the copies of each rank that I may hold, whatever they do
        ("state", "i8"),
        ("action", "i8"),  # the next to try
        ("end", "i8"),  # the first not to try
        ("offset", "i8", 2),  # by array; while its children are walked, those of the next child
        ("entry", "i8"),  # the offset of this state's own decision
        ("pegs", "i8", 2),  # mine, theirs
        ("seen", "i8"),  # the cards that I have played, as a rank set
        ("rivals", "i8"),  # the first of its rivals. The lists of its children follow the last
        ("count", "i8"),  # of rivals
        ("spare", "i8"),  # the first rival that no open frame uses
        ("counts", "i4", N_ACTIONS),  # at their turn: the rivals that take each action
        ("shares", "f4", N_ACTIONS),  # and how near a rare one is to being drawn
        ("grid", "i8"),  # the first row of my values, which are added to and never set
        ("parts", "i8"),  # the first row of the grids after each of my cards
    ],
    align=True,
)
MOST_FRAMES, MOST_RIVALS, MOST_ROWS = 2 * N_ACTIONS, 100_000, 3_000
MOST_LOOK_UPS = WIDTHS[HOLD_SIZE - 1]  # each rival has played a card before any leaf

_single = cast("Callable[[float], float]", np.float32)  # or numba would widen to double precision
_COPY = _single(1 / COPIES)  # so that my cards leave a rival's weight near its chance


class Strategies(NamedTuple):
    """Both seats', as `layout` describes."""

    regrets: Chances  # by earlier choice: a card is played in proportion to its positive regret
    averages: Chances  # by earlier choice: the sum of each card's chance of being played
    margins: Chances  # by last choice: how far the lower card is ahead, over all passes


class Pass(NamedTuple):
    layout: Layout
    payoffs: Payoffs
    strategies: Strategies
    seat: int
    mode: int
    weight: float = 0.0  # of this iteration
    discounts: tuple[float, float] = (1.0, 1.0)  # on positive regrets, and negative
    # Rivals lighter than this are sampled: most are dropped, and the rest are given this weight.
    rare: float = 0.0
    phase: float = 0.0  # from 0 to 1: it shifts the draws, so that each pass draws other rivals


class WalkMemory(NamedTuple):
    frames: Structs  # a stack of `FRAME`
    rivals: Structs
    rows: Chances  # every frame's grids, flattened
    places: Chances  # rows of `win_places` that wait to be looked up
    weights: Chances  # and what each is to be multiplied by


@kernel
def walk(pass_: Pass, memory: WalkMemory) -> None:
    """Walk the actions of frame 0, but leave any choice of mine there to `choose_leads`."""
    depth, is_new = 0, True
    while True:
        frame: Struct = memory.frames[as_index(depth)]
        state: Struct = pass_.layout.states[as_index(frame.state)]
        if is_new:
            _enter(pass_, memory, frame, state)
        is_new = _descend(pass_, memory, frame, state, memory.frames[as_index(depth + 1)])
        if is_new:
            depth += 1
        elif depth == 0:
            return
        else:
            if frame.entry != NONE:
                _choose(pass_, memory.rows, frame, state)
            depth -= 1


@kernel
def choose_leads(pass_: Pass, memory: WalkMemory) -> None:
    """Finish pone's pass, once frame 0 has the grids of all the leads."""
    frame: Struct = memory.frames[0]
    _choose(pass_, memory.rows, frame, pass_.layout.states[frame.state])


@step
def _enter(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct) -> None:
    """Settle what needs no more frames, and set out the actions that do."""
    node: Struct = pass_.layout.nodes[as_index(frame.state)]
    earlier, last = frame.offset[EARLIER], frame.offset[LAST]
    frame.offset[EARLIER] += node.size[EARLIER]
    frame.offset[LAST] += node.size[LAST]
    for action in range(frame.action):  # the leads that other walks take
        _pass_over(pass_, frame, as_int(state.child[action]))
    frame.entry = NONE
    for line in range(3):  # those of the states to come
        prefetch(pass_.strategies.margins, last + (8 + line) * WIDE)
    if is_won(pass_.payoffs.needs, _pegs(frame)) or node.kind == ALONE:
        frame.end = 0
        _settle(pass_, memory, frame, state, node)
    elif state.turn != pass_.seat:
        if node.kind == LAST_CHOICE:
            frame.action = GO
            _their_last_choice(pass_, memory, frame, state, last)
        else:
            _share_rivals(pass_, memory, frame, state, earlier)
    elif node.kind == LAST_CHOICE:
        frame.action = GO
        _my_last_choice(pass_, memory, frame, state, last)
    elif node.kind == LAST_CARD:
        frame.action = GO
        _my_last_card(pass_, memory, frame, state)
    else:
        frame.entry = earlier
        for row in range(N_RANKS * _grid_rows(state.left[state.turn] - 1)):
            store(memory.rows, frame.parts + row, splat_wide(0))


@step
def _pass_over(pass_: Pass, frame: Struct, child: int) -> None:
    """Move the frame's offsets on to those of the next child."""
    if child != NONE:
        node: Struct = pass_.layout.nodes[as_index(child)]
        frame.offset[EARLIER] += node.span[EARLIER]
        frame.offset[LAST] += node.span[LAST]


@step
def _pegs(frame: Struct) -> IntPair:
    return frame.pegs[0], frame.pegs[1]


@step
def _grid_rows(size: int) -> int:
    return WIDTHS[size - 1]


@step
def _descend(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct, child: Struct) -> bool:
    """Set `child` to follow the next action that any rival meets. False when none is left."""
    for action in range(frame.action, frame.end):
        after = as_int(state.child[action])
        if after == NONE:
            continue
        earlier, last = frame.offset[EARLIER], frame.offset[LAST]
        _pass_over(pass_, frame, after)
        if pass_.mode == AVERAGE and frame.offset[EARLIER] == earlier:
            continue
        if state.turn == pass_.seat:
            _follow_my_action(pass_, memory, frame, state, action, child)
        else:
            _follow_their_action(frame, action, child)
        if child.count:
            gained, conceded = pegged(state, action, pass_.seat)
            child.pegs[0], child.pegs[1] = frame.pegs[0] + gained, frame.pegs[1] + conceded
            child.offset[EARLIER], child.offset[LAST] = earlier, last
            child.state, child.action, child.end = after, 0, N_ACTIONS
            frame.action = action + 1
            return True
    return False


@step
def _follow_their_action(frame: Struct, action: int, child: Struct) -> None:
    store(child.deck, 0, load_wide(frame.deck, 0))
    child.seen, child.grid, child.parts = frame.seen, frame.grid, frame.parts
    child.rivals, child.count = frame.spare + action * frame.count, frame.counts[action]
    child.spare = frame.spare + N_ACTIONS * frame.count


@step
def _follow_my_action(
    pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct, action: int, child: Struct
) -> None:
    deck, ranks = load_wide(frame.deck, 0), count_from_wide(0)
    part_rows = 0 if frame.entry == NONE else _grid_rows(state.left[state.turn] - 1)
    child.parts = frame.parts + N_RANKS * part_rows
    if action == GO:  # only hands with no card that fits come this way, so they share the grid
        store(child.deck, 0, where_less(ranks, state.fits, 0, deck))
        child.seen, child.grid = frame.seen, frame.grid
        child.rivals, child.count, child.spare = frame.rivals, frame.count, frame.spare
        return
    store(child.deck, 0, deck - where_equal(ranks, action, 1))
    child.seen = pass_.layout.sets[as_index(frame.seen)]["plus"][action]
    child.grid = frame.parts + action * part_rows
    end = frame.spare
    for index in range(frame.rivals, frame.rivals + frame.count):
        rival: Struct = memory.rivals[as_index(index)]
        chance = _my_copies(pass_, frame, rival, action)
        _set_rival(memory.rivals[as_index(end)], rival, rival.hand, rival.weight * chance)
        end += chance > 0
    child.rivals, child.count, child.spare = frame.spare, end - frame.spare, end


@step
def _set_rival(target: Struct, rival: Struct, hand: int, weight: float) -> None:
    target.hold, target.hand, target.weight = rival.hold, hand, weight


@step
def _my_copies(pass_: Pass, frame: Struct, rival: Struct, rank: int) -> float:
    """Card removal: the share of a rank's cards that are left for me to hold."""
    held = _single(pass_.layout.counts[rival.hold, as_index(rank)])
    return max(frame.deck[as_index(rank)] - held, _single(0)) * _COPY


@step
def _my_last_copies(pass_: Pass, deck: Lanes, rival: Struct) -> Lanes:
    """`_my_copies` for every rank."""
    return larger(deck - load_wide(pass_.layout.counts, rival.hold), 0) * _COPY


@step
def _look_up(pass_: Pass, memory: WalkMemory, first: int, end: int) -> Lanes:
    """The weighted sum of some waiting rows. Looking each up as it is made takes twice as long."""
    values = splat_wide(0)
    for row in range(first, end):
        chances = gather_wide(pass_.payoffs.wins, 0, load_wide(memory.places, row))
        values += chances * load_wide(memory.weights, row)
    return values


@step
def _add_to_row(rows: Chances, row: int, values: Lanes) -> None:
    store(rows, row, load_wide(rows, row) + values)


@step
def _share_rivals(
    pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct, offset: int
) -> None:
    """Put each rival on the list of each action that it takes, and add that to their average."""
    regrets, averages, _ = pass_.strategies
    rare = _single(pass_.rare)
    for action in range(N_ACTIONS):
        frame.counts[action] = 0
        frame.shares[action] = rare * _uniform(pass_, frame.offset[LAST] * N_ACTIONS + action)
    for index in range(frame.rivals, frame.rivals + frame.count):
        rival: Struct = memory.rivals[as_index(index)]
        cards: Struct = pass_.layout.sets[rival.hand]
        options = as_int(cards.options[as_index(state.fits)])
        if options == 0:
            _add_rival(memory, frame, GO, rival, rival.hand, rival.weight)
        elif options == 1:
            _add_rival(memory, frame, as_int(cards.rank[0]), rival, cards.rest[0], rival.weight)
        else:
            entry = hand_offset(pass_.layout.sets, state, as_int(rival.hand), offset)
            scale, uniform = _normaliser(regrets, entry, options)
            for slot in range(options):
                rank = as_int(cards.rank[slot])
                weight = rival.weight * _chance(regrets[as_index(entry + slot)], scale, uniform)
                if weight == 0 or not frame.action <= rank < frame.end:
                    continue
                if pass_.mode != BEST_RESPONSE:
                    averages[as_index(entry + slot)] += weight * _single(pass_.weight)
                if weight < rare:  # one is drawn each time that their weights add up to `rare`
                    frame.shares[rank] += weight
                    if frame.shares[rank] < rare:
                        continue
                    frame.shares[rank] -= rare
                    weight = rare
                _add_rival(memory, frame, rank, rival, cards.rest[slot], weight)


@step
def _add_rival(
    memory: WalkMemory, frame: Struct, action: int, rival: Struct, hand: int, weight: float
) -> None:
    place = frame.spare + action * frame.count + frame.counts[as_index(action)]
    _set_rival(memory.rivals[as_index(place)], rival, hand, weight)
    frame.counts[as_index(action)] += 1


@step
def _uniform(pass_: Pass, place: int) -> float:
    """A number from 0 to 1, by Fibonacci hashing. It is the same on any number of cores."""
    turns = (place * 40503 & 0xFFFF) / 0x10000 + pass_.phase
    return turns - (turns >= 1)


@step
def _normaliser(regrets: Chances, entry: int, options: int) -> tuple[float, float]:
    """The `scale` and `uniform` of `_chance`. With no positive regret, all cards are as likely.

    The solver for points has the same two steps in double precision. These must stay in single.
    """
    positive = _single(0)
    for slot in range(HOLD_SIZE):  # a fixed length, which the compiler unrolls
        if slot < options:
            positive += max(regrets[as_index(entry + slot)], _single(0))
    if positive > 1e-30:
        return _single(1) / positive, _single(0)
    return _single(0), _single(1) / _single(options)


@step
def _chance(regret: float, scale: float, uniform: float) -> float:
    return max(regret, _single(0)) * scale + uniform


@step
def _choose(pass_: Pass, rows: Chances, frame: Struct, state: Struct) -> None:
    """At an earlier choice of mine: value each hand from its cards' values, and learn from them."""
    if pass_.mode == AVERAGE:
        return
    layout, regrets = pass_.layout, pass_.strategies.regrets
    size, fits, entry = as_int(state.left[pass_.seat]), as_index(state.fits), frame.entry
    part_rows = _grid_rows(size - 1)
    for hand in range(state.first, FIRST[size + 1]):
        cards: Struct = layout.sets[as_index(hand)]
        options = as_int(cards.options[fits])
        if options == 0:  # sets ascend, so no later one can play either
            break
        values = (
            _card_value(layout, rows, frame.parts, part_rows, cards, 0),
            _card_value(layout, rows, frame.parts, part_rows, cards, 1 if options > 1 else 0),
            _card_value(layout, rows, frame.parts, part_rows, cards, 2 if options > 2 else 0),
            _card_value(layout, rows, frame.parts, part_rows, cards, 3 if options > 3 else 0),
        )
        value = values[0]
        if pass_.mode == BEST_RESPONSE:
            value = max(values)
        elif options > 1:
            usual = _mean_value(regrets, entry, options, values)
            for slot in range(HOLD_SIZE):
                if slot < options:
                    regret = regrets[as_index(entry + slot)] + (values[slot] - usual)
                    discount = pass_.discounts[0] if regret > 0 else pass_.discounts[1]
                    regrets[as_index(entry + slot)] = regret * _single(discount)
            value = _mean_value(regrets, entry, options, values)
            entry += options
        rows[as_index(frame.grid * WIDE + layout.cells[as_index(hand)])] += value


@step
def _card_value(
    layout: Layout, rows: Chances, parts: int, part_rows: int, cards: Struct, slot: int
) -> float:
    grid = parts + cards.rank[slot] * part_rows
    value: float = rows[as_index(grid * WIDE + layout.cells[as_index(cards.rest[slot])])]
    return value


@step
def _mean_value(regrets: Chances, entry: int, options: int, values: tuple[float, ...]) -> float:
    scale, uniform = _normaliser(regrets, entry, options)
    mean = _single(0)
    for slot in range(HOLD_SIZE):
        if slot < options:
            mean += values[slot] * _chance(regrets[as_index(entry + slot)], scale, uniform)
    return mean


@step
def _their_last_choice(
    pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct, offset: int
) -> None:
    layout, deck, waiting = pass_.layout, load_wide(frame.deck, 0), 0
    frame.counts[GO] = 0
    for index in range(frame.rivals, frame.rivals + frame.count):
        rival: Struct = memory.rivals[as_index(index)]
        cards: Struct = layout.sets[rival.hand]
        options = cards.options[as_index(state.fits)]
        if options == 0:
            _add_rival(memory, frame, GO, rival, rival.hand, rival.weight)
            continue
        entry = offset + hand_offset(layout.sets, state, as_int(rival.hand), 0) // 2
        slot = as_index((options > 1) & (pass_.strategies.margins[as_index(entry)] < 0))
        rank = as_index(cards.rank[slot])
        pegs = (frame.pegs[0], frame.pegs[1] + state.points[rank])
        ending = _ending(pass_, as_int(state.child[rank]), as_int(cards.rest[slot]))
        store(
            memory.places, waiting, win_places(pass_.payoffs, pegs, ending, frame.seen, rival.hold)
        )
        store(memory.weights, waiting, _my_last_copies(pass_, deck, rival) * rival.weight)
        waiting += 1
    _add_to_row(memory.rows, frame.grid, _look_up(pass_, memory, 0, waiting))


@step
def _ending(pass_: Pass, index: int, their_hand: int) -> Struct:
    """The row of `Layout.endings` for a state where we have one card each."""
    start = pass_.layout.nodes[as_index(index)]["endings"] + pass_.seat * N_RANKS
    return pass_.layout.endings[as_index(start + their_hand - FIRST[1])]


@step
def _my_last_choice(
    pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct, offset: int
) -> None:
    """Each hand plays the card that has done better over all passes, this one included."""
    layout, rows, margins = pass_.layout, memory.rows, pass_.strategies.margins
    floor, fits = as_int(layout.sets[as_index(state.first)].rank[0]), as_int(state.fits)
    ranks = count_from_wide(0)
    count = frame.count
    for index in range(count):
        rival: Struct = memory.rivals[as_index(frame.rivals + index)]
        for rank in range(floor, fits):
            deck = load_wide(frame.deck, 0) - where_equal(ranks, rank, 1)
            pegs = (frame.pegs[0] + state.points[as_index(rank)], frame.pegs[1])
            three = layout.sets[as_index(frame.seen)]["plus"][as_index(rank)]
            ending = _ending(pass_, max(as_int(state.child[as_index(rank)]), 0), as_int(rival.hand))
            weight = rival.weight * _my_copies(pass_, frame, rival, rank)
            row = rank * count + index
            store(memory.places, row, win_places(pass_.payoffs, pegs, ending, three, rival.hold))
            store(memory.weights, row, _my_last_copies(pass_, deck, rival) * weight)
    for rank in range(floor, fits):
        store(rows, frame.parts + rank, _look_up(pass_, memory, rank * count, (rank + 1) * count))
    for low in range(floor, fits):  # a lane for each higher card
        low_first = load_wide(rows, frame.parts + low)
        high_first = gather_wide(rows, frame.parts * WIDE + low, ranks * WIDE)
        has_choice = where_less(low, ranks, where_less(ranks, fits, 1, 0), 0)
        margin = where_equal(has_choice, 1, low_first - high_first)
        if pass_.mode == LEARN:
            margin = load_wide_at(margins, offset - low - 1) + margin * pass_.weight
            store_at(margins, offset - low - 1, margin)
        values = where_less(margin * has_choice, 0, high_first, low_first)
        _add_to_row(rows, frame.grid + low, values)
        offset += fits - low - 1


@step
def _my_last_card(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct) -> None:
    """Value my last card, after which they play on alone with two cards or more."""
    payoffs = pass_.payoffs
    for rank in range(state.fits):
        after = as_int(state.child[rank])
        if after == NONE:
            continue
        hold = pass_.layout.sets[as_index(frame.seen)]["plus"][rank]
        value, mine = _single(0), frame.pegs[0] + state.points[rank]
        for index in range(frame.rivals, frame.rivals + frame.count):
            rival: Struct = memory.rivals[as_index(index)]
            theirs, go = pegs_alone(pass_.layout, after, rival.hand)
            if mine + go >= payoffs.needs[0]:
                theirs = 0
            chance = win_chance(payoffs, (mine + go, frame.pegs[1] + theirs), hold, rival.hold)
            value += chance * rival.weight * _my_copies(pass_, frame, rival, rank)
        memory.rows[as_index(frame.grid * WIDE + rank)] += value


@step
def _settle(pass_: Pass, memory: WalkMemory, frame: Struct, state: Struct, node: Struct) -> None:
    """Value my hands where the game has been won, or I am alone."""
    layout, size = pass_.layout, as_int(state.left[pass_.seat])
    for row in range(_grid_rows(size)):
        lower = FIRST[size - 1] + row  # the hand without its highest card
        cards: Struct = layout.sets[as_index(lower)]
        if size > 1 and frame.deck[cards.rank[0]] <= 0:
            continue
        deck = load_wide(frame.deck, 0) - load_wide(layout.counts, lower)
        ending: Struct = layout.endings[as_index(node.endings + row if node.kind == ALONE else 0)]
        # `lower` has at most two cards, since nobody can win with the lead.
        low, high = as_int(cards.rank[0]), as_int(cards.rank[1 if cards.copies[0] == 1 else 0])
        three = frame.seen
        if size > 1:
            three = layout.sets[as_index(three)]["plus"][low]
        if size > 2:
            three = layout.sets[as_index(three)]["plus"][high]
        for index in range(frame.count):
            rival: Struct = memory.rivals[as_index(frame.rivals + index)]
            weight = rival.weight
            if size > 1:
                weight *= _my_copies(pass_, frame, rival, low)
            if size > 2:
                second = _my_copies(pass_, frame, rival, high)
                weight *= max(second - _COPY, _single(0)) if low == high else second
            places = win_places(pass_.payoffs, _pegs(frame), ending, three, rival.hold)
            store(memory.places, index, places)
            store(memory.weights, index, _my_last_copies(pass_, deck, rival) * weight)
        _add_to_row(memory.rows, frame.grid + row, _look_up(pass_, memory, 0, frame.count))
