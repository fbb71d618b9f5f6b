"""Build the outlooks, and then the win table by backward induction.

The table is made twice. In the draft, both players keep and play for points. Then, at a grid of
scores near the end, `Gains` measures how much playing to the score changes the chance to win. The
final table includes those changes.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np

from crib_peg.cribbage.board import GAME, heels_points
from crib_peg.cribbage.cards import BOTH_SEATS, COPIES, DEALER, HOLD_SIZE, PONE, Card
from crib_peg.cribbage.play import GO, IntPair
from crib_peg.cribbage.position import Position
from crib_peg.inference.styles import Opponent
from crib_peg.kernels.jit import as_int, kernel, step
from crib_peg.search.cfr.abstract_game import AbstractGame
from crib_peg.search.expectimax.kernel import NODE
from crib_peg.search.expectimax.search import Plan, make_situation
from crib_peg.search.hold_estimates import worth_for_the_win
from crib_peg.search.simulate.deals import N_DICE, Deals, Kept, as_cards, keep, keep_best, shuffle
from crib_peg.search.simulate.styles import mean_results, playouts_of, seat_totals, solved_pegging
from crib_peg.system.progress import Progress, no_progress, part_of
from crib_peg.system.workers import on_threads, threads
from crib_peg.tables import store
from crib_peg.tables.holds import show_table
from crib_peg.tables.library import Tables
from crib_peg.tables.rank_sets import (
    HOLDS,
    MEMBERS,
    N_HOLDS,
    N_RANKS,
    SETS,
    Floats,
    Ints,
    Struct,
    Structs,
    set_numbers,
)
from crib_peg.tables.wins import (
    PEGS,
    WIN_RESULT,
    WinTable,
    new_win_table,
    outlook_columns,
    win_columns,
)

_HOLD_CARDS: Ints = np.array(MEMBERS[HOLDS]) * COPIES  # [hold, card], numbered as in `Deals`

_DECIDED = 0.005  # a score is not measured if one player has less chance to win than this
_FEWEST_HANDS = 3


class Sampling(NamedTuple):
    """How much the build simulates. These fields are stored as the table's parameters."""

    deals_a_hold: int = 2_000  # for the outlooks
    deals: int = 400_000  # for every score
    discard_deals: int = 40_000  # for each score of the grid
    searched_hands: int = 110  # for each seat and cut, at the score where pegging matters most
    # The grid, as points needed to win. The gain at the last is taken to be 0, and is not measured.
    needs: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 28, 36)
    seed: int = 121


_FULL_SAMPLING = Sampling()


def build_wins(
    folder: Path, progress: Progress = no_progress, sampling: Sampling = _FULL_SAMPLING
) -> None:
    checksum = _build_outlooks(folder, sampling, part_of(progress, 0, 0.1))
    tables = Tables(folder)
    playouts = np.concatenate(list(_playouts(tables, sampling)))
    # Nothing has yet been cached from this object's win table, so a draft can replace it.
    no_shifts = np.zeros((GAME, GAME))
    tables.wins = _backward_induction(playouts, no_shifts, part_of(progress, 0.1, 0.15))
    shifts = Gains(tables, sampling).shifts(part_of(progress, 0.15, 0.95))
    wins = _backward_induction(playouts, shifts, part_of(progress, 0.95, 1))
    inputs = {"outlooks": checksum} | tables.checksums("nemesis")
    store.write(folder, "wins", win_columns(wins), sampling._asdict(), inputs)


def _gathered(results: Iterable[Floats], count: int, progress: Progress, status: str) -> Floats:
    done = []
    for result in results:
        done.append(result)
        progress(len(done) / count, status)
    return np.array(done)


def _build_outlooks(folder: Path, sampling: Sampling, progress: Progress) -> str:
    """Write the outlooks table, and return its checksum."""
    tables, rows = Tables(folder), range(2 * N_HOLDS)
    tallies = on_threads(partial(_outlook, tables, AbstractGame(tables), sampling), rows)
    pegs, first = _gathered(tallies, len(rows), progress, "pegging each hold").swapaxes(0, 1)
    columns = outlook_columns(pegs, first, show_table())
    parameters = {"deals_a_hold": sampling.deals_a_hold, "seed": sampling.seed}
    inputs = tables.checksums("holds", "strategy")
    return store.write(folder, "outlooks", columns, parameters, inputs).checksum


