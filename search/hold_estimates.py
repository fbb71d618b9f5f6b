"""A quick estimate of every hold's chance to win. Near the end, opponents keep by it."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import COPIES, DEALER, DEALT_SIZE, HOLD_SIZE, JACK, PONE, Card, Cards
from crib_peg.cribbage.play import IntPair, with_seat
from crib_peg.inference.belief import table_deals
from crib_peg.inference.prior import PossibleDeals
from crib_peg.inference.shows import (
    COUNTS_TO,
    crib_distributions,
    extra_chances,
    hold_distributions,
)
from crib_peg.search.leaves import score_transitions
from crib_peg.search.objectives import POINT
from crib_peg.tables import holds
from crib_peg.tables.holds import FLUSH, FULL_DECK, HOLD_COUNTS, PLAIN, Chances, Ways
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import COUNTS, DISCARDS, MEMBERS, N_HOLDS, N_RANKS, Floats, Ints
from crib_peg.tables.wins import PEGS, WIN_RESULT

NEAR_THE_END = 105  # from this score on, for either player, the opponent may keep other cards
# These are judgement. docs/method.md gives the reasons.
_MOST_ADAPTING = 0.7  # the largest share of opponents who then keep for the win
_RAMP_HOLES = 5  # that share builds up over this many holes
_HALF_ADAPTING_WINS_PER_POINT = 0.01  # it is halved where a point adds this to the chance to win
_TEMPERATURE_FACTOR = 1.5  # their softmax temperature for the win, over the usual one for points
_BLUR_HOLES = (-2, -1, 0, 1, 2)  # they treat the scores this near to mine as the same
_MAX_LOG_ODDS = 70  # so that the odds fit in a float32
_PEG_OUT = COUNTS_TO  # the last column of `_wins_by_pegs`


def _wins_by_pegs(
    tables: Tables, seat: int, scores: IntPair, their_show: Floats, crib: Floats
) -> Floats:
    """[my pegs * PEGS + theirs, my show]: my chance to win, where nobody pegs out.

    One more column, `_PEG_OUT`, has a 1 at the entry of `Outlooks.first` in which I peg out first.
    """
    wins = np.zeros((PEGS, PEGS, COUNTS_TO + 1))
    if scores[DEALER] >= GAME:  # heels has won the game
        if seat == DEALER:
            wins[..., :COUNTS_TO] = 1
        return wins.reshape(PEGS**2, -1)

    mine, theirs = _scores_in_reach(scores[seat]), _scores_in_reach(scores[1 - seat])
    pone_wins = np.ascontiguousarray(tables.wins[:, :, WIN_RESULT])  # pone deals next
    # `after_my_hand` is [my score once my hand is counted, their pegs].
    if seat == PONE:
        their_moves = score_transitions(np.convolve(their_show, crib))[theirs]
        after_my_hand = pone_wins @ their_moves.T
    else:
        their_moves = score_transitions(their_show)[theirs]
        after_my_hand = 1 - score_transitions(crib) @ (their_moves @ pone_wins).T
    my_totals = np.minimum(mine[:, None] + np.arange(COUNTS_TO), GAME)
    wins[: len(mine), : len(theirs), :COUNTS_TO] = after_my_hand[my_totals].swapaxes(1, 2)
    if len(mine) < PEGS:  # I am near enough to peg out
        wins[len(mine) - 1, len(theirs) - 1, _PEG_OUT] = 1
    return wins.reshape(PEGS**2, -1)


def _scores_in_reach(score: int) -> Ints:
    """The scores that a player can peg to, short of winning."""
    return np.arange(score, min(score + PEGS, GAME))


def _wins_by_hold(tables: Tables, seat: int, by_pegs: Floats) -> Floats:
    """[hold, its show]: my chance to win, from `_wins_by_pegs` or a weighted sum of several."""
    outlooks = tables.outlooks
    used_rows = np.flatnonzero(by_pegs.any(axis=1))
    end = used_rows[-1] + 1 if len(used_rows) else 0
    chances: Floats = outlooks.pegs[seat, :, :end] @ by_pegs[:end, :COUNTS_TO]
    peg_outs = np.flatnonzero(by_pegs[:, _PEG_OUT])
    chances += outlooks.first[seat][:, peg_outs] @ by_pegs[peg_outs, _PEG_OUT:]
    return chances


class HoldWins(NamedTuple):
    """A quick estimate of the chance to win, which treats the three shows as independent."""

    chances: Floats  # [PLAIN or FLUSH, hold], with a typical crib
    crib_slope: Floats  # [hold]: the change for a point more in the crib
    crib_points: Floats  # [discard]: its mean crib, less the typical one

    def by_split(self, splits: Ways) -> Floats:
        """[deal, split]: the chance to win."""
        suited = np.where(splits.flush, FLUSH, PLAIN)
        crib = self.crib_slope[splits.hold] * self.crib_points[splits.discard]
        return self.chances[suited, splits.hold] + crib


@lru_cache(maxsize=8)
def hold_wins(tables: Tables, seat: int, start: IntPair, *, blurred: bool = False) -> HoldWins:
    """Estimate every hold's chance to win, from the board before the cut.

    `blurred` blurs the other's score, as a person does who has no table for each hole.
    """
    typical = typical_shows(tables)
    their_show = typical.hands[1 - seat]

    after_heels = (start[PONE], start[DEALER] + heels_points(JACK))
    no_heels = _wins_by_pegs(tables, seat, start, their_show, typical.crib)
    with_heels = _wins_by_pegs(tables, seat, after_heels, their_show, typical.crib)
    by_pegs = no_heels + (with_heels - no_heels) / N_RANKS
    for holes in _BLUR_HOLES:
        if blurred and holes:
            nearby = with_seat(start, 1 - seat, min(max(start[1 - seat] + holes, 0), GAME - 1))
            there = _wins_by_pegs(tables, seat, nearby, their_show, typical.crib)
            by_pegs += (there - no_heels) / len(_BLUR_HOLES)
    by_show = _wins_by_hold(tables, seat, by_pegs)
    chances = (typical.shows * by_show).sum(axis=2)

    crib_plus_one = np.append(0, typical.crib)
    with_extra_point = _wins_by_pegs(tables, seat, start, their_show, crib_plus_one)
    change = _wins_by_hold(tables, seat, with_extra_point - no_heels)
    crib_slope = (typical.shows[PLAIN] * change).sum(axis=1)

    mean_crib = typical.crib @ np.arange(COUNTS_TO)
    return HoldWins(chances, crib_slope, tables.crib[seat] - mean_crib)


def worth_for_the_win(tables: Tables, ways: Ways, seat: int, start: IntPair) -> Floats:
    """[deal, split]: the chance to win from the board before the cut. Points break ties."""
    return hold_wins(tables, seat, start).by_split(ways) + POINT * ways.worth(seat, tables.crib)


def keeps_for_the_win(start: IntPair) -> bool:
    """Whether opponents may keep other cards than they would for points."""
    return max(start) >= NEAR_THE_END


@lru_cache(maxsize=4)  # they are the same at each of a player's choices in a deal
def deals_at(
    tables: Tables, seat: int, start: IntPair | None, model: str, known: Cards
) -> PossibleDeals:
    """A seat's deals under one of HOLD_MODELS. Only `sound` heeds the score."""
    if model == "sound" and start and keeps_for_the_win(start):
        return PossibleDeals(keep_chances(tables, seat, start), known)
    return table_deals(tables, seat, model, known)


