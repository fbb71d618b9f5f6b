"""A reason is a part of the gap between two cards, and its words are true."""

import io
import random
import re
import weakref
from collections import Counter

import pytest
from deals import random_deal, read_question
from rich.console import Console

import crib_peg
from crib_peg.advice.analysis import analyse_play
from crib_peg.advice.discard import analyse_discard, discard_advice
from crib_peg.advice.explain.cards import CardReasons
from crib_peg.advice.explain.holds import hold_parts
from crib_peg.advice.explain.ledger import Ledger
from crib_peg.advice.play import play_advice
from crib_peg.advice.questions import DiscardQuestion, PlayQuestion
from crib_peg.cli.terminal import show
from crib_peg.cribbage.board import is_pegged_out
from crib_peg.cribbage.cards import in_order
from crib_peg.inference.styles import Opponent
from crib_peg.search.objectives import AGAINST, FOR, WIN
from crib_peg.sheets.advice import advice_sheet, short_sheet
from crib_peg.sheets.parts import FOLDED, OPEN

SUBJECT = r"(?:After t|T)he (.)(?: makes \d+, and|,)"
REPLY = rf"(?:They may .* on the (.)|{SUBJECT} they may make .*?) (with .*?) \(.*%"
ANSWER = rf"{SUBJECT} if they (?:play|make .* with) (an? .*?), your"
FIGURE = r"[<>]?\d+(?:\.\d)?%|\d\.\d\d"


def some_question(seed):
    """Half are for points, and a quarter near 121."""
    dice = random.Random(seed)
    views = [stage.mover for stage in random_deal(seed)[:-1]]
    view = dice.choice([each for each in views if len(each.playable_ranks) > 1] or views)
    holes = dice.choice([None, None, range(30, 100), range(100, 119)])
    start = holes and (mine := dice.choice(holes), min(118, mine + dice.randint(-12, 12)))
    if is_pegged_out(start, view):
        start = None
    return PlayQuestion(view, Opponent.named(), "win" if start else "net", start)


def printed(sheet, depth=OPEN):
    screen = Console(file=io.StringIO(), width=80, markup=False)
    show(sheet, depth, screen)
    return screen.file.getvalue()


def said(advice):
    return " ".join(printed(advice_sheet(advice), FOLDED).split())


def is_written(chance, figure):
    places = figure.count(".")
    return (
        abs(100 * chance - float(figure.strip("<>%")))
        <= (1.0001 if figure[0] in "<>" else 0.5001) / 10**places
    )


def check_figures(advice, play):
    """Each against the search's own lines, which the ledger is not made from."""
    text, by_card = play.cause.text, {each.card: each for each in advice.plays}
    figures = re.findall(FIGURE, text)
    assert len(figures) <= 2, text

    def replying(card, names):
        ranks = re.findall(r"\b[A2-9TJQK]\b", names) + list("TJQK" * ("ten-card" in names))
        return sum(reply.p for reply in by_card[card].replies if reply.card in ranks)

    chances = []
    if found := re.match(REPLY, text):
        chances = [replying(found[1] or found[2], found[3])]
    elif found := re.match(r"They may (?:pair the|take \d+ with another) (.).*%", text):
        chances = [replying(found[1], found[1])]
    elif found := re.match(ANSWER, text):
        chances = [replying(found[1], found[2])]
    elif "so you take the go or 31 (" in text:
        chances = [advice.plays[0].go, play.go]
    elif play.cause.kind == "you peg out":
        chances = [advice.plays[0].peg_out, play.peg_out]
    elif play.cause.kind == "they peg out":
        chances = [play.they_peg_out, advice.plays[0].they_peg_out]
    assert all(map(is_written, chances, figures)), text
    return bool(chances and figures)


