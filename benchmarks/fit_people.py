"""Fit the `club` style to published counts of how people play, and print the fit beside them.

Its output is the source of the first four fields of `Club` in inference/habits.py.
"""

import numpy as np
from scipy.optimize import least_squares

from crib_peg.cribbage.cards import DEALER, PONE, RANKS, VALUES
from crib_peg.cribbage.play import GO, PlayState, card_points, pair_length
from crib_peg.inference.habits import Club, make_habits
from crib_peg.inference.styles import Opponent
from crib_peg.search.simulate.deals import keep_best, shuffle
from crib_peg.search.simulate.styles import StyleSampler, play_styles
from crib_peg.tables.holds import FULL_DECK, HOLD_COUNTS, weigh
from crib_peg.tables.library import open_tables
from crib_peg.tables.rank_sets import set_names

# Cribbage Pro's online games (blog.cribbagepro.net): how often pone holds another of the rank led,
# ace to king, and how often the 4 is led from 4566.
HOLDS_ANOTHER = np.array([499, 379, 269, 233, 452, 354, 319, 285, 340, 346, 354, 318, 321]) / 1000
FOUR_FROM_4566 = 0.32
# One small sample of people online: a pair was taken 45 times in 53 with the player's first card,
# and 84 times in 89 with a later one.
TAKES_PAIR = np.array([45 / 53, 84 / 89])
TOWARDS_RULES_OF_THUMB = 0.06  # lead low, and not a five: it settles what the counts leave open
RULES_OF_THUMB = np.log([0.5, 0.7, 1, 1, 0.1] + [0.5] * 8)

TABLES = open_tables()
WEIGHTS = weigh(TABLES.holds.sound[PONE], FULL_DECK).sum(axis=0)


def lead_figures(logs):
    appeal = np.exp(logs[:13]) * np.where(HOLD_COUNTS > 1, np.exp(logs[13]), HOLD_COUNTS)
    leads = appeal / appeal.sum(axis=1, keepdims=True)
    another = WEIGHTS @ (leads * (HOLD_COUNTS > 1)) / (WEIGHTS @ leads)
    return np.append(another, leads[set_names(4).index("4566"), RANKS.index("4")])


def lead_misfit(logs):
    misses = lead_figures(logs) - np.append(HOLDS_ANOTHER, FOUR_FROM_4566)
    return np.append(misses, TOWARDS_RULES_OF_THUMB * (logs[:13] - RULES_OF_THUMB))


def pairs_taken(club, deals=20_000):
    """How often club players who can pair do score: with their first card, and later."""
    dealt = shuffle(seed=1, first=0, count=deals)
    holds = keep_best(dealt, TABLES.crib).holds
    players = [StyleSampler(TABLES, Opponent.named("club", 0), seat) for seat in (PONE, DEALER)]
    for player in players:
        player.policy = player.policy._replace(habits=make_habits(club))
    _, cards = play_styles(*players, holds, dealt.dice)
    taken = [[], []]
    for hands, sequence in zip((holds // 4).tolist(), cards.tolist(), strict=True):
        play = PlayState()
        for seat, rank in (divmod(card, 13) for card in sequence):
            while play.turn != seat or not play.fits(rank):
                play = play.after(GO)[0]
            hand = hands[seat]
            could = play.pile and play.pile[-1] in hand and play.fits(play.pile[-1])
            if could and len(hand) > 1 and pair_length(play.pile) == 1:
                taken[len(hand) < 4].append(
                    card_points((*play.pile, rank), play.total + VALUES[rank]) > 0
                )
            hand.remove(rank)
            play = play.after(rank)[0]
    return np.array([np.mean(each) for each in taken])


def odds(chance):
    return chance / (1 - chance)


def main():
    logs = least_squares(lead_misfit, np.append(RULES_OF_THUMB, 0)).x
    leads = tuple(np.exp(logs[:13]).round(2).tolist())
    club = Club(leads, round(float(np.exp(logs[13])), 2), two_points=20, pairs_lead=1)
    for _ in range(4):
        first, later = odds(TAKES_PAIR) / odds(pairs_taken(club))
        club = club._replace(
            two_points=round(float(club.two_points * later)),
            pairs_lead=round(float(club.pairs_lead * first / later), 2),
        )
    print(
        *(f"{name} = {value}" for name, value in zip(club._fields[:4], club, strict=False)),
        sep="\n",
    )
    print("leads, fitted:   ", lead_figures(logs).round(2))
    print("leads, published:", np.append(HOLDS_ANOTHER, FOUR_FROM_4566).round(2))
    print("pairs taken, fitted:", pairs_taken(club).round(3), "published:", TAKES_PAIR.round(3))


if __name__ == "__main__":
    main()
