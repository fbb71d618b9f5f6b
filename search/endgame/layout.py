"""Where the endgame solver keeps things, and how the play goes once nobody has a real choice.

Its tree is smaller than a stored strategy's. A player whose opponent is out of cards just pegs all
that they can, so the tree stops there. What is left are two kinds of decision, each with an array
that both seats share, laid out depth first as `tables.states` describes:

- A *last choice* is from two cards against one. It has one number for each hand with a choice.
- An *earlier choice* has an entry for each card of each such hand.

A *grid* has a cell for each hand of one size. Its row is the hand without its highest card, and its
lane is that card. Cells that are no hand's hold anything, and are never read.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.cards import BOTH_SEATS, HOLD_SIZE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.kernels.jit import as_index, as_int, kernel, step
from crib_peg.kernels.lanes import WIDE, new_wide_rows
from crib_peg.search.endings import play_out
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import (
    COUNTS,
    FIRST,
    MEMBERS,
    N_RANKS,
    SETS,
    WIDTHS,
    Ints,
    Struct,
    Structs,
    set_number,
)
from crib_peg.tables.states import N_ACTIONS, NONE, pegged

# What there is to do at a state. From `ONE_EACH` on, the rest of the play is in `Layout.endings`.
EARLIER_CHOICE, LAST_CHOICE, LAST_CARD, ONE_EACH, ALONE = range(5)
EARLIER, LAST = 0, 1  # the two arrays

NODE = np.dtype(
    [
        ("kind", "i4"),
        ("endings", "i4"),  # the first of its rows
        ("size", "i4", 2),  # by array: the entries of this state's own decision
        ("span", "i4", 2),  # and those from this state on
    ]
)
# What is pegged from here on, with a lane for each of one player's cards. `own` is negated
# where the other pegs first, so that a row fills half a cache line.
ENDING = np.dtype([("own", "i1", WIDE), ("other", "i1", WIDE)])


class Layout(NamedTuple):
    """With `ONE_EACH`, `endings` has a row for each seat and each last card of the other's.

    For a player who is `ALONE`, it has the rows of a grid of their hands.
    """

    states: Structs
    sets: Structs
    nodes: Structs  # [state]
    endings: Structs
    cells: Ints  # [rank set]: its place in a flattened grid
    counts: Ints  # [rank set, rank], padded to a row of lanes


@lru_cache(maxsize=1)
def layout_of(tables: Tables) -> Layout:
    return make_layout(tables.states)


def make_layout(states: Structs) -> Layout:
    movers = states["left"][np.arange(len(states)), states["turn"]]
    others = states["left"].sum(axis=1) - movers
    nodes = np.zeros(len(states), NODE)
    kinds = nodes["kind"]
    kinds[(movers == 2) & (others == 1)] = LAST_CHOICE
    kinds[movers == 1] = LAST_CARD
    kinds[(movers == 1) & (others == 1)] = ONE_EACH
    kinds[others == 0] = ALONE
    nodes["size"][:, EARLIER] = np.where(kinds == EARLIER_CHOICE, states["entries"], 0)
    nodes["size"][:, LAST] = np.where(kinds == LAST_CHOICE, states["entries"] // 2, 0)
    # Last choices are written a row of lanes at a time, so threads need a gap between leads.
    nodes["size"][states["left"].max(axis=1) == HOLD_SIZE, LAST] = 2 * WIDE

    grid_rows = np.array([0, *WIDTHS])[movers]
    rows = np.select([kinds == ONE_EACH, kinds == ALONE], [2 * N_RANKS, grid_rows])
    nodes["endings"] = np.cumsum(rows) - rows
    counts = np.zeros((len(COUNTS), WIDE), np.int8)
    counts[:, :N_RANKS] = COUNTS
    endings = new_wide_rows(rows.sum() // 2 + 1).ravel().view(ENDING)
    layout = Layout(states, SETS, nodes, endings, _cells(), counts)
    _fill(layout)
    return layout


def for_one_lead(layout: Layout, lead: int) -> Layout:
    """The same, but that the play after any other lead takes no room in the arrays."""
    nodes = layout.nodes.view(np.uint8).copy().view(NODE)  # bytes copy fastest
    after_leads = layout.states[-1]["child"][:N_RANKS]
    nodes["span"][np.delete(after_leads, lead)] = 0
    nodes["span"][-1] = nodes["size"][-1] + nodes["span"][after_leads[lead]]
    return layout._replace(nodes=nodes)


def _cells() -> Ints:
    cells = np.zeros(len(MEMBERS), np.int16)
    for number, ranks in enumerate(MEMBERS[1:], start=1):
        cells[number] = (set_number(ranks[:-1]) - FIRST[len(ranks) - 1]) * WIDE + ranks[-1]
    return cells


def array_lengths(layout: Layout) -> IntPair:
    """The lengths of the two arrays."""
    earlier, last = layout.nodes[-1]["span"].tolist()
    return earlier, last + WIDE


@kernel
def _fill(layout: Layout) -> None:
    """Work out the spans and the endings. Every state comes after its children."""
    for index in range(len(layout.states)):
        state: Struct = layout.states[index]
        node: Struct = layout.nodes[index]
        if node.kind == ONE_EACH:
            _fill_one_each(layout, index, as_int(node.endings))
        elif node.kind == ALONE:
            _fill_alone(layout, state, as_int(node.endings))
        for array in (EARLIER, LAST):
            node.span[array] = node.size[array]
            for action in range(N_ACTIONS):
                if state.child[action] != NONE:
                    node.span[array] += layout.nodes[state.child[action]]["span"][array]


@step
def _fill_one_each(layout: Layout, index: int, start: int) -> None:
    """One player has pegged all that they will before the other pegs anything."""
    for seat in BOTH_SEATS:
        for other_card in range(N_RANKS):
            row: Struct = layout.endings[start + seat * N_RANKS + other_card]
            for card in range(N_RANKS):
                order = (card, card)
                own, other, is_second, _ = play_out(layout.states, index, seat, order, other_card)
                row.own[card], row.other[card] = -own if is_second else own, other


@step
def _fill_alone(layout: Layout, state: Struct, start: int) -> None:
    """The most that each hand can peg. The other player can only take a go, and so pegs first."""
    size = state.left[state.turn]
    for hand in range(FIRST[size], FIRST[size + 1] if size else 0):
        cards: Struct = layout.sets[hand]
        options = cards.options[state.fits]
        most = conceded = 0
        for slot in range(max(options, 1)):
            action, rest = GO, hand
            if options:
                action, rest = as_int(cards.rank[slot]), as_int(cards.rest[slot])
            if state.child[action] != NONE:
                gained, conceded = pegged(state, action, as_int(state.turn))
                if rest:
                    gained += pegs_alone(layout, as_int(state.child[action]), rest)[0]
                most = max(most, gained)
        cell = layout.cells[hand]
        row: Struct = layout.endings[start + cell // WIDE]
        row.own[cell % WIDE], row.other[cell % WIDE] = -most if conceded else most, conceded


@step
def pegs_alone(layout: Layout, index: int, hand: int) -> IntPair:
    """What a player who is `ALONE` in this state pegs with a hand, and what the other does."""
    cell = as_index(layout.cells[as_index(hand)])
    start = as_index(layout.nodes[as_index(index)]["endings"])
    row: Struct = layout.endings[start + cell // as_index(WIDE)]
    lane = cell % as_index(WIDE)
    return abs(as_int(row.own[lane])), as_int(row.other[lane])
