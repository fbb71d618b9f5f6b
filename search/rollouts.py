"""The leaves of a cut-off tree: sampled pairs of holds, played out by each two continuations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO, Pair
from crib_peg.search.continuations import N_CONTINUATIONS, Continuations, likeliest
from crib_peg.search.passes import ordered_ways
from crib_peg.search.payoffs import Payoffs, is_won, win_chance
from crib_peg.tables.holds import HOLD_COUNTS, Chances
from crib_peg.tables.jit import kernel, step
from crib_peg.tables.rank_sets import FIRST, N_HOLDS, N_RANKS, Floats, Ints, Record, Records
from crib_peg.tables.states import Place, pegged
from crib_peg.tables.strategy import Bytes

LEAF = np.dtype(
    [
        ("rests", "i2", 2),  # by seat: the three cards left, from 0
        ("wins", "f4", (N_CONTINUATIONS, N_CONTINUATIONS)),  # pone's, times the pair's weight
    ]
)
_GOLDEN = (5**0.5 - 1) / 2
_ANY = 2**N_CONTINUATIONS - 1  # a bit for each continuation


class Pairs(NamedTuple):
    """Pone's hold `h` is paired with the dealer's `rivals[starts[h] : starts[h + 1]]`."""

    starts: Ints
    rivals: Ints
    weights: Floats


def sample_pairs(
    reaches: Sequence[Floats], deck: Ints, order: Ints, size: int, focus: Pair | None
) -> Pairs:
    """Up to about `size` pairs, evenly spaced along `order`, with weights that leave no bias.

    Likelier holds get more of them, and the `focus`, a seat and its hold, gets every rival.
    """
    shares = np.sqrt(np.array(reaches) * ordered_ways(deck))
    shares *= size**0.5 / shares.sum(axis=1, keepdims=True)
    if focus is not None and shares[focus] > 0:
        shares[focus] = np.inf
    offsets = np.argsort(order).astype(float) * _GOLDEN % 1
    room = size + 4 * N_HOLDS
    pairs = Pairs(np.zeros(N_HOLDS + 1, np.int64), np.zeros(room, np.int16), np.zeros(room))
    _sample(shares, np.array(reaches), offsets, order, HOLD_COUNTS, deck, pairs)
    return pairs


@kernel
def _sample(
    shares: Floats,
    reaches: Floats,
    offsets: Floats,
    order: Ints,
    counts: Ints,
    deck: Ints,
    pairs: Pairs,
) -> None:
    size = 0
    for hold in range(N_HOLDS):
        due = offsets[hold]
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


def roll_out(game: Rollouts, opening: Pair, count: int) -> Records:
    """The leaves after an opening, which `count` of the pairs can play."""
    states = game.ways.states
    place, leaves = Place.reached(states, opening), np.zeros(count, LEAF)
    points = int(states[Place.reached(states, opening[:1]).state]["points"][opening[DEALER]])
    _roll_out(game, opening, (place.state, *place.spots, points), leaves)
    return leaves


@kernel
def _roll_out(
    game: Rollouts, opening: Pair, start: tuple[int, int, int, int], leaves: Records
) -> None:
    sets, pairs, size = game.ways.sets, game.pairs, 0
    for rest in range(FIRST[3], FIRST[4]):
        hold = sets[rest]["plus"][opening[PONE]] - FIRST[4]
        for pair in range(pairs.starts[hold], pairs.starts[hold + 1]):
            rival: Record = sets[FIRST[4] + pairs.rivals[pair]]
            if rival.counts[opening[DEALER]]:
                rival_rest = rival.rest[rival.options[opening[DEALER]]] + 0
                leaf: Record = leaves[size]
                leaf.rests[PONE], leaf.rests[DEALER] = rest - FIRST[3], rival_rest - FIRST[3]
                _fill(game, opening, start, (rest, rival_rest), pairs.weights[pair], leaf)
                size += 1


@step
def _fill(
    game: Rollouts,
    opening: Pair,
    start: tuple[int, int, int, int],
    hands: Pair,
    weight: float,
    leaf: Record,
) -> None:
    """One playout serves every two continuations that agree with all its cards."""
    kind = game.payoffs.kinds[hands[PONE], opening[PONE]]
    rival_kind = game.payoffs.kinds[hands[DEALER], opening[DEALER]]
    filled = 0
    for both in range(N_CONTINUATIONS**2):
        if not filled >> both & 1:
            pegs, agreeing = _play(game, start, hands, divmod(both, N_CONTINUATIONS))
            wins = weight * win_chance(game.payoffs, pegs, kind, rival_kind)
            for pone in range(N_CONTINUATIONS):
                for dealer in range(N_CONTINUATIONS):
                    if agreeing[PONE] >> pone & agreeing[DEALER] >> dealer & 1:
                        leaf.wins[pone, dealer] = wins
                        filled |= 1 << (pone * N_CONTINUATIONS + dealer)


@step
def _play(
    game: Rollouts, start: tuple[int, int, int, int], hands: Pair, chosen: Pair
) -> tuple[Pair, Pair]:
    """By seat: the points pegged, and a bit for each continuation that plays the same cards."""
    ways, index, spots, pegs = game.ways, start[0], start[1:3], (0, start[3])
    agreeing = (_ANY, _ANY)
    state: Record = ways.states[index]
    while state.left[state.turn] and not is_won(game.payoffs.needs, pegs):
        seat = state.turn + 0
        cards: Record = ways.sets[hands[seat]]
        options, slot, action, alike = cards.options[state.fits], 0, GO, _ANY
        if options > 1:
            first: Record = ways.sets[state.first]
            entry = spots[seat] + cards.before[state.fits] - first.before[state.fits]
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
        spots = (spots[PONE] + skips[PONE], spots[DEALER] + skips[DEALER])
        index = state.child[action] + 0
        state = ways.states[index]
    return pegs, agreeing


@kernel
def add_values(leaves: Records, seat: int, rivals: Chances, values: Chances) -> None:
    """Add pone's wins to the seat's `values`, by the other's reach: both [continuation, rest]."""
    for index in range(len(leaves)):
        leaf: Record = leaves[index]
        own, other = np.uint64(leaf.rests[seat]), np.uint64(leaf.rests[1 - seat])
        for way in range(N_CONTINUATIONS):
            value = np.float32(0)
            for rival in range(N_CONTINUATIONS):
                wins = leaf.wins[way, rival] if seat == PONE else leaf.wins[rival, way]
                value += wins * rivals[rival, other]
            values[way, own] += value