@lru_cache(maxsize=4)
def keep_chances(tables: Tables, seat: int, start: IntPair | None) -> Chances:
    """One seat's `sound` hold table, adjusted for the score when the game is near its end."""
    sound: Chances = tables.holds.sound[seat]
    if start is None or not keeps_for_the_win(start):
        return sound
    wins = hold_wins(tables, seat, start, blurred=True)
    # Convert win chance to points by matching standard deviations.
    mean_shows = typical_shows(tables).shows[PLAIN] @ np.arange(COUNTS_TO)
    wins_per_point = wins.chances[PLAIN].std() / mean_shows.std()
    if wins_per_point < 1e-6:  # nothing that they keep matters
        return sound
    plain, flush = _softmax_for_the_win(
        wins, wins_per_point * holds.TEMPERATURE * _TEMPERATURE_FACTOR
    )
    ramp = min(1.0, (max(start) - NEAR_THE_END + 1) / _RAMP_HOLES)
    at_stake = wins_per_point + _HALF_ADAPTING_WINS_PER_POINT
    adapting = np.float32(_MOST_ADAPTING * ramp * wins_per_point / at_stake)
    mixed: Chances = (1 - adapting) * sound + adapting * holds.ANY_HOLD / len(holds.KEPT)
    mixed[PLAIN] += adapting * (1 - holds.ANY_HOLD) * plain
    mixed[FLUSH] += adapting * (1 - holds.ANY_HOLD) * flush
    return mixed


