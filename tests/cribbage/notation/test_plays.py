import re
from contextlib import suppress

import pytest
from deals import position, random_deal, read_question
from hypothesis import given, settings, strategies as st

from crib_peg import AmbiguousError, IllegalError, InputError, NotationError
from crib_peg.cribbage.cards import DEALER, PONE, spell
from crib_peg.cribbage.notation.plays import write_play
from crib_peg.cribbage.notation.tokens import parse_cards


def read(**request):
    question = read_question(request)
    return write_play(question.position.moves), " ".join(question.notes)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *(
            (form, "A4KK")
            for form in ("a4kk", "A-4-K-K", "A 4 K K", "A,4,K,K", "14KK", "[A, 4, K, K]")
        ),
        *(
            (form, "A4KK")
            for form in ("A–4—K−K", "A\xa04\u202fK K", "“Ａ４ＫＫ”", "\ufeffA4KK\r\n")
        ),
        ("4\udce2\udc99\udca5", "4h"),
        ("ace four king king", "A4KK"),
        ("510JQ", "5TJQ"),
        ("11010", "ATT"),
        ("10s jd", "Ts Jd"),
        ("7c9h5h5c", "7c 9h 5h 5c"),
        ("2♠ 10♣ 3", "2s Tc 3"),
        ("4♥\ufe0f 6❤\ufe0f 8♡ 9 ♦", "4h 6h 8h 9d"),
        ("AS AD 5 h", "As Ad 5h"),
        ("jack of hearts, seven six", "Jh 7 6"),
    ],
)
def test_cards_as_people_type_them(typed, clean):
    assert spell(parse_cards(typed, "--hand")) == clean


def test_two_digits_that_are_not_the_count_are_cards():
    assert read(hand="A4KK", played="K 24") == read(hand="A4KK", played="K 2 4")


@pytest.mark.parametrize(
    ("request_", "kind", "message"),
    [
        ({"hand": "5xxx"}, AmbiguousError, "any ten-card: give its rank"),
        ({"hand": "A4KZ"}, NotationError, "cannot read 'z' of 'a4kz' in --hand"),
        ({"hand": "A" * 2000}, NotationError, "limit of 1,000"),
        ({"hand": "A4K"}, InputError, "--hand has 3 cards"),
        ({"hand": "A49QKK"}, InputError, "discards as --dead"),
        ({"dead": "234"}, InputError, "--dead has 3"),
        ({"cut": "55"}, InputError, "--cut is one card"),
        (
            {"dead": "KK", "cut": "K"},
            IllegalError,
            "five kings: KK in --hand, KK in --dead, K as --cut",
        ),
        (
            {"dead": "KK", "played": "4 K", "pone": True},
            IllegalError,
            "five kings: .* K played by them",
        ),
        (
            {"hand": "Ah4KK", "cut": "Ah"},
            IllegalError,
            "same card twice: Ah in --hand, Ah as --cut",
        ),
        ({"hand": "Ah4KK", "played": "K Ah", "pone": True}, IllegalError, "same card twice"),
        ({"played": "K Q K d:5"}, IllegalError, "5 would take the count to 35, past 31"),
        ({"played": "K Q 4 go A 2"}, IllegalError, "go at 24, where their 2 would have fitted"),
        ({"played": "K go", "pone": True}, IllegalError, "cannot say go at 10"),
        ({"played": "K Q 4 3 go"}, IllegalError, "you cannot say go at 27: A fits"),
        ({"played": "5", "pone": True}, IllegalError, "you have no 5: you hold A, 4, K and K"),
        ({"played": "d:K"}, IllegalError, "pone leads"),
        ({"played": "K 5 (16-2)"}, IllegalError, "the count is 15, not 16"),
        ({"played": "K 5 (15-3)"}, IllegalError, r"it scores \(15-2\), not \(15-3\)"),
        ({"played": "A 2 4 5 K 9 K Q 3"}, IllegalError, "all eight cards"),
        ({"played": "K 5 15-3"}, IllegalError, r"it scores \(15-2\), not \(15-3\)"),
        ({"played": "K Q 4 24-1"}, IllegalError, "no go while your A fits"),
        ({"played": "K Q 4 24"}, AmbiguousError, r"write \(24\) for a count"),
        ({"played": "K Q A J K 9 4 23"}, AmbiguousError, r"write \(23\) for a count"),
        ({"played": ["K", 12]}, InputError, "as J, Q and K"),
        ({"played": "K Q K (30-1)"}, IllegalError, "no go while your A fits"),
        ({"played": "(15-2)"}, NotationError, "no card of its own"),
        ({"played": "K p:"}, NotationError, "no card after"),
        ({"dealer": True, "pone": True}, InputError, "one of --dealer and --pone"),
        ({"opponent": "gredy"}, InputError, "did you mean greedy"),
        ({"objective": "points"}, InputError, "choose from net"),
        ({"slip": "1.5"}, InputError, "--slip is a chance"),
        ({"slip": "nan"}, InputError, "--slip is a chance"),
        ({"hands": "A"}, InputError, "did you mean hand"),
    ],
)
def test_bad_input_is_named(request_, kind, message):
    with pytest.raises(kind) as refusal:
        read_question({"hand": "A4KK"} | request_)
    assert re.search(message, refusal.value.with_flags())


