import io
import json

import numpy as np
import pandas as pd
import pytest

import crib_peg
from crib_peg.cribbage.cards import DEALER, PONE, RANKS
from crib_peg.cribbage.sentences import Sentence
from crib_peg.study import charting
from crib_peg.study.charting import apply_rules, find_rules, race_with
from crib_peg.study.charts import Race
from crib_peg.tables.holds import HOLD_COUNTS


@pytest.fixture(scope="module")
def replies():
    return crib_peg.chart("replies", "4", opponent="club")


def test_each_hold_has_the_advice_against_that_opponent(replies):
    for hold in replies.holds[::150]:
        advice = crib_peg.advise(hold.hold, dealer=True, played="4", opponent="club")
        assert hold.best == advice.best
        assert hold.values == pytest.approx({play.card: play.net for play in advice.plays})
    shares = [hold.share for hold in replies.holds]
    assert (len(shares), sum(shares)) == (1819, pytest.approx(1))  # 4444 cannot be held
    assert shares == sorted(shares, reverse=True)


def test_a_lead_has_the_advice():
    (advised,) = charting.advise_holds(None, charting.Opponent.named(), None, [((0, 3, 12, 12), 1)])
    plays = crib_peg.advise("A4KK", pone=True).plays
    assert [(rank, pytest.approx(net)) for rank, net in advised.values.items()] == [
        (play.card, play.net) for play in plays
    ]


def test_the_rules_are_few_and_lose_what_they_say(replies):
    frame = replies.frame()
    assert len(replies.rules) <= 12
    assert replies.cost == pytest.approx((frame.share * frame.rule_cost).sum())
    assert replies.cost < 0.08
    assert frame.groupby("rule").share.sum().tolist() == pytest.approx(
        replies.rules_frame().share.tolist()
    )
    for hold in replies.holds:
        assert hold.rule_cost == pytest.approx(hold.net - hold.values[hold.rule_card], abs=1e-6)


def test_planted_rules_are_found_in_order():
    seven, two = RANKS.index("7"), RANKS.index("2")
    best = np.where(HOLD_COUNTS[:, two] > 0, two, [np.flatnonzero(row)[-1] for row in HOLD_COUNTS])
    best = np.where(HOLD_COUNTS[:, seven] > 0, seven, best)
    losses = (np.arange(13) != best[:, None]) * 1.0
    rules = find_rules(HOLD_COUNTS, losses, np.full(len(best), 1 / len(best)), "lead")
    assert [Sentence(rule.text) for rule in rules] == [
        "With a 7, lead it.",
        "With a 2, lead it.",
        "Otherwise, lead your highest card.",
    ]
    assert np.array_equal(apply_rules(rules)[1], best)


def test_the_board_agrees_with_the_table_and_the_advice():
    board = crib_peg.chart("board").frame()
    wins = crib_peg.table("wins").set_index(["dealer", "pone"]).win
    for mine, theirs in ((0, 0), (95, 100), (112, 104), (60, 75)):
        assert board.win["dealer", mine, theirs] == pytest.approx(wins[mine, theirs], abs=1e-4)
        assert board.win["pone", mine, theirs] == pytest.approx(1 - wins[theirs, mine], abs=1e-4)
        for seat in ("pone", "dealer"):
            advice = crib_peg.discard("A49QKK", dealer=seat == "dealer", score=f"{mine}-{theirs}")
            assert board.stance[seat, mine, theirs] == advice.board.stance


def test_a_chart_is_drawn_once(replies, monkeypatch):
    monkeypatch.delattr(charting, "card_chart")
    assert crib_peg.chart("Replies", "4h", opponent="club") == replies


def test_the_csv_keeps_holds_as_text_and_replaces_only_a_chart(command, replies, tmp_path):
    flags = ("chart", "replies", "4", "--opponent", "club")
    table = pd.read_csv(io.StringIO(command(*flags, "--csv")[1]))
    assert table.hold[0] == " ".join(replies.holds[0].hold)
    assert table.net.tolist() == pytest.approx([hold.net for hold in replies.holds], abs=1e-6)
    out = tmp_path / "chart.csv"
    assert [command(*flags, "--csv", out)[0] for _ in range(2)] == [0, 0]
    out.write_text("my notes")
    assert (command(*flags, "--csv", out)[0], out.read_text()) == (2, "my notes")
    assert json.loads(command(*flags, "--json")[1])["lead"] == "4"


