"""One numbering for every set of up to four ranks, with repeats: 1, 13, 91, 455 and 1,820 by size.

Sets are numbered by size and then alphabetically, so that each size is a range. A vector "over
the sets of a size" is indexed by `number - FIRST[size]`.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crib_peg.cribbage.cards import DISCARD_SIZE, HOLD_SIZE, RANKS, spell_ranks
from crib_peg.cribbage.traits import Partner, partners

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Structs = NDArray[np.void]
Struct = Any  # one row of Structs, inside a kernel

N_RANKS = len(RANKS)
MEMBERS = [
    members
    for size in range(HOLD_SIZE + 1)
    for members in combinations_with_replacement(range(N_RANKS), size)
]
FIRST = (0, 1, 14, 105, 560, 2380)  # by size: the number of its first set
WIDTHS = (1, 13, 91, 455, 1820)  # by size: how many sets there are
TIES = 2 ** len(Partner)
N_HOLDS, N_DISCARDS = WIDTHS[HOLD_SIZE], WIDTHS[DISCARD_SIZE]


def sets_of_size(size: int) -> slice:
    return slice(FIRST[size], FIRST[size + 1])


HOLDS, DISCARDS = sets_of_size(HOLD_SIZE), sets_of_size(DISCARD_SIZE)

_NUMBERS = {members: index for index, members in enumerate(MEMBERS)}
_SET = np.dtype(
    [
        # A set has a slot for each of its different ranks, in ascending order. For each slot:
        ("rank", "i1", HOLD_SIZE),
        ("copies", "i1", HOLD_SIZE),
        ("rest", "i2", HOLD_SIZE),  # the set with one of them fewer
        ("ties", "u1", HOLD_SIZE),  # `TIES` times its copies, plus the `Partner` bits of the rest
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
    return [spell_ranks(members) for members in MEMBERS[sets_of_size(size)]]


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
    counts = (padded[:, :, None] == np.arange(N_RANKS)).sum(axis=1)  # [set, rank]
    sets["counts"] = counts

    # A stable sort puts the ranks that a set has first, in ascending order.
    sets["rank"] = np.argsort(counts == 0, axis=1, kind="stable")[:, :HOLD_SIZE]
    sets["copies"] = np.take_along_axis(counts, sets["rank"], axis=1)

    # A set's key has one digit for each rank's count, so adding a card adds that digit's value.
    digit_values = (HOLD_SIZE + 1) ** np.arange(N_RANKS)
    keys = counts @ digit_values
    not_full = slice(FIRST[HOLD_SIZE])
    sets["rest"] = _find(keys, keys[:, None] - digit_values[sets["rank"]])
    sets["plus"][not_full] = _find(keys, keys[not_full, None] + digit_values)

    sets["ties"] = TIES * sets["copies"].astype(int) + _partners(sets["rank"], counts[sets["rest"]])

    sets["options"][:, 1:] = np.cumsum(counts > 0, axis=1)
    choices = np.where(sets["options"] > 1, sets["options"], 0)
    table["before"][1:] = np.cumsum(choices, axis=0)
    return table


def _partners(ranks: Ints, rests: Ints) -> Ints:
    """[set, slot]: the `Partner` bits, from `rests`, which is [set, slot, rank].

    A set of two cards is given none, since both cards would have the same.
    """
    kinds = np.array([[partners(a, b) for b in range(N_RANKS)] for a in range(N_RANKS)], np.uint8)
    found: Ints = np.bitwise_or.reduce(kinds[ranks] * (rests > 0), axis=2)
    found[: FIRST[HOLD_SIZE - 1]] = 0
    return found


def _find(keys: Ints, wanted: Ints) -> Ints:
    """The index in `keys` of each wanted key. One that is absent gets some valid index."""
    order = np.argsort(keys)
    places = np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)
    found: Ints = order[places]
    return found


SETS = _describe()
COUNTS: Ints = SETS["counts"][:-1].astype(np.int64)  # [set, rank]