def _outlook(tables: Tables, game: AbstractGame, sampling: Sampling, row: int) -> Floats:
    """`Outlooks.pegs` and `Outlooks.first` for one seat and hold, as numbers of deals."""
    seat, hold = divmod(row, N_HOLDS)
    deals = sampling.deals_a_hold
    holds = np.full((deals, 2), hold)
    holds[:, 1 - seat] = _even_sample(game.rival_holds(hold)[1 - seat], deals)
    dice = np.random.default_rng([sampling.seed, row]).random((deals, 2, N_DICE))
    totals = solved_pegging(tables, _HOLD_CARDS[holds], dice)
    mine, theirs = totals[..., seat], totals[..., 1 - seat]

    my_final = mine[:, -1].clip(max=PEGS - 1).astype(int)
    their_final = theirs[:, -1].clip(max=PEGS - 1)
    pegs = np.bincount(my_final * PEGS + their_final, minlength=PEGS**2)

    i_am_first = _cards_to_pass(mine)[:, :, None] < _cards_to_pass(theirs)[:, None, :]
    return np.array([pegs, i_am_first.sum(axis=0).ravel()], float)


def _even_sample(weights: Floats, size: int) -> Ints:
    """Indices in proportion to their weights, taken at evenly spaced quantiles."""
    bounds = np.cumsum(weights)
    quantiles = (np.arange(size) + 0.5) / size
    indices: Ints = np.searchsorted(bounds, quantiles * bounds[-1])
    return indices


def _cards_to_pass(totals: Ints) -> Ints:
    """[deal, points]: how many cards go by before a player's [deal, card] total passes `points`."""
    cards: Ints = (totals[..., None] <= np.arange(PEGS)).sum(axis=1)
    return cards


def _playouts(tables: Tables, sampling: Sampling, batch: int = 50_000) -> Iterator[Structs]:
    for first in range(0, sampling.deals, batch):
        deals = shuffle(sampling.seed, first, min(batch, sampling.deals - first))
        yield playouts_of(tables, deals, keep_best(deals, tables.crib))


def _backward_induction(playouts: Structs, shifts: Floats, progress: Progress) -> WinTable:
    """Fill in a win table, from the highest scores down.

    `shifts` is [dealer's score, pone's]: what to add to the log odds of the dealer's win.
    """
    wins, status = new_win_table(), "adding the gains" if shifts.any() else "playing for points"

    def fill(total: int, dealer: int) -> None:
        pone = total - dealer
        unshifted, skunk, skunked = mean_results(wins, playouts, (pone, dealer))
        weight = unshifted * np.exp(shifts[dealer, pone])
        win = weight / (weight + 1 - unshifted)
        # The shifts are sampled, but a hole more can never hurt its owner.
        if pone + 1 < GAME:
            win = max(win, wins[dealer, pone + 1, WIN_RESULT])
        if dealer + 1 < GAME:
            win = min(win, wins[dealer + 1, pone, WIN_RESULT])
        wins[dealer, pone] = win, min(skunk, win), min(skunked, 1 - win)

    # The dealer always pegs, so a score depends only on scores with a higher total.
    for total in reversed(range(2 * GAME - 1)):
        dealers = range(max(0, total - GAME + 1), min(total, GAME - 1) + 1)
        list(on_threads(partial(fill, total), dealers))
        progress(1 - total / (2 * GAME), status)
    return wins


