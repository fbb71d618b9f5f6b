"""A deal that may end the game, as both players know it: the score, the cut and both ranges."""

import numpy as np

from crib_peg.cribbage.board import heels_points
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.prior import hold_prior, unseen
from crib_peg.inference.shows import crib_distribution, crib_nobs, extra_chances
from crib_peg.search.endgame.payoffs import (
    Payoffs,
    make_payoffs,
    shows_before_the_cut,
    shows_with_cut,
)
from crib_peg.search.hold_estimates import keep_chances, typical_shows
from crib_peg.search.leaves import Finish
from crib_peg.tables.holds import ANY_HOLD, FLUSH, PLAIN, Chances, flush_share, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Floats


class Endgame:
    """Neither player is taken to remember their discards, or to see suits."""

    def __init__(
        self,
        tables: Tables,
        start: IntPair,
        cut: int | None,
        models: tuple[str, str] = ("sound", "sound"),
    ) -> None:
        """`models` is how each seat keeps. With no `cut`, it is not seen until the show."""
        known = () if cut is None else (Card(cut),)
        self.deck = unseen(known)
        keeps = [_keep_with_every_hold(tables, seat, start, models[seat]) for seat in BOTH_SEATS]
        priors = []  # in double precision, since the solver magnifies any rounding
        for seat in BOTH_SEATS:
            keep = None if models[seat] == "any" else keeps[seat].astype(float)
            priors.append(hold_prior(keep, known, ()))
        weights = np.array([prior.sum(axis=0) for prior in priors])
        # [seat, hold], before the other's cards are taken out of the deck
        self.ranges: Floats = weights / weights.sum(axis=1, keepdims=True)
        if cut is None:
            self.payoffs = _payoffs_before_the_cut(tables, start, priors)
        else:
            discards = [weigh_discards(keep, self.deck).sum(axis=1) for keep in keeps]
            self.payoffs = _payoffs_with_cut(tables, start, Card(cut), priors, discards)


def _payoffs_with_cut(
    tables: Tables, start: IntPair, cut: Card, priors: list[Floats], discards: list[Floats]
) -> tuple[Payoffs, Payoffs]:
    counts, nobs = tables.outlooks.show[:, cut.rank], crib_nobs((), cut, (cut,))
    crib = crib_distribution(counts, discards[PONE], discards[DEALER], cut.rank, nobs)
    finish = Finish(tables.wins, PONE, (start[PONE], start[DEALER] + heels_points(cut.rank)), crib)
    shows = []
    for need, prior in zip(finish.needs, priors, strict=True):
        extras = extra_chances(flush_share(prior), cut, (cut,), ())
        shows.append(shows_with_cut(counts, need, extras, prior.sum(axis=0)))
    return make_payoffs(finish, shows)


def _payoffs_before_the_cut(
    tables: Tables, start: IntPair, priors: list[Floats]
) -> tuple[Payoffs, Payoffs]:
    """The three shows are taken to be independent, and heels is left out."""
    typical = typical_shows(tables)
    finish, shows = Finish(tables.wins, PONE, start, typical.crib), []
    for need, prior in zip(finish.needs, priors, strict=True):
        flush = flush_share(prior)[:, None]
        chances = (1 - flush) * typical.shows[PLAIN] + flush * typical.shows[FLUSH]
        shows.append(shows_before_the_cut(chances, need, prior.sum(axis=0)))
    return make_payoffs(finish, shows)


def _keep_with_every_hold(tables: Tables, seat: int, start: IntPair, model: str) -> Chances:
    """A hold that is never best keeps a trace of weight, so that it too is given a strategy."""
    sound = keep_chances(tables, seat, start)
    if model != "best":
        return sound
    mixed: Chances = (1 - ANY_HOLD) * tables.holds.best[seat] + ANY_HOLD * sound
    return mixed
