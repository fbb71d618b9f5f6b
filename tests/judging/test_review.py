import csv
import io
import json
from contextlib import suppress

import pytest
from deals import random_deal
from harness import DATA
from hypothesis import given, settings, strategies as st

import crib_peg
from crib_peg import advise, discard, review
from crib_peg.cribbage.cards import spell
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.readers.files import read_source

DEALS = """\
pone A-A-6-8 (9-Q) dealer 2-5-J-K cut 5 score 100-95* play 8 J 6 5 A A (31-4) 2 K (12-1)
10 5 (15-2) J 4 (29-1) 9 6 (15-2) 5 7 (27-4)
"""
RECORD = (DATA / "format-1" / "follow.crib").read_text()
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "big-endian utf-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "title": lambda text: f"Club night, 12 March: the play of my hands\n=====\n{text}".encode(),
    "blank lines": lambda text: text.replace("\n", "\n \n\n").encode(),
    "dashes": lambda text: text.replace("-", "–").replace(" ", "\xa0").encode(),
    "windows": lambda text: text.replace("-", "—").encode("cp1252"),
    "no last newline": lambda text: text.rstrip().upper().encode(),
}


def deals_of(text):
    source = read_source(text)
    return [entry.deal for entry in source.entries], source.problems


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("text", [DEALS, RECORD], ids=["typed", "record"])
def test_a_file_reads_the_same_however_it_was_saved(text, how, tmp_path):
    (tmp_path / "saved").write_bytes(SAVED[how](text))
    assert deals_of(crib_peg.system.text.read_file(tmp_path / "saved")) == deals_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "Game 2\nDeal 1.\nScore: 100-95*\n"
        "Pone: AA68\nDiscards: 9 Q\nDealer's hand: 25JK\nStarter: 5\n"
        "8 J 6 5 A A (31-4)\n2 K (12-1)",
        '--hand AA68 --dead 9Q --cut 5 --start-score "100-95*" --played "8J65AA2K" them 25JK',
        "Score 100-95, I was pone\nI held A-A-6-8 and the cut was a 5.\nCrib: 9Q\nthem 25JK\n"
        "8 J 6 5 A A 2 K (last card)",
        "Pone (100): AA68 (9Q)\nDealer (95*): 25JK\n8 J 6 5 A A 2 K\ncut 5",
        "1) dealt AA689Q; keep AA68; opponent 25JK; cut=5; score 100 to 95*;"
        " pegging: 8 J 6 5 A go A 2 K",
    ],
)
def test_a_deal_as_people_lay_it_out(text):
    assert deals_of(text) == deals_of(DEALS.splitlines()[0])


def test_each_choice_is_priced_as_its_player_would_have_been_advised():
    decisions = [each for each in review(DEALS, effort=0).decisions if each.deal == 1]
    holds = discard("AA689Q", score="100-95*").holds
    assert (decisions[0].best, decisions[0].win) == (holds[0].keep, holds[0].win)
    assert {each.player for each in decisions} == {"you", "they"}
    for each in decisions[1:]:
        flags = {"dead": each.dead, "cut": each.cut, "played": each.played, "effort": 0}
        flags |= {"dealer": each.seat == "dealer", "start_score": each.start_score}
        wins, points = (
            {play.card: play.value for play in advise(each.hand, **flags, objective=aim).plays}
            for aim in ("win", "net")
        )
        assert each.best == next(iter(wins))
        if "perfect play" in (each.reason or ""):
            assert each.win_cost < wins[each.best] - wins[each.chosen]
            continue
        assert each.win_cost == pytest.approx(wins[each.best] - wins[each.chosen])
        if each.chosen != each.best:
            assert each.cost == pytest.approx(max(points.values()) - points[each.chosen])


def test_the_other_hand_does_not_change_a_verdict():
    verdicts = [
        [
            each
            for each in review(f"hand A4KK pone dealer {other} cut 5 play K 5 4").decisions
            if each.player == "you"
        ]
        for other in ("5678", "5JJQ (23)")
    ]
    assert verdicts[0] == verdicts[1] != []


def test_errors_come_worst_first_and_add_up_by_seat():
    result = review(DEALS.splitlines()[1])
    costs = [each.cost for each in result.errors]
    assert len(costs) > 1
    assert costs == sorted(costs, reverse=True)
    for rate in result.rates:
        own = [each for each in result.decisions if each.seat == rate.seat]
        assert rate.error_rate == sum(each.grade is not None for each in own) / len(own)


def test_a_bad_line_is_named_and_the_rest_reviewed(command, tmp_path):
    first, second = DEALS.splitlines()
    (tmp_path / "deals").write_text(f"{second}\n\nK 2 (15-2) Q 5 T K K 4\n{first}\n\nKKKKK")
    status, out, err = command("review", tmp_path / "deals", "--json")
    assert (status, {each["deal"] for each in json.loads(out)["decisions"]}) == (1, {1, 3})
    assert "line 3: card 2 of the play (2): the count is 12, not 15" in err
    assert "line 6" in err