class Gains:
    """The gains over playing for points. `tables.wins` must be the draft made that way.

    A search is slow and a playout is fast. So for each cut, some of pone's hands and some of the
    dealer's are searched once each, and then every pair that one deck can supply is played out. The
    result of the same deals under solved play is subtracted, which removes the luck of the cards.
    """

    def __init__(self, tables: Tables, sampling: Sampling) -> None:
        self.tables, self.sampling, self.stopping = tables, sampling, Event()
        self.deals = shuffle(sampling.seed, 0, sampling.discard_deals)
        self.splits = [self.deals.ways(seat) for seat in BOTH_SEATS]
        self.for_points = playouts_of(tables, self.deals, keep_best(self.deals, tables.crib))

    def shifts(self, progress: Progress) -> Floats:
        """[dealer's score, pone's]: what playing to the score adds to the dealer's log odds."""
        needs = self.sampling.needs
        grid = list(product(needs[:-1], repeat=2))
        with threads() as pool:
            try:
                results = pool.map(self.at, grid)
                found = _gathered(results, len(grid), progress, "playing to the score")
            finally:
                self.stopping.set()
        measured = np.pad(found.reshape(len(needs) - 1, -1), (0, 1))
        # Interpolate bilinearly. `blend` is the weight of each grid point at each score.
        need_at_score = GAME - np.arange(GAME)
        blend = np.array([np.interp(need_at_score, needs, row) for row in np.eye(len(needs))])
        shifts: Floats = blend.T @ measured @ blend
        return shifts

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
        after = self._dealer_wins(playouts_of(self.tables, self.deals, kept), start)

        # Then they peg for the win too. More hands are searched where a card may decide the game.
        at_stake = np.sqrt(4 * after * (1 - after)) * min(needs) ** -0.4
        hands = max(_FEWEST_HANDS, round(self.sampling.searched_hands * at_stake))
        rng = np.random.default_rng([self.sampling.seed, *needs])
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
        searched = self._dealer_wins(playouts_of(self.tables, deals, kept, totals), start)
        solved = self._dealer_wins(playouts_of(self.tables, deals, kept), start)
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


def play_plans(tables: Tables, plans: list[Plan], pairs: Ints, holds: Ints) -> Ints:
    """As `solved_pegging`, when each seat follows the plan that `pairs` [deal, seat] names."""
    nodes = np.concatenate([plan.nodes.view(np.uint8) for plan in plans]).view(NODE)
    roots = np.cumsum([0, *(len(plan.nodes) for plan in plans)])[pairs]
    deals = np.array([roots, set_numbers(holds // COPIES)], np.int64, order="C")
    points, cards = np.zeros((2, len(pairs), 2 * HOLD_SIZE), np.int8)
    _play_plans(tables.states, SETS, nodes, deals, points, cards)
    return seat_totals(points, cards)


@kernel
def _play_plans(
    states: Structs, sets: Structs, nodes: Structs, deals: Ints, points: Ints, cards: Ints
) -> None:
    """`deals` has two [deal, seat] arrays: where each plan starts, and the rank set in hand."""
    for deal in range(len(points)):
        roots, held = deals[0, deal], deals[1, deal]
        state, played = states[-1], 0
        places = (roots[PONE], roots[DEALER])  # each seat's current node
        while state.left[state.turn]:
            seat, action = as_int(state.turn), GO
            hand: Struct = sets[held[seat]]
            slot = 0
            if hand.options[state.fits] > 1:  # a card's slot is the number of lower ranks in hand
                slot = hand.options[max(nodes[places[seat]]["best"], 0)]
            if hand.options[state.fits]:
                action, held[seat] = as_int(hand.rank[slot]), hand.rest[slot]
                cards[deal, played] = seat * N_RANKS + action
                played += 1
            points[deal, played - 1] += abs(state.points[action])
            pone = _follow(nodes, roots[PONE], places[PONE], action)
            places = pone, _follow(nodes, roots[DEALER], places[DEALER], action)
            state = states[state.child[action]]


@step
def _follow(nodes: Structs, root: int, place: int, action: int) -> int:
    """The node after an action. A plan has none once its player has no choice left."""
    node: Struct = nodes[place]
    for child in range(root + node.first, root + node.first + node.children):
        if nodes[child]["action"] == action:
            return child
    return place
