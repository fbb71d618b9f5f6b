"""The crib table: the mean crib for each discard, when the other player keeps their best hold."""

from pathlib import Path

import numpy as np

from crib_peg.cribbage.cards import DISCARD_SIZE, SEATS
from crib_peg.tables import store
from crib_peg.tables.rank_sets import N_DISCARDS, Floats, set_names


def load_crib(path: Path) -> Floats:
    """[the discarder's seat, discard]: the mean crib."""
    _, columns = store.read(path)
    return columns["average"].reshape(len(SEATS), N_DISCARDS)


def crib_columns(crib: Floats) -> store.Columns:
    return {
        "seat": np.repeat(SEATS, N_DISCARDS),
        "discard": np.tile(set_names(DISCARD_SIZE), len(SEATS)),
        "average": crib.ravel(),
    }
