"""What it changes when both players heed the score for one deal, measured by playing it.

A search is dear and a playout cheap. So for each cut, a set of pone's hands and a set of the
dealer's are searched once each, and every two that one deck can supply play each other. The same
deals under solved play take the luck of the cards out of the result.
"""

from threading import Event
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import BOTH_SEATS, COPIES, DEALER, HOLD_SIZE, PONE
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.search.discard.estimate import worth_for_the_win
from crib_peg.search.expectimax.kernel import NODE
from crib_peg.search.expectimax.search import Plan
from crib_peg.search.expectimax.situation import make_situation
from crib_peg.search.simulate.dealing import Deals, Kept, as_cards, keep, keep_best, shuffle
from crib_peg.search.simulate.playouts import mean_results, play_deals
from crib_peg.search.simulate.styles import seat_totals
from crib_peg.tables.kernels.jit import kernel, step
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import N_RANKS, SETS, Floats, Ints, Struct, Structs, set_numbers

_DECIDED = 0.005  # with so little chance for one player, nothing is measured
_FEWEST_HANDS = 3


class Gains:
    """Beside the play for points that `tables.wins` was made with."""

    def __init__(self, tables: Tables, seed: int, deals: int, hands: int, stopping: Event) -> None:
        self.tables, self.seed, self.hands, self.stopping = tables, seed, hands, stopping
        self.deals = shuffle(seed, 0, deals)
        self.ways = [self.deals.ways(seat) for seat in BOTH_SEATS]
        self.for_points = play_deals(tables, self.deals, keep_best(self.deals, tables.crib))

    def at(self, needs: tuple[int, int]) -> Floats:
        """The shift in the log odds of the dealer's win, when the dealer and pone need so many."""
        tables, start = self.tables, (GAME - needs[1], GAME - needs[0])
        before = mean_results(tables.wins, self.for_points, start)[0]
        if not _DECIDED < before < 1 - _DECIDED:
            return np.zeros(())
        worths = [worth_for_the_win(tables, self.ways[seat], seat, start) for seat in BOTH_SEATS]
        kept = keep(self.deals, worths)
        after = mean_results(tables.wins, play_deals(tables, self.deals, kept), start)[0]
        # The work goes where a card is likeliest to decide the game.
        at_stake = np.sqrt(4 * after * (1 - after)) * min(needs) ** -0.4
        hands = max(_FEWEST_HANDS, round(self.hands * at_stake))
        dice = np.random.default_rng([self.seed, *needs])
        cuts = np.arange(N_RANKS) * COPIES + dice.integers(COPIES, size=N_RANKS)
        after += np.mean([self._searched(start, kept, cut, hands, dice) for cut in cuts.tolist()])
        shift: Floats = _log_odds(after) - _log_odds(before)
        return shift

    def _searched(
        self, start: IntPair, kept: Kept, cut: int, hands: int, dice: np.random.Generator
    ) -> float:
        """How much oftener the dealer wins with this cut when both search than in solved play."""
        if start[DEALER] + heels_points(cut // COPIES) >= GAME:
            return 0.0
        possible = (self.deals.dealt != cut).all(axis=2)
        picked = np.array([dice.choice(np.flatnonzero(each), hands) for each in possible.T])
        plans = [self._plan(start, kept, cut, s, deal) for s in BOTH_SEATS for deal in picked[s]]
        pone, dealer = (self.deals.dealt[picked[seat], seat] for seat in BOTH_SEATS)
        pairs = np.argwhere((pone[:, None, :, None] != dealer[:, None]).all(axis=(2, 3)))
        if not len(pairs):
            return 0.0
        chosen = (picked[BOTH_SEATS, pairs], np.array(BOTH_SEATS))
        rolls = dice.random((len(pairs), *self.deals.dice.shape[1:]))
        deals = Deals(self.deals.dealt[chosen], np.full(len(pairs), cut), rolls)
        kept = Kept(*(each[chosen] for each in kept))
        totals = play_plans(self.tables, plans, pairs + np.array([0, hands]), kept.holds)
        searched, solved = (
            mean_results(self.tables.wins, play_deals(self.tables, deals, kept, each), start)[0]
            for each in (totals, None)
        )
        return float(searched - solved)

    def _plan(self, start: IntPair, kept: Kept, cut: int, seat: int, deal: int) -> Plan:
        if self.stopping.is_set():
            raise InterruptedError
        hand, dead = (as_cards(each[deal, seat]) for each in kept)
        position = Position.start(seat, hand, dead, *as_cards(np.array([cut])))
        return Plan(make_situation(self.tables, position, Opponent.named(), start), "win")


def _log_odds(chance: Floats) -> Floats:
    chance = np.clip(chance, 1e-3, 1 - 1e-3)
    odds: Floats = np.log(chance / (1 - chance))
    return odds


class _Table(NamedTuple):
    states: Structs
    sets: Structs
    nodes: Structs  # every plan's, end to end
    roots: Ints  # [deal, seat]
    held: Ints  # [deal, seat]: rank sets


def play_plans(tables: Tables, plans: list[Plan], pairs: Ints, holds: Ints) -> Ints:
    """As `solved_pegging`, when each seat follows the plan that `pairs` [deal, seat] names."""
    nodes = np.concatenate([plan.nodes.view(np.uint8) for plan in plans]).view(NODE)
    roots = np.cumsum([0, *(len(plan.nodes) for plan in plans)])[pairs]
    held = set_numbers(holds // COPIES).astype(np.int64)
    points, cards = np.zeros((2, len(pairs), 2 * HOLD_SIZE), np.int8)
    table = _Table(tables.states, SETS, nodes, *map(np.ascontiguousarray, (roots, held)))
    _play_plans(table, points, cards)
    return seat_totals(points, cards)


@kernel
def _play_plans(table: _Table, points: Ints, cards: Ints) -> None:
    for deal in range(len(table.held)):
        state: Struct = table.states[len(table.states) - 1]
        roots, played = (table.roots[deal, PONE], table.roots[deal, DEALER]), 0
        places = roots
        while state.left[state.turn]:
            seat, action = state.turn + 0, GO
            hand: Struct = table.sets[table.held[deal, seat]]
            options = hand.options[state.fits]
            if options:
                slot = 0
                for other in range(1, options):
                    if hand.rank[other] == table.nodes[places[seat]]["best"]:
                        slot = other
                action, table.held[deal, seat] = hand.rank[slot] + 0, hand.rest[slot]
                cards[deal, played] = seat * N_RANKS + action
                played += 1
            points[deal, played - 1] += abs(state.points[action])
            places = (
                _follow(table.nodes, roots[PONE], places[PONE], action),
                _follow(table.nodes, roots[DEALER], places[DEALER], action),
            )
            state = table.states[state.child[action]]


@step
def _follow(nodes: Structs, root: int, place: int, action: int) -> int:
    """The node after an action. A plan has none once its player has no choice left."""
    node: Struct = nodes[place]
    for child in range(root + node.first, root + node.first + node.children):
        if nodes[child]["action"] == action:
            return child
    return place
