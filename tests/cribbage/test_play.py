import random

import pyspiel
import pytest
from deals import random_deal
from hypothesis import given, strategies as st
from rule_cases import each_case, play_cards, start_deal

from crib_peg import IllegalError
from crib_peg.cribbage.cards import DEALER, PONE, Card
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.notation.tokens import parse_play

pytestmark = pytest.mark.filterwarnings("error")


@each_case("pegging.csv")
def test_each_card_pegs_its_points(case):
    deal = play_cards(start_deal(case), parse_play(case["plays"], "the play"))
    assert deal.over
    assert [peg.points for peg in deal.pegs()] == [int(n) for n in case["points"].split()]
    assert deal.mover.pegged == (int(case["pone_total"]), int(case["dealer_total"]))


@each_case("illegal.csv")
def test_the_last_card_is_refused(case):
    *legal, last = parse_play(case["plays"], "the play")
    deal = play_cards(start_deal(case), legal)
    reasons = {
        "out_of_turn": "out of turn",
        "over_31": "out of turn|past 31",
        "not_held": "you hold",
    }
    with pytest.raises(IllegalError, match=reasons[case["why_last_card_is_refused"]]):
        play_cards(deal, [last])


def test_the_play_agrees_with_openspiel_card_by_card():
    game, rng = pyspiel.load_game("cribbage"), random.Random(1)
    for _ in range(1500):
        state = game.new_initial_state()
        dealt = []
        while state.is_chance_node():
            dealt.append(rng.choice(state.legal_actions()))
            state.apply_action(dealt[-1])
        kept = {0: dealt[:6], 1: dealt[6:]}
        while not state.is_chance_node():
            action = rng.choice(state.legal_actions())
            for card in divmod(action - 52, 52):
                kept[state.current_player()].remove(card)
            state.apply_action(action)
        state.apply_action(rng.choice(state.legal_actions()))
        players = (state.current_player(), 1 - state.current_player())
        deal = Deal.start(
            [tuple(Card(c % 13, c // 13) for c in kept[player]) for player in players]
        )
        before = spiel_scores(state, players)
        while True:
            mover = deal.mover
            assert state.current_player() == players[mover.seat]
            assert set(state.legal_actions()) == {c.suit * 13 + c.rank for c in mover.playable}
            card = rng.choice(mover.playable)
            deal = deal.after(mover.seat, card)
            if deal.over:  # OpenSpiel adds the shows to the last card
                break
            state.apply_action(card.suit * 13 + card.rank)
            while state.legal_actions() == [game.num_distinct_actions() - 1]:
                state.apply_action(state.legal_actions()[0])
            after = spiel_scores(state, players)
            assert (after[PONE] - before[PONE], after[DEALER] - before[DEALER]) == deal.mover.pegged


def spiel_scores(state, players):
    line = next(line for line in str(state).splitlines() if line.startswith("Scores"))
    scores = [float(score) for score in line.split()[1:]]
    return [scores[player] for player in players]


@given(st.integers(0, 10**6))
def test_the_dealer_always_pegs(seed):
    assert random_deal(seed)[-1].mover.pegged[DEALER] >= 1
