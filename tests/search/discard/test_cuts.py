"""In an endgame, the discard agrees with the advice for the play."""

import numpy as np
import pytest

from crib_peg import advise, discard
from crib_peg.cribbage.cards import COPIES, RANKS

DEALT, SCORE = "35778J", "116-118*"


@pytest.fixture(scope="module")
def advised():
    """For the first three holds: the mean, over the cuts, of the advice for their play."""
    holds, wins = discard(DEALT, score=SCORE).holds[:3], []
    for cut in RANKS:
        wins.append(
            [
                advise(h.keep, dead=h.discard, cut=cut, start_score=SCORE, effort=3).win
                for h in holds
            ]
        )
    copies = [COPIES - DEALT.count(cut) for cut in RANKS]
    return holds, np.average(wins, axis=0, weights=copies)


@pytest.mark.slow
def test_a_hold_s_chance_is_near_the_mean_of_the_advice(advised):
    holds, wins = advised
    assert [hold.win for hold in holds] == pytest.approx(wins, abs=0.025)
    assert wins[0] > wins.max() - 0.005


def test_a_hold_that_looks_good_only_against_play_for_points_is_not_kept():
    wins = {hold.keep: hold.win for hold in discard(DEALT, score=SCORE).holds}
    assert wins["778J"] > wins["3778"] + 0.02


@pytest.mark.parametrize(("score", "effort"), [(SCORE, 0), (SCORE, None), ("119*-119", 1)])
def test_the_ways_out_add_up_to_no_more_than_the_results(score, effort):
    for hold in discard(DEALT, score=score, effort=effort).holds:
        assert 0.9 * hold.win < hold.peg_out + hold.count_out <= hold.win + 1e-4
        assert 0.9 * (1 - hold.win) < hold.they_out <= 1 - hold.win + 1e-4


def test_heels_counts_as_pegging_out():
    jacks = (COPIES - 1) / 46
    for hold in discard(DEALT, score="119*-120", effort=1).holds:
        assert hold.peg_out > jacks
    for hold in discard(DEALT, score="120-119*", effort=1).holds:
        assert hold.win < 1 - jacks


def test_nobody_goes_out_early_in_the_game():
    hold = discard(DEALT, score="40-40*").holds[0]
    assert (hold.peg_out, hold.count_out, hold.they_out) == (0, 0, 0)
    assert discard(DEALT).holds[0].peg_out is None
