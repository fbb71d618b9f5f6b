"""The win table's chance for the dealer, beside games in which `search` plays both sides.

The luck of the cards is taken out. For each deal, that is the table's chance after solved play with
those cards, less its mean over many other deals. It averages 0 whether or not the table is right.
"""

import argparse
from functools import cache

import numpy as np

from crib_peg.cribbage.board import race
from crib_peg.players.built_in import make_player
from crib_peg.players.referee import play_deal
from crib_peg.players.specs import read_player
from crib_peg.search.simulate.deals import keep_best, shuffle
from crib_peg.search.simulate.styles import mean_results, playouts_of
from crib_peg.system.intervals import Z_95
from crib_peg.system.workers import cores, local_cores
from crib_peg.tables.library import open_tables

SHARD = 50
MOST_DEALS = 256


def solved_deals(seed, first, count):
    deals, tables = shuffle(seed, first, count), open_tables()
    return playouts_of(tables, deals, keep_best(deals, tables.crib))


@cache
def other_deals(seed):
    return np.concatenate([solved_deals(seed + 1, at, 50_000) for at in range(0, 10**6, 50_000)])


@cache
def usual(seed, board):
    return mean_results(open_tables().wins, other_deals(seed), board)[0]


def games(score, seed, first):
    """For each, whether the first dealer won, and their luck. Between equals none is duplicated."""
    tables = open_tables()
    players = [make_player(tables, read_player("search", games=True)) for _ in range(2)]
    results = []
    for game in range(first, first + SHARD):
        board, luck = (score, score), 0
        for deal in range(MOST_DEALS):
            number, sign = game * MOST_DEALS + deal, (-1) ** deal
            these = mean_results(tables.wins, solved_deals(seed, number, 1), board)[0]
            luck += sign * (these - usual(seed, board))
            played = play_deal(players, shuffle(seed, number, 1), 0, start=board)
            (pone, dealer), over = race(board, played.pegs())
            if over:
                break
            board = (dealer, pone)
        results.append((sign * (dealer - pone) > 0, luck))
    return results


def with_interval(samples):
    return f"{samples.mean():.1%} +/- {Z_95 * samples.std() / len(samples) ** 0.5:.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scores", nargs="*", type=int, default=[120, 117, 113, 100, 0])
    parser.add_argument("--games", type=int, default=10_000, help=f"a multiple of {SHARD}")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    from wins import games  # a worker can find a cached function in a module, but not in a script

    with local_cores(cores()) as pool:
        for score in options.scores:
            firsts = range(0, options.games, SHARD)
            shards = [pool.submit(games, score, options.seed, first) for first in firsts]
            wins, luck = np.concatenate([shard.result() for shard in shards]).T
            share = np.cov(wins, luck)[0, 1] / luck.var()  # of the luck that shows in the result
            print(
                f"{score}-{score}: table {open_tables().wins[score, score, 0]:.1%}, played "
                f"{with_interval(wins)}, less luck {with_interval(wins - share * luck)}, "
                f"in {len(wins):,} games",
                flush=True,
            )


if __name__ == "__main__":
    main()
