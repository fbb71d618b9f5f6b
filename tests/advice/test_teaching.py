"""Every figure and claim in the teaching words, against the search and the belief."""

import random
import re
from collections import Counter

import pytest
from deals import random_deal, read_question

import crib_peg
from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.play import play_advice
from crib_peg.advice.questions import PlayQuestion
from crib_peg.cribbage.board import is_pegged_out
from crib_peg.cribbage.cards import RANKS, Card
from crib_peg.cribbage.play import GO, run_length
from crib_peg.cribbage.words import percent
from crib_peg.inference.belief import infer
from crib_peg.inference.styles import Opponent
from crib_peg.search.expectimax.lines import _MOST_SCORES
from crib_peg.search.hold_estimates import deals_at
from crib_peg.tables.library import open_tables

FIVE_TRAP = {"hand": "2348", "dead": "A7", "cut": "A", "played": "T 8 K", "dealer": True}


def random_question(seed):
    """Half are for points, and a quarter near 121."""
    dice = random.Random(seed)
    views = [stage.mover for stage in random_deal(seed)[:-1]]
    view = dice.choice([each for each in views if len(each.playable_ranks) > 1] or views)
    holes = dice.choice([None, None, range(30, 100), range(105, 118)])
    start = holes and (dice.choice(holes), dice.choice(holes))
    if is_pegged_out(start, view):
        start = None
    return PlayQuestion(view, Opponent.named(), "win" if start else "net", start, all_holds=True)


def is_among(cards, words):
    """Whether a hand is one that the words of a group describe."""

    def has_any(signs):
        for sign in re.split(", | or ", signs):
            sign = re.sub("^an? ", "", sign)
            if sign == "ten-card" and set(cards) & set("TJQK"):
                return True
            if len(sign) == 1 and sign in cards:
                return True
        return False

    wanted, _, unwanted = words.partition(", but no ")
    return has_any(wanted) and not has_any(unwanted)


def chance_of(advice, words):
    return sum(hold.p for hold in advice.opponent.holds if is_among(hold.cards, words))


def check_deciding(advice):
    *named, rest = advice.deciding
    assert len(named) < 5 and rest.p > 0
    assert sum(group.p for group in advice.deciding) == pytest.approx(1)
    for group in named:
        assert group.p == pytest.approx(chance_of(advice, group.cards), abs=1e-9), group.cards
    for play in advice.plays:
        mean = sum(group.p * group.values[play.card] for group in advice.deciding)
        assert mean == pytest.approx(play.value, abs=1e-9)


def check_line(question, advice, play):
    position, moves = question.position, play.line.moves
    assert moves[0].card == play.card
    for move in moves:
        assert (move.player == "you") == position.my_turn
        position = position.after(None if move.card == "go" else Card(RANKS.index(move.card)))
    made = position.moves[-len(moves) :]
    assert [(move.count, move.points) for move in moves] == [(m.total, m.points) for m in made]
    assert play.line.p == pytest.approx(chance_of_moves(question, position), rel=1e-6)
    if said := re.search("That happens (.*) of the time", play.line.text):
        assert said[1] == percent(play.line.p)


def chance_of_moves(question, position):
    """Of their moves since the question's position, by the belief alone."""
    tables = open_tables()
    deals = deals_at(tables, 1 - position.seat, question.start, "sound", position.known)
    seen = sum(move.seat != position.seat for move in question.position.moves)
    chance = 1.0
    for update in infer(tables, position, question.opponent, deals).updates[seen:]:
        chance *= update.chance
    return chance


def check_tactic(advice, play, tactic):
    assert f"{abs(tactic.value):.2f} points a deal" in tactic.text
    replies = {reply.card: reply for reply in play.replies}
    if tactic.name == "pair royal":
        reply = replies[play.card]
        taken = reply.answer_points if tactic.value > 0 else 0
        assert tactic.value == pytest.approx(reply.p * (taken - reply.points))
        assert percent(reply.p) in tactic.text
    elif tactic.name == "low cards for the go":
        lowest = min(advice.plays, key=lambda each: RANKS.index(each.card))
        assert tactic.value == pytest.approx(play.go - lowest.go, abs=1e-5)
        assert play.value > lowest.value
    elif tactic.name == "magic eleven":
        assert advice.count == 10
        assert tactic.value <= 4 * sum(replies[ten].p for ten in "TJQK" if ten in replies)
    elif tactic.name == "run bait":
        gains = [r.p * (r.answer_points - r.points) for r in play.replies if r.points >= 3]
        assert tactic.value <= sum(max(gain, 0) for gain in gains) + 0.05
    else:
        caught = re.search("last card is a (.)", tactic.text)
        assert not caught or tactic.value <= 9 * advice.opponent.ranks[caught[1]]


