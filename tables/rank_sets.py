"""One numbering for every set of up to four ranks, with repeats: 1, 13, 91, 455 and 1,820 by size.

Sets are numbered by size and then alphabetically, so that each size is a range. A vector "over
the sets of a size" is indexed by `number - FIRST[size]`.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import HOLD_SIZE, RANKS, spell_ranks

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Structs = NDArray[np.void]
Struct = Any  # one row of Structs, inside a kernel

N_RANKS = len(RANKS)
MEMBERS = [
    members
    for size in range(HOLD_SIZE + 1)
    for members in combinations_with_replacement(range(N_RANKS), size)
]
FIRST = (0, 1, 14, 105, 560, 2380)
WIDTHS = (1, 13, 91, 455, 1820)
N_HOLDS, N_DISCARDS = WIDTHS[4], WIDTHS[2]
HOLDS, DISCARDS = slice(FIRST[4], FIRST[5]), slice(FIRST[2], FIRST[3])

_NUMBERS = {members: index for index, members in enumerate(MEMBERS)}
_SET = np.dtype(
    [
        # Its different ranks, ascending, are its slots. For each slot:
        ("rank", "i1", HOLD_SIZE),
        ("copies", "i1", HOLD_SIZE),
        ("rest", "i2", HOLD_SIZE),  # the set with one of them fewer
        # For each rank:
        ("counts", "i1", N_RANKS),
        ("plus", "i2", N_RANKS),  # the set with one of them more
        # For each number of ranks that fit under 31:
        ("options", "i1", N_RANKS + 1),  # how many of its slots can be played
        ("before", "i2", N_RANKS + 1),  # the options of all earlier sets that have a choice
    ],
    align=True,
)


def set_number(ranks: Iterable[int]) -> int:
    return _NUMBERS[tuple(sorted(ranks))]


def first_from(size: int, floor: int) -> int:
    """The first set of this size with no rank below `floor`. All the later ones have none."""
    return _NUMBERS[(floor,) * size]


def set_names(size: int) -> list[str]:
    return [spell_ranks(members) for members in MEMBERS[FIRST[size] : FIRST[size + 1]]]


def set_numbers(ranks: Ints) -> Ints:
    """`set_number` along the last axis of an array."""
    found: Ints = np.zeros(ranks.shape[:-1], np.int16)
    for column in range(ranks.shape[-1]):
        found = SETS["plus"][found, ranks[..., column]]
    return found


def _describe() -> Structs:
    """A row for each set, and a last one that holds only the closing total of `before`."""
    table = np.zeros(len(MEMBERS) + 1, _SET)
    sets = table[:-1]
    padded = np.array([members + (N_RANKS,) * (HOLD_SIZE - len(members)) for members in MEMBERS])
    counts = (padded[:, :, None] == np.arange(N_RANKS)).sum(axis=1)
    digits = (HOLD_SIZE + 1) ** np.arange(N_RANKS)
    keys = counts @ digits
    order = np.argsort(keys)

    def find(wanted: Ints) -> Ints:
        found: Ints = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
        return found

    sets["counts"] = counts
    sets["rank"] = np.argsort(counts == 0, axis=1, kind="stable")[:, :HOLD_SIZE]
    sets["copies"] = np.take_along_axis(counts, sets["rank"], axis=1)
    sets["rest"] = find(keys[:, None] - digits[sets["rank"]])
    sets["plus"][: FIRST[HOLD_SIZE]] = find(keys[: FIRST[HOLD_SIZE], None] + digits)
    sets["options"][:, 1:] = np.cumsum(counts > 0, axis=1)
    table["before"][1:] = np.cumsum(np.where(sets["options"] > 1, sets["options"], 0), axis=0)
    return table


SETS = _describe()
COUNTS: Ints = SETS["counts"][:-1].astype(np.int64)  # [set, rank]