def test_a_bad_line_of_a_record_costs_only_the_rest_of_its_deal():
    deals, problems = deals_of(RECORD.replace("they 5.", "they x.", 1))
    assert [each.line for each in problems] == [RECORD.splitlines().index("they 5.") + 1]
    assert (len(deals[0].moves), deals[1:]) == (1, deals_of(RECORD)[0][1:])


def test_a_game_s_chances_run_card_by_card_to_its_end():
    chances = review(DATA / "format-1" / "play.crib").chances
    assert [each.card is None for each in chances[:9]] == [True] + [False] * 8
    assert chances[-1].win < 0.1 < chances[0].win


def test_an_unfinished_game_does_not_give_away_the_program_s_cards():
    with crib_peg.play("club", seed=4, dealer=True) as game:
        game.enter(game.advice().discard)
        assert {each.player for each in review(game.path).decisions} == {"you"}


def test_hands_that_had_to_be_guessed_are_noted():
    note = review("8 J 6 5 A A (31-4) 2 K (12-1)").notes[0]
    assert "as A268" in note
    assert "could be AA68" in note
    assert review("8 J 6 5 A go A 2 K").decisions[0].hand == "AA68"


UNSEATED = [
    "hand A4KK, play K",
    "hand 79JK (23)",
    "4-5-6-J (9-K)",
    "them A4KK play K",
    "Crib: Bob\nhand 79JK (23) score 50-60",
    "Hand,Discards,Cut,Button\n79JK,23,T,True",
    "Hand,Discards,Dealer\n79JK,23,",
    "pone AA68 dealer 25JK cut 5 me 50, him 60 play 8 J",
]


@pytest.mark.parametrize("text", UNSEATED)
def test_a_seat_is_never_guessed(text):
    for job in (review, crib_peg.stats, crib_peg.drill):
        with pytest.raises(crib_peg.InputError, match="deal 1: your seat is not given"):
            job(text)
    learnt = crib_peg.learn("Al", text)
    assert learnt.profile is None
    assert "deal 1: your seat is not given" in learnt.problems[0].message


@pytest.mark.parametrize("seat", ["pone", "dealer"])
@pytest.mark.parametrize("text", ["hand 2378 (QK) score 50-60", UNSEATED[0], UNSEATED[-1]])
def test_one_seat_for_all_is_as_if_each_deal_said_it(text, seat):
    said = f"I was {seat}; {text}"
    assert review(text, seat=seat) == review(said)
    assert crib_peg.stats(text, seat=seat).marks == crib_peg.stats(said).marks


def test_only_the_deal_without_a_seat_is_named_and_the_flag_moves_no_other(command, tmp_path):
    (tmp_path / "a").write_text("hand 2378 (QK)\n\npone A45K play 5\n\nhand 4778 play 7 K")
    status, out, err = command("review", tmp_path / "a", "--json")
    assert (status, {each["deal"] for each in json.loads(out)["decisions"]}) == (1, {2, 3})
    assert "line 1: deal 1: your seat is not given" in err and "--seat" in err
    status, out, _ = command("review", tmp_path / "a", "--json", "--seat", "dealer")
    seats = [each["seat"] for each in json.loads(out)["decisions"]]
    assert (status, seats) == (0, ["dealer", "pone", "pone"])


def test_an_endgame_needs_its_cut():
    deal = "I was pone hand A4KK score 118-119 play K 5 K 6 4 7 A J"
    for job in (review, crib_peg.stats):
        with pytest.raises(crib_peg.InputError, match=r"line 1: deal 1: .* without the cut"):
            job(deal)
    assert review("pone A4KK (9Q) score 118-119", effort=0).decisions[0].objective == "win"


@pytest.mark.parametrize(
    ("score", "play", "needs_it"),
    [
        ("100-95", "K 5 K 6 4 7 A J", False),
        ("116-114", "K 5 K 6 4 7 A J", True),
        ("110-110", "K 5 K 6 4 7 A J", False),
        ("116-60", "K", False),
        ("117-60", "K", True),
        ("60-115", "K", True),
        ("115-60", "K K K", True),
        ("114-60", "K K K", False),
    ],
)
def test_only_a_play_that_may_peg_out_needs_its_cut(score, play, needs_it):
    sound = "I was pone hand 2469 play 4"
    result = review(f"{sound}\n\nI was pone hand A4KK score {score} play {play}", effort=0)
    assert (result.deals, len(result.problems)) == ((1, 1) if needs_it else (2, 0))


def test_nothing_is_graded_after_121_in_a_record_with_no_cut():
    lines = ["crib-peg record 1", "mode follow", "deal 1 pone 118-119", "dealt A4KK"]
    lines += ["cut unknown", "me K", "they 5", "me K"]
    decisions = review("".join(f"{line}.\n" for line in lines)).decisions
    assert [each.played for each in decisions] == [""]


@pytest.mark.parametrize("flag", ["--score 61-52", "--score='61*-52'", "--start-score 53-50"])
def test_a_pasted_command_s_score_means_what_it_does_in_advice(flag):
    (deal,), _ = deals_of(f'crib-peg --hand 4778 --dealer --cut 7 --played "K 7 7 7 6" {flag}')
    assert deal.start == (50, 53)