def check_position(question, seen):
    analysis = analyse_play(question)
    advice, reasons = play_advice(analysis), CardReasons(analysis)
    for card, play in list(zip(analysis.cards, advice.plays, strict=True))[1:]:
        parts, gap = reasons.beside(card).parts, advice.plays[0].value - play.value
        assert sum(part.worth for part in parts) == pytest.approx(gap, abs=1e-12)
        if question.start is None and question.position.moves:
            assert dict(parts)["rest"] == pytest.approx(0, abs=1e-9)
        if play.cause:
            assert play.cause.worth >= 0.4 * gap > 0
            assert play.cause.worth in [part.worth for part in parts]
            assert play.cause.text[6:-1] in play.reason or " about as " in play.reason
            seen["figures"] += check_figures(advice, play)
        if not play.close:
            seen["clear"] += 1
            seen["with a cause"] += play.cause is not None
    if advice.board and reasons.rivals:
        stance = reasons.beside(reasons.rivals[0]).stance
        against = {"on": "Play off", "off": "Play on"}.get(stance)
        assert not against or against not in " ".join([advice.board.text, *advice.at_this_score])
    if other := re.search("changes the card from the (.)", " ".join(advice.reasons)):
        has_net = " Net " in printed(short_sheet(advice))
        assert max(advice.plays, key=lambda each: each.net).card == other[1] or not has_net
    if "Play off" in " ".join(advice.at_this_score):
        assert advice.plays[0].against <= min(each.against for each in advice.plays) + 0.15
    if " Net " not in printed(short_sheet(advice)):
        assert not re.search("better for points|For points,", " ".join(advice.why))
    if "is from a pair" in " ".join(advice.why[:1]):
        assert len(set(advice.held)) < len(advice.held)
    for play in advice.plays[1:]:
        if royal := re.search(r"they (?:may )?take (\d+) with another", play.reason):
            replies = [x for each in (advice.plays[0], play) for x in each.replies]
            assert int(royal[1]) in [reply.points for reply in replies], play.reason
        if play.points > advice.plays[0].points and re.search(
            r"(beats|than) the . by [^,]*:", play.reason
        ):
            assert "worth passing up" in play.reason
        if play.go == 1:
            assert not re.search(r"you take the go or 31 \([^)]*never", play.reason)
    sentences = [each for text in (*advice.why[:1], *advice.reasons) for each in text.split(". ")]
    assert len(set(sentences)) == len(sentences)
    seen["lines"] = max(seen["lines"], printed(short_sheet(advice)).count("\n"))


@pytest.mark.parametrize(
    "first", [0, 250, *(pytest.param(x, marks=pytest.mark.slow) for x in range(500, 2000, 250))]
)
def test_reasons_add_up_and_are_true(first, monkeypatch):
    monkeypatch.setattr("crib_peg.advice.play._OTHER_STYLES", ())  # which would double the time
    seen = Counter()
    for seed in range(first, first + 250):
        check_position(some_question(seed), seen)
    assert seen["with a cause"] >= 0.8 * seen["clear"]
    assert seen["figures"] > 50 and seen["lines"] <= 20


def test_a_discard_s_parts_add_up_and_it_names_the_cards_thrown():
    for seed in range(40):
        question = some_question(seed)
        view = question.position
        dealt = in_order(view.hand + view.dead)
        asked = DiscardQuestion(
            dealt, view.seat, question.start, question.objective, question.opponent
        )
        analysis = analyse_discard(asked, wanted=())
        advice = discard_advice(analysis)
        for other, hold in zip(analysis.choices[1:], advice.holds[1:], strict=True):
            parts = hold_parts(asked, analysis.choices[0], other)
            assert sum(part.worth for part in parts) == pytest.approx(
                advice.holds[0].value - hold.value
            )
        assert advice.reasons[0].startswith(f"Throwing {advice.discard} ")
        assert printed(short_sheet(advice)).count("\n") <= 20


def test_the_ledger_has_every_point_and_its_chances_count_a_deal_once():
    for card in analyse_play(read_question({"hand": "5577", "played": "T", "dealer": True})).cards:
        ledger = Ledger(card)
        assert ledger.mean(ledger.is_mine) == pytest.approx(card.outcomes[FOR])
        assert ledger.mean(~ledger.is_mine) == pytest.approx(card.outcomes[AGAINST])
        assert ledger.chance(ledger.is_mine) == pytest.approx(1)  # the dealer always pegs
        assert (1 - ledger.holds_them_to()).sum() == pytest.approx(card.outcomes[AGAINST])


def test_the_ways_out_are_the_win_when_the_deal_must_end_the_game():
    asked = {"hand": "5566", "cut": "4", "played": "5 T", "score": "105-114*", "effort": 0}
    analysis = analyse_play(read_question(asked))
    for rank, outs in CardReasons(analysis).outs.items():
        assert sum(outs) == pytest.approx(1)
        assert outs.i_peg + outs.i_count == pytest.approx(analysis.card(rank).outcomes[WIN])


SEVENS = {"hand": "778K", "dead": "2T", "cut": "6", "dealer": True, "effort": 0}


def test_what_favours_the_losing_card_is_not_the_reason():
    advice = crib_peg.advise(**SEVENS, played="Q 8 Q go go", score="107-109")
    assert (advice.best, advice.plays[1].cause.kind) == ("7", "they count out")
    assert "they may make 15 on the K with a 5" in advice.why[0]


def test_a_card_is_not_chosen_for_my_points_where_theirs_matter_far_more():
    advice = crib_peg.advise(**SEVENS, played="Q", score="107-108")
    assert "Play off" in said(advice) and "they go out" in advice.why[0]


