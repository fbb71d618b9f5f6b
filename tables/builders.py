"""Build the tables that need only the rules.

The state table comes from playing out every history. The hold table and the crib values come from
an exact count of all 20,358,520 deals.
"""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, perm
from pathlib import Path
from typing import Any

import numpy as np

from crib_peg.cribbage.cards import (
    BOTH_SEATS,
    COPIES,
    DEALER,
    DEALT_SIZE,
    DISCARD_SIZE,
    HOLD_SIZE,
    JACK,
    PONE,
    VALUES,
)
from crib_peg.cribbage.play import GO, LIMIT, PlayState, pair_length, with_seat
from crib_peg.cribbage.show import NOBS, flush_points
from crib_peg.cribbage.traits import card_traits
from crib_peg.system.progress import Progress, no_progress
from crib_peg.tables import holds, store
from crib_peg.tables.holds import FULL_DECK, HOLD_COUNTS, Chances, Ways
from crib_peg.tables.rank_sets import (
    COUNTS,
    DISCARDS,
    FIRST,
    N_DISCARDS,
    N_HOLDS,
    N_RANKS,
    SETS,
    Floats,
    Ints,
    Structs,
    first_from,
)
from crib_peg.tables.states import N_ACTIONS, NONE, STATE

_MOST_ROUNDS = 40
_USUAL_ROUNDS = 8  # only for the progress bar
_SETTLED = 1e-4  # the crib values have converged when none moves by this many points


def build_states(ranks: Collection[int] = range(N_RANKS)) -> Structs:
    """The table for a deck of these ranks."""
    numbers: dict[tuple[Any, ...], int] = {}  # by the fields of `STATE`, but for `span`
    spans: list[Ints] = []  # by number

    @cache
    def visit(play: PlayState) -> int:
        children, points = [NONE] * N_ACTIONS, [0] * N_ACTIONS
        for action in (*ranks, GO):
            if play.allows(action):
                after, scorer, pegged = play.after(action)
                children[action] = visit(_canonical(after))
                points[action] = pegged if scorer == play.turn else -pegged
        fits, traits, first, entries = _choice_fields(play)
        row: tuple[Any, ...] = (tuple(children), tuple(points), play.turn, play.left, play.total)
        row += (fits, traits, first, entries)
        if row not in numbers:
            numbers[row] = len(numbers)
            own = np.array(with_seat((0, 0), play.turn, entries))
            spans.append(sum((spans[child] for child in children if child != NONE), own))
        return numbers[row]

    visit(PlayState())
    return np.array([(*row, span) for row, span in zip(numbers, spans, strict=True)], STATE)


def _choice_fields(play: PlayState) -> tuple[int, tuple[int, ...], int, int]:
    size = play.left[play.turn]
    fits = sum(play.fits(rank) for rank in range(N_RANKS))
    traits = (card_traits(play, r) if size > 1 and r < fits else 0 for r in range(N_RANKS))
    first = first_from(size, play.floor[play.turn])
    entries = int(SETS["before"][FIRST[size + 1], fits] - SETS["before"][first, fits])
    return fits, tuple(traits), first, entries


def _canonical(play: PlayState) -> PlayState:
    """The state without the cards that can no longer score, or gos that can no longer matter."""
    if play.over:
        return PlayState(left=(0, 0))
    is_forced = max(play.left) < 2
    floor = play.floor
    for seat in (PONE, DEALER):
        if is_forced or play.left[seat] == 0:
            floor = with_seat(floor, seat, 0)
    pile = _live_cards(play.pile, play.total, sum(play.left))
    return play._replace(pile=pile, floor=floor)


@cache
def _live_cards(pile: tuple[int, ...], total: int, to_come: int) -> tuple[int, ...]:
    """The end of the pile that could yet be part of a pair or a run."""
    if pair_length(pile) > 1:
        return pile[-pair_length(pile) :]
    for length in range(len(pile), 1, -1):
        ranks = set(pile[-length:])
        gaps = [VALUES[rank] for rank in range(min(ranks), max(ranks)) if rank not in ranks]
        if len(ranks) == length and len(gaps) <= to_come and total + sum(gaps) <= LIMIT:
            return pile[-length:]
    return pile[-1:]


def build_holds(folder: Path, progress: Progress = no_progress) -> None:
    progress(0.0, "counting deals")
    splits, deals = distinct_deals()
    crib = _settle_cribs(splits, deals, progress)
    progress(0.8, "softening the choice")
    crib = crib.round(6)  # so that the last bits of a sum, which vary by machine, are not stored
    best = _best_tables(splits, deals, crib)
    sound = [_keep_chances(splits, deals, _human_share(splits, seat, crib)) for seat in BOTH_SEATS]
    progress(0.9, "writing")
    table = holds.HoldTable(_rounded(np.array(sound)), _rounded(np.array(best)))
    parameters = {
        "temperature": holds.TEMPERATURE,
        "overlooked_flush": holds.OVERLOOKED_FLUSH,
        "any_hold": holds.ANY_HOLD,
        "deals": round(deals.sum()),
    }
    columns = holds.key_columns("discard", DISCARD_SIZE) | {"average": crib.ravel()}
    header = store.write(folder, "crib", columns, {"holds": "best"})
    store.write(folder, "holds", holds.hold_columns(table), parameters, {"crib": header.checksum})
    progress(1.0, "done")


def _settle_cribs(splits: Ways, deals: Floats, progress: Progress) -> Floats:
    """The best holds and the crib values depend on each other, so iterate to a fixed point."""
    crib = np.zeros((2, N_DISCARDS))
    for round_ in range(_MOST_ROUNDS):
        progress(0.4 + 0.4 * min(1, round_ / _USUAL_ROUNDS), "settling crib values")
        best = _best_tables(splits, deals, crib)
        earlier = crib
        crib = np.array([mean_cribs(best[DEALER]), mean_cribs(best[PONE])])
        if np.abs(crib - earlier).max() < _SETTLED:
            break
    return crib


