"""Random deals, and styles playing them out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.game import Deal
from crib_peg.cribbage.play import GO
from crib_peg.inference.choice import (
    NO_STRATEGY,
    SCRATCH,
    Chooser,
    as_lanes,
    in_parts,
    make_chooser,
    split,
)
from crib_peg.inference.styles import Opponent
from crib_peg.tables.jit import kernel, step
from crib_peg.tables.lanes import load, new_rows, only, store, total
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, WIDTHS, Floats, Ints, Record, numbers
from crib_peg.tables.states import NONE, Place, descend
from crib_peg.tables.strategy import Bytes
from crib_peg.tables.worth import DEALT, KEPT, THROWN, Ways, best_share, ways_to_keep

_DECK = N_RANKS * COPIES
HOLD_DIE, STYLE_DIE = HOLD_SIZE, HOLD_SIZE + 1  # the dice before these are for a seat's cards
N_DICE = STYLE_DIE + 1
_ROWS = SCRATCH + WIDTHS[HOLD_SIZE] + N_RANKS * WIDTHS[HOLD_SIZE - 1]


class Deals(NamedTuple):
    """A card here is `rank * 4 + suit`."""

    dealt: Ints  # [deal, seat, 6]
    cut: Ints  # [deal]
    dice: Floats  # [deal, seat, die]: uniform numbers for every choice that a seat leaves to chance

    def ways(self, seat: int) -> Ways:
        return ways_to_keep(*np.divmod(self.dealt[:, seat], COPIES))


class Kept(NamedTuple):
    holds: Ints  # [deal, seat, 4], ascending
    discards: Ints  # [deal, seat, 2]


def shuffle(seed: int, first: int, count: int) -> Deals:
    """Deals from a seed's endless series. Each depends on the seed and its own number alone."""
    width = _DECK + 2 * N_DICE
    generator = np.random.Generator(np.random.PCG64(seed).advance(first * width))
    draws = generator.random((count, width))
    decks = np.argsort(draws[:, :_DECK], axis=1).astype(np.int8)
    dealt = np.sort(decks[:, : 2 * DEALT].reshape(count, 2, DEALT))
    return Deals(dealt, decks[:, 2 * DEALT], draws[:, _DECK:].reshape(count, 2, N_DICE).copy())


def keep_best(deals: Deals, crib: Floats) -> Kept:
    """Both seats keep the hold that is best for points."""
    return keep(deals, [deals.ways(seat).worth(seat, crib) for seat in (PONE, DEALER)])


def keep(deals: Deals, worths: Sequence[Floats]) -> Kept:
    """Each seat keeps the way that is worth most: `worths` is [seat][deal, way]."""
    shares = np.stack([best_share(worth) for worth in worths], axis=1)
    ways = roll(shares, deals.dice[:, :, HOLD_DIE])
    return Kept(*(np.take_along_axis(deals.dealt, each[ways], axis=2) for each in (KEPT, THROWN)))


def as_cards(numbered: Ints, *, suits: bool = True) -> tuple[Card, ...]:
    pairs = (divmod(card, COPIES) for card in numbered.tolist())
    return tuple(Card(rank, suit if suits else None) for rank, suit in pairs)


def deal_for_referee(deals: Deals, kept: Kept, index: int, *, suits: bool = False) -> Deal:
    hands, discards = ([as_cards(seat, suits=suits) for seat in each[index]] for each in kept)
    return Deal.start(hands, discards, *as_cards(deals.cut[index : index + 1], suits=suits))


def roll(chances: Floats, dice: Floats) -> Ints:
    """For each die, an index drawn by the chances along the last axis."""
    bounds = np.cumsum(chances, axis=-1)
    drawn: Ints = (bounds <= dice[..., None] * bounds[..., -1:]).sum(axis=-1)
    return drawn


