"""The win table's chance for the dealer, beside games in which `search` plays both sides."""

import argparse
from contextlib import ExitStack

import numpy as np

from crib_peg.cribbage.game import GAME
from crib_peg.matches.executors import local_cores
from crib_peg.matches.games import play_game
from crib_peg.matches.players import seat_player
from crib_peg.matches.tally import Z_95
from crib_peg.matches.terms import read_terms
from crib_peg.tables.folders import cores
from crib_peg.tables.library import open_tables

SHARD = 100


def dealer_wins(score, seed, first):
    """Each game is played once: between equals, its duplicate would be the same game."""
    tables = open_tables()
    terms = read_terms(
        {"a": "search", "b": "search", "start_score": f"{score}-{score}", "seed": seed}
    )
    sides = [(each, seat_player(each, tables, 1, ExitStack())) for each in terms.entrants]
    return [play_game(tables, terms, sides, first + game)[0] == GAME for game in range(SHARD)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scores", nargs="*", type=int, default=[120, 117, 113, 100, 0])
    parser.add_argument("--games", type=int, default=10_000, help=f"a multiple of {SHARD}")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    with local_cores(cores()) as pool:
        for score in options.scores:
            firsts = range(0, options.games, SHARD)
            shards = [pool.submit(dealer_wins, score, options.seed, first) for first in firsts]
            wins = np.concatenate([shard.result() for shard in shards])
            spread = Z_95 * wins.std() / len(wins) ** 0.5
            print(
                f"{score}-{score}: table {open_tables().board[score, score, 0]:.1%}, "
                f"played {wins.mean():.1%} +/- {spread:.1%} in {len(wins):,} games",
                flush=True,
            )


if __name__ == "__main__":
    main()
