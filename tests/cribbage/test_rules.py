import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pyspiel
import pytest
from deals import random_deal
from harness import cases
from hypothesis import given
from hypothesis import strategies as st

from crib_peg import IllegalError
from crib_peg.cribbage.board import race
from crib_peg.cribbage.cards import DEALER, JACK, PONE, SEATS, Card
from crib_peg.cribbage.deal import Deal
from crib_peg.cribbage.notation.tokens import parse_cards, parse_play
from crib_peg.cribbage.play import GO, PlayState
from crib_peg.cribbage.show import show_points
from crib_peg.cribbage.traits import card_traits
from crib_peg.tables.states import NONE, Cursor

pytestmark = pytest.mark.filterwarnings("error")


def cards(text):
    return parse_cards(text, "cards")


def start(case):
    crib, cut = cards(case.get("crib", "")), cards(case.get("cut", ""))
    return Deal.start([cards(case[seat]) for seat in SEATS], (crib[:2], crib[2:]), *cut)


def play(deal, written):
    for item in written:
        deal = deal.after(item.seat, item.card)
    return deal


def by_id(name):
    return pytest.mark.parametrize("case", cases(name), ids=lambda c: f"{c['id']}-{c['kind']}")


@by_id("pegging.csv")
def test_each_card_pegs_its_points(case):
    deal = play(start(case), parse_play(case["plays"], "the play"))
    assert deal.over
    assert [peg.points for peg in deal.pegs()] == [int(n) for n in case["points"].split()]
    assert deal.mover.pegged == (int(case["pone_total"]), int(case["dealer_total"]))


@by_id("illegal.csv")
def test_the_last_card_is_refused(case):
    *legal, last = parse_play(case["plays"], "the play")
    deal = play(start(case), legal)
    reasons = {
        "out_of_turn": "out of turn",
        "over_31": "out of turn|past 31",
        "not_held": "you hold",
    }
    with pytest.raises(IllegalError, match=reasons[case["why_last_card_is_refused"]]):
        play(deal, [last])


@by_id("game_end.csv")
def test_the_first_to_121_wins(case):
    deal = play(start(case), parse_play(case["plays"], "the play"))
    scores, peg = race((int(case["pone_start"]), int(case["dealer_start"])), deal.pegs())
    assert scores == (int(case["pone_final"]), int(case["dealer_final"]))
    ending = (SEATS[peg.seat], peg.reason) if peg else ("none", "none")
    assert ending == (case["winner"], case["ends_at"])


@by_id("show.csv")
def test_the_show(case):
    points = show_points(cards(case["hand"]), *cards(case["cut"]), crib=case["is_crib"] == "1")
    assert points == int(case["points"])


@pytest.mark.parametrize("kind", ["hand", "crib"])
def test_the_show_over_every_hand_and_cut(kind):
    """Suits matter only as flush and nobs, so one hand is scored for each class of them."""
    scores, classes = Counter(), {}
    for ranks in combinations_with_replacement(range(13), 4):
        for cut_rank in range(13):
            shape = tuple((rank == JACK, rank == cut_rank, n) for rank, n in Counter(ranks).items())
            if shape not in classes:
                classes[shape] = suit_classes(shape)
            for suits, ways in classes[shape]:
                hand = list(map(Card, ranks, suits))
                scores[show_points(hand, Card(cut_rank, 0), crib=kind == "crib")] += 4 * ways
    assert scores == Counter({int(c["score"]): int(c[kind]) for c in cases("show_histogram.csv")})


def suit_classes(shape):
    """With a club cut: an example of each class of the hand's suits, and how many it stands for."""
    examples, ways = {}, Counter()
    for groups in product(*(combinations(range(is_cut, 4), n) for _, is_cut, n in shape)):
        suits = sum(groups, ())
        nobs = any(
            is_jack and 0 in group for (is_jack, _, _), group in zip(shape, groups, strict=True)
        )
        key = (len(set(suits)) == 1, set(suits) == {0}, nobs)
        examples[key] = suits
        ways[key] += 1
    return [(examples[key], ways[key]) for key in ways]


def test_the_play_agrees_with_openspiel_card_by_card():
    game, dice = pyspiel.load_game("cribbage"), random.Random(1)
    for _ in range(1500):
        state = game.new_initial_state()
        dealt = []
        while state.is_chance_node():
            dealt.append(dice.choice(state.legal_actions()))
            state.apply_action(dealt[-1])
        kept = {0: dealt[:6], 1: dealt[6:]}
        while not state.is_chance_node():
            action = dice.choice(state.legal_actions())
            for card in divmod(action - 52, 52):
                kept[state.current_player()].remove(card)
            state.apply_action(action)
        state.apply_action(dice.choice(state.legal_actions()))
        players = (state.current_player(), 1 - state.current_player())
        deal = Deal.start(
            [tuple(Card(c % 13, c // 13) for c in kept[player]) for player in players]
        )
        before = spiel_scores(state, players)
        while True:
            mover = deal.mover
            assert state.current_player() == players[mover.seat]
            assert set(state.legal_actions()) == {c.suit * 13 + c.rank for c in mover.playable}
            card = dice.choice(mover.playable)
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


@pytest.mark.parametrize("ranks", [range(13), range(7), range(2, 9)])
def test_the_state_table_follows_the_rules(tables, ranks):
    for seed in range(400):
        play, cursor = PlayState(), Cursor.start(tables.states)
        for move in random_deal(seed, ranks=ranks)[-1].mover.moves:
            state = tables.states[cursor.state]
            assert (state["turn"], state["count"]) == (play.turn, play.total)
            for action in filter(play.allows, range(GO + 1)):
                _, scorer, points = play.after(action)
                assert state["child"][action] != NONE
                assert state["points"][action] == (points if scorer == play.turn else -points)
                if action < GO and play.left[play.turn] > 1:
                    assert state["traits"][action] == card_traits(play, action)
            play, cursor = play.after(move.action)[0], cursor.after(tables.states, move.action)
        assert not tables.states[cursor.state]["left"].any()
