"""Rows of floats that a kernel adds, multiplies and divides as one.

numba leaves loops this short unvectorised, and the kernels spend their time in them. Lanes exist
inside kernels only. A plain number in an operation stands for a row of itself.

There are two kinds. The search has eight doubles: a lane for each style, or each outcome. The
endgame solver has sixteen singles, from the functions that end in `_wide`: a lane for each rank.
Every array here is contiguous.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crib_peg.kernels.signatures import address_of

WIDTH, WIDE = 8, 16

Lanes = Any  # to a type checker

_CACHE_LINE = 64  # bytes, which is one row of either kind


class Instruction:
    """Stands for the function of this name in `instructions`, which only the compiler loads."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError(f"{self.name} exists only inside a kernel")


splat, splat_wide = Instruction("splat"), Instruction("splat_wide")  # (number): it in every lane
count_from = Instruction("count_from")  # (first): one more in each lane after it
count_from_wide = Instruction("count_from_wide")
only = Instruction("only")  # (lane, number): it there, and 0 in the rest
lane_of = Instruction("lane_of")  # (lanes, lane): that one in every lane
total = Instruction("total")  # (lanes): the sum of eight
pair_sums = Instruction("pair_sums")  # (a, b): a[0] + a[1], a[2] + a[3], and so on through `b`
larger, smaller = Instruction("larger"), Instruction("smaller")  # (a, b), lane by lane
where_equal = Instruction("where_equal")  # (a, b, kept): `kept if a == b else 0`
where_less = Instruction("where_less")  # (a, b, x, y): `x if a < b else y`

# A load is from an array of the lanes' own floats, or of signed integers.
load, load_wide = Instruction("load"), Instruction("load_wide")  # (array, row)
load_wide_at = Instruction("load_wide_at")  # (array, entry)
gather_wide = Instruction("gather_wide")  # (array, start, places): each lane's entry past `start`
store = Instruction("store")  # (array, row, lanes)
store_at = Instruction("store_at")  # (array, entry, lanes)
byte_at = Instruction("byte_at")  # (address)
# These start to fetch from memory, and may be out of bounds.
prefetch = Instruction("prefetch")  # (array, index)
prefetch_at = Instruction("prefetch_at")  # (address)


def new_rows(count: int, allocate: Callable[..., Any] = np.zeros) -> NDArray[np.float64]:
    """[row, lane], by default of zeros, with each row in one cache line."""
    return _cache_lines(count, allocate).view(np.float64)


def new_wide_rows(count: int) -> NDArray[np.float32]:
    return _cache_lines(count).view(np.float32)


def _cache_lines(count: int, allocate: Callable[..., Any] = np.zeros) -> NDArray[np.uint8]:
    padded: NDArray[np.uint8] = allocate((count + 1) * _CACHE_LINE, np.uint8)
    start = -address_of(padded) % _CACHE_LINE
    return padded[start : start + count * _CACHE_LINE].reshape(count, _CACHE_LINE)