@pytest.mark.parametrize("width", [80, 44])
def test_charts_fit_the_terminal(command, replies, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    assert "Replies to a 4, against club" in command("chart", "replies", 4, "--opponent", "club")[1]
    rows = [line for line in command("chart", "board")[1].splitlines() if line.startswith("  0 ")]
    assert [row[4:6] for row in rows] == ["44", "56"]
    assert max(map(len, rows)) <= width


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("replies",), "needs the card that was led"),
        (("replies", "45"), "the lead is one card"),
        (("leads", "4"), "only replies takes a card"),
        (("bord",), "did you mean board"),
        (("board", "--opponent", "club"), "name no opponent"),
        (("pegging", "--pone"), "give --need"),
        (("pegging", "--need", "3"), "give your seat"),
        (("pegging", "--pone", "--need", "0"), "--need must be"),
        (("pegging", "--pone", "--dealer", "--need", "2"), "you have one seat"),
        (("leads", "--they-need", "2"), "--they-need is only for the pegging chart"),
    ],
)
def test_bad_charts_are_named(command, arguments, message):
    status, out, err = command("chart", *arguments)
    assert (status, out, message in err) == (2, "", True)


def test_a_hold_is_looked_up(command):
    chart = crib_peg.chart("replies", "4", opponent="club")
    worst = max(chart.holds, key=lambda hold: hold.rule_cost)
    arguments = ("chart", "replies", 4, "--opponent", "club")
    out = command(*arguments, "--hand", worst.hold[::-1])[1]
    assert f"an exception: the rule's {worst.rule_card} loses {worst.rule_cost:.2f}" in out
    assert worst.rule_cost < 0.5 or worst.hold in command(*arguments)[1]


@pytest.mark.parametrize("name", ["board", "Board"])
def test_the_board_has_no_hold_to_look_up(name, command):
    status, _, err = command("chart", name, "--hand", "A4KK")
    assert (status, "--hand looks up one hold" in err) == (2, True)


def chance_with(hold, seat, need=None, they_need=None, opponent="unknown", holds="sound"):
    race, ranks = Race(seat, need, they_need), tuple(map(RANKS.index, hold))
    return race_with(race, charting.Opponent.named(opponent, holds=holds), None, [(ranks, 1)])[0]


def test_the_dealer_always_pegs_one():
    assert chance_with("TJQK", DEALER, need=1).chance == pytest.approx(1)
    assert chance_with("A234", PONE, they_need=1).chance == pytest.approx(0)


@pytest.mark.parametrize("hold", ["A234", "5578", "TJQK"])
def test_a_race_agrees_with_the_advice_where_only_pegging_can_win(hold):
    """Pone on 120 all but always counts out, so the advice also plays just to peg 3 first."""
    them = {"opponent": "club", "holds": "best"}  # sound holds would change with the score
    raced = chance_with(hold, DEALER, 3, 1, **them)
    advice = crib_peg.advise(hold, dealer=True, cut="9", score="118-120", **them)
    assert raced.chance == raced.peg_out == pytest.approx(advice.win, abs=0.05)
    assert raced.they_peg_out <= 1 - raced.chance + 1e-9


@pytest.mark.slow
def test_the_pegging_chart_ranks_every_hold_and_bears_its_lesson_out(command):
    asked = crib_peg.lesson("last-holes").chart
    chart = crib_peg.chart(**asked)
    chances = [round(hold.chance, 9) for hold in chart.holds]
    assert (len(chances), chances) == (1820, sorted(chances, reverse=True))
    assert all(len(set(hold.hold)) == 4 for hold in chart.holds[:10])
    flags = ("chart", "pegging", "--dealer", "--need", asked["need"])
    assert json.loads(command(*flags, "--json")[1]) == chart.to_dict()
    assert f"{chart.holds[0].hold}: " in command(*flags)[1]
    assert command(*flags, "--csv")[1].startswith("hold,share,chance,best,peg_out,they_peg_out")
    assert "289K: you peg 2 in" in command(*flags, "--hand", "K982")[1]