def test_a_star_that_contradicts_the_seat_is_refused():
    with pytest.raises(crib_peg.InputError, match="the score's \\* says not"):
        review("dealer; hand 4778 cut 7 score 100-95* play K 7 7 7 6")


def test_the_chances_name_the_players_as_the_decisions_do():
    result = review("pone AA68 dealer 25JK cut 5 score 50-45 play 8 J 6 5 A A 2 K")
    assert {each.player for each in result.chances[1:]} == {"pone", "dealer"}
    assert {each.player for each in result.decisions} == {"pone", "dealer"}


def test_a_cut_may_follow_its_play():
    deals, _ = deals_of("T 5 J 4 9 6 5 7\ncut 2\n\n8 J 6 5 A A 2 K\ncut 9")
    assert [str(deal.cut) for deal in deals] == ["2", "9"]


def test_cards_written_after_the_winning_one_are_passed_over():
    result = review("pone AA68 dealer 25JK cut 5 score 118-100 play 8 J 6 5 A A 2 K")
    assert (len(result.chances), result.chances[-1].win) == (7, 1)


def test_the_exports(command, tmp_path):
    (tmp_path / "deals").write_text(DEALS)
    rows = list(csv.DictReader(io.StringIO(command("review", tmp_path / "deals", "--csv")[1])))
    assert len(rows) == len(review(DEALS).decisions_frame())
    assert (rows[1]["hand"], rows[1]["start_score"]) == ("A A 6 8", "100 to 95")
    status, out, _ = command("review", tmp_path / "deals", "--csv", tmp_path / "out.csv")
    assert (
        status,
        "Your errors\n" in out,
        (tmp_path / "out.csv").exists(),
    ) == (
        0,
        True,
        True,
    )
    assert "would replace" in command("review", "-", "--csv", tmp_path / "deals")[2]
    assert "cannot read" in command("review", tmp_path / "missing")[2]


@given(st.integers(0, 10**6))
def test_with_both_hands_any_play_is_read_without_its_gos(seed):
    pone, dealer = random_deal(seed)[-1].views
    cards = " ".join(str(move.card) for move in pone.moves if move.card)
    (deal,), _ = deals_of(f"pone {spell(pone.hand)} dealer {spell(dealer.hand)} play {cards}")
    assert deal.moves == pone.moves


WORDS = [
    *DEALS.split(),
    "hand",
    "dealt",
    "A49QKK",
    "A4KK",
    "keep",
    "them",
    "\n",
    "go",
    "K",
    "120*-120",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=30))
def test_any_text_is_read_or_refused_clearly(words):
    with suppress(crib_peg.CribPegError):
        assert read_source(" ".join(words)).entries


def test_the_reason_for_their_error_is_told_from_my_side():
    deal = "pone A45K dealer 5TJK play 5 T"
    mine, theirs = (review(f"I was {seat} {deal}").decisions[0] for seat in ("pone", "dealer"))
    assert "they may make 15 on the 5" in mine.reason
    assert "you may make 15 on the 5" in theirs.reason


def test_a_review_gives_the_reason_that_the_advice_gives_though_it_searches_only_two_cards():
    plays = (write_play(random_deal(seed)[-1].mover.moves) for seed in range(2096, 2146))
    errors = [each for each in crib_peg.review("\n".join(plays)).errors if each.seat == "pone"]
    assert len(errors) > 20
    for error in errors:
        advice = crib_peg.advise(error.hand, played=error.played, pone=True)
        reason = next(play.reason for play in advice.plays if play.card == error.chosen)
        assert reason.partition(": ")[2] in error.reason


def test_a_long_review_shows_the_reasons_that_the_whole_one_has(command, tmp_path):
    """It works out only those of the errors that it shows."""
    path = tmp_path / "deals.txt"
    plays = (write_play(random_deal(seed)[-1].mover.moves) for seed in range(45))
    path.write_text("\n".join(plays))
    shown = " ".join(command("review", str(path))[1].split())
    errors = json.loads(command("review", str(path), "--json")[1])["errors"]
    for player in ("pone", "dealer"):
        reasons = [each["reason"] for each in errors if each["player"] == player]
        assert len(reasons) > 20 and all(reasons)
        assert [each for each in reasons[:20] if each not in shown] == []


def test_a_long_review_shows_the_same_reasons_as_the_whole_one(command, tmp_path, monkeypatch):
    """The command words only the errors that it will list."""
    for module in ("cli.commands.study", "sheets.reviews"):
        monkeypatch.setattr(f"crib_peg.{module}.ERRORS_LISTED", 2)
    path = tmp_path / "deals.txt"
    path.write_text("".join(f"{write_play(random_deal(s)[-1].mover.moves)}\n" for s in range(12)))
    shown = " ".join(command("review", str(path))[1].split())
    errors = review(path).errors
    for player in ("pone", "dealer"):
        first, second, *others = (each.reason for each in errors if each.player == player)
        assert first in shown
        assert second in shown
        assert not any(reason in shown for reason in others)
