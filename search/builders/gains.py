"""Measure how the chance to win changes when both players play one deal to the score.

A search is slow and a playout is fast. So for each cut, some of pone's hands and some of the
dealer's are searched once each, and then every pair that one deck can supply is played out. The
result of the same deals under solved play is subtracted, which removes the luck of the cards.
"""

from threading import Event
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import BOTH_SEATS, COPIES, DEALER, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.kernels.jit import as_int, kernel, step
from crib_peg.search.expectimax.kernel import NODE
from crib_peg.search.expectimax.search import Plan
from crib_peg.search.expectimax.situation import make_situation
from crib_peg.search.hold_estimates import worth_for_the_win
from crib_peg.search.simulate.deals import N_DICE, Deals, Kept, as_cards, keep, keep_best, shuffle
from crib_peg.search.simulate.playouts import mean_results, play_deals
from crib_peg.search.simulate.styles import seat_totals
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import N_RANKS, SETS, Floats, Ints, Struct, Structs, set_numbers
from crib_peg.tables.wins import WIN_RESULT

_DECIDED = 0.005  # a score is not measured if one player has less chance to win than this
_FEWEST_HANDS = 3


class Gains:
    """The gains over playing for points. `tables.wins` must be the draft made that way."""

    def __init__(self, tables: Tables, seed: int, deals: int, hands: int, stopping: Event) -> None:
        self.tables, self.seed, self.hands, self.stopping = tables, seed, hands, stopping
        self.deals = shuffle(seed, 0, deals)
        self.splits = [self.deals.ways(seat) for seat in BOTH_SEATS]
        self.for_points = play_deals(tables, self.deals, keep_best(self.deals, tables.crib))

    def at(self, needs: tuple[int, int]) -> Floats:
        """The shift in the log odds of the dealer's win. `needs` is the dealer's, then pone's."""
        dealer_need, pone_need = needs
        start = (GAME - pone_need, GAME - dealer_need)
        before = self._dealer_wins(self.for_points, start)
        if not _DECIDED < before < 1 - _DECIDED:
            return np.zeros(())

        # First both players keep for the win, but still peg for points.
        worths = [
            worth_for_the_win(self.tables, self.splits[seat], seat, start) for seat in BOTH_SEATS
        ]
        kept = keep(self.deals, worths)
        after = self._dealer_wins(play_deals(self.tables, self.deals, kept), start)

        # Then they peg for the win too. More hands are searched where a card may decide the game.
        at_stake = np.sqrt(4 * after * (1 - after)) * min(needs) ** -0.4
        hands = max(_FEWEST_HANDS, round(self.hands * at_stake))
        rng = np.random.default_rng([self.seed, *needs])
        cuts = np.arange(N_RANKS) * COPIES + rng.integers(COPIES, size=N_RANKS)
        after += np.mean([self._search_gain(start, kept, cut, hands, rng) for cut in cuts.tolist()])
        shift: Floats = _log_odds(after) - _log_odds(before)
        return shift

    def _dealer_wins(self, playouts: Structs, start: IntPair) -> Floats:
        chance: Floats = mean_results(self.tables.wins, playouts, start)[WIN_RESULT]
        return chance

    def _search_gain(
        self, start: IntPair, kept: Kept, cut: int, hands: int, rng: np.random.Generator
    ) -> float:
        """The dealer's chance to win with this cut when both search, less that in solved play."""
        if start[DEALER] + heels_points(cut // COPIES) >= GAME:
            return 0.0
        picked = self._pick_hands(cut, hands, rng)
        plans = []  # pone's, and then the dealer's
        for seat in BOTH_SEATS:
            plans += [self._plan(start, kept, cut, seat, deal) for deal in picked[seat]]
        pairs = self._disjoint_pairs(picked)
        if not len(pairs):
            return 0.0

        # Make a new deal of each pair, taking each seat's cards from the deal picked for it.
        sources = (picked[BOTH_SEATS, pairs], np.array(BOTH_SEATS))
        dice = rng.random((len(pairs), len(BOTH_SEATS), N_DICE))
        deals = Deals(self.deals.dealt[sources], np.full(len(pairs), cut), dice)
        kept = Kept(kept.holds[sources], kept.discards[sources])

        plan_numbers = pairs + np.array([0, hands])
        totals = play_plans(self.tables, plans, plan_numbers, kept.holds)
        searched = self._dealer_wins(play_deals(self.tables, deals, kept, totals), start)
        solved = self._dealer_wins(play_deals(self.tables, deals, kept), start)
        return float(searched - solved)

    def _pick_hands(self, cut: int, hands: int, rng: np.random.Generator) -> Ints:
        """[seat, hand]: random deals in which that seat was not dealt the cut."""
        possible = (self.deals.dealt != cut).all(axis=2)
        return np.array(
            [rng.choice(np.flatnonzero(possible[:, seat]), hands) for seat in BOTH_SEATS]
        )

    def _disjoint_pairs(self, picked: Ints) -> Ints:
        """[pair, seat]: the places in `picked` of every two hands that share no card."""
        pone = self.deals.dealt[picked[PONE], PONE]
        dealer = self.deals.dealt[picked[DEALER], DEALER]
        # [pone's hand, the dealer's hand, pone's card, the dealer's card]
        differ = pone[:, None, :, None] != dealer[None, :, None, :]
        return np.argwhere(differ.all(axis=(2, 3)))

    def _plan(self, start: IntPair, kept: Kept, cut: int, seat: int, deal: int) -> Plan:
        if self.stopping.is_set():
            raise InterruptedError
        hand, dead = as_cards(kept.holds[deal, seat]), as_cards(kept.discards[deal, seat])
        position = Position.start(seat, hand, dead, Card(*divmod(cut, COPIES)))
        return Plan(make_situation(self.tables, position, Opponent.named(), start), "win")


def _log_odds(chance: Floats) -> Floats:
    chance = np.clip(chance, 1e-3, 1 - 1e-3)
    log_odds: Floats = np.log(chance / (1 - chance))
    return log_odds


class _Batch(NamedTuple):
    """What the kernel needs in order to play many deals by their plans."""

    states: Structs
    sets: Structs
    nodes: Structs  # every plan's, end to end
    roots: Ints  # [deal, seat]: where its plan starts in `nodes`
    held: Ints  # [deal, seat]: the rank set still in hand, which the kernel updates


def play_plans(tables: Tables, plans: list[Plan], pairs: Ints, holds: Ints) -> Ints:
    """As `solved_pegging`, when each seat follows the plan that `pairs` [deal, seat] names."""
    nodes = np.concatenate([plan.nodes.view(np.uint8) for plan in plans]).view(NODE)
    roots = np.cumsum([0, *(len(plan.nodes) for plan in plans)])[pairs]
    held = set_numbers(holds // COPIES).astype(np.int64)
    points, cards = np.zeros((2, len(pairs), 2 * HOLD_SIZE), np.int8)
    batch = _Batch(
        tables.states, SETS, nodes, np.ascontiguousarray(roots), np.ascontiguousarray(held)
    )
    _play_plans(batch, points, cards)
    return seat_totals(points, cards)


@kernel
def _play_plans(batch: _Batch, points: Ints, cards: Ints) -> None:
    for deal in range(len(batch.held)):
        state: Struct = batch.states[len(batch.states) - 1]  # the play starts in the last
        roots = (batch.roots[deal, PONE], batch.roots[deal, DEALER])
        places = roots  # each seat's current node
        played = 0
        while state.left[state.turn]:
            seat, action = as_int(state.turn), GO
            hand: Struct = batch.sets[batch.held[deal, seat]]
            options = hand.options[state.fits]
            if options:
                slot = _planned_slot(hand, options, batch.nodes[places[seat]])
                action = as_int(hand.rank[slot])
                batch.held[deal, seat] = hand.rest[slot]
                cards[deal, played] = seat * N_RANKS + action
                played += 1
            points[deal, played - 1] += abs(state.points[action])
            places = (
                _follow(batch.nodes, roots[PONE], places[PONE], action),
                _follow(batch.nodes, roots[DEALER], places[DEALER], action),
            )
            state = batch.states[state.child[action]]


@step
def _planned_slot(hand: Struct, options: int, node: Struct) -> int:
    """The slot of the node's best card. With one option it is the first, whatever the node."""
    for slot in range(1, options):
        if hand.rank[slot] == node.best:
            return slot
    return 0


@step
def _follow(nodes: Structs, root: int, place: int, action: int) -> int:
    """The node after an action. A plan has none once its player has no choice left."""
    node: Struct = nodes[place]
    for child in range(root + node.first, root + node.first + node.children):
        if nodes[child]["action"] == action:
            return child
    return place
