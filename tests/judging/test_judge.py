import pytest
from deals import random_deal

import crib_peg
from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.discard import analyse_discard
from crib_peg.advice.explain.holds import compare_holds
from crib_peg.advice.questions import DiscardRequest, PlayQuestion, discard_question
from crib_peg.cribbage.cards import Card
from crib_peg.inference.styles import Opponent
from crib_peg.judging.judge import grade_of, judge
from crib_peg.search.objectives import OBJECTIVES


def test_grades_start_at_a_fifth_a_half_and_a_whole_point():
    losses = (0.19, 0.2, 0.49, 0.5, 0.99, 1)
    assert [grade_of(OBJECTIVES["net"], loss) for loss in losses] == [
        *(None, "doubtful", "doubtful", "mistake", "mistake", "blunder")
    ]
    assert [grade_of(OBJECTIVES["win"], loss) for loss in (0.004, 0.006, 0.03)] == [
        *(None, "doubtful", "blunder")
    ]


def test_a_card_is_graded_only_if_it_loses_against_both_opponents():
    excused = graded = 0
    for seed in range(30):
        view = random_deal(seed)[1].mover
        greedy, solved = (
            analyse_play(PlayQuestion(view, Opponent.named(name))) for name in ("greedy", "solved")
        )
        for line in greedy.cards:
            losses = [each.loss(line.action) for each in (greedy, solved)]
            verdict = judge(greedy.question, (Card(line.action),))
            assert verdict.grade == grade_of(greedy.objective, min(losses))
            assert verdict.price.loss == pytest.approx(losses[verdict.defence is not None])
            assert verdict.best == (Card(greedy.cards[0].action),)
            excused += losses[0] >= 0.2 > losses[1]
            graded += verdict.grade is not None
    assert min(excused, graded) > 3


def test_my_errors_come_first_each_with_its_score_cut_and_reason(command, tmp_path):
    deal = "hand 59TK dealer 3457 cut 2 score 40-45* play 5 5 9 3 7 T 4 K"
    (tmp_path / "deal.txt").write_text(deal)
    errors = crib_peg.review(deal).errors
    assert all(each.grade and each.reason and each.is_error for each in errors)
    assert [each.player for each in errors] == sorted((e.player for e in errors), reverse=True)
    out = " ".join(command("review", tmp_path / "deal.txt")[1].split())
    assert "(deal 1, from 40-45, cut 2)" in out
    assert "led the 5 from 59TK. The " in out


def test_the_tutor_and_the_review_give_one_grade():
    with crib_peg.play("club", seed=3, tutor=True, effort=0) as game:
        worst = game.advice().holds[-1]
        warning = game.enter(worst.discard).lines[0]
        game.enter()
        error = crib_peg.review(game.path).errors[0]
    assert (error.player, error.kind, error.grade) == ("you", "discard", "blunder")
    assert warning == f"Tutor: Keeping {worst.keep} is a blunder. {error.reason}"


@pytest.mark.parametrize("settings", [{}, {"opponent": "greedy", "objective": "money"}])
@pytest.mark.slow
def test_a_game_played_by_hints_has_no_errors(settings):
    with crib_peg.play(seed=5, score="104-108", effort=1, **settings) as game:
        while not game.view().winner:
            game.enter()
        review = crib_peg.review(game.path)
    mine = [each for each in review.decisions if each.player == "you"]
    assert len(mine) > 2
    assert [each.grade for each in mine] == [None] * len(mine)


def test_the_tutor_warns_of_a_first_discard_that_spoils_every_hold():
    with crib_peg.play("club", seed=3, tutor=True, effort=0) as game:
        holds = game.advice().holds
        best_without = {
            card: max(hold.value for hold in holds if card in hold.discard)
            for card in game.view().held
        }
        worst = min(best_without, key=best_without.get)
        assert (
            game.enter(f"discard {worst}").lines[0].startswith(f"Tutor: Discarding the {worst} is")
        )
        assert game.view().warning.cards == (worst,)
        game.enter("anyway")
        second = game.advice().discard.replace(worst, "").strip()
        assert game.enter(f"discard {second}").warning is None


def test_a_later_penalty_leaves_earlier_choices_at_their_own_score():
    with crib_peg.follow(pone=True, score="100-104", effort=0) as game:
        for entry in ("A49QKK", "", "5", "K", "6", "penalty 2 to them", "4"):
            game.enter(entry)
        scores = [each.start_score for each in crib_peg.review(game.path).decisions]
    assert scores == ["100-104", "100-104", "100-106"]


def test_a_best_discard_is_not_explained_by_one_that_differs_only_in_suits():
    asked = discard_question(DiscardRequest.parse({"dealt": "Ah4sQcKdKhKs", "pone": True}))
    best, twin, _, rival, *_ = analyse_discard(asked, wanted=()).choices
    assert [card.rank for card in best.kept] == [card.rank for card in twin.kept]
    expected = compare_holds(asked, best, rival)
    assert [judge(asked, each.kept).reason() for each in (best, twin)] == [expected, expected]
