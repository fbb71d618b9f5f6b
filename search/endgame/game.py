"""A deal that may end the game, as both players know it: their ranges, and the chance to win."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import heels_points
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, HOLD_SIZE, JACK, PONE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.prior import PossibleDeals, unseen
from crib_peg.inference.shows import (
    COUNTS_TO,
    crib_distributions,
    extra_chances,
    hold_distributions,
)
from crib_peg.kernels.jit import as_index, step
from crib_peg.kernels.lanes import WIDE, Lanes, larger, load_wide, smaller, where_less
from crib_peg.search.hold_estimates import keep_chances, typical_shows
from crib_peg.search.leaves import SIDE, Finish
from crib_peg.search.objectives import POINT
from crib_peg.tables.holds import (
    ANY_HOLD,
    CAN_FLUSH,
    HOLD_COUNTS,
    Chances,
    flush_share,
    weigh_discards,
)
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import (
    FIRST,
    HOLDS,
    N_RANKS,
    SETS,
    Floats,
    Ints,
    Struct,
    sets_of_size,
)

_KINDS_BEFORE_THE_CUT = 32
_PEGS_DECAY = 0.75  # roughly, the chance of pegging one more point
_STEP = 2.0**-24
_TINY = 1e-100  # a weight, so that even a kind which cannot be dealt has a show


class Payoffs(NamedTuple):
    """One seat's chance to win once the play is over, as a table that both players could work out.

    Its own figure comes first in each pair. Holds that show alike are one *kind*.
    """

    needs: IntPair  # from the board after heels
    wins: Chances  # [the other's kind, its pegs, the other's pegs, its kind]
    kinds: Ints  # [rank set, last card]: of three cards and a fourth, or of a hold in any lane
    other_kinds: Ints


class Shows(NamedTuple):
    """What one seat's holds may count."""

    chances: Floats  # [hold, points]
    traits: Ints  # [hold, trait]: holds with the same are of one kind, and show their mean
    weights: Floats  # [hold]


def _shows_with_cut(tables: Tables, cut: Card, need: int, prior: Floats) -> Shows:
    counts = tables.outlooks.show[:, cut.rank]
    extras = extra_chances(flush_share(prior), cut, (cut,), ())
    traits = np.stack([counts, HOLD_COUNTS[:, JACK] > 0, CAN_FLUSH], axis=1)
    traits[counts >= need] = need  # the fewer the kinds, the more of `wins` stays in the cache
    return Shows(hold_distributions(counts, extras), traits, prior.sum(axis=0))


def _shows_before_the_cut(tables: Tables, need: int, prior: Floats) -> Shows:
    """Holds are told apart by how much of what they need they count, on average."""
    (plain, as_a_flush), flush = typical_shows(tables).shows, flush_share(prior)[:, None]
    chances = (1 - flush) * plain + flush * as_a_flush
    counted = _rounded(chances @ np.minimum(np.arange(COUNTS_TO), need))
    steps = np.digitize(counted, np.linspace(counted.min(), counted.max(), _KINDS_BEFORE_THE_CUT))
    return Shows(chances, steps[:, None], prior.sum(axis=0))


def _payoffs(finish: Finish, shows: Iterable[Shows]) -> tuple[Payoffs, Payoffs]:
    """Each seat's payoffs. `finish` is pone's."""
    (pone_kinds, pone_shows), (dealer_kinds, dealer_shows) = map(_kinds, shows)
    sides = [min(need + 1, SIDE) for need in finish.needs]  # pegs past 121 do not count
    pone, dealer, pone_show, dealer_show = np.ogrid[: sides[0], : sides[1], :COUNTS_TO, :COUNTS_TO]
    by_show = finish.results((pone, dealer), (pone_show, dealer_show))[..., 0]
    # [pone's pegs, the dealer's, pone's kind, the dealer's]
    pone_wins = _rounded(pone_shows @ by_show @ dealer_shows.T + POINT * (pone - dealer))
    for_pone = np.ascontiguousarray(pone_wins.transpose(3, 0, 1, 2), np.float32)
    for_dealer = np.ascontiguousarray(1 - pone_wins.transpose(2, 1, 0, 3), np.float32)
    return (
        Payoffs(finish.needs, for_pone, pone_kinds, dealer_kinds),
        Payoffs(finish.needs[::-1], for_dealer, dealer_kinds, pone_kinds),
    )


