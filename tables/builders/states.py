"""Build the state table, by playing out every history under the rules."""

from collections.abc import Collection
from functools import cache
from typing import Any

import numpy as np

from crib_peg.cribbage.cards import VALUES
from crib_peg.cribbage.play import GO, LIMIT, PlayState, pair_length
from crib_peg.cribbage.traits import card_traits
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, Structs, first_from
from crib_peg.tables.states import N_ACTIONS, NONE, STATE


def build_states(ranks: Collection[int] = range(N_RANKS)) -> Structs:
    """The table for a deck of these ranks."""
    numbered: dict[tuple[Any, ...], int] = {}
    spans: list[tuple[int, int]] = []

    @cache
    def visit(play: PlayState) -> int:
        children, points = [NONE] * N_ACTIONS, [0] * N_ACTIONS
        for action in (*ranks, GO):
            if play.allows(action):
                after, scorer, pegged = play.after(action)
                children[action] = visit(_essence(after))
                points[action] = pegged if scorer == play.turn else -pegged
        row: tuple[Any, ...] = (tuple(children), tuple(points), *_facts(play))
        if row not in numbered:
            numbered[row] = len(numbered)
            span = [sum(spans[c][seat] for c in children if c != NONE) for seat in (0, 1)]
            span[play.turn] += row[-1]
            spans.append((span[0], span[1]))
        return numbered[row]

    visit(PlayState())
    return np.array([(*row, span) for row, span in zip(numbered, spans, strict=True)], STATE)


def _facts(play: PlayState) -> tuple[Any, ...]:
    """The fields of a state from `turn` to `entries`."""
    size = play.left[play.turn]
    fits = sum(play.fits(rank) for rank in range(N_RANKS))
    first = first_from(size, play.floor[play.turn])
    entries = int(SETS["before"][FIRST[size + 1], fits] - SETS["before"][first, fits])
    traits = tuple(card_traits(play, r) if size > 1 and r < fits else 0 for r in range(N_RANKS))
    return play.turn, play.left, play.total, fits, traits, first, entries


def _essence(play: PlayState) -> PlayState:
    """The state without the cards that can no longer score, or gos that can no longer matter."""
    if play.over:
        return PlayState(left=(0, 0))
    choosing = max(play.left) > 1
    pone, dealer = (f if choosing and n else 0 for f, n in zip(play.floor, play.left, strict=True))
    pile = _live_cards(play.pile, play.total, sum(play.left))
    return play._replace(pile=pile, floor=(pone, dealer))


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
