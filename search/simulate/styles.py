"""Styles playing deals out, by the dice that came with each deal."""

import numpy as np

from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, PONE
from crib_peg.cribbage.play import GO
from crib_peg.inference.policy import (
    NO_STRATEGY,
    SCRATCH,
    Policy,
    as_lanes,
    in_parts,
    make_policy,
    split,
)
from crib_peg.inference.styles import Opponent
from crib_peg.search.simulate.dealing import STYLE_DIE, roll
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.kernels.lanes import load, new_rows, only, store, total
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Struct, set_numbers
from crib_peg.tables.states import NONE, Cursor, descend
from crib_peg.tables.strategy import Bytes

_ROWS = SCRATCH + WIDTHS[HOLD_SIZE] + N_RANKS * WIDTHS[HOLD_SIZE - 1]


class StyleSampler:
    """Plays as a model says. One that is a mixture draws a style for each deal."""

    def __init__(
        self, tables: Tables, model: Opponent, seat: int, solved: Bytes | None = None
    ) -> None:
        """`solved` stands in for the seat's shipped strategy."""
        if solved is None:
            solved = tables.strategy.need(seat) if model.may_be_solved else NO_STRATEGY
        self.policy = make_policy(tables.states, model.slip, solved)
        self._shares = as_lanes(model.shares)
        self._rows = new_rows(_ROWS)

    def styles(self, dice: Floats) -> Ints:
        """From one seat's dice, for one deal or many."""
        return roll(self._shares, dice[..., STYLE_DIE])

    def card(self, cursor: Cursor, held: int, dice: Floats) -> int:
        """The rank that it plays from the rank set `held`."""
        style = int(self.styles(dice))
        return _one_action(self.policy, cursor.state, cursor.offsets, held, style, dice, self._rows)


def play_styles(
    pone: StyleSampler, dealer: StyleSampler, holds: Ints, dice: Floats
) -> tuple[Ints, Ints]:
    """Play deals out. Return each card's points with any go, and the card as `seat * 13 + rank`.

    Both are [deal, 8].
    """
    held = set_numbers(holds // COPIES).astype(np.int64)
    styles = np.stack([pone.styles(dice[:, PONE]), dealer.styles(dice[:, DEALER])], axis=1)
    points, cards = np.zeros((2, len(held), 2 * HOLD_SIZE), np.int8)
    _play_all((pone.policy, dealer.policy), held, styles, dice, new_rows(_ROWS), points, cards)
    return points, cards


def seat_totals(points: Ints, cards: Ints) -> Ints:
    """From `play_styles` to [deal, card, seat]: the points so far, after each card."""
    by_seat = (cards // N_RANKS)[..., None] == (PONE, DEALER)
    return np.cumsum(points[..., None] * by_seat, axis=1, dtype=np.int8)


@kernel
def _play_all(
    policies: tuple[Policy, Policy],
    held: Ints,
    styles: Ints,
    dice: Floats,
    rows: Floats,
    points: Ints,
    cards: Ints,
) -> None:
    states, sets = policies[PONE].states, policies[PONE].sets
    for deal in range(len(held)):
        index, offsets, played = len(states) - 1, (0, 0), 0
        state: Struct = states[index]
        while state.left[state.turn]:
            seat = int(state.turn)
            hand, style = held[deal, seat], styles[deal, seat]
            slot = _draw(policies[seat], state, offsets[seat], hand, style, dice[deal, seat], rows)
            action = GO if slot == NONE else sets[hand]["rank"][slot]
            if slot != NONE:
                held[deal, seat] = sets[hand]["rest"][slot]
                cards[deal, played] = seat * N_RANKS + action
                played += 1
            points[deal, played - 1] += abs(state.points[action])
            index, pone_spot, dealer_spot = descend(states, index, offsets, action)
            state, offsets = states[index], (pone_spot, dealer_spot)


@kernel
def _one_action(
    policy: Policy,
    index: int,
    offsets: tuple[int, int],
    held: int,
    style: int,
    dice: Floats,
    rows: Floats,
) -> int:
    state: Struct = policy.states[index]
    slot = _draw(policy, state, offsets[state.turn], held, style, dice, rows)
    return GO if slot == NONE else int(policy.sets[held].rank[slot])


@step
def _draw(
    policy: Policy, state: Struct, offset: int, held: int, style: int, dice: Floats, rows: Floats
) -> int:
    """The slot of the card that a style plays from this hand, or NONE for a go."""
    cards: Struct = policy.sets[held]
    size, options = state.left[state.turn], int(cards.options[state.fits])
    if options < 2:
        return options - 1
    target = SCRATCH + WIDTHS[size]
    store(rows, SCRATCH + held - FIRST[size], only(style, 1))
    split(policy, state, offset, rows, SCRATCH, target, (held, held + 1))
    die = dice[HOLD_SIZE - size]
    for slot in range(options - 1):
        die -= total(load(rows, target + in_parts(cards, slot, WIDTHS[size - 1]) - FIRST[size - 1]))
        if die < 0:
            return slot
    return options - 1
