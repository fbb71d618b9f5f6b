"""Which four to keep at a score. Each hold's outlook stands in for a search of the pegging."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, JACK, PONE, Card
from crib_peg.cribbage.play import IntPair
from crib_peg.inference.shows import COUNTS_TO, EXTRAS, crib_distribution, extra_chances
from crib_peg.search.leaves import adding
from crib_peg.search.objectives import POINT
from crib_peg.tables import holds
from crib_peg.tables.builders.holds import ANY_HOLD, OVERLOOKED_FLUSH, TEMPERATURE
from crib_peg.tables.holds import FLUSH, FULL_DECK, HOLD_COUNTS, PLAIN, Chances
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import COUNTS, DISCARDS, MEMBERS, N_HOLDS, N_RANKS, Floats, Ints
from crib_peg.tables.wins import PEGS
from crib_peg.tables.worth import DEALT, KEPT, Ways

NEAR_THE_END = 105  # from this score on, for either player, the opponent may keep other cards
_ADAPTING = 0.7  # the share of opponents who then do
_WIDEST = 70  # log odds, which keeps the odds within a float32


def win_by_show(
    tables: Tables,
    seat: int,
    scores: IntPair,
    spreads: tuple[Floats, Floats],
    which: slice,
) -> Floats:
    """[hold, its show]: my chance to win, from the board after heels.

    `spreads` are those of their hand and of the crib, and `which` picks the holds.
    """
    return _by_hold(tables, seat, _by_pegs(tables, seat, scores, spreads), which)


def _by_pegs(tables: Tables, seat: int, scores: IntPair, spreads: tuple[Floats, Floats]) -> Floats:
    """[my pegs * PEGS + theirs, my show]: the wins in which nobody pegs out. One more column picks
    the entry of `Outlooks.first` in which I do."""
    their_show, crib = spreads
    wins = np.zeros((PEGS, PEGS, COUNTS_TO + 1))
    if scores[DEALER] >= GAME:
        wins[..., :COUNTS_TO] = seat == DEALER
        return wins.reshape(PEGS**2, -1)
    mine, theirs = (np.arange(scores[s], min(scores[s] + PEGS, GAME)) for s in (seat, 1 - seat))
    pone_wins = np.ascontiguousarray(tables.wins[:, :, 0])  # pone deals next
    # `shown` is [my score once my hand is counted, their pegs].
    if seat == PONE:
        shown = pone_wins @ adding(np.convolve(their_show, crib))[theirs].T
    else:
        shown = 1 - adding(crib) @ (adding(their_show)[theirs] @ pone_wins).T
    my_totals = np.minimum(mine[:, None] + np.arange(COUNTS_TO), GAME)
    wins[: len(mine), : len(theirs), :COUNTS_TO] = shown[my_totals].swapaxes(1, 2)
    if len(mine) < PEGS:
        wins[len(mine) - 1, len(theirs) - 1, COUNTS_TO] = 1
    return wins.reshape(PEGS**2, -1)


def _by_hold(tables: Tables, seat: int, by_pegs: Floats, which: slice = slice(None)) -> Floats:
    """[hold, its show], from `_by_pegs` or a weighted sum of several."""
    used, firsts = np.flatnonzero(by_pegs.any(axis=1)), np.flatnonzero(by_pegs[:, COUNTS_TO])
    rows = used[-1] + 1 if len(used) else 0
    chances: Floats = tables.outlooks.pegs[seat, which, :rows] @ by_pegs[:rows, :COUNTS_TO]
    chances += tables.outlooks.first[seat, which][:, firsts] @ by_pegs[firsts, COUNTS_TO:]
    return chances


class HoldWins(NamedTuple):
    """A quick chance to win with any deal, which takes the cut to help each show independently."""

    chances: Floats  # [PLAIN or FLUSH, hold], with a usual crib
    crib_slope: Floats  # [hold]: the change for a point more in the crib
    crib_points: Floats  # [discard]: its mean crib, less the usual

    def of(self, ways: Ways) -> Floats:
        """[deal, way to keep]."""
        crib = self.crib_slope[ways.hold] * self.crib_points[ways.discard]
        chances: Floats = self.chances[ways.flush.astype(int), ways.hold] + crib
        return chances


@lru_cache(maxsize=8)
def hold_wins(tables: Tables, seat: int, start: IntPair) -> HoldWins:
    """For the board before the cut."""
    usual = _usual(tables)
    their_show, richer = usual.hands[1 - seat], np.append(0, usual.crib)
    heels = (start[PONE], start[DEALER] + heels_points(JACK))
    plain = _by_pegs(tables, seat, start, (their_show, usual.crib))
    with_heels = _by_pegs(tables, seat, heels, (their_show, usual.crib))
    by_show = _by_hold(tables, seat, plain + (with_heels - plain) / N_RANKS)
    change = _by_hold(tables, seat, _by_pegs(tables, seat, start, (their_show, richer)) - plain)
    mean_crib = usual.crib @ np.arange(COUNTS_TO)
    slope = (usual.shows[PLAIN] * change).sum(axis=1)
    return HoldWins((usual.shows * by_show).sum(axis=2), slope, tables.crib[seat] - mean_crib)


def worth_for_the_win(tables: Tables, ways: Ways, seat: int, start: IntPair) -> Floats:
    """[deal, way to keep], for the board before the cut."""
    return hold_wins(tables, seat, start).of(ways) + POINT * ways.worth(seat, tables.crib)


@lru_cache(maxsize=4)
def keep_chances(tables: Tables, seat: int, start: IntPair | None) -> Chances:
    """One seat's `sound` hold table at this score, if there is one."""
    sound: Chances = tables.holds.sound[seat]
    if start is None or max(start) < NEAR_THE_END:
        return sound
    wins = hold_wins(tables, seat, start)
    # As many points as make the holds differ as much as they do for points.
    by_points = _usual(tables).shows[PLAIN] @ np.arange(COUNTS_TO)
    point = wins.chances[PLAIN].std() / by_points.std()
    if point < 1e-6:  # nothing that they keep matters
        return sound
    scale = np.float32(1 / (point * TEMPERATURE))
    worth = (wins.chances - wins.chances[PLAIN].mean()).astype(np.float32) * scale
    odds = np.outer(wins.crib_points.astype(np.float32), wins.crib_slope.astype(np.float32) * scale)
    odds += worth[PLAIN]
    np.exp(odds.clip(-_WIDEST, _WIDEST, out=odds), out=odds)
    deal, ways = _deals()
    plain = odds / np.bincount(deal.ravel(), (ways * odds).ravel()).astype(np.float32).take(deal)
    flush = plain * np.exp((worth[FLUSH] - worth[PLAIN]).clip(0, _WIDEST))  # its rivals stay plain
    flush /= 1 - plain + flush
    flush += OVERLOOKED_FLUSH * (plain - flush)
    mixed: Chances = (1 - _ADAPTING) * sound + _ADAPTING * ANY_HOLD / len(KEPT)
    mixed[PLAIN] += _ADAPTING * (1 - ANY_HOLD) * plain
    mixed[FLUSH] += _ADAPTING * (1 - ANY_HOLD) * flush
    return mixed


