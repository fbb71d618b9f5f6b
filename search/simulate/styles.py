"""Styles playing deals out by each deal's dice, and what those deals lead to from any score."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import COPIES, DEALER, HOLD_SIZE, JACK, PONE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.show import NOBS, flush_points
from crib_peg.inference.belief import card_chances, opening_of, stored_strategy
from crib_peg.inference.policy import SCRATCH, Policy, as_lanes, index_in_parts, make_policy, split
from crib_peg.inference.styles import LANES, SOLVED, Opponent
from crib_peg.kernels.jit import as_int, kernel, step
from crib_peg.kernels.lanes import load, new_rows, only, store, total
from crib_peg.search.simulate.deals import STYLE_DIE, Deals, Kept, roll
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import (
    FIRST,
    N_RANKS,
    WIDTHS,
    Floats,
    Ints,
    Struct,
    Structs,
    set_number,
    set_numbers,
)
from crib_peg.tables.states import NONE, Cursor, child_offset
from crib_peg.tables.strategy import Opening, Strategy
from crib_peg.tables.wins import WinTable, for_the_other

# Room for a belief over holds, and for its part after each rank.
_ROWS = SCRATCH + WIDTHS[HOLD_SIZE] + N_RANKS * WIDTHS[HOLD_SIZE - 1]

PLAYOUT = np.dtype(
    [
        ("heels", "i1"),
        ("pegs", "i1", 2),  # by seat
        ("shows", "i1", 2),  # the dealer's with the crib
        ("cards", "i1", 2 * HOLD_SIZE),  # each one's points, with any go: the dealer's negative
    ]
)
EQUILIBRIUM = Opponent.named(SOLVED, slip=0)
_HEELS = np.array([heels_points(rank) for rank in range(N_RANKS)])


# Each is [deal, seat]: the rank set in hand, the style and the dice.
_Deals = tuple[Ints, Ints, Floats]


class StyleSampler:
    """Plays as a model says. One that is a mixture draws a style for each deal."""

    def __init__(
        self, tables: Tables, model: Opponent, seat: int, solved: Strategy | None = None
    ) -> None:
        """`solved` is an endgame's solution, which stands in for the stored strategy."""
        if solved:
            model = model.in_an_endgame()
        self._states, self._model, self._seat = tables.states, model, seat
        self._solved = solved or (
            stored_strategy(tables, model) if model.follows_a_strategy else None
        )
        self._policy = make_policy(tables, model)
        self._shares = as_lanes(model.shares)

    @cached_property
    def policy(self) -> Policy:
        """For any opening."""
        return self._policy_for(None)

    def _policy_for(self, openings: Iterable[Opening] | None) -> Policy:
        if self._solved is None:
            return self._policy
        return self._policy._replace(strategy=self._solved.pages(self._seat, openings))

    def styles(self, dice: Floats) -> Ints:
        """The style that one seat's dice draw, for one deal or many."""
        return roll(self._shares, dice[..., STYLE_DIE])

    def card(self, position: Position, dice: Floats) -> int:
        """The rank that it plays."""
        cursor = Cursor.reached(self._states, (move.action for move in position.moves))
        held = set_number(card.rank for card in position.held)
        policy, style = self._policy_for([opening_of(position)]), LANES[self.styles(dice)]
        chances = card_chances(policy, cursor, held, style)
        return int(roll(chances, dice[..., HOLD_SIZE - len(position.held)]))


