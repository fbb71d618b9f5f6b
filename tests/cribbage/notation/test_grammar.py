import pytest

from crib_peg import AmbiguousError
from crib_peg.cribbage.cards import spell
from crib_peg.cribbage.notation.tokens import parse_cards, parse_play


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *((f"9 6 {call}", "9 6 (15-2)") for call in ("15 for 2", "15-2.", "fifteen two", "15/2")),
        *((f"9 6 {call}", "9 6 for 2") for call in ("+2", "(+2)", "2 pts")),
        *((typed, "Q 5 (15)") for typed in ("Q, 5, 15.", "Q 5 [15]", "Q-5-15", "Q 5 15!")),
        ("Q♣ → 10, 5♦ → 15 +2", "Qc (10) 5d (15-2)"),
        ("Q → 5 → K", "Q 5 K"),
        ("K Q J A thirty-one for two", "K Q J A (31-2)"),
        ("7 8 9 24 run of 3", "7 8 9 (24)"),
        ("K 0 5", "K T 5"),
        ("7+9+9(25)+4+2(31)", "7 9 9 (25) 4 2 (31)"),
        ("p8 d5 pT", "p:8 d:5 p:T"),
        ("5T for 2K", "5 T for 2 K"),
        ("a 9", "A 9"),
    ],
)
def test_a_play_as_it_is_spoken_or_printed(typed, clean):
    assert parse_play(typed, "it") == parse_play(clean, "it")


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("K 5 15 2", "points or a card"),
        ("K Q 9 go 1", "points or a card"),
        ("a 2, a 7", "A 2 A 7 or 2 7"),
        ("two 9s", "9 9 or 2 9s"),
        ("9 → 9", r"9 \(9\) or 9 9"),
    ],
)
def test_a_play_with_two_readings_is_refused_with_both(typed, readings):
    with pytest.raises(AmbiguousError, match=readings):
        parse_play(typed, "it")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("two 9s, two 4s", "9944"),
        ("three 5s and a jack", "555J"),
        ("a pair of 9s and two fours", "9944"),
        ("a 2, a 7, a 6, a 9", "2769"),
        ("a 4, k k", "A4KK"),
        ("50JQ", "5TJQ"),
    ],
)
def test_a_hand_as_it_is_spoken(typed, clean):
    assert spell(parse_cards(typed, "it", (4,))) == clean


@pytest.mark.parametrize(
    ("typed", "readings"), [("2 9s 2 4s", "9 9 or 2 9s"), ("12, 5, 9", "Q or A 2")]
)
def test_a_hand_with_two_readings_is_refused_with_both(typed, readings):
    with pytest.raises(AmbiguousError, match=readings):
        parse_cards(typed, "it", (4,))