def _best_tables(splits: Ways, deals: Floats, crib: Floats) -> list[Chances]:
    """Each seat's hold table, if it keeps the most points by these crib values."""
    return [
        _keep_chances(splits, deals, holds.best_share(splits.worth(seat, crib)))
        for seat in BOTH_SEATS
    ]


def distinct_deals() -> tuple[Ways, Floats]:
    """The deals that differ in more than the names of their suits, and how many each stands for."""
    all_ranks = np.array(list(combinations_with_replacement(range(N_RANKS), DEALT_SIZE)), np.int8)
    copies = (all_ranks[:, :, None] == np.arange(N_RANKS)).sum(axis=1)
    factorials = np.array([factorial(n) for n in range(DEALT_SIZE + 1)])
    orders = factorials[copies].prod(axis=1)  # a deal recurs for each order of its equal ranks
    same_rank = all_ranks[:, :, None] == all_ranks[:, None, :]
    parts = []
    for suits in _suit_patterns():
        same_card = same_rank & np.equal.outer(suits, suits)
        possible = same_card.sum(axis=(1, 2)) == DEALT_SIZE  # each card equals only itself
        ranks = all_ranks[possible]
        splits = holds.ways_to_keep(ranks, np.broadcast_to(np.array(suits, np.int8), ranks.shape))
        namings = perm(COPIES, len(set(suits)))
        parts.append((*splits, namings / orders[possible]))
    *fields, deals = (np.concatenate(field) for field in zip(*parts, strict=True))
    return _merged(Ways(*fields), deals)


def _suit_patterns() -> Iterator[tuple[int, ...]]:
    """Every pattern of suits for six cards, with the suits numbered in the order they appear."""
    for suits in product(range(COPIES), repeat=DEALT_SIZE):
        as_they_appear = list(dict.fromkeys(suits))
        if as_they_appear == list(range(len(as_they_appear))):
            yield suits


def mean_cribs(other_keeps: Chances) -> Floats:
    """The mean crib for each of my discards, when the other player keeps cards as given."""
    means = np.empty(N_DISCARDS)
    for mine, cribs in enumerate(holds.CRIBS):
        deck = FULL_DECK - COUNTS[DISCARDS][mine]
        joint = holds.weigh_discards(other_keeps, deck)
        # [their discard, cut rank]: the weight of each cut, once their six cards are gone too.
        cuts = joint.sum(axis=1)[:, None] * (deck - COUNTS[DISCARDS]) - joint @ HOLD_COUNTS
        means[mine] = (cuts * _crib_points(cribs)).sum() / cuts.sum()
    return means


def _crib_points(cribs: Ints) -> Floats:
    """[crib, cut rank]: the crib's show, averaged over suits."""
    counts = HOLD_COUNTS[cribs]
    nobs = np.where(np.arange(N_RANKS) == JACK, 0.0, counts[:, JACK, None] / COPIES)
    five_ranks = (counts.max(axis=1, keepdims=True) == 1) & (counts == 0)
    mean_flush = flush_points(cut_matches=True, crib=True) / COPIES**HOLD_SIZE
    flush = np.where(five_ranks, mean_flush, 0.0)
    points: Floats = holds.show_table()[cribs] + NOBS * nobs + flush
    return points


def _merged(splits: Ways, deals: Floats) -> tuple[Ways, Floats]:
    """Merge the deals whose suits make no difference, which are most."""
    key = np.hstack(
        [splits.hold, splits.flush, np.round(splits.show * 100)], dtype="i2", casting="unsafe"
    )
    # Each row is viewed as one string of bytes, which sorts much faster than a row of numbers.
    rows = key.view(f"S{key.itemsize * key.shape[1]}").ravel()
    _, first, group = np.unique(rows, return_index=True, return_inverse=True)
    fields: list[Any] = [field[first] for field in splits]
    return Ways(*fields), np.bincount(group, deals).astype(float)


def _human_share(splits: Ways, seat: int, crib: Floats) -> Floats:
    """[deal, split]: the chance of each split under the `sound` model."""

    def softmax(worth: Floats) -> Floats:
        odds = np.exp((worth - worth.max(axis=1, keepdims=True)) / holds.TEMPERATURE)
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    worth = splits.worth(seat, crib)
    considered = (1 - holds.OVERLOOKED_FLUSH) * softmax(worth)
    considered += holds.OVERLOOKED_FLUSH * softmax(worth - splits.flush_show)
    return (1 - holds.ANY_HOLD) * considered + holds.ANY_HOLD / int(worth.shape[1])


def _keep_chances(splits: Ways, deals: Floats, shares: Floats) -> Chances:
    """One seat's table, from the chance of each split of each deal."""
    suited = np.where(splits.flush, holds.FLUSH, holds.PLAIN)
    cell = ((suited * N_DISCARDS + splits.discard) * N_HOLDS + splits.hold).ravel()
    size = 2 * N_HOLDS * N_DISCARDS
    dealt = np.bincount(cell, np.repeat(deals, shares.shape[1]), size)
    kept = np.bincount(cell, (shares * deals[:, None]).ravel(), size)
    chances = np.divide(kept, dealt, out=np.zeros(size), where=dealt > 0)
    return chances.reshape(2, N_DISCARDS, N_HOLDS).astype(np.float32)


def _rounded(chances: Chances) -> Chances:
    """Round to 16 significant bits. It halves the file, and hides differences between machines."""
    fraction, exponent = np.frexp(chances)
    rounded: Chances = np.ldexp(np.round(fraction * 2**16), exponent - 16)
    return rounded
