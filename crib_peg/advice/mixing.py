"""Our own mixed strategy: the usual mix, less any card that the search finds to be worse."""

import numpy as np

from crib_peg.tables.rank_sets import Floats

_LEAST_SHARE = 0.06  # of a card that is a close call, so that such cards are always varied
_FADING = (1.7, 2.0)  # the shortfalls between which a card loses all its share


def advised_shares(usual: Floats, shortfalls: Floats) -> Floats:
    """Both are [..., card], best card first. A shortfall is as `Objective.shortfall` gives it."""
    shares = np.where(shortfalls < 1, np.maximum(usual, _LEAST_SHARE), usual)
    shares /= shares.sum(axis=-1, keepdims=True)
    shares *= np.interp(shortfalls, _FADING, [1, 0])
    shares[..., 0] = 1 - shares[..., 1:].sum(axis=-1)
    return shares
