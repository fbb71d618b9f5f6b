from itertools import product

import numpy as np
import pytest

from crib_peg import InputError, advise, discard
from crib_peg.cribbage.board import GAME, Peg, race
from crib_peg.cribbage.cards import DEALER, PONE
from crib_peg.search.discard.outlook import Outlook, deal_results
from crib_peg.tables.wins import PEGS, for_the_other

# Each is a deal's pegging in order: my points, and theirs as negative numbers.
PLAYS = [(2, -3, 4), (-2, -6, 1), (1, -1, 6, -2), (-1,), (3, 3, -8)]
SHOWS = ({0: 0.3, 4: 0.5, 12: 0.2}, {2: 0.5, 9: 0.5})


def outlook_of(plays):
    pegs, first = np.zeros((2, 1, PEGS, PEGS))
    for play in plays:
        mine, theirs = np.cumsum([np.maximum(play, 0), np.maximum(np.negative(play), 0)], axis=1)
        pegs[0, mine[-1], theirs[-1]] += 1 / len(plays)
        for a, b in product(range(PEGS), repeat=2):
            first[0, a, b] += ((mine <= a).sum() < (theirs <= b).sum()) / len(plays)
    return Outlook(pegs, first)


@pytest.mark.parametrize("seat", [PONE, DEALER])
@pytest.mark.parametrize(
    "scores", [(60, 70), (88, 116), (117, 87), (118, 118), (110, 89), (80, 122)]
)
def test_the_results_are_those_of_every_deal_pegged_in_order(tables, seat, scores):
    expected, outs = 0, np.zeros((2, 2))  # by the play or a show, and by me or them
    for play, (pone, p), (dealer, q) in product(PLAYS, *(show.items() for show in SHOWS)):
        pegs = [Peg(seat if each > 0 else 1 - seat, abs(each), "") for each in play]
        shows = [Peg(PONE, pone, "show"), Peg(DEALER, dealer, "show")]
        start = (scores[PONE], min(scores[DEALER], GAME))
        end, winner = race(start, [Peg(DEALER, 0, ""), *pegs, *shows])
        if winner:
            outs[int(winner.reason == "show"), int(winner.seat != seat)] += p * q / len(PLAYS)
        expected += p * q / len(PLAYS) * tables.wins[end]
    shows = tuple(np.array([[[show.get(points, 0) for points in range(30)]]]) for show in SHOWS)
    found = deal_results(tables.wins, seat, scores, outlook_of(PLAYS), shows, np.ones(1))[0]
    assert found[:3] == pytest.approx(expected if seat == PONE else for_the_other(expected))
    assert found[3:] == pytest.approx(outs.ravel())


def test_an_outlook_can_be_moved_to_other_means(tables):
    stored = Outlook.stored(tables.outlooks, PONE, np.array([5, 700, 1819]))
    means = np.array([[3.5, 2.5], [1.2, 4.0], [2.0, 2.0]])
    moved, totals = stored.with_means(means), np.arange(PEGS)
    found = [moved.pegs.sum(axis=2) @ totals, moved.pegs.sum(axis=1) @ totals]
    assert np.transpose(found) == pytest.approx(means, abs=1e-3)
    own = np.transpose([stored.pegs.sum(axis=2) @ totals, stored.pegs.sum(axis=1) @ totals])
    assert stored.with_means(own).first[:, :-1, :-1] == pytest.approx(stored.first[:, :-1, :-1])


@pytest.mark.parametrize("opponent", [None, "greedy"])
def test_each_hold_s_pegging_is_that_of_the_advice(opponent):
    for hold in discard("A49QKK", opponent=opponent).holds:
        plays = advise(hold.keep, dead=hold.discard, opponent=opponent).plays
        assert hold.pegging == pytest.approx(max(play.net for play in plays))


def test_a_weak_opponent_raises_a_hold_s_chance():
    wins = [discard("A49QKK", score="117*-117", opponent=n).holds[0].win for n in ("random", None)]
    assert wins[0] > wins[1] + 0.01


def test_a_hold_s_value_is_its_objective_s():
    for hold in discard("245TJK", score="80-112*", objective="money").holds:
        assert hold.value == pytest.approx(2 * hold.win - 1 + hold.skunk - hold.skunked)
    for hold in discard("245TJK", score="80-112*", objective="net").holds:
        assert hold.value == hold.total
    with pytest.raises(InputError, match="money needs the board"):
        discard("245TJK", objective="money")
