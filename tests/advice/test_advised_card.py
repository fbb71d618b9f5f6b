"""One card is advised, wherever it is asked for, and it is never a worse one for the win."""

import random

import numpy as np
import pytest
from deals import random_deal

import crib_peg
from crib_peg import advise
from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.play import play_advice
from crib_peg.advice.questions import PlayQuestion
from crib_peg.cribbage.board import is_pegged_out
from crib_peg.cribbage.cards import RANKS, Card
from crib_peg.inference.styles import Opponent
from crib_peg.players.built_in import Searcher
from crib_peg.players.protocol import Briefing
from crib_peg.players.specs import SearcherSpec
from crib_peg.search.objectives import DECIDED, TIE
from crib_peg.study.charting import advise_holds

UNKNOWN = Opponent.named()


def choices(seed, start=None):
    """Each position with a choice in a random deal, while the game lasts."""
    for stage in random_deal(seed)[:-1]:
        if len(stage.mover.playable_ranks) > 1 and not is_pegged_out(start, stage.mover):
            yield stage.mover


def random_start(seed, least, most=120):
    dice = random.Random(seed)
    return dice.randint(least, most), dice.randint(least, most)


def advice_for(view, objective="net", start=None, opponent=UNKNOWN):
    return play_advice(analyse_play(PlayQuestion(view, opponent, objective, start, effort=0)))


@pytest.mark.parametrize("opponent", ["unknown", "tournament", "solved", "club"])
@pytest.mark.parametrize("objective", ["net", "offense", "defense", "win", "match", "money"])
def test_the_headline_is_the_first_card_and_the_one_played_most(objective, opponent):
    for seed in range(4):
        start = (
            random_start(seed, 70) if seed % 2 or objective in ("win", "match", "money") else None
        )
        for view in choices(seed, start):
            advice = advice_for(view, objective, start, Opponent.named(opponent))
            first = advice.plays[0]
            assert advice.best == first.card
            assert advice.headline.split()[2].strip(".,") == first.card
            assert first.advised == pytest.approx(max(play.advised for play in advice.plays))
            assert sum(play.advised for play in advice.plays) == pytest.approx(1)
            is_decided = objective in ("win", "match") and min(first.win, 1 - first.win) < DECIDED
            if not is_decided:
                assert first.value > max(play.value for play in advice.plays) - TIE


def test_a_chart_and_a_review_name_the_card_that_the_advice_does():
    plays = {play.card: play.value for play in advise("A778").plays}
    best, *others = plays
    close = tuple(card for card in others if plays[best] - plays[card] < 0.05)
    hold = tuple(RANKS.index(card) for card in "A778")
    (charted,) = advise_holds(None, UNKNOWN, None, [(hold, 1.0)])
    assert (charted.best, charted.close) == (best, close)
    assert charted.values == pytest.approx(plays)
    for card, value in plays.items():
        (decision,) = crib_peg.review(f"I was pone  hand A778  play {card}").decisions
        assert decision.best == best
        if "error loses less" not in (decision.reason or ""):
            assert [decision.cost, decision.loss] == pytest.approx([plays[best] - value] * 2)


def test_each_answer_shown_is_the_advice_after_that_reply():
    for seed in range(4):
        for view in choices(seed):
            for play in advice_for(view).plays:
                after = view.after(Card(RANKS.index(play.card)))
                replies = [reply for reply in play.replies if reply.answer and reply.card != "go"]
                for reply in replies:
                    later = advice_for(after.after(Card(RANKS.index(reply.card)))).plays
                    assert reply.answer == later[0].card


def test_on_their_turn_each_answer_shown_is_the_advice_after_that_card():
    for reply in advise("A778", dealer=True).replies:
        assert reply.answer == advise("A778", dealer=True, played=reply.card).best


@pytest.mark.parametrize("objective", ["net", "offense", "win"])
def test_the_search_player_plays_the_advised_card(tables, objective):
    searcher = Searcher(tables, SearcherSpec("search", UNKNOWN, objective))
    for seed in range(60):
        start = random_start(seed, 70) if objective == "win" else None
        for view in choices(seed, start):
            played = searcher.play(view, Briefing(view.seat, seed, start, np.zeros(6)))
            analysis = analyse_play(PlayQuestion(view, UNKNOWN, objective, start, 0), depth=1)
            assert played == analysis.cards[0].action
            assert analysis.loss(played) == 0


@pytest.mark.parametrize("effort", [0, None])
def test_a_small_chance_to_win_is_not_given_away(effort):
    advice = advise("6678", dead="4T", cut="A", played="T 6 9 6 3", score="105*-119", effort=effort)
    assert advice.headline == "Play the 8."
    assert [(play.advised, play.close) for play in advice.plays] == [(1, False), (0, False)]


def test_at_a_last_choice_no_card_that_wins_less_is_advised_or_called_equal():
    worse_cards = 0
    for seed in range(300):
        start = random_start(seed, 100 if seed % 3 else 60)
        for view in (view for view in choices(seed, start) if len(view.held) == 2):
            advice = advice_for(view, "win", start)
            best, worse = sorted(advice.plays, key=lambda play: -play.win)
            is_decided = min(best.win, 1 - best.win) < DECIDED
            skunks = [play.skunk - play.skunked for play in (best, worse)]
            if best.win - worse.win < TIE or (is_decided and skunks[0] != skunks[1]):
                continue
            worse_cards += 1
            assert (advice.best, worse.advised, worse.close) == (best.card, 0, False)
            assert "equal" not in advice.headline
            if best.win - worse.win > 0.001 and 0.02 < best.win < 0.98 and worse.cause:
                assert worse.cause.text[6:-1] in worse.reason or best.net < worse.net
            assert "by 0.0%" not in worse.reason
    assert worse_cards > 100


def test_for_the_win_only_cards_that_are_close_for_what_is_at_stake_are_varied():
    varied = 0
    for seed in range(60):
        start = random_start(seed, 0, 100) if seed % 2 else random_start(seed, 95)
        for view in choices(seed, start):
            plays = advice_for(view, "win", start).plays
            most = max(play.win for play in plays)
            at_stake = min(most, 1 - most)
            if at_stake >= DECIDED:
                assert plays[0].win > most - TIE
                assert all(most - play.win < 0.004 * at_stake for play in plays if play.advised)
                varied += plays[0].advised < 0.8
    assert varied > 10
