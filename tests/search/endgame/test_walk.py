"""One pass of the solver, beside a naive twin that plays out each hand by the rules."""

from collections import defaultdict
from math import prod

import naive
import numpy as np
import pytest
from endgame_checks import best_response_values, make_pass

from crib_peg.cribbage.board import GAME, Peg, race
from crib_peg.cribbage.cards import BOTH_SEATS, DEALER, PONE, RANKS
from crib_peg.cribbage.play import GO, PlayState
from crib_peg.search.endgame.game import Endgame
from crib_peg.search.endgame.kernel import LEARN, Pass, Strategies
from crib_peg.search.endgame.layout import array_lengths, layout_of
from crib_peg.search.endgame.solution import WHOLE_DEAL, Solution, SolvedStrategy
from crib_peg.search.objectives import POINT
from crib_peg.tables.rank_sets import FIRST, set_number
from crib_peg.tables.states import Cursor

MINE = ("A234", "5TTK", "7778", "469J", "AAQK")
THEIRS = ("2345", "5JQK", "7899", "AA6T", "TTKK", "4466")
DEALS = [((117, 118), "7"), ((106, 110), "A"), ((119, 112), "J")]


def ranks_of(text):
    return tuple(map(RANKS.index, text))


def hold_index(ranks):
    return set_number(ranks) - FIRST[4]


def endgame_of_few_holds(tables, start, cut):
    endgame = Endgame(tables, start, RANKS.index(cut))
    endgame.ranges = np.zeros_like(endgame.ranges)
    for number, hold in enumerate(THEIRS, start=1):
        endgame.ranges[:, hold_index(ranks_of(hold))] = number / 100
    return endgame


def naive_value(endgame, seat, hold, their_mix, choose):
    """`choose` values a choice of mine from its cards' values, and the cards left in both hands."""
    payoffs = endgame.payoffs[seat]
    start = tuple(GAME - need for need in endgame.payoffs[PONE].needs)

    def win(pegs, rival):
        gains = np.subtract(race(start, pegs)[0], start)
        kind, other = payoffs.kinds[set_number(hold), 0], payoffs.other_kinds[set_number(rival), 0]
        return payoffs.wins[other, gains[seat], gains[1 - seat], kind]

    def value(play, history, pegs, mine, rivals):
        """`rivals` is {(hold, unplayed ranks): weight}."""
        if play.over or race(start, pegs)[1]:
            return sum(weight * win(pegs, rival) for (rival, _), weight in rivals.items())
        branches = defaultdict(dict)
        if play.turn == seat:
            branches = dict.fromkeys(sorted(set(filter(play.fits, mine))) or [GO], rivals)
        else:
            for (rival, hand), weight in rivals.items():
                mix = their_mix(play, history, hand) if play.fits(hand[0]) else {GO: 1}
                for action, chance in mix.items():
                    rest = hand if action == GO else naive.without(hand, action)
                    branches[action][rival, rest] = weight * chance
        values = []
        for action, part in branches.items():
            after, scorer, points = play.after(action)
            held = naive.without(mine, action) if play.turn == seat and action != GO else mine
            values.append(
                value(after, (*history, action), [*pegs, Peg(scorer, points, "")], held, part)
            )
        return choose(np.array(values), play.left) if play.turn == seat else sum(values)

    rivals = {}
    for rival in map(ranks_of, THEIRS):
        left = [endgame.deck[r] - (rival + hold[:at]).count(r) for at, r in enumerate(hold)]
        if min(left) > 0:
            rivals[rival, rival] = endgame.ranges[1 - seat, hold_index(rival)] * prod(left) / 4**4
    return value(PlayState(), (), [], hold, rivals)


def most_when_alone(play, hand):
    """The points that a player with no opponent pegs by each card, and their best play after it."""
    if not hand:
        return {GO: 0}
    points = {}
    for action in set(filter(play.fits, hand)) or [GO]:
        after, scorer, pegged = play.after(action)
        rest = hand if action == GO else naive.without(hand, action)
        points[action] = pegged * (scorer == play.turn) + max(most_when_alone(after, rest).values())
    return points


