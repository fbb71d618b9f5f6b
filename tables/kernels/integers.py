"""Integers inside kernels."""

import numpy as np

from crib_peg.tables.kernels.jit import step


@step
def as_int(number: int) -> int:
    """Widen a table's narrow integer to 64 bits, which numba's own `int` does not do.

    Without it, a step is compiled again for each width that it is given, and a tuple of mixed
    widths cannot be indexed by a variable.
    """
    return int(np.int64(number))


@step
def as_index(number: int) -> int:
    """Unsigned, so that numba leaves out its test for a negative index."""
    return np.uint64(number)  # type: ignore[return-value]
