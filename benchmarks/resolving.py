"""Exploitability in win chance, of the score-blind strategy and the re-solved, in endgames.

A position is a random deal at a random score from 105-105 on, played for a number of cards by the
shipped strategy. Both strategies meet an exact best response over the whole tree from there: once
with the ranges that re-solved play leaves, and once with those that the shipped strategy leaves.
Before the lead the two are the same, and `0 --as-played` measures the whole deal as it is played.
"""

import argparse
import time
from collections import defaultdict
from itertools import product

import numpy as np

from crib_peg.cribbage.board import GAME, race
from crib_peg.cribbage.cards import BOTH_SEATS, Card
from crib_peg.players.protocol import Briefing
from crib_peg.players.seating import make_player
from crib_peg.players.specs import read_player
from crib_peg.search.resolve.effort import DEFAULT_EFFORT, RESOLVE_FROM
from crib_peg.search.resolve.resolver import Resolver, ending_chance
from crib_peg.search.resolve.rollouts import Focus
from crib_peg.search.resolve.subgame import Endgame, Subgame
from crib_peg.search.simulate.dealing import deal_for_referee, keep_best, shuffle
from crib_peg.tables.library import open_tables
from crib_peg.tables.rank_sets import FIRST, N_RANKS, set_number
from crib_peg.tables.strategy import OPENING_LENGTH


def positions(tables, seed, cards):
    """Endless: the board before the cut, and the view of the player on turn."""
    dice = np.random.default_rng([seed, cards])
    player = make_player(tables, read_player("solved"))
    while True:
        deals = shuffle(seed, int(dice.integers(10**9)), 1)
        start = tuple(dice.integers(105, GAME, 2).tolist())
        deal = deal_for_referee(deals, keep_best(deals, tables.crib), 0)
        for _ in range(cards):
            seat = deal.mover.seat
            briefing = Briefing(seat, 0, None, deals.dice[0, seat])
            deal = deal.after(seat, Card(player.play(deal.mover, briefing)))
        won = race(start, deal.pegs())[1]
        if not won and ending_chance(tables, deal.mover, start) >= RESOLVE_FROM:
            yield start, deal.mover


def solve_each_opening(resolver, actions, entries):
    """In play, a cut-off solve's continuations give way to a solve after the reply."""
    for more in product(range(N_RANKS), repeat=OPENING_LENGTH - len(actions)):
        solved = resolver.strategy([*actions, *more])
        for seat, part in enumerate(Subgame(resolver.endgame, [*actions, *more], solved).slices):
            entries[seat][part] = solved[seat][part]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", nargs="*", type=int, default=range(6), help="played so far")
    parser.add_argument("--positions", type=int, default=10, help="for each number of cards")
    parser.add_argument("--effort", type=int, default=DEFAULT_EFFORT)
    parser.add_argument("--as-played", action="store_true", help=solve_each_opening.__doc__)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    tables, found = open_tables(), defaultdict(list)
    blind = [tables.strategy.need(seat) for seat in BOTH_SEATS]
    Resolver(Endgame(tables, (110, 110), 0), 1).strategy([0])
    Resolver(Endgame(tables, (110, 110), 0), 1).strategy([12, 11])
    for cards in options.cards:
        sampled = positions(tables, options.seed, cards)
        for _, (start, view) in zip(range(options.positions), sampled, strict=False):
            began, actions = time.perf_counter(), [move.action for move in view.moves]
            endgame = Endgame(tables, start, view.cut.rank)
            hold = set_number(card.rank for card in view.hand) - FIRST[4]
            resolver = Resolver(endgame, options.effort, Focus(view.seat, hold))
            entries = resolver.strategy(actions)
            seconds = time.perf_counter() - began
            if options.as_played and cards < OPENING_LENGTH:
                solve_each_opening(resolver, actions, entries)
            subgames = [
                Subgame(endgame, actions, each) for each in (entries, blind)[: 1 + (cards > 0)]
            ]
            both = [[each.exploitability(blind), each.exploitability(entries)] for each in subgames]
            found[cards].append([*both[0], *both[-1], seconds])
        report(f"{cards} cards played", found[cards])
    report("all", np.concatenate(list(found.values())))


def report(title, rows):
    means = np.mean(rows, axis=0)
    own, shipped = (f"{a:.2%} to {b:.2%} ({b / a:.0%} left)" for a, b in means[:4].reshape(2, 2))
    seconds = f"{means[4]:.1f} s, at most {np.max(rows, axis=0)[4]:.1f} s"
    print(f"{title}: re-solved ranges {own}; shipped ranges {shipped}; {seconds}", flush=True)


if __name__ == "__main__":
    main()
