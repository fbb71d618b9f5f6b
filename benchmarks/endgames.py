"""Playing to the score: how true the chances are, what solving wins, and how good the discards are.

cases     Errors beside an independent solver's chances, from a file like tests/data/endgames.jsonl.
exploit   What an exact best response gains on the solution of a whole deal.
discards  How far each hold's chance is from the mean, over the cuts, of the advice for its play.
worth     What solving wins beside the quick answer. Each plays the same deal, and is charged for
          what its cards lose by a search that knows the opponent. That is far less noisy than the
          results.
steady    How far the chance at the default effort is from that at a thorough one, at each choice.
money     How far the advised hold is behind the best, by a search of each hold with each cut.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

import numpy as np
from endgame_checks import exploitability, solve

import crib_peg
from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.questions import PlayQuestion
from crib_peg.cribbage.board import GAME, SKUNK, heels_points, is_pegged_out
from crib_peg.cribbage.cards import DEALER, PONE, Card
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.deck import without
from crib_peg.cribbage.position import Position
from crib_peg.inference.prior import unseen
from crib_peg.inference.styles import SOLVED, UNKNOWN_SHARES, Opponent
from crib_peg.players.built_in import make_player
from crib_peg.players.protocol import Briefing
from crib_peg.players.specs import StyleSpec
from crib_peg.search.discard.ranking import rank_choices
from crib_peg.search.endgame import DEFAULT_EFFORT, THOROUGH_EFFORT, store
from crib_peg.search.endgame.game import Endgame
from crib_peg.search.endgame.layout import layout_of
from crib_peg.search.endgame.store import is_endgame
from crib_peg.search.simulate.deals import as_cards, shuffle
from crib_peg.system.intervals import Z_95
from crib_peg.tables.library import open_tables

UNKNOWN = Opponent.named()
HABITS = {style: share for style, share in UNKNOWN_SHARES.items() if style != SOLVED}
DEALS_A_BOARD = 60
# Two efforts take turns, and reading either solution in again would take most of the time.
store.strategy_so_far = lru_cache(maxsize=2)(store.strategy_so_far.__wrapped__)


def cases(tables, options):
    """An unsuited hand is no flush to us, and may be one to a solver that sees only ranks."""
    found = []
    for case in map(json.loads, options.file.read_text().splitlines()):
        request, values = case["request"], case["value"]
        advice, best = crib_peg.advise(**request, effort=options.effort), max(values.values())
        stage = min(len(request["played"].split()), 2)
        suits_cannot_count = len(set(request["hand"])) < 4 and "J" not in request["hand"]
        found.append((suits_cannot_count, stage, advice.win - best, best - values[advice.best]))
    rows = np.array(found) * (1, 1, 100, 100)
    for title, part in (("all", rows), ("a pair and no jack", rows[rows[:, 0] == 1])):
        _, stage, errors, losses = part.T
        lead, reply, later = (np.abs(errors[stage == each]) for each in range(3))
        print(
            f"{title}, {len(part)} cases: lead {lead.mean():.2f}, reply {reply.mean():.2f}, "
            f"later {np.median(later):.2f}, bias {errors[stage < 2].mean():+.2f}, "
            f"the card's loss {losses.mean():.3f}"
        )


def boards(tables, seed):
    """Endless: a score from 105-105 on, and a cut that leaves an endgame to play."""
    dice = np.random.default_rng(seed)
    while True:
        start, cut = tuple(dice.integers(105, GAME, 2).tolist()), int(dice.integers(13))
        view = Position.start(PONE, tuple(map(Card, range(4))), (), Card(cut))
        if not is_pegged_out(start, view) and is_endgame(tables, view, start):
            yield start, cut


def exploit(tables, options):
    layout, found = layout_of(tables), []
    for start, cut in islice(boards(tables, options.seed), options.count):
        endgame = Endgame(tables, start, cut)
        found.append(exploitability(layout, endgame, solve(layout, endgame, options.effort)))
    print(f"in {len(found)} deals: {np.mean(found):.2%} on average, and {max(found):.2%} at most")


def advised_values(tables, choices, seat, start, objective, effort):
    """[choice]: the mean over the cuts of the advice for its play."""
    deck, values = unseen(choices[0].kept + choices[0].thrown), np.zeros(len(choices))
    for rank in np.flatnonzero(deck).tolist():
        for index, choice in enumerate(choices):
            if start[DEALER] + heels_points(rank) >= GAME:
                value = float(seat == DEALER)
            else:
                view = Position.start(seat, choice.kept, choice.thrown, Card(rank))
                question = PlayQuestion(view, UNKNOWN, objective, start, effort)
                value = analyse_play(question, 1).root.value
            values[index] += value * deck[rank] / deck.sum()
    return values


def discards(tables, options):
    first, errors, behind, seconds = [], [], [], []
    for number, (start, _) in enumerate(islice(boards(tables, options.seed), options.count)):
        seat, began = number % 2, time.perf_counter()
        dealt = as_cards(shuffle(options.seed, number, 1).dealt[0, seat])
        choices = rank_choices(tables, dealt, seat, start, effort=options.effort)
        seconds.append(time.perf_counter() - began)
        advised = advised_values(tables, choices, seat, start, "win", DEFAULT_EFFORT)
        gaps = np.abs(advised - [choice.results[0] for choice in choices])
        first.append(gaps[0])
        errors += gaps.tolist()
        behind.append(advised.max() - advised[0])
    print(
        f"{len(errors)} holds in {len(first)} deals are out by {np.mean(errors):.2%} on average, "
        f"and {max(errors):.2%} at most; {sum(gap > 0.025 for gap in errors)} by over 2.5 points."
        f"\nThe first is out by {max(first):.2%} at most, and behind the best by {max(behind):.2%}."
        f"\nA discard takes {np.median(seconds):.1f} s."
    )


def deals_with(tables, seed, start, cut):
    """Endless: a deal in which both have kept for the win, and their dice."""
    for number in count():
        deals = shuffle(seed, number, 1)
        if as_cards(deals.cut)[0].rank == cut:
            dealt = [as_cards(six) for six in deals.dealt[0]]
            hands = [
                rank_choices(tables, six, seat, start, wanted=())[0].kept
                for seat, six in enumerate(dealt)
            ]
            thrown = list(map(without, dealt, hands))
            yield Deal.start(hands, thrown, *as_cards(deals.cut)), deals.dice[0]


def gain_in_one_deal(tables, start, deal, briefing, spec):
    """What the quick answer loses, less what the solved one does, from where they first part."""
    opponent = make_player(tables, spec)

    def my_card(view, effort):
        return analyse_play(PlayQuestion(view, UNKNOWN, "win", start, effort), 1).cards[0].action

    def choices(deal, effort):
        while not (deal.over or is_pegged_out(start, deal.mover)):
            view, rank = deal.mover, deal.mover.playable_ranks[0]
            if view.seat == briefing.seat:
                rank = opponent.play(view, briefing)
            elif len(view.playable_ranks) > 1:
                rank = my_card(view, effort)
                yield deal, rank
            deal = deal.after(view.seat, Card(rank))

    def priced(view):
        return analyse_play(PlayQuestion(view, spec.model, "win", start, spec.effort), 1)

    def loss(deal, effort):
        return sum(priced(each.mover).loss(rank) for each, rank in choices(deal, effort))

    for each, rank in choices(deal, 0):
        if my_card(each.mover, DEFAULT_EFFORT) != rank:
            return loss(each, 0) - loss(each, DEFAULT_EFFORT)
    return 0.0


def worth(tables, options):
    """The interval is over boards, since the deals at one board share its solution."""
    dice, gains = np.random.default_rng(options.seed), defaultdict(list)
    solved, shares = Opponent.named(SOLVED, slip=0.001), np.array(list(HABITS.values()))
    for board, (start, cut) in enumerate(islice(boards(tables, options.seed), options.count)):
        deals, found = deals_with(tables, options.seed + board, start, cut), defaultdict(list)
        for number, (deal, their_dice) in enumerate(islice(deals, DEALS_A_BOARD)):
            briefing = Briefing(number % 2, 0, start, their_dice[number % 2])
            habit = Opponent.named(str(dice.choice(list(HABITS), p=shares / shares.sum())))
            for spec in (
                StyleSpec("solved, blind to the score", solved),
                StyleSpec("one who solves the whole deal", solved, THOROUGH_EFFORT),
                StyleSpec("the styles that play by habit", habit),
            ):
                found[spec.name].append(gain_in_one_deal(tables, start, deal, briefing, spec))
        means = {name: np.mean(each) for name, each in found.items()}
        for name, mean in means.items():
            gains[name].append(mean)
    print(f"Of a win an endgame, in {options.count * DEALS_A_BOARD} deals, solving gains against")
    for name, each in gains.items():
        spread = Z_95 * np.std(each, ddof=1) / len(each) ** 0.5
        print(f"  {name}: {np.mean(each):+.2%} +/- {spread:.2%}")


def steady(tables, options):
    """Both seats take the default advice."""
    gaps = []
    for board, (start, cut) in enumerate(islice(boards(tables, options.seed), options.count)):
        for deal, _ in islice(deals_with(tables, options.seed + board, start, cut), DEALS_A_BOARD):
            while not (deal.over or is_pegged_out(start, deal.mover)):
                view, rank = deal.mover, deal.mover.playable_ranks[0]
                if len(view.playable_ranks) > 1:
                    usual, thorough = (
                        analyse_play(PlayQuestion(view, UNKNOWN, "win", start, effort), 1)
                        for effort in (DEFAULT_EFFORT, THOROUGH_EFFORT)
                    )
                    if usual.situation.resolved:
                        gaps.append(100 * abs(usual.root.value - thorough.root.value))
                    rank = usual.cards[0].action
                deal = deal.after(view.seat, Card(rank))
    print(
        f"In {len(gaps):,} solved choices the gap is {np.mean(gaps):.2f} points on average, "
        f"within {np.quantile(gaps, 0.95):.2f} in 95%, and {max(gaps):.1f} at most"
    )


def money(tables, options):
    dice, behind = np.random.default_rng(options.seed), []
    for number in range(options.count):
        seat, loser = number % 2, number // 2 % 2
        scores = (int(dice.integers(SKUNK - 20, SKUNK + 1)), int(dice.integers(103, GAME - 2)))
        start = scores[::-1] if loser else scores
        dealt = as_cards(shuffle(options.seed, number, 1).dealt[0, seat])
        choices = rank_choices(tables, dealt, seat, start, "money")
        stakes = advised_values(tables, choices, seat, start, "money", 0)
        behind.append(max(stakes) - stakes[0])
    spread = f"{np.mean(behind):.4f} of a stake behind on average, and {max(behind):.4f} at most"
    print(f"in {len(behind)} deals near both skunk lines, the advised hold is {spread}")


def main():
    parts = {part.__name__: part for part in (cases, exploit, discards, worth, steady, money)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    few_cases = Path(__file__).parents[1] / "tests" / "data" / "endgames.jsonl"
    parser.add_argument("--file", type=Path, default=few_cases, help="of cases")
    parser.add_argument("--effort", type=int, default=DEFAULT_EFFORT)
    parser.add_argument("--count", type=int, default=60, help="of boards or deals")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    parts[options.part](open_tables(), options)


if __name__ == "__main__":
    main()