def _softmax_for_the_win(wins: HoldWins, temperature: float) -> tuple[Chances, Chances]:
    """[discard, hold]: the chance of keeping the hold when it is plain, and when it is a flush."""
    scale = np.float32(1 / temperature)
    log_odds = (wins.chances - wins.chances[PLAIN].mean()).astype(np.float32) * scale
    crib_slope = wins.crib_slope.astype(np.float32) * scale

    # This array is large, so it goes from log odds to odds in place.
    odds = np.outer(wins.crib_points.astype(np.float32), crib_slope)
    odds += log_odds[PLAIN]
    odds.clip(-_MAX_LOG_ODDS, _MAX_LOG_ODDS, out=odds)
    odds[:] = _exp(odds)

    deal, repeats = _deals()
    deal_totals = np.bincount(deal.ravel(), (repeats * odds).ravel()).astype(np.float32)
    plain: Chances = (odds / deal_totals.take(deal)).astype(np.float32, copy=False)

    # A flush raises the odds of its own hold. The deal's other holds are taken to be plain.
    flush = plain * _exp((log_odds[FLUSH] - log_odds[PLAIN]).clip(0, _MAX_LOG_ODDS))
    flush /= 1 - plain + flush
    flush += holds.OVERLOOKED_FLUSH * (plain - flush)
    return plain, flush


def _exp(powers: Chances) -> Chances:
    """Use double precision: platforms round a float32 exp differently, and a solve magnifies it."""
    return np.exp(powers, dtype=float).astype(np.float32)


@lru_cache(maxsize=2)
def usual_points(tables: Tables) -> list[tuple[Floats, Floats]]:
    """For each seat, the distributions of what it pegs and of what it shows, with any crib."""
    typical = typical_shows(tables)
    distributions = []
    for seat, keep in enumerate(tables.holds.best):
        weights = holds.weigh(keep, FULL_DECK).sum(axis=0)
        pegs = (weights @ tables.outlooks.pegs[seat]).reshape(PEGS, PEGS).sum(axis=1)
        shows = typical.hands[seat]
        if seat == DEALER:
            shows = np.convolve(shows, typical.crib)
        distributions.append((pegs / pegs.sum(), shows))
    return distributions


class TypicalShows(NamedTuple):
    """Distributions of the shows over every cut, when both players keep their best holds."""

    shows: Floats  # [PLAIN or FLUSH, hold, points]
    hands: Floats  # [seat, points]
    crib: Floats  # [points]


@lru_cache(maxsize=2)
def typical_shows(tables: Tables) -> TypicalShows:
    shows = _shows_by_hold(tables)
    hands = []
    for keep in tables.holds.best:
        weights = holds.weigh(keep, FULL_DECK)
        hands.append(np.einsum("kh,khc->c", weights, shows) / weights.sum())
    pone, dealer = (holds.weigh_discards(keep, FULL_DECK).sum(axis=1) for keep in tables.holds.best)
    cuts = tuple(map(Card, range(N_RANKS)))
    cribs = crib_distributions(tables.outlooks.show, cuts, (pone, dealer))
    return TypicalShows(shows, np.array(hands), (cribs / N_RANKS).sum(axis=0))


def _shows_by_hold(tables: Tables) -> Floats:
    """[PLAIN or FLUSH, hold, points]: the distribution of each hold's show, over every cut."""
    shows = np.zeros((2, N_HOLDS, COUNTS_TO))
    for cut in range(N_RANKS):
        cut_chance = (COPIES - HOLD_COUNTS[:, cut, None]) / (FULL_DECK.sum() - HOLD_SIZE)
        for suited, flush in ((PLAIN, np.zeros(N_HOLDS)), (FLUSH, holds.CAN_FLUSH.astype(float))):
            extras = cut_chance * extra_chances(flush, Card(cut), (), ())
            shows[suited] += hold_distributions(tables.outlooks.show[:, cut], extras)
    return shows


@cache
def _deals() -> tuple[Ints, Chances]:
    """[discard, hold]: a number for the deal they make, and how many of its splits they are."""
    # A deal's key has one digit for each rank's count.
    digit_values = (DEALT_SIZE + 1) ** np.arange(N_RANKS)
    keys = (COUNTS[DISCARDS] @ digit_values)[:, None] + HOLD_COUNTS @ digit_values
    _, numbers = np.unique(keys, return_inverse=True)

    # Each card thrown may be any of the deal's cards of its rank.
    low, high = np.array(MEMBERS[DISCARDS]).T
    lows, highs = HOLD_COUNTS.T[low] + 1, HOLD_COUNTS.T[high] + 1
    is_pair = (low == high)[:, None]
    repeats = np.where(is_pair, lows * (lows + 1) / 2, lows * highs)
    return numbers.reshape(keys.shape), repeats.astype(np.float32)
