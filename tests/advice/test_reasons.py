import re

import pytest
from deals import random_deal

from crib_peg import advise
from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.play import play_advice
from crib_peg.advice.questions import PlayQuestion
from crib_peg.cribbage.cards import RANKS
from crib_peg.cribbage.play import GO
from crib_peg.inference.styles import Opponent


def test_a_good_reply_is_among_the_reasons():
    advice = advise("89TT", dead="T2", cut="3", pone=True)
    paired = next(reply.p for reply in advice.plays[0].replies if reply.card == "T")
    assert f"if they pair it, your other T takes 6 ({paired:.0%}" in advice.plays[-1].reason


def test_the_best_card_is_compared_with_the_next_and_with_the_usual_one():
    for seed in range(25):
        for stage in random_deal(seed)[1:6]:
            start = (100 + seed % 15, 108) if seed % 2 else None
            question = PlayQuestion(stage.mover, Opponent.named(), "win", start).as_far_as_known()
            if start and max(stage.mover.pegged) > 4:
                continue
            advice = play_advice(analyse_play(question))
            if len(advice.plays) > 1:
                assert all(f"he {advice.best}" in each for each in advice.why)
                assert (
                    "wins the game" in advice.headline
                    or f"the {advice.plays[1].card}" in advice.why[-1]
                )
                assert [play.reason is None for play in advice.plays[:2]] == [True, False]


def test_the_card_that_most_people_would_play_is_named():
    tempting = advise("5678", played="K", has="555")
    assert tempting.best != "5"
    assert "beats the 5" in tempting.why[0]


def test_the_risk_is_the_chance_that_their_reply_scores():
    advice = advise("5TJQ")
    five = next(play for play in advice.plays if play.card == "5")
    assert five.risk == pytest.approx(sum(r.p for r in five.replies if r.card in "5TJQK"))


def test_the_chance_of_the_go_is_what_playing_out_every_last_card_gives():
    checked = 0
    views = [stage.mover for seed in range(250) for stage in random_deal(seed)[:-1]]
    for view in (each for each in views if len(each.shown) == 3 and len(each.held) == 1):
        advice = play_advice(analyse_play(PlayQuestion(view, Opponent.named())))
        expected = sum(
            hold.p * takes_the_go(view, RANKS.index(hold.cards)) for hold in advice.opponent.holds
        )
        assert advice.plays[0].go == pytest.approx(expected, abs=1e-6)
        checked += 0 < expected < 1
    assert checked > 3


def takes_the_go(view, their_card):
    play, cards = view.play, {view.seat: view.held[0].rank, 1 - view.seat: their_card}
    while True:
        card = cards[play.turn]
        play, scorer, _ = play.after(card if play.fits(card) else GO)
        if play.total == 0:
            return scorer == view.seat


def test_a_rank_or_a_count_never_runs_into_a_percentage():
    said = [line for played in ("", "J 4", "8 3") for line in advise("689J", played=played).why]
    assert any("% of the time)" in line for line in said)
    assert not [line for line in said if re.search(r"\d \d+%", line)]


def test_nobody_is_told_that_a_lead_of_a_five_loses_by_the_go():
    five = next(play for play in advise("5TJQ", pone=True).plays if play.card == "5")
    assert five.cause.kind not in ("go", "later go")


def test_a_pair_that_is_passed_over_is_weighed():
    advice = advise("4JJQ", played="Q", dealer=True, has="Q", lacks="J5")
    queen = next(play for play in advice.plays if play.card == "Q")
    assert (
        "they may take 6 with another Q" in queen.reason
        and "passing up a pair for 2" in queen.reason
    )