@lru_cache(maxsize=2)
def usual_points(tables: Tables) -> list[tuple[Floats, Floats]]:
    """For each seat, the spreads of what it pegs and what it shows, the dealer with the crib."""
    usual, spreads = _usual(tables), []
    for seat, keep in enumerate(tables.holds.best):
        weights = holds.weigh(keep, FULL_DECK).sum(axis=0)
        pegs = (weights @ tables.outlooks.pegs[seat]).reshape(PEGS, PEGS).sum(axis=1)
        shows = np.convolve(usual.hands[seat], usual.crib if seat == DEALER else [1])
        spreads.append((pegs / pegs.sum(), shows))
    return spreads


class _Usual(NamedTuple):
    shows: Floats  # [PLAIN or FLUSH, hold, count]: over every cut
    hands: Floats  # [seat, count]
    crib: Floats


@lru_cache(maxsize=2)
def _usual(tables: Tables) -> _Usual:
    counts, every = tables.outlooks.show, np.arange(N_HOLDS)
    shows = np.zeros((2, N_HOLDS, COUNTS_TO + max(EXTRAS)))
    weights = [holds.weigh(keep, FULL_DECK) for keep in tables.holds.best]
    thrown = [holds.weigh_discards(keep, FULL_DECK).sum(axis=1) for keep in tables.holds.best]
    crib = np.zeros(COUNTS_TO)
    for cut in range(N_RANKS):
        chance = (COPIES - HOLD_COUNTS[:, cut]) / (FULL_DECK.sum() - HOLD_SIZE)
        for kind in (PLAIN, FLUSH):
            extras = extra_chances(kind * holds.CAN_FLUSH.astype(float), Card(cut), (), ())
            for extra, share in zip(EXTRAS, extras.T, strict=True):
                shows[kind, every, counts[:, cut] + extra] += chance * share
        nobs = np.full(2, 1 / COPIES)
        crib += crib_distribution(counts[:, cut], thrown[PONE], thrown[DEALER], cut, nobs) / N_RANKS
    shows = shows[:, :, :COUNTS_TO]
    hands = np.array([np.einsum("kh,khc->c", each, shows) / each.sum() for each in weights])
    return _Usual(shows, hands, crib)


@cache
def _deals() -> tuple[Ints, Chances]:
    """[discard, hold]: a number for the deal that they make, and their share of its 15 ways."""
    digits = (DEALT + 1) ** np.arange(N_RANKS)
    keys = (COUNTS[DISCARDS] @ digits)[:, None] + HOLD_COUNTS @ digits
    low, high = np.array(MEMBERS[DISCARDS]).T
    lows, highs = HOLD_COUNTS.T[low] + 1, HOLD_COUNTS.T[high] + 1
    ways = np.where((low == high)[:, None], lows * (lows + 1) / 2, lows * highs)
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape), ways.astype(np.float32)
