"""The rules of the play as a table, which is all that the kernels know of them.

A state is a `Play` less what can no longer matter, so the 13 million public histories share some
35,000. An action is a rank or `GO`. Every state comes after its children, and the last is the lead.

A strategy is one flat array for a seat. Walk the tree of histories depth first, actions ascending.
Wherever that seat is on turn, each set of cards that it could hold, and that has a choice, takes
one entry for each rank that it can play. A history's *spot* is where its subtree's entries start.
"""

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from crib_peg.cribbage.cards import DEALER, PONE, VALUES
from crib_peg.cribbage.play import GO, LIMIT, Pair, Play, pair_length
from crib_peg.cribbage.traits import card_traits
from crib_peg.tables import store
from crib_peg.tables.jit import kernel, step
from crib_peg.tables.rank_sets import FIRST, N_RANKS, SETS, Record, Records, first_from

N_ACTIONS = GO + 1
NONE = -1

STATE = np.dtype(
    [
        ("child", "i4", N_ACTIONS),  # NONE where the action is impossible
        ("points", "i1", N_ACTIONS),  # the mover's; -1 is a go for the other player
        ("turn", "i1"),
        ("left", "i1", 2),  # cards in hand, by seat
        ("count", "i1"),
        ("fits", "i1"),  # how many ranks, from the ace, fit
        ("traits", "i1", N_RANKS),  # of each card, where the mover may have a choice
        ("first", "i2"),  # the first rank set that the mover's gos still allow
        ("entries", "i4"),  # the mover's strategy entries at this state
        ("span", "i4", 2),  # each seat's entries from this state on
    ],
    align=True,
)
_FIELDS = STATE.names or ()


class Place(NamedTuple):
    """Where a history stands in the table, and in each seat's strategy."""

    state: int
    spots: Pair = (0, 0)

    @classmethod
    def start(cls, states: Records) -> "Place":
        return cls(len(states) - 1)

    @classmethod
    def reached(cls, states: Records, actions: Iterable[int]) -> "Place":
        place = cls.start(states)
        for action in actions:
            place = place.after(states, action)
        return place

    def after(self, states: Records, action: int) -> "Place":
        state, pone, dealer = _after(states, self.state, self.spots, action)
        return Place(state, (pone, dealer))


@step
def pegged(state: Record, action: int, seat: int) -> Pair:
    """What an action pegs for this seat, and for the other."""
    points = state.points[action] if state.turn == seat else -state.points[action]
    return max(points + 0, 0), max(-points, 0)


@step
def descend(states: Records, index: int, spots: Pair, action: int) -> tuple[int, int, int]:
    """The state after an action, with pone's spot and the dealer's."""
    state: Record = states[index]
    pone = spots[PONE] + state.entries * (state.turn == PONE)
    dealer = spots[DEALER] + state.entries * (state.turn == DEALER)
    for earlier in range(action):
        if state.child[earlier] != NONE:
            pone += states[state.child[earlier]]["span"][PONE]
            dealer += states[state.child[earlier]]["span"][DEALER]
    return state.child[action] + 0, pone, dealer  # adding 0 widens it like the others


@kernel
def _after(states: Records, index: int, spots: Pair, action: int) -> tuple[int, int, int]:
    return descend(states, index, spots, action)


def load_states(path: Path) -> Records:
    _, columns = store.read(path)
    states = np.zeros(len(columns["turn"]), STATE)
    for field in _FIELDS:
        states[field] = columns[field]
    return states


def save_states(folder: Path, states: Records) -> store.Header:
    return store.write(folder, "states", {field: states[field] for field in _FIELDS}, {})


def build_states(ranks: Collection[int] = range(N_RANKS)) -> Records:
    """The table for a deck of these ranks."""
    numbered: dict[tuple[Any, ...], int] = {}
    spans: list[tuple[int, int]] = []

    @cache
    def visit(play: Play) -> int:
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

    visit(Play())
    return np.array([(*row, span) for row, span in zip(numbered, spans, strict=True)], STATE)


def _facts(play: Play) -> tuple[Any, ...]:
    """The fields of a state from `turn` to `entries`."""
    size = play.left[play.turn]
    fits = sum(play.fits(rank) for rank in range(N_RANKS))
    first = first_from(size, play.floor[play.turn])
    entries = int(SETS["before"][FIRST[size + 1], fits] - SETS["before"][first, fits])
    traits = tuple(card_traits(play, r) if size > 1 and r < fits else 0 for r in range(N_RANKS))
    return play.turn, play.left, play.total, fits, traits, first, entries


def _essence(play: Play) -> Play:
    """The state without the cards that can no longer score, or gos that can no longer matter."""
    if play.over:
        return Play(left=(0, 0))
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
