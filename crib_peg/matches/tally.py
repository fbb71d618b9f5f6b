"""Running totals of a match, in whole numbers so that the order of adding cannot matter."""

from math import sqrt

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.matches.results import MatchResult, Side
from crib_peg.matches.shards import Played
from crib_peg.matches.terms import Terms

Z_95 = 1.959964


class Tally:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._deals = 0
        self._pegs = np.zeros((2, 2), np.int64)  # [time, seat]
        self._margins = self._squares = 0  # A's lead over both times that a deal is played

    def add(self, played: Played) -> None:
        pegs = played.pegs.astype(np.int64)
        pone_lead = pegs[:, :, PONE] - pegs[:, :, DEALER]
        margins = pone_lead[:, 0] - pone_lead[:, 1]
        self._deals += len(pegs)
        self._pegs += pegs.sum(axis=0)
        self._margins += int(margins.sum())
        self._squares += int((margins**2).sum())

    def result(self, error: str | None = None) -> MatchResult:
        n = self._deals
        means = (self._pegs / n).tolist() if n else [[None, None]] * 2
        a, b = (
            Side(entrant.name, means[time][PONE], means[1 - time][DEALER])
            for time, entrant in enumerate(self._terms.entrants)
        )
        net = self._margins / (2 * n) if n else None
        interval = None
        if net is not None and n > 1:
            variance = (n * self._squares - self._margins**2) / (n * (n - 1))
            half_width = Z_95 * sqrt(variance / n) / 2
            interval = (net - half_width, net + half_width)
        return MatchResult(a, b, net, interval, n, self._terms.seed, error=error)
