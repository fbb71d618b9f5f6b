"""Seeded random deals, and the holds that are kept from them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.deal import Deal
from crib_peg.tables.rank_sets import N_RANKS, Floats, Ints
from crib_peg.tables.worth import DEALT, KEPT, THROWN, Ways, best_share, ways_to_keep

_DECK = N_RANKS * COPIES
HOLD_DIE, STYLE_DIE = HOLD_SIZE, HOLD_SIZE + 1  # the dice before these are for a seat's cards
N_DICE = STYLE_DIE + 1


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