def play_styles(
    pone: StyleSampler, dealer: StyleSampler, holds: Ints, dice: Floats
) -> tuple[Ints, Ints]:
    """Play deals out. Return each card's points with any go, and the card as `seat * 13 + rank`.

    Both are [deal, 8].
    """
    held = set_numbers(holds // COPIES).astype(np.int64)
    styles = np.stack([pone.styles(dice[:, PONE]), dealer.styles(dice[:, DEALER])], axis=1)
    points, cards = np.zeros((2, len(held), 2 * HOLD_SIZE), np.int8)
    _play_all((pone.policy, dealer.policy), (held, styles, dice), new_rows(_ROWS), points, cards)
    return points, cards


def seat_totals(points: Ints, cards: Ints) -> Ints:
    """From `play_styles` to [deal, card, seat]: the points so far, after each card."""
    by_seat = (cards // N_RANKS)[..., None] == (PONE, DEALER)
    return np.cumsum(points[..., None] * by_seat, axis=1, dtype=np.int8)


@kernel
def _play_all(
    policies: tuple[Policy, Policy], deals: _Deals, rows: Floats, points: Ints, cards: Ints
) -> None:
    held, styles, dice = deals
    states, sets = policies[PONE].states, policies[PONE].sets
    for deal in range(len(held)):
        state, offsets, played = states[-1], (0, 0), 0
        while state.left[state.turn]:
            seat = as_int(state.turn)
            hand, style = held[deal, seat], styles[deal, seat]
            slot = _draw_slot(
                policies[seat], state, offsets[seat], hand, style, dice[deal, seat], rows
            )
            action = GO
            if slot != NONE:
                action = as_int(sets[hand]["rank"][slot])
                held[deal, seat] = sets[hand]["rest"][slot]
                cards[deal, played] = seat * N_RANKS + action
                played += 1
            points[deal, played - 1] += abs(state.points[action])  # a go counts with the last card
            pone = child_offset(states, state, action, PONE, offsets[PONE])
            offsets = pone, child_offset(states, state, action, DEALER, offsets[DEALER])
            state = states[state.child[action]]


@step
def _draw_slot(
    policy: Policy, state: Struct, offset: int, held: int, style: int, dice: Floats, rows: Floats
) -> int:
    """The slot of the card that a style plays from this hand, or NONE for a go."""
    cards: Struct = policy.sets[held]
    size, options = state.left[state.turn], as_int(cards.options[state.fits])
    if options == 0:
        return NONE
    if options == 1:
        return 0
    # Split a belief that is sure of this hand and style: its parts are the cards' chances.
    target = SCRATCH + WIDTHS[size]
    store(rows, SCRATCH + held - FIRST[size], only(style, 1))
    split(policy, state, offset, rows, SCRATCH, target, (held, held + 1))
    die = dice[HOLD_SIZE - size]
    for slot in range(options - 1):
        row = target + index_in_parts(cards, slot, WIDTHS[size - 1]) - FIRST[size - 1]
        die -= total(load(rows, row))
        if die < 0:
            return slot
    return options - 1


def solved_pegging(tables: Tables, holds: Ints, dice: Floats) -> Ints:
    """[deal, card, seat]: the points so far, after each card."""
    pone, dealer = (StyleSampler(tables, EQUILIBRIUM, seat) for seat in (PONE, DEALER))
    return seat_totals(*play_styles(pone, dealer, holds, dice))


def playouts_of(tables: Tables, deals: Deals, kept: Kept, totals: Ints | None = None) -> Structs:
    """A PLAYOUT for each deal. The pegging is `totals` if given, and otherwise `solved_pegging`."""
    if totals is None:
        totals = solved_pegging(tables, kept.holds, deals.dice)
    playouts = np.zeros(len(deals.cut), PLAYOUT)
    playouts["heels"] = _HEELS[deals.cut // COPIES]
    playouts["pegs"] = totals[:, -1]
    playouts["cards"] = np.diff(totals[..., PONE] - totals[..., DEALER], prepend=0)
    for seat in (PONE, DEALER):
        playouts["shows"][:, seat] = count_shows(tables, kept.holds[:, seat], deals.cut)
    cribs = kept.discards.reshape(-1, HOLD_SIZE)
    playouts["shows"][:, DEALER] += count_shows(tables, cribs, deals.cut, crib=True)
    return playouts


def count_shows(tables: Tables, hands: Ints, cuts: Ints, *, crib: bool = False) -> Ints:
    """What each hand counts with its cut. `hands` is [deal, card]."""
    ranks, suits = np.divmod(hands, COPIES)
    cut_ranks, cut_suits = np.divmod(cuts, COPIES)
    points: Ints = tables.outlooks.show[set_numbers(ranks) - FIRST[HOLD_SIZE], cut_ranks]

    in_cut_suit = suits == cut_suits[:, None]
    has_nobs = ((ranks == JACK) & in_cut_suit).any(axis=1)
    points[has_nobs] += NOBS

    flush = (suits == suits[:, :1]).all(axis=1)
    cut_matches = in_cut_suit[:, 0]
    points[flush & cut_matches] += flush_points(cut_matches=True, crib=crib)
    points[flush & ~cut_matches] += flush_points(cut_matches=False, crib=crib)
    return points


def mean_results(board: WinTable, playouts: Structs, start: IntPair) -> Floats:
    """The dealer's chance of each result from `start`, the board before the cut.

    The win table must already be filled in for every later score.
    """
    ends = np.zeros((GAME + 1, GAME + 1), np.int64)
    _count_ends(playouts, start, ends)
    for_pone = ends.ravel() @ board.reshape(ends.size, -1) / len(playouts)  # pone deals next
    return for_the_other(for_pone)


@kernel
def _count_ends(playouts: Structs, start: IntPair, ends: Ints) -> None:
    """Count the deals that end at each [pone's score, the dealer's]."""
    for index in range(len(playouts)):
        deal: Struct = playouts[index]
        pone, dealer = start[PONE], start[DEALER] + deal.heels
        if max(pone + deal.pegs[PONE], dealer + deal.pegs[DEALER]) < GAME:
            pone += deal.pegs[PONE] + deal.shows[PONE]
            dealer_show = deal.shows[DEALER] if pone < GAME else 0
            dealer += deal.pegs[DEALER] + dealer_show
        else:  # someone pegs out, so go card by card to see who does so first
            for card in range(2 * HOLD_SIZE):
                if max(pone, dealer) < GAME:
                    pone += max(deal.cards[card], 0)
                    dealer -= min(deal.cards[card], 0)
        ends[min(pone, GAME), min(dealer, GAME)] += 1
