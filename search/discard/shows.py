"""The three shows that follow each way to split six cards, for every cut at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import HOLD_SIZE, PONE, Card, Cards
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.prior import unseen
from crib_peg.inference.shows import (
    COUNTS_TO,
    crib_distributions,
    own_distributions,
    their_distributions,
)
from crib_peg.search.discard.outlook import show_moves
from crib_peg.search.hold_estimates import deals_at
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, Floats, set_number


class Split(NamedTuple):
    kept: Cards
    thrown: Cards


class HandCounts(NamedTuple):
    least: int
    most: int
    by_cut: dict[int, float]  # the mean, for each rank that can be cut


class Shows:
    """`mine` and `crib` are [split, cut, points], for the ranks that can be cut."""

    def __init__(
        self, tables: Tables, splits: Sequence[Split], seat: int, start: IntPair | None, model: str
    ) -> None:
        """`model` is how the opponent keeps."""
        self._seat, self._known = seat, splits[0].kept + splits[0].thrown
        deck = unseen(self._known)
        ranks = np.flatnonzero(deck)
        self.cuts = tuple(map(Card, ranks.tolist()))
        self.chances = deck[ranks] / deck.sum()
        self._show = tables.outlooks.show[:, ranks]

        holds, discards = deals_at(tables, 1 - seat, start, model, self._known).by_cut()
        self._their_holds = holds[:, ranks]

        kept, thrown = zip(*splits, strict=True)
        mine = [set_number(card.rank for card in cards) - FIRST[HOLD_SIZE] for cards in kept]
        self.mine = own_distributions(kept, self._show[mine], self.cuts, self._known)
        self.crib = crib_distributions(self._show, thrown, discards[ranks], self.cuts, self._known)

    def mean(self, show: Floats) -> Floats:
        """[split]: the mean points of `mine` or `crib`."""
        means: Floats = show @ np.arange(COUNTS_TO) @ self.chances
        return means

    @cached_property
    def counts(self) -> list[HandCounts]:
        """Of each split's hand."""
        ranks, counts = [cut.rank for cut in self.cuts], []
        for chances in self.mine:
            possible = np.flatnonzero(chances.max(axis=0) > 1e-12).tolist()
            means = (chances @ np.arange(COUNTS_TO)).tolist()
            counts.append(
                HandCounts(possible[0], possible[-1], dict(zip(ranks, means, strict=True)))
            )
        return counts

    @cached_property
    def by_seat(self) -> tuple[Floats, Floats]:
        """[split, cut, points]: pone's hand, and the dealer's hand and crib together."""
        theirs = their_distributions(self._their_holds, self._show.T, self.cuts, self._known)
        theirs = np.broadcast_to(theirs, self.mine.shape)
        pone, dealer = (self.mine, theirs) if self._seat == PONE else (theirs, self.mine)
        return pone, np.einsum("scb,scba->sca", dealer, show_moves(self.crib, COUNTS_TO))
