"""What follows each split of six cards: its pegging, the three shows, and the game's result."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from crib_peg.cribbage.board import GAME
from crib_peg.cribbage.cards import DEALER, HOLD_SIZE, PONE, Card, Cards
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.prior import unseen
from crib_peg.inference.shows import (
    COUNTS_TO,
    certain_discard,
    crib_distributions,
    own_distributions,
    their_distributions,
)
from crib_peg.search.hold_estimates import deals_at
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import FIRST, Floats, Ints, set_number
from crib_peg.tables.wins import PEGS, Outlooks, WinTable, for_the_other

_TOTALS = np.indices((PEGS, PEGS)).reshape(2, -1).T  # [cell, mine or theirs]
_NEWTON_STEPS = 12
_RIDGE = 0.01 * np.eye(2)  # keeps each of those steps short


class Outs(NamedTuple):
    """The chances that this deal ends the game, in each way. Heels counts as pegging."""

    i_peg: float
    they_peg: float
    i_count: float
    they_count: float


class Outlook(NamedTuple):
    """Both arrays are [hold, my pegs, their pegs], and mean what they do in `Outlooks`."""

    pegs: Floats
    first: Floats

    @classmethod
    def stored(cls, outlooks: Outlooks, seat: int, holds: Ints) -> "Outlook":
        shape = (len(holds), PEGS, PEGS)
        pegs, first = outlooks.pegs[seat, holds], outlooks.first[seat, holds]
        return cls(pegs.reshape(shape), first.reshape(shape))

    def means(self) -> Floats:
        """[hold, mine or theirs]."""
        return self.pegs.reshape(len(self.pegs), -1) @ _TOTALS

    def with_means(self, means: Floats) -> "Outlook":
        """The nearest outlook, by relative entropy, whose mean pegs are [hold, mine or theirs]."""
        stored = self.pegs.reshape(len(means), -1)
        chances, tilt = stored, np.zeros(means.shape)
        for _ in range(_NEWTON_STEPS):
            found = chances @ _TOTALS
            deviations = _TOTALS - found[:, None]
            covariance = np.einsum("hc,hci,hcj->hij", chances, deviations, deviations)
            tilt += np.linalg.solve(covariance + _RIDGE, (means - found)[..., None])[..., 0]
            chances = stored * np.exp(tilt @ _TOTALS.T)
            chances /= chances.sum(axis=1, keepdims=True)
        pegs = chances.reshape(self.pegs.shape)

        # Where both players pass their totals, I get there first as often as before.
        only_me, both = _who_passes(self.pegs)
        my_share = ((self.first - only_me) / both.clip(min=1e-12)).clip(0, 1)
        only_me, both = _who_passes(pegs)
        return Outlook(pegs, only_me + my_share * both)


def _neither_passes(pegs: Floats) -> Floats:
    """[hold, a, b]: the chance that I peg at most a, and they at most b."""
    return pegs.cumsum(axis=1).cumsum(axis=2)


def _who_passes(pegs: Floats) -> tuple[Floats, Floats]:
    """[hold, a, b]: the chance that I pass a and they do not pass b, and that we both pass."""
    neither = _neither_passes(pegs)
    only_me = neither[:, -1:, :] - neither
    i_pass = 1 - neither[:, :, -1:]
    return only_me, i_pass - only_me


def deal_results(
    wins: WinTable,
    seat: int,
    scores: IntPair,
    outlook: Outlook,
    shows: tuple[Floats, Floats],
    cut_chances: Floats,
) -> Floats:
    """[hold, figure] for this seat, from the board after heels: the three results, then `Outs`.

    `shows` is each seat's [hold, cut, points]: the distribution of pone's hand, and of the dealer's
    hand and crib together.
    """
    needs = (GAME - scores[PONE], GAME - scores[DEALER])
    sides = [PEGS + show.shape[-1] for show in shows]
    gains = np.zeros((len(outlook.pegs), *sides))  # [hold, pone's points, the dealer's]
    if needs[DEALER] <= 0:  # heels has won the game
        gains[:, 0, 0] = 1
        pegged_out = _out(gains, needs)
    else:
        if min(needs) < PEGS:
            _add_peg_outs(gains, seat, needs, outlook)
        pegged_out = _out(gains, needs)
        pegs = outlook.pegs if seat == PONE else outlook.pegs.swapaxes(1, 2)
        weighted = (shows[PONE] * cut_chances[:, None], shows[DEALER])
        _add_shows(gains, needs, pegs[:, : needs[PONE], : needs[DEALER]], weighted)
    pone, dealer = (np.minimum(scores[s] + np.arange(sides[s]), GAME) for s in (PONE, DEALER))
    # Pone deals next, so the table has pone's results.
    results: Floats = gains.reshape(len(gains), -1) @ wins[pone[:, None], dealer].reshape(-1, 3)
    counted_out = _out(gains, needs) - pegged_out
    if seat == DEALER:
        results = for_the_other(results)
        pegged_out, counted_out = pegged_out[:, ::-1], counted_out[:, ::-1]
    return np.hstack([results, pegged_out, counted_out])


def _out(gains: Floats, needs: IntPair) -> Floats:
    """[hold, seat]: the chance that it has reached 121. Both never do."""
    pone, dealer = gains[:, needs[PONE] :], gains[:, :, max(needs[DEALER], 0) :]
    return np.stack([pone.sum(axis=(1, 2)), dealer.sum(axis=(1, 2))], axis=1)


def _add_peg_outs(gains: Floats, seat: int, needs: IntPair, outlook: Outlook) -> None:
    """The games that end in the play, by what the loser has then pegged."""
    by_me = gains if seat == PONE else gains.swapaxes(1, 2)  # a view: [hold, mine, theirs]
    my_need, their_need = needs[seat], needs[1 - seat]
    i_am_first = outlook.first.copy()
    i_am_first[:, :, -1] = _who_passes(outlook.pegs)[0][:, :, -1]  # nobody passes the last total
    they_are_first = 1 - _neither_passes(outlook.pegs) - i_am_first
    if my_need < PEGS:
        theirs = np.diff(i_am_first[:, my_need - 1, :their_need], prepend=0)
        by_me[:, my_need, : theirs.shape[1]] += theirs
    if their_need < PEGS:
        mine = np.diff(they_are_first[:, :my_need, their_need - 1], prepend=0)
        by_me[:, : mine.shape[1], their_need] += mine


def _add_shows(gains: Floats, needs: IntPair, pegs: Floats, shows: tuple[Floats, Floats]) -> None:
    """The games that reach the show. `pegs` is [hold, pone's, the dealer's]."""
    holds, pone_totals, dealer_totals = pegs.shape
    # [hold, cut, the dealer's pegs, pone's points once pone has counted]
    after_pone = pegs.swapaxes(1, 2)[:, None] @ _show_moves(shows[PONE], pone_totals).copy()
    out, end = needs[PONE], after_pone.shape[-1]
    gains[:, out:end, :dealer_totals] += after_pone[..., out:].sum(axis=1).swapaxes(1, 2)
    # One product sums over both the cut and the dealer's pegs.
    going_on = after_pone.reshape(holds, -1, end)[..., :out].swapaxes(1, 2)
    moves = _show_moves(shows[DEALER], dealer_totals)
    after_both = going_on @ moves.reshape(holds, -1, moves.shape[-1])
    gains[:, : after_both.shape[1], : after_both.shape[2]] += after_both


def _show_moves(show: Floats, totals: int) -> Floats:
    """From [..., points] to [..., points before that show, points after it], as a view."""
    *leading, points = show.shape
    padded = np.zeros((*leading, points + 2 * (totals - 1)))
    padded[..., totals - 1 : totals - 1 + points] = show
    return sliding_window_view(padded, points + totals - 1, axis=-1)[..., ::-1, :]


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
        self.crib = np.array([self._crib(tables, dead, discards[ranks]) for dead in thrown])

    def _crib(self, tables: Tables, dead: Cards, theirs: Floats) -> Floats:
        discards = (certain_discard(dead), theirs)
        return crib_distributions(tables.outlooks.show, self.cuts, discards, dead, self._known)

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
        return pone, np.einsum("scb,scba->sca", dealer, _show_moves(self.crib, COUNTS_TO))
