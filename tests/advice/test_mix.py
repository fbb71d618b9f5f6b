import numpy as np
import pytest
from deals import random_deal

from crib_peg import InputError, advise
from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.play import play_advice
from crib_peg.advice.questions import PlayQuestion
from crib_peg.cribbage.cards import RANKS
from crib_peg.inference.styles import Opponent
from crib_peg.players.built_in import ComputerPlayer
from crib_peg.players.protocol import Briefing
from crib_peg.players.specs import LEVELS


def test_the_values_the_mix_and_the_headline_tell_one_story():
    varied = 0
    for seed in range(40):
        for stage in random_deal(seed)[1:5]:
            advice = play_advice(analyse_play(PlayQuestion(stage.mover, Opponent.named())))
            best = advice.plays[0]
            assert sum(play.advised for play in advice.plays) == pytest.approx(1)
            for play in advice.plays:
                assert (play.advised > 0) == (best.value - play.value < 0.05)
                assert play.advised <= best.advised + 1e-9
            if best.advised < 1:
                assert "vary them" in advice.headline
                varied += 1
            if best.advised == 1:
                assert "vary" not in advice.headline
    assert varied > 10


def mixed_hand():
    hands = ("A4KK", "6789", "2345", "TJQK", "789T", "A234")
    return next(hand for hand in hands if max(p.advised for p in advise(hand).plays) < 0.8)


def test_vary_draws_from_the_advised_mix():
    hand = mixed_hand()
    draws = [advise(hand, vary=True, seed=seed).best for seed in range(120)]
    advised = {play.card: play.advised for play in advise(hand).plays}
    assert {card: draws.count(card) / 120 for card in advised} == pytest.approx(advised, abs=0.12)
    assert {advise(hand, seed=seed).best for seed in range(5)} == {advise(hand).best}


@pytest.mark.parametrize("flag", ["vary", "balanced"])
def test_a_seeded_draw_is_the_same_whatever_the_suits(flag):
    plain, suited = (
        [advise(hand, played=played, seed=seed, **{flag: True}).best for seed in range(12)]
        for hand, played in (("TJQK", "2"), ("Tc Jd Qh Ks", "2s"))
    )
    assert plain == suited


def test_only_one_mix_can_be_drawn_from():
    with pytest.raises(InputError, match="give one of `vary` and `balanced`"):
        advise("A4KK", vary=True, balanced=True)


def test_against_a_style_that_plays_by_habit_there_is_no_need_to_mix():
    advice = advise(mixed_hand(), opponent="greedy")
    assert advice.plays[0].advised == 1
    assert "vary" not in advice.headline


def test_the_card_that_solved_play_mostly_makes_costs_little_against_it():
    plays = advise("A778", played="7 7", opponent="solved", slip=0).plays
    main = max(plays, key=lambda play: play.mix)
    assert plays[0].value - main.value < 0.1


def test_the_expert_plays_by_the_advised_mix(tables):
    expert = ComputerPlayer(tables, LEVELS["expert"], 1, 0, Opponent.named)
    views = (random_deal(seed)[1].mover for seed in range(100))
    questions = (PlayQuestion(view, Opponent.named(), "win", (30, 30)) for view in views)
    analysis = next(a for a in map(analyse_play, questions) if max(a.advised_mix().values()) < 0.7)
    view = analysis.question.position
    played = [
        expert.play(view, Briefing(view.seat, 1, (30, 30), np.full(6, die)))
        for die in np.arange(0.01, 1, 0.02)
    ]
    for rank, share in analysis.advised_mix().items():
        assert played.count(rank) / 50 == pytest.approx(share, abs=0.021), RANKS[rank]


def test_a_decided_game_is_mixed_only_among_cards_that_are_close_in_points():
    plays = advise("3459", cut="K", score="100-40*", effort=0).plays
    assert all(plays[0].net - play.net < 0.05 for play in plays if play.advised)


def test_a_balanced_draw_does_not_urge_a_card_that_the_solved_mix_never_plays():
    asked = {"dead": "28", "cut": "2", "pone": True, "seed": 1}
    assert "vary them" in advise("A258", **asked).headline
    advice = advise("A258", **asked, balanced=True)
    assert any(play.close and play.mix < 0.005 for play in advice.plays)
    assert advice.headline.endswith("are about equal.")
