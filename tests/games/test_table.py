"""What happens at a real table: slips, penalties, and counting out loud."""

import pytest

import crib_peg


def follow(*entries, **position):
    game = crib_peg.follow(**position, effort=0, save=False)
    for entry in entries:
        game.enter(entry)
    return game


def test_discards_may_be_entered_one_at_a_time():
    game = follow("A49QKK", "K", pone=True)
    assert (game.view().dead, len(game.view().held)) == (("K",), 5)
    assert all("K" in hold.discard for hold in game.advice().holds)
    game.enter("K")
    assert (game.view().held, game.view().stage) == (("A", "4", "9", "Q"), "cut")


def test_a_wrong_first_dealer_is_corrected_with_the_heels():
    game = follow("A49QKK", "9Q", "J", pone=True, score="10-20")
    assert game.view().score == (10, 22)
    game.enter("dealer me")
    assert game.view().score == (12, 20)
    assert game.advice() == follow("A49QKK", "9Q", "J", dealer=True, score="10-20").advice()
    game.enter("7")
    with pytest.raises(crib_peg.IllegalError, match="undo the cards played first"):
        game.enter("dealer them")


@pytest.mark.parametrize(
    ("entries", "won_by", "score"),
    [
        (["penalty 2 to them"], "penalty", (100, 121)),
        (["K", "4", "A", "muggins"], "muggins", (100, 121)),
        (["score 121-119"], "score", (121, 119)),
    ],
)
def test_a_penalty_or_muggins_may_end_the_game(entries, won_by, score):
    game = follow(*entries, hand="A4KK", cut="5", pone=True, score="100-119")
    assert (game.view().stage, game.view().won_by, game.view().score) == ("over", won_by, score)
    game.enter("undo")
    assert (game.view().winner, game.view().won_by) == (None, None)


def test_each_peg_is_called():
    view = follow("4", "6", "5", hand="45KK", cut="9", pone=True).view()
    assert view.log[-1].text == "You play 5: 15 for 2 and a run for 3."
    assert [(call.kind, call.points) for call in view.log[-1].calls] == [("fifteen", 2), ("run", 3)]
    assert view.pile == ("4", "6", "5")


def test_the_show_is_counted_out_loud_and_a_win_there_says_so():
    game = follow("J K 6 go 4", "K 5 Q", "Q", hand="4h5h6hJh", cut="5d", pone=True)
    game.enter("score 110-50")
    said = game.enter().lines
    assert said[0].endswith(
        "counts 20: fifteen 2, fifteen 4, fifteen 6, fifteen 8, "
        "a double run is 16 and a flush is 20."
    )
    assert said[1] == "You win, 121 to 50, a skunk, in the show, with your hand."
    (show,) = game.view().shows
    assert show.calls[-1].cards == ("4h", "5h", "6h", "Jh")
    assert sum(call.points for call in show.calls) == show.points


def test_there_is_no_muggins_on_heels():
    with pytest.raises(crib_peg.IllegalError, match="no muggins on heels"):
        follow("J", "muggins", hand="A4KK", pone=True)


def test_muggins_is_open_until_that_player_pegs_again():
    game = follow("K", "5", "A", "3", hand="A4KK", cut="9", pone=True, score="50-50")
    game.enter("muggins")
    assert game.view().score == (52, 50)
    game = follow("K", "K", "K", hand="A4KK", cut="9", pone=True, score="50-50")
    game.enter("muggins 2 to me")  # I have pegged since, but they have not
    assert game.view().score == (58, 50)


def test_muggins_on_the_play_ends_when_pone_s_hand_is_pegged():
    game = follow("J 6 5 A A 2 K", "", hand="AA68", cut="9", played="8", pone=True, score="50-50")
    with pytest.raises(crib_peg.InputError, match="a hand is pegged"):
        game.enter("muggins 1 to me")


@pytest.mark.parametrize("called", ["muggins", "Muggins for 9 points", "muggins, 9 to them"])
def test_muggins_is_for_no_more_holes_than_could_have_been_pegged(called):
    entries = ("score 119-115", "1", called)
    game = follow(*entries, hand="A4KK", cut="5", played="K 5 K 6 A J 4 7", pone=True)
    assert (game.view().score, game.view().winner) == ((120, 116), None)


def test_muggins_on_a_card_that_would_have_won_is_held_to_the_holes_left():
    game = follow("K", "K", "K", "muggins", hand="A4KK", cut="9", pone=True, score="119-50")
    assert game.view().score == (119, 54)


def test_muggins_in_a_record_of_format_3_is_pegged_as_it_was(tmp_path):
    lines = "crib-peg record 3/mode follow/opponent expert/deal 1 pone 119-50/dealt A4KK/cut 9"
    lines += "/me K/they K/me K/muggins 6/"
    (path := tmp_path / "old.crib").write_text(lines.replace("/", ".\n"))
    for entry in ("penalty 1 to them", "misdeal", "undo"):  # the second raises its format
        with crib_peg.resume(path) as game:
            assert game.view().opponent == "Expert"  # a person, as it was in that format
            game.enter(entry)
    assert game.view().score == (119, 59)


@pytest.mark.parametrize(
    ("entries", "score"),
    [
        ([], (50, 118)),
        (["A49QKK", "9"], (50, 118)),
        (["A4KK", "J", "K", "5"], (50, 118)),  # which had won the game
        (["A4KK", "9", "K", "5", "muggins", "penalty 2 to me"], (52, 118)),
        (["A4KK", "score 60-70", "J", "dealer me", "dealer them"], (60, 70)),
    ],
)
def test_a_misdeal_takes_back_the_cards_and_their_points(entries, score):
    with crib_peg.follow(pone=True, score="50-118", effort=0) as game:
        for entry in entries:
            game.enter(entry)
        before = game.view()
        game.enter("Misdeal")
    with crib_peg.resume(game.path) as game:
        view = game.view()
        assert (view.deal, view.seat, view.stage, view.score) == (1, "pone", "dealt", score)
        game.enter("undo")
        assert game.view() == before


def test_a_misdealt_play_is_not_reviewed():
    with crib_peg.follow("A4KK", cut="5", played="K 5", pone=True) as game:
        for entry in ("misdeal", "2378", "9", "3 4"):
            game.enter(entry)
    assert [each.chosen for each in crib_peg.review(game.path).decisions] == ["3"]


def test_a_misdeal_leaves_the_muggins_on_the_last_crib():
    entries = ("", "", "4", "muggins 2", "A234")
    game = follow(*entries, hand="A4KK", cut="5", played="K 5 K 6 A J 4 7", pone=True)
    board = game.view().score
    game.enter("misdeal")
    assert (game.view().deal, game.view().score) == (2, board)


def test_a_crib_count_below_what_my_own_discards_make_is_questioned():
    game = follow("K 9 A 8 4 7 K 6", "", "", hand="A4KK", dead="55", cut="Q", pone=True)
    assert "It has at least 6: undo if that was a slip." in game.enter("2").lines
    game.enter("undo")
    assert not any("slip" in line for line in game.enter("6").lines)
