"""What a person's deals add up to, and the posterior that follows. Nothing heavy is imported."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

from crib_peg.inference.styles import STYLES, UNKNOWN_SHARES, Opponent

# The slip rates that are told apart, and how likely each is before any deal.
SLIPS = (0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.6)
_SLIP_PRIOR = (0.35, 0.4, 0.15, 0.06, 0.025, 0.01, 0.005)
_CARELESS_PRIOR = 0.02
_OUT_OF_CHARACTER = 0.03  # of deals are taken to be played as by anyone: nobody is just a style
_RATES = [(step + 0.5) / 1000 for step in range(1000)]


class Evidence(NamedTuple):
    deals: int = 0
    fits: tuple[tuple[float, ...], ...] = ((0.0,) * len(SLIPS),) * len(STYLES)  # log likelihoods
    careless: float = 0.0  # the log odds that their holds give for `any` over `sound`
    could_pair: int = 0  # leads
    paired: int = 0

    def plus(self, other: "Evidence") -> "Evidence":
        fits = tuple(
            tuple(map(sum, zip(*rows, strict=True)))
            for rows in zip(self.fits, other.fits, strict=True)
        )
        return Evidence(
            self.deals + other.deals,
            fits,
            self.careless + other.careless,
            self.could_pair + other.could_pair,
            self.paired + other.paired,
        )

    def styles(self) -> list[float]:
        return [sum(row) for row in self._posterior()]

    def slip(self) -> tuple[float, tuple[float, float]]:
        """Its mean, and a 95% interval."""
        return _summary(SLIPS, [sum(column) for column in zip(*self._posterior(), strict=True)])

    def pairing(self) -> tuple[float, tuple[float, float]]:
        """Likewise, how often they pair a lead when they can. Every rate is as likely at first."""
        passed = self.could_pair - self.paired
        return _summary(
            _RATES, _from_logs([self.paired * log(p) + passed * log(1 - p) for p in _RATES])
        )

    def careless_chance(self) -> float:
        return _from_logs([self.careless + log(_CARELESS_PRIOR), log(1 - _CARELESS_PRIOR)])[0]

    def opponent(self, name: str) -> Opponent:
        shares = tuple(
            chance + _OUT_OF_CHARACTER * (UNKNOWN_SHARES[style] - chance)
            for style, chance in zip(STYLES, self.styles(), strict=True)
        )
        holds = "any" if self.careless_chance() > 0.5 else "sound"
        return Opponent(name, shares, self.slip()[0], holds)

    def _posterior(self) -> list[list[float]]:
        """[style, slip]."""
        chances = _from_logs(
            [
                fit + log(UNKNOWN_SHARES[style] * prior)
                for style, row in zip(STYLES, self.fits, strict=True)
                for fit, prior in zip(row, _SLIP_PRIOR, strict=True)
            ]
        )
        return [chances[at : at + len(SLIPS)] for at in range(0, len(chances), len(SLIPS))]


def _from_logs(logs: Sequence[float]) -> list[float]:
    top = max(logs)
    weights = [exp(each - top) for each in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _summary(values: Sequence[float], chances: list[float]) -> tuple[float, tuple[float, float]]:
    running = list(accumulate(chances))
    low, high = (values[bisect(running, share)] for share in (0.025, 0.975))
    mean = sum(value * chance for value, chance in zip(values, chances, strict=True))
    return mean, (min(low, mean), max(high, mean))