def test_offense_comes_with_no_advice_to_play_off():
    advice = crib_peg.advise("AA2K", dead="79", cut="8", dealer=True, played="4", score="43-61")
    assert "your aces to play in a row" in advice.why[0] and "Play off" not in said(advice)


def test_a_card_that_nets_less_is_explained_by_the_holes():
    advice = crib_peg.advise("255J", dead="89", cut="4", dealer=True, played="4", score="99-103")
    assert advice.best == "5" and advice.plays[0].net < advice.plays[1].net
    assert "holds them to hole 104" in advice.why[0]
    assert "the play ends at" in advice.at_this_score[0]


def test_a_discard_that_must_peg_out_has_no_crib_posture_or_par():
    advice = crib_peg.discard("55TJA3", dealer=True, score="119-118", effort=0)
    assert "you need 2" in advice.reasons[0] and "you peg out" in advice.reasons[0]
    assert not re.search("[Cc]rib|Play off|Par ", said(advice))


def test_points_after_the_game_are_no_column():
    asked = {"dead": "TT", "cut": "J", "played": "p:4", "dealer": True, "start_score": "116-119"}
    words = said(crib_peg.advise("7899", **asked, effort=0))
    assert "Peg out" in words and " Net " not in words and "Par " not in words


def test_the_reason_speaks_to_the_card_that_tempts():
    advice = crib_peg.advise("A45K", played="J", dealer=True)
    assert advice.best != "5" and "beats the 5" in advice.why[0]


def test_a_card_that_is_about_equal_is_not_the_one_argued_against():
    advice = crib_peg.advise("A5JK", dead="89", cut="4", dealer=True, played="8")
    assert {play.card for play in advice.plays if play.close} == {"J", "K"}
    assert re.match("The [JK] beats the [A5]", advice.why[0])


def test_a_31_is_scored_at_once():
    advice = crib_peg.advise("3577", pone=True, played="7 K 7 2")
    assert advice.plays[1].cause.kind == "at once"


def test_a_discard_is_not_compared_with_the_same_ranks_in_other_suits():
    advice = crib_peg.discard("Ad 9d 9h Tc Jd Jh", pone=True)
    assert advice.holds[0].total == pytest.approx(advice.holds[1].total, abs=0.005)
    assert f"\n{advice.holds[1].keep}" not in printed(short_sheet(advice))
    assert f"throwing {advice.holds[1].discard}" not in advice.reasons[0]


def test_a_card_of_theirs_has_one_baseline():
    view = crib_peg.advise("2689", dealer=True, played="4").opponent
    assert view.clues[-1].startswith(view.moved)


def test_another_card_is_named_only_where_it_is_better_against_that_style():
    named = 0
    for seed in range(120):
        question = some_question(seed)
        advice = play_advice(analyse_play(question))
        if other := advice.depends_on_opponent:
            theirs = play_advice(
                analyse_play(question._replace(opponent=Opponent.named(other.opponent)))
            )
            values = {play.card: play.value for play in theirs.plays}
            assert other.card == theirs.best != advice.best
            assert other.by == pytest.approx(values[other.card] - values[advice.best])
            assert "It depends on the opponent" in said(advice)
            named += 1
    assert named


def test_brief_advice_has_the_same_figures_and_no_words():
    asked = {"hand": "2689", "cut": "5", "dealer": True, "played": "4", "score": "60-70"}
    brief, whole = crib_peg.advise(**asked, brief=True), crib_peg.advise(**asked)
    assert brief.to_dict().keys() == whole.to_dict().keys()
    assert [x.card for x in brief.plays] == [x.card for x in whole.plays]
    assert [x.value for x in brief.plays] == pytest.approx([x.value for x in whole.plays], 1e-12)
    assert brief.opponent.ranks == whole.opponent.ranks
    assert not any([brief.why, brief.reasons, brief.opponent.clues, brief.plays[1].reason])


def test_why_shows_what_the_short_answer_leaves_out(command):
    short, whole = (command("--hand", "A4KK", "--pone", *flag)[1] for flag in ([], ["--why"]))
    assert "After the K" in whole and "After the K" not in short


def test_the_reasons_let_go_of_their_analysis_with_no_garbage_collection():
    """An endgame's analysis holds over 20 MB of its strategy, and a phone has little to spare."""
    reasons = CardReasons(analyse_play(read_question({"hand": "A49K"})))
    reasons.why_best()
    is_alive = weakref.ref(reasons)
    del reasons
    assert is_alive() is None


