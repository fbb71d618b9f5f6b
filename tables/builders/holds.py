"""Build the hold table and the crib values from an exact count of all 20,358,520 deals."""

from itertools import combinations_with_replacement, product
from math import factorial, perm
from pathlib import Path
from typing import Any

import numpy as np

from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, JACK, PONE
from crib_peg.cribbage.show import NOBS, flush_points
from crib_peg.system.progress import Progress, no_progress
from crib_peg.tables import store
from crib_peg.tables.crib import crib_columns
from crib_peg.tables.holds import (
    FULL_DECK,
    HOLD_COUNTS,
    Chances,
    HoldTable,
    hold_columns,
    weigh_discards,
)
from crib_peg.tables.rank_sets import (
    COUNTS,
    DISCARDS,
    FIRST,
    MEMBERS,
    N_DISCARDS,
    N_HOLDS,
    N_RANKS,
    Floats,
    Ints,
    set_numbers,
)
from crib_peg.tables.worth import DEALT, Ways, best_share, show_table, ways_to_keep

# How people choose; docs/method.md gives the figures that these were set from.
TEMPERATURE = 0.4  # points: a hold this much worse is kept 1/e times as often
OVERLOOKED_FLUSH = 0.55  # how often suits are not looked at
ANY_HOLD = 0.001  # how often the four are picked blind

_MOST_ROUNDS = 40
_USUAL_ROUNDS = 8
_SETTLED = 1e-4  # points


def build_holds(folder: Path, progress: Progress = no_progress) -> None:
    progress(0.0, "counting deals")
    ways, deals = distinct_deals()
    crib = np.zeros((2, N_DISCARDS))
    for round_ in range(_MOST_ROUNDS):
        progress(0.4 + 0.4 * min(1, round_ / _USUAL_ROUNDS), "settling crib values")
        best = [_keep_chances(ways, deals, best_share(ways.worth(s, crib))) for s in (PONE, DEALER)]
        earlier, crib = crib, np.array([mean_cribs(best[DEALER]), mean_cribs(best[PONE])])
        if np.abs(crib - earlier).max() < _SETTLED:
            break
    progress(0.8, "softening the choice")
    crib = crib.round(6)  # so that the last bits of a sum, which vary by machine, are not stored
    best = [_keep_chances(ways, deals, best_share(ways.worth(s, crib))) for s in (PONE, DEALER)]
    sound = [_keep_chances(ways, deals, _human_share(ways, s, crib)) for s in (PONE, DEALER)]
    progress(0.9, "writing")
    table = HoldTable(_rounded(np.array(sound)), _rounded(np.array(best)))
    parameters = {
        "temperature": TEMPERATURE,
        "overlooked_flush": OVERLOOKED_FLUSH,
        "any_hold": ANY_HOLD,
        "deals": round(deals.sum()),
    }
    header = store.write(folder, "crib", crib_columns(crib), {"holds": "best"})
    store.write(folder, "holds", hold_columns(table), parameters, {"crib": header.checksum})
    progress(1.0, "done")


def distinct_deals() -> tuple[Ways, Floats]:
    """One deal for each that differs in more than the names of its suits, and how many it is."""
    every = np.array(list(combinations_with_replacement(range(N_RANKS), DEALT)), np.int8)
    copies = (every[:, :, None] == np.arange(N_RANKS)).sum(axis=1)
    orders = np.array([factorial(n) for n in range(DEALT + 1)])[copies].prod(axis=1)
    same_rank = every[:, :, None] == every[:, None, :]
    parts = []
    for suits in product(range(COPIES), repeat=DEALT):
        if list(dict.fromkeys(suits)) != list(range(len(set(suits)))):
            continue  # the same pattern as an earlier one, under other names
        possible = (same_rank & np.equal.outer(suits, suits)).sum(axis=(1, 2)) == DEALT
        ranks = every[possible]
        ways = ways_to_keep(ranks, np.broadcast_to(np.array(suits, np.int8), ranks.shape))
        parts.append((*ways, perm(COPIES, len(set(suits))) / orders[possible]))
    *fields, deals = (np.concatenate(field) for field in zip(*parts, strict=True))
    return _merged(Ways(*fields), deals)


def mean_cribs(other_keeps: Chances) -> Floats:
    """The mean crib for each of my discards, when the other player keeps cards as given."""
    pairs = np.array(MEMBERS[DISCARDS])
    means = np.empty(N_DISCARDS)
    for mine, pair in enumerate(pairs):
        deck = FULL_DECK - COUNTS[DISCARDS][mine]
        joint = weigh_discards(other_keeps, deck)
        cuts = joint.sum(axis=1)[:, None] * (deck - COUNTS[DISCARDS]) - joint @ HOLD_COUNTS
        cribs = (
            set_numbers(np.hstack([np.broadcast_to(pair, pairs.shape), pairs])) - FIRST[HOLD_SIZE]
        )
        means[mine] = (cuts * _crib_points(cribs)).sum() / cuts.sum()
    return means


def _crib_points(cribs: Ints) -> Floats:
    """[crib, cut rank], averaged over suits."""
    counts = HOLD_COUNTS[cribs]
    nobs = counts[:, JACK, None] * (np.arange(N_RANKS) != JACK) / COPIES
    five_ranks = (counts.max(axis=1, keepdims=True) == 1) & (counts == 0)
    flush = five_ranks / COPIES**HOLD_SIZE * flush_points(cut_matches=True, crib=True)
    points: Floats = show_table()[cribs] + NOBS * nobs + flush
    return points


def _merged(ways: Ways, deals: Floats) -> tuple[Ways, Floats]:
    """Merge the deals whose suits make no difference, which are most."""
    key = np.hstack(
        [ways.hold, ways.flush, np.round(ways.show * 100)], dtype="i2", casting="unsafe"
    )
    rows = key.view(f"S{key.itemsize * key.shape[1]}").ravel()
    _, first, group = np.unique(rows, return_index=True, return_inverse=True)
    fields: list[Any] = [field[first] for field in ways]
    return Ways(*fields), np.bincount(group, deals).astype(float)


def _human_share(ways: Ways, seat: int, crib: Floats) -> Floats:
    def softened(worth: Floats) -> Floats:
        odds = np.exp((worth - worth.max(axis=1, keepdims=True)) / TEMPERATURE)
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    worth = ways.worth(seat, crib)
    considered = (1 - OVERLOOKED_FLUSH) * softened(worth)
    considered += OVERLOOKED_FLUSH * softened(worth - ways.flush_show)
    return (1 - ANY_HOLD) * considered + ANY_HOLD / int(worth.shape[1])


def _keep_chances(ways: Ways, deals: Floats, shares: Floats) -> Chances:
    """One seat's table, from the chance of each way to keep each deal."""
    cell = ((ways.flush * N_DISCARDS + ways.discard) * N_HOLDS + ways.hold).ravel()
    size = 2 * N_HOLDS * N_DISCARDS
    dealt = np.bincount(cell, np.repeat(deals, shares.shape[1]), size)
    kept = np.bincount(cell, (shares * deals[:, None]).ravel(), size)
    chances = np.divide(kept, dealt, out=np.zeros(size), where=dealt > 0)
    return chances.reshape(2, N_DISCARDS, N_HOLDS).astype(np.float32)


def _rounded(chances: Chances) -> Chances:
    """To 16 significant bits, which halves the file and hides rounding that varies by machine."""
    fraction, exponent = np.frexp(chances)
    rounded: Chances = np.ldexp(np.round(fraction * 2**16), exponent - 16)
    return rounded
