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
