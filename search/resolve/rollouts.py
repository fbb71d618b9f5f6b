"""The leaves of a cut-off tree: sampled pairs of holds, played out by each two continuations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.search.cfr.passes import ordered_ways
from crib_peg.search.cfr.payoffs import Payoffs, win_chance
from crib_peg.search.leaves import is_won
from crib_peg.search.resolve.continuations import (
    DEFENSIVE,
    N_CONTINUATIONS,
    OFFENSIVE,
    Continuations,
    likeliest,
    lopsided_slot,
)
from crib_peg.tables.holds import HOLD_COUNTS, Chances
from crib_peg.tables.kernels.integers import as_int
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.rank_sets import FIRST, N_HOLDS, N_RANKS, Floats, Ints, Struct, Structs
from crib_peg.tables.states import Cursor, hand_offset, pegged
from crib_peg.tables.strategy import Bytes

LEAF = np.dtype(
    [
        ("rests", "i2", 2),  # by seat: the three cards left, as a rank set less FIRST[3]
        ("weight", "f4"),  # the pair's
        # Pone's chance times the pair's weight: [pone's continuation, the dealer's], flattened.
        ("wins", "f4", N_CONTINUATIONS**2),
    ]
)
_GOLDEN = (5**0.5 - 1) / 2  # its multiples fill the unit interval evenly
_EVERY_CONTINUATION = 2**N_CONTINUATIONS - 1  # a set of continuations has a bit for each


def _first_column(continuations: int) -> int:
    """For a set of pone's continuations, a bit for the first cell of each one's row of `wins`."""
    cells = 0
    for continuation in range(N_CONTINUATIONS):
        if continuations & (1 << continuation):
            cells += 1 << (continuation * N_CONTINUATIONS)
    return cells


_FIRST_COLUMN = tuple(_first_column(each) for each in range(_EVERY_CONTINUATION + 1))


class Pairs(NamedTuple):
    """Pone's hold `h` is paired with the dealer's `rivals[starts[h] : starts[h + 1]]`."""

    starts: Ints
    rivals: Ints
    weights: Floats


class Focus(NamedTuple):
    """The holds that an answer turns on, which therefore get more of the pairs."""

    seat: int  # of the player who is asking
    hold: int  # theirs
    shown: tuple[int, ...] = ()  # the ranks that the other has played, lowest first


class _Sampling(NamedTuple):
    shares: Floats  # [seat, hold]: a pair is taken with the product of its two, up to 1
    reaches: Floats  # [seat, hold]
    phases: Floats  # [hold]: where pone's hold starts, between one pair and the next
    order: Ints  # of the dealer's holds
    counts: Ints  # [hold, rank]
    deck: Ints  # [rank]


def sample_pairs(
    reaches: Sequence[Floats],
    deck: Ints,
    order: Ints,
    size: int,
    focus: Focus | None,
    extra: int = 0,
) -> Pairs:
    """Up to about `size` pairs, evenly spaced along `order`, with weights that leave no bias.

    Likelier holds get more of them. The asker's own hold gets every rival, and the holds that the
    other may still have get `extra` pairs among them.
    """
    shares = np.sqrt(np.array(reaches) * ordered_ways(deck))
    shares *= size**0.5 / shares.sum(axis=1, keepdims=True)
    if focus is not None:
        _add_focus(shares, focus, extra)
    phases = np.argsort(order).astype(float) * _GOLDEN % 1
    room = size + extra + 4 * N_HOLDS
    pairs = Pairs(np.zeros(N_HOLDS + 1, np.int64), np.zeros(room, np.int16), np.zeros(room))
    _sample(_Sampling(shares, np.array(reaches), phases, order, HOLD_COUNTS, deck), pairs)
    return pairs


def _add_focus(shares: Floats, focus: Focus, extra: int) -> None:
    own, other = shares[focus.seat], shares[1 - focus.seat]
    shown = np.bincount(np.array(focus.shown, int), minlength=N_RANKS)
    possible = (shown <= HOLD_COUNTS).all(axis=1) & (other > 0)
    if possible.sum() * np.count_nonzero(own) <= extra:
        other[possible] = np.inf
    else:
        other[possible] *= 1 + extra / (other[possible].sum() * own.sum())
    if own[focus.hold] > 0:
        own[focus.hold] = np.inf


@kernel
def _sample(sampling: _Sampling, pairs: Pairs) -> None:
    """Systematic sampling: take a pair whenever the chances so far pass a whole number."""
    shares, reaches, phases, order, counts, deck = sampling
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
                    if weight > 0:
                        size += 1
        pairs.starts[hold + 1] = size


class Rollouts(NamedTuple):
    continuations: Continuations
    payoffs: Payoffs  # pone's
    entries: tuple[Bytes, Bytes]  # the shipped strategy
    pairs: Pairs


class _Start(NamedTuple):
    """Where play stands after an opening."""

    opening: IntPair  # the lead and the reply
    state: int
    offsets: IntPair
    reply_points: int


def roll_out(game: Rollouts, opening: IntPair, leaves: Structs) -> None:
    """Fill in a leaf for each of the pairs that can play this opening."""
    states = game.continuations.states
    lead, reply = opening
    after_lead = Cursor.reached(states, [lead])
    after_reply = after_lead.after(states, reply)
    points = int(states[after_lead.state]["points"][reply])
    _roll_out(game, _Start(opening, after_reply.state, after_reply.offsets, points), leaves)


@kernel
def _roll_out(game: Rollouts, start: _Start, leaves: Structs) -> None:
    sets, pairs, size = game.continuations.sets, game.pairs, 0
    lead, reply = start.opening
    for rest in range(FIRST[3], FIRST[4]):
        hold = sets[rest]["plus"][lead] - FIRST[4]
        for pair in range(pairs.starts[hold], pairs.starts[hold + 1]):
            rival: Struct = sets[FIRST[4] + pairs.rivals[pair]]
            if rival.counts[reply]:
                reply_slot = rival.options[reply]  # the number of its ranks below the reply
                rival_rest = as_int(rival.rest[reply_slot])
                leaf: Struct = leaves[size]
                leaf.rests[PONE], leaf.rests[DEALER] = rest - FIRST[3], rival_rest - FIRST[3]
                _fill(game, start, (rest, rival_rest), pairs.weights[pair], leaf)
                size += 1


@step
def _fill(game: Rollouts, start: _Start, hands: IntPair, weight: float, leaf: Struct) -> None:
    """Fill in `leaf.wins`. One playout serves all the continuations that agree with its cards."""
    kind = game.payoffs.kinds[hands[PONE], start.opening[PONE]]
    rival_kind = game.payoffs.kinds[hands[DEALER], start.opening[DEALER]]
    leaf.weight = weight
    filled = 0  # a bit for each cell
    for pone_choice in range(N_CONTINUATIONS):
        for dealer_choice in range(N_CONTINUATIONS):
            if _has_bit(filled, pone_choice * N_CONTINUATIONS + dealer_choice):
                continue
            pegs, agreeing = _play(game, start, hands, (pone_choice, dealer_choice))
            wins = np.float32(weight * win_chance(game.payoffs, pegs, kind, rival_kind))
            # The product copies the dealer's bits into each of pone's rows.
            served = agreeing[DEALER] * _FIRST_COLUMN[agreeing[PONE]]
            filled |= served
            for cell in range(N_CONTINUATIONS**2):
                leaf.wins[cell] = wins if _has_bit(served, cell) else leaf.wins[cell]


@step
def _has_bit(bits: int, place: int) -> bool:
    return (bits >> place) & 1 == 1


@step
def _play(
    game: Rollouts, start: _Start, hands: IntPair, chosen: IntPair
) -> tuple[IntPair, IntPair]:
    """By seat: the points pegged, and the set of continuations that play the same cards."""
    table = game.continuations
    index, offsets, pegs = start.state, start.offsets, (0, start.reply_points)
    pone_agreeing = dealer_agreeing = _EVERY_CONTINUATION
    state: Struct = table.states[index]
    while state.left[state.turn] and not is_won(game.payoffs.needs, pegs):
        seat = as_int(state.turn)
        hand = hands[seat]
        cards: Struct = table.sets[hand]
        options = cards.options[state.fits]
        slot, action, agreeing = 0, GO, _EVERY_CONTINUATION
        if options > 1:
            entry = hand_offset(table.sets, state, hand, offsets[seat])
            slots = (
                likeliest(game.entries[seat], entry, options),
                lopsided_slot(table, OFFENSIVE, index, hand),
                lopsided_slot(table, DEFENSIVE, index, hand),
            )
            slot = slots[chosen[seat]]
            agreeing = _continuations_playing(slots, slot)
        if options:
            action, hand = as_int(cards.rank[slot]), as_int(cards.rest[slot])
        if seat == PONE:
            hands = (hand, hands[DEALER])
            pone_agreeing &= agreeing
        else:
            hands = (hands[PONE], hand)
            dealer_agreeing &= agreeing
        gained, increments = pegged(state, action, PONE), table.increments[index, action]
        pegs = (pegs[PONE] + gained[PONE], pegs[DEALER] + gained[DEALER])
        offsets = (offsets[PONE] + increments[PONE], offsets[DEALER] + increments[DEALER])
        index = as_int(state.child[action])
        state = table.states[index]
    return pegs, (pone_agreeing, dealer_agreeing)


@step
def _continuations_playing(slots: tuple[int, int, int], slot: int) -> int:
    """The set of the continuations that play this slot, from the slot of each."""
    bits = 0
    for continuation in range(N_CONTINUATIONS):
        if slots[continuation] == slot:
            bits |= 1 << continuation
    return bits


@kernel
def add_values(leaves: Structs, seat: int, rivals: Chances, values: Chances) -> None:
    """Add pone's wins to the seat's `values`, by the other's reach: both [continuation, rest].

    `values` has one more row, for the weight of all those wins and losses.
    """
    own_stride, other_stride = (N_CONTINUATIONS, 1) if seat == PONE else (1, N_CONTINUATIONS)
    for index in range(len(leaves)):
        leaf: Struct = leaves[index]
        own_rest, other_rest = np.uint64(leaf.rests[seat]), np.uint64(leaf.rests[1 - seat])
        for own in range(N_CONTINUATIONS):
            value = np.float32(0)
            for other in range(N_CONTINUATIONS):
                cell = np.uint64(own * own_stride + other * other_stride)
                value += leaf.wins[cell] * rivals[other, other_rest]
            values[own, own_rest] += value
        reach = np.float32(0)
        for other in range(N_CONTINUATIONS):
            reach += rivals[other, other_rest]
        values[N_CONTINUATIONS, own_rest] += leaf.weight * reach
