"""How likely each hold is from the cards alone, before any choice in the play is weighed."""

from collections.abc import Sequence

import numpy as np

from crib_peg.cribbage.cards import COPIES, Card
from crib_peg.tables.holds import CAN_FLUSH, DEALT_FLUSH, FULL_DECK, Chances, hold_ways, weigh
from crib_peg.tables.rank_sets import HOLDS, N_RANKS, SETS, Floats, Ints

_RANKS_HELD = SETS["rank"][HOLDS].T.astype(np.intp, order="C")  # [slot, hold]


def unseen(known: Sequence[Card]) -> Ints:
    """The copies of each rank that are not among these cards."""
    return FULL_DECK - np.bincount([card.rank for card in known], minlength=N_RANKS)


def suit_chances(known: Sequence[Card], theirs: Sequence[Card]) -> Floats:
    """[rank, suit]: the chance that a card of theirs has that suit, if suits fall at random."""
    free = np.ones((N_RANKS, COPIES))
    for card in known:
        if card.suit is not None:
            free[card.rank, card.suit] = 0
    for card in theirs:
        if card.suit is not None:
            free[card.rank] = 0
            free[card.rank, card.suit] = 1
    chances: Floats = free / free.sum(axis=1, keepdims=True).clip(min=1)
    return chances


def dealt_flush(known: Sequence[Card], theirs: Sequence[Card]) -> Floats:
    """[hold, suit]: the chance that their hold was dealt all in that suit, given the suits seen."""
    by_card = suit_chances(known, theirs).take(_RANKS_HELD, axis=0)
    chances: Floats = np.where(CAN_FLUSH[:, None], by_card.prod(axis=0), 0.0)
    return chances


def hold_prior(keep: Chances | None, known: Sequence[Card], theirs: Sequence[Card]) -> Floats:
    """[PLAIN or FLUSH, hold]: weights for a player who was not dealt `known`, and played `theirs`.

    `keep` is their seat's hold table, or None if any four cards are as likely.
    """
    deck = unseen(known)
    flush = DEALT_FLUSH
    if any(card.suit is not None for card in (*known, *theirs)):
        flush = dealt_flush(known, theirs).sum(axis=1)
    if keep is None:
        return hold_ways(deck) * np.array([1 - flush, flush])
    return weigh(keep, deck, flush)
