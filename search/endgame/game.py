"""A deal that may end the game, as both players know it: the score, the cut and both ranges."""

import numpy as np

from crib_peg.cribbage.board import heels_points
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.prior import hold_prior, unseen
from crib_peg.inference.shows import crib_distribution, crib_nobs, extra_chances
from crib_peg.search.endgame.payoffs import make_payoffs
from crib_peg.search.keeping import keep_chances
from crib_peg.search.leaves import Finish
from crib_peg.tables.holds import ANY_HOLD, Chances, flush_share, weigh_discards
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import Floats


class Endgame:
    """Neither player is taken to remember their discards, or to see suits."""

    def __init__(
        self, tables: Tables, start: IntPair, cut: int, models: tuple[str, str] = ("sound", "sound")
    ) -> None:
        """`models` is how each seat keeps, from HOLD_MODELS."""
        known = (Card(cut),)
        self.deck = unseen(known)
        keeps = [_keep_with_every_hold(tables, seat, start, models[seat]) for seat in BOTH_SEATS]
        priors = []
        for seat in BOTH_SEATS:
            keep = None if models[seat] == "any" else keeps[seat]
            priors.append(hold_prior(keep, known, ()))
        weights = np.array([prior.sum(axis=0) for prior in priors])
        # [seat, hold], before the other's cards are taken out of the deck
        self.ranges: Floats = weights / weights.sum(axis=1, keepdims=True)
        counts = tables.outlooks.show[:, cut]
        pone, dealer = (weigh_discards(keep, self.deck).sum(axis=1) for keep in keeps)
        crib = crib_distribution(counts, pone, dealer, cut, crib_nobs((), Card(cut), known))
        scores = (start[PONE], start[DEALER] + heels_points(cut))
        extras = [extra_chances(flush_share(prior), Card(cut), known, ()) for prior in priors]
        finish = Finish(tables.wins, PONE, scores, crib)
        self.payoffs = make_payoffs(finish, counts, weights, extras)


def _keep_with_every_hold(tables: Tables, seat: int, start: IntPair, model: str) -> Chances:
    """A hold that is never best keeps a trace of weight, so that it too is given a strategy."""
    sound = keep_chances(tables, seat, start)
    if model != "best":
        return sound
    mixed: Chances = (1 - ANY_HOLD) * tables.holds.best[seat] + ANY_HOLD * sound
    return mixed
