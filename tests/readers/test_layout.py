import pytest

from crib_peg.cribbage.cards import spell
from crib_peg.readers.files import read_data

FIRST, SECOND = "hand AA68\n8 J 6 5 A A 2 K", "hand 59TJ\nT 5 J 4 9 6 5 7"


def read(text):
    """Each deal's cut, and the bad lines."""
    deals, _ = read_data(text.encode(), None)
    cuts = [str(entry.deal.cut or "") for entry in deals.entries]
    return cuts, [problem.line for problem in deals.problems]


@pytest.mark.parametrize(
    ("text", "cuts"),
    [
        (f"{FIRST}\ncut 5\n\n{SECOND}", ["5", ""]),
        (f"{FIRST}\n\ncut 5\n{SECOND}", ["", "5"]),
        (f"{FIRST}\ncut 5\n{SECOND}\ncut 3", ["5", "3"]),
        (f"cut 2\n{FIRST}\n{SECOND}\ncut 3\n{FIRST}", ["2", "", "3"]),
        (f"{FIRST}\n2. cut 5\n{SECOND}", ["", "5"]),
        (f"{FIRST}\ncut 5\n\n{SECOND}".replace("\n", "\n\n"), ["5", ""]),
    ],
)
def test_a_cut_between_two_plays_finds_its_deal(text, cuts):
    assert read(text) == (cuts, [])


def test_a_score_in_words_starts_a_new_deal_as_one_in_figures_does():
    deals, _ = read_data(f"score 5-6\n{FIRST}\nme 7, him 8\n{SECOND}".encode(), None)
    assert [sorted(entry.deal.start) for entry in deals.entries] == [[5, 6], [7, 8]]


def test_a_cut_that_could_be_either_deal_s_withholds_both():
    assert read(f"{FIRST}\ncut 5\n{SECOND}") == ([], [1, 3, 4])
    assert read("T 5 J 4 9 6 5 7\n\ncut 5\n\n8 J 6 5 A A 2 K") == ([], [1, 3, 5])


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("label", ["I was dealer", "score 100-95"])
def test_a_label_that_could_be_either_discard_s_withholds_both(label, between):
    text = between.join(["hand A4KK (9Q)", label, "hand 2378 (QK)"])
    deals, _ = read_data(text.encode(), None)
    assert not deals.entries
    assert any("above or the one below" in each.message for each in deals.problems)


@pytest.mark.parametrize(
    "text",
    [
        "hand A4KK (9Q)\nI was pone\nhand 2378 (QK)\nI was dealer",
        "I was pone\nhand A4KK (9Q)\nI was dealer\nhand 2378 (QK)",
        "hand A4KK, threw 9Q to his crib\nhand 2378, threw QK into my crib",
        "His deal. I was dealt A49QKK, kept A4KK\nMy deal. I was dealt 2378QK, kept 2378",
    ],
)
def test_each_discard_keeps_its_own_seat(text):
    deals, _ = read_data(text.encode(), None)
    assert [(each.me, each.needs_seat) for each in deals.entries] == [(0, False), (1, False)]


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("Hand,Discards,Dealer\n2378,QK,Bob", "write me or them"),
        ("Dealer: Al\nhand 2378 (QK)", "write me or them"),
        ("Bob's crib\nhand 2378 (QK)", "I was pone"),
    ],
)
def test_a_seat_that_is_given_by_a_name_is_refused_with_its_mend(text, mend):
    deals, _ = read_data(text.encode(), None)
    assert not deals.entries
    assert mend in deals.problems[0].message


@pytest.mark.parametrize(
    "title", ["Play of the week", "Deals 1-10, 3-5 March 2024", "4th round at the Queen's Arms"]
)
def test_a_title_is_passed_over(title):
    assert read(f"{title}\n{FIRST}") == ([""], [])


@pytest.mark.parametrize(
    "sentence", ["Trailing 112 to 118", "He led a 9", "Up came the 5♥", "Stuck with A4KK again"]
)
def test_a_sentence_with_cards_or_a_score_is_refused_with_the_deal_that_it_touches(sentence):
    assert read(f"{sentence}\nhand 2469 play 4 K") == ([], [1, 2])
    assert read(f"{sentence}\n\nhand 2469 play 4 K") == ([""], [1])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("hand A4KK cut 5 cut 6 play K", "the cut is given twice"),
        ("hand A4KK crib 9Q34 crib 9Q37 play K", "the crib is given twice"),
        ("hand A4KK pone_score 10 pone_score 20 play K", "pone's score is given twice"),
        ("hand A4KK pone 2345 dealer 6789 play 2", "is given both"),
        ("pone 6-7-8-? dealer 29JK play 5 9 4", "more than four cards"),
        ("pone A4KK (9Q) crib 2345 play K", "lacks a discard"),
    ],
)
def test_a_deal_that_contradicts_itself_is_refused_and_quoted(text, fault):
    (problem,) = read_data(text.encode(), None)[0].problems
    assert fault in problem.message
    assert text[:30] in problem.message


def test_the_whole_crib_gives_the_other_player_s_discards():
    (entry,) = read_data(b"pone A4KK (9Q) dealer 2345 crib 9Q78 play K", None)[0].entries
    assert [spell(cards) for cards in entry.deal.discards] == ["9Q", "78"]