def alone_or(mix):
    def their_mix(play, history, hand):
        if min(play.left):
            return mix(play, history, hand)
        points = most_when_alone(play, hand)
        return {max(points, key=points.get): 1}

    return their_mix


@pytest.fixture(scope="module")
def any_solution(tables):
    dice, (earlier, last) = np.random.default_rng(0), array_lengths(layout_of(tables))
    low = dice.integers(0, 256, last // 8 + 1, np.uint8)
    return Solution(dice.integers(1, 100, earlier, np.uint8), low, ~low)


@pytest.mark.parametrize(("start", "cut"), DEALS)
@pytest.mark.slow
def test_a_best_response_meets_the_solution_as_it_is_written_out(tables, any_solution, start, cut):
    endgame, written = (
        endgame_of_few_holds(tables, start, cut),
        SolvedStrategy(tables, {WHOLE_DEAL: any_solution}),
    )

    def mix(play, history, hand):
        return written.mix(history[:2], Cursor.reached(tables.states, history), set_number(hand))

    for seat in BOTH_SEATS:
        values, weights = best_response_values(layout_of(tables), endgame, any_solution, seat)
        for hold in map(ranks_of, MINE):
            expected = naive_value(endgame, seat, hold, alone_or(mix), lambda each, _: each.max())
            tie_break = POINT * float(weights[hold_index(hold)])
            assert values[hold_index(hold)] == pytest.approx(expected, abs=tie_break)


@pytest.mark.parametrize(("start", "cut"), DEALS[:2])
def test_the_first_pass_values_each_hand_by_what_it_has_just_learnt(tables, start, cut):
    """With no regrets yet, they play any card, and at their last choice the lower."""
    endgame, layout = endgame_of_few_holds(tables, start, cut), layout_of(tables)

    def mix(play, history, hand):
        legal = sorted(set(filter(play.fits, hand)))
        legal = legal[:1] if (len(hand), sum(play.left)) == (2, 3) else legal
        return dict.fromkeys(legal, 1 / len(legal))

    def match_regrets(values, left):
        regrets = np.maximum(values - values.mean(), 0)
        if min(left) == 0 or sum(left) == 3 or not regrets.any():
            return values.max()
        return regrets @ values / regrets.sum()

    earlier, last = array_lengths(layout)
    for seat in BOTH_SEATS:
        strategies = Strategies(*(np.zeros(size, np.float32) for size in (earlier, earlier, last)))
        pass_ = Pass(layout, endgame.payoffs[seat], strategies, seat, LEARN, weight=1.0)
        values = make_pass(pass_, endgame)
        for hold in map(ranks_of, MINE):
            expected = naive_value(endgame, seat, hold, alone_or(mix), match_regrets)
            assert values[hold_index(hold)] == pytest.approx(expected, rel=1e-4)


def test_drawing_rare_rivals_keeps_the_values_on_average(tables):
    """My play is held still by regrets too large to move, or I would profit from the noise."""
    endgame, layout = Endgame(tables, (118, 119), 4), layout_of(tables)
    earlier, last = array_lengths(layout)
    found = []
    for rare in (0.0, 3e-4):
        fixed = Strategies(*(np.full(size, 1e6, np.float32) for size in (earlier, earlier, last)))
        pass_ = Pass(layout, endgame.payoffs[DEALER], fixed, DEALER, LEARN, rare=rare, phase=0.3)
        found.append(make_pass(pass_, endgame))
    assert not np.allclose(found[1], found[0], rtol=1e-4)
    assert found[1].sum() == pytest.approx(found[0].sum(), rel=0.003)


def test_the_payoffs_are_the_shows_in_order(tables):
    """Pone's 5555 needs 20 and shows it. The dealer needs 3, and gets no turn to count."""
    payoffs = Endgame(tables, (101, 118), RANKS.index("9")).payoffs
    pone, dealer = (
        payoffs[seat].kinds[set_number(ranks_of(h)), 0] for seat, h in enumerate(("5555", "2468"))
    )
    assert payoffs[PONE].wins[dealer, 0, 2:4, pone] == pytest.approx([1, 0], abs=1e-4)
    assert payoffs[DEALER].wins[pone, 2:4, 0, dealer] == pytest.approx([0, 1], abs=1e-4)