@pytest.mark.parametrize("first", range(0, 500, 100))
def test_the_words_of_random_positions_are_true(first):
    named = Counter()
    for seed in range(first, first + 100):
        question = random_question(seed)
        advice = play_advice(analyse_play(question))
        check_deciding(advice)
        for play in advice.plays:
            check_line(question, advice, play)
            for tactic in play.tactics:
                check_tactic(advice, play, tactic)
                named[tactic.name] += 1
    assert len(named) >= 3


def playouts(question, chance=1.0):
    """Each way that the play can end, with its chance: by a search at each turn, for its value."""
    position = question.position
    if position.play.over:
        yield position, chance
        return
    lines = analyse_play(question, depth=1).root.next
    for line in lines[:1] if position.my_turn else lines:
        after = position.after(None if line.action == GO else Card(line.action))
        yield from playouts(question._replace(position=after), chance * line.chance)


def after_card(question, card):
    return question._replace(position=question.position.after(Card(RANKS.index(card))))


@pytest.mark.parametrize("played", ["T 8 K", "9 3 9", "2 4 K 8 7"])
def test_a_group_s_values_are_those_of_playing_each_hand_out(played):
    question = read_question(FIVE_TRAP | {"played": played, "opponent": "club"})
    advice, before = play_advice(analyse_play(question)), question.position
    assert len(advice.deciding) > 1
    for play in advice.plays:
        total = 0.0
        for end, chance in playouts(after_card(question, play.card)):
            theirs = "".join(map(str, end.shown[len(before.shown) :]))
            if is_among(theirs, advice.deciding[0].cards):
                mine, other = (end.pegged[s] - before.pegged[s] for s in (end.seat, 1 - end.seat))
                total += chance * (mine - other)
        assert advice.deciding[0].values[play.card] == pytest.approx(total / advice.deciding[0].p)


def test_the_five_trap_is_worth_the_runs_that_it_catches():
    question = read_question(FIVE_TRAP | {"opponent": "solved"})
    best, other = play_advice(analyse_play(question)).plays
    caught = 0.0
    for end, chance in playouts(after_card(question, best.card)):
        mine, theirs, last = end.moves[-3:]
        ranks = tuple(move.action for move in (mine, theirs, last))
        if (
            mine.seat == last.seat == end.seat != theirs.seat
            and ranks[1] == 4
            and run_length(ranks)
        ):
            caught += chance * last.points
    assert (best.card, other.tactics) == ("2", ())
    assert [(t.name, t.value) for t in best.tactics] == [("five trap", pytest.approx(caught))]


def test_the_five_trap_is_named_with_a_score_and_its_line_springs_it():
    advice = crib_peg.advise(**FIVE_TRAP, start_score="67-72")
    best = advice.plays[0]
    assert best.tactics[0].name == "five trap" and "five trap" in " ".join(advice.why)
    assert [move.card for move in best.line.moves][-2] == "5" and best.line.moves[-1].points == 4
    assert (advice.board.par, advice.board.ahead) == ((69, 85), (-2, -13))


def test_an_ace_decides_it():
    advice = crib_peg.advise("4778", cut="7", played="K 7 7 7 6", start_score="103*-113")
    assert [group.cards for group in advice.deciding] == ["an A", "anything else"]


def test_every_score_of_the_largest_tree_is_kept():
    analysis = analyse_play(read_question({"hand": "2345", "played": "A", "opponent": "random"}))
    assert 0 < max(len(card.detail.scores) for card in analysis.cards) < _MOST_SCORES / 2


def test_a_hold_has_its_counts_by_cut():
    for hold in crib_peg.discard("2h 5h 6h 9h Jc Kd").holds:
        counts = {
            rank: [
                crib_peg.count(hold.keep, cut=rank + suit).points
                for suit in "cdhs"
                if rank + suit not in "2h 5h 6h 9h Jc Kd"
            ]
            for rank in RANKS
        }
        assert hold.cuts == pytest.approx({r: sum(each) / len(each) for r, each in counts.items()})
        assert (hold.least, hold.most) == (
            min(map(min, counts.values())),
            max(map(max, counts.values())),
        )


def test_near_121_a_discard_leads_with_the_way_out():
    advice = crib_peg.discard("2556QQ", score="115-119*", effort=0)
    best = advice.holds[0]
    assert f"they need 2, and against {best.keep} they peg out" in advice.reasons[0]


def test_a_tournament_player_is_never_taken_for_a_beginner():
    asked = {"hand": "2689", "dealer": True, "played": "K 9 T 2 5", "ask": "x"}
    view = crib_peg.advise(**asked, opponent="tournament").opponent
    assert view.styles["greedy"] == view.styles["random"] == 0
    assert view.asked["x"] > 1.5 * crib_peg.advise(**asked).opponent.asked["x"]