def test_a_card_that_is_open_to_several_replies_has_them_all_named():
    play = crib_peg.advise("69QQ", dead="4T", cut="5", pone=True, played="Q 5").plays[-1]
    assert play.cause.text.startswith(
        "The 6 makes 21, and they may make a pair with a 6, or a run with a 4 or 7, or 31 with"
    )
    assert f"({play.risk:.0%} of the time" in play.cause.text


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("5JQK AA 2 pone -", "they may make 15 on the 5 with a ten-card"),
        ("69QQ 4T 5 pone -", "if they pair it, your other Q takes 6"),
        ("2JQK 37 3 pone -", "while the 2 is too low for that"),
        ("6789 3T J dealer J,7,T,go,go,8,J", "makes 27, which shuts out any card above a 4"),
        ("567T AK 8 pone T,T", "you take the go, they lead a Q, and your 5 takes 15 for 2"),
        ("234T 7K A dealer 6,2,6,T,3", "it takes a pair for 2, and you still take the go"),
        ("A49J 79 Q pone 4,9", "the risk that they take 8 with another"),
        ("AA2J 8K 6 pone A,T", "if they make 15 with a 3, your 2 makes a run for 3"),
    ],
)
def test_a_reason_is_the_one_that_a_player_would_give(asked, words):
    hand, dead, cut, seat, played = asked.split()
    played = played.strip("-").replace(",", " ")
    advice = crib_peg.advise(hand, dead=dead, cut=cut, played=played, dealer=seat == "dealer")
    assert words in " ".join(each.reason for each in advice.plays[1:])


def test_a_lost_game_names_the_card_that_saves_the_skunk():
    asked = {"dead": "24", "cut": "3", "played": "2 5 A", "dealer": True, "score": "68-95"}
    advice = crib_peg.advise("55JQ", **asked)
    safest = min(advice.plays, key=lambda play: play.skunked)
    assert advice.best != safest.card
    assert f"If skunks count, prefer the {safest.card}" in advice.why[0]


def test_a_lost_game_does_not_say_that_the_score_changes_a_discard_for_nothing():
    advice = crib_peg.discard("3d 7d 7s 9d Td Th", pone=True, score="98-118")
    assert "all but lost" in advice.reasons[0] and not advice.at_this_score


def test_no_reason_is_shown_twice():
    for seed in range(60):
        advice = play_advice(analyse_play(some_question(seed)))
        for play in advice.plays[1:]:
            assert len(re.findall(rf"The . [a-z ]+ the {play.card}(:| by)", said(advice))) <= 1


def test_a_card_that_wins_the_game_needs_no_reason():
    advice = crib_peg.advise("33QQ", dealer=True, cut="9", played="3", score="120-108")
    assert "It wins the game" in advice.headline and not advice.why


@pytest.mark.parametrize(
    ("dealt", "words"),
    [
        ("4c 6c 7c 8c 9s Th", "4c 6c 7c 8c has a flush"),
        ("A23448", "2344 has a double run"),
        ("457TJQ", "5TJQ has another fifteen and a run"),
    ],
)
def test_a_discard_s_reason_names_what_the_hand_has(dealt, words):
    assert words in crib_peg.discard(dealt, pone=True).reasons[0]


def test_my_points_are_no_part_of_a_reason_for_defence():
    advice = crib_peg.advise("5789", dealer=True, played="T", objective="defense")
    assert advice.best != "5" and "makes up for" not in advice.why[0]


def test_against_a_plain_style_every_card_is_tried_against_the_others():
    other = crib_peg.advise("A4KK", opponent="greedy").depends_on_opponent
    assert other and other.card == crib_peg.advise("A4KK", opponent=other.opponent).best


def test_the_chances_to_win_and_to_peg_out_are_rounded_alike():
    asked = {"dead": "TT", "cut": "K", "played": "T", "dealer": True, "score": "120-120"}
    table = printed(short_sheet(crib_peg.advise("2359", **asked)))
    rows = re.findall(r"^. +(\d+)\S*% +(\d+)\S*%", table, re.M)
    assert len(rows) == 4 and all(win == pegs_out for win, pegs_out in rows)


def test_there_is_no_par_in_the_last_deal_on_their_turn_either():
    advice = crib_peg.advise("3478", cut="2", played="4", pone=True, score="118-117", effort=0)
    assert advice.best is None and not advice.board.pace


def test_a_card_that_is_sure_to_peg_out_has_no_posture():
    advice = crib_peg.advise("5TJQ", cut="9", played="T", dealer=True, score="119-120", effort=0)
    assert not re.search("Play (on|off)", said(advice))


def test_the_score_is_no_reason_for_a_discard_that_is_best_for_points_too():
    advice = crib_peg.discard("As3h7h9h9sTs", pone=True, start_score="52-50")
    assert advice.holds[0].total > advice.holds[1].total
    assert "their crib averages" in advice.reasons[0]
    assert "at this score" not in advice.reasons[0]