def centred(payoffs: Payoffs) -> Payoffs:
    """Subtract the mean payoff of each pair of kinds, which reduces sampling noise."""
    own, other = (_PEGS_DECAY ** np.arange(side) for side in payoffs.wins.shape[1:3])
    weights = np.outer(own, other)[:, :, None] / (own.sum() * other.sum())
    usual = _rounded((payoffs.wins * weights).sum(axis=(1, 2), keepdims=True))
    return payoffs._replace(wins=(payoffs.wins - usual).astype(np.float32))


def _rounded(chances: Floats) -> Floats:
    """Round to steps that a float32 holds exactly, which hides each platform's own errors."""
    return np.round(chances / _STEP) * _STEP


def _kinds(shows: Shows) -> tuple[Ints, Floats]:
    """One seat's `kinds`, and [kind, points]: the chance of each show."""
    kind = np.unique(shows.traits, axis=0, return_inverse=True)[1].ravel()
    chances = np.zeros((kind.max() + 1, COUNTS_TO))
    np.add.at(chances, kind, (shows.weights[:, None] + _TINY) * shows.chances)
    kinds = np.zeros((FIRST[-1], WIDE), np.int8)
    three = sets_of_size(HOLD_SIZE - 1)
    kinds[three, :N_RANKS] = kind[SETS["plus"][three] - FIRST[HOLD_SIZE]]
    kinds[HOLDS] = kind[:, None]
    return kinds, chances / chances.sum(axis=1, keepdims=True).clip(min=_TINY**2)


@step
def win_chance(payoffs: Payoffs, pegs: IntPair, hold: int, other_hold: int) -> float:
    """The chance to win after these pegs. At most one player's may be enough to win."""
    _, own_side, other_side, _ = payoffs.wins.shape
    own, other = as_index(min(pegs[0], own_side - 1)), as_index(min(pegs[1], other_side - 1))
    kind = payoffs.kinds[as_index(hold), 0]
    other_kind = payoffs.other_kinds[as_index(other_hold), 0]
    chance: float = payoffs.wins[as_index(other_kind), own, other, as_index(kind)]
    return chance


@step
def win_places(
    payoffs: Payoffs, pegs: IntPair, ending: Struct, three: int, other_hold: int
) -> Lanes:
    """Where to look in `wins`, flattened, after these pegs and then an ending.

    There is a lane for each card that makes a hold with `three`.
    """
    own_need, other_need = payoffs.needs[0] - pegs[0], payoffs.needs[1] - pegs[1]
    signed = load_wide(ending.own, 0)
    # Whoever reaches 121 first wins. The loser's last pegs are left out: they only break ties.
    other = where_less(larger(signed, 0), own_need, load_wide(ending.other, 0), 0)
    own = where_less(other, other_need, larger(signed, 0 - signed), 0)
    _, own_side, other_side, kinds = payoffs.wins.shape
    own, other = smaller(own + pegs[0], own_side - 1), smaller(other + pegs[1], other_side - 1)
    start = load_wide(payoffs.other_kinds, other_hold) * (own_side * other_side * kinds)
    return (own * (other_side * kinds) + other * kinds) + (start + load_wide(payoffs.kinds, three))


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
            deals = PossibleDeals(keeps[seat].astype(float), known, careless=models[seat] == "any")
            priors.append(deals.prior(()))
        weights = np.array([prior.sum(axis=0) for prior in priors])
        # [seat, hold], before the other's cards are taken out of the deck
        self.ranges: Floats = weights / weights.sum(axis=1, keepdims=True)
        if cut is None:  # the three shows are then taken to be independent, and heels is left out
            crib, shows_of = typical_shows(tables).crib, partial(_shows_before_the_cut, tables)
        else:
            pone, dealer = (weigh_discards(keep, self.deck).sum(axis=1) for keep in keeps)
            (crib,) = crib_distributions(tables.outlooks.show, known, (pone, dealer))
            start = (start[PONE], start[DEALER] + heels_points(cut))
            shows_of = partial(_shows_with_cut, tables, Card(cut))
        finish = Finish(tables.wins, PONE, start, crib)
        self.payoffs = _payoffs(finish, map(shows_of, finish.needs, priors))


def _keep_with_every_hold(tables: Tables, seat: int, start: IntPair, model: str) -> Chances:
    """A hold that is never best keeps a trace of weight, so that it too is given a strategy."""
    sound = keep_chances(tables, seat, start)
    if model != "best":
        return sound
    mixed: Chances = (1 - ANY_HOLD) * tables.holds.best[seat] + ANY_HOLD * sound
    return mixed
