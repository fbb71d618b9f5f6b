"""The leaves of a cut-off tree: sampled pairs of holds, played out by each two continuations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.search.cfr.passes import ordered_ways
from crib_peg.search.cfr.payoffs import Payoffs, win_chance
from crib_peg.search.leaves import is_won
from crib_peg.search.resolve.continuations import N_CONTINUATIONS, Continuations, likeliest
from crib_peg.tables.holds import HOLD_COUNTS, Chances
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.rank_sets import FIRST, N_HOLDS, N_RANKS, Floats, Ints, Struct, Structs
from crib_peg.tables.states import Cursor, pegged
from crib_peg.tables.strategy import Bytes

LEAF = np.dtype(
    [
        ("rests", "i2", 2),  # by seat: the three cards left, from 0
        ("wins", "f4", N_CONTINUATIONS**2),  # pone's, times the pair's weight: by pone's way first
    ]
)
_GOLDEN = (5**0.5 - 1) / 2
_ANY = 2**N_CONTINUATIONS - 1  # a bit for each continuation
_SPREAD = tuple(
    int(f"{ways:b}", _ANY + 1) for ways in range(_ANY + 1)
)  # each bit to its row of `wins`


class Pairs(NamedTuple):
    """Pone's hold `h` is paired with the dealer's `rivals[starts[h] : starts[h + 1]]`."""

    starts: Ints
    rivals: Ints
    weights: Floats


def sample_pairs(
    reaches: Sequence[Floats], deck: Ints, order: Ints, size: int, focus: IntPair | None
) -> Pairs:
    """Up to about `size` pairs, evenly spaced along `order`, with weights that leave no bias.

    Likelier holds get more of them, and the `focus`, a seat and its hold, gets every rival.
    """
    shares = np.sqrt(np.array(reaches) * ordered_ways(deck))
    shares *= size**0.5 / shares.sum(axis=1, keepdims=True)
    if focus is not None and shares[focus] > 0:
        shares[focus] = np.inf
    phases = np.argsort(order).astype(float) * _GOLDEN % 1
    room = size + 4 * N_HOLDS
    pairs = Pairs(np.zeros(N_HOLDS + 1, np.int64), np.zeros(room, np.int16), np.zeros(room))
    _sample(shares, np.array(reaches), phases, order, HOLD_COUNTS, deck, pairs)
    return pairs


@kernel
def _sample(
    shares: Floats,
    reaches: Floats,
    phases: Floats,
    order: Ints,
    counts: Ints,
    deck: Ints,
    pairs: Pairs,
) -> None:
    size = 0
    for hold in range(N_HOLDS):
        due = phases[hold]
        for rival in order:
            if shares[PONE, hold] > 0 and shares[DEALER, rival] > 0:
                chance = min(1.0, shares[PONE, hold] * shares[DEALER, rival])
                due += chance
                if due >= 1:
                    due -= 1
                    weight = reaches[PONE, hold] * reaches[DEALER, rival] / chance
                    for rank in range(N_RANKS):
                        for gone in range(counts[hold, rank] + counts[rival, rank]):
                            weight *= max(deck[rank] - gone, 0)
                    pairs.rivals[size], pairs.weights[size] = rival, weight
                    size += weight > 0
        pairs.starts[hold + 1] = size


class Rollouts(NamedTuple):
    ways: Continuations
    payoffs: Payoffs  # pone's
    entries: tuple[Bytes, Bytes]  # the shipped strategy
    pairs: Pairs


def roll_out(game: Rollouts, opening: IntPair, leaves: Structs) -> None:
    """Fill in a leaf for each of the pairs that can play this opening."""
    states = game.ways.states
    cursor = Cursor.reached(states, opening)
    points = int(states[Cursor.reached(states, opening[:1]).state]["points"][opening[DEALER]])
    _roll_out(game, opening, (cursor.state, *cursor.offsets, points), leaves)


@kernel
def _roll_out(
    game: Rollouts, opening: IntPair, start: tuple[int, int, int, int], leaves: Structs
) -> None:
    sets, pairs, size = game.ways.sets, game.pairs, 0
    for rest in range(FIRST[3], FIRST[4]):
        hold = sets[rest]["plus"][opening[PONE]] - FIRST[4]
        for pair in range(pairs.starts[hold], pairs.starts[hold + 1]):
            rival: Struct = sets[FIRST[4] + pairs.rivals[pair]]
            if rival.counts[opening[DEALER]]:
                rival_rest = rival.rest[rival.options[opening[DEALER]]] + 0
                leaf: Struct = leaves[size]
                leaf.rests[PONE], leaf.rests[DEALER] = rest - FIRST[3], rival_rest - FIRST[3]
                _fill(game, opening, start, (rest, rival_rest), pairs.weights[pair], leaf)
                size += 1


@step
def _fill(
    game: Rollouts,
    opening: IntPair,
    start: tuple[int, int, int, int],
    hands: IntPair,
    weight: float,
    leaf: Struct,
) -> None:
    """One playout serves every two continuations that agree with all its cards."""
    kind = game.payoffs.kinds[hands[PONE], opening[PONE]]
    rival_kind = game.payoffs.kinds[hands[DEALER], opening[DEALER]]
    filled = 0
    for pone_way in range(N_CONTINUATIONS):
        for dealer_way in range(N_CONTINUATIONS):
            if not filled >> (pone_way * N_CONTINUATIONS + dealer_way) & 1:
                pegs, agreeing = _play(game, start, hands, (pone_way, dealer_way))
                wins = np.float32(weight * win_chance(game.payoffs, pegs, kind, rival_kind))
                served = agreeing[DEALER] * _SPREAD[agreeing[PONE]]
                filled |= served
                for both in range(N_CONTINUATIONS**2):
                    leaf.wins[both] = wins if served >> both & 1 else leaf.wins[both]


@step
def _play(
    game: Rollouts, start: tuple[int, int, int, int], hands: IntPair, chosen: IntPair
) -> tuple[IntPair, IntPair]:
    """By seat: the points pegged, and a bit for each continuation that plays the same cards."""
    ways, index, offsets, pegs = game.ways, start[0], start[1:3], (0, start[3])
    agreeing = (_ANY, _ANY)
    state: Struct = ways.states[index]
    while state.left[state.turn] and not is_won(game.payoffs.needs, pegs):
        seat = state.turn + 0
        cards: Struct = ways.sets[hands[seat]]
        options, slot, action, alike = cards.options[state.fits], 0, GO, _ANY
        if options > 1:
            first: Struct = ways.sets[state.first]
            entry = offsets[seat] + cards.before[state.fits] - first.before[state.fits]
            at = ways.starts[index] + hands[seat]
            balanced = likeliest(game.entries[seat], entry, options)
            slots = (balanced, ways.slots[0, at] + 0, ways.slots[1, at] + 0)
            slot = slots[chosen[seat]]
            alike = (slots[0] == slot) + 2 * (slots[1] == slot) + 4 * (slots[2] == slot)
        if options:
            action, rest = cards.rank[slot] + 0, cards.rest[slot] + 0
            hands = (rest, hands[DEALER]) if seat == PONE else (hands[PONE], rest)
        agreeing = (
            (agreeing[PONE] & alike, agreeing[DEALER])
            if seat == PONE
            else (agreeing[PONE], agreeing[DEALER] & alike)
        )
        gained, skips = pegged(state, action, PONE), ways.skips[index, action]
        pegs = (pegs[PONE] + gained[PONE], pegs[DEALER] + gained[DEALER])
        offsets = (offsets[PONE] + skips[PONE], offsets[DEALER] + skips[DEALER])
        index = state.child[action] + 0
        state = ways.states[index]
    return pegs, agreeing


@kernel
def add_values(leaves: Structs, seat: int, rivals: Chances, values: Chances) -> None:
    """Add pone's wins to the seat's `values`, by the other's reach: both [continuation, rest]."""
    steps = (N_CONTINUATIONS, 1) if seat == PONE else (1, N_CONTINUATIONS)
    for index in range(len(leaves)):
        leaf: Struct = leaves[index]
        own, other = np.uint64(leaf.rests[seat]), np.uint64(leaf.rests[1 - seat])
        for way in range(N_CONTINUATIONS):
            value = np.float32(0)
            for rival in range(N_CONTINUATIONS):
                value += (
                    leaf.wins[np.uint64(way * steps[0] + rival * steps[1])] * rivals[rival, other]
                )
            values[way, own] += value
