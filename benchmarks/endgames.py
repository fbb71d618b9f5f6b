"""Playing to the score: how steady a re-solve is, what it wins, and how good the discards are.

steady  How often tripling the effort moves the chance to win by over a point, in undecided games.
worth   What re-solving wins beside the quick answer. Each plays the same deal, and is charged for
        what its cards lose by a search that knows the opponent. That is far less noisy than the
        results. Against one who re-solves, that search re-solves with twice the effort.
money   How far the advised hold is behind the best, by a search of each hold with each cut.
"""

import argparse
from itertools import count, islice

import numpy as np
from resolving import positions

from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.grades import card_loss
from crib_peg.cribbage.board import GAME, SKUNK, is_pegged_out, race
from crib_peg.cribbage.cards import Card
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.position import Position
from crib_peg.inference.prior import unseen
from crib_peg.inference.styles import Opponent
from crib_peg.players.protocol import Briefing
from crib_peg.players.seating import make_player
from crib_peg.players.specs import StyleSpec
from crib_peg.requests.questions import PlayQuestion
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.search.endgame.effort import DEFAULT_EFFORT
from crib_peg.search.endgame.solutions import is_endgame
from crib_peg.search.objectives import WIN
from crib_peg.search.simulate.dealing import as_cards, shuffle
from crib_peg.system.intervals import Z_95
from crib_peg.tables.library import open_tables

UNKNOWN = Opponent.named()
UNDECIDED = (0.05, 0.95)


def chance(view, start, effort):
    return analyse_play(PlayQuestion(view, UNKNOWN, "win", start, effort), 1).root.outcomes[WIN]


def steady(tables, options):
    sources, moves = [positions(tables, options.seed, cards) for cards in range(6)], []
    while len(moves) < options.count:
        start, view = next(sources[len(moves) % len(sources)])
        if UNDECIDED[0] < chance(view, start, 0) < UNDECIDED[1]:
            usual, tripled = (chance(view, start, k * DEFAULT_EFFORT) for k in (1, 3))
            moves.append(abs(usual - tripled))
    moved = sum(move > 0.01 for move in moves)
    spread = f"median {np.median(moves):.2%}, at most {max(moves):.2%}"
    print(f"tripling the effort moves {moved} of {len(moves)} chances by over a point; {spread}")


def endgame_deals(tables, seed):
    """Endless: the board, a deal in which both have kept for the win, and their dice."""
    dice = np.random.default_rng(seed)
    for number in count():
        deals, start = shuffle(seed, number, 1), tuple(dice.integers(105, GAME, 2).tolist())
        dealt = [as_cards(six) for six in deals.dealt[0]]
        hands = [rank_choices(tables, six, seat, start)[0].kept for seat, six in enumerate(dealt)]
        deal = Deal.start(hands, list(map(without, dealt, hands)), *as_cards(deals.cut))
        if not race(start, deal.pegs())[1] and is_endgame(tables, deal.mover, start):
            yield start, deal, deals.dice[0]


def gain_in_one_deal(start, deal, seat, opponent_card, judge):
    """What the quick answer loses, less what the re-solved one does, from where they first part."""

    def my_card(view, effort):
        if len(view.playable_ranks) == 1:
            return view.playable_ranks[0]
        return analyse_play(PlayQuestion(view, UNKNOWN, "win", start, effort), 1).cards[0].action

    def turns(deal, effort):
        while not (deal.over or is_pegged_out(start, deal.mover)):
            view = deal.mover
            rank = my_card(view, effort) if view.seat == seat else opponent_card(view)
            if view.seat == seat and len(view.playable_ranks) > 1:
                yield deal, rank
            deal = deal.after(view.seat, Card(rank))

    def loss(deal, effort):
        return sum(card_loss(judge(each.mover), rank) for each, rank in turns(deal, effort))

    for each, rank in turns(deal, 0):
        if my_card(each.mover, DEFAULT_EFFORT) != rank:
            return loss(each, 0) - loss(each, DEFAULT_EFFORT)
    return 0.0


def worth(tables, options):
    solved = Opponent.named("solved", slip=0.001)
    for name, effort in (("solved", 0), ("one who re-solves", DEFAULT_EFFORT)):
        opponent, gains = make_player(tables, StyleSpec(name, solved, effort)), []
        for start, deal, dice in islice(endgame_deals(tables, options.seed), options.count):
            seat = len(gains) % 2
            briefing = Briefing(1 - seat, 0, start, dice[1 - seat])

            def opponent_card(view, opponent=opponent, briefing=briefing):
                return opponent.play(view, briefing)

            def judge(view, start=start, effort=effort):
                return analyse_play(PlayQuestion(view, solved, "win", start, 2 * effort), 1)

            gains.append(gain_in_one_deal(start, deal, seat, opponent_card, judge))
        spread = Z_95 * np.std(gains, ddof=1) / len(gains) ** 0.5
        print(
            f"against {name}, re-solving gains {np.mean(gains):+.2%} +/- {spread:.2%} of a win "
            f"an endgame, in {len(gains)}; it matters in {np.count_nonzero(gains)}",
            flush=True,
        )


def searched_stake(choice, seat, start):
    deck = unseen(choice.kept + choice.thrown)
    stake = 0.0
    for rank in np.flatnonzero(deck).tolist():
        view = Position.start(seat, choice.kept, choice.thrown, Card(rank))
        value = analyse_play(PlayQuestion(view, UNKNOWN, "money", start), 1).root.value
        stake += value * deck[rank] / deck.sum()
    return stake


def money(tables, options):
    dice, behind = np.random.default_rng(options.seed), []
    for number in range(options.count):
        seat, loser = number % 2, number // 2 % 2
        scores = (int(dice.integers(SKUNK - 20, SKUNK + 1)), int(dice.integers(103, GAME - 2)))
        start = scores[::-1] if loser else scores
        dealt = as_cards(shuffle(options.seed, number, 1).dealt[0, seat])
        choices = rank_choices(tables, dealt, seat, start, "money")
        stakes = [searched_stake(choice, seat, start) for choice in choices]
        behind.append(max(stakes) - stakes[0])
    spread = f"{np.mean(behind):.4f} of a stake behind on average, and {max(behind):.4f} at most"
    print(f"in {len(behind)} deals near both skunk lines, the advised hold is {spread}")


def main():
    parts = {part.__name__: part for part in (steady, worth, money)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    parser.add_argument("--count", type=int, default=60, help="of positions or deals")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    parts[options.part](open_tables(), options)


if __name__ == "__main__":
    main()
