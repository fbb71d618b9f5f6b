"""The rule-based player of the `cribbagesim` package, as a program for `crib-peg match`.

That package needs Python 3.12, and may have an environment of its own:

    crib-peg match search "OTHER_ENV/bin/python benchmarks/cribbagesim_bot.py"
"""

import json
import sys

from CribbageSim.CribbagePlayStrategy import HoyleishCribbagePlayStrategy
from HandsDecksCards.card import Card

PLAYER = HoyleishCribbagePlayStrategy()


def cards(ranks):
    """Its play does not look at suits, so any will do that keep the cards distinct."""
    return [
        Card("SHDC"[ranks[:place].count(rank)], rank.replace("T", "10"))
        for place, rank in enumerate(ranks)
    ]


def choose(request):
    moves = [move.split(":") for move in request["played"].split() if move != "go"]
    ranks = list(request["hand"])
    for seat, rank in moves:
        if seat == ("d" if request["dealer"] else "p"):
            ranks.remove(rank)
    hand, pile = cards(ranks), cards([rank for _, rank in moves])
    while sum(card.count_card() for card in pile) > request["count"]:
        del pile[0]
    chosen = []
    PLAYER.follow(request["count"], chosen.append, lambda: hand, lambda: pile)
    return ranks[chosen[0]]


for line in sys.stdin:
    print(json.dumps({"best": choose(json.loads(line))}), flush=True)
