"""Seeded deals and positions for tests."""

import random

from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.game import Deal
from crib_peg.question import read_question


def position(**request):
    return read_question(request).position


def random_deal(seed, *, suits=False, ranks=range(13)):
    """Each stage of a deal played at random, from the lead to the end."""
    dice = random.Random(seed)
    deck = [Card(rank, suit if suits else None) for rank in ranks for suit in range(4)]
    cards = tuple(dice.sample(deck, 13))
    stages = [Deal.start((cards[:4], cards[4:8]), (cards[8:10], cards[10:12]), cards[12])]
    while not stages[-1].over:
        mover = stages[-1].mover
        stages.append(stages[-1].after(mover.seat, dice.choice(mover.playable)))
    return stages