class StylePlayer:
    """Plays as a model says. One that is a mixture draws a style for each deal."""

    def __init__(
        self, tables: Tables, model: Opponent, seat: int, solved: Bytes | None = None
    ) -> None:
        """`solved` stands in for the seat's shipped strategy."""
        if solved is None:
            solved = tables.strategy.need(seat) if model.may_be_solved else NO_STRATEGY
        self.chooser = make_chooser(tables.states, model.slip, solved)
        self._shares = as_lanes(model.shares)
        self._rows = new_rows(_ROWS)

    def styles(self, dice: Floats) -> Ints:
        """From one seat's dice, for one deal or many."""
        return roll(self._shares, dice[..., STYLE_DIE])

    def card(self, place: Place, held: int, dice: Floats) -> int:
        """The rank that it plays from the rank set `held`."""
        style = int(self.styles(dice))
        return _one_action(self.chooser, place.state, place.spots, held, style, dice, self._rows)


def play_styles(
    pone: StylePlayer, dealer: StylePlayer, holds: Ints, dice: Floats
) -> tuple[Ints, Ints]:
    """Play deals out. Return each card's points with any go, and the card as `seat * 13 + rank`.

    Both are [deal, 8].
    """
    held = numbers(holds // COPIES).astype(np.int64)
    styles = np.stack([pone.styles(dice[:, PONE]), dealer.styles(dice[:, DEALER])], axis=1)
    points, cards = np.zeros((2, len(held), 2 * HOLD_SIZE), np.int8)
    _play_all((pone.chooser, dealer.chooser), held, styles, dice, new_rows(_ROWS), points, cards)
    return points, cards


def seat_totals(points: Ints, cards: Ints) -> Ints:
    """From `play_styles` to [deal, card, seat]: the points so far, after each card."""
    by_seat = (cards // N_RANKS)[..., None] == (PONE, DEALER)
    return np.cumsum(points[..., None] * by_seat, axis=1, dtype=np.int8)


@kernel
def _play_all(
    choosers: tuple[Chooser, Chooser],
    held: Ints,
    styles: Ints,
    dice: Floats,
    rows: Floats,
    points: Ints,
    cards: Ints,
) -> None:
    states, sets = choosers[PONE].states, choosers[PONE].sets
    for deal in range(len(held)):
        index, spots, played = len(states) - 1, (0, 0), 0
        state: Record = states[index]
        while state.left[state.turn]:
            seat = int(state.turn)
            hand, style = held[deal, seat], styles[deal, seat]
            slot = _draw(choosers[seat], state, spots[seat], hand, style, dice[deal, seat], rows)
            action = GO if slot == NONE else sets[hand]["rank"][slot]
            if slot != NONE:
                held[deal, seat] = sets[hand]["rest"][slot]
                cards[deal, played] = seat * N_RANKS + action
                played += 1
            points[deal, played - 1] += abs(state.points[action])
            index, pone_spot, dealer_spot = descend(states, index, spots, action)
            state, spots = states[index], (pone_spot, dealer_spot)


@kernel
def _one_action(
    chooser: Chooser,
    index: int,
    spots: tuple[int, int],
    held: int,
    style: int,
    dice: Floats,
    rows: Floats,
) -> int:
    state: Record = chooser.states[index]
    slot = _draw(chooser, state, spots[state.turn], held, style, dice, rows)
    return GO if slot == NONE else int(chooser.sets[held].rank[slot])


@step
def _draw(
    chooser: Chooser, state: Record, spot: int, held: int, style: int, dice: Floats, rows: Floats
) -> int:
    """The slot of the card that a style plays from this hand, or NONE for a go."""
    cards: Record = chooser.sets[held]
    size, options = state.left[state.turn], int(cards.options[state.fits])
    if options < 2:
        return options - 1
    target = SCRATCH + WIDTHS[size]
    store(rows, SCRATCH + held - FIRST[size], only(style, 1))
    split(chooser, state, spot, rows, SCRATCH, target, (held, held + 1))
    die = dice[HOLD_SIZE - size]
    for slot in range(options - 1):
        die -= total(load(rows, target + in_parts(cards, slot, WIDTHS[size - 1]) - FIRST[size - 1]))
        if die < 0:
            return slot
    return options - 1