def test_forum_notation_gives_each_card_its_owner():
    clean = "p:7 d:Q p:8 d:3 p:A go p:A d:9 d:6"
    for typed in (
        "7 Q 8 3 A A (30-3) 9 6 (15-3)",
        "7q83aa96",
        "7, Q?, 8!, 3 (28), A “Go” A (30–3) go 9 6",
        "p7 dQ p8 d3 pA pA d9 d6",
        clean,
    ):
        assert read(hand="AA78", played=typed)[0] == clean
        assert read(hand="369Q", played=typed)[0] == clean


def test_of_two_readings_the_one_without_an_unwritten_go_is_taken():
    played, note = read(hand="225K", played="K Q 5 2", pone=True)
    assert played == "p:K d:Q p:5 d:2"
    other = re.search('write "(.*)"', note)[1]
    assert read(hand="225K", played=other, pone=True)[0].startswith("p:K d:Q p:5 go p:2")


def test_stopping_on_their_turn_above_21_is_their_go():
    played, note = read(hand="A26K", played="6 K K", pone=True)
    assert played == "p:6 d:K p:K go"
    assert "their go" in note
    assert read(hand="A26K", played="A K K", pone=True) == ("p:A d:K p:K", "")


def test_a_written_go_point_says_that_neither_could_play():
    found = position(hand="89TT", played="4 9 7 8 A (29-1)")
    assert (found.seat, found.my_turn, found.play.total, found.pegged) == (DEALER, True, 0, (1, 3))


@pytest.mark.parametrize(
    ("played", "seat", "noted"),
    [
        ("", PONE, True),
        ("K", DEALER, True),
        ("K K", PONE, True),
        ("7", DEALER, False),
        ("K 7", PONE, False),
    ],
)
def test_the_seat_is_the_legal_one_or_else_the_one_on_turn(played, seat, noted):
    question = read_question({"hand": "A4KK", "played": played})
    assert (question.position.seat, bool(question.notes)) == (seat, noted)


def test_a_played_suit_fills_in_my_hand():
    assert spell(position(hand="A4KK", played="Kh 5").hand) == "A 4 K Kh"


def test_a_lead_by_the_player_who_took_the_go_is_named():
    with pytest.raises(IllegalError, match=r"card 6 .*whoever takes the go or 31 does not lead"):
        position(hand="39QQ", played="2 Q 7 Q A (30-1) 8", dealer=True)
    with pytest.raises(IllegalError, match="the 8 before it is not yours, since whoever takes"):
        position(hand="A278", played="2 Q 7 Q A (30-1) 8 3", pone=True)


@given(st.integers(0, 10**6), st.booleans())
def test_a_written_deal_reads_back(seed, suits):
    for stage in random_deal(seed, suits=suits):
        view = stage.mover
        request = {"hand": spell(view.hand), "dead": spell(view.dead), "cut": str(view.cut)}
        request["dealer"] = view.seat == DEALER
        assert position(**request, played=write_play(view.moves)) == view
    cards = [move for move in view.moves if move.card]
    printed = " ".join(f"{move.card} ({move.total}-{move.points})" for move in cards)
    question = read_question(request | {"played": printed})
    assert question.position == view or "Reading card" in question.notes[0]


_PIECES = [*"A2457TKx", "10", "go", "p:", "d:", "h", "♠", " ", " ", "(15-2)", "(31)", "(", "-", "?"]
_TYPED = st.lists(st.sampled_from(_PIECES), max_size=16).map("".join) | st.text(max_size=12)


@settings(max_examples=400)
@given(_TYPED, st.sampled_from(["A45K", "7h7TK", "2245"]) | _TYPED)
def test_any_text_gives_a_position_or_a_clear_error(played, hand):
    with suppress(InputError):
        found = position(hand=hand, played=played)
        assert len(found.hand) == 4
        assert 0 <= found.play.total < 31
