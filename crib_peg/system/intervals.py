"""The mean of a sample, and its 95% interval."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

Z_95 = 1.959964
# Pegs and losses are skewed, and often 0. A smaller sample can miss all the spread that there is.
FEWEST = 30

Interval = tuple[float, float]


class Mean(NamedTuple):
    value: float
    margin: float | None  # half the width of its interval; None for too small a sample

    @classmethod
    def of(cls, sample: Sequence[float]) -> "Mean":
        return cls.of_sums(len(sample), fsum(sample), fsum(each**2 for each in sample))

    @classmethod
    def of_sums(cls, size: int, total: float, squares: float) -> "Mean":
        if size < FEWEST:
            return cls(total / size, None)
        variance = max(0.0, size * squares - total**2) / (size * (size - 1))
        return cls(total / size, _t_95(size - 1) * sqrt(variance / size))

    @property
    def interval(self) -> Interval | None:
        if self.margin is None:
            return None
        return self.value - self.margin, self.value + self.margin

    def plus(self, other: "Mean", sign: int = 1) -> "Mean":
        """The two are taken to be independent."""
        value = self.value + sign * other.value
        if self.margin is None or other.margin is None:
            return Mean(value, None)
        return Mean(value, sqrt(self.margin**2 + other.margin**2))


def _t_95(freedom: int) -> float:
    """Student's t, by the first terms of Fisher's expansion."""
    z = Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
